//! Which diagnostics an editor shows, where, and when they go.

use serde_json::json;

use super::editor::{Editor, span};
use super::{REQUIREMENTS, ROADMAP, STATE, planning, ticked, vault, write_planning};
use crate::support::Project;

const DRIFT: [&str; 2] =
    [".planning/REQUIREMENTS.md:4 roadmap/status-drift", ".planning/ROADMAP.md:2 roadmap/status-drift"];
const NONE: [&str; 0] = [];

#[test]
fn ticking_a_phase_marks_its_row_in_a_closed_file() {
    let project = planning();
    let mut editor = Editor::start(&project);
    editor.open(ROADMAP, &project.read(ROADMAP));
    assert_eq!(editor.places(), NONE);

    editor.change(ROADMAP, 2, &ticked(&project));
    assert_eq!(editor.places(), DRIFT);
    let shown = editor.diagnostics();
    for (file, other) in [(ROADMAP, REQUIREMENTS), (REQUIREMENTS, ROADMAP)] {
        assert_eq!(shown[file][0]["severity"], 1);
        assert_eq!(editor.path_of(&shown[file][0]["relatedInformation"][0]["location"]["uri"]), other);
    }

    editor.change(ROADMAP, 3, &project.read(ROADMAP));
    assert_eq!(editor.places(), NONE);
}

#[test]
fn a_roadmap_is_shown_whole_while_any_of_its_files_is_open() {
    let project = planning();
    project.write(ROADMAP, ticked(&project));
    let mut editor = Editor::start(&project);
    editor.open(STATE, &project.read(STATE));
    assert_eq!(editor.places(), DRIFT);
    editor.did("Close", STATE);
    assert_eq!(editor.places(), NONE);
}

#[test]
fn closing_a_buffer_drops_its_unsaved_text() {
    let project = planning();
    let mut editor = Editor::start(&project);
    editor.open(STATE, &project.read(STATE));
    editor.open(ROADMAP, &ticked(&project));
    assert_eq!(editor.places(), DRIFT);
    editor.did("Close", ROADMAP);
    assert_eq!(editor.places(), NONE);
}

#[test]
fn a_finding_with_no_position_and_the_checks_not_run_show_on_the_first_line() {
    let project = planning();
    project.remove(REQUIREMENTS).write(".planning/phases/7/PLAN.md", "# Lost\n");
    let mut editor = Editor::start(&project);
    editor.open(STATE, &project.read(STATE));
    assert_eq!(
        editor.places(),
        ["roadmap/missing-doc", "roadmap/orphan-dir", "-"].map(|rule| format!("{STATE}:0 {rule}"))
    );
    let gaps = editor.diagnostics()[STATE][2]["message"].to_string();
    assert!(gaps.contains("requirements not run"), "{gaps}");
}

#[test]
fn a_check_that_the_config_turns_off_is_no_gap() {
    let project = planning();
    project.write("docvitals.toml", "select = [\"roadmap/status-drift\"]\n");
    let mut editor = Editor::start(&project);
    editor.open(ROADMAP, &ticked(&project));
    assert_eq!(editor.places(), DRIFT);
}

#[test]
fn a_bad_config_is_told_once_and_silences_no_other_project() {
    let project = planning();
    write_planning(&project, "annex");
    project.write("annex/docvitals.toml", "selekt = []\n");
    let (mut editor, annex) = (Editor::start(&project), format!("annex/{ROADMAP}"));
    editor.open(ROADMAP, &ticked(&project));
    editor.open(&annex, &project.read(&annex));
    for version in 2..5 {
        editor.change(&annex, version, &project.read(&annex));
        assert_eq!(editor.places(), [DRIFT[0], DRIFT[1], &format!("{annex}:0 -")]);
    }
    let [told] = &editor.sent("window/showMessage")[..] else { panic!("{:?}", editor.received) };
    assert!(told["message"].as_str().unwrap().contains("selekt"), "{told}");

    project.remove("annex/docvitals.toml");
    editor.did("Save", &annex);
    assert_eq!(editor.places(), DRIFT);
}

#[test]
fn a_target_that_cannot_be_read_is_told() {
    let project = Project::with(&[("docvitals.toml", "[plan]\ninclude = [\"*.md\"]\n")]);
    let mut editor = Editor::start(&project);
    editor.open("deep.md", &format!("{} Text\n", ">".repeat(20_000)));
    assert_eq!(editor.places(), ["deep.md:0 -"]);
    assert!(editor.sent("window/showMessage")[0]["message"].as_str().unwrap().contains("levels of lists"));
}

