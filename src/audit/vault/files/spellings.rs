//! Finds the files that a dead link may have meant, looking at a bounded number of names.

use rustc_hash::FxHashMap;

use super::{File, FileId, Treatment};
use crate::audit::vault::fold;
use crate::audit::vault::kind::{self, Kind};
use crate::tree::paths;

/// A slip leaves the start or the end of a name as it was, so the name sorts near it forwards or backwards.
const NEIGHBOURS: usize = 4;
/// More namesakes than this say nothing about what was meant.
pub(super) const MOST_FILES: usize = 4;

#[derive(Debug)]
pub(super) struct Spellings {
    /// Files by the letters of their name, and of that name without its date, type prefix or extension.
    named: FxHashMap<String, Vec<(Likeness, FileId)>>,
    forwards: Vec<String>,
    /// Indices into `forwards`, ordered by the names read from their end.
    backwards: Vec<usize>,
}

/// From the closest to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// The name is one of the note's aliases.
    Alias,
    /// The same name, but for its folder or punctuation.
    Name,
    /// The same name, but for a date, a type prefix or an extension.
    Stem,
    /// A similar name, which may well be another word.
    Similar,
}

#[derive(Debug, Clone)]
pub(crate) struct Guess {
    pub likeness: Likeness,
    pub files: Vec<FileId>,
}

impl Guess {
    pub(super) fn new(likeness: Likeness, files: impl Iterator<Item = FileId>) -> Self {
        let mut files: Vec<_> = files.take(MOST_FILES).collect();
        files.sort_unstable();
        files.dedup();
        Self { likeness, files }
    }
}

impl Spellings {
    pub fn new(files: &[File]) -> Self {
        let mut named = FxHashMap::<String, Vec<_>>::default();
        let is_offered = |file: &File| !matches!(file.treatment, Treatment::Template | Treatment::Outside);
        for (id, file) in files.iter().enumerate().filter(|(_, file)| is_offered(file)) {
            let title = file.title();
            named.entry(fold::letters(title)).or_default().push((Likeness::Name, id));
            let stems = if file.is_note() {
                [Some(kind::undated(title)), Kind::of_name(title).map(|(_, rest)| rest)]
            } else {
                [title.rsplit_once('.').map(|(stem, _)| stem), None]
            };
            for stem in stems.into_iter().flatten().filter(|stem| *stem != title) {
                named.entry(fold::letters(stem)).or_default().push((Likeness::Stem, id));
            }
        }
        named.values_mut().for_each(|files| files.sort_unstable());
        let mut forwards: Vec<String> = named.keys().cloned().collect();
        forwards.sort_unstable();
        let mut backwards: Vec<usize> = (0..forwards.len()).collect();
        backwards.sort_unstable_by(|a, b| forwards[*a].bytes().rev().cmp(forwards[*b].bytes().rev()));
        Self { named, forwards, backwards }
    }

    pub fn guess(&self, path: &str) -> Option<Guess> {
        let name = paths::split(path.trim_end_matches('/')).1;
        let name = name.strip_suffix(".md").unwrap_or(name);
        let (letters, undated) = (fold::letters(name), kind::undated(name));
        let redated = || Some(Guess { likeness: Likeness::Similar, ..self.closest(&fold::letters(undated))? });
        self.closest(&letters).or_else(redated).or_else(|| self.misspelt(name, &letters))
    }

    fn closest(&self, letters: &str) -> Option<Guess> {
        let files = self.named.get(letters)?;
        let likeness = files.first()?.0;
        Some(Guess::new(likeness, files.iter().take_while(|(it, _)| *it == likeness).map(|(_, id)| *id)))
    }

    fn misspelt(&self, name: &str, letters: &str) -> Option<Guess> {
        let title = Kind::of_name(name).map_or(kind::undated(name), |(_, title)| title);
        let length = title.chars().filter(|c| c.is_alphanumeric()).count();
        let most = match length {
            4..8 => 1,
            8..200 => 2,
            _ => return None,
        };
        let scored = self.neighbours(letters).filter_map(|it| Some((distance(letters, it, most)?, it)));
        let mut scored: Vec<_> = scored.collect();
        scored.sort_unstable();
        scored.dedup();
        let (edits, _) = *scored.first()?;
        let guesses = scored.iter().take_while(|(it, _)| *it == edits).filter_map(|(_, name)| self.closest(name));
        Some(Guess::new(Likeness::Similar, guesses.flat_map(|it| it.files)))
    }

    fn neighbours(&self, letters: &str) -> impl Iterator<Item = &str> {
        let around = |at: usize| at.saturating_sub(NEIGHBOURS)..(at + NEIGHBOURS).min(self.forwards.len());
        let forwards = self.forwards.partition_point(|name| name.as_str() < letters);
        let backwards = self.backwards.partition_point(|it| self.forwards[*it].bytes().rev().lt(letters.bytes().rev()));
        around(forwards).chain(around(backwards).map(|at| self.backwards[at])).map(|at| self.forwards[at].as_str())
    }
}

/// The edits between two names, if at most `most`. Names with other numbers are other things, however alike.
fn distance(a: &str, b: &str, most: usize) -> Option<usize> {
    let characters = |name: &str| name.chars().fold(0_u64, |set, c| set | 1 << (u32::from(c) % 64));
    let may_be_near = a.chars().count().abs_diff(b.chars().count()) <= most
        && (characters(a) ^ characters(b)).count_ones() as usize <= 2 * most
        && a.bytes().filter(u8::is_ascii_digit).eq(b.bytes().filter(u8::is_ascii_digit));
    may_be_near.then(|| strsim::osa_distance(a, b)).filter(|edits| *edits <= most)
}
