//! Describes a criterion or a phase as named features. Training runs this same code, through `training/features.rs`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lexicon::Class;
use super::tokens::Token;
use super::{cues, shape};

/// Marks a text of which a part may be exact, and which is therefore never firm: a criterion that is long, holds a
/// command, a measure or a test case, defers to something that it names, or has no vague word to point at; or a phase
/// that may name a class.
pub(super) const DETAILED: &str = "detailed";
const LONG_CRITERION: usize = 12;

/// What the model sees of a text. Each feature counts once; the words count by their meanings.
#[derive(Default)]
pub(super) struct Features {
    pub names: BTreeSet<String>,
    pub words: Vec<String>,
}

pub(super) fn of_criterion(text: &str, tokens: &[Token]) -> Features {
    let tokens = claim(text, tokens);
    let vague = vague_words(text, tokens);
    let content: Vec<_> = tokens.iter().filter(|token| is_content(token)).collect();
    let mut features = Features::default();
    features.add_steps("length", content.len(), &[2, 3, 4, 5, 7, 10, 14]);
    features.add_classes(&content, &[1, 2, 3]);
    features.add_families(&content);
    features.add_words(&content);
    cues::describe(text, tokens, &remark(text), &mut features);
    let has_a_case = states_a_case(&content);
    if has_a_case {
        features.add(&["states", "case"]);
    }
    let has_an_id = cites_an_id(text);
    if has_an_id {
        features.add(&["cites", "id"]);
    }
    let is_exact_in_part = has_a_case || is_detailed(&content) || is_explained(text, &content);
    if is_exact_in_part || vague.is_empty() || defers_to_a_name(&content, &vague, has_an_id) {
        features.add(&[DETAILED]);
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
    let names = all().flatten().filter(|token| token.class == Class::Name).count();
    features.add_steps("particular", all().map(particular_artifacts).sum(), &[1, 2, 3]);
    features.add_steps("names", names, &[1, 2, 3, 4]);
    if all().any(may_name_a_class) {
        features.add(&[DETAILED]);
    }
    // A list of bare topics has many lines and few articles; a sentence that says what to make has the reverse.
    let articles = all().flatten().filter(|token| matches!(token.word.as_str(), "a" | "an" | "the")).count();
    features.add_steps("articles", articles, &[1, 2, 3]);
    features.add_steps("topics", lines.iter().filter(|line| is_topic(line)).count(), &[1, 2, 3]);
    features.add_steps("made", all().map(things_made).sum(), &[1, 2, 3, 4]);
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

/// Drops a short label, as in "Robustness: a cut file is refused", when a whole claim follows it.
fn claim<'a>(text: &str, tokens: &'a [Token]) -> &'a [Token] {
    let (label, rest) = tokens.split_at(tokens.iter().take_while(|token| token.is_word()).count());
    match rest {
        [mark, claim @ ..] if &text[mark.span.clone()] == ":" && label.len() <= 3 && claim.len() > 3 => claim,
        _ => tokens,
    }
}

/// Leaves out a remark in brackets, which gives the reason for a claim, as in "Uses one query (efficient)".
fn vague_words<'a>(text: &str, tokens: &'a [Token]) -> Vec<&'a Token> {
    let remark = remark(text);
    tokens.iter().filter(|token| !remark.contains(&token.span.start) && may_be_vague(token)).collect()
}

/// The part of the text that is in brackets.
fn remark(text: &str) -> Range<usize> {
    text.find(" (").unwrap_or(text.len())..text.rfind(')').unwrap_or(0)
}

/// Whether the text goes on to say what to look for: in brackets, after an arrow, or as a result under a condition.
fn is_explained(text: &str, content: &[&Token]) -> bool {
    let remark = remark(text);
    let has = |class| content.iter().any(|token| token.class == class);
    let remark_states_a_result =
        content.iter().any(|token| token.class == Class::Observable && remark.contains(&token.span.start));
    remark_states_a_result || has(Class::Arrow) || has(Class::Condition) && has(Class::Observable)
}

/// Whether it says only that a named thing is done or followed, as in "FIRE-02 is met". That thing holds the test.
fn defers_to_a_name(content: &[&Token], vague: &[&Token], has_an_id: bool) -> bool {
    let only_defers = |token: &&Token| {
        matches!(token.class, Class::Done | Class::Conforms | Class::Make) || token.word == "supported"
    };
    let is_named = content.iter().any(|token| matches!(token.class, Class::Identifier | Class::Name));
    vague.iter().all(only_defers) && (is_named || has_an_id)
}

