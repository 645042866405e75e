//! The report, and the audit's part in every other format.

use super::{SLOTS, after_move, delete, move_file, repository};
use crate::support::Project;

fn with_three_events() -> Project {
    let guide = "`src/docks/slots.py`\n\n`src/a.py`, `src/b.py`\n\n`src/c.py` and [tests](TESTING.md)\n";
    let project = repository(guide, &[SLOTS, "src/a.py", "src/b.py", "src/c.py", "docs/fares.md", "CHANGELOG.md"]);
    move_file(&project, SLOTS, "src/docks/stands.py").commit("2026-05-11", "Call them stands");
    delete(delete(&project, "src/a.py"), "src/b.py").commit("2026-05-12", "Drop <b>both</b> \u{1b}[2J");
    delete(&project, "src/c.py");
    project
}

#[test]
fn the_report_groups_findings_by_commit_and_counts_the_documents() {
    insta::assert_snapshot!(with_three_events().run(&["docs"]).stdout, @r"
    .: issues - 5 findings among 5 references

    Not yet committed
      AGENTS.md:5:2: `src/c.py` was removed [docs/stale-path]

    2a604aa 2026-05-12 Drop <b>both</b> \u{1b}[2J
      AGENTS.md:3:2: `src/a.py` was removed [docs/stale-path]
      AGENTS.md:3:14: `src/b.py` was removed [docs/stale-path]

    5a17caf 2026-05-11 Call them stands
      AGENTS.md:1:2: `src/docks/slots.py` was moved to `src/docks/stands.py` [docs/stale-path, fixable]

    Not traced to a commit
      AGENTS.md:5:24: the link leads to `TESTING.md`, which does not exist [docs/dead-link]

      audited 1 document; left out 1 other page (`docvitals docs --all` adds them) and 1 historical or vendored page
    ");
}

#[test]
fn the_html_page_shows_the_documents_and_the_commits_as_text() {
    let page = with_three_events().run(&["docs", "--format", "html"]).stdout;
    for part in [
        "Changes that made docs stale",
        "Call them stands",
        "2 findings in 1 document",
        "Drop &lt;b&gt;both",
        "5 references",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<b>both") && !page.contains('\u{1b}'));
}

#[test]
fn every_format_gives_the_place_and_the_proof() {
    let project = after_move();
    let proof =
        format!("was moved to `src/docks/stands.py` in {} (2026-05-11", &project.git(&["rev-parse", "HEAD"])[..7]);
    for format in ["full", "concise", "json", "sarif", "github"] {
        let run = project.run(&["check", "--format", format]);
        assert!(
            run.status == 0 && run.stdout.contains(&proof) && run.stdout.contains("AGENTS.md"),
            "{format}: {run:?}"
        );
        assert!(run.stdout.contains("docs/stale-path"), "{format}: {run:?}");
    }
    let sarif = project.run(&["check", "--format", "sarif"]).json();
    assert_eq!(sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]["startColumn"], 23);
}
