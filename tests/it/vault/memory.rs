//! Signposts, and the chain that leads to the memory directory.

use super::*;

const SIGNPOST: &str = "**Spine note:** `~/vault/shop/Docks/Docks.md`";

fn with_memory(text: &str) -> Project {
    let project = spine();
    project.write(MEMORY, text.replace("{home}", &project.shown_home()));
    project
}

#[test]
fn a_signpost_is_a_labelled_path_or_any_path_to_a_hub() {
    for text in [
        "- **spine note**: {home}/vault/shop/Docks/Docks.md (read first)",
        "**Spine note:**\n`shop/Docks/Docks.md`",
        "Read [the hub](~/vault/shop/Docks/Docks.md) first.",
        "See notes.md and/or ~/vault/shop/Docks/Docks.md.",
    ] {
        assert_eq!(with_memory(text).found(), HEALTHY, "{text}");
    }
    assert_eq!(with_memory("").write("../memory/docks.md", SIGNPOST).found(), HEALTHY);
}

#[test]
fn only_the_current_repos_features_need_one() {
    let project = with_memory(&format!("Docks is in `~/vault/shop/Docks/Plan - Alerts.md`.\n```\n{SIGNPOST}\n```\n"));
    project.write("../vault/courier/Routes/Routes.md", "---\ntags:\n  - type/spine\n---\n");
    assert_eq!(project.found(), ["missing-signpost shop/Docks"]);
}

#[test]
fn a_signpost_to_a_feature_that_is_gone_is_dead() {
    let project = with_memory(&format!("{SIGNPOST}\n**Spine note:** `~/vault/shop/Gift Cards/Gift Cards.md`"));
    assert_eq!(project.found(), ["dead-signpost memory/MEMORY.md:2:18"]);
    assert_eq!(project.finding()["subject"], "Gift Cards");
}

#[test]
fn a_signpost_that_misses_the_hub_is_wrong_and_not_also_missing() {
    for path in [
        "vault/shop/Docks/Plan - Alerts.md",
        "old/shop/Docks/Docks.md",
        "vault/store/docks/Hub.md",
        "vault/shop/Docks/",
    ] {
        assert_eq!(
            with_memory(&format!("**Spine note:** `~/{path}`")).found(),
            ["wrong-signpost memory/MEMORY.md:1:18"],
            "{path}"
        );
    }
}

#[test]
fn a_dead_signpost_is_outside_a_features_scope() {
    let project = with_memory(&format!("{SIGNPOST}\n**Spine note:** `~/vault/shop/Fees/Fees.md`"));
    assert_eq!(project.found_with(&["docks"]), HEALTHY);
}

#[test]
fn a_signpost_to_a_note_in_no_feature_is_not_dead() {
    let project = with_memory(&format!("{SIGNPOST}\n**Spine note:** `~/vault/Home.md`"));
    assert_eq!(project.write(HOME, "---\ntags: [type/meta]\n---\n").found(), HEALTHY);
}

#[test]
fn a_feature_in_scope_with_no_signpost_is_given_the_line_to_add() {
    let project = spine();
    project.write("../vault/shop/Maps/Overview.md", "---\ntags:\n  - type/spine\n---\n");
    assert_eq!(
        project.finding()["help"],
        "Add this line to the memory: **Spine note:** `~/vault/shop/Maps/Overview.md`"
    );
    assert_eq!(project.found_with(&["docks"]), HEALTHY);
}

#[test]
fn a_wrong_signpost_is_not_pointed_at_a_hub_that_is_missing() {
    let project = with_memory("**Spine note:** `~/old/shop/Docks/Docks.md`");
    let findings = project.remove(HUB).vault(&["--select", "vault/wrong-signpost"]).findings();
    assert_eq!(findings[0]["fixable"], false);
}

