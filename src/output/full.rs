//! The `full` format: each finding with its source lines, grouped by rule and worst first.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::summary;
use super::text::{self, DIM, SHOWN_FOR_EACH_RULE, paint, safe};
use crate::{Finding, Location, Report, Severity, Target, words};

const RELATED_SHOWN: usize = 4;
/// Characters of a marked stretch; a finding on a long paragraph points at its start.
const MARKED_AT_MOST: usize = 100;

pub(super) fn render(report: &Report) -> String {
    let mut page = String::new();
    for group in report.targets.iter().flat_map(by_rule) {
        for finding in group.iter().take(SHOWN_FOR_EACH_RULE) {
            page += &snippet(report, finding);
            page += "\n\n";
        }
        if let Some(rest @ [first, ..]) = group.get(SHOWN_FOR_EACH_RULE..) {
            let more = words::count(rest.len(), &format!("more {} finding", first.rule.id()));
            page += &format!("{}\n\n", paint(DIM, format!("… and {more}; `--format concise` lists them all")));
        }
    }
    page + &summary::render(report)
}

fn by_rule(target: &Target) -> Vec<Vec<&Finding>> {
    let mut groups: Vec<Vec<&Finding>> = Vec::new();
    for finding in &target.findings {
        match groups.iter_mut().find(|group| (group[0].rule, group[0].severity) == (finding.rule, finding.severity)) {
            Some(group) => group.push(finding),
            None => groups.push(vec![finding]),
        }
    }
    groups
}

fn snippet(report: &Report, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Critical | Severity::Major => Level::ERROR,
        Severity::Minor => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let title = level.with_name(finding.severity.name()).primary_title(safe(&finding.message)).id(finding.rule.id());
    let mut elements = source_line(report, &finding.location, AnnotationKind::Primary, None);
    for (location, message) in finding.related().take(RELATED_SHOWN) {
        elements.extend(source_line(report, location, AnnotationKind::Context, Some(message)));
    }
    if finding.related.len() > RELATED_SHOWN {
        let more = words::count(finding.related.len() - RELATED_SHOWN, "more place");
        elements.push(Level::NOTE.message(format!("and {more}")).into());
    }
    elements.push(Level::HELP.message(safe(&finding.help)).into());
    elements.extend(finding.fix().map(|fix| Level::HELP.with_name("fix").message(safe(fix.title())).into()));
    Renderer::styled().term_width(120).render(&[title.elements(elements)])
}

fn source_line<'a>(
    report: &Report,
    location: &Location,
    kind: AnnotationKind,
    label: Option<&'a str>,
) -> Vec<Element<'a>> {
    let path = safe(&report.display_path(location.path())).into_owned();
    let Some((source, span)) = location.text() else {
        return match label {
            Some(label) => vec![Level::NOTE.message(format!("{path}: {}", safe(label))).into()],
            None => vec![Origin::path(path).into()],
        };
    };
    let (all, line) = (source.text(), source.line_span(span.start));
    // One character stands for one, so that the column in the heading stays true.
    let shown = |part: &str| part.replace(|c| c != '\t' && text::is_unsafe(c), "\u{fffd}");
    let rest = &all[span.start..line.end];
    let cut = |characters| rest.char_indices().nth(characters).map_or(rest.len(), |(at, _)| at);
    let (marked, after) = rest[..cut(MARKED_AT_MOST * 3)].split_at(cut(MARKED_AT_MOST).min(span.len()));
    let (before, marked) = (shown(&all[line.start..span.start]), shown(marked));
    let annotation = kind.span(before.len()..before.len() + marked.len()).label(label.map(safe));
    let snippet = Snippet::source(before + &marked + &shown(after)).line_start(source.line(span.start));
    vec![snippet.path(path).annotation(annotation).into()]
}
