//! The plan audit's own report: the health score, each check with options and a lean for its findings, a summary.

mod options;

use rustc_hash::FxHashMap;

use super::text::{self, BOLD, DIM, SHOWN_FOR_EACH_RULE, inert, paint};
use crate::audit::{Overview, plan};
use crate::{Check, Finding, Outcome, Report, Severity, Target, Verdict, words};

const SHOWN_RELATED: usize = 3;

/// The target may hold an error.
pub(super) fn render(report: &Report, target: &Target) -> String {
    let Some(Overview::Plan(plan)) = &target.overview else {
        let path = inert(&report.display_path(&target.path));
        let error = target.error.iter().map(|error| format!("{}\n\n{}\n", inert(error.message()), inert(error.hint())));
        return format!(
            "{}\n\nCould not audit: {}",
            heading("##", &format!("Plan Health Audit: {path}")),
            error.collect::<String>()
        );
    };
    let mut blocks = vec![
        heading("##", &format!("Plan Health Audit: {}", inert(&words::excerpt(&plan.title, 120)))),
        format!("{} {}", heading("###", "Health Score:"), text::verdict(target)),
        score(target, plan),
    ];
    let (with_findings, without): (Vec<&Check>, Vec<_>) =
        target.checks.iter().partition(|check| target.findings.iter().any(|it| it.rule.check == check.name));
    for check in with_findings {
        blocks.push(heading("###", title(check.name)));
        blocks.extend(findings(report, target, check.name));
    }
    if target.findings.iter().any(|finding| finding.rule.check.is_empty()) {
        blocks.push(heading("###", "General"));
        blocks.extend(findings(report, target, ""));
    }
    let passed = without.iter().filter(|check| check.outcome == Outcome::Passed && !check.deselected);
    blocks.extend(listed("Checks Passed", passed.map(|check| confirmation(check.name, target, plan))));
    blocks.extend(listed("Not Covered", text::caveats(target).iter().map(|line| inert(line))));
    blocks.extend([heading("###", "Summary"), summary(report, target)]);
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn heading(marks: &str, text: &str) -> String {
    paint(BOLD, format!("{marks} {text}"))
}

fn listed(title: &str, lines: impl Iterator<Item = String>) -> Option<String> {
    let lines: String = lines.map(|line| format!("\n- {line}")).collect();
    (!lines.is_empty()).then(|| format!("{}\n{lines}", heading("###", title)))
}

fn title(check: &str) -> &str {
    match check {
        "frontmatter" => "Frontmatter",
        "sections" => "Sections",
        "phases" => "Phases",
        "forks" => "Decision Forks",
        "risks" => "Risks",
        "validation" => "Validation Criteria",
        "references" => "Cross-references",
        "placeholders" => "Placeholders",
        "goal" => "Goal",
        "steps" => "Steps",
        "verification" => "Verification",
        "portability" => "Portability",
        "waves" => "Waves",
        _ => check,
    }
}

/// A line for each check that the plan's template has.
fn score(target: &Target, plan: &plan::Overview) -> String {
    let n = |name| target.count(name).unwrap_or(0);
    let forks = format!("{} total ({} open, {} locked)", n("forks"), n("forks_open"), n("forks_locked"));
    let lines = [
        ("steps", "Steps", n("steps").to_string()),
        ("sections", "Sections", format!("{}/{} present", n("sections"), plan.required_sections)),
        (
            "phases",
            "Phases",
            format!("{} sized, {} with concrete deliverables", n("phases_sized"), plan.concrete_phases),
        ),
        ("forks", "Forks", format!("{forks}, {} fully documented", plan.complete_forks)),
        ("risks", "Risks", format!("{} total, {} with mitigation", n("risks"), n("risks_mitigated"))),
        ("validation", "Validation", format!("{}/{} criteria testable", n("criteria_testable"), n("criteria"))),
        ("references", "Cross-references", format!("{} checked, {} broken", n("references"), n("references_broken"))),
    ];
    let line = |(name, label, figures): (&str, &str, String)| {
        let check = target.checks.iter().find(|check| check.name == name)?;
        if name == "phases" && plan.step_noun.is_some() {
            return None;
        }
        let remark = if check.outcome == Outcome::Skipped { " (not run)" } else { "" };
        Some(format!("{} {figures}{remark}", paint(BOLD, format!("**{label}:**"))))
    };
    lines.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

fn findings(report: &Report, target: &Target, check: &str) -> Vec<String> {
    let mut seen = FxHashMap::<&str, usize>::default();
    let (shown, hidden): (Vec<&Finding>, Vec<_>) =
        target.findings.iter().filter(|it| it.rule.check == check).partition(|it| {
            let count = seen.entry(it.rule.id()).or_default();
            *count += 1;
            *count <= SHOWN_FOR_EACH_RULE
        });
    let more = format!("{} more of the same rules are not shown; `--format concise` lists all.", hidden.len());
    shown.into_iter().map(|it| finding(report, it)).chain((!hidden.is_empty()).then_some(more)).collect()
}

fn finding(report: &Report, finding: &Finding) -> String {
    let severity = paint(text::severity_style(finding.severity), finding.severity);
    let place = inert(&text::place(report, &finding.location));
    let mut lines = vec![
        format!("{} {}", paint(BOLD, "**Finding:**"), sentence(&finding.message)),
        format!("{severity} at {place} {}", paint(DIM, format!("({})", finding.rule.id()))),
    ];
    let related = finding.related.iter().take(SHOWN_RELATED);
    lines.extend(related.map(|(at, note)| paint(DIM, inert(&format!("see {}: {note}", text::place(report, at))))));
    let (alternative, lean) = options::alternative_and_lean(finding);
    lines.push(format!("\n- **(a)** {}\n- **(b)** {alternative}\n- **Lean:** (a) -- {lean}", inert(&finding.help)));
    lines.join("\n")
}

/// A message with a capital and a full stop.
pub(super) fn sentence(message: &str) -> String {
    let mut sentence = inert(message);
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." }
}

fn confirmation(check: &str, target: &Target, plan: &plan::Overview) -> String {
    let n = |name| target.count(name).unwrap_or(0);
    let count = |name, noun| words::count(n(name), noun);
    match check {
        _ if plan.faulty_checks.contains(&check) => format!("{}: every finding is ignored or hidden.", title(check)),
        "frontmatter" => format!("Frontmatter complete. All {} present.", words::count(plan.required_fields, "field")),
        "sections" => format!("Sections complete. All {} present.", n("sections")),
        "goal" => "Goal stated.".into(),
        "steps" => format!("Work laid out in {}.", count("steps", "step")),
        "verification" => "Verification present. No check was found that hides a failure.".into(),
        "portability" => "Portable. No command or link holds a home folder.".into(),
        "waves" => "Waves sound. No shared file, and each dependency runs earlier.".into(),
        "phases" if plan.step_noun.is_some() => "Order sound. The dependencies form no cycle.".into(),
        "phases" => format!("Phases sound. {} in sequence, with concrete deliverables.", count("phases", "phase")),
        "forks" if n("forks") == 0 => "Forks: none to decide.".into(),
        "forks" => format!("Forks complete. {} with all six fields.", count("forks", "fork")),
        "risks" => {
            format!("Risks covered. {} rated, {} with mitigation.", count("risks", "risk"), n("risks_mitigated"))
        }
        "validation" => format!("Validation testable. {} that anyone could check.", count("criteria", "criterion")),
        "references" => format!("Cross-references intact. {} checked.", count("references", "path")),
        _ => "No placeholders. Every section has content.".into(),
    }
}

fn summary(report: &Report, target: &Target) -> String {
    let count = |severity| target.findings.iter().filter(|finding| finding.severity == severity).count();
    let graded = [Severity::Critical, Severity::Major, Severity::Minor].map(|it| (count(it), it));
    let tally = words::list(graded.iter().filter(|it| it.0 > 0).map(|(n, it)| format!("{n} {it}")), 3);
    let state = match target.verdict {
        Verdict::Ready if target.is_complete() => "The plan is structurally ready to implement",
        Verdict::Ready => "The plan is structurally ready as far as it could be checked",
        Verdict::NeedsWork => "The plan needs work before it is implemented, but no restructuring",
        _ => "The plan cannot be implemented as it stands",
    };
    let Some(worst) = target.findings.first().filter(|it| it.severity > Severity::Info) else {
        return format!("{state}.");
    };
    let place = inert(&text::place(report, &worst.location));
    format!("{state} (findings: {tally}). Start at {place}: {}.", inert(worst.message.trim_end_matches('.')))
}
