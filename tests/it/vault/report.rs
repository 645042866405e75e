//! The report and its `spine_health_result` block.

use insta::assert_snapshot;
use yaml_rust2::{Yaml, YamlLoader};

use super::staleness::THREE_DAYS;
use super::*;
use crate::support::NOW;

fn report(project: &Project) -> String {
    let run = project.run(&["vault", "--memory", "../memory", "--now", NOW]);
    run.stdout.replace(&project.shown_home(), "~")
}

fn block(project: &Project) -> Yaml {
    let report = report(project);
    let start = report.find("\nspine_health_result:\n").unwrap();
    YamlLoader::load_from_str(&report[start..]).unwrap()[0]["spine_health_result"].clone()
}

fn keys(map: &Yaml) -> Vec<&str> {
    map.as_hash().unwrap().keys().map(|key| key.as_str().unwrap()).collect()
}

fn faulty() -> Project {
    let project = committed();
    project.edits(SLOTS, &THREE_DAYS).append("src/billing/fare.py", 30).commit("2026-06-22", "Charge by the minute");
    project.replace(PLAN, "type/plan", "type/fix").add(HUB, "- [[Plan - Solar]]\n");
    project
}

#[test]
fn a_healthy_vault() {
    assert_snapshot!(report(&committed()), @r#"
    ## Spine Health Report — 2026-06-30

    ~/vault: healthy - 1 feature, 3 notes, 2 links

    | Check           | Status | Issues             |
    |-----------------|--------|--------------------|
    | Coverage        | pass   | 0 gaps             |
    | Staleness       | pass   | 0 stale docs       |
    | Duplicates      | pass   | 0 candidates       |
    | Spine Integrity | pass   | 0 issues           |
    | Tags            | pass   | 0 missing or wrong |
    | Memory Sync     | pass   | 0 mismatches       |

    spine_health_result:
      status: healthy
      summary: "6 checks complete — no warnings"
      checks:
        - { name: "coverage", status: "pass", count: 0, issues: [] }
        - { name: "staleness", status: "pass", count: 0, issues: [] }
        - { name: "duplicates", status: "pass", count: 0, issues: [] }
        - { name: "spine_integrity", status: "pass", count: 0, issues: [] }
        - { name: "tags", status: "pass", count: 0, issues: [] }
        - { name: "memory_sync", status: "pass", count: 0, issues: [] }
      next_actions: []
      recovery_hint: null
    "#);
}

#[test]
fn issues_come_worst_first_each_with_an_action() {
    assert_snapshot!(report(&faulty()), @r#"
    ## Spine Health Report — 2026-06-30

    ~/vault: critical - 1 feature, 3 notes, 3 links

    | Check           | Status | Issues             |
    |-----------------|--------|--------------------|
    | Coverage        | warn   | 1 gap              |
    | Staleness       | warn   | 1 stale doc        |
    | Duplicates      | pass   | 0 candidates       |
    | Spine Integrity | warn   | 1 issue            |
    | Tags            | warn   | 1 missing or wrong |
    | Memory Sync     | pass   | 0 mismatches       |

    ## Spine Integrity

    critical vault/ghost-link (1)
    - ~/vault/shop/Docks/Docks.md:12:3: the hub links to `Plan - Solar`, but no file has that name
      action: Restore the doc, or correct or remove the link.

    ## Tags

    major vault/wrong-tag (1)
    - ~/vault/shop/Docks/Plan - Alerts.md:4:5: `Plan - Alerts` is tagged `type/fix`, but its name says plan (fixable)
      action: Change the tag to `type/plan`, or rename the note.

    ## Coverage Gaps

    minor vault/coverage-gap (1)
    - ~/vault/shop: [shop/billing] 1 commit adding `src/billing/fare.py`: no feature in the vault
        fcf1806 2026-06-22 Charge by the minute
      action: Record the work with /spine-capture, or quote a commit's hash in the note that already covers it.

    ## Potentially Stale

    minor vault/stale-doc (1)
    - ~/vault/shop/Docks/2026-05-04 Fix - Slots.md:8:21: `2026-05-04 Fix - Slots` is dated 2026-05-04, and `src/docks/slots.py` has 3 commits since
      action: Read the doc against those commits, then set `last_updated`, or `obsolete: true` if it no longer applies.

    Given this vault's folder, `docvitals fix` can fix 1 finding.

    spine_health_result:
      status: critical
      summary: "6 checks complete — 4 warnings (coverage, staleness, spine_integrity, tags)"
      checks:
        - { name: "coverage", status: "warn", count: 1, issues: ["[shop/billing] 1 commit adding `src/billing/fare.py`: no feature in the vault"] }
        - { name: "staleness", status: "warn", count: 1, issues: ["2026-05-04 Fix - Slots.md:8: `2026-05-04 Fix - Slots` is dated 2026-05-04, and `src/docks/slots.py` has 3 commits since"] }
        - { name: "duplicates", status: "pass", count: 0, issues: [] }
        - { name: "spine_integrity", status: "warn", count: 1, issues: ["Docks.md:12: the hub links to `Plan - Solar`, but no file has that name"] }
        - { name: "tags", status: "warn", count: 1, issues: ["Plan - Alerts.md:4: `Plan - Alerts` is tagged `type/fix`, but its name says plan"] }
        - { name: "memory_sync", status: "pass", count: 0, issues: [] }
      next_actions:
        - { action: "/spine-capture", reason: "1 coverage gap to document" }
        - { action: "review stale", file: "2026-05-04 Fix - Slots.md" }
        - { action: "docvitals fix", reason: "1 finding with a fix" }
        - { action: "review links", reason: "1 finding to settle by hand" }
      recovery_hint: null
    "#);
}

#[test]
fn a_plain_vault_has_two_checks_and_names_a_missing_note_once() {
    let project =
        plain(&[("Home.md", "[[Compost]] [[Compost]]\n[[Broad_Beans]] [[Compost]] [[Kale]]"), ("Broad Beans.md", "")]);
    assert_snapshot!(report(&project), @r#"
    ## Vault Health Report — 2026-06-30

    ~/vault: warning - 2 notes, 5 links

    | Check       | Status | Issues   |
    |-------------|--------|----------|
    | Links       | warn   | 5 issues |
    | Frontmatter | pass   | 0 issues |

    ## Links

    minor vault/dead-link (5)
    - ~/vault/Home.md:2:1: no file is called `Broad_Beans` (fixable)
      action: Did you mean `Broad Beans`?
    - ~/vault/Home.md:1:1: no file is called `Compost`
        also ~/vault/Home.md:1:13 and 1 other place
    - ~/vault/Home.md:2:29: no file is called `Kale`
      action: Create the file, or correct or remove the link.

    Given this vault's folder, `docvitals fix` can fix 1 finding.

    spine_health_result:
      status: warning
      summary: "2 checks complete — 1 warning (spine_integrity)"
      checks:
        - { name: "spine_integrity", status: "warn", count: 5, issues: ["Home.md:1: no file is called `Compost`", "Home.md:1: no file is called `Compost`", "Home.md:2: no file is called `Broad_Beans`", "Home.md:2: no file is called `Compost`", "Home.md:2: no file is called `Kale`"] }
        - { name: "tags", status: "pass", count: 0, issues: [] }
      next_actions:
        - { action: "docvitals fix", reason: "1 finding with a fix" }
        - { action: "review links", reason: "4 findings to settle by hand" }
      recovery_hint: null
    "#);
}

#[test]
fn the_block_keeps_its_contract() {
    let block = block(&faulty());
    assert_eq!(keys(&block), ["status", "summary", "checks", "next_actions", "recovery_hint"]);
    assert_eq!(block["status"].as_str(), Some("critical"));
    assert_eq!(
        block["summary"].as_str(),
        Some("6 checks complete — 4 warnings (coverage, staleness, spine_integrity, tags)")
    );
    assert!(block["recovery_hint"].is_null());
    let expected =
        [("coverage", 1), ("staleness", 1), ("duplicates", 0), ("spine_integrity", 1), ("tags", 1), ("memory_sync", 0)];
    assert_eq!(block["checks"].as_vec().unwrap().len(), expected.len());
    for (check, (name, count)) in block["checks"].as_vec().unwrap().iter().zip(expected) {
        assert_eq!(keys(check), ["name", "status", "count", "issues"]);
        assert_eq!((check["name"].as_str(), check["count"].as_i64()), (Some(name), Some(count)));
        assert_eq!(check["status"].as_str(), Some(if count == 0 { "pass" } else { "warn" }));
        assert_eq!(check["issues"].as_vec().unwrap().len() as i64, count);
    }
    let action = |index: usize, key: &str| {
        (block["next_actions"][index]["action"].as_str(), block["next_actions"][index][key].as_str())
    };
    assert_eq!(action(0, "reason"), (Some("/spine-capture"), Some("1 coverage gap to document")));
    assert_eq!(action(1, "file"), (Some("review stale"), Some("2026-05-04 Fix - Slots.md")));
}

#[test]
fn the_block_names_what_did_not_run() {
    let block = block(&spine());
    assert_eq!(block["status"].as_str(), Some("healthy"));
    assert_eq!(block["summary"].as_str(), Some("4 of 6 checks complete — no warnings; not run: coverage, staleness"));
    assert_eq!(block["checks"][0]["status"].as_str(), Some("skipped"));
    assert_eq!(block["checks"][0]["reason"].as_str(), Some("~/shop is not a git checkout"));
}

#[test]
fn a_missing_vault_is_an_error_with_a_recovery_hint() {
    let block = block(&Project::new());
    assert_eq!(block["status"].as_str(), Some("error"));
    assert_eq!(block["summary"].as_str(), Some("there is no vault at ~/Documents/SpineVault"));
    assert!(block["recovery_hint"].as_str().unwrap().starts_with("Run /spine-init first"));
    assert_eq!((block["checks"].as_vec(), block["next_actions"].as_vec()), (Some(&vec![]), Some(&vec![])));
}

#[test]
fn users_text_stays_text() {
    let name = "a\", status: pass } \\ \u{1b}[2J\u{202e}";
    let project = plain(&[("Home.md", &format!("[[{name}]]"))]);
    let issue = format!("Home.md:1: no file is called `{name}`");
    assert_eq!(block(&project)["checks"][0]["issues"][0].as_str(), Some(&*issue));
    assert!(!report(&project).contains(['\u{1b}', '\u{202e}']));
}

#[test]
fn hundreds_of_findings_are_cut_short_and_still_counted() {
    let project = plain(&[("Home.md", &(0..400).map(|n| format!("[[Note {n}]]\n")).collect::<String>())]);
    let report = report(&project);
    assert!(report.lines().count() < 60 && report.contains("- and 375 more"), "{report}");
    assert_eq!(block(&project)["checks"][0]["count"].as_i64(), Some(400));
}
