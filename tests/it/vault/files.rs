//! Which vault is audited, which of its files, and what becomes of bad ones.

use super::*;

const DEAD: &str = "[[Gone]]\n";

#[test]
fn the_vault_is_found_by_flag_variable_config_and_default() {
    let project = plain(&[("Home.md", "")]);
    ["flag", "variable", "Documents/SpineVault"]
        .iter()
        .for_each(|it| _ = project.write(&format!("../{it}/Home.md"), ""));
    let path = |flags: &[&str], variable: &str| {
        let mut command = project.command(&[&["vault", "--format", "json"], flags].concat());
        let path = Run::of(command.env("SPINE_VAULT_PATH", variable), "").target()["path"].take();
        path.as_str().unwrap().replace(&project.shown_home(), "~")
    };
    assert_eq!(path(&["--vault", "../flag"], "~/variable"), "~/flag");
    assert_eq!(path(&[], "~/variable"), "~/variable");
    assert_eq!(path(&[], ""), "~/vault");
    project.write("../.spine/config.json", "{");
    assert_eq!(path(&[], ""), "~/Documents/SpineVault");
    assert!(project.run(&["vault"]).stdout.contains("config.json is not JSON"));
}

#[test]
fn any_sign_of_spine_settles_the_dialect() {
    let dialect = |name, text| plain(&[(name, text)]).vault(&[]).target()["dialect"].take();
    assert_eq!(dialect("Trips/Plan - Rome.md", ""), "obsidian");
    assert_eq!(dialect("shop/Docks/Plan - Alerts.md", ""), "spine");
    assert_eq!(dialect("Docks.md", "---\ntags: type/spine\n---\n"), "spine");
    assert_eq!(dialect("Spine Architecture.md", ""), "spine");
    assert_eq!(dialect(".spine/curator-log.md", ""), "spine");
    assert_eq!(spine().add(HUB, DEAD).found_with(&["--dialect", "obsidian"]), ["dead-link Docks.md:12:1"]);
}

