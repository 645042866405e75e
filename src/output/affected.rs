//! The documents that a change affects, as text and as JSON.

use serde_json::json;

use super::{json, text};
use crate::{Affected, Citation, words};

const QUOTED_AT_MOST: usize = 120;

impl Affected {
    /// Each source file with the documents that cite it, for people.
    pub fn to_text(&self) -> String {
        let mut lines = Vec::new();
        for group in self.citations.chunk_by(|a, b| a.file() == b.file()) {
            lines.push(self.display_path(group[0].file()));
            for citation in group {
                let line = citation.location().range().map_or(String::new(), |(start, _)| format!(":{}", start.line));
                let behind = citation.commits_behind().map(|n| format!(", {} behind", words::count(n, "commit")));
                let document = self.display_path(citation.location().path());
                lines.push(format!("  {document}{line} ({}{})", citation.kind(), behind.unwrap_or_default()));
                lines.push(format!("    {}", words::excerpt(&citation.text(), QUOTED_AT_MOST)));
            }
        }
        if self.citations.is_empty() {
            lines.push(match self.files.len() {
                0 => "No file has changed.".into(),
                count => format!("No guide, note or plan cites the {}.", words::count(count, "file")),
            });
        }
        lines.iter().chain(&self.notices).map(|line| format!("{}\n", text::safe(line))).collect()
    }

    /// The same as JSON, schema 1.
    pub fn to_json(&self) -> String {
        let citation = |citation: &Citation| {
            let start = citation.location().range().map(|(start, _)| start);
            json!({
                "file": self.display_path(citation.file()),
                "kind": citation.kind(),
                "path": self.display_path(citation.location().path()),
                "line": start.map(|at| at.line),
                "column": start.map(|at| at.column),
                "text": citation.text(),
                "commits_behind": citation.commits_behind(),
            })
        };
        let files: Vec<_> = self.files.iter().map(|file| self.display_path(file)).collect();
        let citations: Vec<_> = self.citations.iter().map(citation).collect();
        json::document(&json!({ "schema": 1, "files": files, "citations": citations, "notices": self.notices }))
    }
}
