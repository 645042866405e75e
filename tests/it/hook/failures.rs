//! Bad input and bad surroundings never block the agent, and the records stay where they belong.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::fixtures::*;
use super::{Session, assert_says, configured, plugin};
use crate::support::{BINARY, Run};

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn bad_input_gets_exit_status_zero_and_no_answer() {
    let project = shop();
    let nested = "[".repeat(100_000);
    let inputs = [
        "",
        "not json",
        "[]",
        "{}",
        &nested,
        r#"{"hook_event_name": "Stop", "session_id": 7}"#,
        r#"{"hook_event_name": "Later", "session_id": "a"}"#,
        r#"{"hook_event_name": "SessionStart", "session_id": "a", "cwd": "no/such/folder"}"#,
        r#"{"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": {"file_path": "a\u0000.md"}}"#,
    ];
    for input in inputs {
        let run = Run::of(&mut project.command(&["hook", "--no-such-flag"]), input);
        assert_eq!((run.status, run.stdout.as_str()), (0, ""), "{input}");
    }
}

#[test]
fn a_broken_config_is_told_once_and_blocks_nothing() {
    let project = shop();
    let session = Session::start(&project);
    project.write("docvitals.toml", "no-such-key = 1\n");
    assert_says(session.edit(ROADMAP), &["could not check", "docvitals.toml"]);
    assert_eq!(session.edit(ROADMAP), None);
    let warning = session.send("Stop", json!({})).unwrap();
    assert_eq!(warning.as_object().unwrap().keys().collect::<Vec<_>>(), ["systemMessage"]);
    assert_eq!(session.stop(), None);
}

#[test]
fn a_damaged_record_is_no_record() {
    let project = shop();
    let session = Session::start(&project);
    fs::write(children(&project.home.join("plugin-data/sessions"))[0].join("start.json"), "{").unwrap();
    tick(&project, 1);
    assert_eq!(session.stop(), None);
}

#[test]
fn with_nowhere_to_write_edits_are_still_checked() {
    let project = shop();
    project.write("../plugin-data", "a file where the folder should be");
    let session = Session::unseen(&project);
    let start = Run::of(&mut configured(&project, "SessionStart"), &session.event("SessionStart", json!({})));
    assert_eq!((start.status, start.stdout.as_str()), (0, ""));
    tick(&project, 1);
    assert_says(session.edit(ROADMAP), &["PAR-01"]);
    assert_eq!(session.stop(), None);
}

#[test]
fn a_session_id_is_never_a_path_and_the_project_is_not_written_to() {
    let project = shop();
    let id = format!("../../shop/{}", "x".repeat(500));
    let session = Session { id: &id, ..Session::unseen(&project) };
    session.begin("startup");
    tick(&project, 1);
    assert_says(session.stop(), &["PAR-01"]);
    assert_eq!(children(&project.home.join("plugin-data/sessions")).len(), 1);
    assert_eq!(project.git(&["status", "--porcelain"]), "M .planning/ROADMAP.md");
}

#[test]
fn outside_the_plugin_the_record_goes_to_the_users_cache() {
    let project = shop();
    let (session, cache) = (Session::unseen(&project), project.home.join("cache"));
    let send =
        |name| Run::of(project.command(&["hook"]).env("XDG_CACHE_HOME", &cache), &session.event(name, json!({})));
    send("SessionStart");
    tick(&project, 1);
    assert_eq!(send("Stop").json()["decision"], "block");
    assert_eq!(children(&cache.join("docvitals/sessions")).len(), 1);
}

#[cfg(unix)]
#[test]
fn old_records_are_removed_and_nothing_else() {
    let project = shop();
    Session::start(&project);
    let sessions = project.home.join("plugin-data/sessions");
    let (old, foreign) = (children(&sessions).remove(0), sessions.join("not-a-session"));
    fs::create_dir(&foreign).unwrap();
    for folder in [&old, &foreign] {
        fs::File::open(folder).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    for id in ["second", "third"] {
        Session { id, ..Session::unseen(&project) }.begin("startup");
    }
    assert_eq!((old.exists(), foreign.exists(), children(&sessions).len()), (false, true, 3));
}

#[cfg(unix)]
#[test]
fn without_the_program_the_start_says_how_to_install_it() {
    let project = shop();
    let programs = project.home.join("bin");
    fs::create_dir(&programs).unwrap();
    let inherited = std::env::var_os("PATH").unwrap();
    let cat = std::env::split_paths(&inherited).map(|folder| folder.join("cat")).find(|cat| cat.exists()).unwrap();
    std::os::unix::fs::symlink(cat, programs.join("cat")).unwrap();
    let hooks = plugin::json("plugin/hooks/hooks.json");
    let explain = || {
        let mut shell = project.isolated("/bin/sh");
        shell.args(["-c", hooks["hooks"]["SessionStart"][0]["hooks"][1]["command"].as_str().unwrap()]);
        let run = Run::of(shell.env("PATH", &programs).env("CLAUDE_PLUGIN_ROOT", plugin::path("plugin")), "{}");
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        run
    };
    assert!(explain().json()["systemMessage"].as_str().unwrap().contains("cargo install --path ."));
    std::os::unix::fs::symlink(BINARY, programs.join("docvitals")).unwrap();
    assert_eq!(explain().stdout, "");
}

#[cfg(unix)]
#[test]
fn a_git_that_hangs_at_the_start_costs_no_audit_its_comparison() {
    use std::os::unix::fs::PermissionsExt;

    let project = shop();
    let hub = "notes/shop/parcels/Parcels.md";
    project.write("notes/.spine/config.json", "{}").write(hub, "---\ntags: [type/spine]\n---\n[[Old Ghost]]\n");
    project.commit("2026-06-01", "Add notes").write("../slow/git", "#!/bin/sh\nexec /bin/sleep 3\n");
    fs::set_permissions(project.path("../slow/git"), fs::Permissions::from_mode(0o755)).unwrap();
    let session = Session::unseen(&project);
    let mut start = project.command(&["hook"]);
    start.env("PATH", project.home.join("slow")).env("CLAUDE_PLUGIN_DATA", project.home.join("plugin-data"));
    Run::of(start.env("DOCVITALS_HOOK_TIMEOUT", "1"), &session.event("SessionStart", json!({})));
    let record = children(&project.home.join("plugin-data/sessions")).remove(0);
    assert!(record.join("start-roadmap.json").exists() && !record.join("start-vault.json").exists());
    tick(&project, 1);
    project.write(hub, project.read(hub) + "[[New Ghost]]\n");
    assert_says(session.stop(), &["2 faults", "PAR-01", "New Ghost"]);
}
