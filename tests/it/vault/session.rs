//! Citations, and audits that are repeated or confined to some files.

use std::time::SystemTime;

use docvitals::{Change, Format, Report, Request, Session};

use super::staleness::THREE_DAYS;
use super::*;
use crate::support::NOW;

fn request(project: &Project) -> Request {
    // In this process, `~` is the real home directory.
    project.write(MEMORY, "**Spine note:** `shop/Docks/Docks.md`");
    let now = SystemTime::try_from(NOW.parse::<jiff::Timestamp>().unwrap()).unwrap();
    Request::vault().working_dir(&project.root).vault_dir("../vault").memory("../memory").no_config().now(now)
}

fn rules(report: &Report) -> Vec<&'static str> {
    report.findings().map(|finding| finding.rule().id().trim_start_matches("vault/")).collect()
}

/// Each citation as `note:line commits`.
fn citing(project: &Project, file: &str) -> Vec<String> {
    let affected = docvitals::affected(&request(project), &Change::Files(vec![file.into()])).unwrap();
    let show = |citation: &docvitals::Citation| {
        let (note, line) =
            (citation.location().path().file_stem().unwrap(), citation.location().range().unwrap().0.line);
        format!("{}:{line} {:?}", note.display(), citation.commits_behind())
    };
    affected.citations().iter().map(show).collect()
}

#[test]
fn a_note_cites_a_file_by_path_glob_bare_name_or_repo() {
    let project = committed();
    project.edits(SLOTS, &THREE_DAYS[..2]).add(HUB, "\n**Files changed:** `src/docks/**`, `src/docks/slots.py`\n");
    project.add(PLAN, "\n```\n**Files changed:** `src/docks/slots.py`\n```\n**New files:** `slots.py`\n");
    project.write("../vault/courier/Routes/Own.md", doc("fix", "2026-05-11", "`src/docks/slots.py`"));
    project.write("../vault/courier/Routes/Ours.md", doc("fix", "2026-05-11", "`shop:src/docks/slots.py`"));
    let expected = ["Ours:8 Some(1)", "2026-05-04 Fix - Slots:8 Some(2)", "Docks:13 None", "Plan - Alerts:13 Some(2)"];
    assert_eq!(citing(&project, SLOTS), expected);
    assert_eq!(citing(&project, "src/other.py"), HEALTHY);
}

#[test]
fn a_note_cites_a_file_by_its_old_path() {
    let project = committed();
    project.git(&["mv", SLOTS, "src/stands.py"]);
    assert_eq!(citing(project.commit("2026-05-10", "Move"), "src/stands.py"), ["2026-05-04 Fix - Slots:8 Some(0)"]);
}

#[test]
fn a_session_follows_unsaved_text_changed_files_and_new_commits() {
    let (project, session) = (committed(), Session::new());
    let found = |request: &Request| rules(&session.check(request).unwrap());
    let typed = request(&project).unsaved(PLAN, project.read(PLAN) + "\n[[Ideas]]");
    assert_eq!(found(&typed), ["dead-link"]);
    assert_eq!(found(&typed.clone().unsaved("../vault/Ideas.md", "")), ["missing-tag"]);
    assert_eq!(found(&request(&project)), HEALTHY);
    session.changed(&project.replace(FIX, "type/fix", "type/plan").path(FIX));
    assert_eq!(found(&request(&project)), ["wrong-tag"]);
    session.changed(&project.remove(PLAN).path(PLAN));
    project.edits(SLOTS, &THREE_DAYS);
    assert_eq!(found(&request(&project)), ["ghost-link", "wrong-tag", "stale-doc"]);
}

#[test]
fn a_session_reads_further_back_when_a_note_comes_to_need_it() {
    let (project, session) = (committed(), Session::new());
    project.edits(SLOTS, &THREE_DAYS);
    let dated_today = request(&project).unsaved(FIX, project.read(FIX).replace("2026-05-04", "2026-06-29"));
    session.check(&dated_today).unwrap();
    assert_eq!(rules(&session.check(&request(&project)).unwrap()), ["stale-doc"]);
}

#[test]
fn a_note_that_changed_unannounced_is_not_quoted_or_fixed() {
    let (project, session) = (spine(), Session::new());
    session.check(&request(project.replace(FIX, "type/fix", "type/plan"))).unwrap();
    let report = session.check(&request(project.write(FIX, "é"))).unwrap();
    let finding = report.findings().next().unwrap();
    assert!(finding.location().range().is_none() && finding.fix().is_none());
}

#[test]
fn a_focus_gives_the_whole_audits_findings_for_its_files() {
    let project = committed();
    project
        .edits(SLOTS, &THREE_DAYS)
        .replace(HUB, "[[Plan - Alerts]]", "[[Gone]]")
        .add(PLAN, "[[Lost]]")
        .write(HOME, "");
    project.write("../memory/docks.md", "**Spine note:** `shop/Docks/Index.md`");
    let whole = docvitals::check(&request(&project)).unwrap();
    for file in [HUB, FIX, PLAN, HOME, "../memory/docks.md"] {
        let path = dunce::canonicalize(project.path(file)).unwrap();
        let is_about =
            |it: &&docvitals::Finding| it.location().path() == path || it.related().any(|(at, _)| at.path() == path);
        let expected: Vec<_> = whole.findings().filter(is_about).map(|finding| finding.fingerprint()).collect();
        let focused = docvitals::check(&request(&project).only_in([file])).unwrap();
        assert!(!expected.is_empty());
        assert_eq!(
            focused.findings().map(|finding| finding.fingerprint()).collect::<Vec<_>>(),
            expected,
            "{}",
            focused.render(Format::Concise)
        );
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let project = committed();
    for n in 0..60 {
        project.write(
            &format!("../vault/shop/F{}/Fix - {}.md", n % 7, n % 9),
            doc("fix", "2026-05-04", "`a.py`") + "[[Fix - 1]] [[No]]",
        );
    }
    let output = |threads| {
        Run::of(project.command(&["vault", "--no-timestamp", "--now", NOW]).env("RAYON_NUM_THREADS", threads), "")
            .stdout
    };
    assert!(output("1").contains("overlapping-docs"));
    assert_eq!(output("1"), output("8"));
}
