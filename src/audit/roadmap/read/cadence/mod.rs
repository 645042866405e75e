//! Reads Cadence, whose files have one right shape.

mod repository;
mod requirements;
mod roadmap;
mod state;

pub(super) use roadmap::{has_list, no_list};

use super::{Inputs, Log, Parts, PlanningFile, directories};
use crate::audit::Extent;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::Cursor;
use crate::audit::roadmap::phases::Roadmap;
use crate::audit::roadmap::{CURSOR, rules};
use crate::finding::{Finding, Location};
use crate::history;
use crate::text;
use crate::tree::Tree;
use crate::words;

pub(super) fn read(inputs: &Inputs<'_>, log: &mut Log) -> Parts {
    let strict = inputs.context.options.strict;
    let roadmap = inputs.roadmap.as_ref().and_then(|page| roadmap::read(page, strict, log));
    let may_be_closed = roadmap.as_ref().is_none_or(Roadmap::is_empty);
    let mut cursor = Cursor::default();
    if let Some(page) = &inputs.state {
        cursor = state::read(page, strict, may_be_closed, log);
        if (inputs.context.wants)(&rule::CURSOR_STALE) {
            add_last_commit(page, inputs.context.tree, &mut cursor, log);
        }
    }
    let rows = inputs.requirements.as_ref().and_then(|page| requirements::read(page, log));
    let repository = repository::read(inputs, !may_be_closed, log);
    Parts { cursor, roadmap, rows, repository, directories: directories::read(inputs, directory), ..Parts::default() }
}

fn add_last_commit(state: &PlanningFile<'_>, tree: &Tree, cursor: &mut Cursor, log: &mut Log) {
    let Some((updated, _)) = cursor.updated else { return };
    let cause = match history::last_commit(state.source.path(), tree) {
        Ok(Some(commit)) if commit.is_cut_off && rules::is_stale(updated, commit.day) => "the clone is shallow".into(),
        Ok(commit) => return cursor.committed = commit.map(|commit| commit.day),
        Err(error) => error.0,
    };
    log.gap(CURSOR, Extent::Part, format!("`Updated` was not compared with the last commit: {cause}"));
}

/// `2` or `2.1` at the start of `text`, and what follows. The fraction is an ordinal, so it starts with no zero.
fn take_id(text: &str) -> Option<(PhaseId, &str)> {
    let (id, rest) = PhaseId::take(text)?;
    (id.depth() <= 1 && !id.has_letter() && !text::before(text, rest).contains(".0")).then_some((id, rest))
}

/// Cadence compares directory names as decimal numbers, so `1.1` and `1.10` share a slot.
fn directory(name: &str) -> Option<(PhaseId, String)> {
    let (id, _) = take_id(name).filter(|(id, _)| id.to_string() == name)?;
    let slot = if id.is_whole() { name } else { name.trim_end_matches('0') };
    Some((id, slot.into()))
}

/// The places in one file that we understand and Cadence's own reader would miss, each with its standard spelling.
#[derive(Default)]
struct Misspellings(Vec<(Location, String)>);

impl Misspellings {
    fn add(&mut self, at: Location, standard: &str) {
        self.0.push((at, words::excerpt(standard, 80)));
    }

    /// One habit gives one finding.
    fn report(self, what: &str, log: &mut Log) {
        let mut places = self.0.into_iter();
        let Some((at, standard)) = places.next() else { return };
        let more = if places.len() == 0 { String::new() } else { format!(" and {} more", places.len()) };
        let message = format!("Cadence's own reader would miss this spelling of a {what}{more}");
        let finding = Finding::new(&rule::NONSTANDARD_SPELLING, at, what, message, format!("Write `{standard}`."));
        log.findings
            .push(places.fold(finding, |it, (at, standard)| it.with_related(at, format!("write `{standard}`"))));
    }
}
