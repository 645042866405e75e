//! The tools that audit: `check`, `audit_plan` and `preview_fixes`.

use std::path::PathBuf;

use docvitals::{Fixer, Proposal, Report, Request, Severity, files};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bound::{self, Line};
use super::findings::{self, Findings};
use super::tools::{Refusal, Tool, in_directory};

const DIFF_BYTES: usize = 4_000;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Targets {
    /// Folders to search, or files, each of which selects its target. Default: the working directory.
    paths: Vec<PathBuf>,
    /// The project's folder, where relative paths start. Default: the server's working directory.
    directory: Option<PathBuf>,
    /// Also take in the user's Spine vault, wherever it is.
    users_vault: bool,
    /// Limit a vault to `repo`, `feature` or `repo/feature`.
    scope: Option<String>,
    /// Report only these rule ids or audits (`roadmap`, `plan`, `vault`, `spec`).
    select: Vec<String>,
    /// Leave out these rule ids or audits.
    ignore: Vec<String>,
    /// Hold files to the letter of the upstream specs.
    strict: bool,
    /// How many results to skip, for the next page.
    offset: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Check(Targets);

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct PreviewFixes(Targets);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AuditPlan {
    /// The plan in Markdown, with its frontmatter.
    text: String,
    /// The folder where the plan's file paths start. Without it they are not checked.
    root: Option<PathBuf>,
    /// Hold the plan to the letter of the upstream spec.
    #[serde(default)]
    strict: bool,
    /// How many findings to skip, for the next page.
    #[serde(default)]
    offset: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Previews {
    /// In order: each diff applies to the result of those before it.
    fixes: Vec<Preview>,
    /// Findings above `info` that have no fix, and need a decision.
    findings_without_fix: usize,
    /// Targets that could not be checked, and fixes that were withheld.
    notices: Vec<Line>,
    /// What did not fit.
    left_out: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Preview {
    rule: &'static str,
    message: Line,
    title: Line,
    path: Line,
    /// A unified diff, or null if it is too long to show.
    diff: Option<String>,
}

impl Tool for Check {
    const NAME: &str = "check";
    const TITLE: &str = "Check documents";
    const DESCRIPTION: &str = "Find every .planning directory, plan document and Obsidian vault under the paths, and \
        audit them. Gives each target's verdict and the findings, worst first, with file, line and what to change.";
    type Output = Findings;

    fn run(self) -> Result<Findings, Refusal> {
        let report = docvitals::check(&self.0.request()?)?;
        self.0.require_targets(&report)?;
        Ok(findings::of(&report, self.0.offset).with_notice(self.0.worktree_notice()))
    }
}

impl Tool for AuditPlan {
    const NAME: &str = "audit_plan";
    const TITLE: &str = "Audit a plan's text";
    const DESCRIPTION: &str = "Audit the text of a plan that need not be saved: frontmatter, sections, phases, \
        decision forks, risks and validation criteria. The verdict is ready, needs-work or blocked.";
    type Output = Findings;

    fn run(self) -> Result<Findings, Refusal> {
        let mut request = Request::plan_text(self.text).strict(self.strict);
        if let Some(root) = self.root {
            request = request.root(root);
        }
        let report = docvitals::check(&request)?;
        report.targets().iter().find_map(|target| target.error().cloned()).map_or(Ok(()), Err)?;
        Ok(findings::of(&report, self.offset))
    }
}

impl Tool for PreviewFixes {
    const NAME: &str = "preview_fixes";
    const TITLE: &str = "Preview fixes";
    const DESCRIPTION: &str = "Show as diffs the fixes that `docvitals fix` would offer for the targets under the \
        paths. Nothing is written. Applying a fix is the user's decision.";
    type Output = Previews;

    fn run(self) -> Result<Previews, Refusal> {
        let mut fixer = Fixer::new(&self.0.request()?)?;
        let before = fixer.report();
        self.0.require_targets(&before)?;
        // Each fix costs an audit, so none is tried beyond the page.
        let mut failure = None;
        let previews = std::iter::from_fn(|| {
            let proposal = fixer.propose().map_err(|error| failure = Some(error)).ok()??;
            let preview = Preview::of(&proposal, &before);
            fixer.assume(proposal);
            Some(preview)
        });
        let mut tried = 0;
        let fixes = bound::fitting(previews.skip(self.0.offset).inspect(|_| tried += 1), bound::LIST_BYTES);
        failure.map_or(Ok(()), Err)?;

        let mut left_out = Vec::new();
        if tried > fixes.len() {
            left_out.push(format!("further fixes; offset {} gives the next", self.0.offset + fixes.len()));
        }
        if fixes.iter().any(|fix| fix.diff.is_none()) {
            left_out.push(format!("diffs over {DIFF_BYTES} bytes; `docvitals fix --diff` shows them"));
        }
        let errors = before.targets().iter().filter_map(|target| target.error());
        let after = fixer.report();
        let notices = errors
            .map(|error| Line::new(error.message()))
            .chain(self.0.worktree_notice().map(Line::new))
            .chain(after.notices().iter().map(Line::new));
        Ok(Previews {
            fixes,
            findings_without_fix: before
                .findings()
                .filter(|it| it.fix().is_none() && it.severity() > Severity::Info)
                .count(),
            notices: bound::aside(notices.collect(), bound::ASIDE_BYTES, "notices", &mut left_out),
            left_out,
        })
    }
}

impl Targets {
    fn request(&self) -> Result<Request, Refusal> {
        let request = Request::paths(&self.paths).users_vault(self.users_vault).allow_empty(true);
        let mut request = request.select(&self.select).ignore(&self.ignore).strict(self.strict);
        if let Some(scope) = &self.scope {
            request = request.scope(scope);
        }
        in_directory(request, self.directory.clone())
    }

    /// An empty result would read as a clean one.
    /// The server stays where it started when the agent enters a worktree, and the agent cannot see that.
    fn worktree_notice(&self) -> Option<String> {
        if self.directory.is_some() || !self.paths.is_empty() && self.paths.iter().all(|path| path.is_absolute()) {
            return None;
        }
        let cwd = files::real(&std::env::current_dir().ok()?);
        let checkout = files::repository(&cwd)?;
        (files::worktrees(checkout).len() > 1).then(|| {
            format!(
                "Audited the checkout at {}. To audit another of its worktrees, give that as `directory`.",
                checkout.display()
            )
        })
    }

    fn require_targets(&self, report: &Report) -> Result<(), Refusal> {
        let why = if self.users_vault && report.targets().iter().all(|target| !target.is_standalone()) {
            "Found no vault to audit. Give its folder in `paths`, or leave out `users_vault`."
        } else if report.targets().is_empty() {
            "Found no .planning directory, plan or vault to audit. Give `paths` or `directory`, or set `users_vault`."
        } else {
            return Ok(());
        };
        Err(Refusal(why.into()))
    }
}

impl Preview {
    fn of(proposal: &Proposal, report: &Report) -> Self {
        Self {
            rule: proposal.finding().rule().id(),
            message: Line::new(proposal.finding().message()),
            title: Line::new(proposal.fix().title()),
            path: Line::new(report.display_path(proposal.fix().path())),
            diff: (proposal.diff().len() <= DIFF_BYTES).then(|| proposal.diff().into()),
        }
    }
}
