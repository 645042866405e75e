//! A walk audits the live plans, and counts the others.

use super::*;

const FILE: &str = "docs/plans/alerts.md";

/// What a walk makes of the project's one plan.
fn state(project: &Project, flags: &[&str]) -> &'static str {
    let json = project.audit(&[&["check", "--allow-empty", "--select", "plan"], flags].concat()).json();
    match (json["targets"].as_array().unwrap().len(), json["notices"].to_string()) {
        (1, _) => "live",
        (0, notices) if notices.contains("1 completed") => "finished",
        (0, notices) if notices.contains("no sign of being live") => "unknown",
        _ => panic!("{json}"),
    }
}

#[test]
fn a_plan_is_finished_when_it_says_so() {
    let ticked = SUPERPOWERS.replace("[ ]", "[X]");
    let labelled = SUPERPOWERS.replace("**Goal", "**Status:** ✅ Shipped in May\n**Goal");
    let closed = CURSOR.replace("pending", "completed");
    for (path, text) in [(FILE, &*ticked), (FILE, &labelled), (FILE, &closed), ("docs/plans/done/a.md", SUPERPOWERS)] {
        assert_eq!(state(&Project::with(&[(path, text)]), &[]), "finished", "{text}");
    }
    assert_eq!(state(&Project::with(&[(".cursor/plans/a.plan.md", CURSOR)]), &[]), "live");
}

#[test]
fn the_files_that_a_plan_creates_show_whether_it_was_carried_out() {
    let project = Project::with(&[(FILE, SUPERPOWERS)]);
    assert_eq!(state(project.commit("2026-03-01", "Plan"), &[]), "live");
    assert_eq!(state(project.write("src/fleet/alerts.py", "").commit("2026-03-02", "Build"), &[]), "finished");
    assert_eq!(state(project.remove("src").commit("2026-03-03", "Retire"), &[]), "finished");
}

#[test]
fn a_plan_is_live_while_it_is_being_written() {
    let project = Project::new();
    project.commit("2026-03-01", "Start").write(FILE, FREE_FORM);
    assert_eq!(state(&project, &[]), "live");
    assert_eq!(state(project.commit("2026-03-02", "Plan"), &[]), "unknown");
    assert_eq!(state(&project, &["--since", "HEAD~1"]), "live");
    assert_eq!(state(project.append(FILE, 1), &[]), "live");
}

#[test]
fn a_gsd_plan_is_live_until_its_summary_or_its_phase_says_otherwise() {
    let project = Project::with(&[(GSD_PLAN, GSD), (".planning/ROADMAP.md", "- [ ] **Phase 1: Docks**\n")]);
    assert_eq!(state(&project, &[]), "live");
    assert_eq!(state(project.replace(".planning/ROADMAP.md", "[ ]", "[x]"), &[]), "unknown");
    assert_eq!(state(project.write(&GSD_PLAN.replace("PLAN", "SUMMARY"), ""), &[]), "finished");
}

#[test]
fn a_plan_that_the_walk_came_upon_never_fails_the_run() {
    let conflicted = format!("{SUPERPOWERS}<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n");
    for contents in [[SUPERPOWERS.as_bytes(), b"caf\xe9"].concat(), conflicted.into_bytes()] {
        let run = Project::new().write(FILE, contents).audit(&["check", "--require-complete"]);
        let finding = &run.findings()[0];
        assert_eq!(run.status, 0, "{run:?}");
        assert_eq!([&finding["rule"], &finding["severity"]], ["general/unreadable-file", "minor"]);
    }
}

#[test]
fn a_tracked_file_that_the_config_names_is_audited_although_git_ignores_it() {
    let project = Project::with(&[("work/a.md", FREE_FORM), ("work/b.txt", "")]);
    project.write("docvitals.toml", "[plan.files]\n\"work/*.md\" = \"freeform\"\n").commit("2026-03-01", "Plan");
    project.write(".gitignore", "work/\n").write("work/untracked.md", FREE_FORM);
    assert_eq!(state(&project, &[]), "live");
}
