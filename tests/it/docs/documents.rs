//! Which documents are audited.

use super::{GUIDE, SLOTS, after_move, delete, field, repository};
use crate::support::{Project, Run};

const LINE: &str = "See `src/docks/slots.py`.\n";

/// Each page has its own first lines, and then cites a file that is gone.
fn with_pages(pages: &[(&str, &str)]) -> Project {
    let project = repository("# Shop\n", &[SLOTS]);
    for (page, top) in pages {
        project.write(page, format!("{top}\n\n{LINE}"));
    }
    delete(project.commit("2026-05-05", "Write"), SLOTS);
    project
}

fn audited(project: &Project, arguments: &[&str]) -> Vec<String> {
    field(&project.audit(arguments), "path")
}

#[test]
fn guides_are_audited_by_default() {
    let guides = [
        ".claude/commands/plan.md",
        ".cursor/rules/style.mdc",
        ".cursorrules",
        ".github/copilot-instructions.md",
        ".kiro/steering/tech.md",
        ".planning/codebase/STACK.md",
        "CONTRIBUTING.md",
        "docs/architecture.md",
        "memory-bank/systemPatterns.md",
        "skills/archive/SKILL.md",
        "skills/ship/SKILL.md",
        "skills/ship/steps.md",
        "web/CLAUDE.md",
        "web/readme.md",
    ];
    let mut found = audited(&with_pages(&guides.map(|guide| (guide, ""))), &["docs"]);
    found.sort();
    assert_eq!(found, guides);
}

#[test]
fn other_pages_need_all_and_records_need_their_name() {
    let project = with_pages(&[
        ("docs/fares.md", ""),
        ("CHANGELOG.md", ""),
        ("docs/adr/README.md", ""),
        ("archive/bot/SKILL.md", ""),
        ("docs/2026-05-04-outage.md", ""),
        ("docs/outage.md", "**Date:** 4 May 2026"),
        ("docs/docks.md", "---\nstatus: implemented\n---"),
        ("docs/work.md", "## Files modified"),
        ("memory-bank/progress.md", ""),
        ("vendor/lib/README.md", ""),
        ("tests/fixtures/AGENTS.md", ""),
    ]);
    let run = project.audit(&["docs"]);
    assert_eq!((run.places().len(), &run.target()["counts"]["documents_not_audited"]), (0, &11.into()));
    assert_eq!(audited(&project, &["docs", "--all"]), ["docs/fares.md"]);
    assert_eq!(audited(&project, &["docs", "CHANGELOG.md"]), ["CHANGELOG.md"]);
    project.write("docvitals.toml", "[docs]\ninclude = [\"docs/outage.md\"]\n");
    assert_eq!(audited(&project, &["check"]), ["docs/outage.md"]);
}

#[test]
fn a_folder_narrows_the_search_and_check_takes_only_a_named_guide() {
    let project = with_pages(&[("web/README.md", ""), ("api/README.md", ""), ("api/fares.md", "")]);
    assert_eq!(audited(&project, &["docs", "web"]), ["web/README.md"]);
    assert_eq!(audited(&project, &["check", "api/README.md"]), ["api/README.md"]);
    assert_eq!(project.audit(&["check", "api/fares.md"]).status, 2);
    let below = Run::of(project.command(&["docs", "--format", "json"]).current_dir(project.path("web")), "");
    assert_eq!(below.findings().len(), 2);
}

#[cfg(unix)]
#[test]
fn a_guide_with_two_names_is_reported_once() {
    let project = after_move();
    std::os::unix::fs::symlink(GUIDE, project.path("CLAUDE.md")).unwrap();
    std::os::unix::fs::symlink("nowhere.md", project.path("GEMINI.md")).unwrap();
    assert_eq!(audited(&project, &["docs"]), [GUIDE]);
    assert_eq!(audited(&project, &["check", "CLAUDE.md"]), [GUIDE]);
}

#[test]
fn no_guide_and_a_wrong_path_are_errors_with_a_hint() {
    let project = after_move();
    let run = project.remove(GUIDE).run(&["docs"]);
    assert!(run.status == 2 && run.stdout.contains("found no guide") && run.stdout.contains("--all"), "{run:?}");
    let run = project.run(&["docs", "nowhere.md"]);
    assert!(run.status == 2 && run.stdout.contains("nowhere.md does not exist"), "{run:?}");
}
