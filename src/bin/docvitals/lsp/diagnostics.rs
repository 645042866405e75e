//! A file's marks as diagnostics, and as the explanation under the pointer.

use std::path::Path;

use docvitals::{Severity, printable};
use gen_lsp_types::{
    Code, Contents, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Hover, Location, MarkupContent,
    MarkupKind, Message, Position, Range,
};
use rustc_hash::FxHashSet;

use super::documents::Documents;
use super::marks::{Mark, Page};

const MAX_RELATED: usize = 20;

pub fn of_page(file: &Path, page: &Page, documents: &Documents) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = page.marks.iter().map(|mark| of_mark(mark, documents)).collect();
    let mut remark = |severity, message| diagnostics.push(diagnostic(documents.first_line(file), severity, message));
    for cause in &page.failures {
        remark(DiagnosticSeverity::Warning, format!("Not checked: {cause}"));
    }
    for gaps in &page.gaps {
        remark(DiagnosticSeverity::Information, format!("Not fully checked: {gaps}"));
    }
    if page.left_out > 0 {
        let advice = "`docvitals check --format json` has them all.";
        remark(
            DiagnosticSeverity::Information,
            format!("This file has more findings: {} not shown. {advice}", page.left_out),
        );
    }
    diagnostics
}

pub fn of_mark(mark: &Mark, documents: &Documents) -> Diagnostic {
    let finding = &mark.finding;
    let severity = match finding.severity() {
        Severity::Info => DiagnosticSeverity::Information,
        Severity::Minor => DiagnosticSeverity::Warning,
        _ => DiagnosticSeverity::Error,
    };
    let lines = [finding.message(), mark.related_place().map_or("", |(_, label)| label), finding.help()];
    let lines: Vec<_> = lines.into_iter().filter(|line| !line.is_empty()).map(printable).collect();

    let own = mark.related.map(|_| (finding.location(), finding.message()));
    let others =
        finding.related().enumerate().filter(|(index, _)| Some(*index) != mark.related).map(|(_, other)| other);
    let mut related = Vec::new();
    for (place, label) in own.into_iter().chain(others).take(MAX_RELATED) {
        // An editor cannot jump to a folder or a missing file.
        if place.range().is_some() || place.path().is_file() {
            let location = Location { uri: documents.uri_of(place.path()), range: documents.range_of(place) };
            related.push(DiagnosticRelatedInformation { location, message: printable(label) });
        }
    }
    Diagnostic {
        code: Some(Code::String(finding.rule().id().into())),
        related_information: Some(related),
        ..diagnostic(mark.range, severity, lines.join("\n"))
    }
}

/// The explanation of each rule that fired here. It holds none of the user's text, which Markdown would render.
pub fn hover(page: &Page, at: Position, as_markdown: bool) -> Option<Hover> {
    let mut marks: Vec<_> = page.marks.iter().filter(|mark| mark.range.start <= at && at <= mark.range.end).collect();
    let range = marks.first()?.range;
    let mut seen = FxHashSet::default();
    marks.retain(|mark| seen.insert(mark.finding.rule().id()));
    let explain = |mark: &&Mark| {
        let (rule, severity) = (mark.finding.rule(), mark.finding.severity());
        format!("`{}` ({severity}): {}\n\n{}", rule.id(), rule.summary(), rule.explanation().trim_end())
    };
    let value = marks.iter().map(explain).collect::<Vec<_>>().join("\n\n---\n\n");
    let kind = if as_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    Some(Hover { contents: Contents::MarkupContent(MarkupContent { kind, value }), range: Some(range) })
}

fn diagnostic(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        source: Some("docvitals".into()),
        message: Message::String(message),
        code: None,
        code_description: None,
        tags: None,
        related_information: None,
        data: None,
    }
}
