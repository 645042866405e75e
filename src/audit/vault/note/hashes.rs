//! Finds the words with which a note may quote a commit.

/// Git shortens a hash to no less.
const SHORTEST: usize = 7;
const LONGEST: usize = 64;
/// Any run of `SHORTEST` bytes holds a whole aligned group of this many.
const GROUP: usize = 4;

pub(super) fn read(text: &str) -> Box<[String]> {
    let bytes = text.as_bytes();
    let is_digit = |byte: &&u8| byte.is_ascii_hexdigit();
    let is_word = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let (mut hashes, mut end) = (Vec::new(), 0);
    for (index, group) in bytes.as_chunks::<GROUP>().0.iter().enumerate() {
        let at = index * GROUP;
        // No early exit: in prose, one branch for the group is far cheaper than one for each byte.
        if !group.iter().fold(true, |all, byte| all & IS_DIGIT[usize::from(*byte)]) || at < end {
            continue;
        }
        let start = at - bytes[..at].iter().rev().take_while(is_digit).count();
        end = at + bytes[at..].iter().take_while(is_digit).count();
        if (SHORTEST..=LONGEST).contains(&(end - start)) && !is_word(end) && !is_word(start.wrapping_sub(1)) {
            hashes.push(text[start..end].to_ascii_lowercase());
        }
    }
    hashes.into()
}

static IS_DIGIT: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = (byte as u8).is_ascii_hexdigit();
        byte += 1;
    }
    table
};
