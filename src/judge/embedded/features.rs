//! Describes a criterion or a phase as named features. Training runs this same code, through `training/features.rs`.

use std::collections::BTreeSet;

use super::lexicon::Class;
use super::tokens::{Token, tokens};

/// Labels of lines that schedule a phase or point elsewhere, and so say nothing of what it delivers.
const ASIDES: &[&str] = &[
    "background",
    "context",
    "reference",
    "references",
    "requirements",
    "branch",
    "timeline",
    "duration",
    "effort",
    "size",
    "complexity",
    "estimate",
    "estimated",
    "priority",
    "status",
    "owner",
    "owners",
    "depends",
    "dependencies",
    "prerequisites",
    "parallel",
    "blocked",
    "risk",
    "target",
    "due",
    "deadline",
    "budget",
    "team",
    "lead",
];

/// What the model sees of a text. Each feature counts once; the words count by their meanings.
#[derive(Default)]
pub(super) struct Features {
    pub names: BTreeSet<String>,
    pub words: Vec<String>,
}

pub(super) fn of_criterion(tokens: &[Token]) -> Features {
    let content: Vec<_> = tokens.iter().filter(|token| is_content(token)).collect();
    let mut features = Features::default();
    features.add_steps("length", content.len(), &[2, 3, 4, 5, 7, 10, 14]);
    features.add_classes(&content, &[1, 2, 3]);
    features.add_class_pairs(&content);
    features.add_families(&content);
    features.add_order(tokens);
    features.add_words(&content);
    for pair in tokens.windows(2) {
        features.add(&["words", spelling(&pair[0]), spelling(&pair[1])]);
    }
    features
}

pub(super) fn of_phase(title: &[Token], lines: &[Vec<Token>]) -> Features {
    let all = || lines.iter().map(Vec::as_slice).chain([title]);
    let mut features = Features::default();
    if all().flatten().any(|token| token.class.is_literal()) {
        // One named artifact makes a phase concrete, however airy the rest of it is.
        features.add(&["names", "artifact"]);
        return features;
    }
    let particulars = all().map(particular_artifacts).sum();
    let names = all().flatten().filter(|token| token.class == Class::Name).count();
    features.add_steps("particular", particulars, &[1, 2, 3]);
    features.add_steps("names", names, &[1, 2, 3, 4]);
    features.add_steps("particular-or-name", particulars + names, &[1, 2, 3, 4]);
    // Concrete and abstract phases have the same sort of title, so its words count only when they are all there is.
    let described = || all().take(lines.len().max(1));
    let content: Vec<_> = described().flatten().filter(|token| is_content(token)).collect();
    let artifacts = content.iter().filter(|token| token.class == Class::Artifact).count();
    features.add_steps("length", content.len(), &[5, 10, 20, 40]);
    features.add_steps("artifact-share", artifacts * 100 / content.len().max(1), &[5, 10, 15, 20, 30]);
    features.add_classes(&content, &[1, 2, 4]);
    features.add_families(&content);
    features.add_words(&content);
    described().for_each(|line| features.add_order(line));
    features
}

/// The tokens of each line of a phase's body that describes its work. Spans count from the start of the body.
pub(super) fn phase_lines(body: &str) -> Vec<Vec<Token>> {
    let mut lines = Vec::new();
    let (mut start, mut fenced) = (0, false);
    for line in body.split_inclusive('\n') {
        let fence = fence_language(line);
        fenced ^= fence.is_some();
        let mut found = match fence {
            Some("" | "text" | "txt" | "mermaid") => Vec::new(),
            Some(_) => vec![Token::symbol(Class::Command, 0..line.trim_end().len())],
            None => tokens(line),
        };
        found.retain(|token| !fenced || token.class.is_literal() || token.class == Class::Name);
        if !found.is_empty() && !is_aside(&found) {
            found.iter_mut().for_each(|token| token.span = start + token.span.start..start + token.span.end);
            lines.push(found);
        }
        start += line.len();
    }
    lines
}

/// What follows the marks, if the line opens or closes a block of code.
fn fence_language(line: &str) -> Option<&str> {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    (line.len() - language.len() >= 3 && !language.contains('`')).then(|| language.trim())
}

fn is_aside(line: &[Token]) -> bool {
    let opens_with = |words: &[&str]| words.contains(&line[0].word.as_str());
    let is_labelled = line.iter().take(3).any(|token| token.class == Class::Break);
    let is_pointer = opens_with(&["for"]) && line.iter().take(6).any(|token| token.word == "see");
    is_pointer || is_labelled && line.len() < 10 && opens_with(ASIDES)
}

/// Counts the likes of "a bookings table", as against "tables" or "the necessary table".
fn particular_artifacts(line: &[Token]) -> usize {
    let is_qualifier = |token: &Token| {
        matches!(token.class, Class::Other | Class::Name | Class::Quote | Class::Observable | Class::Artifact)
    };
    line.windows(2)
        .filter(|pair| is_qualifier(&pair[0]) && pair[1].class == Class::Artifact && !pair[1].word.ends_with('s'))
        .count()
}

fn is_content(token: &Token) -> bool {
    !matches!(token.class, Class::Glue | Class::Break)
}

fn spelling(token: &Token) -> &str {
    if token.is_word() { &token.word } else { token.class.name() }
}

impl Features {
    fn add(&mut self, parts: &[&str]) {
        self.names.insert(parts.join(":"));
    }

    /// One feature for each step that `count` reaches.
    fn add_steps(&mut self, name: &str, count: usize, steps: &[usize]) {
        for step in steps.iter().filter(|&&step| count >= step) {
            self.add(&["count", name, &step.to_string()]);
        }
    }

    fn add_classes(&mut self, content: &[&Token], steps: &[usize]) {
        for class in classes(content) {
            self.add_steps(class.name(), content.iter().filter(|token| token.class == class).count(), steps);
        }
    }

    /// Which families are present, and how much of the text each makes up.
    fn add_families(&mut self, content: &[&Token]) {
        let families: BTreeSet<_> = content.iter().filter_map(|token| token.class.family()).collect();
        self.add(&["families", &Vec::from_iter(families.iter().copied()).join("+")]);
        for family in families {
            let count = content.iter().filter(|token| token.class.family() == Some(family)).count();
            self.add_steps(family, count, &[1, 2]);
            self.add_steps(&format!("{family}-share"), count * 100 / content.len(), &[1, 10, 20, 30, 50, 100]);
        }
    }

    /// Lets a measure or a command excuse a word that is vague alone.
    fn add_class_pairs(&mut self, content: &[&Token]) {
        let classes = classes(content);
        for (index, first) in classes.iter().enumerate() {
            for second in classes.iter().skip(index + 1) {
                self.add(&["both", first.name(), second.name()]);
            }
        }
    }

    /// Tells "correctly" at the end of a claim from "correctly" before the result that it describes.
    fn add_order(&mut self, line: &[Token]) {
        let mut last = Class::Break;
        for class in line.iter().map(|token| token.class).filter(|&class| class != Class::Glue).chain([Class::Break]) {
            self.add(&["next", last.name(), class.name()]);
            last = class;
        }
    }

    fn add_words(&mut self, content: &[&Token]) {
        for token in content.iter().filter(|token| token.is_word()) {
            self.add(&["word", &token.word]);
            self.words.push(token.word.clone());
        }
    }
}

fn classes(content: &[&Token]) -> BTreeSet<Class> {
    content.iter().map(|token| token.class).collect()
}
