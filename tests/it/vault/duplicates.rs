//! Overlapping docs and circular clusters.

use super::*;

const CAUSE: &str = "Riders chain extra bikes onto full docks, whose sensors then report impossible counts";

/// Adds a doc, and lists it in the hub.
fn add_doc(project: &Project, name: &str, files: &str, body: &str) {
    let kind = name.split(' ').next().unwrap().to_lowercase();
    project.write(&format!("../vault/shop/Docks/{name}.md"), doc(&kind, "2026-05-04", files) + body);
    project.replace(HUB, "# Docks\n", &format!("# Docks\n[[{name}]]\n"));
}

fn pair(a: &str, b: &str) -> Project {
    let project = spine();
    add_doc(&project, "Fix - A", a, "");
    add_doc(&project, "Fix - B", b, "");
    project
}

#[test]
fn docs_overlap_when_half_of_their_files_are_the_same() {
    assert_eq!(pair("`a.py`", "`./a.py:12`").found(), ["overlapping-docs Fix - A.md:8:21"]);
    assert_eq!(pair("`c.py`, `a.py`, `b.py`", "`a.py`, `b.py`, `d.py`").found(), ["overlapping-docs Fix - A.md:8:29"]);
    for (a, b) in [("`a.py`", "`a.py`, `b.py`"), ("`a.py`, `b.py`", "`a.py`, `b.py`, `c.py`, `d.py`, `e.py`")] {
        assert_eq!(pair(a, b).found(), HEALTHY);
        assert_eq!(pair(a, b).found_with(&["--strict"]), ["overlapping-docs Fix - A.md:8:21"]);
    }
    assert_eq!(pair("`src/**`", "`src/**`").found(), HEALTHY);
    assert_eq!(pair("`a.py`", "`courier:a.py`").found(), HEALTHY);
}

#[test]
fn a_plan_may_share_files_with_another_type_but_not_with_a_plan() {
    let project = spine();
    project.replace(PLAN, "alerts.py", "slots.py");
    assert_eq!(project.found(), HEALTHY);
    add_doc(&project, "Plan - More", "`src/docks/slots.py`", "");
    assert_eq!(project.found(), ["overlapping-docs Plan - Alerts.md:8:21"]);
    assert_eq!(project.replace(PLAN, "tags:", "status: superseded\ntags:").found(), HEALTHY);
}

#[test]
fn similar_causes_overlap_and_pairs_merge_into_a_group() {
    let project = pair("`a.py`", "`a.py`");
    project.add("../vault/shop/Docks/Fix - B.md", &format!("## Root Cause\n{CAUSE}.\n"));
    add_doc(&project, "Fix - C", "`c.py`", &format!("\n> [!bug] {} at night.\n", CAUSE.to_uppercase()));
    add_doc(&project, "Fix - D", "`d.py`", &format!("## Problem\nRiders chain bikes.\n```\n{CAUSE}\n```\n"));
    let finding = project.finding();
    assert_eq!(finding["message"], "`Fix - A`, `Fix - B` and `Fix - C` overlap; two share `a.py`");
    let related = &finding["related"][1];
    assert_eq!((&related["line"], &related["column"]), (&10.into(), &10.into()));
    assert!(
        related["message"].as_str().unwrap().contains("(riders, chain, extra, bikes, onto, full and 6 more)"),
        "{related}"
    );
}

#[test]
fn the_one_pair_in_a_large_feature_is_found() {
    let project = spine();
    for n in 100..300 {
        let own: String =
            (0..12).map(|word| format!("w{}x{word} ", if n == 290 && word < 7 { 110 } else { n })).collect();
        add_doc(
            &project,
            &format!("Fix - {n}"),
            &format!("`{n}.py`, `main.py`"),
            &format!("## Problem\nDock sensor fault {own}"),
        );
    }
    assert_eq!(project.found(), ["overlapping-docs Fix - 110.md:10:1"]);
}

#[test]
fn three_docs_in_a_ring_are_a_cycle_unless_spine_asked_for_the_link() {
    let ring = |closing: &str| {
        let project = spine();
        project.add(FIX, "\n[[Plan - Alerts]]\n").add(PLAN, "\n[[Fix - Last]]\n");
        add_doc(&project, "Fix - Last", "`a.py`", closing);
        project
    };
    let cycle = ["link-cycle 2026-05-04 Fix - Slots.md:10:1"];
    assert_eq!(ring("\n[[2026-05-04 Fix - Slots]]").found(), cycle);
    assert_eq!(ring("\n[[Plan - Alerts]] [[Docks]]").found(), HEALTHY);
    let see_also = ring("## See Also\n[[2026-05-04 Fix - Slots]]");
    assert_eq!(see_also.found(), HEALTHY);
    assert_eq!(see_also.found_with(&["--strict"]), cycle);
    let derived = ring("");
    derived.replace(
        "../vault/shop/Docks/Fix - Last.md",
        "tags:",
        "derived_from: [\"[[2026-05-04 Fix - Slots]]\"]\ntags:",
    );
    assert_eq!(derived.found_with(&["--strict"]), HEALTHY);
}
