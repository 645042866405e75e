//! Messages as frames of bytes. `lsp_server`'s own reader stops for good at a malformed one, so this reads them.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Room for the largest file that the library reads, with its escapes.
const MAX_BYTES: u64 = 256 << 20;
const LENGTH_HEADER: &str = "content-length:";

pub enum Incoming {
    Message(Message),
    /// A frame that gets only this error response.
    Refused(Value),
}

/// The next frame, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Incoming> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(MAX_BYTES).read_until(b'\n', &mut line).ok().filter(|read| *read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() && has_header {
            break;
        }
        has_header |= !line.trim().is_empty();
        // The body of a frame with a bad length has no line end, so the next header may follow it on its line.
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse().ok().filter(|length| *length <= MAX_BYTES);
        }
    }
    let Some(length) = length else {
        let cause = format!("a message needs a Content-Length of at most {MAX_BYTES}");
        return Some(Incoming::Refused(error(&Value::Null, ErrorCode::ParseError, &cause)));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|read| *read as u64 == length)?;
    Some(parse(&body).map_or_else(Incoming::Refused, Incoming::Message))
}

fn parse(body: &[u8]) -> Result<Message, Value> {
    let value: Value = serde_json::from_slice(body)
        .map_err(|cause| error(&Value::Null, ErrorCode::ParseError, &format!("the message is not JSON: {cause}")))?;
    match Message::deserialize(&value) {
        // A request whose id does not parse would pass for a notification, and never be answered.
        Ok(Message::Notification(_)) if value.get("id").is_some() => {}
        Ok(message) if value.is_object() => return Ok(message),
        _ => {}
    }
    let id = Some(&value["id"]).filter(|id| id.is_number() || id.is_string()).unwrap_or(&Value::Null);
    Err(error(id, ErrorCode::InvalidRequest, "the message is not a request, response or notification"))
}

/// Refuses each request that is cancelled, or whose text changes, later in the queue.
/// Editors ask for actions at every keystroke, and answering each would cost a check.
pub fn refuse_outdated(queue: &mut [Incoming]) {
    let (mut changed, mut cancelled) = (FxHashSet::default(), FxHashSet::default());
    for incoming in queue.iter_mut().rev() {
        let Incoming::Message(message) = incoming else { continue };
        match message {
            Message::Notification(it) if it.method == "textDocument/didChange" => {
                changed.extend(it.params["textDocument"]["uri"].as_str().map(str::to_owned));
            }
            Message::Notification(it) if it.method == "$/cancelRequest" => {
                _ = cancelled.insert(it.params["id"].clone())
            }
            Message::Request(it) if it.method.starts_with("textDocument/") => {
                let id = json!(it.id);
                if cancelled.contains(&id) {
                    *incoming = Incoming::Refused(error(&id, ErrorCode::RequestCanceled, "the request was cancelled"));
                } else if it.params["textDocument"]["uri"].as_str().is_some_and(|uri| changed.contains(uri)) {
                    *incoming = Incoming::Refused(error(&id, ErrorCode::ContentModified, "the text has changed"));
                }
            }
            _ => {}
        }
    }
}

pub fn write(output: &mut impl Write, messages: Vec<Value>) -> io::Result<()> {
    for mut message in messages {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    }
    output.flush()
}

/// An error response. Its id is null when the request's could not be read, which `lsp_server` cannot express.
pub fn error(id: &Value, code: ErrorCode, message: &str) -> Value {
    json!({"id": id, "error": {"code": code as i32, "message": message}})
}

pub fn notification(method: &str, params: impl Serialize) -> Value {
    json!({"method": method, "params": params})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_that_later_messages_outdate_are_refused() {
        let about = |uri| json!({"textDocument": {"uri": uri}});
        let hover = |id, uri| json!({"id": id, "method": "textDocument/hover", "params": about(uri)});
        let sent = [
            hover(1, "file:///a.md"),
            hover(2, "file:///b.md"),
            hover(3, "file:///b.md"),
            notification("textDocument/didChange", about("file:///a.md")),
            notification("$/cancelRequest", json!({"id": 3})),
            hover(4, "file:///a.md"),
        ];
        let mut bytes = Vec::new();
        write(&mut bytes, sent.into()).unwrap();
        let mut input = &bytes[..];
        let mut queue: Vec<_> = std::iter::from_fn(|| read(&mut input)).collect();

        refuse_outdated(&mut queue);

        let refused = queue.iter().filter_map(|incoming| match incoming {
            Incoming::Refused(response) => Some(format!("{} {}", response["id"], response["error"]["code"])),
            Incoming::Message(_) => None,
        });
        assert_eq!(refused.collect::<Vec<_>>(), ["1 -32801", "3 -32800"]);
    }
}
