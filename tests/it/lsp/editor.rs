//! An editor's side of the protocol, over the real program's stdin and stdout.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::support::Project;

/// Only so that a server that never answers fails its test.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    inbox: Receiver<Value>,
    root: PathBuf,
    counter: i64,
    /// Everything that the server has sent.
    pub received: Vec<Value>,
}

impl Editor {
    /// An editor with versioned edits, file creation and Markdown, which watches no files.
    pub fn start(project: &Project) -> Self {
        let capabilities = json!({
            "workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create"]}},
            "textDocument": {"hover": {"contentFormat": ["markdown"]}},
        });
        Self::with(project, &project.root, &capabilities)
    }

    pub fn with(project: &Project, root: &Path, capabilities: &Value) -> Self {
        let mut editor = Self::spawn(project);
        editor.root = root.to_owned();
        editor.request("initialize", json!({"rootUri": editor.uri(""), "capabilities": capabilities}));
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn spawn(project: &Project) -> Self {
        let mut command = project.command(&["lsp"]);
        let mut server =
            command.current_dir(&project.home).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, inbox)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || while read_frame(&mut output).is_some_and(|message| sender.send(message).is_ok()) {});
        Self { server, inbox, root: project.root.clone(), counter: 0, received: Vec::new() }
    }

    pub fn uri(&self, path: &str) -> String {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');
        let path = self.root.join(path).to_str().unwrap().replace('\\', "/");
        format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: impl ToString) {
        self.send_bytes(frame(body).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.counter += 1;
        let id = self.counter;
        self.send(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
        self.wait_for(|message| message["id"] == id)
    }

    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.inbox.recv_timeout(PATIENCE).unwrap();
            assert_eq!(message["jsonrpc"], "2.0");
            self.received.push(message.clone());
            if is_wanted(&message) {
                return message;
            }
        }
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let document = json!({"uri": self.uri(path), "languageId": "markdown", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, path: &str, version: usize, text: &str) {
        let document = json!({"uri": self.uri(path), "version": version});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
    }

    /// Sends `didSave` or `didClose`.
    pub fn did(&mut self, what: &str, path: &str) {
        self.notify(&format!("textDocument/did{what}"), json!({"textDocument": {"uri": self.uri(path)}}));
    }

    pub fn hover(&mut self, path: &str, line: usize, character: usize) -> Value {
        let params =
            json!({"textDocument": {"uri": self.uri(path)}, "position": {"line": line, "character": character}});
        self.request("textDocument/hover", params)["result"].take()
    }

    pub fn actions(&mut self, path: &str, line: u64) -> Vec<Value> {
        let at = json!({"line": line, "character": 0});
        let params = json!({"textDocument": {"uri": self.uri(path)}, "range": {"start": at, "end": at}, "context": {}});
        self.request("textDocument/codeAction", params)["result"].as_array().unwrap().clone()
    }

    /// The diagnostics on show, by path from the root. The server publishes what is due before it answers a hover.
    pub fn diagnostics(&mut self) -> BTreeMap<String, Vec<Value>> {
        self.hover("nothing.md", 0, 0);
        let published = self.sent("textDocument/publishDiagnostics").into_iter();
        let mut shown: BTreeMap<_, _> =
            published.map(|it| (self.path_of(&it["uri"]), it["diagnostics"].as_array().unwrap().clone())).collect();
        shown.retain(|_, diagnostics| !diagnostics.is_empty());
        shown
    }

    /// Each diagnostic as `path:line rule`, with lines from 0; `-` stands for no rule.
    pub fn places(&mut self) -> Vec<String> {
        let place = |path: &str, it: &Value| {
            format!("{path}:{} {}", it["range"]["start"]["line"], it["code"].as_str().unwrap_or("-"))
        };
        self.diagnostics().iter().flat_map(|(path, all)| all.iter().map(|it| place(path, it))).collect()
    }

    /// The parameters of each message of this method so far.
    pub fn sent(&self, method: &str) -> Vec<Value> {
        self.received.iter().filter(|it| it["method"] == method).map(|it| it["params"].clone()).collect()
    }

    pub fn path_of(&self, uri: &Value) -> String {
        let decoded = |uri: &str| percent_decode_str(uri).decode_utf8().unwrap().into_owned();
        let path = decoded(uri.as_str().unwrap());
        path.strip_prefix(&decoded(&self.uri(""))).unwrap_or(&path).to_owned()
    }

    /// Closes the server's input, and gives its exit status.
    pub fn status(&mut self) -> i32 {
        self.server.wait().unwrap().code().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub fn frame(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn read_frame(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    while output.read_line(&mut header).ok()? > 2 {}
    let length = header.strip_prefix("Content-Length: ")?.trim().parse().ok()?;
    serde_json::from_reader(output.take(length)).ok()
}

/// The bytes of `text` that a range covers.
pub fn span(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        let start: usize = lines.map(str::len).sum();
        let units: Vec<_> =
            text[start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
        start + String::from_utf16(&units).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

pub fn apply(text: &str, edits: &Value) -> String {
    edits.as_array().unwrap().iter().rfold(text.to_owned(), |mut edited, edit| {
        edited.replace_range(span(text, &edit["range"]), edit["newText"].as_str().unwrap());
        edited
    })
}
