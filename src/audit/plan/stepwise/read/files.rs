//! Reads which files a step plan says exist, and which it says that it creates. Most paths in a plan are neither.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::audit::plan::model::{Claim, Mention};
use crate::audit::plan::read::{is_marked_new, mentions};
use crate::audit::plan::stepwise::model::StepPlan;
use crate::cite::{Certainty, CitedPath};
use crate::markdown::line;
use crate::markdown::page::Page;
use crate::text::{has_word, head, is_one_of, span_within, words};

pub(in crate::audit::plan::stepwise) struct Files<'d> {
    pub mentions: Vec<Mention<'d>>,
    /// The files that it says in so many words that it creates.
    pub created: FxHashSet<String>,
}

/// What the words straight before a path say of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Create,
    /// The file may be new or not, as a test's is.
    Produce,
    Modify,
    Consult,
}

#[rustfmt::skip]
const VERBS: &[(Verb, &[&str])] = &[
    (Verb::Create, &["create", "creates", "new"]),
    (Verb::Produce, &["test", "tests", "add", "generate", "generated", "write", "rename", "move", "copy"]),
    (Verb::Modify, &["modify", "update", "edit"]),
    (Verb::Consult, &["see", "follow"]),
];
/// These may stand between a verb and its paths.
const FILLERS: &[&str] = &["and", "the", "a", "file", "files", "existing", "also"];
/// On the same line, these allow for a file that is not there.
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "if", "or", "create", "created", "optional", "optionally", "maybe", "possibly", "likely", "wherever", "whichever",
    "equivalent", "tbd", "generated", "gitignored", "renamed", "moved",
];

pub(in crate::audit::plan::stepwise) fn files<'d>(plan: &StepPlan<'d>, page: &Page<'d>, root: &Path) -> Files<'d> {
    let mut files = Files { mentions: Vec::new(), created: FxHashSet::default() };
    for text in plan.lines.iter().filter(|text| text.contains('.')) {
        files.read_line(text);
    }
    let modified = files.mentions.iter().filter(|mention| mention.claim == Claim::Exists);
    let modified: FxHashSet<String> = modified.map(|mention| mention.path.clone()).collect();
    // The wider reading of the prose can excuse a path, but never holds the plan to one.
    for mention in mentions(page, root) {
        let claim = match mention.claim {
            Claim::Planned if !modified.contains(&mention.path) => Claim::Planned,
            Claim::Elsewhere => Claim::Elsewhere,
            _ => Claim::Unsure,
        };
        files.mentions.push(Mention { claim, ..mention });
    }
    let mut seen = FxHashSet::default();
    for listed in &plan.listed_files {
        // A file that two tasks list may be made by the first and changed by the second.
        let is_repeated = !seen.insert(&listed.path);
        let claim = if is_repeated || !modified.contains(&listed.path) { Claim::Planned } else { Claim::Unsure };
        files.mentions.push(Mention { path: listed.path.clone(), at: listed.at, claim });
    }
    files
}

impl<'d> Files<'d> {
    fn read_line(&mut self, text: &'d str) {
        let text = line::item(text).map_or(text, |item| item.text);
        let is_conditional = has_word(&text.split('`').step_by(2).collect::<Vec<_>>().join(" "), CONDITIONS);
        let is_new_row = text.starts_with('|') && text.split('|').any(|cell| is_only(cell, &["new", "create"]));
        let mut verb = None;
        // "Update `x`" is an instruction only where a sentence starts: "the job will update `x`" is not.
        let mut is_opening = true;
        for word in text.split_whitespace() {
            let Some((at, cited, certainty)) = path_in(word) else {
                let word = word.rsplit_once('>').map_or(word, |(_, after_tag)| after_tag);
                if word.contains(char::is_alphanumeric) && !is_only(word, FILLERS) {
                    let found = VERBS.iter().find(|(_, names)| is_only(word, names) && !word.contains('`'));
                    verb = found.map(|(verb, _)| *verb).filter(|verb| is_opening || *verb != Verb::Modify);
                    is_opening = word.trim_end_matches('*').ends_with(['.', ':']);
                }
                continue;
            };
            let after = head(&text[span_within(text, word).end..], 80);
            let is_created = verb == Some(Verb::Create) || is_new_row || is_marked_new(after);
            let is_checkable = !is_conditional && certainty != Certainty::Doubtful;
            let claim = match verb {
                _ if is_created => Claim::Planned,
                Some(Verb::Produce) => Claim::Planned,
                Some(Verb::Modify) if is_checkable && certainty != Certainty::Likely => Claim::Exists,
                Some(Verb::Modify | Verb::Consult) if is_checkable => Claim::Likely,
                _ => continue,
            };
            if is_created && certainty != Certainty::Doubtful && !cited.path.ends_with('/') {
                self.created.insert(cited.path.clone());
            }
            self.mentions.push(Mention { path: cited.path, at, claim });
            if word.ends_with(['.', ':', ';']) {
                (verb, is_opening) = (None, true);
            }
        }
    }
}

/// Whether every word of a text is one of these, as in `Create/New:`.
fn is_only(text: &str, known: &[&str]) -> bool {
    words(text).next().is_some() && words(text).all(|word| is_one_of(word, known))
}

/// The path that a word holds, without the marks of code, emphasis, a link or a closing tag.
fn path_in(word: &str) -> Option<(&str, CitedPath<'_>, Certainty)> {
    let word = word.split_once("](").map_or(word, |(_, target)| target);
    let at = match word.split('`').nth(1) {
        Some(code) if word.matches('`').count() == 2 => code,
        // The word is a piece of a longer stretch of code.
        Some(_) => return None,
        None => word
            .split("</")
            .next()?
            .trim_start_matches(['*', '(', '"'])
            .trim_end_matches(['*', ')', '"', ',', '.', ':', ';']),
    };
    let cited = Some(at).filter(|at| at.contains(['.', '/'])).map(CitedPath::read)?;
    let certainty = cited.certainty().filter(|certainty| *certainty != Certainty::Doubtful || at.contains('.'))?;
    Some((at, cited, certainty))
}
