//! The new place of a file, and the fix that writes it.

use super::{GUIDE, NONE, SLOTS, after_move, delete, events, move_file, repository, subjects};
use crate::support::Project;

fn fixable(project: &Project) -> Vec<bool> {
    project.audit(&["docs"]).findings().iter().map(|finding| finding["fixable"] == true).collect()
}

#[test]
fn the_fix_writes_the_new_path_in_the_manner_of_the_old() {
    let guide = "\
`src/docks/slots.py:12`, `./src/docks/slots.py`, `docks/slots.py` and `slots.py`.\r
[slots.py](src/docks/slots.py#L3) and [the counter](./src/docks/slots.py).\r
";
    let project = repository(guide, &[SLOTS]);
    project.write("web/README.md", "[src/docks/slots.py](../src/docks/slots.py)\n").commit("2026-05-05", "Link");
    move_file(&project, SLOTS, "src/docks/stands.py").commit("2026-05-11", "Rename").run(&["fix", "--yes"]);
    assert_eq!(project.read(GUIDE), guide.replace("slots", "stands"));
    assert_eq!(project.read("web/README.md"), "[src/docks/stands.py](../src/docks/stands.py)\n");
    assert_eq!(subjects(&project), NONE);
}

#[test]
fn a_chain_of_moves_is_followed_to_its_end() {
    let project = after_move();
    move_file(&project, "src/docks/stands.py", "lib/stands.py").commit("2026-05-12", "Flatten");
    assert_eq!(events(&project), ["`src/docks/slots.py` was moved to `lib/stands.py`: Call them stands"]);
    delete(&project, "lib/stands.py").commit("2026-05-13", "Drop");
    assert_eq!(events(&project), ["`src/docks/slots.py` was removed: Call them stands"]);
}

#[test]
fn a_move_that_is_not_committed_has_a_fix() {
    let project = repository("See `src/docks/slots.py`.\n", &[SLOTS]);
    move_file(&project, SLOTS, "src/stands.py").run(&["fix", "--yes"]);
    assert_eq!(project.read(GUIDE), "See `src/stands.py`.\n");
}

#[test]
fn a_doubtful_move_has_no_fix() {
    let project =
        repository("`a/copied.py`, `a/empty.py`, `a/sample.py`, `a/changed.py`\n", &["a/copied.py", "a/sample.py"]);
    project.write("a/empty.py", "").append("a/changed.py", 20).commit("2026-05-05", "Add");
    move_file(project.write("c/second.py", project.read("a/copied.py")), "a/copied.py", "b/first.py");
    move_file(&project, "a/empty.py", "b/blank.py");
    move_file(&project, "a/sample.py", "tests/fixtures/sample.py");
    move_file(&project, "a/changed.py", "b/other.py").append("b/other.py", 8).commit("2026-05-11", "Shuffle");
    assert_eq!(fixable(&project), [false; 4]);
    assert_eq!(events(&project)[1..3], ["`a/empty.py` was removed: Shuffle", "`a/sample.py` was removed: Shuffle"]);
}

#[test]
fn a_folder_has_a_new_place_only_if_its_files_went_together_and_never_a_fix() {
    let project = repository("`old/` and `mixed/`\n", &["old/a.py", "old/b.py", "mixed/c.py", "mixed/d.py"]);
    for (old, new) in
        [("old/a.py", "new/a.py"), ("old/b.py", "new/b.py"), ("mixed/c.py", "x/c.py"), ("mixed/d.py", "y/d.py")]
    {
        move_file(&project, old, new);
    }
    project.commit("2026-05-11", "Move");
    assert_eq!(events(&project), ["`old/` was moved to `new/`: Move", "`mixed/` was removed: Move"]);
    assert_eq!(fixable(&project), [false; 2]);
}

#[test]
fn an_entry_of_a_tree_and_a_name_that_needs_escaping_have_no_fix() {
    let project =
        repository("```\nsrc/\n├── a.py\n└── b.py\n```\n\n[b](src/b.py)\n", &["src/a.py", "src/b.py", "src/c.py"]);
    move_file(&project, "src/a.py", "lib/a.py");
    move_file(&project, "src/b.py", "src/b (new).py").commit("2026-05-11", "Move");
    assert_eq!(fixable(&project), [false; 3]);
}
