//! Keeps the manual true.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use docvitals::Rule;
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::Project;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|page| page.extension().is_some_and(|it| it == "md")).chain([repository().join("README.md")]).collect()
}

#[test]
fn the_rule_reference_is_current() {
    let mut page = String::from(
        "# Rules\n\n<!-- Generated from the rule pages in src/ by `DOCVITALS_REGENERATE=1 cargo test`. -->\n\n\
         `docvitals explain RULE` prints the same text. Every example runs as a test; a `history` block is one commit a line.\n\n\
         | Rule | Severity | Fires when |\n|---|---|---|\n",
    );
    for rule in Rule::all() {
        writeln!(
            page,
            "| [`{}`](#{}) | {} | {} |",
            rule.id(),
            rule.id().replace('/', ""),
            rule.severity(),
            rule.summary()
        )
        .unwrap();
    }
    for rule in Rule::all() {
        let explanation =
            rule.explanation().replace("\n## Bad\n", "\n### Bad\n").replace("\n## Good\n", "\n### Good\n");
        write!(page, "\n## {}\n\n{explanation}", rule.id()).unwrap();
    }
    let path = repository().join("docs/rules.md");
    if std::env::var_os("DOCVITALS_REGENERATE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run `DOCVITALS_REGENERATE=1 cargo test`");
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    for page in pages() {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "the README omits {name}");
        for event in Parser::new_ext(&fs::read_to_string(&page).unwrap(), Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            let file = dest_url.split('#').next().unwrap();
            assert!(file.contains(':') || page.parent().unwrap().join(file).exists(), "{name} links to {file}");
        }
    }
}

#[test]
fn the_command_reference_names_every_command_and_flag() {
    let reference = fs::read_to_string(repository().join("docs/commands.md")).unwrap();
    let project = Project::new();
    let help = project.run(&["--help"]).stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        lines.filter_map(|line| line[2..].split(' ').next()).filter(|it| !["", "help"].contains(it)).collect();
    assert!(commands.contains(&"check"), "{help}");
    for command in commands {
        assert!(reference.contains(&format!("`{command}")), "docs/commands.md omits {command}");
        let help = project.run(&[command, "--help"]).stdout;
        for flag in help.split([' ', '\n', ',']).filter(|word| word.starts_with("--") && *word != "--help") {
            let flag = flag.trim_end_matches(|c: char| !c.is_alphabetic());
            assert!(reference.contains(flag), "docs/commands.md omits {flag}");
        }
    }
}

#[test]
fn the_configs_in_the_manual_load() {
    let project = Project::with(&[("empty/.keep", "")]);
    let mut loaded = 0;
    for page in ["configuration.md", "templates.md", "adopting.md"] {
        let text = fs::read_to_string(repository().join("docs").join(page)).unwrap();
        for block in text.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            let run = project.write("sample.toml", block).run(&[
                "check",
                "empty",
                "--allow-empty",
                "--config",
                "sample.toml",
            ]);
            assert_eq!(run.status, 0, "{page}: {run:?}");
            loaded += 1;
        }
    }
    assert!(loaded >= 3);
}

/// Ids and default severities are promised, so a change to either must show in review.
#[test]
fn the_rule_ids_are_the_released_ones() {
    let rules: Vec<_> = Rule::all().map(|rule| format!("{} {}", rule.id(), rule.severity())).collect();
    insta::assert_snapshot!(rules.join("\n"), @"
    roadmap/missing-doc critical
    roadmap/invalid-config major
    roadmap/setup-unfinished info
    roadmap/tracked-trace info
    roadmap/cursor-shape major
    roadmap/cursor-status major
    roadmap/cursor-date major
    roadmap/cursor-stale info
    roadmap/phase-entry major
    roadmap/phase-gap major
    roadmap/phase-duplicate major
    roadmap/nonstandard-spelling info
    roadmap/progress-mismatch info
    roadmap/traceability-table major
    roadmap/requirement-status major
    roadmap/requirement-phase major
    roadmap/unassigned-requirement info
    roadmap/cursor-total major
    roadmap/cursor-range major
    roadmap/status-drift major
    roadmap/skipped-phase info
    roadmap/unfinished-milestone info
    roadmap/orphan-dir major
    roadmap/dir-name major
    roadmap/dir-collision major
    roadmap/orphan-summary info
    roadmap/plan-gap info
    roadmap/cursor-behind minor
    roadmap/requirement-checkbox minor
    roadmap/unknown-requirement minor
    roadmap/requirement-moved minor
    roadmap/unfinished-plan info
    roadmap/stale-progress info
    roadmap/shipped-version info
    plan/no-frontmatter critical
    plan/frontmatter-field minor
    plan/invalid-frontmatter minor
    plan/missing-section major
    plan/ambiguous-section minor
    plan/no-phases major
    plan/unsized-phase major
    plan/sequencing-mismatch major
    plan/phase-numbering minor
    plan/dependency-cycle minor
    plan/abstract-phase major
    plan/doubtful-phase minor
    plan/fork-options critical
    plan/fork-field major
    plan/fork-layout minor
    plan/no-risks major
    plan/risk-impact minor
    plan/risk-mitigation minor
    plan/no-criteria major
    plan/vague-criterion major
    plan/doubtful-criterion minor
    plan/broken-reference minor
    plan/placeholder-sections major
    plan/leftover-marker major
    plan/no-goal minor
    plan/no-steps minor
    plan/no-validation minor
    plan/unfailing-check minor
    plan/home-path minor
    plan/wave-conflict minor
    plan/wave-order minor
    vault/coverage-gap minor
    vault/stale-doc minor
    vault/missing-file minor
    vault/future-date minor
    vault/renamed-file info
    vault/unparsed-file-entry info
    vault/overlapping-docs minor
    vault/link-cycle minor
    vault/missing-spine-note critical
    vault/ghost-link critical
    vault/unlinked-doc major
    vault/missing-section major
    vault/dead-link minor
    vault/dead-anchor minor
    vault/duplicate-hub minor
    vault/wrong-section info
    vault/ambiguous-link info
    vault/missing-tag major
    vault/wrong-tag major
    vault/invalid-frontmatter major
    vault/hidden-hub info
    vault/missing-signpost minor
    vault/dead-signpost major
    vault/wrong-signpost major
    vault/unloaded-signpost info
    docs/stale-path minor
    docs/stale-anchor minor
    docs/dead-link minor
    docs/stale-command minor
    docs/stale-symbol minor
    spec/missing-doc minor
    spec/duplicate-number minor
    spec/duplicate-id minor
    spec/unknown-reference minor
    spec/uncovered-requirement minor
    spec/open-subtask minor
    spec/unticked-parent minor
    general/unreadable-file major
    general/unused-suppression info
    ");
}

/// The faults that need this repository's history are left out, since a copy of the source may have none.
#[test]
fn the_example_has_its_faults_on_any_day() {
    let example = repository().join("examples");
    let of_history = "docs,vault/coverage-gap,vault/stale-doc,vault/missing-file,vault/renamed-file";
    for now in ["2027-01-01T00:00:00Z", "2040-01-01T00:00:00Z"] {
        let arguments = ["check", example.to_str().unwrap(), "--ignore", of_history, "--format", "json", "--now", now];
        let findings = Project::new().run(&arguments).findings();
        let rules: Vec<_> = findings.iter().map(|finding| finding["rule"].as_str().unwrap()).collect();
        let expected = [
            "roadmap/status-drift",
            "plan/unfailing-check",
            "plan/vague-criterion",
            "vault/ghost-link",
            "spec/unknown-reference",
        ];
        assert_eq!(rules, expected, "{now}");
    }
}