#[test]
fn a_signpost_past_the_part_that_loads_is_noted() {
    let after = |lines: usize, text: &str| with_memory(&format!("{}{text}", "- a\n".repeat(lines)));
    assert_eq!(after(199, SIGNPOST).found(), HEALTHY);
    assert_eq!(after(200, SIGNPOST).found(), ["unloaded-signpost memory/MEMORY.md:201:18"]);
    assert_eq!(after(0, &format!("{}\n{SIGNPOST}", "a".repeat(26_000))).rules(), ["unloaded-signpost"]);
    let topic = after(200, "- [Docks](docks.md)");
    assert_eq!(topic.write("../memory/docks.md", SIGNPOST).found(), ["unloaded-signpost memory/docks.md:1:18"]);
}

#[test]
fn an_unreadable_memory_may_hold_any_signpost() {
    let project = spine();
    assert_eq!(project.write(MEMORY, b"\xff").found(), ["general/unreadable-file memory/MEMORY.md"]);
    assert_eq!(project.check("memory_sync"), "incomplete: MEMORY.md cannot be read");
    assert_eq!(project.check("tags"), "passed");
}

#[test]
fn the_directory_is_found_as_claude_code_finds_it() {
    let project = committed();
    project.git(&["worktree", "add", "-q", "../side"]);
    let looked_in = |variables: &[(&str, &str)]| {
        let mut command = project.command(&["vault", "--no-timestamp", "--format", "json"]);
        let run = Run::of(command.current_dir(project.path("../side/src")).envs(variables.iter().copied()), "");
        let reason = check_of(&run, "memory_sync").replace(&project.shown_home(), "~");
        reason.replace("skipped: there is no memory directory at ", "")
    };
    let slug = project.root.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let (config, name) = (("CLAUDE_CONFIG_DIR", "~/own"), ("CLAUDE_CODE_PROJECT_DIR_NAME", "work"));
    assert_eq!(looked_in(&[name]), format!("~/.claude/projects/{slug}/memory"));
    assert_eq!(looked_in(&[config]), format!("~/own/projects/{slug}/memory"));
    assert_eq!(looked_in(&[config, name]), "~/own/projects/work/memory");
    for (file, folder) in [
        ("../.claude/settings", "user"),
        ("../side/.claude/settings", "shared"),
        ("../side/.claude/settings.local", "local"),
    ] {
        project.write(&format!("{file}.json"), format!(r#"{{"autoMemoryDirectory": "~/{folder}"}}"#));
        assert_eq!(looked_in(&[]), format!("~/{folder}"));
    }
    project.write("../local/MEMORY.md", SIGNPOST);
    assert_eq!(looked_in(&[]), "passed");
    let off = "skipped: Claude Code's auto memory is turned off";
    assert_eq!(looked_in(&[("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1")]), off);
    project.write("../.claude/settings.json", r#"{"autoMemoryEnabled": false}"#);
    assert_eq!(looked_in(&[]), off);
}

#[test]
fn a_long_project_name_is_matched_by_its_start() {
    let project = spine();
    let checkout = format!("../{}/shop", "a".repeat(210));
    let slug = project.write(&format!("{checkout}/a"), "").home.join(&checkout[3..]);
    let slug = slug.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    project.write(&format!("../.claude/projects/{}-1x2y/memory/MEMORY.md", &slug[..200]), SIGNPOST);
    let run = Run::of(project.command(&["vault", "--format", "json"]).current_dir(project.path(&checkout)), "");
    assert_eq!(run.outcome("memory_sync"), "passed");
}

#[test]
fn the_config_can_name_the_directory() {
    let project = spine();
    project.write(
        "notes/MEMORY.md",
        "**Spine note:** `shop/Gift Cards/Gift Cards.md`\n**Spine note:** `shop/Docks/Docks.md`\n",
    );
    project.write("docvitals.toml", "[vault]\nmemory = 'notes'\n");
    let run = project.audit(&["vault", "--vault", "../vault"]);
    assert_eq!(run.places(), ["vault/dead-signpost notes/MEMORY.md:1:18"]);
    assert_eq!(project.audit(&["vault", "--vault", "../vault", "--memory", "../memory"]).places(), [""; 0]);
}
