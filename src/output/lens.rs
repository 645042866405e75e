//! The plan audit as a lens result, for an orchestrator.

use std::time::SystemTime;

use jiff::Timestamp;

use super::advisory::sentence;
use super::text::{self, inert};
use crate::audit::Overview;
use crate::{Audit, Error, Finding, Outcome, Report, Severity, Target, words};

const NO_FINDINGS: &str = "No findings surfaced by this lens.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Section {
    Blockers,
    Risks,
    Gaps,
    Questions,
    Observations,
}

/// Who ran a plan audit, for what and when. It renders the audit as one lens result document.
#[derive(Debug, Clone)]
pub struct Lens {
    worker: String,
    pr_url: Option<String>,
    plan_path: String,
    started: SystemTime,
    completed: SystemTime,
}

impl Lens {
    /// `plan_path` is the path or URL to show.
    pub fn new(plan_path: impl Into<String>, started: SystemTime, completed: SystemTime) -> Self {
        Self { worker: env!("CARGO_PKG_NAME").into(), pr_url: None, plan_path: plan_path.into(), started, completed }
    }

    /// The producer's id; the default is `docvitals`.
    #[must_use]
    pub fn worker(mut self, worker: impl Into<String>) -> Self {
        self.worker = worker.into();
        self
    }

    /// The pull request that holds the plan.
    #[must_use]
    pub fn pr_url(mut self, url: impl Into<String>) -> Self {
        self.pr_url = Some(url.into());
        self
    }

    /// The result for the report of a plan request. An error, the run's or the target's, gives `status: blocked`.
    pub fn render(&self, result: Result<&Report, &Error>) -> String {
        let blocked = |error: &Error| self.render_blocked(&format!("{}. {}", error.message(), error.hint()));
        let report = match result.and_then(|report| report.error().map_or(Ok(report), Err)) {
            Ok(report) => report,
            Err(error) => return blocked(error),
        };
        match report.targets.iter().find(|target| target.audit == Audit::Plan) {
            Some(target) => target.error().map_or_else(|| self.completed(report, target), blocked),
            None => self.render_blocked("no plan was given"),
        }
    }

    /// The result with `status: blocked`, for input that the caller could not get.
    pub fn render_blocked(&self, cause: &str) -> String {
        format!("{}\nThe plan could not be audited: {}\n", self.frontmatter("blocked", None, &[]), inert(cause.trim()))
    }

    /// The result with `status: failed`, for an internal error.
    pub fn render_failed(&self, cause: &str) -> String {
        format!(
            "{}\nThe audit stopped on an internal error: {}\n",
            self.frontmatter("failed", None, &[]),
            inert(cause.trim())
        )
    }

    fn completed(&self, report: &Report, target: &Target) -> String {
        let caveats = text::caveats(target);
        let body =
            if target.findings.is_empty() { format!("\n{NO_FINDINGS}\n") } else { sections(report, target, &caveats) };
        format!("{}{body}\n{}", self.frontmatter("completed", target.worst(), &caveats), health_summary(target))
    }

    /// Short, as an orchestrator reads only its first lines. A clean result's body is fixed, so what was not
    /// checked also has a key, after those of the contract.
    fn frontmatter(&self, status: &str, severity: Option<Severity>, caveats: &[String]) -> String {
        let instant =
            |time: SystemTime| Timestamp::try_from(time).unwrap_or_default().strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
        let mut fields = vec![
            ("lens", "plan-health-audit".to_owned()),
            ("worker", scalar(&self.worker)),
            ("pr_url", self.pr_url.as_deref().map_or_else(|| "null".into(), scalar)),
            ("plan-path", scalar(&self.plan_path)),
            ("started", instant(self.started)),
            ("completed", instant(self.completed)),
            ("status", status.into()),
            ("severity", severity.map_or("null", Severity::name).into()),
        ];
        if !caveats.is_empty() {
            fields.push((
                "not-covered",
                format!("[{}]", caveats.iter().map(|it| text::yaml(it)).collect::<Vec<_>>().join(", ")),
            ));
        }
        format!("---\n{}---\n", fields.iter().map(|(key, value)| format!("{key}: {value}\n")).collect::<String>())
    }
}

