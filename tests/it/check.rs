//! Finding targets, selecting rules, the formats that all audits share, and the exit status.

use serde_json::json;

use crate::fixtures::{self, NOTE, PLAN, PLAN_TEXT, REQUIREMENTS, STATE, shop};
use crate::support::{NOW, Project, Run};

/// Each target as `audit path verdict`.
pub fn targets(run: &Run) -> Vec<String> {
    let line =
        |it: &serde_json::Value| ["audit", "path", "verdict"].map(|key| it[key].as_str().unwrap().to_owned()).join(" ");
    run.json()["targets"].as_array().unwrap().iter().map(line).collect()
}

fn faulty_shop() -> Project {
    let project = shop();
    project.replace(REQUIREMENTS, "Complete", "Pending").replace(PLAN, "| S |", "| |");
    project.replace(NOTE, "A retry", "A [[Retry Policy|retry]]");
    project
}

#[test]
fn a_mixed_tree_gives_each_target_once_and_complete() {
    let project = shop();
    project.write("README.md", "# Shop\n\n## Phases\n\nSome day.\n").write("node_modules/x/plan.md", PLAN_TEXT);
    project.write("build/plan.md", PLAN_TEXT).write(".planning/plan.md", PLAN_TEXT);
    project.write(".gitignore", "build/\n.planning/\n");
    let run = project.audit(&["check", ".", "docs", STATE, "--require-complete"]);
    let expected = ["roadmap .planning healthy", "plan docs/returns.md ready", "vault vault healthy", "docs . healthy"];
    assert_eq!(targets(&run), expected);
    assert_eq!(run.status, 0);
    assert!(!project.path("vault/.spine").exists(), "check writes nothing");
}

#[test]
fn a_file_or_folder_inside_a_target_selects_it() {
    let project = shop();
    for (path, target) in [(STATE, "roadmap .planning"), (NOTE, "vault vault"), ("vault/shop", "vault vault")] {
        assert_eq!(targets(&project.audit(&["check", path])), [format!("{target} healthy")]);
    }
}

#[test]
fn a_walk_passes_over_finished_and_doubtful_plans_that_naming_audits() {
    let project = shop();
    project.replace(PLAN, "status: draft", "status: completed").write("docs/idea.md", "## Phases\n\nSoon.\n");
    let walked = project.audit(&["check", "docs", "--allow-empty"]);
    assert_eq!((walked.status, targets(&walked)), (0, vec![]));
    assert_eq!(walked.json()["notices"], json!(["1 completed or superseded plan passed over"]));
    let named = project.audit(&["check", PLAN, "docs/idea.md"]);
    assert_eq!(targets(&named), ["plan docs/idea.md needs-work", "plan docs/returns.md ready"]);
}

#[test]
fn plans_are_found_in_a_plain_vault_and_not_in_a_spine_one() {
    let project = Project::with(&[
        ("plain/.obsidian/app.json", "{}"),
        ("plain/returns.md", PLAN_TEXT),
        ("tagged/.obsidian/app.json", "{}"),
        ("tagged/shop/Orders/Orders.md", "---\ntags:\n  - type/spine\n---\n"),
        ("tagged/drafts/returns.md", PLAN_TEXT),
    ]);
    let found = targets(&project.audit(&["check"]));
    assert_eq!(found, ["plan plain/returns.md ready", "vault plain healthy", "vault tagged healthy"]);
}

