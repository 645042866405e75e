//! What each fix writes.

use super::*;

const FIXES: &str = "## Fixes\n- [[2026-05-04 Fix - Slots]]\n";
const PLANS: &str = "## Plans\n- [[Plan - Alerts]]\n";

#[test]
fn an_unlinked_doc_is_listed_under_its_section_which_is_added_if_need_be() {
    let start = HUB_TEXT.split("## ").next().unwrap();
    for (before, after) in [
        (format!("## Fixes\n\n{PLANS}"), format!("{FIXES}\n{PLANS}")),
        (format!("## Fixes\nNone yet.\n\n{PLANS}"), format!("{FIXES}\nNone yet.\n\n{PLANS}")),
        (format!("{PLANS}## Fixes"), format!("{PLANS}{}", FIXES.trim_end())),
        (
            format!("## Fixes\n\n* One\n  * two\n\nMore.\n### Old\n{PLANS}"),
            format!("## Fixes\n\n* One\n  * two\n* [[2026-05-04 Fix - Slots]]\n\nMore.\n### Old\n{PLANS}"),
        ),
        (format!("#{PLANS}"), format!("#{FIXES}\n#{PLANS}")),
        (format!("{FIXES}## Notes\n"), format!("{FIXES}\n{PLANS}\n## Notes\n")),
        ("## See Also\n".into(), format!("{FIXES}\n{PLANS}\n## See Also\n")),
        ("Prose".into(), format!("Prose\n\n{FIXES}\n{PLANS}")),
        (format!("[[Plan - Alerts]]\n\n{FIXES}"), format!("[[Plan - Alerts]]\n\n{FIXES}\n## Plans\n")),
    ] {
        let project = spine();
        assert_eq!(project.write(HUB, format!("{start}{before}")).fix().read(HUB), format!("{start}{after}"));
        assert_eq!(project.found(), HEALTHY);
    }
}

#[test]
fn a_doc_with_a_namesake_is_listed_by_its_path() {
    let project = spine();
    project.write("../vault/Plan - Alerts.md", "---\ntags: [type/plan]\n---\n").replace(
        HUB,
        "- [[Plan - Alerts]]\n",
        "",
    );
    assert!(project.fix().read(HUB).ends_with("## Plans\n- [[shop/Docks/Plan - Alerts]]\n"));
}

#[test]
fn a_tag_is_written_in_the_style_of_its_neighbours() {
    for (before, after) in [
        ("tags:\n- a # why\ndate: 2026-05-04", "tags:\n- a # why\n- type/plan\ndate: 2026-05-04"),
        ("tags:\n    - 'a'", "tags:\n    - 'a'\n    - 'type/plan'"),
        ("tags: [a, \"b\" ]", "tags: [a, \"b\", \"type/plan\" ]"),
        ("tags: []", "tags: [type/plan]"),
        ("tags: a", "tags: [a, type/plan]"),
        ("tags: # none\ntitle: A", "tags: # none\n  - type/plan\ntitle: A"),
        ("tags:", "tags:\n  - type/plan"),
        ("tags: null", "tags: [type/plan]"),
        ("tags:\n  - ", "tags:\n  - \n  - type/plan"),
        ("title: A", "title: A\ntags:\n  - type/plan"),
        ("{\"tags\": [\"a\"]}", "{\"tags\": [\"a\", \"type/plan\"]}"),
        ("tags: [a, \"#type/fix\"]", "tags: [a, \"#type/plan\"]"),
        ("tags: a, b", "tags: a, b"),
        ("tags: [type/fix, type/plan]", "tags: [type/fix, type/plan]"),
    ] {
        assert_eq!(
            spine().write(PLAN, format!("---\n{before}\n---\n")).fix().read(PLAN),
            format!("---\n{after}\n---\n")
        );
    }
    assert_eq!(spine().write(PLAN, "# Alerts\n").fix().read(PLAN), "---\ntags:\n  - type/plan\n---\n# Alerts\n");
    assert_eq!(spine().write(HOME, "# Home\n").fix().read(HOME), "# Home\n");
}

#[test]
fn a_dead_link_keeps_its_label_and_anchor_when_it_is_repointed() {
    let kiln = ("pots/Raku Kiln.md", "---\naliases: [Oven]\n---\n# Firing\n");
    for (before, after) in [
        ("![[ Raku_Kiln#Firing|it]]", "![[ Raku Kiln#Firing|it]]"),
        ("The [[oven]].", "The [[Raku Kiln|oven]]."),
        ("| [[Oven]] |\n|---|\n", "| [[Raku Kiln\\|Oven]] |\n|---|\n"),
        ("[it](pots/raku-kiln.md#Firing \"Title\")", "[it](pots/Raku%20Kiln.md#Firing \"Title\")"),
        ("---\nup: '[[raku-kiln]]'\n---\n", "---\nup: '[[Raku Kiln]]'\n---\n"),
        ("[[Raku_Kiln#Cooling]]", "[[Raku_Kiln#Cooling]]"),
    ] {
        assert_eq!(plain(&[kiln, ("Home.md", before)]).fix().read(HOME), after);
    }
    let twins = plain(&[("a/Kiln.md", ""), ("b/Kiln.md", ""), ("Home.md", "[[c/Kiln]]")]);
    assert_eq!(twins.finding()["fixable"], false);
}

#[test]
fn a_renamed_path_keeps_its_line_numbers() {
    let project = committed();
    project.replace(FIX, "src/docks/slots.py", "./src/docks/slots.py:12").git(&["mv", SLOTS, "src/stands.py"]);
    assert!(project.commit("2026-05-10", "Move").fix().read(FIX).ends_with("`./src/stands.py:12`\n"));
}

#[test]
fn a_new_hub_lists_every_doc() {
    let project = spine();
    project.remove(HUB).write("../vault/shop/Docks/Lessons.md", "---\ntags: [type/learned]\n---\n");
    let start = "---\ntitle: Docks\ntags:\n  - shop\n  - docks\n  - type/spine\n---\n# Docks\n";
    let rest = format!(
        "\n{FIXES}\n## Features\n\n## Architecture\n\n{PLANS}\n## Decisions\n\n## Other notes\n- [[Lessons]]\n"
    );
    assert_eq!(project.fix().read(HUB), format!("{start}{rest}"));
    assert_eq!(project.found(), HEALTHY);
}

#[test]
fn a_wrong_signpost_keeps_its_tilde() {
    let project = spine();
    let right = project.read(MEMORY);
    assert_eq!(project.replace(MEMORY, "~/vault", "~/old vault").fix().read(MEMORY), right);
}