/// Quoted unless YAML can only read it as text, since some consumers match these lines without a parser.
fn scalar(text: &str) -> String {
    let is_keyword = ["null", "true", "false", "yes", "no", "on", "off", "y", "n", "inf", "nan", "infinity"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(text));
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "/._-:".contains(c))
        && !text.ends_with(':')
        && !text.contains("---");
    if is_plain && !is_keyword { text.into() } else { text::yaml(text).replace("---", r"-\u002d-") }
}

fn sections(report: &Report, target: &Target, caveats: &[String]) -> String {
    let mut out = String::new();
    for section in [Section::Blockers, Section::Risks, Section::Gaps, Section::Questions, Section::Observations] {
        let own = target.findings.iter().filter(|finding| section_of(finding) == section);
        let mut bullets: String = own.map(|finding| bullet(report, finding, section)).collect();
        if section == Section::Observations {
            let notes = reference_counts(target).into_iter().chain(caveats.iter().cloned());
            bullets.extend(notes.map(|note| format!("- **[info] scope**: {}\n", sentence(&note))));
        }
        if !bullets.is_empty() {
            out += &format!("\n## {section:?}\n\n{bullets}");
        }
    }
    out
}

/// By its kind where the audit's procedure names one, else by its severity. Only a critical finding blocks.
fn section_of(finding: &Finding) -> Section {
    match (finding.severity, finding.rule.name()) {
        (Severity::Critical, _) => Section::Blockers,
        (_, "unsized-phase" | "vague-criterion" | "no-risks" | "abstract-phase") => Section::Risks,
        (_, "fork-field" | "risk-impact" | "risk-mitigation" | "broken-reference") => Section::Gaps,
        (_, "ambiguous-section" | "doubtful-phase" | "doubtful-criterion") => Section::Questions,
        (_, "phase-numbering") | (Severity::Info, _) => Section::Observations,
        (Severity::Major, _) => Section::Risks,
        (Severity::Minor, _) => Section::Gaps,
    }
}

fn bullet(report: &Report, finding: &Finding, section: Section) -> String {
    let is_of_design = matches!(finding.rule.name(), "abstract-phase" | "doubtful-phase");
    let area = if is_of_design { "architecture" } else { "scope" };
    let found = sentence(&format!("{} ({})", finding.message, text::place(report, &finding.location)));
    let advice = match section {
        Section::Blockers | Section::Risks | Section::Gaps => {
            format!("\n  - **Recommendation:** {}", inert(&finding.help))
        }
        // A question has no Recommendation line, but its author still needs the form to write.
        Section::Questions => format!(" {}", inert(&finding.help)),
        Section::Observations => String::new(),
    };
    format!("- **[{}] {area}**: {found}{advice}\n", finding.severity)
}

fn reference_counts(target: &Target) -> Option<String> {
    target.checks.iter().find(|check| check.name == "references" && check.outcome != Outcome::Skipped)?;
    let checked = words::count(target.count("references")?, "cross-reference");
    Some(format!("{checked} checked, {} broken", target.count("references_broken")?))
}

fn health_summary(target: &Target) -> String {
    let n = |name| target.count(name).unwrap_or(0);
    let required = if let Some(Overview::Plan(plan)) = &target.overview { plan.required_sections } else { 0 };
    let lines = [
        ("Verdict", target.verdict.name().to_owned()),
        ("Sections present", format!("{}/{required}", n("sections"))),
        ("Phases sized", format!("{}/{}", n("phases_sized"), n("phases"))),
        ("Forks documented", format!("{} ({} open, {} locked)", n("forks"), n("forks_open"), n("forks_locked"))),
        ("Risks covered", format!("{}/{} with mitigation", n("risks_mitigated"), n("risks"))),
        ("Validation criteria testable", format!("{}/{}", n("criteria_testable"), n("criteria"))),
    ];
    format!("## Health Summary\n\n{}", lines.map(|(label, value)| format!("**{label}:** {value}\n")).concat())
}
