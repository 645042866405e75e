//! The id of a requirement or a task, such as `2.1`, `FR-005a` or `T015`. Leading zeros do not count.

use std::cmp::Ordering;

use crate::text::{before, split_digits, starts_with_digit};

/// More parts than this make a version or an address, and not an id.
const STEPS_AT_MOST: usize = 5;
const FAMILY_BYTES_AT_MOST: usize = 24;

/// Ids sort as in an outline, so the parts of an id come right after it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Id {
    /// The capitals before the number, without the last hyphen. It is empty for Kiro's plain numbers.
    pub family: String,
    /// Each number, with the letters after it in lower case.
    pub steps: Vec<(u32, String)>,
}

impl Id {
    /// The id at the start of the text, and what follows it. One of the `separators` joins its numbers.
    pub fn parse<'t>(text: &'t str, separators: &[char]) -> Option<(Self, &'t str)> {
        let length = text.bytes().take(FAMILY_BYTES_AT_MOST).position(|c| !c.is_ascii_uppercase() && c != b'-')?;
        let (family, mut rest) = text.split_at(length);
        if family.starts_with('-') {
            return None;
        }
        let mut steps = Vec::new();
        while steps.len() < STEPS_AT_MOST {
            let (digits, after) = split_digits(rest);
            rest = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
            steps.push((digits.parse().ok()?, before(after, rest).to_ascii_lowercase()));
            match rest.strip_prefix(separators).filter(|next| starts_with_digit(next)) {
                Some(next) => rest = next,
                None => return Some((Self { family: family.trim_end_matches('-').into(), steps }, rest)),
            }
        }
        None
    }

    pub fn child(&self, number: u32) -> Self {
        let mut child = self.clone();
        child.steps.push((number, String::new()));
        child
    }

    /// The first `depth` numbers: `2` for `2.1`.
    pub fn shortened(&self, depth: usize) -> Self {
        Self { family: self.family.clone(), steps: self.steps.iter().take(depth).cloned().collect() }
    }

    /// The id with no letters at its end: `FR-5` for `FR-5a`.
    pub fn without_letters(&self) -> Self {
        self.with_letters("")
    }

    /// A bound that sorts after the id, its parts and its lettered variants, and before every later id.
    pub fn end(&self) -> Self {
        self.with_letters("~")
    }

    fn with_letters(&self, letters: &str) -> Self {
        let mut id = self.clone();
        if let Some(last) = id.steps.last_mut() {
            last.1 = letters.into();
        }
        id
    }
}

/// The order is the one that `derive` gives. But the letters are mostly empty, and on some processors `memcmp` is so slow on
/// empty strings that it took over a third of the audit's time.
impl Ord for Id {
    fn cmp(&self, other: &Self) -> Ordering {
        let mut order = self.family.bytes().cmp(other.family.bytes());
        for (own, theirs) in self.steps.iter().zip(&other.steps) {
            order = order.then(own.0.cmp(&theirs.0)).then_with(|| own.1.bytes().cmp(theirs.1.bytes()));
        }
        order.then(self.steps.len().cmp(&other.steps.len()))
    }
}

impl PartialOrd for Id {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
