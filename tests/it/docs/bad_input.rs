//! Repositories and files that are not all there.

use std::fs;

use super::{GUIDE, SLOTS, after_editing, after_move, delete, events, field, repository};
use crate::support::{NOW, Project, Run};

const MIXED: &str = "See `src/docks/slots.py`, `count_slots` and [the tests](TESTING.md).\n";

/// The reason that one of the checks is incomplete.
fn reason(run: &Run, check: &str) -> String {
    let target = run.target();
    assert_eq!(target["complete"], false, "{run:?}");
    let check = target["checks"].as_array().unwrap().iter().find(|it| it["name"] == check).unwrap();
    check["reason"].as_str().unwrap_or_default().to_owned()
}

fn clone(project: &Project, option: &str) -> Run {
    project.allow_partial_clones();
    let address = format!("file:///{}", project.root.to_str().unwrap().trim_start_matches('/'));
    project.git(&["clone", "-q", option, &address, "../clone"]);
    Run::of(project.command(&["docs", "--format", "json"]).current_dir(project.path("../clone")), "")
}

/// The first commit's code is gone, and so is a file of the second.
fn with_two_removals() -> Project {
    let project = Project::with(&[(GUIDE, MIXED), ("a.py", "count_slots\n")]);
    project.append(SLOTS, 5).commit("2026-05-04", "Start").write("a.py", "a\n").commit("2026-05-05", "Drop the count");
    delete(&project, SLOTS).commit("2026-05-11", "Drop slots");
    project
}

#[test]
fn without_a_checkout_links_are_checked_and_the_rest_is_incomplete() {
    let project = Project::with(&[(GUIDE, MIXED)]);
    let run = project.audit(&["docs"]);
    assert_eq!((run.status, field(&run, "rule")), (0, vec!["docs/dead-link".into()]));
    assert!(reason(&run, "paths").contains("not a git checkout") && reason(&run, "symbols").contains("not a git"));
    assert_eq!(project.audit(&["docs", "--require-complete"]).status, 2);
}

#[test]
fn without_the_git_program_or_a_commit_the_reason_is_given() {
    let project = Project::with(&[(GUIDE, MIXED)]);
    project.git(&["init", "-q"]);
    assert!(reason(&project.audit(&["docs"]), "paths").contains("no commits yet"));
    let run = Run::of(project.command(&["docs", "--format", "json"]).env("PATH", ""), "");
    assert!(reason(&run, "paths").contains("git is not installed"), "{run:?}");
}

#[test]
fn a_shallow_clone_reports_what_it_can_prove_and_says_how_to_deepen_it() {
    let project = with_two_removals();
    let run = clone(&project, "--depth=2");
    assert_eq!(field(&run, "subject"), [SLOTS, "TESTING.md"]);
    assert!(reason(&run, "symbols").contains("git fetch --unshallow"), "{run:?}");
    let run = clone(project.remove("../clone"), "--depth=1");
    assert_eq!((field(&run, "subject"), run.outcome("paths")), (vec!["TESTING.md".into()], "incomplete".into()));
}

#[test]
fn a_gap_fails_check_only_when_the_audit_was_asked_for() {
    let project = with_two_removals();
    clone(&project, "--depth=1");
    let status =
        |arguments: &[&str]| project.run(&[&["check", "../clone", "--require-complete"], arguments].concat()).status;
    assert_eq!((status(&[]), status(&["--select", "docs"])), (0, 2));
}

#[test]
fn a_partial_clone_fetches_nothing_and_still_proves_paths() {
    let project = with_two_removals();
    let run = clone(&project, "--filter=blob:none");
    assert_eq!(field(&run, "subject"), [SLOTS, "TESTING.md"]);
    assert!(reason(&run, "symbols").contains("partial clone"), "{run:?}");
    let objects = project.git_in("../clone", NOW, &["rev-list", "--objects", "--missing=print", "HEAD"]);
    assert_eq!(objects.matches('?').count(), 2);
}

#[test]
fn a_clone_without_old_folders_is_incomplete() {
    let run = clone(&with_two_removals(), "--filter=tree:0");
    assert!(run.status == 0 && reason(&run, "paths").contains("partial clone"), "{run:?}");
}

#[test]
fn a_missing_blob_is_a_gap_and_is_never_taken_for_a_removal() {
    let project = after_editing("`count_slots`\n", &[("a.py", "count_slots\n", "count_slots = 1\n")]);
    let hash = project.git(&["rev-parse", "HEAD:a.py"]);
    project.write("a.py", "a\n").commit("2026-05-12", "Drop it");
    assert_eq!(events(&project), ["`count_slots` was removed from a.py: Drop it"]);
    let run = project.remove(&format!(".git/objects/{}/{}", &hash[..2], &hash[2..])).audit(&["docs"]);
    assert!(run.findings().is_empty() && reason(&run, "symbols").contains("lacks the content"), "{run:?}");
}

#[test]
fn a_huge_or_unreadable_guide_is_named_and_the_rest_are_audited() {
    let project = after_move();
    fs::File::create(project.path("README.md")).unwrap().set_len(33 << 20).unwrap();
    project.write("CLAUDE.md", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n");
    let run = project.audit(&["check"]);
    assert_eq!((run.status, field(&run, "path")), (0, [GUIDE, "CLAUDE.md", "README.md"].map(String::from).into()));
    assert_eq!(field(&run, "severity"), ["minor"; 3]);
    assert!(reason(&run, "links").contains("README.md could not be read"), "{run:?}");
}

#[test]
fn a_guide_gives_the_same_result_however_it_was_saved() {
    let guide = "# Slots\n\nSee `src/docks/slots.py`.\n\n```\nsrc/\n└── docks/\n```\n";
    let with_crlf = guide.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{with_crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{with_crlf}").into_bytes(), utf16] {
        let project = repository("", &[SLOTS, "src/a.py"]);
        delete(project.write(GUIDE, bytes).commit("2026-05-05", "Write"), SLOTS).commit("2026-05-11", "Drop");
        let run = project.commit("2026-05-12", "Later").audit(&["docs"]);
        assert_eq!(run.places(), ["docs/stale-path AGENTS.md:3:6", "docs/stale-path AGENTS.md:7:5"]);
    }
    let project = repository("# Slots\n", &[SLOTS]);
    let utf16: Vec<_> = format!("\u{feff}{guide}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    delete(project.write(GUIDE, &utf16).commit("2026-05-05", "Write"), SLOTS).commit("2026-05-11", "Drop");
    project.write(GUIDE, [&utf16[..], b"\n\0"].concat()).commit("2026-05-12", "Edit");
    assert_eq!(project.audit(&["docs"]).places().len(), 2);
}
