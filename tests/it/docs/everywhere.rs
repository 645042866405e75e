//! The audit under config, suppressions and the baseline, and in the other front ends.

use serde_json::json;

use super::{GUIDE, NONE, SLOTS, after_move, after_removing, delete, field, move_file, repository, subjects};
use crate::lsp::editor::{Editor, apply};

#[test]
fn a_finding_passes_the_default_gate_and_fails_a_stricter_one() {
    let project = after_move();
    let run = project.audit(&["check"]);
    assert_eq!((run.status, &run.target()["verdict"]), (0, &json!("issues")));
    assert_eq!(project.run(&["check", "--fail-on", "minor"]).status, 1);
    project.write("docvitals.toml", "[severity]\n\"docs/stale-path\" = \"major\"\n");
    assert_eq!(project.run(&["check"]).status, 1);
}

#[test]
fn the_config_can_leave_out_a_rule_or_a_guide() {
    let project = after_move();
    project.write("README.md", "# Shop\n");
    for config in [
        "ignore = [\"docs/stale-path\"]",
        "exclude = [\"AGENTS.md\"]",
        "[per-path-ignores]\n\"AGENTS.md\" = [\"docs\"]",
    ] {
        let run = project.write("docvitals.toml", config).audit(&["docs"]);
        assert_eq!((run.status, run.places().len()), (0, 0), "{config}");
    }
}

#[test]
fn a_comment_suppresses_the_next_block() {
    let project = after_removing(
        "<!-- docvitals: ignore docs/stale-path -->\n`src/a.py`\n\n`src/b.py`\n",
        &["src/a.py", "src/b.py"],
    );
    let run = project.audit(&["docs"]);
    assert_eq!((field(&run, "subject"), &run.target()["suppressed"]), (vec!["src/b.py".into()], &json!(1)));
    assert_eq!(field(&project.append("src/a.py", 1).audit(&["docs"]), "rule")[1], "general/unused-suppression");
}

#[test]
fn the_baseline_keeps_a_finding_through_a_commit_and_shows_a_new_one() {
    let project = repository("`src/a.py`, `src/b.py` and `count_slots`\n", &["src/a.py", "src/b.py"]);
    project.write("c.py", "count_slots\n").replace(GUIDE, "and", "or").commit("2026-05-05", "Count");
    delete(project.write("c.py", ""), "src/a.py").run(&["baseline"]);
    project.write(GUIDE, format!("# Shop\n\n{}", project.read(GUIDE))).commit("2026-05-11", "Drop");
    let run = delete(&project, "src/b.py").audit(&["check"]);
    assert_eq!((field(&run, "subject"), &run.target()["baselined"]), (vec!["src/b.py".into()], &json!(2)));
}

#[test]
fn since_reports_only_what_the_change_made_stale() {
    let project = repository("`src/a.py` and `src/b.py`\n", &["src/a.py", "src/b.py"]);
    delete(delete(&project, "src/a.py").commit("2026-05-11", "Drop a"), "src/b.py").commit("2026-05-12", "Drop b");
    let run = project.audit(&["docs", "--since", "HEAD~1"]);
    assert_eq!((field(&run, "subject"), &run.target()["preexisting"]), (vec!["src/b.py".into()], &json!(1)));
}

#[test]
fn affected_lists_the_guides_that_cite_a_change() {
    let project =
        repository("`src/docks/slots.py`\n\n`slots.py`\n\n`fares.py`\n", &[SLOTS, "a/fares.py", "b/fares.py"]);
    project.write("CHANGELOG.md", "`src/docks/slots.py`\n").commit("2026-05-05", "Log");
    delete(&project, SLOTS).append("a/fares.py", 1);
    insta::assert_snapshot!(project.run(&["affected"]).stdout, @"
    src/docks/slots.py
      AGENTS.md:1 (guide)
        `src/docks/slots.py`
      AGENTS.md:3 (guide)
        `slots.py`
    no vault was found, so no note was searched
    ");
}

#[test]
fn an_editor_shows_a_stale_line_and_fixes_it() {
    let project = after_move();
    let (mut editor, text) = (Editor::start(&project), format!("# Shop\n\n{}", project.read(GUIDE)));
    editor.open(GUIDE, &text);
    assert_eq!(editor.places(), ["AGENTS.md:2 docs/stale-path"]);
    let fixed = apply(&text, &editor.actions(GUIDE, 2)[0]["edit"]["documentChanges"][0]["edits"]);
    assert_eq!(fixed, text.replace("slots.py", "stands.py"));
    editor.change(GUIDE, 2, &fixed);
    assert_eq!(editor.places(), NONE);
}

#[test]
fn an_editor_learns_of_a_move_when_the_guide_is_saved() {
    let project = repository("`src/docks/slots.py`\n", &[SLOTS]);
    let mut editor = Editor::start(&project);
    editor.open(GUIDE, &project.read(GUIDE));
    assert_eq!(editor.places(), NONE);
    move_file(&project, SLOTS, "src/stands.py").commit("2026-05-11", "Move");
    editor.did("Save", GUIDE);
    assert_eq!(editor.places(), ["AGENTS.md:0 docs/stale-path"]);
    assert_eq!(subjects(&project), [SLOTS]);
}

#[cfg(feature = "mcp")]
#[test]
fn an_agent_gets_the_finding_the_fix_and_the_citing_guide() {
    use crate::mcp::call;

    let project = after_move();
    let message = &project.audit(&["docs"]).findings()[0]["message"];
    assert_eq!(&call(&project, "check", json!({}))["findings"][0]["message"], message);
    assert!(
        call(&project, "preview_fixes", json!({})).to_string().contains("+Slots are counted in `src/docks/stands.py`")
    );
    assert!(call(&project, "affected", json!({ "files": [SLOTS] })).to_string().contains(GUIDE));
}
