//! Spine's types of doc, each with its name prefix, tag and hub section.

use crate::text;

/// In the order of a hub's sections.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Fix,
    Feature,
    Architecture,
    Plan,
    Decision,
    Derived,
}

pub(super) const HUB_TAG: &str = "spine";
pub(super) const ROOT_NOTE: &str = crate::audit::markers::SPINE_NOTE;
pub(super) const ROOT_NOTE_TAG: &str = "meta";

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Fix, Self::Feature, Self::Architecture, Self::Plan, Self::Decision, Self::Derived];

    /// The word in a name's prefix and after `type/`.
    pub fn word(self) -> &'static str {
        ["fix", "feature", "architecture", "plan", "decision", "derived"][self as usize]
    }

    pub fn section(self) -> &'static str {
        ["Fixes", "Features", "Architecture", "Plans", "Decisions", "Derived"][self as usize]
    }

    /// Such a doc is meant to share files with docs of other types.
    pub fn is_broad(self) -> bool {
        matches!(self, Self::Architecture | Self::Plan | Self::Decision)
    }

    /// The type and the title in a name such as `2026-02-09 Fix - Rounding`.
    pub fn of_name(name: &str) -> Option<(Self, &str)> {
        let name = undated(name);
        Self::ALL.into_iter().find_map(|kind| Some((kind, text::strip_start(name, kind.word())?.strip_prefix(" - ")?)))
    }

    pub fn of_tag(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.word() == word)
    }

    pub fn of_section(title: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| text::strip_phrase(title, kind.section()).is_some())
    }
}

/// A name without its leading `YYYY-MM-DD `.
pub(super) fn undated(name: &str) -> &str {
    let fits = |(byte, shape): (u8, u8)| if shape == b'0' { byte.is_ascii_digit() } else { byte == shape };
    let split = name.split_at_checked(11).filter(|(start, _)| start.bytes().zip(*b"0000-00-00 ").all(fits));
    split.map_or(name, |(_, rest)| rest)
}
