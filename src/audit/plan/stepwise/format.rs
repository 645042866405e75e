//! The formats of step plans, and the signs that tell each. They mix within one folder, so content decides.

use std::path::Path;

use super::model::{Evidence, StepPlan};
use super::read;
use super::vocabulary::{GUIDE_NAMES, OTHER_DOCUMENTS};
use crate::markdown::{label, line};
use crate::text::{has_word, is_one_of, strip_phrase};
use crate::tree::{Source, paths};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::audit::plan) enum Format {
    Superpowers,
    Compound,
    Gsd,
    Cursor,
    FreeForm,
}

/// The `type` of a compound-engineering plan is the kind of change.
const KINDS_OF_CHANGE: &[&str] = &["feat", "feature", "fix", "refactor", "chore", "docs", "perf", "test"];

impl Format {
    pub const ALL: [Self; 5] = [Self::Superpowers, Self::Compound, Self::Gsd, Self::Cursor, Self::FreeForm];

    /// The name in `--dialect`, the config and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Superpowers => "superpowers",
            Self::Compound => "compound",
            Self::Gsd => "gsd",
            Self::Cursor => "cursor",
            Self::FreeForm => "freeform",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    /// The format whose sign a text has. Such a text is a plan, whatever else it lacks.
    /// A walk asks this of every Markdown file, so each test starts with a search that needs no parse.
    pub fn by_sign(source: &Source) -> Option<Self> {
        let holds = |parts: &[&str]| parts.iter().any(|part| source.text().contains(part));
        let lines = || source.document().lines();
        let has_field = |name| source.document().frontmatter.is_some_and(|fields| fields.get(name).is_some());
        let has_label = |name| lines().any(|line| label::opening_line(line, name).is_some());
        let has_heading =
            |name| lines().filter_map(line::heading).any(|(_, title)| strip_phrase(title, name).is_some());
        if holds(&["<objective>", "<task"]) && read::has_gsd_tags(source) {
            Some(Self::Gsd)
        } else if holds(&["\ntodos:"]) && has_field("todos") && (has_field("overview") || has_field("name")) {
            Some(Self::Cursor)
        } else if holds(&["Implementation Units", "mplementation units"]) && has_heading("implementation units") {
            Some(Self::Compound)
        } else if holds(&["**Tech Stack", "**Tech stack"])
            && has_label("tech stack")
            && has_label("architecture")
            && (has_label("goal") || has_heading("task"))
        {
            Some(Self::Superpowers)
        } else {
            None
        }
    }

    /// The format of a text that has no sign, if it has two of a goal, steps and a check.
    /// `is_offered` says that the text was handed over as a plan, so that it need not call itself one.
    pub fn by_parts(source: &Source, is_offered: bool) -> Option<Self> {
        let path = source.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let plan = read::plan(source, Self::FreeForm);
        let is_titled_plan = plan.title.split([' ', ':']).any(|word| is_one_of(word, &["plan", "execplan"]));
        if is_one_of(&stem, GUIDE_NAMES) && !is_titled_plan {
            return None;
        }
        let is_other_document = has_word(&stem, OTHER_DOCUMENTS) || has_word(&plan.title, OTHER_DOCUMENTS);
        let is_called_plan = is_titled_plan || has_word(&stem, &["plan"]) || is_offered || is_in_plans_folder(path);
        if is_other_document && !is_titled_plan && plan.work != Evidence::Stated {
            return None;
        }
        let kind = source.document().frontmatter.and_then(|fields| fields.get("type")?.text());
        let is_compound = kind.is_some_and(|kind| is_one_of(kind.trim(), KINDS_OF_CHANGE));
        has_enough_parts(&plan, source, is_called_plan).then_some(if is_compound {
            Self::Compound
        } else {
            Self::FreeForm
        })
    }
}

fn has_enough_parts(plan: &StepPlan<'_>, source: &Source, is_called_plan: bool) -> bool {
    let count = |least| [plan.goal, plan.work, plan.verification].into_iter().filter(|part| *part >= least).count();
    if count(Evidence::Stated) >= 2 {
        return true;
    }
    // The names of the other parts may be in a language that the vocabulary lacks.
    is_called_plan
        && plan.work >= Evidence::Implied
        && (count(Evidence::Implied) >= 2 || !crate::audit::plan::read::is_english(source.document()))
}

/// Whether the file lies in a folder such as `plans` or `exec-plans`, or at most two folders below one.
pub(in crate::audit::plan) fn is_in_plans_folder(file: &Path) -> bool {
    file.ancestors().skip(1).take(3).any(|folder| has_word(&paths::name(folder), &["plans", "execplans"]))
}
