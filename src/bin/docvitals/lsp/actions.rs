//! Quick fixes. They come from the command line's `Fixer`, which reads the disk afresh and withholds a harmful fix.

use std::fs;
use std::path::Path;

use docvitals::{Audit, Error, Fix, Fixer, printable};
use serde_json::{Value, json};

use super::client::Client;
use super::documents::{Documents, Range};
use super::marks::{self, Mark, Page};
use super::{auditor, diagnostics};

/// The fixes for the findings on these lines of an open file.
pub fn quick_fixes(
    file: &Path,
    page: &Page,
    lines: Range,
    documents: &Documents,
    client: &Client,
) -> Result<Vec<Value>, Error> {
    let is_wanted = |mark: &&Mark| {
        let can_apply = mark.finding.fix().is_some_and(|fix| client.creates_files || !fix.creates_file());
        can_apply && mark.range.start.line <= lines.end.line && lines.start.line <= mark.range.end.line
    };
    let mut wanted: Vec<_> = page.marks.iter().filter(is_wanted).collect();
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let mut request = auditor::request(documents, &[file]);
    if wanted.iter().any(|mark| mark.audit != Audit::Roadmap) {
        let changed = wanted.iter().filter_map(|mark| mark.finding.fix()).map(Fix::path);
        request = request.only_in(auditor::focus(&[file]).into_iter().chain(changed));
    }
    let (mut fixer, mut actions) = (Fixer::new(&request)?, Vec::new());
    while !wanted.is_empty()
        && let Some(proposal) = fixer.propose()?
    {
        let identity = marks::identity(proposal.finding());
        let mended = wanted.extract_if(.., |mark| marks::identity(&mark.finding) == identity);
        let mended: Vec<_> = mended.map(|mark| diagnostics::of_mark(mark, documents)).collect();
        if !mended.is_empty() {
            let (title, edit) = (printable(proposal.fix().title()), workspace_edit(proposal.fix(), documents, client));
            actions.push(json!({"title": title, "kind": "quickfix", "diagnostics": mended, "edit": edit}));
        }
    }
    Ok(actions)
}

fn workspace_edit(fix: &Fix, documents: &Documents, client: &Client) -> Value {
    let (uri, open) = (documents.uri_of(fix.path()), documents.get(fix.path()));
    let line_end = match open {
        Some(document) => line_end(document.text.as_bytes()),
        None => line_end(&fs::read(fix.path()).unwrap_or_default()),
    };
    let edits = fix.edits().iter().map(
        |edit| json!({"range": documents.range_of(edit.location()), "newText": edit.text().replace('\n', line_end)}),
    );
    let edits: Vec<_> = edits.collect();
    if !client.takes_versioned_edits && !fix.creates_file() {
        return json!({"changes": {uri: edits}});
    }
    let create = fix.creates_file().then(|| json!({"kind": "create", "uri": uri}));
    let change = json!({"textDocument": {"uri": uri, "version": open.and_then(|it| it.version)}, "edits": edits});
    json!({"documentChanges": create.into_iter().chain([change]).collect::<Vec<_>>()})
}

fn line_end(text: &[u8]) -> &'static str {
    match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
