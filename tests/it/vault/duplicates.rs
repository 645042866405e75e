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
fn a_large_feature_hides_no_pair_that_shares_exactly_half_or_shares_common_files() {
    let project = spine();
    let add = |n: usize, files: &str| {
        let files: Vec<_> = files.split(' ').map(|file| format!("`{file}.py`")).collect();
        add_doc(&project, &format!("Fix - {n}"), &files.join(", "), "");
    };
    let pairs = [
        ("main util x", "main util x"),
        ("a b c", "a b d"),
        ("e f g h", "e f g h i j k l"),
        ("m n o p q r", "m n o p s t"),
    ];
    for (n, (first, second)) in pairs.into_iter().enumerate() {
        add(100 + n, first);
        add(900 + n, second);
    }
    (200..340).for_each(|n| add(n, &format!("{} a{n} b{n}", ["main", "util"][n % 2])));
    assert_eq!(project.found(), [100, 101, 102, 103].map(|n| format!("overlapping-docs Fix - {n}.md:8:21")));
}

#[test]
fn a_cause_is_compared_from_eight_words_on() {
    let rules = |words: usize| {
        let cause: Vec<_> = "dock sensor counts chained bikes twice during rain".split(' ').take(words).collect();
        let (project, body) = (spine(), format!("## Root Cause\n{}.\n", cause.join(" ")));
        project.add(FIX, &body).add(PLAN, &body).rules()
    };
    assert_eq!(rules(7), HEALTHY);
    assert_eq!(rules(8), ["overlapping-docs"]);
}

#[test]
fn remarks_in_a_list_are_no_shared_files() {
    assert_eq!(pair("`a.py`, tests, docs", "`b.py`, tests, docs").found(), HEALTHY);
    assert_eq!(pair("see the diff", "see the diff").found(), HEALTHY);
}

#[test]
fn a_pair_is_placed_on_one_doc_and_shows_the_other() {
    let finding = pair("`a.py`", "`a.py`").finding();
    assert_eq!(finding["message"], "`Fix - A` and `Fix - B` share `a.py`");
    let related: Vec<_> = finding["related"].as_array().unwrap().iter().map(|it| &it["message"]).collect();
    assert_eq!(related, ["shares `a.py` with `Fix - A`"]);
}

#[test]
fn a_fix_and_a_feature_may_not_share_their_files() {
    let project = spine();
    add_doc(&project, "Feature - Stands", "`src/docks/slots.py`", "");
    assert_eq!(project.add(HUB, "\n## Features\n").rules(), ["overlapping-docs"]);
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
