//! What the advisory report sets beside a finding's own help.

use crate::{Finding, Severity};

/// The other way out, and why the help is the better one.
pub(super) fn alternative_and_lean(finding: &Finding) -> (&'static str, &'static str) {
    const IGNORE: &str = "Leave it, and ignore the rule in docvitals.toml.";
    const TEMPLATE: &str = "If your team's plans differ on purpose, describe their template in docvitals.toml.";
    match finding.rule.name() {
        "no-frontmatter" | "frontmatter-field" => (TEMPLATE, "tools find and track a plan by these fields."),
        "invalid-frontmatter" => {
            ("Move that field into the plan's body.", "other tools read no field at all until the YAML parses.")
        }
        "missing-section" => {
            (TEMPLATE, "a reviewer cannot tell a section that was skipped from one that does not apply.")
        }
        "ambiguous-section" => {
            ("Leave this as it is, and write the section apart.", "the content seems to be there already.")
        }
        "no-phases" => (
            "If the work is one step, write it as a single phase.",
            "phases are what gets sized, ordered and assigned.",
        ),
        "unsized-phase" => {
            ("Give the size in the phase's own text, as `**Size:** M`.", "work is scheduled from the table.")
        }
        "sequencing-mismatch" => (
            "If the table is the true one, change the phases to match it.",
            "the phases hold the detail, so the table is the likelier to be stale.",
        ),
        "phase-numbering" => (
            "Keep the numbers if others cite them, and suppress this finding.",
            "a break in the numbers reads as lost work.",
        ),
        "dependency-cycle" => ("Merge the phases into one.", "smaller phases can still be reviewed and shipped apart."),
        "abstract-phase" => (
            "Fold it into a phase that names what it makes.",
            "someone who did not write the plan must know what to build.",
        ),
        "doubtful-phase" => {
            ("Leave it, if a new reader would know what to build.", "naming one artifact takes a line and settles it.")
        }
        "fork-options" => (
            "If there was never a choice, state it under Architecture and drop the fork.",
            "a ratifier needs an alternative to weigh.",
        ),
        "fork-field" => (
            "If the choice no longer matters, mark the fork DROPPED in its heading.",
            "a fork needs all six fields to be discussed and locked.",
        ),
        "fork-layout" => (
            "If these are not forks, move them and write \"None identified\".",
            "forks that cannot be read are not checked.",
        ),
        "no-risks" => (
            "List the assumptions that the plan rests on, each as a risk.",
            "every plan has risks, and none listed means that nobody looked.",
        ),
        "risk-impact" => ("Delete it, if it is a remark and not a risk.", "risks without a level cannot be ranked."),
        "risk-mitigation" => (
            "Delete it, if it is a remark and not a risk.",
            "a reader should see whether the risk is answered or accepted.",
        ),
        "no-criteria" => (
            "Gather the checks that the phases already mention into this section.",
            "without criteria nobody can say that the plan is done.",
        ),
        "vague-criterion" => {
            ("Delete it, if another criterion covers it.", "two people could disagree on whether it is met.")
        }
        "doubtful-criterion" => {
            ("Leave it, if a new reader could check it unaided.", "a command or a figure takes a line and settles it.")
        }
        "broken-reference" => (
            "Delete the reference, or name the repository after it, as `(other-repo)`.",
            "a reader will go looking for the file.",
        ),
        "placeholder-sections" if finding.severity == Severity::Info => {
            ("Say in a sentence why each does not apply.", "some plans have no forks or companions.")
        }
        "placeholder-sections" => (
            "If the work is this small, track it as an issue and not as a plan.",
            "so many placeholders suggest that the research was skipped.",
        ),
        "leftover-marker" => {
            ("If it is meant as text, suppress this finding.", "a marker is a question that nobody has answered.")
        }
        "no-goal" => {
            ("Link to the issue or design that states it.", "an agent settles every small choice by the goal.")
        }
        "no-steps" => ("If this is a design and not a plan, say so in its title.", "an agent needs the work in order."),
        "no-validation" => ("End each step with the test that covers it.", "an agent stops when its check passes."),
        "unfailing-check" => (
            "Pipe the output to `grep` for the line that shows success.",
            "an agent takes exit status 0 to mean that the work is done.",
        ),
        "home-path" => {
            ("Start the path at `$(git rev-parse --show-toplevel)`.", "a relative path works in every checkout.")
        }
        "wave-conflict" => ("Merge the two plans.", "agents that edit one file at once overwrite each other."),
        "wave-order" => ("Move the other plan to an earlier wave.", "a wave starts all its plans at once."),
        _ => (IGNORE, "it is a small change."),
    }
}
