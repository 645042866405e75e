//! `docvitals mcp`: the Model Context Protocol as JSON-RPC, one message to a line. It writes no file.

mod audits;
mod bound;
mod findings;
mod lookups;
mod protocol;
mod tools;

use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};

/// Room for a plan at the library's limit of 32 MiB, once escaped.
const LINE_AT_MOST: u64 = 64 << 20;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;

/// A JSON-RPC error object.
struct Fault(Value);

/// Serves on stdin and stdout until the client leaves.
pub fn serve() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        let mut line = Vec::new();
        let length = input.by_ref().take(LINE_AT_MOST).read_until(b'\n', &mut line)?;
        let reply = if length == 0 {
            return Ok(());
        } else if length as u64 == LINE_AT_MOST && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Some(Fault::new(INVALID_REQUEST, "the message is longer than 64 MiB").reply(&Value::Null))
        } else {
            reply_to_line(&line)
        };
        match reply.map_or(Ok(()), |reply| output.write_all(format!("{reply}\n").as_bytes())) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
            written => written.and_then(|()| output.flush())?,
        }
    }
}

fn reply_to_line(line: &[u8]) -> Option<Value> {
    if line.trim_ascii().is_empty() {
        return None;
    }
    match serde_json::from_slice(line) {
        Err(error) => Some(Fault::new(PARSE_ERROR, format!("the message is not JSON: {error}")).reply(&Value::Null)),
        // Revision 2025-03-26 requires batches.
        Ok(Value::Array(batch)) if !batch.is_empty() => {
            let replies: Vec<_> = batch.iter().filter_map(reply_to_message).collect();
            (!replies.is_empty()).then(|| replies.into())
        }
        Ok(message) => reply_to_message(&message),
    }
}

fn reply_to_message(message: &Value) -> Option<Value> {
    let id = message.get("id");
    let usable_id = id.filter(|id| id.is_string() || id.is_number());
    let is_response = message.get("method").is_none() && message.get("result").or(message.get("error")).is_some();
    let method = message["method"].as_str().filter(|_| message["jsonrpc"] == "2.0");
    match (method, usable_id) {
        // Answering a response could set two peers trading errors for ever.
        _ if is_response => None,
        (Some(_), _) if id.is_none() => None,
        (Some(method), Some(id)) => {
            let result = std::panic::catch_unwind(|| protocol::answer(method, &message["params"]));
            Some(match result.unwrap_or_else(|_| Err(Fault::new(INTERNAL_ERROR, "stderr has the details"))) {
                Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
                Err(fault) => fault.reply(id),
            })
        }
        _ => {
            let expected = r#"expected an object with "jsonrpc": "2.0", a method, and a string or number as its id"#;
            Some(Fault::new(INVALID_REQUEST, expected).reply(usable_id.unwrap_or(&Value::Null)))
        }
    }
}

impl Fault {
    fn new(code: i32, message: impl AsRef<str>) -> Self {
        Self(json!({ "code": code, "message": bound::line(message.as_ref()) }))
    }

    fn reply(self, id: &Value) -> Value {
        json!({ "jsonrpc": "2.0", "id": id, "error": self.0 })
    }
}
