//! A finding that moved with its file is not new.

use proptest::prelude::*;

use super::*;
use crate::support::seeded;

fn rename(project: &Project, old: &str, new: &str) {
    std::fs::create_dir_all(project.path(new).parent().unwrap()).unwrap();
    std::fs::rename(project.path(old), project.path(new)).unwrap();
}

#[test]
fn a_moved_plan_keeps_its_old_findings_and_shows_its_new_one() {
    let project = faulty_shop();
    rename(&project, PLAN, "plans/sending back.md");
    assert_eq!(rules(&since(&project, "main")), [""; 0]);
    project.replace("plans/sending back.md", "## Goal", "## Musings").commit(DAY, "Move the plan");
    assert_eq!(rules(&since(&project, "main")), ["plan/missing-section"]);
}

#[test]
fn whole_targets_can_move() {
    let project = faulty_shop();
    project.remove(".planning/PROJECT.md").commit(DAY, "Lose a file");
    rename(&project, ".planning", "apps/shop/.planning");
    rename(&project, "vault", "notes");
    let run = project.audit(&["check", "--since", "HEAD", "--select", "roadmap,vault/dead-link"]);
    assert_eq!((rules(&run), preexisting(&run)), (vec![], 3));
}

#[test]
fn a_subject_that_names_the_note_follows_its_new_name() {
    let project = faulty_shop();
    project.remove("src/orders.rs").commit(DAY, "Drop the orders");
    rename(&project, NOTE, "vault/shop/Orders/Fix - Paid Twice.md");
    project.replace(HUB, "Double Charge", "Paid Twice");
    assert_eq!(rules(&since(&project, "HEAD")), [""; 0]);
}

#[test]
fn a_copy_is_new_and_so_is_an_unrelated_replacement() {
    let project = faulty_shop();
    project.write("docs/copy.md", project.read(PLAN));
    assert_eq!(since(&project, "main").findings()[0]["path"], "docs/copy.md");
    project
        .remove("docs")
        .write("docs/other.md", "---\ntype: plan\n---\n## Validation Strategy\n\n- Everything behaves nicely\n");
    assert!(rules(&since(&project, "main")).contains(&"plan/vague-criterion".to_owned()));
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn moving_padding_and_new_line_ends_bring_nothing_new(name in "[a-z]{1,6}(/[a-zé ]{1,6}x)?", padding in 0..9_usize, crlf: bool) {
        let project = faulty_shop();
        let text = project.read(PLAN).replace("## Goal", &format!("{}## Goal", "\n".repeat(padding)));
        project.remove(PLAN).write(&format!("plans/{name}.md"), text.replace('\n', if crlf { "\r\n" } else { "\n" }));
        let run = project.audit(&["check", "plans", "--since", "main"]);
        prop_assert_eq!((run.findings().len(), preexisting(&run)), (0, 1));
    }
}
