//! Features, their hubs, and what a hub must list.

use super::*;

const TAGGED_HUB: &str = "---\ntags:\n  - type/spine\n---\n";

#[test]
fn a_healthy_vault_passes_all_six_checks() {
    let target = committed().vault(&["--require-complete"]).target();
    let outcomes: Vec<_> = target["checks"].as_array().unwrap().iter().map(|check| &check["outcome"]).collect();
    assert_eq!(outcomes, ["passed"; 6]);
    assert_eq!(target["counts"], serde_json::json!({"notes": 3, "links": 2, "features": 1}));
}

#[test]
fn a_feature_with_no_hub_is_one_finding() {
    assert_eq!(spine().remove(HUB).found(), ["missing-spine-note shop/Docks"]);
}

#[test]
fn a_hub_is_named_like_its_folder_or_tagged() {
    for name in ["docks.md", "_Docks.md", "Overview.md"] {
        let project = spine();
        project.remove(HUB).write(&format!("../vault/shop/Docks/{name}"), HUB_TEXT).replace(MEMORY, "Docks.md", name);
        assert_eq!(project.found(), HEALTHY, "{name}");
    }
}

#[test]
fn a_second_hub_is_reported_and_its_links_list_docs() {
    let project = spine();
    project.replace(HUB, "- [[Plan - Alerts]]\n", "");
    project.write("../vault/shop/Docks/Overview.md", format!("{TAGGED_HUB}# More\n[[Plan - Alerts]]"));
    assert_eq!(project.found(), ["duplicate-hub Overview.md:5:1"]);
}

#[test]
fn a_dead_link_in_a_hub_is_a_ghost() {
    assert_eq!(spine().remove(PLAN).found(), ["ghost-link Docks.md:11:3"]);
}

#[test]
fn any_link_that_resolves_lists_a_doc() {
    for link in ["![[plan - alerts#Title]]", "[it](Plan%20-%20Alerts.md)", "[[shop/Docks/Plan - Alerts|it]]"] {
        assert_eq!(spine().replace(HUB, "[[Plan - Alerts]]", link).found(), HEALTHY, "{link}");
    }
    for link in ["`[[Plan - Alerts]]`", "%% [[Plan - Alerts]] %%"] {
        assert_eq!(spine().replace(HUB, "[[Plan - Alerts]]", link).found(), ["unlinked-doc Plan - Alerts.md:6:1"]);
    }
}

#[test]
fn a_namesake_elsewhere_lists_nothing() {
    let project = spine();
    project.write("../vault/Plan - Alerts.md", "---\ntags: [type/plan]\n---\n");
    assert_eq!(project.found(), ["unlinked-doc Plan - Alerts.md:6:1", "ambiguous-link Docks.md:11:3"]);
}

#[test]
fn a_deeper_folder_belongs_to_the_hub_above_unless_it_has_its_own() {
    let project = spine();
    project
        .write("../vault/shop/Docks/Solar/Notes.md", "---\ntags: [type/learned]\n---\n")
        .write("../vault/shop/Docks/map.png", "");
    assert_eq!(project.found(), ["unlinked-doc Solar/Notes.md:1:1"]);
    project.write("../vault/shop/Docks/Solar/Solar.md", format!("{TAGGED_HUB}[[Notes]]"));
    assert_eq!(project.found(), HEALTHY);
}

#[test]
fn a_section_is_needed_for_each_type_that_the_feature_has() {
    assert_eq!(spine().replace(HUB, "## Fixes", "## Fixtures").found(), ["missing-section Docks.md:5:1"]);
    for heading in ["#### FIXES so far", "## 🔧 **Fixes**", "Fixes\n-----"] {
        assert_eq!(spine().replace(HUB, "## Fixes", heading).found(), HEALTHY, "{heading}");
    }
}

#[test]
fn a_doc_listed_only_under_another_type_is_noted() {
    let project = spine();
    project.replace(HUB, "## Plans\n- [[Plan - Alerts]]\n", "### Soon\n- [[Plan - Alerts]]\n## Plans\n");
    assert_eq!(project.found(), ["wrong-section Docks.md:11:3"]);
    assert_eq!(project.add(HUB, "- [[Plan - Alerts]]\n").found(), HEALTHY);
}

#[test]
fn an_unlinked_doc_is_told_where_it_belongs_or_that_no_link_can_name_it() {
    for (name, kind, help) in [
        ("Fix - Crash", "fix", "Link to it under `## Fixes` in the hub."),
        ("Lessons", "learned", "Link to it in the hub."),
        ("Fix - Crash in #412", "fix", "Rename the doc: a link cannot hold its name."),
    ] {
        let project = spine();
        project.write(&format!("../vault/shop/Docks/{name}.md"), doc(kind, "2026-05-04", "`a.py`"));
        assert_eq!(project.finding()["help"], help);
    }
}
