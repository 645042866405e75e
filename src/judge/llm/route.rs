//! How a request travels: through which proxy, and trusting which certificate authorities.

use std::env;
use std::net::IpAddr;
use std::sync::LazyLock;

use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Proxy, ProxyProtocol};

/// In the order in which the HTTP client tries them.
const PROXY_VARIABLES: [&str; 6] = ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/// The system's authorities cover a company's own. Mozilla's cover a container that has none.
static AUTHORITIES: LazyLock<RootCerts> = LazyLock::new(|| {
    let system = rustls_native_certs::load_native_certs().certs;
    let all = system.iter().chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    RootCerts::from(all.map(|certificate| Certificate::from_der(certificate).to_owned()))
});

/// The error is for a proxy that is set and cannot be used, which the client by itself would pass over.
pub(super) fn proxy(address: &Uri) -> Result<Option<Proxy>, String> {
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    // Whoever runs a model on their own machine does not expect a proxy to see the plan.
    if host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()) {
        return Ok(None);
    }
    for name in PROXY_VARIABLES {
        let Some(value) = env::var_os(name).filter(|value| !value.is_empty()) else { continue };
        if value.to_str().is_none_or(|value| Proxy::new(value).is_err()) {
            // The value is not shown, since it may hold a password.
            return Err(format!("{name} is not the address of an HTTP or SOCKS proxy, so nothing was sent"));
        }
        break;
    }
    Ok(Proxy::try_from_env())
}

pub(super) fn tls(address: &Uri, proxy: Option<&Proxy>) -> TlsConfig {
    let is_proxy_secure = proxy.is_some_and(|proxy| proxy.protocol() == ProxyProtocol::Https);
    if address.scheme_str() == Some("https") || is_proxy_secure {
        TlsConfig::builder().root_certs(AUTHORITIES.clone()).build()
    } else {
        TlsConfig::default()
    }
}
