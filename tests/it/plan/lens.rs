//! The lens result of `--dispatch`.

use std::time::{Duration, UNIX_EPOCH};

use docvitals::Lens;
use insta::assert_snapshot;
use yaml_rust2::YamlLoader;

use super::*;
use crate::support::NOW;

fn dispatch(project: &Project, arguments: &[&str]) -> Run {
    project.run(&[&["plan", "--dispatch", "--now", NOW], arguments].concat())
}

/// The frontmatter's keys in order, each with its text or `None` for null, and the body.
#[track_caller]
fn parse(result: &str) -> (Vec<(String, Option<String>)>, &str) {
    let (yaml, body) = result.strip_prefix("---\n").and_then(|it| it.split_once("---\n")).unwrap();
    let [document] = &YamlLoader::load_from_str(yaml).unwrap()[..] else { panic!("{yaml}") };
    let fields = document.as_hash().unwrap().iter().map(|(key, value)| {
        let text = (!value.is_null()).then(|| value.as_vec().map_or(value, |list| &list[0]).as_str().unwrap().into());
        (key.as_str().unwrap().to_owned(), text)
    });
    (fields.collect(), body)
}

fn contract(path: &str, status: &str, severity: Option<&str>) -> Vec<(String, Option<String>)> {
    let fields = [
        ("lens", Some("plan-health-audit")),
        ("worker", Some("docvitals")),
        ("pr_url", None),
        ("plan-path", Some(path)),
        ("started", Some(NOW)),
        ("completed", Some(NOW)),
        ("status", Some(status)),
        ("severity", severity),
    ];
    fields.map(|(key, value)| (key.to_owned(), value.map(str::to_owned))).into()
}

