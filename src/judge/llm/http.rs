//! One request to the endpoint, with its retries. No message here holds the address or the key.

use std::io::ErrorKind;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use serde_json::Value;
use ureq::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use ureq::{Agent, Error, Proxy};

use super::{Endpoint, route, secrets};

const MAX_REPLY_MIB: u64 = 1;
/// The waits before each retry, unless the server names its own.
const BACKOFF: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(1)];
/// A longer timeout would overflow the clock.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

struct Fault {
    cause: String,
    remedy: Remedy,
}

enum Remedy {
    None,
    /// With the wait that the server asked for.
    Retry(Option<Duration>),
    /// Reasoning models accept no temperature but their own.
    DropTemperature,
}

/// The JSON of a successful reply, or the cause of the last failure.
pub(super) fn post(endpoint: &Endpoint, mut request: Value) -> Result<Value, String> {
    let address = address(&endpoint.url)
        .ok_or("the address is not a URL such as http://localhost:11434/v1, with any password percent-encoded")?;
    let deadline = *endpoint.first_asked.get_or_init(Instant::now) + endpoint.timeout.min(LONGEST_TIMEOUT);
    let time_left = || deadline.saturating_duration_since(Instant::now());
    let mut backoff = BACKOFF.into_iter();
    loop {
        if let Some(fields) = request.as_object_mut().filter(|_| endpoint.refused_temperature.get().is_some()) {
            fields.remove("temperature");
        }
        let Fault { cause, remedy } = match attempt(endpoint, &address, &request, time_left()) {
            Ok(reply) => return Ok(reply),
            Err(fault) => fault,
        };
        match remedy {
            Remedy::DropTemperature => _ = endpoint.refused_temperature.set(()),
            Remedy::Retry(asked) => match backoff.next().map(|usual| asked.unwrap_or(usual)) {
                Some(wait) if wait < time_left() => thread::sleep(wait),
                Some(_) => return Err(format!("{cause} (a retry would pass the timeout)")),
                None => return Err(format!("{cause} (tried {} times)", BACKOFF.len() + 1)),
            },
            Remedy::None => return Err(cause),
        }
    }
}

fn address(base: &str) -> Option<Uri> {
    let (base, query) = base.trim().split_at(base.trim().find('?').unwrap_or(base.trim().len()));
    let base = base.trim_end_matches('/').trim_end_matches("/chat/completions");
    let address: Uri = format!("{base}/chat/completions{query}").parse().ok()?;
    // A raw `/`, `?` or `#` in a password would make the user's name the host.
    let is_whole = address.authority()?.as_str().contains('@') || !base.contains('@') && !query.contains('@');
    (is_whole && matches!(address.scheme_str(), Some("http" | "https"))).then_some(address)
}

fn attempt(endpoint: &Endpoint, address: &Uri, request: &Value, time_left: Duration) -> Result<Value, Fault> {
    if time_left.is_zero() {
        return Err(timed_out(endpoint));
    }
    let proxy = route::proxy(address).map_err(Fault::last)?;
    let peer = if proxy.as_ref().is_some_and(|proxy| !proxy.is_no_proxy(address)) { "proxy" } else { "server" };
    let mut post = agent(address, proxy, time_left).post(address).content_type("application/json");
    if let Some(key) = &endpoint.key {
        let bearer = HeaderValue::try_from(format!("Bearer {}", key.trim()));
        post = post.header("Authorization", bearer.map_err(|_| Fault::last("the key holds a control character"))?);
    }
    let mut response = post.send(request.to_string()).map_err(|error| unreached(endpoint, peer, &error))?;
    let body = response.body_mut().with_config().limit(MAX_REPLY_MIB << 20).read_to_vec();
    if !response.status().is_success() {
        let body = body.unwrap_or_default();
        let error = serde_json::from_slice(&body).unwrap_or_default();
        return Err(rejected(endpoint, response.status(), response.headers(), &error).or_temperature(request, &body));
    }
    let body = body.map_err(|error| unreached(endpoint, peer, &error))?;
    let reply: Value =
        serde_json::from_slice(&body).map_err(|_| Fault::last("the reply is not JSON; check the address"))?;
    // Some gateways send their status before the model has failed.
    if !reply["error"].is_null() {
        let cause = format!("the endpoint reported an error{}", secrets::quote(endpoint, said(&reply)));
        return Err(Fault::last(cause).or_temperature(request, &body));
    }
    Ok(reply)
}