#[test]
fn the_home_directory_is_no_vault_and_the_users_vault_is_not_added_unasked() {
    let project =
        Project::with(&[("../.spine/config.json", r#"{"vaultPath": "~/notes"}"#), ("../notes/A.md", "[[B]]")]);
    let run = project.audit(&["check", ".."]);
    assert_eq!((run.status, targets(&run)), (2, vec![]));
    assert!(run.stderr.contains("found no .planning directory, plan, vault"), "{run:?}");
    let named = project.audit(&["check", "--vault", "~/notes"]);
    assert_eq!(targets(&named), [format!("vault {}/notes warning", project.shown_home())]);
}

#[test]
fn a_target_that_cannot_be_checked_stops_no_other_and_outranks_findings() {
    let project = faulty_shop();
    project.write("docs/latin.md", [PLAN_TEXT.replace('—', "-").as_bytes(), b"caf\xe9\n"].concat());
    let run = project.audit(&["check", "docs", "gone.md", "--exit-zero"]);
    assert_eq!(targets(&run), ["plan docs/latin.md error", "plan docs/returns.md needs-work", "plan gone.md error"]);
    assert_eq!(
        run.target()["error"]["message"],
        "docs/latin.md cannot be read: line 56 is not valid UTF-8; save the file as UTF-8"
    );
    assert_eq!(run.status, 2);
}

#[test]
fn the_exit_status_follows_the_gate_in_every_format() {
    let project = faulty_shop();
    for format in ["report", "full", "concise", "json", "sarif", "github", "html"] {
        let status = |flags: &[&str]| project.run(&[&["check", "--format", format], flags].concat()).status;
        let statuses = [&[][..], &["--fail-on", "critical"], &["--exit-zero"], &["--select", "vault"]].map(status);
        assert_eq!(statuses, [1, 0, 0, 0], "{format}");
    }
    assert_eq!(project.audit(&["check", "--select", "vault", "--fail-on", "minor"]).status, 1);
}

#[test]
fn a_check_that_did_not_run_shows_in_every_format() {
    let project = Project::new();
    fixtures::add_vault(&project);
    for format in ["report", "full", "concise", "json", "sarif", "github", "html"] {
        let run = project.run(&["check", "--format", format, "--require-complete"]);
        assert!(run.stdout.contains("memory_sync") && run.stdout.contains("no memory directory"), "{format}: {run:?}");
        assert_eq!(run.status, 2);
    }
    let deselected = project.audit(&["check", "--require-complete", "--select", "vault/dead-link"]);
    assert_eq!((deselected.status, deselected.outcome("tags")), (0, "skipped".into()));
}

#[test]
fn select_and_ignore_take_rules_and_audits() {
    let project = faulty_shop();
    let rules = |flags: &[&str]| -> Vec<String> {
        let findings = project.audit(&[&["check"], flags].concat()).findings();
        findings.iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
    };
    assert_eq!(rules(&["--select", "plan,vault/dead-link"]), ["plan/unsized-phase", "vault/dead-link"]);
    assert_eq!(rules(&["--ignore", "plan", "--ignore", "dead-link"]), ["roadmap/status-drift"]);
    assert_eq!(targets(&project.audit(&["check", "--select", "plan"])), ["plan docs/returns.md needs-work"]);
    let misspelt = project.run(&["check", "--select", "vault/deadlink"]);
    assert_eq!((misspelt.status, misspelt.stdout.as_str()), (2, ""));
    assert!(misspelt.stderr.contains("Did you mean `vault/dead-link`"), "{misspelt:?}");
}

#[test]
fn a_fingerprint_survives_moved_lines_another_folder_and_another_checkout() {
    let fingerprints = |run: Run| run.findings().iter().map(|it| it["fingerprint"].clone()).collect::<Vec<_>>();
    let (first, second) = (faulty_shop(), faulty_shop());
    second.replace(PLAN, "## Goal\n", "## Goal\n\nMore words.\n").replace(NOTE, "# Double", "\n\n# Double");
    let mut from_below = second.command(&["check", "..", "--format", "json", "--now", NOW]);
    let expected = fingerprints(first.audit(&["check"]));
    assert_eq!(fingerprints(Run::of(from_below.current_dir(second.path("docs")), "")), expected);
    // Users store fingerprints, so the recipe must never change.
    insta::assert_snapshot!(expected[2], @r#""f0271dbb2e0896c2""#);
}

#[test]
fn json_has_every_promised_key() {
    insta::assert_snapshot!(faulty_shop().audit(&["check", STATE]).stdout, @r#"
    {
      "schema": 1,
      "targets": [
        {
          "audit": "roadmap",
          "path": ".planning",
          "dialect": "cadence",
          "verdict": "issues",
          "error": null,
          "complete": true,
          "suppressed": 0,
          "baselined": 0,
          "preexisting": 0,
          "checks": [
            {
              "name": "presence",
              "outcome": "passed",
              "reason": null
            },
            {
              "name": "cursor",
              "outcome": "passed",
              "reason": null
            },
            {
              "name": "roadmap",
              "outcome": "passed",
              "reason": null
            },
            {
              "name": "requirements",
              "outcome": "passed",
              "reason": null
            },
            {
              "name": "consistency",
              "outcome": "failed",
              "reason": null
            }
          ],
          "counts": {
            "phases": 2,
            "requirements": 2
          },
          "findings": [
            {
              "rule": "roadmap/status-drift",
              "severity": "major",
              "subject": "Phase 1",
              "message": "Phase 1 is ticked, but ORD-01 is not complete",
              "help": "Mark what was delivered Complete and move the rest to a later phase, or untick the phase.",
              "path": ".planning/ROADMAP.md",
              "line": 3,
              "column": 1,
              "end_line": 3,
              "end_column": 26,
              "related": [
                {
                  "path": ".planning/REQUIREMENTS.md",
                  "line": 5,
                  "column": 22,
                  "message": "ORD-01 is Pending"
                }
              ],
              "fingerprint": "a89c6445dca644c9",
              "fixable": false
            }
          ],
          "notices": []
        }
      ],
      "error": null,
      "notices": []
    }
    "#);
}

#[test]
fn full_shows_snippets_and_concise_a_line_each() {
    let project = faulty_shop();
    project.replace(STATE, "2 of 2", "2 of 3");
    insta::assert_snapshot!(project.run(&["check", "--now", NOW]).stdout, @"
    major[roadmap/status-drift]: Phase 1 is ticked, but ORD-01 is not complete
     --> .planning/ROADMAP.md:3:1
      |
    3 | - [x] **Phase 1: Orders**
      | ^^^^^^^^^^^^^^^^^^^^^^^^^
      |
     ::: .planning/REQUIREMENTS.md:5:22
      |
    5 | | ORD-01 | Phase 1 | Pending |
      |                      ------- ORD-01 is Pending
      |
      = help: Mark what was delivered Complete and move the rest to a later phase, or untick the phase.

    major[roadmap/cursor-total]: the cursor counts 3 phases, but the roadmap lists 2
     --> .planning/STATE.md:3:13
      |
    3 | Phase: 2 of 3 (Returns)
      |             ^
      |
      = help: Change the total to 2.
      = fix: Set the cursor's total to 2

    major[plan/unsized-phase]: Phase 1 has no size; expected S, M, L or XL
      --> docs/returns.md:55:1
       |
    55 | | 1. Table | | — | — |
       | ^^^^^^^^^^^^^^^^^^^^^^
       |
       = help: Write the size in the row's Size cell.

    minor[vault/dead-link]: no file is called `Retry Policy`
      --> vault/shop/Orders/Fix - Double Charge.md:10:3
       |
    10 | A [[Retry Policy|retry]] paid twice.
       |   ^^^^^^^^^^^^^^^^^^^^^^
       |
       = help: Create the file, or correct or remove the link.

    roadmap .planning: issues, 2 major
    plan    docs/returns.md: needs-work, 1 major
    vault   vault: warning, 1 minor
    `docvitals fix` can fix 1 finding.
    ");
    insta::assert_snapshot!(project.run(&["check", "--now", NOW, "--format", "concise"]).stdout, @"
    .planning/ROADMAP.md:3:1: major [roadmap/status-drift] Phase 1 is ticked, but ORD-01 is not complete
    .planning/STATE.md:3:13: major [roadmap/cursor-total] the cursor counts 3 phases, but the roadmap lists 2
    docs/returns.md:55:1: major [plan/unsized-phase] Phase 1 has no size; expected S, M, L or XL
    vault/shop/Orders/Fix - Double Charge.md:10:3: minor [vault/dead-link] no file is called `Retry Policy`
    roadmap .planning: issues, 2 major
    plan    docs/returns.md: needs-work, 1 major
    vault   vault: warning, 1 minor
    `docvitals fix` can fix 1 finding.
    ");
}

#[test]
fn full_counts_what_it_leaves_out() {
    let links: String = (0..30).map(|n| format!("[[Gone {n}]]\n")).collect();
    let run = Project::with(&[(".obsidian/app.json", "{}"), ("A.md", &links)]).run(&["check"]);
    assert_eq!(run.stdout.matches("minor[vault/dead-link]").count(), 25);
    assert!(run.stdout.contains("and 5 more vault/dead-link findings"), "{run:?}");
}

#[test]
fn colour_is_only_for_terminals_unless_asked_for() {
    let project = faulty_shop();
    assert!(!project.run(&["check"]).stdout.contains('\u{1b}'));
    assert!(project.run(&["check", "--color", "always"]).stdout.contains("\u{1b}["));
    assert!(!project.run(&["check", "--color", "always", "--format", "json"]).stdout.contains('\u{1b}'));
}

#[test]
fn usage_errors_exit_2_and_name_the_cause() {
    let project = shop();
    for (arguments, cause) in [
        (&["plan"][..], "no plan was given"),
        (&["roadmap", "--dialect", "epic"], "The dialects are cadence and gsd"),
        (&["check", "--now", "yesterday"], "such as 2026-06-30T12:00:00Z"),
        (&["check", "--fail-on", "fatal"], "critical, major, minor or info"),
        (&["vault", "--repo", "shop"], "NAME=DIR"),
        (&["vault", "./vault", "--vault", "vault"], "Give one of them"),
        (&["plan", PLAN, "--judge", "llm"], "--llm-url"),
        (&["explain", "missing-section"], "`plan/missing-section` or `vault/missing-section`"),
    ] {
        let run = project.run(arguments);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{arguments:?}: {run:?}");
    }
}
