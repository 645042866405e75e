//! The advisory report.

use insta::assert_snapshot;

use super::*;

fn report(project: &Project, flags: &[&str]) -> String {
    project.run(&[&["plan", PLAN], flags].concat()).stdout
}

#[test]
fn a_ready_plan_gets_a_line_for_each_check() {
    assert_snapshot!(report(&classic(), &["--root", "."]), @r#"
    ## Plan Health Audit: Smart locks

    ### Health Score: ready

    **Sections:** 10/10 present
    **Phases:** 3 sized, 3 with concrete deliverables
    **Forks:** 1 total (1 open, 0 locked), 1 fully documented
    **Risks:** 1 total, 1 with mitigation
    **Validation:** 2/2 criteria testable
    **Cross-references:** 1 checked, 0 broken

    ### Checks Passed

    - Frontmatter complete. All 7 fields present.
    - Sections complete. All 10 present.
    - Phases sound. 3 phases in sequence, with concrete deliverables.
    - Forks complete. 1 fork with all six fields.
    - Risks covered. 1 risk rated, 1 with mitigation.
    - Validation testable. 2 criteria that anyone could check.
    - Cross-references intact. 1 path checked.
    - No placeholders. Every section has content.

    ### Summary

    The plan is structurally ready to implement.
    "#);
}

#[test]
fn each_finding_has_options_and_a_lean_and_what_was_not_checked_is_said() {
    let project = edited("- **Ratifier:** Fleet lead\n", "");
    project.replace(PLAN, "| 3. Fees | S | 1 | 2 |\n", "").replace(PLAN, "| High |", "| |");
    assert_snapshot!(report(&project, &[]), @r#"
    ## Plan Health Audit: Smart locks

    ### Health Score: needs-work (1 check not run)

    **Sections:** 10/10 present
    **Phases:** 2 sized, 3 with concrete deliverables
    **Forks:** 1 total (1 open, 0 locked), 0 fully documented
    **Risks:** 1 total, 1 with mitigation
    **Validation:** 2/2 criteria testable
    **Cross-references:** 0 checked, 0 broken (not run)

    ### Phases

    **Finding:** Phase 3 has no row in the sequencing table.
    major at docs/locks.md:35:1 (plan/sequencing-mismatch)
    see docs/locks.md:68:1: the table is here

    - **(a)** Add a row such as `| 3 | M | — | — |`, with its real size and dependencies.
    - **(b)** If the table is the true one, change the phases to match it.
    - **Lean:** (a) -- the phases hold the detail, so the table is the likelier to be stale.

    ### Decision Forks

    **Finding:** Fork F1 has no Ratifier, so nobody can lock it.
    major at docs/locks.md:41:1 (plan/fork-field)

    - **(a)** Add `**Ratifier:**` with the person or role that decides.
    - **(b)** If the choice no longer matters, mark the fork DROPPED in its heading.
    - **Lean:** (a) -- a fork needs all six fields to be discussed and locked.

    ### Risks

    **Finding:** The risk "A lock runs flat" has no impact level.
    minor at docs/locks.md:61:1 (plan/risk-impact)

    - **(a)** Rate its impact as Low, Medium, High or Critical.
    - **(b)** Delete it, if it is a remark and not a risk.
    - **Lean:** (a) -- risks without a level cannot be ranked.

    ### Checks Passed

    - Frontmatter complete. All 7 fields present.
    - Sections complete. All 10 present.
    - Validation testable. 2 criteria that anyone could check.
    - No placeholders. Every section has content.

    ### Not Covered

    - references not run: the plan is in no git repository, so its paths have no root; name one with `--root`

    ### Summary

    The plan needs work before it is implemented, but no restructuring (findings: 2 major and 1 minor). Start at docs/locks.md:35:1: Phase 3 has no row in the sequencing table.
    "#);
}

#[test]
fn an_ignored_finding_is_not_called_a_clean_check() {
    let report = report(&edited("- **Ratifier:** Fleet lead\n", ""), &["--ignore", "plan/fork-field"]);
    assert!(report.contains("- Decision Forks: every finding is ignored or hidden."), "{report}");
}

#[test]
fn a_flood_of_one_rule_is_cut_short() {
    let rows: String = (0..100).map(|n| format!("| Risk {n} | | Alert |\n")).collect();
    let report = report(&edited("| A lock", &format!("{rows}| A lock")), &[]);
    let shown = report.matches("**Finding:**").count();
    assert!(shown < 30 && report.contains(&format!("{} more of the same rules", 100 - shown)), "{report}");
}
