//! Finds the words with which a note may quote a commit.

/// Git shortens a hash to no less.
const SHORTEST: usize = 7;
const LONGEST: usize = 64;

pub(super) fn read(text: &str) -> Box<[String]> {
    let bytes = text.as_bytes();
    let is_digit = |byte: &&u8| byte.is_ascii_hexdigit();
    let is_word = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let (mut hashes, mut probe) = (Vec::new(), SHORTEST - 1);
    // No hash fits between two probes, so most bytes are never looked at.
    while probe < bytes.len() {
        let end = probe + bytes[probe..].iter().take_while(is_digit).count();
        if end > probe {
            let start = probe - bytes[..probe].iter().rev().take_while(is_digit).count();
            if (SHORTEST..=LONGEST).contains(&(end - start)) && !is_word(end) && !is_word(start.wrapping_sub(1)) {
                hashes.push(text[start..end].to_ascii_lowercase());
            }
        }
        probe = end + SHORTEST;
    }
    hashes.into()
}