#[test]
fn a_clean_plan_gets_the_fixed_line_and_the_health_summary() {
    let run = dispatch(&classic(), &[PLAN, "--root", "."]);
    let (fields, body) = parse(&run.stdout);
    assert_eq!((fields, run.status, &*run.stderr), (contract(PLAN, "completed", None), 0, ""));
    assert_snapshot!(body.trim_start(), @r#"
    No findings surfaced by this lens.

    ## Health Summary

    **Verdict:** ready
    **Sections present:** 10/10
    **Phases sized:** 3/3
    **Forks documented:** 1 (1 open, 0 locked)
    **Risks covered:** 1/1 with mitigation
    **Validation criteria testable:** 2/2
    "#);
}

#[test]
fn findings_are_filed_by_kind_and_keep_their_severity() {
    let project = edited("  - **(b)** Long-range radio, which needs masts\n", "");
    project.replace(PLAN, "- **Ratifier:** Fleet lead\n", "").replace(PLAN, "| L |", "| |");
    project.replace(PLAN, "## Goal\n\n", "**Goal:** ").replace(PLAN, "owner: fleet-team\n", "");
    project.replace(PLAN, "Fees\n", "Fees\n\n#### 2a. Script\n").section("Dependencies", "None");
    let run = dispatch(&project, &[PLAN, "--root", "."]);
    let (fields, body) = parse(&run.stdout);
    assert_eq!((fields, run.status), (contract(PLAN, "completed", Some("critical")), 1));
    assert_snapshot!(body.trim_start(), @r#"
    ## Blockers

    - **[critical] scope**: Fork F1 lists only one option; expected at least two (docs/locks.md:40:1).
      - **Recommendation:** List the alternatives under `**Options:**`, as `(a) ___` and `(b) ___`.

    ## Risks

    - **[major] scope**: The required section Goal is missing (docs/locks.md:10:1).
      - **Recommendation:** Add `## Goal`; if there is nothing to say, write "None identified" under it.
    - **[major] scope**: Phase 2 has no size; expected S, M, L or XL (docs/locks.md:71:1).
      - **Recommendation:** Write the size in the row's Size cell.

    ## Gaps

    - **[major] scope**: Fork F1 has no Ratifier, so nobody can lock it (docs/locks.md:40:1).
      - **Recommendation:** Add `**Ratifier:**` with the person or role that decides.
    - **[minor] scope**: The frontmatter has no `owner`; expected some text (docs/locks.md:1:1).
      - **Recommendation:** Add `owner: ___`.

    ## Questions

    - **[minor] scope**: Goal seems to be here as a bold lead-in, but only a `##` heading makes a section (docs/locks.md:12:1). If this is the section, head it `## Goal`.

    ## Observations

    - **[minor] scope**: Part 2a is under Phase 3; expected its label to start with 3 (docs/locks.md:34:1).
    - **[info] scope**: 1 section with no content or only a placeholder: Dependencies; up to two is normal (docs/locks.md:51:1).
    - **[info] scope**: 1 cross-reference checked, 0 broken.

    ## Health Summary

    **Verdict:** blocked
    **Sections present:** 9/10
    **Phases sized:** 2/3
    **Forks documented:** 1 (1 open, 0 locked)
    **Risks covered:** 1/1 with mitigation
    **Validation criteria testable:** 2/2
    "#);
}

#[test]
fn an_abstract_phase_concerns_the_architecture() {
    let project = edited("Write `scripts/charge_fees.py` with a `--dry-run` flag.", "Make the whole thing better.");
    let run = dispatch(&project, &[PLAN, "--root", "."]);
    let (fields, body) = parse(&run.stdout);
    assert_eq!(fields, contract(PLAN, "completed", Some("major")));
    assert!(body.starts_with("\n## Risks\n\n- **[major] architecture**: Phase 3 "), "{body}");
}

#[test]
fn input_that_cannot_be_audited_is_blocked_in_plain_prose() {
    let project =
        Project::with(&[("README.md", "# Spoke\n"), ("empty.md", ""), ("bad.toml", "colour = 1"), (PLAN, CLASSIC)]);
    for (arguments, path, cause) in [
        (&["README.md"][..], "README.md", "is not a plan"),
        (&["empty.md"], "empty.md", "it is empty"),
        (&["gone.md"], "gone.md", "gone.md"),
        (&[PLAN, "--config", "bad.toml"], PLAN, "colour"),
        (&[], "", "no plan"),
    ] {
        let run = dispatch(&project, arguments);
        let (fields, body) = parse(&run.stdout);
        assert_eq!((fields, run.status), (contract(path, "blocked", None), 2));
        assert!(body.contains(cause) && body.trim().lines().count() == 1, "{body}");
    }
}

#[test]
fn an_internal_error_is_failed() {
    let now = UNIX_EPOCH + Duration::from_secs(1_782_820_800);
    let result = Lens::new(PLAN, now, now).render_failed("out of disk\n## Blockers");
    let (fields, body) = parse(&result);
    assert_eq!(fields, contract(PLAN, "failed", None));
    assert!(body.contains("out of disk") && body.trim().lines().count() == 1, "{body}");
}

#[test]
fn the_callers_values_stay_text() {
    let url = "https://example.com/pull/1#top";
    for worker in ["lens-2", "null", "12", "a: b #c", "x\n---\nstatus: failed", "\"é\\"] {
        let flags =
            [PLAN, "--root", ".", "--worker", worker, "--pr-url", url, "--started", "2026-06-30T13:59:00+02:00"];
        let mut expected = contract(PLAN, "completed", None);
        for (at, value) in [(1, worker), (2, url), (4, "2026-06-30T11:59:00Z")] {
            expected[at].1 = Some(value.into());
        }
        assert_eq!(parse(&dispatch(&classic(), &flags).stdout).0, expected);
    }
}

#[test]
fn a_check_that_did_not_run_is_named_after_the_contracts_keys() {
    let run = dispatch(&classic(), &[PLAN]);
    let (mut fields, _) = parse(&run.stdout);
    let (key, reason) = fields.pop().unwrap();
    assert_eq!((fields, &*key), (contract(PLAN, "completed", None), "not-covered"));
    assert!(reason.unwrap().contains("--root"));
}

#[test]
fn neither_a_suppression_nor_a_baseline_opens_the_gate() {
    let project = edited("- **Ratifier:** Fleet lead\n", "\n<!-- docvitals: ignore-file plan/fork-field -->\n\n");
    project.replace(PLAN, "| L |", "| |").commit("2026-05-11", "Plan the locks");
    assert_eq!(project.run(&["baseline"]).status, 0);
    assert_eq!(project.found(), READY);
    let run = dispatch(&project, &[PLAN]);
    assert_eq!((run.stdout.matches("[major]").count(), run.status), (2, 1));
}
