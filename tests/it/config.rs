//! `docvitals.toml`.

use crate::check::targets;
use crate::fixtures::{NOTE, PLAN, PLAN_TEXT, STATE, shop};
use crate::support::{NOW, Project, Run};

const CONFIG: &str = "docvitals.toml";

fn shop_with(config: &str) -> Project {
    let project = shop();
    project.write(CONFIG, config).replace(PLAN, "| S |", "| |").replace(NOTE, "A retry", "A [[Retry]]");
    project
}

fn rules(run: &Run) -> Vec<String> {
    run.findings().iter().map(|it| format!("{} {}", it["severity"], it["rule"]).replace('"', "")).collect()
}

#[test]
fn select_ignore_and_severity_apply_before_the_verdict() {
    let project = shop_with("ignore = ['plan']\n[severity]\nvault = 'info'\n'vault/dead-link' = 'Critical'\n");
    let run = project.audit(&["check"]);
    assert_eq!(rules(&run), ["critical vault/dead-link"]);
    assert_eq!(
        (run.status, targets(&run)),
        (1, vec!["roadmap .planning healthy".into(), "vault vault critical".into()])
    );
    assert_eq!(rules(&project.audit(&["check", "--select", "plan/unsized-phase"])), ["major plan/unsized-phase"]);
    assert_eq!(rules(&project.audit(&["check", "--no-config"])), ["major plan/unsized-phase", "minor vault/dead-link"]);
    project.write("other.toml", "select = ['plan']");
    assert_eq!(rules(&project.audit(&["check", "--config", "other.toml"])), ["major plan/unsized-phase"]);
}

#[test]
fn a_file_gets_the_same_answer_however_it_is_reached() {
    let project = shop_with("[per-path-ignores]\n'docs/*.md' = ['plan/unsized-phase']\n");
    for (folder, arguments) in
        [(".", ["check", "."]), (".", ["plan", PLAN]), ("docs", ["check", "returns.md"]), ("..", ["check", "shop"])]
    {
        let mut command = project.command(&[&arguments[..], &["--format", "json", "--select", "plan"]].concat());
        let run = Run::of(command.current_dir(project.path(folder)), "");
        assert_eq!((run.target()["verdict"].as_str(), rules(&run)), (Some("ready"), vec![]), "{arguments:?}");
    }
}

#[test]
fn the_nearest_config_governs_each_target() {
    let project = shop_with("ignore = ['plan/unsized-phase']");
    project.write("team/docvitals.toml", "").write("team/returns.md", project.read(PLAN));
    let found = targets(&project.audit(&["check", "--select", "plan"]));
    assert_eq!(found, ["plan docs/returns.md ready", "plan team/returns.md needs-work"]);
}

#[test]
fn excludes_hold_for_named_files_and_leave_link_targets() {
    let project = shop_with("exclude = ['docs/', 'Retry.md', './samples']");
    project.write("vault/Retry.md", "Untagged, with a [[Dead Link]].").write("samples/docvitals.toml", "broken =");
    let walked = project.audit(&["check"]);
    assert_eq!(targets(&walked), ["roadmap .planning healthy", "vault vault healthy"]);
    let named = project.audit(&["check", PLAN, "--allow-empty"]);
    assert_eq!((named.status, targets(&named)), (0, vec![]));
    assert_eq!(named.json()["notices"][0], "1 path excluded by docvitals.toml");
    assert_eq!(
        project.audit(&["plan", PLAN]).target()["error"]["message"],
        "docs/returns.md is excluded by docvitals.toml"
    );
}

#[test]
fn globs_make_plans_and_choose_their_template() {
    let project = Project::with(&[
        (
            CONFIG,
            "[plan]\ninclude = ['rfcs/*.md']\n[plan.files]\n'specs/**' = 'spec-kit-spec'\n'specs/*/plan.md' = 'spec-kit-plan'\n",
        ),
        ("rfcs/1.md", "# Nothing yet\n"),
        ("specs/001/plan.md", "# Plan\n"),
        ("specs/001/spec.md", "# Spec\n"),
    ]);
    let json = project.audit(&["check"]).json();
    let dialects: Vec<_> = json["targets"].as_array().unwrap().iter().map(|target| &target["dialect"]).collect();
    assert_eq!(dialects, ["classic", "spec-kit-plan", "spec-kit-spec", "spec-kit"]);
}

