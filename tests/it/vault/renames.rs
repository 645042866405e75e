//! Which moves count as renames, and how a listed path follows one.

use super::*;

/// A doc that lists `files`, in a checkout that has the given files too.
fn listing(files: &str, contents: &[(&str, &str)]) -> Project {
    let project = spine();
    for (path, text) in contents {
        project.write(path, text);
    }
    project.write(FIX, doc("fix", "2026-05-04", files));
    project.append(SLOTS, 30).append("src/docks/alerts.py", 30).commit("2026-05-01", "Start");
    project
}

fn list_after_fix(project: &Project) -> String {
    project.fix().read(FIX).split_once("**Files changed:** ").unwrap().1.trim_end().to_owned()
}

#[test]
fn two_empty_files_are_not_a_rename() {
    for stranger in ["logs/.gitkeep", "logs/__init__.py"] {
        let project = listing("`coupons/__init__.py`", &[("coupons/__init__.py", "")]);
        project.remove("coupons").write(stranger, "").commit("2026-05-10", "Drop coupons");
        assert_eq!(project.rules(), ["missing-file"]);
    }
}

#[test]
fn files_of_equal_content_follow_their_own_folders() {
    for text in ["", "from .core import *\n"] {
        let files = [("a/__init__.py", text), ("a/one.py", "one\n"), ("b/__init__.py", text), ("b/two.py", "two\n")];
        let project = listing("`a/__init__.py`, `b/__init__.py`", &files);
        project.git(&["mv", "a", "z"]);
        project.git(&["mv", "b", "y"]);
        assert_eq!(list_after_fix(project.commit("2026-05-10", "Move")), "`z/__init__.py`, `y/__init__.py`");
    }
}

#[test]
fn a_rename_that_changes_the_name_and_much_of_the_content_has_no_fix() {
    let licence = "# A line of the licence.\n".repeat(12);
    let project = listing("`src/coupons.py`", &[("src/coupons.py", &(licence.clone() + &"coupon = 1\n".repeat(14)))]);
    project.remove("src/coupons.py").write("src/mail.py", licence + &"letter = 2\n".repeat(14));
    let finding = project.commit("2026-05-10", "Drop coupons, add mail").finding();
    assert_eq!((&finding["rule"], &finding["fixable"]), (&"vault/renamed-file".into(), &false.into()));
}

#[test]
fn edited_renames_are_found_in_a_commit_that_is_too_large_for_git() {
    let project = listing("`old/f7.js`, `old/f8.js`", &[]);
    let text = |number: usize| (0..8).map(|line| format!("let value_{number} = {line};\n")).collect::<String>();
    (0..1002).for_each(|number| _ = project.write(&format!("old/f{number}.js"), text(number)));
    project.commit("2026-05-02", "Add the scripts").remove("old");
    for number in (0..1002).filter(|number| *number != 8) {
        project.write(&format!("new/g{number}.ts"), text(number) + "export {};\n");
    }
    project.commit("2026-05-10", "Port the scripts");
    assert_eq!(list_after_fix(&project), "`new/g7.ts`, `old/f8.js`");
    assert_eq!(project.rules(), ["missing-file"]);
}

#[test]
fn a_commit_that_blame_ignores_does_not_age_a_doc() {
    let project = committed();
    assert_eq!(project.edits(SLOTS, &["2026-05-10", "2026-05-11", "2026-05-12"]).rules(), ["stale-doc"]);
    let hash = project.git(&["rev-parse", "HEAD"]).to_uppercase();
    project.write(".git-blame-ignore-revs", format!("# Reformat\r\n{hash} # all of it\r\n"));
    assert_eq!(project.found(), HEALTHY);
}
