//! The life cycle, and messages that are malformed or out of place.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::editor::{Editor, frame};
use super::{ROADMAP, planning, ticked};
use crate::support::{Project, seeded};

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let project = Project::new();
    let mut editor = Editor::spawn(&project);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    assert_eq!(editor.request("initialize", json!({}))["result"]["serverInfo"]["name"], "docvitals");
    assert_eq!(editor.request("initialize", json!({}))["error"]["code"], -32600);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.status(), 0);
}

#[test]
fn exit_without_shutdown_is_status_1_and_a_closed_input_ends_the_server() {
    let project = Project::new();
    let mut editor = Editor::start(&project);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.status(), 1);

    let mut editor = Editor::start(&project);
    editor.send_bytes(b"Content-Length: 50\r\n\r\n{");
    assert_eq!(editor.status(), 0);
}

#[test]
fn a_bad_message_gets_its_error_and_the_server_carries_on() {
    let project = planning();
    let mut editor = Editor::start(&project);
    let cases: [(Vec<u8>, Value, i32); 11] = [
        (frame("{\"id\": 7,").into(), Value::Null, -32700),
        (frame("").into(), Value::Null, -32700),
        (frame("[".repeat(100_000)).into(), Value::Null, -32700),
        (b"Content-Length: 2\r\n\r\n\xff\xfe".into(), Value::Null, -32700),
        (b"Content-Type: text/plain\r\n\r\n{}".into(), Value::Null, -32700),
        (b"Content-Length: 99999999999999\r\n\r\n{}".into(), Value::Null, -32700),
        (frame(json!([7, "shutdown"])).into(), Value::Null, -32600),
        (frame(json!({"id": "a", "method": 7})).into(), json!("a"), -32600),
        (frame(json!({"id": 1.5, "method": "shutdown"})).into(), json!(1.5), -32600),
        (frame(json!({"id": "b", "method": "textDocument/rename"})).into(), json!("b"), -32601),
        (frame(json!({"id": "c", "method": "textDocument/hover", "params": 7})).into(), json!("c"), -32602),
    ];
    for (bytes, id, code) in cases {
        editor.send_bytes(&bytes);
        let response = editor.wait_for(|_| true);
        assert_eq!((response.get("id"), &response["error"]["code"]), (Some(&id), &json!(code)), "{response}");
    }
    editor.open(ROADMAP, &ticked(&project));
    assert_eq!(editor.places().len(), 2);
}

#[test]
fn a_bad_notification_is_logged_and_an_unknown_one_passed_over() {
    let project = planning();
    let mut editor = Editor::start(&project);
    editor.notify("$/setTrace", json!({"value": "off"}));
    editor.notify("textDocument/didOpen", json!({"textDocument": {"uri": "untitled:1", "text": "- [x]"}}));
    editor.notify("textDocument/didOpen", json!({"textDocument": {"uri": editor.uri(ROADMAP)}}));
    assert_eq!(editor.places(), [""; 0]);
    let [logged] = &editor.sent("window/logMessage")[..] else { panic!("{:?}", editor.received) };
    assert!(logged["message"].as_str().unwrap().contains("/textDocument/text"), "{logged}");
}

#[test]
fn a_burst_of_typing_ends_on_the_last_text() {
    let project = planning();
    let mut editor = Editor::start(&project);
    editor.open(ROADMAP, &project.read(ROADMAP));
    let change = |version: usize| {
        let document = json!({"uri": editor.uri(ROADMAP), "version": version});
        let text = if version == 500 { ticked(&project) } else { "x".repeat(version) };
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        frame(json!({"method": "textDocument/didChange", "params": params}))
    };
    let burst: String = (2..=500).map(change).collect();
    editor.send_bytes(burst.as_bytes());

    assert_eq!(editor.places().len(), 2);
    let published = editor.sent("textDocument/publishDiagnostics");
    let versions: Vec<_> = published.iter().filter_map(|it| it["version"].as_u64()).collect();
    assert_eq!(versions.last(), Some(&500));
    assert!(versions.len() < 500, "every keystroke had its own check");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_body_stops_the_server(bodies in prop::collection::vec(r#"[\[\]{}":,0-9a-z \r\né😀]{0,40}"#, 1..20)) {
        let project = Project::new();
        let mut editor = Editor::start(&project);
        bodies.iter().for_each(|body| editor.send(body));
        editor.request("shutdown", Value::Null);
        prop_assert_eq!(editor.received.iter().filter(|it| it.get("error").is_some()).count(), bodies.len());
    }
}
