//! What the editor can do, and what it is asked to do for us.

use serde_json::{Value, json};

/// The protocol's mask for a file's creation and deletion.
const CREATED_OR_DELETED: u8 = 1 | 4;

#[derive(Default)]
pub struct Client {
    pub watches_files: bool,
    pub takes_versioned_edits: bool,
    pub creates_files: bool,
    pub shows_markdown: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let lists = |list: &Value, item: &str| list.as_array().is_some_and(|list| list.iter().any(|it| it == item));
        let edits = &capabilities["workspace"]["workspaceEdit"];
        Self {
            watches_files: capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            takes_versioned_edits: edits["documentChanges"] == true,
            creates_files: lists(&edits["resourceOperations"], "create"),
            shows_markdown: lists(&capabilities["textDocument"]["hover"]["contentFormat"], "markdown"),
        }
    }
}

/// The result of `initialize`. Positions are in UTF-16, the one encoding that every client has.
pub fn welcome() -> Value {
    json!({
        "serverInfo": {"name": "docvitals", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            // Whole texts: a lost or malformed change then heals at the next keystroke.
            "textDocumentSync": {"openClose": true, "change": 1, "save": true},
            "hoverProvider": true,
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        },
    })
}

/// The request to be told of the changes on disk that can alter a finding.
pub fn watch_request() -> Value {
    let read = [
        "**/*.{md,markdown}",
        "**/.planning/**",
        "**/docvitals.toml",
        "**/docvitals-baseline.json",
        "**/.git/logs/HEAD",
    ];
    let mut watchers: Vec<_> = read.iter().map(|glob| json!({"globPattern": glob})).collect();
    // Any file can be the target of a link or a reference.
    watchers.push(json!({"globPattern": "**/*", "kind": CREATED_OR_DELETED}));
    let registration =
        json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": {"watchers": watchers}});
    json!({"id": "watch", "method": "client/registerCapability", "params": {"registrations": [registration]}})
}
