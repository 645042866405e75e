//! Decision forks, in each layout. The section's body starts on line 41.

use super::*;

/// The same two forks, the first open and the second locked. Each `«»` holds something that a test takes out.
const LAYOUTS: [&str; 6] = [
    "> Settle these on the pull request.\n\n\
     ### Fork F1: Radio\n- **Context:** One charge.\n- **Options:** (b) masts«; (a) cellular»\n\
     - **Lean:** (a), as (b) needs permits«· **Ratifier:** Fleet lead» · **Status:** open, leaning (a)\n\n\
     ### Fork F2: Fee\n- **Context:** Strays.\n- **Options:** **(a)** flat · **(b)** by distance\n\
     - **Lean:** (a)\n- **Ratifier:** Finance\n- **Status:** **locked** 2026-05-10",
    "### Fork F1: Radio\n\n**Context:** One charge.\n\n**Options:**\n\n**(a)** Cellular.\n\n«**(b)** Masts.»\n\n\
     **Lean:** (a), not (b).\n\n**Status:** reopened\n\n«**Ratifier:** Fleet lead»\n\n\
     ### Fork F2: Fee — **LOCKED (a)**\n\n**Context:** Strays.\n\n**Options:**\n\n**(a)** Flat.\n\n**(b)** By distance.\n\n\
     **Decision:** (a)\n\n**Rationale:** Simple.\n\n**Ratifier:** Finance",
    "### F1 — Radio · *Status: leaning (a)*\n**Question:** Which radio?\n- **(a) Cellular** — **LEAN.**\n«- (b) Masts.»\n\n\
     **Rationale for (a):** No permits. «**Ratifier:** Fleet lead.»\n\n\
     ### F2 — Fee · *Status: locked*\n**Question:** Which fee?\n- (a) Flat. **LEAN.**\n- (b) By distance.\n\n\
     **Ratifier:** Finance\n\n### F3 — Colour · **DROPPED**\n\nNobody minds.",
    "- **F1 — Radio.** Context: one charge. Options: (a) cellular«; (b) masts». Lean: (a).\n  «Ratifier: fleet lead.» Status: open.\n\
     - **F2 — Fee.** *Context:* strays. *Options:* (a) flat; (b) by distance. *Lean:* (a). *Ratifier:* finance. *Status:*\n  locked.",
    "| ID | Question | Options | Lean | Ratifier | Status |\n|-|-|-|-|-|-|\n\
     | **F1** | Which radio? | cellular« · masts» | Cellular | «Fleet lead» | open |\n\
     | **F2** | Which fee? | (a) flat · (b) by distance | (a) | Finance | locked |",
    "**Fork 1 — Radio**\n\nContext: one charge. «Ratifier: fleet lead.» Status: open.\n\n- **1a (recommended):** cellular\n«- 1b: masts»\n\n\
     ### Fork 2: Fee\n\n**Background:** Strays.\n\n**Options:**\n- A: flat\n- B: by distance\n\n\
     **RECOMMENDATION:** Option A.\n\n**Ratified by:** Finance\n\n**Status:** ratified",
];

/// The layout without its `nth` marked piece.
fn without(layout: &str, nth: Option<usize>) -> Project {
    let kept = layout.split(['«', '»']).enumerate().filter(|(at, _)| Some(*at) != nth.map(|nth| 2 * nth + 1));
    with_section("Decision Forks", &kept.map(|(_, text)| text).collect::<String>())
}

#[test]
fn complete_forks_pass_in_every_layout() {
    for layout in LAYOUTS {
        let project = without(layout, None);
        assert_eq!(project.found(), READY, "{layout}");
        assert_eq!(project.counts(["forks", "forks_open", "forks_locked"]), [2, 1, 1], "{layout}");
    }
}

