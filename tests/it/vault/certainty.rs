//! A fix needs certainty. Anything less is a suggestion.

use super::*;

#[test]
fn a_link_is_repointed_when_only_the_spelling_of_its_words_differs() {
    for (file, link, fixed) in [
        ("Tide Tables.md", "[[tide_tables]]", "[[Tide Tables]]"),
        ("Tide Tables.md", "[[TideTables]]", "[[Tide Tables]]"),
        ("sea charts/Tide Tables.md", "[[sea-charts/tide-tables]]", "[[Tide Tables]]"),
        ("Release 1.2.md", "[[release-1.2]]", "[[Release 1.2]]"),
        ("pier-map.png", "![[pier map.png]]", "![[pier-map.png]]"),
        ("pier-map.md", "[pier_map.md](pier_map.md)", "[pier-map.md](pier-map.md)"),
        ("2026-02-09 Fix - Rounding.md", "[[Fix - Rounding]]", "[[2026-02-09 Fix - Rounding]]"),
    ] {
        assert_eq!(plain(&[(file, ""), ("Home.md", link)]).fix().read(HOME), fixed);
    }
}

#[test]
fn a_name_that_may_be_another_subject_is_only_suggested() {
    for (file, link) in [
        ("Symmetric Keys.md", "Asymmetric Keys"),
        ("2025/Budget.md", "2026/Budget"),
        ("v1.10.md", "v1.1.0"),
        ("Room 11.md", "Room 1-1"),
        ("Room 1 2.md", "Room 1-2"),
        ("Level 5.md", "Level -5"),
        ("Budget.xlsx", "Budget"),
        ("Resign.md", "Re-sign"),
        ("index.md", "_index"),
        ("Notes on C.md", "Notes on C++"),
        ("2026-02-09 Meeting.md", "Meeting"),
        ("2026-02-09 Fix - Rounding.md", "2026-03-01 Fix - Rounding"),
    ] {
        let finding = plain(&[(file, ""), ("Home.md", &format!("[[{link}]]"))]).finding();
        assert!(finding["fixable"] == false && finding["help"].as_str().unwrap().starts_with("Did you"), "{finding}");
    }
}

#[test]
fn a_hub_is_not_pointed_at_the_namesake_of_another_feature() {
    let project = spine();
    project.write("../vault/shop/Tax/2026-05-01 Fix - Rounding.md", doc("fix", "2026-05-01", "`src/tax.py`"));
    assert!(project.add(HUB, "- [[Fix - Rounding]]\n").fix().read(HUB).ends_with("- [[Fix - Rounding]]\n"));
}

#[test]
fn a_link_follows_a_move_that_git_shows() {
    let project = plain(&[("old/Kiln.md", "Fire it.\n"), ("Home.md", "[[old/Kiln]] [[other/Kiln]]")]);
    project.commit_in("../vault", "2026-05-01", "Start").git_in("../vault", "2026-05-02", &["mv", "old", "new"]);
    assert_eq!(project.commit_in("../vault", "2026-05-02", "Move").fix().read(HOME), "[[Kiln]] [[other/Kiln]]");
}

#[test]
fn a_type_of_the_authors_own_is_not_overwritten() {
    let text = "---\ntags: [type/meeting]\n---\n";
    assert_eq!(spine().write(PLAN, text).fix().read(PLAN), text);
}

#[test]
fn a_signpost_to_another_repo_or_to_a_vault_that_exists_is_not_repointed() {
    for path in ["~/vault/courier/Docks/Docks.md", "~/second/shop/Docks/Docks.md"] {
        let project = spine();
        project.write("../second/shop/Docks/Docks.md", "").replace(MEMORY, "~/vault/shop/Docks/Docks.md", path);
        assert_eq!(project.fix().rules(), ["wrong-signpost"]);
    }
}

#[test]
fn a_signpost_that_is_a_link_changes_its_label_too() {
    let link =
        |vault: &str| format!("**Spine note:** [~/{vault}/shop/Docks/Docks.md](~/{vault}/shop/Docks/Docks.md)\n");
    assert_eq!(spine().write(MEMORY, link("old")).fix().read(MEMORY), link("vault"));
}
