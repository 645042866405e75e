//! Frontmatter and `type/*` tags.

use super::*;

fn plan_with(frontmatter: &str) -> Project {
    let project = spine();
    project.write(PLAN, format!("---\n{frontmatter}\n---\n# Alerts\n"));
    project
}

#[test]
fn every_spelling_that_obsidian_reads_passes() {
    for tags in [
        "tags: type/plan",
        "tags: [a, \"#Type/Plan\"]",
        "Tags:\n- type/plan\n- type/plan",
        "{\"tags\": [\"type/plan\"]}",
    ] {
        assert_eq!(plan_with(tags).found(), HEALTHY, "{tags}");
    }
}

#[test]
fn a_missing_tag_is_placed_on_the_tags_key_or_the_title() {
    assert_eq!(plan_with("title: A\ntags: [docks]").found(), ["missing-tag Plan - Alerts.md:3:1"]);
    assert_eq!(plan_with("title: A").found(), ["missing-tag Plan - Alerts.md:4:1"]);
    assert_eq!(spine().write(HOME, "").found(), ["missing-tag Home.md:1:1"]);
}

#[test]
fn a_tag_in_the_wrong_place_has_its_own_message() {
    for (frontmatter, at, cause) in [
        ("tags: docks, type/plan", "2:14", "in one string"),
        ("tag: type/plan", "2:6", "under `tag`"),
        ("tags:\n  - #type/plan", "3:6", "YAML comment"),
        ("title: A\n---\nAbout #type/plan\n", "4:8", "in its body"),
    ] {
        let project = plan_with(frontmatter);
        assert_eq!(project.found(), [format!("missing-tag Plan - Alerts.md:{at}")]);
        assert!(project.finding()["message"].as_str().unwrap().contains(cause), "{frontmatter}");
    }
}

#[test]
fn a_tag_must_fit_the_prefix_or_the_hubs_role_and_stand_alone() {
    assert_eq!(plan_with("tags: [type/fix]").found(), ["wrong-tag Plan - Alerts.md:2:8"]);
    assert_eq!(plan_with("tags: [type/spine]").found(), ["wrong-tag Plan - Alerts.md:2:8"]);
    assert_eq!(plan_with("tags: [type/plan, type/fix]").found(), ["wrong-tag Plan - Alerts.md:2:19"]);
    assert_eq!(spine().replace(HUB, "type/spine", "type/feature").found(), ["wrong-tag Docks.md:3:5"]);
    assert_eq!(spine().write(HOME, "---\ntags: [type/anything]\n---\n").found(), HEALTHY);
}

#[test]
fn broken_yaml_is_one_finding_and_the_body_is_still_read() {
    let project = plan_with("title: Plan: alerts");
    project.add(PLAN, "[[Gone]]");
    assert_eq!(project.found(), ["invalid-frontmatter Plan - Alerts.md:2:12", "dead-link Plan - Alerts.md:5:1"]);
    assert_eq!(project.vault(&[]).findings()[0]["severity"], "major");
    assert_eq!(plain(&[("Home.md", "---\na: 1\na: 2\n---\n")]).finding()["severity"], "minor");
}

#[test]
fn a_hubs_tag_that_spines_index_misses_is_noted() {
    assert_eq!(spine().replace(HUB, "\n  - type/spine", " [type/spine]").found(), ["hidden-hub Docks.md:2:8"]);
    assert_eq!(spine().replace(HUB, "type/spine", "\"type/spine\"").found(), ["hidden-hub Docks.md:3:6"]);
}

#[test]
fn a_wrong_tag_says_what_it_contradicts() {
    let message = "`Plan - Alerts` is tagged `type/fix`, but its name says plan";
    assert_eq!(plan_with("tags: [type/fix]").finding()["message"], message);
    let message = "`Docks` is tagged `type/fix`, but is its feature's hub";
    assert_eq!(spine().replace(HUB, "type/spine", "type/fix").finding()["message"], message);
}

#[test]
fn spines_root_note_is_told_its_own_tag() {
    let finding = spine().write("../vault/Spine Architecture.md", "# Spine\n").finding();
    assert_eq!(finding["help"], "Add `- type/meta` to the list under `tags:`.");
}