#[test]
fn a_plan_that_was_never_saved_has_the_findings_of_the_command_line() {
    let (project, plan) = (Project::new(), "---\ntype: plan\n---\n\n## Validation Strategy\n\n- It feels fast\n");
    let mut editor = Editor::start(&project);
    editor.open("README.md", "# Lockers\n\n[[Nowhere]]\n");
    editor.open("docs/new.md", plan);
    let shown = editor.diagnostics();
    assert_eq!(shown.keys().collect::<Vec<_>>(), ["docs/new.md"]);

    let findings = project.write("docs/new.md", plan).audit(&["check"]).findings();
    let rules = shown["docs/new.md"].iter().filter_map(|it| it.get("code"));
    assert_eq!(rules.collect::<Vec<_>>(), findings.iter().map(|it| &it["rule"]).collect::<Vec<_>>());
    assert!(editor.places().contains(&"docs/new.md:6 plan/vague-criterion".into()));
}

#[test]
fn ranges_are_right_after_emoji_and_cjk_with_any_line_end_and_a_bom() {
    let project = vault();
    let mut editor = Editor::start(&project);
    let plain = "😀 柜子 [[Gone]]\n\n👩‍🔧 é 鍵 [[Lost]]\n";
    for text in [plain.into(), plain.replace('\n', "\r\n"), format!("\u{feff}{plain}")] {
        editor.open("Home.md", &text);
        let shown = editor.diagnostics();
        let marked: Vec<_> = shown["Home.md"].iter().map(|it| &text[span(&text, &it["range"])]).collect();
        assert_eq!(marked, ["[[Gone]]", "[[Lost]]"], "{text:?}");
    }
}

#[test]
fn paths_with_spaces_and_other_scripts_reach_closed_files() {
    let (project, folder) = (planning(), "my 柜子 #1 100%");
    write_planning(&project, folder);
    let mut editor = Editor::start(&project);
    editor.open(&format!("{folder}/{ROADMAP}"), &ticked(&project));
    assert_eq!(editor.places(), DRIFT.map(|place| format!("{folder}/{place}")));
}

#[cfg(unix)]
#[test]
fn a_project_opened_through_a_link_keeps_that_spelling() {
    let project = planning();
    std::os::unix::fs::symlink(&project.root, project.home.join("link")).unwrap();
    let mut editor = Editor::with(&project, &project.home.join("link"), &json!({}));
    editor.open(ROADMAP, &ticked(&project));
    assert_eq!(editor.places(), DRIFT);
}

#[test]
fn an_unsaved_heading_breaks_a_link_in_another_open_note() {
    let project = vault();
    project.write("Closed.md", "[[Nowhere]]\n");
    let mut editor = Editor::start(&project);
    editor.open("Home.md", &project.read("Home.md"));
    editor.open("Doors.md", "# Handles\n");
    assert!(editor.places().contains(&"Home.md:0 vault/dead-anchor".into()));
    assert!(!editor.diagnostics().contains_key("Closed.md"));
    editor.did("Close", "Doors.md");
    assert_eq!(editor.places(), NONE);
}

#[test]
fn a_watched_file_is_read_again_when_the_editor_reports_it() {
    let project = vault();
    let watching = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
    let mut editor = Editor::with(&project, &project.root, &watching);
    editor.open("Home.md", "[[Keys]]\n");
    assert_eq!(editor.places(), ["Home.md:0 vault/dead-link"]);
    assert_eq!(editor.sent("client/registerCapability").len(), 1);

    project.write("Keys.md", "# Keys\n");
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": editor.uri("Keys.md"), "type": 1}]}));
    assert_eq!(editor.places(), NONE);
}

#[test]
fn with_no_watchers_a_change_on_disk_is_still_found() {
    let project = vault();
    let mut editor = Editor::start(&project);
    editor.open("Home.md", &project.read("Home.md"));
    assert_eq!(editor.places(), NONE);
    assert_eq!(editor.sent("client/registerCapability").len(), 0);

    project.remove("Doors.md");
    editor.wait_for(|message| message["params"]["diagnostics"][0]["code"] == "vault/dead-link");
}

#[test]
fn a_flood_of_findings_is_cut_and_counted() {
    let project = vault();
    let mut editor = Editor::start(&project);
    editor.open("Home.md", &(0..250).map(|n| format!("[[Gone {n}]]\n")).collect::<String>());
    let shown = &editor.diagnostics()["Home.md"];
    assert_eq!(shown.len(), 201);
    assert!(shown[200]["message"].as_str().unwrap().contains("50 not shown"));
}

#[test]
fn hover_explains_the_rule_under_the_pointer() {
    let project = planning();
    let mut editor = Editor::start(&project);
    editor.open(ROADMAP, &ticked(&project));
    let start = editor.diagnostics()[ROADMAP][0]["range"]["start"]["character"].as_u64().unwrap();
    let hover = editor.hover(ROADMAP, 2, start as usize);
    let explanation = docvitals::Rule::find("roadmap/status-drift").unwrap().explanation();
    assert_eq!(hover["contents"]["kind"], "markdown");
    assert!(hover["contents"]["value"].as_str().unwrap().ends_with(explanation.trim_end()), "{hover}");
    assert!(editor.hover(ROADMAP, 3, 4).is_null() && editor.hover(ROADMAP, usize::MAX, usize::MAX).is_null());
}
