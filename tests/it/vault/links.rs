//! Which links count, where they lead, and what a dead one suggests.

use super::*;

fn with_home(text: &str) -> Project {
    let kiln = "---\naliases: [Oven]\n---\n# Kiln\n## Firing: *slow*\n### Cone 6\nHot. ^a1-b\n\n[^n]: A note.\n";
    let others = [
        "Node 22.4.md",
        "img/glaze.png",
        "Raku Kiln.md",
        "Cre\u{300}me.md",
        "2026-01-05 Glaze Tests.md",
        ".trash/Old.md",
    ];
    plain(&[&[("Home.md", text), ("pots/Kiln.md", kiln)], &others.map(|name| (name, ""))[..]].concat())
}

#[test]
fn every_form_of_a_live_link_passes() {
    let text = "\
[[Kiln]] [[kiln.MD]] [[pots/Kiln]] [[/pots/Kiln]] [[./pots/Kiln]] [[ Kiln | text ]] ![[glaze.png|200]] ![[glaze.png#x]]
[[Kiln#firing slow]] [[Kiln#Firing: *slow*#Cone 6]] [[Kiln#^A1-b]] [[Kiln#[^n]|n]] [[#Here]] [[Node 22.4]] [[Crème]]
[a](Raku%20Kiln.md) [b](<Raku Kiln>) [c](pots/Kiln.md#Cone%206) [[Raku\u{a0}Kiln]] [d](https://example.com/x) [e](mailto:a@example.com)

| [[Kiln\\|oven]] |
|---|

# Here
";
    let project = with_home(text);
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.vault(&[]).target()["counts"]["links"], 20);
}

#[test]
fn a_link_that_obsidian_cannot_follow_is_dead() {
    let links = [
        "[[Oven]]",
        "[[glaze]]",
        "[[pots]]",
        "[[ots/Kiln]]",
        "[[/Kiln]]",
        "[[Old]]",
        "[[Kiln.js]]",
        "[a](Gone.md)",
        "![[x.png]]",
    ];
    let expected: Vec<_> = (1..=links.len()).map(|line| format!("dead-link Home.md:{line}:4")).collect();
    assert_eq!(with_home(&links.map(|link| format!("é: {link}\n")).concat()).found(), expected);
}

#[test]
fn a_missing_heading_or_block_is_a_dead_anchor() {
    let project = with_home("[[Kiln#Cone 6#Firing slow]]\n[[Kiln#^a1]]\n[[#Nowhere]]\n[a](Kiln.md#cone-6)\n");
    assert_eq!(project.found(), [1, 2, 3, 4].map(|line| format!("dead-anchor Home.md:{line}:1")));
    assert_eq!(project.vault(&[]).findings()[3]["help"], "Did you mean `#Cone 6`?");
}

#[test]
fn a_chain_of_headings_goes_down_and_onward() {
    for chain in ["Glaze#Fire", "Glaze#Early", "C# tips"] {
        let project = with_home(&format!("[[#{chain}]]\n### Early\n## Glaze\n## Fire\n## C# tips\n"));
        assert_eq!(project.found(), ["dead-anchor Home.md:1:1"], "{chain}");
    }
}

#[test]
fn a_block_id_stands_apart_at_the_end_of_a_line_of_prose() {
    for (id, text) in [("2", "The area is r^2"), ("a", "See ^a first"), ("a", "```\nx ^a\n```"), ("", "Up ^")] {
        assert_eq!(with_home(&format!("[[#^{id}]]\n\n{text}\n")).found(), ["dead-anchor Home.md:1:1"], "{text}");
    }
}

#[test]
fn text_that_obsidian_does_not_render_holds_no_link() {
    let text = "\
---
up: [[A]]
about: see [[A]] too
---
`[[A]]` \\[[A]] %% [[A]] %% <!-- [[A]] --> $[[A]]$

> ```
> [[A]]
> ```

    [[A]]

<div>
[[A]]
</div>

$$
- x

[[A]]
$$

%%
<div>[[A]]</div>
%%

[[Counted]] %% [[A]] %%
";
    assert_eq!(with_home(text).found(), ["dead-link Home.md:27:1"]);
}

#[test]
fn links_count_in_properties_callouts_footnotes_and_between_prices() {
    let text = "---\nup: \"[[A]]\"\nsee:\n  - '[b](B.md)'\n---\n> [!tip] [[C]]\n\nFrom $5, as [[D]] says ($10).[^1]\n\n[^1]: [[E]]\n";
    assert_eq!(
        with_home(text).found(),
        ["2:6", "4:6", "6:10", "8:13", "10:7"].map(|at| format!("dead-link Home.md:{at}"))
    );
}

#[test]
fn the_root_wins_and_then_the_linking_notes_folder() {
    let project = plain(&[("a/Home.md", "[[Kiln#A]]"), ("a/deep/Kiln.md", "# A"), ("b/Kiln.md", "# B")]);
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.write("../vault/Kiln.md", "# Root").found(), ["dead-anchor a/Home.md:1:1"]);
}

#[test]
fn a_markdown_link_to_a_folder_or_to_code_beside_the_vault_passes() {
    let project = with_home("[a](pots/) [b](/pots) [c](../shop/main.py)\n[d](../shop/gone.py)\n");
    assert_eq!(project.write("main.py", "").found(), ["dead-link Home.md:2:1"]);
}

#[test]
fn a_dead_link_suggests_what_was_meant() {
    for (link, help, is_fixable) in [
        ("Oven", "That is an alias, which Obsidian does not follow. Link to `Kiln`.", true),
        ("Glaze Tests", "Did you mean `2026-01-05 Glaze Tests`?", false),
        ("old/Kiln", "Did you mean `Kiln`?", false),
        ("raku-kiln", "Did you mean `Raku Kiln`?", true),
        ("Raku Klin", "Did you mean `Raku Kiln`?", false),
        ("glaze", "Did you mean `glaze.png`?", false),
        ("Kilt", "Did you mean `Kiln`?", false),
        ("Node 22.5", "Create the file, or correct or remove the link.", false),
    ] {
        let finding = with_home(&format!("[[{link}]]")).finding();
        assert_eq!(
            (&finding["subject"], &finding["help"], &finding["fixable"]),
            (&link.into(), &help.into(), &is_fixable.into())
        );
    }
}

#[test]
fn a_name_with_a_hash_is_named_as_the_cause() {
    let finding = plain(&[("Home.md", "[[Crash in #412]]"), ("Crash in #412.md", "")]).finding();
    assert_eq!(finding["help"], "A link ends at `#`, so none can reach `Crash in #412`. Rename that file.");
}

#[test]
fn a_name_that_fits_several_files_is_noted_away_from_them() {
    let project = spine();
    project.write("../vault/Ideas/Plan - Alerts.md", "---\ntags: [type/plan]\n---\n");
    assert_eq!(project.found(), HEALTHY);
    project.write(HOME, "---\ntags: [type/meta]\n---\n[[Plan - Alerts]] [[Docks/Plan - Alerts]]\n");
    assert_eq!(project.found(), ["ambiguous-link Home.md:4:1"]);
}

#[test]
fn a_plain_vault_may_have_namesakes() {
    assert_eq!(plain(&[("Home.md", "[[Kiln]]"), ("a/Kiln.md", ""), ("b/Kiln.md", "")]).found(), HEALTHY);
}

#[test]
fn a_dead_anchor_names_the_note_that_lacks_it() {
    assert_eq!(with_home("[[Kiln#^gone]]").finding()["message"], "`Kiln` has no block `^gone`");
    assert_eq!(with_home("[[#Gone]]").finding()["message"], "this note has no heading `Gone`");
}
