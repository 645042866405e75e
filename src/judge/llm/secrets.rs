//! Keeps the key and the address's credentials out of messages.

use super::Endpoint;
use crate::words;

const QUOTED_CHARACTERS: usize = 200;
/// A server may echo only the start or end of a key.
const TELLING_BYTES: usize = 6;

/// `": what the server said"`, or nothing where that cannot be made safe.
pub(super) fn quote(endpoint: &Endpoint, said: &str) -> String {
    // Credentials in an address travel in several encodings, and any of them may come back.
    if endpoint.url.contains(['@', '?']) || said.trim().is_empty() {
        return String::new();
    }
    let key = endpoint.key.as_deref().unwrap_or_default();
    let pieces: Vec<_> =
        key.split_whitespace().flat_map(|part| part.as_bytes().windows(part.len().min(TELLING_BYTES))).collect();
    let tells = |word: &str| pieces.iter().any(|piece| memchr::memmem::find(word.as_bytes(), piece).is_some());
    let shown: Vec<_> =
        said.split_whitespace().take(QUOTED_CHARACTERS).map(|word| if tells(word) { "[key]" } else { word }).collect();
    format!(": {}", words::excerpt(&shown.join(" "), QUOTED_CHARACTERS))
}
