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

/// The list after `src/cart.py` became `src/basket.py` and the fixes were applied, and how many `renamed-file` are left.
fn after_a_rename(files: &str) -> (String, usize) {
    let project = listing(files, &[("src/cart.py", "cart\n")]);
    project.git(&["mv", "src/cart.py", "src/basket.py"]);
    let list = list_after_fix(project.commit("2026-05-10", "Rename"));
    (list, project.rules().iter().filter(|rule| *rule == "renamed-file").count())
}

#[test]
fn a_link_changes_its_label_and_its_address_together_or_not_at_all() {
    for link in ["[src/cart.py](../../../shop/src/cart.py)", "[`src/cart.py:3`](<../../../shop/src/cart.py#L3>)"] {
        assert_eq!(after_a_rename(link), (link.replace("cart", "basket"), 0));
    }
    for link in ["[src/cart.py](https://example.com/blob/1a2b3c4/src/cart.py)", "[see `src/cart.py` here](x.py)"] {
        assert_eq!(after_a_rename(link), (link.into(), 1));
    }
}

#[test]
fn a_line_that_records_a_rename_stays() {
    for (list, findings) in [
        ("`src/cart.py` → `src/basket.py`", 0),
        ("\n- `src/cart.py` (tidied, and renamed to basket.py)", 0),
        ("`src/docks/slots.py` (was `src/old.py`), `src/cart.py` (deleted)", 0),
        ("\n- `src/cart.py` (renamed from `src/trolley.py`)", 1),
        ("\n- `src/cart.py`\n- `src/basket.py`", 1),
    ] {
        assert_eq!(after_a_rename(list), (list.into(), findings));
    }
}

#[test]
fn a_file_that_git_no_longer_tracks_is_not_missing_while_it_is_on_disk() {
    let project = listing("`conf/local.toml`, `conf/`, `.env`", &[("conf/local.toml", "a\n"), (".env", "KEY=\n")]);
    project.write(".gitignore", "conf\n.env\n").write(".env.example", "KEY=\n");
    project.git(&["rm", "--cached", "conf/local.toml", ".env"]);
    assert_eq!(project.commit("2026-05-10", "Stop tracking").found(), HEALTHY);
    assert_eq!(project.remove("conf").rules(), ["missing-file"]);
}

#[test]
fn a_listed_path_matches_in_either_unicode_form() {
    let stored = "cafe\u{301}/men\u{fa}.py";
    for listed in ["`caf\u{e9}/men\u{fa}.py`", "`menu\u{301}.py`", "`caf\u{e9}/`", "`caf\u{e9}/*.py`"] {
        let project = listing(listed, &[(stored, "a\n")]);
        assert_eq!(project.edits(stored, &["2026-05-10", "2026-05-11", "2026-05-12"]).rules(), ["stale-doc"]);
    }
}

#[test]
fn a_file_in_a_submodule_makes_the_check_incomplete() {
    let project = listing("`vendor/money/round.py`", &[]);
    project.append("vendor/money/round.py", 3).commit_in("vendor/money", "2026-05-01", "Start");
    assert_eq!(project.commit("2026-05-02", "Pin").found(), HEALTHY);
    assert_eq!(project.check("staleness"), "incomplete: 1 doc with a file in a submodule");
}

#[test]
fn each_doc_that_lists_a_folder_gets_the_busiest_file_since_its_own_day() {
    let project = listing("`src/docks/`", &[]);
    project.write(PLAN, doc("plan", "2026-05-13", "`src/docks/`"));
    project.edits(SLOTS, &["2026-05-10", "2026-05-11", "2026-05-12", "2026-05-13"]);
    project.edits("src/docks/alerts.py", &["2026-05-14", "2026-05-15", "2026-05-16"]);
    let findings = project.vault(&[]).findings();
    let since: Vec<_> =
        findings.iter().map(|it| it["message"].as_str().unwrap().split_once("and ").unwrap().1).collect();
    assert_eq!(since, ["`src/docks/slots.py` has 4 commits since", "`src/docks/alerts.py` has 3 commits since"]);
}
