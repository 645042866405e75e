//! A chat endpoint on a loopback port, which answers from a script and records what it is sent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::crypto::aws_lc_rs;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Map, Value, json};

/// It is self-signed, for 127.0.0.1, and its key protects nothing.
pub const CERTIFICATE: &str = include_str!("tls/certificate.pem");
const KEY: &[u8] = include_bytes!("tls/key.der");

pub struct Mock {
    pub url: String,
    pub address: SocketAddr,
    received: Arc<Mutex<Vec<Received>>>,
}

#[derive(Clone)]
pub struct Received {
    /// The request line and the headers.
    pub head: String,
    pub body: Value,
}

#[derive(Clone)]
pub enum Reply {
    /// A completion that gives every item this grade.
    Grade(&'static str),
    /// Clears every item, but reports that it read no more than this many tokens, as Ollama does after a cut.
    ClearWithin(usize),
    /// A status, header lines and a body.
    Http(u16, String, String),
    HangUp,
    /// These bytes, and then nothing until the program gives up.
    Stall(&'static str),
}

impl Mock {
    /// The script's last reply is repeated.
    pub fn start(script: impl Into<Vec<Reply>>) -> Self {
        Self::listen(script.into(), None)
    }

    pub fn start_https(script: impl Into<Vec<Reply>>) -> Self {
        let chain = vec![CertificateDer::from_pem_slice(CERTIFICATE.as_bytes()).unwrap()];
        let config = ServerConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()));
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = config.with_single_cert(chain, PrivatePkcs8KeyDer::from(KEY).into()).unwrap();
        Self::listen(script.into(), Some(Arc::new(config)))
    }

    fn listen(script: Vec<Reply>, tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (scheme, address) = (if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let mock = Self { url: format!("{scheme}://{address}/v1"), address, received: Arc::default() };
        let received = Arc::clone(&mock.received);
        thread::spawn(move || {
            for (turn, stream) in listener.incoming().flatten().enumerate() {
                let reply = &script[turn.min(script.len() - 1)];
                // The program may rightly hang up first.
                _ = match tls.clone().map(|config| ServerConnection::new(config).unwrap()) {
                    Some(connection) => serve(StreamOwned::new(connection, stream), reply, &received),
                    None => serve(stream, reply, &received),
                };
            }
        });
        mock
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }
}

fn serve(stream: impl Read + Write, reply: &Reply, received: &Mutex<Vec<Received>>) -> io::Result<()> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head)? > 2 {}
    let length = head.lines().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let body = serde_json::from_reader((&mut reader).take(length.unwrap_or(0))).unwrap_or_default();
    let request = Received { head, body };
    received.lock().unwrap().push(request.clone());
    let reply = match reply {
        Reply::Grade(grade) => &request.graded(grade, usize::MAX),
        Reply::ClearWithin(context) => &request.graded("clear", *context),
        other => other,
    };
    let stream = reader.get_mut();
    match reply {
        Reply::Http(status, headers, body) => {
            let length = body.len();
            write!(
                stream,
                "HTTP/1.1 {status} Mock\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
            )
        }
        Reply::Stall(start) => stream.write_all(start.as_bytes()).and_then(|()| reader.read(&mut [0]).map(drop)),
        _ => Ok(()),
    }
}

impl Received {
    fn graded(&self, grade: &str, context: usize) -> Reply {
        let grades: Map<_, _> = self.items().keys().map(|id| (id.clone(), json!(grade))).collect();
        let choice = json!({"finish_reason": "stop", "message": {"content": Value::Object(grades).to_string()}});
        let tokens = self.body["messages"].to_string().len() / 4;
        Reply::body(200, json!({"choices": [choice], "usage": {"prompt_tokens": tokens.min(context)}}))
    }

    pub fn items(&self) -> Map<String, Value> {
        serde_json::from_str(self.body["messages"][1]["content"].as_str().unwrap()).unwrap()
    }
}

impl Reply {
    pub fn content(content: &str) -> Self {
        Self::choice(&json!({"finish_reason": "stop", "message": {"content": content, "refusal": null}}))
    }

    pub fn choice(choice: &Value) -> Self {
        Self::body(200, json!({"choices": [choice]}))
    }

    pub fn body(status: u16, body: impl ToString) -> Self {
        Self::Http(status, String::new(), body.to_string())
    }

    pub fn header(status: u16, header: &str) -> Self {
        Self::Http(status, format!("{header}\r\n"), String::new())
    }
}
