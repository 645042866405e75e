//! The protocol's life cycle, what each message does, and when to check again.

use std::time::{Duration, Instant};

use gen_lsp_types::{LogMessageParams, MessageType};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::auditor::{self, Auditor};
use super::client::{self, Client};
use super::documents::{self, Document, Documents};
use super::marks::{self, Pages};
use super::publisher::Publisher;
use super::wire::{self, Incoming};
use super::{actions, diagnostics};

/// A checkout or a build reports files for some time, and needs no check after each.
const DISK_DELAY: Duration = Duration::from_millis(200);
/// Renewing the session is slow in a large vault, so it waits for a pause in the typing.
const PAUSE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Server {
    stage: Stage,
    client: Client,
    documents: Documents,
    auditor: Auditor,
    pages: Pages,
    publisher: Publisher,
    /// Set while `pages` lags behind a change.
    due: Option<Instant>,
    last_edit: Option<Instant>,
    outbox: Vec<Value>,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Stage {
    #[default]
    New,
    Running,
    ShutDown,
}

pub enum Ending {
    Orderly,
    WithoutShutdown,
}

type Refusal = (ErrorCode, String);

impl Server {
    pub fn receive(&mut self, incoming: Incoming) -> Option<Ending> {
        match incoming {
            Incoming::Refused(response) => self.outbox.push(response),
            Incoming::Message(Message::Request(request)) => {
                let answer = auditor::survive(|| self.answer(&request));
                self.outbox.push(match answer.unwrap_or_else(|cause| Err((ErrorCode::InternalError, cause))) {
                    Ok(result) => json!({"id": request.id, "result": result}),
                    Err((code, cause)) => wire::error(&json!(request.id), code, &cause),
                });
            }
            Incoming::Message(Message::Notification(it)) if it.method == "exit" => {
                return Some(if self.stage == Stage::ShutDown { Ending::Orderly } else { Ending::WithoutShutdown });
            }
            Incoming::Message(Message::Notification(it)) if self.stage == Stage::Running => {
                // A notification has no response to carry an error.
                if let Err((_, cause)) = self.notice(&it) {
                    let params = LogMessageParams {
                        kind: MessageType::Warning,
                        message: format!("{} was ignored: {cause}", it.method),
                    };
                    self.outbox.push(wire::notification("window/logMessage", params));
                }
            }
            Incoming::Message(Message::Notification(_)) => {}
            // The one request that this server sends is for watchers.
            Incoming::Message(Message::Response(it)) => self.client.watches_files &= it.response_result.is_ok(),
        }
        None
    }

    /// When `check_if_due` will have work, if no message comes first.
    pub fn next_check(&self) -> Option<Instant> {
        self.due.into_iter().chain(self.renewal()).min().filter(|_| self.stage == Stage::Running)
    }

    pub fn check_if_due(&mut self) {
        let now = Instant::now();
        if self.next_check().is_some_and(|due| due <= now) {
            if self.renewal().is_some_and(|renewal| renewal <= now) {
                self.auditor = Auditor::default();
            }
            self.check();
        }
    }

    pub fn take_outbox(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.outbox)
    }

    fn answer(&mut self, Request { method, params, .. }: &Request) -> Result<Value, Refusal> {
        match (self.stage, method.as_str()) {
            (Stage::New, "initialize") => Ok(self.initialize(params)),
            (Stage::New, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".into())),
            (Stage::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has shut down".into())),
            (_, "initialize") => Err((ErrorCode::InvalidRequest, "the server is already initialized".into())),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/hover") => self.hover(params),
            (_, "textDocument/codeAction") => self.code_actions(params),
            _ => Err((ErrorCode::MethodNotFound, format!("docvitals has no method `{method}`"))),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Running;
        self.client = Client::new(&params["capabilities"]);
        let mut folders: Vec<_> = uris(&params["workspaceFolders"]).collect();
        if folders.is_empty() {
            folders.extend(params["rootUri"].as_str());
        }
        folders.into_iter().for_each(|folder| self.documents.add_folder(folder));
        client::welcome()
    }

    fn hover(&mut self, params: &Value) -> Result<Value, Refusal> {
        let (uri, position): (String, _) = (field(params, "/textDocument/uri")?, field(params, "/position")?);
        self.catch_up();
        let page = self.documents.path_of(&uri).and_then(|file| self.pages.get(file));
        Ok(json!(page.and_then(|page| diagnostics::hover(page, position, self.client.shows_markdown))))
    }

    fn code_actions(&mut self, params: &Value) -> Result<Value, Refusal> {
        let (uri, range): (String, _) = (field(params, "/textDocument/uri")?, field(params, "/range")?);
        let kinds = params["context"]["only"].as_array();
        let wants_fixes = kinds.is_none_or(|kinds| kinds.iter().any(|kind| kind == "quickfix" || kind == ""));
        self.catch_up();
        let page = self.documents.path_of(&uri).and_then(|file| self.pages.get_key_value(file));
        let Some((file, page)) = page.filter(|_| wants_fixes) else { return Ok(json!([])) };
        let fixes = actions::quick_fixes(file, page, range, &self.documents, &self.client, self.auditor.session());
        fixes.map(|fixes| json!(fixes)).map_err(|error| (ErrorCode::RequestFailed, auditor::describe(&error)))
    }

    fn notice(&mut self, Notification { method, params }: &Notification) -> Result<(), Refusal> {
        let uri = || field::<String>(params, "/textDocument/uri");
        let version = field(params, "/textDocument/version").ok();
        match method.as_str() {
            "initialized" if self.client.watches_files => self.outbox.push(client::watch_request()),
            "textDocument/didOpen" => {
                self.edit(Document { uri: uri()?, version, text: field(params, "/textDocument/text")? });
                self.changed_on_disk(&uri()?, Duration::ZERO);
            }
            "textDocument/didChange" => {
                let last = params["contentChanges"].as_array().and_then(|changes| changes.last());
                let whole = last.filter(|change| change["range"].is_null());
                let whole = whole.ok_or((ErrorCode::InvalidParams, "a change must hold the whole text".into()))?;
                self.edit(Document { uri: uri()?, version, text: field(whole, "/text")? });
            }
            "textDocument/didSave" => self.changed_on_disk(&uri()?, Duration::ZERO),
            "textDocument/didClose" => {
                self.documents.close(&uri()?);
                self.changed_on_disk(&uri()?, Duration::ZERO);
            }
            "workspace/didChangeWatchedFiles" => {
                uris(&params["changes"]).for_each(|file| self.changed_on_disk(file, DISK_DELAY));
            }
            "workspace/didChangeWorkspaceFolders" => {
                uris(&params["event"]["removed"]).for_each(|folder| self.documents.remove_folder(folder));
                uris(&params["event"]["added"]).for_each(|folder| self.documents.add_folder(folder));
                self.check_within(Duration::ZERO);
            }
            _ => {}
        }
        Ok(())
    }

    fn edit(&mut self, document: Document) {
        if let Some(file) = self.documents.set(document) {
            self.publisher.edited(file);
            self.last_edit = Some(Instant::now());
            self.check_within(Duration::ZERO);
        }
    }

    fn changed_on_disk(&mut self, uri: &str, delay: Duration) {
        if let Some(file) = documents::locate(uri) {
            self.auditor.changed(&file);
            self.check_within(delay);
        }
    }

    fn check_within(&mut self, delay: Duration) {
        self.due = self.due.into_iter().chain([Instant::now() + delay]).min();
    }

    /// With no target open there is nothing to keep fresh, and the server sleeps.
    fn renewal(&self) -> Option<Instant> {
        let expiry = self.auditor.expiry(self.client.watches_files);
        let pause = self.last_edit.filter(|_| !self.pages.is_empty())? + PAUSE;
        Some(expiry.max(pause))
    }

    fn catch_up(&mut self) {
        if self.due.is_some() {
            self.check();
        }
    }

    fn check(&mut self) {
        self.due = None;
        self.pages = marks::place(&self.auditor.audit(&self.documents), &self.documents);
        self.outbox.extend(self.publisher.publish(&self.pages, &self.documents));
    }
}

fn field<T: DeserializeOwned>(params: &Value, pointer: &str) -> Result<T, Refusal> {
    let value = params.pointer(pointer).unwrap_or(&Value::Null);
    T::deserialize(value).map_err(|cause| (ErrorCode::InvalidParams, format!("bad parameter {pointer}: {cause}")))
}

fn uris(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(|item| item["uri"].as_str())
}
