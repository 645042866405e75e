//! Adds up the trained weights. The tables are sorted text, searched where they lie, so nothing is loaded at start-up.

use std::cmp::Ordering;

use super::features::{DETAILED, Features};
use super::lexicon::stems;

/// Each English word, with what its meaning adds to a criterion's score and to a phase's.
const WORDS: Table = Table(include_str!("weights/words.tsv"));

/// Scores are hundredths of the log-odds that a text is vague.
pub(super) struct Model {
    weights: Table,
    word_column: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lean {
    Fine,
    Doubtful,
    Firm,
}

impl Model {
    pub(super) const CRITERIA: Self = Self { weights: Table(include_str!("weights/criteria.tsv")), word_column: 0 };
    pub(super) const PHASES: Self = Self { weights: Table(include_str!("weights/phases.tsv")), word_column: 1 };

    pub(super) fn lean(&self, features: &Features) -> Lean {
        match self.score(features) {
            score if score >= self.weight("threshold:firm") && !features.names.contains(DETAILED) => Lean::Firm,
            score if score >= self.weight("threshold:doubtful") => Lean::Doubtful,
            _ => Lean::Fine,
        }
    }

    fn score(&self, features: &Features) -> i64 {
        let named: i64 = features.names.iter().map(|name| self.weight(name)).sum();
        let meanings: Vec<_> = features.words.iter().filter_map(|word| self.meaning(word)).collect();
        // Dividing by the root of the count lets many words outweigh one, but not in proportion.
        let hundred_roots = (meanings.len().max(1) as i64 * 10_000).isqrt();
        named + meanings.iter().sum::<i64>() * 100 / hundred_roots
    }

    /// How vague the word's meaning is, if the word is known.
    pub(super) fn meaning(&self, word: &str) -> Option<i64> {
        WORDS.get(word)?.split('\t').nth(self.word_column)?.parse().ok()
    }

    fn weight(&self, name: &str) -> i64 {
        self.weights.get(name).and_then(|weight| weight.parse().ok()).unwrap_or(0)
    }
}

pub(super) fn is_english_word(word: &str) -> bool {
    WORDS.get(word).is_some() || stems(word).any(|stem| WORDS.get(&stem).is_some())
}

/// ASCII lines of a key, a tab and values, sorted by key.
struct Table(&'static str);

impl Table {
    fn get(&self, key: &str) -> Option<&'static str> {
        let bytes = self.0.as_bytes();
        let is_line_end = |byte: &u8| *byte == b'\n';
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let middle = low.midpoint(high);
            let start = bytes[..middle].iter().rposition(is_line_end).map_or(0, |end| end + 1);
            let end = || Some(middle + bytes[middle..].iter().position(is_line_end)?);
            match key.as_bytes().iter().cmp(bytes[start..].iter().take_while(|byte| **byte != b'\t')) {
                Ordering::Less => high = start,
                Ordering::Equal => return Some(&self.0[start + key.len() + 1..end()?]),
                Ordering::Greater => low = end()? + 1,
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_row_can_be_found_and_read() {
        for table in [WORDS, Model::CRITERIA.weights, Model::PHASES.weights] {
            for (key, values) in table.0.lines().map(|line| line.split_once('\t').unwrap()) {
                assert_eq!(table.get(key), Some(values));
                assert!(values.split('\t').all(|value| value.parse::<i64>().is_ok()), "{key}");
            }
            assert_eq!([table.get(""), table.get("no such key"), table.get("é")], [None; 3]);
        }
    }

    #[test]
    fn firm_asks_for_more_than_doubtful() {
        for model in [Model::CRITERIA, Model::PHASES] {
            assert!(model.weight("threshold:firm") > model.weight("threshold:doubtful"));
        }
    }
}