#[test]
fn the_project_names_its_vault_checkouts_and_thresholds() {
    let project = Project::with(&[
        (
            CONFIG,
            "[vault]\npath = '~/notes'\nstale-commits = 1\ncoverage-days = 90\n[vault.repos]\ndepot = '../store'\n",
        ),
        ("../notes/depot/Stock/Stock.md", "---\ntags:\n  - type/spine\n---\n## Fixes\n- [[Fix - Count]]\n"),
        (
            "../notes/depot/Stock/Fix - Count.md",
            "---\ndate: 2026-01-01\ntags: [type/fix]\n---\n**Files changed:** `count.rs`\n",
        ),
        ("../notes/shop/Orders/Orders.md", "---\ntags:\n  - type/spine\n---\n"),
        (PLAN, &PLAN_TEXT.replace("`src/orders.rs`", "The shop")),
    ]);
    project.append("../store/count.rs", 5).commit_in("../store", "2026-01-01", "Count");
    project.append("../store/count.rs", 5).commit_in("../store", "2026-02-01", "Count again");
    project.commit("2026-01-01", "Open").append("src/search/query.rs", 80).commit("2026-05-01", "Search");
    for command in ["check", "vault"] {
        let mut found = rules(&project.audit(&[command]));
        found.sort();
        assert_eq!(found, ["minor vault/coverage-gap", "minor vault/stale-doc"], "{command}");
    }
    assert_eq!(targets(&project.audit(&["check", "docs"])), ["plan docs/returns.md ready"]);
}

#[test]
fn a_config_saved_on_windows_reads_the_same() {
    let project = shop_with("\u{feff}version = 1\r\nselect = ['plan']\r\n");
    assert_eq!(rules(&project.audit(&["check"])), ["major plan/unsized-phase"]);
}

#[test]
fn a_bad_config_stops_the_run_with_its_position_and_cause() {
    let project = shop();
    let complaint = |config: &&str| {
        let run = project.write(CONFIG, config).run(&["check", STATE, "--now", NOW]);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{config}");
        run.stderr
    };
    let configs = [
        "exlude = []",
        "\n[vault]\nstale_commits = 2",
        "[vault]\nstale-commits = 0",
        "ignore = ['plan', 'vault/ded-link']",
        "[severity]\n'vault/dead-link' = 'fatal'",
        "[severity]\nvalut = 'info'",
        "exclude = ['a{b']",
        "[plan.files]\n'*.md' = 'clasic'",
        "llm-url = 'http://localhost'",
        "version = 2\nnew-key = true",
        "select = [",
    ];
    insta::assert_snapshot!(configs.iter().map(complaint).collect::<String>(), @"
    error: docvitals.toml:1:1: unknown key `exlude`
      Did you mean `exclude`?
    error: docvitals.toml:3:1: unknown key `stale_commits`
      Did you mean `stale-commits`?
    error: docvitals.toml:2:17: invalid value: integer `0`, expected a whole number from 1
      Fix the file, or pass --no-config.
    error: docvitals.toml:1:19: unknown rule `vault/ded-link`
      Did you mean `vault/dead-link` or `docs/dead-link`? `docvitals explain` lists the rules.
    error: docvitals.toml:2:21: unknown severity `fatal`
      Use critical, major, minor or info.
    error: docvitals.toml:2:1: unknown rule `valut`
      Did you mean `vault`?
    error: docvitals.toml:1:12: error parsing glob 'a{b': unclosed alternate group; missing '}' (maybe escape '{' with '[{]'?)
      Write patterns as in .gitignore, with `/` between names.
    error: docvitals.toml:2:10: unknown template `clasic`
      Did you mean `classic`?
    error: docvitals.toml:1:1: unknown key `llm-url`
      Known here: `version`, `select`, `ignore`, `fail-on`, `exclude`, `severity`, `per-path-ignores`, `plan`, `vault` and `docs`.
    error: docvitals.toml:1:11: this config has version 2, and this docvitals reads version 1
      Upgrade docvitals.
    error: docvitals.toml:1:11: unclosed array, expected `]`
      Fix the file, or pass --no-config.
    ");
}
