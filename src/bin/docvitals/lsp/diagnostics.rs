//! A file's marks as diagnostics, and as the explanation under the pointer.

use std::path::Path;

use docvitals::{Location, Severity, printable};
use serde_json::{Value, json};

use super::documents::{Documents, Position};
use super::marks::{Mark, Page};

const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;
const MAX_RELATED: usize = 20;

pub fn of_page(file: &Path, page: &Page, documents: &Documents) -> Vec<Value> {
    let remark = |severity: u8, message: String| json!({"range": documents.first_line(file), "severity": severity, "source": "docvitals", "message": message});
    let failures = page.failures.iter().map(|cause| remark(WARNING, format!("Not checked: {cause}")));
    let gaps = page.gaps.iter().map(|gaps| remark(INFORMATION, format!("Not fully checked: {gaps}")));
    let more = format!(
        "This file has more findings: {} not shown. `docvitals check --format json` has them all.",
        page.left_out
    );
    let more = (page.left_out > 0).then(|| remark(INFORMATION, more));
    page.marks.iter().map(|mark| of_mark(mark, documents)).chain(failures).chain(gaps).chain(more).collect()
}

pub fn of_mark(mark: &Mark, documents: &Documents) -> Value {
    let finding = &mark.finding;
    let severity = match finding.severity() {
        Severity::Info => INFORMATION,
        Severity::Minor => WARNING,
        _ => ERROR,
    };
    let lines = [finding.message(), mark.related_place().map_or("", |(_, label)| label), finding.help()];
    let lines: Vec<_> = lines.into_iter().filter(|line| !line.is_empty()).map(printable).collect();

    let own = mark.related.map(|_| (finding.location(), finding.message()));
    let others = finding.related().enumerate().filter(|(index, _)| Some(*index) != mark.related).map(|(_, it)| it);
    // An editor cannot jump to a folder or a missing file.
    let can_open = |place: &Location| place.range().is_some() || place.path().is_file();
    let related = own.into_iter().chain(others).take(MAX_RELATED).filter(|(place, _)| can_open(place));
    let related = related.map(|(place, label)| {
        let location = json!({"uri": documents.uri_of(place.path()), "range": documents.range_of(place)});
        json!({"location": location, "message": printable(label)})
    });
    json!({
        "range": mark.range,
        "severity": severity,
        "source": "docvitals",
        "code": finding.rule().id(),
        "message": lines.join("\n"),
        "relatedInformation": related.collect::<Vec<_>>(),
    })
}

/// The explanation of each rule that fired here. It holds none of the user's text, which Markdown would render.
pub fn hover(page: &Page, at: Position, as_markdown: bool) -> Option<Value> {
    let mut marks: Vec<_> = page.marks.iter().filter(|mark| mark.range.start <= at && at <= mark.range.end).collect();
    let range = marks.first()?.range;
    let mut seen = rustc_hash::FxHashSet::default();
    marks.retain(|mark| seen.insert(mark.finding.rule().id()));
    let explain = |mark: &&Mark| {
        let (rule, severity) = (mark.finding.rule(), mark.finding.severity());
        format!("`{}` ({severity}): {}\n\n{}", rule.id(), rule.summary(), rule.explanation().trim_end())
    };
    let value = marks.iter().map(explain).collect::<Vec<_>>().join("\n\n---\n\n");
    Some(
        json!({"contents": {"kind": if as_markdown { "markdown" } else { "plaintext" }, "value": value}, "range": range}),
    )
}
