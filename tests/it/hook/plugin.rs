//! The plugin's files against the fields that Claude Code documents, and its skills against the program.

use std::fs;
use std::path::{Path, PathBuf};

use docvitals::Rule;
use serde_json::Value;
use yaml_rust2::YamlLoader;

use super::fixtures::*;

const SKILLS: [&str; 4] = ["cad-health", "plan-health-audit", "spine-health", "update-docs"];

pub fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

pub fn json(file: &str) -> Value {
    serde_json::from_slice(&fs::read(path(file)).unwrap()).unwrap()
}

fn skill(name: &str) -> String {
    fs::read_to_string(path(&format!("plugin/skills/{name}/SKILL.md"))).unwrap()
}

#[track_caller]
fn assert_fields(object: &Value, required: &[&str], optional: &[&str]) {
    assert!(required.iter().all(|key| object.get(key).is_some()), "{object} lacks one of {required:?}");
    for key in object.as_object().unwrap().keys() {
        assert!(required.contains(&key.as_str()) || optional.contains(&key.as_str()), "{key} is not documented");
    }
}

#[test]
fn the_marketplace_leads_to_the_plugin_of_this_version() {
    let marketplace = json(".claude-plugin/marketplace.json");
    assert_fields(&marketplace, &["name", "owner", "plugins"], &["metadata"]);
    assert_fields(&marketplace["owner"], &["name"], &["email"]);
    let entry = &marketplace["plugins"][0];
    assert_fields(entry, &["name", "source"], &["description"]);

    let folder = entry["source"].as_str().unwrap().strip_prefix("./").unwrap();
    let plugin = json(&format!("{folder}/.claude-plugin/plugin.json"));
    let optional = ["version", "description", "author", "homepage", "repository", "license", "keywords"];
    assert_fields(&plugin, &["name"], &optional);
    assert_eq!(plugin["name"], entry["name"]);
    // Users get a changed plugin only when this changes.
    assert_eq!(plugin["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_hooks_have_documented_fields_and_match_the_editing_tools() {
    let file = json("plugin/hooks/hooks.json");
    assert_fields(&file, &["hooks"], &["description"]);
    assert_fields(&file["hooks"], &["SessionStart", "PreToolUse", "PostToolUse", "Stop"], &[]);
    for (event, groups) in file["hooks"].as_object().unwrap() {
        let [group] = &groups.as_array().unwrap()[..] else { panic!("the replay runs one group of {event}") };
        assert_fields(group, &["hooks"], if event.ends_with("ToolUse") { &["matcher"] } else { &[] });
        assert_fields(&group["hooks"][0], &["type", "command", "args", "timeout"], &[]);
        assert_eq!(group["hooks"][0]["type"], "command");
    }
    let tools: Vec<_> = file["hooks"]["PostToolUse"][0]["matcher"].as_str().unwrap().split('|').collect();
    assert!(tools.contains(&"Edit") && tools.contains(&"Write"));
}

#[test]
fn each_skill_has_documented_frontmatter_and_says_how_to_install() {
    for name in SKILLS {
        let text = skill(name);
        let (frontmatter, body) = text.strip_prefix("---\n").unwrap().split_once("\n---\n").unwrap();
        let fields = YamlLoader::load_from_str(frontmatter).unwrap().remove(0);
        for (key, value) in fields.as_hash().unwrap() {
            assert!(["name", "description", "argument-hint", "allowed-tools"].contains(&key.as_str().unwrap()));
            assert!(value.as_str().unwrap().len() <= 1024, "{name}: {key:?}");
        }
        assert_eq!(fields["name"].as_str(), Some(name));
        assert!(body.contains("cargo install --path .") && body.lines().count() < 500, "{name}");
        // An injected command that fails, as a missing program does, aborts the skill.
        assert!(!body.contains("!`"), "{name}");
    }
}

#[test]
fn every_command_and_rule_that_a_skill_names_works() {
    for name in SKILLS {
        let (project, text) = (shop_with_vault(), skill(name));
        project.write("AGENTS.md", "# Shop\n");
        let spans: Vec<_> = text.split('`').skip(1).step_by(2).collect();
        let commands: Vec<_> = spans.iter().filter_map(|span| span.strip_prefix("docvitals ")).collect();
        assert!(commands.len() >= 3, "{name}");
        for command in commands {
            let arguments = command.split_whitespace().map(|word| match word {
                "FILE" => PLAN,
                "RESULT" => "lenses/result.md",
                "FOLDER" => ".planning",
                "VAULT" => VAULT,
                "RULE" => "roadmap/cursor-total",
                "RULES" => "roadmap/cursor-total,vault/missing-tag",
                word => word,
            });
            let run = project.run(&arguments.collect::<Vec<_>>());
            assert_eq!(run.status, 0, "{command}: {run:?}");
        }
        spans.iter().filter(|span| span.starts_with("plan/")).for_each(|rule| _ = Rule::find(rule).unwrap());
    }
}

#[cfg(feature = "mcp")]
#[test]
fn the_configured_server_answers() {
    let server = &json("plugin/.mcp.json")["mcpServers"]["docvitals"];
    assert_fields(server, &["command", "args"], &[]);
    assert_eq!(server["command"], "docvitals");
    let arguments: Vec<_> = server["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    let ping = r#"{"jsonrpc": "2.0", "id": 1, "method": "ping"}"#;
    let run = crate::support::Run::of(&mut shop().command(&arguments), ping);
    assert_eq!(run.json()["result"], serde_json::json!({}));
}