fn agent(address: &Uri, proxy: Option<Proxy>, time_left: Duration) -> Agent {
    Agent::config_builder()
        .timeout_global(Some(time_left))
        .http_status_as_error(false)
        // A redirect would take the plan and the key to an address that the user never gave.
        .max_redirects(0)
        .user_agent(concat!("docvitals/", env!("CARGO_PKG_VERSION")))
        .tls_config(route::tls(address, proxy.as_ref()))
        .proxy(proxy)
        .build()
        .new_agent()
}

fn rejected(endpoint: &Endpoint, status: StatusCode, headers: &HeaderMap, body: &Value) -> Fault {
    let error = &body["error"];
    let detail = match status.as_u16() {
        300..=399 => ", a redirect, which is never followed; give the final address".into(),
        // The server's words are left out, as they tend to show part of the key.
        401 if endpoint.key.is_some() => "; check the key".into(),
        401 => "; it needs a key".into(),
        _ => secrets::quote(endpoint, said(body)),
    };
    let remedy = match status.as_u16() {
        // The same status as a rate limit, but waiting does not help.
        429 if error["type"] == "insufficient_quota" || error["code"] == "insufficient_quota" => Remedy::None,
        408 | 409 | 429 | 500..=599 => Remedy::Retry(retry_after(headers)),
        _ => Remedy::None,
    };
    let status = format!("{} {}", status.as_u16(), status.canonical_reason().unwrap_or_default());
    Fault { cause: format!("the endpoint answered {}{detail}", status.trim_end()), remedy }
}

fn said(body: &Value) -> &str {
    [&body["error"]["message"], &body["error"], &body["message"]].into_iter().find_map(Value::as_str).unwrap_or("")
}

/// `Retry-After` is seconds or an HTTP date; OpenAI's `retry-after-ms` is finer.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let number = |name| header(name)?.trim().parse::<f64>().ok();
    let until_date = || {
        let date = DateTimeParser::new().parse_timestamp(header("retry-after")?).ok()?;
        Some(date.duration_since(Timestamp::now()).as_secs_f64())
    };
    let seconds = number("retry-after-ms").map(|it| it / 1000.0).or_else(|| number("retry-after")).or_else(until_date);
    Some(Duration::try_from_secs_f64(seconds?.max(0.0)).unwrap_or(Duration::MAX))
}

/// `peer` is what the program connects to: the server, or a proxy.
fn unreached(endpoint: &Endpoint, peer: &str, error: &Error) -> Fault {
    match error {
        Error::Timeout(_) => timed_out(endpoint),
        Error::BodyExceedsLimit(_) => Fault::last(format!("the reply is over the limit of {MAX_REPLY_MIB} MiB")),
        Error::Io(error) => match error.kind() {
            ErrorKind::ConnectionRefused => Fault::last(format!("the connection was refused; is the {peer} running?")),
            ErrorKind::UnexpectedEof
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted
            | ErrorKind::BrokenPipe => {
                Fault { cause: "the connection closed before the reply ended".into(), remedy: Remedy::Retry(None) }
            }
            ErrorKind::InvalidData if error.to_string().contains("UnknownIssuer") => Fault::last(
                "the certificate is from an unknown authority; add that to the system's, or name it in SSL_CERT_FILE",
            ),
            _ => Fault::last(format!("the connection failed: {error}")),
        },
        _ => Fault::last(format!("the request failed{}", secrets::quote(endpoint, &error.to_string()))),
    }
}

fn timed_out(endpoint: &Endpoint) -> Fault {
    Fault::last(format!("no reply came within the timeout of {} s", endpoint.timeout.as_secs_f64()))
}

impl Fault {
    fn last(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: Remedy::None }
    }

    /// Servers refuse a temperature with many statuses and in many shapes, but each names it somewhere.
    fn or_temperature(self, request: &Value, error: &[u8]) -> Self {
        let is_named = String::from_utf8_lossy(error).to_lowercase().contains("temperature");
        if is_named && request.get("temperature").is_some() {
            Self { remedy: Remedy::DropTemperature, ..self }
        } else {
            self
        }
    }
}
