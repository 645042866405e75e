//! The frontmatter and its fields.

use super::*;

#[test]
fn none_is_one_critical_finding() {
    let project = classic();
    project.write(PLAN, CLASSIC.split_once("---\n\n").unwrap().1);
    assert_eq!(project.found(), ["no-frontmatter 1:1"]);
    assert_eq!(project.each("severity"), ["critical"]);
}

#[test]
fn one_that_is_unclosed_or_misplaced_is_called_that() {
    assert_eq!(edited("11\n---\n", "11\n").each("message"), ["the frontmatter is never closed"]);
    let project = edited("---\ntitle", "Draft\n\n---\ntitle");
    assert_eq!(project.found(), ["no-frontmatter 3:1"]);
    assert_eq!(project.each("help"), ["Move it to the first line."]);
}

#[test]
fn each_missing_field_is_minor() {
    for line in CLASSIC.lines().skip(1).take(7) {
        let project = edited(&format!("{line}\n"), "");
        let finding = project.finding();
        assert_eq!(project.found(), ["frontmatter-field 1:1"]);
        assert_eq!([&finding["subject"], &finding["severity"]], [line.split(':').next().unwrap(), "minor"]);
    }
}

#[test]
fn a_malformed_field_is_found_on_its_line() {
    for (old, new, line, severity) in [
        ("title: Smart locks", "title: ''", 2, "minor"),
        ("type: plan", "type: design", 3, "major"),
        ("status: review", "status: half-done", 4, "minor"),
        ("owner: fleet-team", "owner:", 5, "minor"),
        ("[locks]", "[]", 6, "minor"),
        ("[locks]", "locks", 6, "minor"),
        ("2026-05-04", "2026-02-30", 7, "minor"),
        ("2026-05-04", "4 May 2026", 7, "minor"),
        ("2026-05-11", "2026-05-03", 8, "minor"),
    ] {
        let project = edited(old, new);
        assert_eq!(project.found(), [format!("frontmatter-field {line}:1")], "{new}");
        assert_eq!(project.each("severity"), [severity], "{new}");
    }
}

#[test]
fn harmless_spellings_pass() {
    for (old, new) in [
        ("status: review", "status: \"Review\" # since May"),
        ("owner: fleet-team", "owner: team:fleet\nlinks: [a, b]"),
        ("tags: [locks]", "tags:\n  - locks"),
        ("2026-05-11", "'2026-05-04'"),
    ] {
        assert_eq!(edited(old, new).found(), READY, "{new}");
    }
}

#[test]
fn invalid_yaml_is_one_finding_and_its_lines_are_still_checked() {
    let project = edited("updated: 2026-05-11\n", "updated: 2026-05-11\nsignoff: round 2: agreed\n");
    assert_eq!(project.found(), ["invalid-frontmatter 9:17"]);
    project.replace(PLAN, "status: review", "status: soon");
    assert_eq!(project.found(), ["frontmatter-field 4:1", "invalid-frontmatter 9:17"]);
}

#[test]
fn a_missing_field_marks_the_opening_line_and_shows_what_to_add() {
    let finding = edited("type: plan\n", "").finding();
    assert_eq!((&finding["end_line"], &finding["end_column"]), (&1.into(), &4.into()));
    assert_eq!(finding["help"], "Add `type: plan`.");
}

#[test]
fn a_malformed_field_says_what_it_is_and_what_was_expected() {
    for (old, new, message) in [
        ("type: plan", "type: design", "`type` is \"design\"; expected `plan`"),
        ("fleet-team", "{team: fleet}", "`owner` is a mapping; expected some text"),
        ("fleet-team", "[fleet, billing]", "`owner` is a list; expected some text"),
        ("[locks]", "\"[locks]\"", "`tags` is the text \"[locks]\"; expected a list with at least one item"),
        ("2026-05-04", "20260504", "`created` is \"20260504\"; expected a real date, as YYYY-MM-DD"),
    ] {
        assert_eq!(edited(old, new).each("message"), [message]);
    }
}

#[test]
fn an_empty_type_is_only_minor() {
    assert_eq!(edited("type: plan", "type:").each("severity"), ["minor"]);
}

#[test]
fn a_list_that_breaks_the_yaml_is_not_also_the_wrong_shape() {
    assert_eq!(edited("[locks]", "[@locks]").each("rule"), ["plan/invalid-frontmatter"]);
    let project = edited("[locks]", "locks\nsignoff: round 2: agreed");
    assert_eq!(project.each("rule"), ["plan/frontmatter-field", "plan/invalid-frontmatter"]);
}
