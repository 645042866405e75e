//! Recorded findings stay hidden when their file gets another name.

use std::fs;

use super::{BASELINE, hidden, recorded_shop};
use crate::fixtures::{HUB, NOTE, PLAN};
use crate::support::Project;

#[track_caller]
fn assert_hides(project: &Project, count: u64) {
    let run = project.audit(&["check", "--ignore", "vault/missing-signpost,vault/wrong-signpost,vault/dead-signpost"]);
    assert_eq!((run.places(), hidden(&run)), (vec![], count));
}

#[test]
fn entries_follow_files_and_folders_through_staged_and_committed_moves() {
    let project = recorded_shop();
    project.remove("../.claude").remove(".planning/PROJECT.md").replace(NOTE, "type/fix", "topic").audit(&["baseline"]);
    project.commit("2026-06-01", "Record");
    fs::create_dir(project.path("app")).unwrap();
    project.git(&["mv", PLAN, "docs/refunds.md"]);
    project.git(&["mv", NOTE, &NOTE.replace("Double", "Second")]);
    project.git(&["mv", ".planning", "app/.planning"]);
    assert_hides(project.replace(HUB, "Double", "Second"), 4);

    project.commit("2026-06-01", "Move");
    project.git(&["mv", "docs", "app/plans"]);
    project.git(&["mv", "vault", "notes"]);
    assert_hides(project.commit("2026-06-01", "Move again"), 4);

    project.audit(&["baseline", "notes"]);
    let recorded = project.read(BASELINE);
    assert!(recorded.contains("app/plans/refunds.md") && !recorded.contains(PLAN), "{recorded}");
    assert_hides(&project, 4);
}

#[test]
fn the_same_fault_in_an_unrelated_new_file_is_new() {
    let project = Project::with(&[(".obsidian/app.json", "{}"), ("Boats.md", "Boats float.\n\n[[Gone]]\n")]);
    project.audit(&["baseline"]);
    project.commit("2026-06-01", "Record").remove("Boats.md");
    project.write("Tides.md", "The moon draws the sea after it, twice a day. See [[Gone]].\n");
    assert_eq!(project.commit("2026-06-02", "Swap").audit(&["check"]).places(), ["vault/dead-link Tides.md:1:51"]);
}

#[test]
fn a_name_is_the_same_in_either_unicode_form() {
    let in_form = |e: &str| {
        let project = Project::new();
        project
            .write(&format!("caf{e}/.obsidian/app.json"), "{}")
            .write(&format!("caf{e}/Th{e}.md"), format!("[[N{e}]]"));
        project.audit(&["baseline"]);
        project
    };
    let (composed, decomposed) = (in_form("\u{e9}"), in_form("e\u{301}"));
    assert_eq!(composed.read(BASELINE), decomposed.read(BASELINE));
    composed.write(BASELINE, composed.read(BASELINE).replace('\u{e9}', "e\u{301}"));
    for project in [composed, decomposed] {
        assert_hides(&project, 1);
        assert!(!project.run(&["check"]).stdout.contains("now gone"));
    }
}
