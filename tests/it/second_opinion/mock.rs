//! A chat endpoint on a loopback port, which answers from a script and records what it is sent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Map, Value, json};

pub struct Mock {
    pub url: String,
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
    /// A status, header lines and a body.
    Http(u16, String, String),
    HangUp,
    /// These bytes, and then nothing until the program gives up.
    Stall(&'static str),
}

impl Mock {
    /// The script's last reply is repeated.
    pub fn start(script: impl Into<Vec<Reply>>) -> Self {
        let (script, listener) = (script.into(), TcpListener::bind("127.0.0.1:0").unwrap());
        let mock = Self { url: format!("http://{}/v1", listener.local_addr().unwrap()), received: Arc::default() };
        let received = Arc::clone(&mock.received);
        thread::spawn(move || {
            for (turn, stream) in listener.incoming().flatten().enumerate() {
                // The program may rightly hang up first.
                _ = serve(stream, &script[turn.min(script.len() - 1)], &received);
            }
        });
        mock
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }
}

fn serve(mut stream: TcpStream, reply: &Reply, received: &Mutex<Vec<Received>>) -> io::Result<()> {
    let (mut reader, mut head) = (BufReader::new(stream.try_clone()?), String::new());
    while reader.read_line(&mut head)? > 2 {}
    let length = head.lines().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let body = serde_json::from_reader((&mut reader).take(length.unwrap_or(0))).unwrap_or_default();
    let request = Received { head, body };
    received.lock().unwrap().push(request.clone());
    let reply = match reply {
        Reply::Grade(grade) => {
            let grades: Map<_, _> = request.items().keys().map(|id| (id.clone(), json!(grade))).collect();
            &Reply::content(&Value::Object(grades).to_string())
        }
        other => other,
    };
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
