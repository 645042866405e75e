//! `docvitals affected`.

use serde_json::json;

use crate::fixtures::{NOTE, PLAN, shop};
use crate::support::{Project, Run};

fn documents(project: &Project, arguments: &[&str]) -> Vec<String> {
    let json = project.audit(&[&["affected"], arguments].concat()).json();
    json["citations"].as_array().unwrap().iter().map(|it| it["path"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn it_gives_the_citing_line_and_how_far_a_note_is_behind() {
    let project = shop();
    project
        .append("src/orders.rs", 5)
        .commit("2026-06-05", "Round")
        .append("src/orders.rs", 5)
        .commit("2026-06-06", "Tax");
    insta::assert_snapshot!(project.run(&["affected", "src/orders.rs", "src/other.rs"]).stdout, @"
    src/orders.rs
      docs/returns.md:17 (plan)
        `src/orders.rs` knows only paid orders.
      vault/shop/Orders/Fix - Double Charge.md:8 (note, 2 commits behind)
        **Files changed:** `src/orders.rs`
    ");
    let json = project.audit(&["affected", "src/orders.rs"]).json();
    let note = json!({
        "file": "src/orders.rs", "kind": "note", "path": NOTE, "line": 8, "column": 21,
        "text": "**Files changed:** `src/orders.rs`", "commits_behind": 2,
    });
    assert_eq!((&json["schema"], &json["citations"][1]), (&json!(1), &note));
}

#[test]
fn with_no_file_it_takes_the_uncommitted_changes_from_anywhere_in_the_checkout() {
    let project = shop();
    assert_eq!(project.run(&["affected"]).stdout, "No file has changed.\n");
    project.git(&["mv", "src/orders.rs", "src/sales.rs"]);
    assert_eq!(documents(&project, &[]), [PLAN, NOTE]);
    let from_below = Run::of(project.command(&["affected"]).current_dir(project.path("src")), "");
    assert!(from_below.stdout.contains("returns.md:17") && from_below.stdout.contains("Charge.md:8"), "{from_below:?}");
}

#[test]
fn since_takes_the_commits_after_a_revision() {
    let project = shop();
    project
        .append("src/orders.rs", 5)
        .commit("2026-06-05", "Round")
        .append("src/tax.rs", 5)
        .commit("2026-06-06", "Tax");
    assert_eq!(documents(&project, &["--since", "HEAD~1"]), [""; 0]);
    assert_eq!(documents(&project, &["--since", "HEAD~2"]), [PLAN, NOTE]);
    for revision in ["--since=nowhere", "--since=--output=leak"] {
        assert_eq!(project.run(&["affected", revision]).status, 2);
    }
}

#[test]
fn it_says_where_it_could_not_look() {
    let project = Project::new();
    assert!(project.run(&["affected"]).stderr.contains("this is not a git checkout"));
    assert!(project.run(&["affected", "a.rs"]).stdout.contains("no vault was found"));
    assert_eq!(project.run(&["affected", "a.rs", "--vault", "gone"]).status, 2);
}
