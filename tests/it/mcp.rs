//! Drives `docvitals mcp` over stdio.
#![cfg(feature = "mcp")]

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::hook::fixtures::*;
use crate::support::{Project, Run, seeded};

fn exchange(project: &Project, lines: &[String]) -> Vec<Value> {
    let run = Run::of(&mut project.command(&["mcp"]), &(lines.join("\r\n") + "\n"));
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn request(method: &str, params: Value) -> String {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string()
}

fn ask(project: &Project, method: &str, params: Value) -> Value {
    exchange(project, &[request(method, params)]).remove(0)
}

#[track_caller]
pub fn call(project: &Project, tool: &str, arguments: Value) -> Value {
    let result = &ask(project, "tools/call", json!({ "name": tool, "arguments": arguments }))["result"];
    assert_eq!(result["isError"], false, "{result}");
    let text = result["content"][0]["text"].as_str().unwrap();
    assert!(text.len() < 25_000, "{} bytes", text.len());
    assert_eq!(serde_json::from_str::<Value>(text).unwrap(), result["structuredContent"]);
    result["structuredContent"].clone()
}

fn column(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn the_handshake_agrees_on_a_revision() {
    let project = Project::new();
    for (asked, agreed) in [("2025-06-18", "2025-06-18"), ("2024-11-05", "2024-11-05"), ("1999-01-01", "2025-11-25")] {
        let reply = ask(&project, "initialize", json!({ "protocolVersion": asked, "capabilities": {} }));
        assert_eq!(reply["result"]["protocolVersion"], agreed);
        assert_eq!(reply["result"]["serverInfo"]["name"], "docvitals");
    }
}

#[test]
fn a_request_may_name_its_own_revision() {
    let project = Project::new();
    let meta = |revision| json!({ "_meta": { "io.modelcontextprotocol/protocolVersion": revision } });
    for method in ["server/discover", "tools/list"] {
        let result = &ask(&project, method, meta("2026-07-28"))["result"];
        assert!(result["resultType"] == "complete" && result["ttlMs"] == 0 && result["cacheScope"] == "public");
    }
    let error = &ask(&project, "tools/list", meta("2099-01-01"))["error"];
    assert!(error["code"] == -32022 && error["data"]["supported"][0] == "2026-07-28", "{error}");
}

#[test]
fn every_tool_has_schemas_and_is_read_only() {
    let tools = &ask(&Project::new(), "tools/list", json!({}))["result"]["tools"];
    assert_eq!(column(tools, "name"), ["check", "audit_plan", "explain", "affected", "preview_fixes"]);
    for tool in tools.as_array().unwrap() {
        assert!(tool["inputSchema"]["type"] == "object" && tool["outputSchema"]["type"] == "object", "{tool}");
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        let properties = tool["inputSchema"]["properties"].as_object().unwrap();
        assert!(properties.values().all(|property| property["description"].is_string()), "{tool}");
    }
}

#[test]
fn a_bad_message_gets_the_protocols_error_and_the_server_carries_on() {
    let cases = [
        ("{not json".to_owned(), -32700, Value::Null),
        ("[".repeat(10_000), -32700, Value::Null),
        ("[]".into(), -32600, Value::Null),
        ("7".into(), -32600, Value::Null),
        (r#"{"id": "a", "method": "ping"}"#.into(), -32600, json!("a")),
        (r#"{"jsonrpc": "2.0", "id": {}, "method": "ping"}"#.into(), -32600, Value::Null),
        (request("resources/list", json!({})), -32601, json!(1)),
        (request("ping", json!(3)), -32602, json!(1)),
        (request("tools/call", json!({ "name": "fix" })), -32602, json!(1)),
        (request("tools/call", json!({ "name": "check", "arguments": [] })), -32602, json!(1)),
    ];
    for (line, code, id) in cases {
        let replies = exchange(&Project::new(), &[line.clone(), request("ping", json!({}))]);
        assert_eq!((&replies[0]["error"]["code"], &replies[0]["id"]), (&json!(code), &id), "{line}");
        assert_eq!(replies[1]["result"], json!({}));
    }
}

#[test]
fn notifications_and_responses_get_no_reply_even_in_a_batch() {
    let notification = r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#;
    let response = r#"{"jsonrpc": "2.0", "id": null, "error": {"code": -32700, "message": "?"}}"#;
    let batch = format!("[{notification}, {}]", request("ping", json!({})));
    let replies = exchange(&Project::new(), &[notification.into(), response.into(), String::new(), batch]);
    assert_eq!(replies, [json!([{ "jsonrpc": "2.0", "id": 1, "result": {} }])]);
}

#[test]
fn a_call_that_cannot_be_served_says_why_to_the_model() {
    let cases = [
        ("check", json!({}), "Found no .planning"),
        ("check", json!({ "users_vault": true }), "Found no vault"),
        ("check", json!({ "path": "." }), "unknown field `path`"),
        ("check", json!({ "directory": "nowhere" }), "is not a folder"),
        ("preview_fixes", json!({ "select": ["status-drfit"] }), "roadmap/status-drift"),
        ("audit_plan", json!({}), "missing field `text`"),
        ("audit_plan", json!({ "text": "A shopping list." }), "plan"),
        ("explain", json!({ "rule": "\u{1b}[2J" }), "unknown rule `\\u{1b}[2j`"),
        ("affected", json!({ "files": ["a"], "since": "main" }), "not both"),
    ];
    for (tool, arguments, why) in cases {
        let result = &ask(&Project::new(), "tools/call", json!({ "name": tool, "arguments": arguments }))["result"];
        assert_eq!(result["isError"], true, "{tool} {arguments}");
        assert!(result["content"][0]["text"].as_str().unwrap().contains(why), "{result}");
    }
}

#[test]
fn check_gives_the_command_lines_findings() {
    let project = shop();
    tick(&project, 1);
    project.replace(PLAN, "## Goal", "## Musings");
    let (result, expected) = (call(&project, "check", json!({})), json!(project.audit(&["check"]).findings()));
    assert_eq!(column(&result["targets"], "verdict"), ["issues", "needs-work", "healthy"]);
    for key in ["rule", "severity", "message", "help", "path", "line", "column", "fixable"] {
        assert_eq!(column(&result["findings"], key), column(&expected, key));
    }
    assert_eq!(result["left_out"], json!([]));
}

#[test]
fn check_of_the_users_vault_names_its_gaps_and_writes_no_timestamp() {
    let project = shop_with_vault();
    let result = call(&project, "check", json!({ "users_vault": true, "select": ["vault"] }));
    assert_eq!(column(&result["targets"], "complete"), [false]);
    assert_eq!(column(&result["targets"][0]["gaps"], "name"), ["memory_sync"]);
    assert!(!project.path(VAULT).join(".spine/last-health-timestamp").exists());
}

#[test]
fn pages_of_findings_add_up_to_all_of_them() {
    let project = shop();
    let rows: String = (0..120).map(|row| format!("| X-{row} | Phase 1 | Someday |\n")).collect();
    project.write(REQUIREMENTS, project.read(REQUIREMENTS) + &rows);
    let mut lines = Vec::new();
    while lines.len() < 120 {
        let page = call(&project, "check", json!({ "paths": [".planning"], "offset": lines.len() }));
        lines.extend(column(&page["findings"], "line"));
        let left_out = page["left_out"][0].as_str().unwrap();
        assert!(left_out.contains(" of 120 findings"), "{left_out}");
        assert_eq!(left_out.contains(&format!("offset {} ", lines.len())), lines.len() < 120);
    }
    assert_eq!(lines, (7..127).collect::<Vec<_>>());
}

#[test]
fn of_many_targets_those_in_error_are_shown_first() {
    let project = shop();
    let paths: Vec<_> = [".planning".into()].into_iter().chain((0..300).map(|it| format!("no-{it}.md"))).collect();
    let result = call(&project, "check", json!({ "paths": paths }));
    assert_eq!(result["targets"][0]["verdict"], "error");
    assert!(result["left_out"][0].as_str().unwrap().contains(" of 301 targets"));
}

#[test]
fn audit_plan_reads_text() {
    let text = PLAN_TEXT.replace("`cargo test label` exits with code 0", "Everything behaves nicely");
    let result = call(&Project::new(), "audit_plan", json!({ "text": text }));
    assert_eq!(result["targets"][0]["verdict"], "needs-work");
    assert_eq!(column(&result["targets"][0]["gaps"], "name"), ["references"]);
    assert_eq!(result["findings"][0]["rule"], "plan/vague-criterion");
}

#[test]
fn explain_gives_one_rule_or_lists_all() {
    let one = call(&Project::new(), "explain", json!({ "rule": "status-drift" }));
    assert!(one["rules"][0]["explanation"].as_str().unwrap().contains("## Bad"));
    let all = call(&Project::new(), "explain", Value::Null);
    assert_eq!(column(&all["rules"], "id"), docvitals::Rule::all().map(|rule| rule.id()).collect::<Vec<_>>());
}

#[test]
fn affected_takes_files_or_the_uncommitted_change() {
    let project = shop_with_vault();
    project.append("src/weight.rs", 1);
    for arguments in [json!({}), json!({ "files": ["weight.rs", "price.rs"], "directory": "src" })] {
        let citations = &call(&project, "affected", arguments)["citations"];
        assert_eq!(column(citations, "kind"), ["note"]);
        assert!(citations[0]["path"].as_str().unwrap().ends_with("Fix - Rounded Weights.md"));
    }
}

#[test]
fn preview_fixes_shows_the_command_lines_diff_and_writes_nothing() {
    let project = shop();
    project.replace(STATE, "1 of 2", "1 of 3");
    tick(&project, 1);
    let result = call(&project, "preview_fixes", json!({}));
    assert_eq!(column(&result["fixes"], "rule"), ["roadmap/cursor-total"]);
    assert!(project.run(&["fix", "--diff"]).stdout.contains(result["fixes"][0]["diff"].as_str().unwrap()));
    assert_eq!(result["findings_without_fix"], 1);
    assert!(project.read(STATE).contains("1 of 3"));
}

#[test]
fn many_fixes_come_in_pages() {
    let project = shop_with_vault();
    for number in 0..40 {
        project.write(&format!("{VAULT}/shop/parcels/Fix - Dent {number}.md"), "# A dent\n");
    }
    let page = |offset| {
        call(&project, "preview_fixes", json!({ "paths": [VAULT], "select": ["vault/missing-tag"], "offset": offset }))
    };
    let first = page(0);
    let mut paths = column(&first["fixes"], "path");
    assert_eq!(first["left_out"], json!([format!("further fixes; offset {} gives the next", paths.len())]));
    paths.extend(column(&page(paths.len())["fixes"], "path"));
    paths.dedup();
    assert_eq!(paths.len(), 40);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_run_of_lines_stops_the_server(lines in prop::collection::vec(r#"([\[\]{}:,"0é\x00]|"id"|"method"|null){0,9}"#, 30)) {
        let replies = exchange(&Project::new(), &[lines, vec![request("ping", json!({}))]].concat());
        prop_assert_eq!(&replies.last().unwrap()["result"], &json!({}));
    }
}
