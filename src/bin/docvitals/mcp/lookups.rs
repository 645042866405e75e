//! The tools that look something up: `explain` and `affected`.

use std::path::PathBuf;

use docvitals::{Change, Request, Rule};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bound::{self, Line};
use super::tools::{Refusal, Tool, in_directory};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Explain {
    /// A rule id, such as `roadmap/status-drift`. Without it, every rule is listed.
    rule: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Rules {
    rules: Vec<Explained>,
}

#[derive(Serialize, JsonSchema)]
struct Explained {
    id: &'static str,
    severity: &'static str,
    summary: &'static str,
    /// In Markdown; only when one rule was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'static str>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Affected {
    /// Source files. Default: the uncommitted changes.
    files: Vec<PathBuf>,
    /// In place of `files`, take those changed since this git revision, committed or not.
    since: Option<String>,
    /// The project's folder, where relative paths start. Default: the server's working directory.
    directory: Option<PathBuf>,
    /// How many citations to skip, for the next page.
    offset: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Citations {
    citations: Vec<Citation>,
    /// Where it could not look.
    notices: Vec<Line>,
    /// What did not fit, and how to get it.
    left_out: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Citation {
    /// The source file.
    file: Line,
    /// `note` or `plan`.
    kind: &'static str,
    /// The document that cites it.
    path: Line,
    line: Option<usize>,
    /// The line that cites it.
    text: Line,
    /// For a dated note, the commits to the file since it was written.
    commits_behind: Option<usize>,
}

impl Tool for Explain {
    const NAME: &str = "explain";
    const TITLE: &str = "Explain a rule";
    const DESCRIPTION: &str = "Give a rule's reason with a bad and a good example, or list the rules.";
    type Output = Rules;

    fn run(self) -> Result<Rules, Refusal> {
        let explained = |rule: &Rule| Explained {
            id: rule.id(),
            severity: rule.severity().name(),
            summary: rule.summary(),
            explanation: self.rule.is_some().then(|| rule.explanation()),
        };
        let rules = match &self.rule {
            Some(id) => vec![explained(Rule::find(id)?)],
            None => Rule::all().map(explained).collect(),
        };
        Ok(Rules { rules })
    }
}

impl Tool for Affected {
    const NAME: &str = "affected";
    const TITLE: &str = "List affected documents";
    const DESCRIPTION: &str = "List the vault notes and plans that cite the given or changed source files, and so may \
        need updating after a change to them.";
    type Output = Citations;

    fn run(self) -> Result<Citations, Refusal> {
        let change = match (self.since, self.files.is_empty()) {
            (None, true) => Change::Uncommitted,
            (None, false) => Change::Files(self.files),
            (Some(revision), true) => Change::Since(revision),
            (Some(_), false) => return Err(Refusal("Give `files` or `since`, not both.".into())),
        };
        let request = in_directory(Request::paths([""; 0]).users_vault(true), self.directory)?;
        let affected = docvitals::affected(&request, &change)?;
        let citations = affected.citations().iter().map(|citation| Citation {
            file: Line::new(affected.display_path(citation.file())),
            kind: citation.kind(),
            path: Line::new(affected.display_path(citation.location().path())),
            line: citation.location().range().map(|(start, _)| start.line),
            text: Line::new(citation.text()),
            commits_behind: citation.commits_behind(),
        });
        let mut left_out = Vec::new();
        Ok(Citations {
            citations: bound::page(citations.collect(), self.offset, "citations", &mut left_out),
            notices: bound::aside(
                affected.notices().iter().map(Line::new).collect(),
                bound::ASIDE_BYTES,
                "notices",
                &mut left_out,
            ),
            left_out,
        })
    }
}
