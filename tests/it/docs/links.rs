//! Links, images and headings.

use super::{NONE, after_editing, after_removing, events, field, repository, subjects};

#[test]
fn links_and_images_are_read_in_markdown_and_html() {
    let guide = "\
[a](docs/a.md), ![b](<img/b b.png>), [again](img/b%20b.png \"Title\"), [c][name] and [`docs/a.md`](docs/a.md).

<img src=\"img/d.png\">

[name]: docs/c.md
";
    let project = after_removing(guide, &["docs/a.md", "img/b b.png", "docs/c.md", "img/d.png"]);
    assert_eq!(
        subjects(&project),
        ["docs/a.md", "img/b b.png", "img/b%20b.png", "docs/a.md", "img/d.png", "docs/c.md"]
    );
    assert!(field(&project.audit(&["docs"]), "rule").iter().all(|rule| rule == "docs/stale-path"));
}

#[test]
fn a_link_that_never_worked_needs_no_history_and_gets_a_hint() {
    let run = repository("Read [the tests](TESTING.md).\n", &["docs/TESTING.md"]).audit(&["docs"]);
    assert_eq!(run.places(), ["docs/dead-link AGENTS.md:1:18"]);
    assert!(field(&run, "help")[0].contains("docs/TESTING.md") && run.findings()[0]["commit"].is_null());
}

#[test]
fn a_link_that_may_work_elsewhere_is_left_alone() {
    let guide = "\
[a](../../issues) [b](https://example.com/b.md) [c](/merge/) [d](guide/start) [e](out/e.md) [f]({name}.md)
[g](mailto:g@example.com) [h](api.html) `[i](i.md)` <!-- [j](j.md) -->

```md
[k](k.md)
```
";
    assert_eq!(subjects(repository(guide, &[]).write(".gitignore", "out/\n")), NONE);
}

#[test]
fn a_heading_is_stale_only_if_the_page_had_it() {
    let guide =
        "[a](b.md#tagging) [b](b.md#whats-new) [c](b.md#notes-1) [d](b.md#pinned) [e](b.md#never) [f](b.md#L3)\n";
    let before = "# Tagging\n\n# What's new?\n\n# Notes\n\n# Notes\n\n# Pinned\n";
    let after = "# Publishing\n\n## What's **New**\n\n# Notes\n\n<a id=\"pinned\"></a>\n";
    let expected = ["tagging", "notes-1"].map(|name| format!("the heading `#{name}` was removed from b.md: Tidy up"));
    assert_eq!(events(&after_editing(guide, &[("b.md", before, after)])), expected);
}

#[test]
fn a_link_within_the_page_is_checked_too() {
    let project = repository("[Setup](#setup)\n\n## Setup\n", &[]);
    project.replace(super::GUIDE, "## Setup", "## Installing");
    assert_eq!(events(&project), ["the heading `#setup` was removed from AGENTS.md (not yet committed)"]);
}

#[test]
fn a_sample_link_and_the_pages_of_an_installed_skill_have_no_dead_link() {
    let project = repository("- Example: [schema](mdc:db/schema.sql)\n", &[]);
    for page in [".claude/skills/hire/SKILL.md", ".claude/skills/hire/forms/report.md", ".claude/skills/hire/a.md"] {
        project.write(page, "[Steps](steps.md)\n");
    }
    assert_eq!(field(&project.audit(&["docs"]), "path"), [".claude/skills/hire/SKILL.md"]);
}
