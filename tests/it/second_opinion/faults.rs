//! Every way in which an endpoint fails, the retries, and the secrets.

use std::io::Read;
use std::net::TcpListener;

use serde_json::json;

use super::mock::{Mock, Reply};
use super::{PLAN, ask, assert_embedded_answer_stands, command, project};
use crate::support::Run;

const KEY: &str = "sk-locker-0123456789abcdef";

#[track_caller]
fn assert_fails(reply: Reply, cause: &str, requests: usize) {
    let (project, mock) = (project(), Mock::start([reply]));
    assert_embedded_answer_stands(&project, &ask(&project, &mock.url), cause);
    assert_eq!(mock.received().len(), requests, "{cause}");
    assert!(!project.path("../cache").exists(), "a failure was cached");
}

#[test]
fn an_answer_outside_the_schema_is_not_used_at_all() {
    let cases = [
        ("Both look fine to me!", "not a JSON object"),
        (r#"["clear", "clear"]"#, "not a JSON object"),
        (&"[".repeat(100_000), "not a JSON object"),
        (r#"<think>```{"1": "clear", "2": "clear"}```"#, "not a JSON object"),
        (r#"```{"1": "clear", "2": "clear"}``` or ```{"1": "vague", "2": "vague"}```"#, "not a JSON object"),
        (r#"{"1": "clear"}"#, "leaves out item 2"),
        (r#"{"0": "clear", "1": "clear"}"#, "leaves out item 2"),
        (r#"{"1": "clear", "2": "splendid"}"#, "item 2 is not"),
        (r#"{"1": "clear", "2": "clear", "3": "clear"}"#, "more entries"),
        (r#"{"1": "vague", "1": "clear", "2": "clear"}"#, "more entries"),
    ];
    for (content, cause) in cases {
        assert_fails(Reply::content(content), cause, 1);
    }
}

#[test]
fn a_reply_without_a_whole_answer_names_its_cause() {
    let ended =
        |why| Reply::choice(&json!({"finish_reason": why, "message": {"content": r#"{"1":"clear","2":"clear"}"#}}));
    assert_fails(ended("length"), "cut off", 1);
    assert_fails(ended("content_filter"), "content filter", 1);
    assert_fails(Reply::choice(&json!({"message": {"content": null, "refusal": "No."}})), "refused to answer", 1);
    assert_fails(Reply::body(200, "<html>Welcome</html>"), "not JSON", 1);
    assert_fails(Reply::body(200, json!({"choices": []})), "not a chat completion", 1);
    assert_fails(Reply::body(200, json!({"error": {"message": "upstream is down"}})), "upstream is down", 1);
    assert_fails(Reply::content(&" ".repeat(2 << 20)), "over the limit of 1 MiB", 1);
}

#[test]
fn a_failed_tls_handshake_leaves_the_embedded_answer() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (project, url) = (project(), format!("https://{}/v1", listener.local_addr().unwrap()));
    let server = std::thread::spawn(move || {
        let (mut stream, mut record_type) = (listener.accept().unwrap().0, [0]);
        stream.read_exact(&mut record_type).unwrap();
        record_type
    });
    assert_embedded_answer_stands(&project, &ask(&project, &url), "second opinion");
    assert_eq!(server.join().unwrap(), [22], "the first record is a handshake");
}

#[test]
fn a_lasting_error_is_not_retried() {
    let error = |status, error| Reply::body(status, json!({"error": error}));
    assert_fails(error(400, json!({"message": "the request exceeds the context size"})), "exceeds the context", 1);
    assert_fails(error(401, json!({"message": "who are you?"})), "401 Unauthorized; it needs a key", 1);
    assert_fails(error(404, json!("model 'small' not found")), "404 Not Found: model 'small' not found", 1);
    assert_fails(error(429, json!({"type": "insufficient_quota", "message": "no credit"})), "no credit", 1);
}

#[test]
fn a_passing_error_is_retried_twice() {
    let script = [
        [Reply::header(429, "Retry-After: 0"), Reply::header(503, "retry-after-ms: 5")],
        [Reply::HangUp, Reply::header(408, "Retry-After: Tue, 01 Jan 2019 00:00:00 GMT")],
    ];
    for [first, second] in script {
        let mock = Mock::start([first, second, Reply::Grade("clear")]);
        assert_eq!(ask(&project(), &mock.url).outcome("validation"), "passed");
    }
    assert_fails(Reply::header(500, "Retry-After: 0"), "500 Internal Server Error (tried 3 times)", 3);
}

#[test]
fn a_wait_past_the_timeout_is_not_begun() {
    for wait in ["3600", "1e300", "Fri, 01 Jan 2100 00:00:00 GMT"] {
        assert_fails(Reply::header(429, &format!("Retry-After: {wait}")), "a retry would pass the timeout", 1);
    }
}

#[test]
fn a_model_with_a_fixed_temperature_is_asked_again_without_one() {
    let refusal = Reply::body(400, json!({"error": {"param": "temperature", "message": "not supported"}}));
    for refusal in [
        refusal.clone(),
        Reply::body(400, json!([{"error": {"message": "Temperature must be 1"}}])),
        Reply::body(422, json!({"detail": [{"loc": ["body", "temperature"]}]})),
        Reply::body(500, "unsupported parameter: temperature"),
        Reply::body(200, json!({"error": "temperature is fixed"})),
    ] {
        let mock = Mock::start([refusal, Reply::Grade("clear")]);
        assert_eq!(ask(&project(), &mock.url).outcome("validation"), "passed");
        let sent: Vec<_> = mock.received().iter().map(|request| request.body["temperature"].as_u64()).collect();
        assert_eq!(sent, [Some(0), None]);
    }
    assert_fails(refusal, "not supported", 2);
}

#[test]
fn a_silent_server_is_given_up_on() {
    for start in ["", "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{"] {
        let (project, mock) = (project(), Mock::start([Reply::Stall(start)]));
        let run = Run::of(command(&project, &mock.url).args(["--llm-timeout", "1"]), "");
        assert_embedded_answer_stands(&project, &run, "timeout of 1 s");
    }
}

#[test]
fn the_plans_of_one_run_share_the_timeout() {
    let (project, mock) = (project(), Mock::start([Reply::Stall(""), Reply::Grade("clear")]));
    project.write("second.md", PLAN);
    let run = Run::of(command(&project, &mock.url).args(["--llm-timeout", "1"]).env("RAYON_NUM_THREADS", "1"), "");
    assert_eq!(run.findings(), project.audit(&["check"]).findings());
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Mock::start([Reply::Grade("clear")]);
    for status in [302, 307] {
        assert_fails(Reply::header(status, &format!("Location: {}/chat/completions", elsewhere.url)), "redirect", 1);
    }
    assert_eq!(elsewhere.received().len(), 0);
}

#[test]
fn a_key_that_the_server_echoes_is_hidden() {
    for status in [200, 400, 401, 403] {
        let echo = json!({"error": {"message": format!("bad key '{KEY}', or sk-loc***, or ...abcdef")}});
        let (project, mock) = (project(), Mock::start([Reply::body(status, echo)]));
        let run = Run::of(command(&project, &mock.url).env("DOCVITALS_LLM_KEY", KEY), "");
        assert_embedded_answer_stands(&project, &run, if status == 401 { "check the key" } else { "bad key [key] or" });
        assert!(!format!("{run:?}").contains("sk-loc") && !format!("{run:?}").contains("abcdef"), "{run:?}");
    }
}

#[test]
fn credentials_in_the_address_are_sent_and_never_shown() {
    let (project, mock) = (project(), Mock::start([Reply::body(403, json!({"error": "not sesame"}))]));
    let with = |password: &str| mock.url.replace("://", &format!("://127.0.0.1:{password}@"));
    let cases = [
        (with("sesame"), "403"),
        (format!("{}?key=sesame", mock.url), "403"),
        (with("open/sesame"), "not a URL"),
        (with("open sesame"), "not a URL"),
        (with("sesame").replace("http://", ""), "not a URL"),
    ];
    for (url, cause) in cases {
        let run = ask(&project, &url);
        assert_embedded_answer_stands(&project, &run, cause);
        assert!(!format!("{run:?}").contains("sesame"), "{run:?}");
    }
    let [basic, query] = &mock.received()[..] else { panic!("expected two requests") };
    assert!(basic.head.contains("Basic "), "{}", basic.head);
    assert!(query.head.starts_with("POST /v1/chat/completions?key=sesame "), "{}", query.head);
}

#[test]
fn a_key_that_cannot_be_a_header_is_refused_unseen() {
    let (project, mock) = (project(), Mock::start([Reply::Grade("clear")]));
    let run = Run::of(command(&project, &mock.url).env("DOCVITALS_LLM_KEY", "open\nsesame"), "");
    assert_embedded_answer_stands(&project, &run, "control character");
    assert!(!run.stdout.contains("sesame") && mock.received().is_empty());
}