#[test]
fn templates_and_excluded_files_are_link_targets_only() {
    let project = plain(&[
        (".obsidian/templates.json", r#"{"folder": "forms/"}"#),
        (".obsidian/app.json", r#"{"userIgnoreFilters": ["Archive/", "/\\.draft\\.md$/"]}"#),
        ("Home.md", "[[Day]] [[Old]] [[Idea.draft]] [[Own]]"),
        ("Forms/Day.md", DEAD),
        ("Archive/Old.md", DEAD),
        ("Idea.draft.md", DEAD),
        ("Formsheets/Own.md", DEAD),
    ]);
    assert_eq!(project.found(), ["dead-link Formsheets/Own.md:1:1"]);
    let notice = "link targets only: 2 notes excluded in Obsidian and 1 note in the template folder";
    assert!(project.run(&["vault"]).stdout.contains(notice));
}

#[test]
fn a_folder_is_audited_if_it_is_a_repos_and_strict_checks_the_tags_of_the_rest() {
    let project = spine();
    project.write("../vault/Recipes/Soups/Leek.md", DEAD);
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.found_with(&["--strict"]), ["missing-tag Recipes/Soups/Leek.md:1:1"]);
    project.write("../vault/Recipes/Index.md", "---\ntags: [type/plan]\n---\n");
    assert_eq!(project.rules(), ["missing-spine-note", "missing-tag", "dead-link"]);
}

#[test]
fn a_vault_within_a_vault_is_audited_once_and_may_link_by_the_outer_ones_paths() {
    let inner = "[[notes/Inner]] [[posts/Post]]\n[[Post]]\n[[Gone]] [[posts/Post#Title]]\n";
    let project = plain(&[
        (".obsidian/app.json", ""),
        ("posts/Post.md", ""),
        ("notes/.obsidian/app.json", ""),
        ("notes/Inner.md", inner),
    ]);
    assert_eq!(project.found(), ["dead-link notes/Inner.md:3:1", "dead-anchor notes/Inner.md:3:10"]);
    let walked = project.audit(&["check", "../vault"]).findings();
    assert_eq!(
        walked.iter().map(|finding| &finding["subject"]).collect::<Vec<_>>(),
        ["Post", "Gone", "posts/Post#Title"]
    );
}

#[test]
fn a_scope_is_a_repo_a_feature_or_both() {
    let project = spine();
    project
        .add(FIX, DEAD)
        .write("../vault/courier/Night Runs/Night Runs.md", "---\ntags:\n- type/spine\n---\n[[Docks]] [[Lost]]");
    for scope in ["SHOP", "docks", "shop/docks/"] {
        assert_eq!(project.found_with(&[scope]), ["dead-link 2026-05-04 Fix - Slots.md:9:1"]);
    }
    assert_eq!(project.found_with(&["night-runs"]), ["ghost-link courier/Night Runs/Night Runs.md:5:11"]);
    assert_eq!(
        check_of(&project.vault(&["courier"]), "memory_sync"),
        "skipped: the scope leaves out this repository, `shop`"
    );
    let run = project.vault(&["Dcoks"]);
    assert_eq!(run.status, 2);
    assert!(run.target()["error"]["hint"].as_str().unwrap().starts_with("Did you mean `Docks`?"));
    assert_eq!(project.vault(&["courier/docks"]).status, 2);
}

#[test]
fn an_unreadable_hub_is_one_finding_and_a_gap() {
    let project = spine();
    project.write(HUB, b"# Docks \xff");
    assert_eq!(project.found(), ["general/unreadable-file Docks.md"]);
    assert_eq!(project.check("spine_integrity"), "incomplete: Docks.md cannot be read");
}

#[test]
fn yaml_past_a_limit_is_refused_by_name() {
    let project =
        plain(&[("Deep.md", &format!("---\na: {}{}\n---\n", "[".repeat(70), "]".repeat(70))), ("Home.md", DEAD)]);
    assert_eq!(project.rules(), ["general/unreadable-file", "dead-link"]);
    assert_eq!(project.check("tags"), "incomplete: Deep.md cannot be read");
}

#[test]
fn suppressions_and_the_configs_excludes_apply() {
    let project = spine();
    project.add(FIX, "\n<!-- docvitals: ignore vault/dead-link -->\n[[Later]]\n");
    project
        .write("../vault/shop/Docks/Scratch.md", DEAD)
        .write("../vault/docvitals.toml", "exclude = [\"Scratch.md\"]\n");
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.vault(&[]).target()["suppressed"], 1);
}

#[test]
#[cfg(unix)]
fn a_named_vault_follows_links_out_and_a_walk_does_not_read_through_them() {
    let project = plain(&[(".obsidian/app.json", "{}"), ("Home.md", "[[Shared]] [[Twin]]"), ("own/Note.md", DEAD)]);
    project.write("../outside/Shared.md", "[[Private]]");
    for (link, target) in [("mounted", "../outside"), ("own/loop", ".."), ("again", "own"), ("Twin.md", "own/Note.md")]
    {
        std::os::unix::fs::symlink(target, project.path("../vault").join(link)).unwrap();
    }
    assert_eq!(project.found(), ["dead-link mounted/Shared.md:1:1", "dead-link own/Note.md:1:1"]);
    let walked = project.audit(&["check", ".."]);
    assert_eq!(walked.findings().len(), 1);
    assert!(!walked.stdout.contains("Private"));
}

#[test]
fn only_a_full_run_with_history_writes_the_timestamp() {
    let stamp = "../vault/.spine/last-health-timestamp";
    let is_written = |project: &Project, flags: &[&str]| {
        assert!(project.audit(&[&["vault"], flags].concat()).status < 2);
        project.path(stamp).exists()
    };
    assert!(!is_written(&spine(), &[]));
    let project = committed();
    for flags in [&["docks"][..], &["--ignore", "vault/dead-link"], &["--no-timestamp"], &["--dialect", "obsidian"]] {
        assert!(!is_written(&project, flags), "{flags:?}");
    }
    assert!(is_written(&project, &[]));
    assert_eq!(project.read(stamp), "2026-06-30T12:00:00Z\n");
}