/// An id that opens the text is the criterion's own number, unless a bracket or only two words follow it.
fn cites_an_id(text: &str) -> bool {
    let is_id = |word: &str| word.contains('-') && shape::is_tag(word.trim_matches(|c: char| !c.is_alphanumeric()));
    match text.split_whitespace().collect::<Vec<_>>().as_slice() {
        [_, rest @ ..] if rest.iter().any(|word| is_id(word)) => true,
        [first, next, rest @ ..] => is_id(first) && !first.contains(':') && (next.starts_with('(') || rest.len() <= 1),
        _ => false,
    }
}

fn is_detailed(content: &[&Token]) -> bool {
    let is_measure = |pair: &[&Token]| {
        matches!((pair[0].class, pair[1].class), (Class::Limit, Class::Number) | (Class::Number, Class::Unit))
    };
    content.len() >= LONG_CRITERION
        || content.iter().any(|token| matches!(token.class, Class::Command | Class::Quantity | Class::Percent))
        || content.windows(2).any(is_measure)
}

/// Whether a clause gives the case to try, as in "works without a network". "Without problems" gives none.
fn states_a_case(content: &[&Token]) -> bool {
    let Some(at) = content.iter().position(|token| token.word == "without") else {
        return false;
    };
    let clause = &content[at + 1..];
    let is_trouble = |token: &Token| matches!(token.word.as_str(), "error" | "errors" | "trouble");
    !clause.is_empty() && !clause.iter().any(|token| may_be_vague(token) || is_trouble(token))
}

fn may_be_vague(token: &Token) -> bool {
    cues::is_strong_cue(token) || matches!(token.class, Class::Generic | Class::Make)
}

/// Counts the likes of "a bookings table", as against "tables", "the necessary table" or "bookings table tuning".
fn particular_artifacts(line: &[Token]) -> usize {
    let class = |at: usize| line.get(at).map_or(Class::Break, |token| token.class);
    let is_particular = |&at: &usize| {
        class(at) == Class::Artifact
            && !line[at].word.ends_with('s')
            && matches!(
                class(at - 1),
                Class::Other | Class::Term | Class::Name | Class::Quote | Class::Observable | Class::Artifact
            )
            && !matches!(class(at + 1), Class::Other | Class::Generic | Class::Artifact)
    };
    (1..line.len()).filter(is_particular).count()
}

/// Counts the particular things that a verb such as "add" comes before, as against those that are only listed as topics.
fn things_made(line: &[Token]) -> usize {
    let Some(verb) = line.iter().position(|token| matches!(token.class, Class::Edit | Class::Make)) else { return 0 };
    particular_artifacts(&line[verb..]) + line[verb..].iter().filter(|token| token.class == Class::Name).count()
}

/// Whether a name such as `SeatHold` is made or changed, rather than only mentioned.
fn may_name_a_class(line: &[Token]) -> bool {
    let mut from_verb = line.iter().skip_while(|token| !matches!(token.class, Class::Edit | Class::Make));
    from_verb.any(|token| token.class == Class::Name)
}

/// Whether the line is a few words that end in no particular artifact and make none, as in "Fraud detection".
fn is_topic(line: &[Token]) -> bool {
    line.len() <= 6 && particular_artifacts(line) == 0 && things_made(line) == 0
}

pub(super) fn is_content(token: &Token) -> bool {
    !matches!(token.class, Class::Glue | Class::Break)
}

impl Features {
    pub(super) fn add(&mut self, parts: &[&str]) {
        self.names.insert(parts.join(":"));
    }

    /// One feature for each step that `count` reaches.
    pub(super) fn add_steps(&mut self, name: &str, count: usize, steps: &[usize]) {
        for step in steps.iter().filter(|&&step| count >= step) {
            self.add(&["count", name, &step.to_string()]);
        }
    }

    fn add_classes(&mut self, content: &[&Token], steps: &[usize]) {
        for class in content.iter().map(|token| token.class).collect::<BTreeSet<_>>() {
            self.add_steps(class.name(), content.iter().filter(|token| token.class == class).count(), steps);
        }
    }

    /// Which families occur together, so that a measure can excuse a vague word, and how much of the text each makes up.
    fn add_families(&mut self, content: &[&Token]) {
        let families: BTreeSet<_> = content.iter().filter_map(|token| token.class.family()).collect();
        self.add(&["families", &Vec::from_iter(families.iter().copied()).join("+")]);
        for family in families {
            let count = content.iter().filter(|token| token.class.family() == Some(family)).count();
            self.add_steps(family, count, &[1, 2]);
            self.add_steps(&format!("{family}-share"), count * 100 / content.len(), &[1, 10, 20, 30, 50, 100]);
        }
    }

    /// Which classes follow each other, so that "improve the parser" differs from "add a parser to improve".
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
