//! `<!-- docvitals: ignore RULE -->`.

use crate::fixtures::{PLAN, STATE, shop};
use crate::support::Project;

/// The places of what is still reported in a plain vault's one note, and the count of what is suppressed.
fn audit(note: &str, flags: &[&str]) -> (Vec<String>, u64) {
    let run = Project::with(&[(".obsidian/app.json", "{}"), ("A.md", note)]).audit(&[&["check"], flags].concat());
    (run.places(), run.target()["suppressed"].as_u64().unwrap())
}

#[test]
fn ignore_covers_the_next_block_only() {
    let note =
        "[[One]]\n\n<!-- docvitals: ignore vault/dead-link -- to be written -->\n[[Two]]\nand [[Three]]\n\n[[Four]]\n";
    assert_eq!(audit(note, &[]), (vec!["vault/dead-link A.md:1:1".into(), "vault/dead-link A.md:7:1".into()], 2));
}

#[test]
fn a_comment_within_a_line_covers_its_item_or_row() {
    let comment = "<!-- docvitals: ignore dead-link -->";
    let note = format!("- [[One]] {comment}\n- [[Two]]\n\n| a |\n|---|\n| [[Three]] {comment} |\n| [[Four]] |\n");
    assert_eq!(audit(&note, &[]), (vec!["vault/dead-link A.md:2:3".into(), "vault/dead-link A.md:7:3".into()], 2));
}

#[test]
fn ignore_file_covers_its_rules_everywhere_and_comments_stack() {
    let note =
        "---\nup: '[[One]]'\n---\n[[#Gone]]\n\n<!--docvitals: ignore-file vault/dead-link, vault/dead-anchor-->\n";
    assert_eq!(audit(note, &[]), (vec![], 2));
    let stacked =
        "<!-- docvitals: ignore vault/dead-link -->\n<!-- docvitals: ignore vault/dead-anchor -->\n[[One]] [[#Gone]]\n";
    assert_eq!(audit(stacked, &[]), (vec![], 2));
}

#[test]
fn a_comment_in_code_is_only_text() {
    let comment = "<!-- docvitals: ignore-file vault/dead-link -->";
    assert_eq!(
        audit(&format!("[[One]] `{comment}`\n\n```\n{comment}\n```\n"), &[]),
        (vec!["vault/dead-link A.md:1:1".into()], 0)
    );
}

#[test]
fn a_suppression_that_hides_nothing_is_reported_unless_its_rule_did_not_run() {
    let unused = (vec!["general/unused-suppression A.md:3:1".to_owned()], 0);
    for order in ["ignore vault/dead-link", "ignore vault/ded-link", "ignore", "disable vault/dead-link"] {
        assert_eq!(audit(&format!("Text.\n\n<!-- docvitals: {order} -->\n[[A]]\n"), &[]), unused, "{order}");
    }
    let note = "<!-- docvitals: ignore vault/dead-link -->\n[[One]]\n";
    assert_eq!(audit(note, &["--ignore", "vault/dead-link"]), (vec![], 0));
}

#[test]
fn a_comment_is_no_fifth_cursor_line() {
    let project = shop();
    project.replace(STATE, "Phase: 2 of 2", "<!-- docvitals: ignore roadmap/cursor-total -->\nPhase: 2 of 3");
    let run = project.run(&["roadmap"]);
    assert!(run.status == 0 && run.stdout.contains("1 finding suppressed"), "{run:?}");
}

#[test]
fn dispatch_honours_neither_a_suppression_nor_a_baseline() {
    let project = shop();
    project.replace(PLAN, "| S |", "| |").run(&["baseline"]);
    assert_eq!([&["plan", PLAN][..], &["plan", PLAN, "--dispatch"]].map(|it| project.run(it).status), [0, 1]);
    project.remove("docvitals-baseline.json").replace(PLAN, "## Goal", "<!-- docvitals: ignore-file plan -->\n## Goal");
    assert_eq!([&["plan", PLAN][..], &["plan", PLAN, "--dispatch"]].map(|it| project.run(it).status), [0, 1]);
}
