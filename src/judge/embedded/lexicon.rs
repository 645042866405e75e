//! Sorts words into the classes listed in `lexicon.txt`.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

macro_rules! classes {
    ($($class:ident $name:literal)*) => {
        /// What a token is. `lexicon.txt` explains the classes of words, and `shape` and `senses` assign the rest.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Class { $($class),* }

        impl Class {
            const ALL: &[Self] = &[$(Self::$class),*];

            pub(super) fn name(self) -> &'static str {
                match self { $(Self::$class => $name),* }
            }
        }
    };
}

classes! {
    Rightly "rightly" Praise "praise" Speedy "speedy" Comparative "comparative" Hedge "hedge" Grade "grade" Opinion "opinion"
    Works "works" Done "done" Unharmed "unharmed" Keeps "keeps" Conforms "conforms" Attribute "attribute" Generic "generic"
    Docs "docs" People "people" Activity "activity" Make "make" Edit "edit" Observable "observable"
    Check "check" Passes "passes" Tool "tool" Artifact "artifact" Condition "condition" Limit "limit"
    Number "number" Unit "unit" Negation "negation" Every "every" Pronoun "pronoun" Glue "glue" Other "other" Term "term"
    Command "command" Path "path" Identifier "identifier" Name "name" Quote "quote" Quantity "quantity" Percent "percent" Whole "whole"
    Version "version" Arrow "arrow" Break "break"
}

impl Class {
    /// Whether the token is surely the name of something in the project.
    pub(super) fn is_literal(self) -> bool {
        matches!(self, Self::Command | Self::Path | Self::Identifier)
    }

    /// The broad group that lets a rare class learn from its relatives.
    pub(super) fn family(self) -> Option<&'static str> {
        match self {
            Self::Rightly | Self::Praise | Self::Speedy | Self::Comparative | Self::Hedge | Self::Opinion => {
                Some("judging")
            }
            Self::Works | Self::Done | Self::Unharmed | Self::Conforms | Self::Attribute | Self::Activity => {
                Some("claiming")
            }
            Self::Command | Self::Path | Self::Identifier | Self::Name | Self::Quote | Self::Tool => Some("naming"),
            Self::Number | Self::Unit | Self::Quantity | Self::Percent | Self::Version => Some("measuring"),
            Self::Observable | Self::Passes | Self::Arrow => Some("observing"),
            _ => None,
        }
    }
}

struct Entry {
    class: Class,
    inflects: bool,
}

static ENTRIES: LazyLock<HashMap<&str, Entry>> = LazyLock::new(|| entries().collect());
static PHRASE_OPENERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| ENTRIES.keys().filter_map(|key| Some(key.split_once('-')?.0)).collect());

/// The class of a lower-case word or hyphenated phrase.
pub(super) fn class_of(word: &str) -> Option<Class> {
    let inflected = || stems(word).find_map(|stem| ENTRIES.get(stem.as_str()).filter(|entry| entry.inflects));
    ENTRIES.get(word).or_else(inflected).map(|entry| entry.class)
}

pub(super) fn opens_phrase(word: &str) -> bool {
    PHRASE_OPENERS.contains(word)
}

/// What `word` may be a form of. Most guesses are not words, and so match nothing.
pub(super) fn stems(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 8] =
        [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")];
    let plain = ENDINGS.iter().filter_map(|(ending, rest)| Some([word.strip_suffix(ending)?, rest].concat()));
    let undoubled = ["ed", "ing"].into_iter().filter_map(|ending| {
        let stem = word.strip_suffix(ending)?;
        let last = stem.chars().next_back()?;
        stem.strip_suffix(last).filter(|shorter| shorter.ends_with(last)).map(str::to_owned)
    });
    plain.chain(undoubled).filter(|stem| stem.len() > 2)
}

fn entries() -> impl Iterator<Item = (&'static str, Entry)> {
    include_str!("lexicon.txt").split("\n[").skip(1).flat_map(|section| {
        let (heading, body) = section.split_once(']').expect("a heading ends in a bracket");
        let name = heading.trim_end_matches('+');
        let class = *Class::ALL.iter().find(|class| class.name() == name).expect("a heading names a class");
        let words = body.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace);
        words.map(move |word| (word, Entry { class, inflects: heading.ends_with('+') }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_is_listed_twice() {
        let twice: Vec<_> =
            entries().filter(|(word, entry)| ENTRIES[word].class != entry.class).map(|(word, _)| word).collect();
        assert_eq!(twice, [""; 0]);
    }

    #[test]
    fn a_listed_form_wins_over_its_stem() {
        assert_eq!(class_of("skipped"), Some(Class::Observable));
        assert_eq!(class_of("implements"), Some(Class::Make));
        assert_eq!(class_of("implemented"), Some(Class::Done));
        assert_eq!(class_of("cleaned"), None);
    }
}
