//! HTTPS and proxies. Every address here is a port of the test's own on loopback.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::mock::{CERTIFICATE, Mock, Reply};
use super::{ask, assert_embedded_answer_stands, closed_port, command, project};
use crate::support::Run;

#[test]
fn an_authority_of_the_system_is_trusted() {
    let mock = Mock::start_https([Reply::header(503, "Retry-After: 0"), Reply::Grade("clear")]);
    let project = project();
    project.write("../authorities.pem", CERTIFICATE);
    let run = Run::of(command(&project, &mock.url).env("SSL_CERT_FILE", project.path("../authorities.pem")), "");
    assert_eq!(run.outcome("validation"), "passed");
    assert_eq!(mock.received().len(), 2);
}

#[test]
fn nothing_is_sent_to_a_server_with_an_unknown_certificate() {
    let (project, mock) = (project(), Mock::start_https([Reply::Grade("clear")]));
    assert_embedded_answer_stands(&project, &ask(&project, &mock.url), "SSL_CERT_FILE");
    assert_eq!(mock.received().len(), 0);
}

/// The mock's address in a short spelling that the program does not know as local, so that a proxy applies.
fn as_if_remote(mock: &Mock) -> String {
    mock.url.replace("127.0.0.1", "127.1")
}

/// A SOCKS5 proxy that joins one client to the mock, and reports the host that the client asked for.
fn socks_proxy(mock: &Mock) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("socks5h://{}", listener.local_addr().unwrap());
    let (target, (sender, hosts)) = (mock.address, mpsc::channel());
    thread::spawn(move || -> io::Result<()> {
        let mut client = listener.accept()?.0;
        let methods = take(&mut client, 2)?[1];
        take(&mut client, methods.into())?;
        client.write_all(&[5, 0])?;
        let length = take(&mut client, 5)?[4];
        _ = sender.send(String::from_utf8_lossy(&take(&mut client, length.into())?).into_owned());
        take(&mut client, 2)?;
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;

        let mut server = TcpStream::connect(target)?;
        let (mut from_client, mut to_server) = (client.try_clone()?, server.try_clone()?);
        thread::spawn(move || io::copy(&mut from_client, &mut to_server));
        io::copy(&mut server, &mut client)?;
        client.shutdown(Shutdown::Write)
    });
    (url, hosts)
}

fn take(stream: &mut TcpStream, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; count];
    stream.read_exact(&mut bytes)?;
    Ok(bytes)
}

#[test]
fn a_socks_proxy_carries_the_request() {
    for variable in ["ALL_PROXY", "https_proxy"] {
        let mock = Mock::start([Reply::Grade("clear")]);
        let (proxy, hosts) = socks_proxy(&mock);
        let run = Run::of(command(&project(), &as_if_remote(&mock)).env(variable, proxy), "");
        assert_eq!(run.outcome("validation"), "passed");
        assert_eq!(hosts.try_recv().as_deref(), Ok("127.1"));
    }
}

#[test]
fn a_proxy_that_cannot_be_used_is_never_bypassed() {
    let (project, mock) = (project(), Mock::start([Reply::Grade("clear")]));
    let down = closed_port().replace("http://", "").replace("/v1", "");
    let cases = [
        (format!("socks5h://{down}"), "is the proxy running?"),
        (format!("http://{down}"), "is the proxy running?"),
        (format!("socks9://me:sesame@{down}"), "ALL_PROXY is not the address"),
        (format!("socks5h://me:open sesame@{down}"), "ALL_PROXY is not the address"),
    ];
    for (proxy, cause) in cases {
        let run = Run::of(command(&project, &as_if_remote(&mock)).env("ALL_PROXY", proxy), "");
        assert_embedded_answer_stands(&project, &run, cause);
        assert!(!format!("{run:?}").contains("sesame"), "{run:?}");
    }
    assert_eq!(mock.received().len(), 0);
}
