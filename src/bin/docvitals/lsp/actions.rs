//! Quick fixes. They come from the command line's `Fixer`, which reads the disk afresh and withholds a harmful fix.

use std::fs;
use std::path::Path;

use docvitals::{Error, Fix, Session, printable};
use gen_lsp_types::{
    CodeAction, CodeActionKind, CreateFile, DocumentChange, Edit, OptionalVersionedTextDocumentIdentifier, Range,
    TextDocumentEdit, TextDocumentIdentifier, TextEdit, WorkspaceEdit,
};

use super::client::Client;
use super::documents::Documents;
use super::marks::{self, Mark, Page};
use super::{auditor, diagnostics};

/// The fixes for the findings on these lines of an open file.
pub fn quick_fixes(
    file: &Path,
    page: &Page,
    lines: Range,
    documents: &Documents,
    client: &Client,
    session: &Session,
) -> Result<Vec<CodeAction>, Error> {
    let is_wanted = |mark: &&Mark| {
        let can_apply = mark.finding.fix().is_some_and(|fix| client.creates_files || !fix.creates_file());
        can_apply && mark.range.start.line <= lines.end.line && lines.start.line <= mark.range.end.line
    };
    let mut wanted: Vec<_> = page.marks.iter().filter(is_wanted).collect();
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let changed = wanted.iter().filter_map(|mark| mark.finding.fix()).map(Fix::path);
    let request = auditor::request(documents, &[file]).focus_on(auditor::focus(&[file]).into_iter().chain(changed));
    let (mut fixer, mut actions) = (session.fixer(&request)?, Vec::new());
    let asked_for: Vec<_> = wanted.iter().map(|mark| marks::identity(&mark.finding)).collect();
    while !wanted.is_empty()
        && let Some(proposal) = fixer.propose_for(|finding| asked_for.contains(&marks::identity(finding)))?
    {
        let identity = marks::identity(proposal.finding());
        let fixed = wanted.extract_if(.., |mark| marks::identity(&mark.finding) == identity);
        let fixed: Vec<_> = fixed.map(|mark| diagnostics::of_mark(mark, documents)).collect();
        if !fixed.is_empty() {
            actions.push(CodeAction {
                title: printable(proposal.fix().title()),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(fixed),
                edit: Some(workspace_edit(proposal.fix(), documents, client)),
                ..CodeAction::default()
            });
        }
    }
    Ok(actions)
}

fn workspace_edit(fix: &Fix, documents: &Documents, client: &Client) -> WorkspaceEdit {
    let (uri, open) = (documents.uri_of(fix.path()), documents.get(fix.path()));
    let line_end = match open {
        Some(document) => line_end(document.text.as_bytes()),
        None => line_end(&fs::read(fix.path()).unwrap_or_default()),
    };
    let edits = fix.edits().iter().map(|edit| TextEdit {
        range: documents.range_of(edit.location()),
        new_text: edit.text().replace('\n', line_end),
    });
    if !client.takes_versioned_edits && !fix.creates_file() {
        return WorkspaceEdit { changes: Some([(uri, edits.collect())].into()), ..WorkspaceEdit::default() };
    }
    let mut changes = Vec::new();
    if fix.creates_file() {
        changes.push(DocumentChange::CreateFile(CreateFile { uri: uri.clone(), options: None, annotation_id: None }));
    }
    let text_document = OptionalVersionedTextDocumentIdentifier {
        version: open.and_then(|document| document.version),
        text_document_identifier: TextDocumentIdentifier { uri },
    };
    changes.push(DocumentChange::TextDocumentEdit(TextDocumentEdit {
        text_document,
        edits: edits.map(Edit::TextEdit).collect(),
    }));
    WorkspaceEdit { document_changes: Some(changes), ..WorkspaceEdit::default() }
}

fn line_end(text: &[u8]) -> &'static str {
    match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