#[test]
fn a_lost_option_or_ratifier_is_found_in_every_layout() {
    for layout in LAYOUTS {
        let mut messages = [0, 1].map(|nth| without(layout, Some(nth)).each("message"));
        messages.sort();
        let expected =
            ["fork F1 has no Ratifier, so nobody can lock it", "fork F1 lists only one option; expected at least two"];
        assert_eq!(messages.concat(), expected, "{layout}");
    }
}

#[test]
fn each_missing_field_has_its_severity() {
    for (old, severity) in [
        ("Fork F1: ", "minor"),
        ("- **Context:** A lock must last a season on one charge.\n", "major"),
        ("A lock must last a season on one charge.", "major"),
        ("- **Lean:** (a), as it needs no permits.\n", "major"),
        ("- **Ratifier:** Fleet lead\n", "major"),
        ("- **Status:** open\n", "minor"),
    ] {
        let project = edited(old, "");
        assert_eq!(project.found(), ["fork-field 41:1"], "{old}");
        assert_eq!(project.each("severity"), [severity], "{old}");
    }
}

#[test]
fn a_locked_fork_must_keep_its_rejected_option() {
    let project = edited("  - **(b)** Long-range radio, which needs masts\n", "");
    project.replace(PLAN, "**Status:** open", "**Status:** locked").replace(
        PLAN,
        "no permits",
        "no permits, unlike (b)",
    );
    assert_eq!(project.found(), ["fork-options 41:1"]);
    assert!(project.each("help")[0].starts_with("Keep the rejected option"));
}

#[test]
fn a_decision_is_a_lean_unless_strict() {
    let project = edited("**Lean:**", "**Decision:**");
    assert_eq!(project.found(), READY);
    assert_eq!(project.found_with(&["--strict"]), ["fork-field 41:1"]);
}

#[test]
fn a_ratifier_above_a_table_serves_every_row() {
    let table = "| ID | Decision | Options | Locked choice |\n|-|-|-|-|\n| F1 | Radio | cellular · masts | Masts |";
    let project = with_section("Decision Forks", &format!("All locked by the fleet lead.\n\n{table}"));
    assert_eq!((project.found(), project.counts(["forks_locked"])), (vec![], [1]));
    assert_eq!(with_section("Decision Forks", table).found(), ["fork-field 43:1"]);
}

#[test]
fn a_table_without_options_is_one_finding() {
    let table = "Ratifier: the fleet lead.\n\n| ID | Decision | Locked choice |\n|-|-|-|\n\
                 | F1 | Radio | Masts |\n| F2 | Fee | Flat |";
    assert_eq!(with_section("Decision Forks", table).found(), ["fork-options 43:1"]);
}

#[test]
fn an_unknown_layout_is_one_finding_and_no_pass() {
    for body in ["1. Cellular or masts?\n2. Which fee?", "### Radio\n\nCellular or masts.\n\n### Fee\n\nFlat or not."] {
        let run = with_section("Decision Forks", body).plan(&[]);
        assert_eq!(short(&run), ["fork-layout 41:1"]);
        assert_eq!(run.target()["complete"], false);
    }
}

#[test]
fn a_comma_parts_bare_names_only() {
    let listed = "\n  - **(a)** Cellular, which works everywhere\n  - **(b)** Long-range radio, which needs masts";
    assert_eq!(edited(listed, " Cellular, masts").found(), READY);
    assert_eq!(edited(listed, " Cellular, which works everywhere").found(), ["fork-options 41:1"]);
}

#[test]
fn a_summary_of_the_forks_adds_none() {
    let project = edited("### Fork F1", "| Fork | Status |\n|-|-|\n| F1 | open |\n\n### Fork F1");
    assert_eq!((project.found(), project.counts(["forks"])), (vec![], [1]));
}

#[test]
fn a_fork_is_called_by_its_id_or_else_by_its_title() {
    assert_eq!(edited("- **Status:** open\n", "").each("subject"), ["F1"]);
    let finding = edited("Fork F1: ", "").finding();
    assert_eq!(finding["subject"], "Radio");
    assert_eq!(finding["message"], "the fork \"Radio\" has no id, so a review cannot refer to it");
}
