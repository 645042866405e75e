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
