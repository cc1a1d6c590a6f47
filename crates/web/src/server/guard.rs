//! Keeps other sites that are open in the user's browser away from the server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

/// The page runs only its own scripts, talks only to this server, and cannot be framed.
const FIXED_HEADERS: [(&str, &str); 4] = [
    ("cache-control", "no-store"),
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// Stands before every route of a server that listens on the address `bound`.
pub(crate) async fn guard(State(bound): State<IpAddr>, request: Request, next: Next) -> Response {
    let response = match check_site(request.headers(), bound) {
        Ok(()) => Ok(next.run(request).await),
        Err(refusal) => Err(refusal),
    };
    (FIXED_HEADERS, response).into_response()
}

/// Refuses a request that was meant for another host, or made by another site's page.
fn check_site(headers: &HeaderMap, bound: IpAddr) -> Result<(), Refusal> {
    let host = header(headers, "Host")?.unwrap_or_default();
    if !is_ours(host, bound) {
        let cause = "unknown Host; use localhost or the address that the server printed";
        return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
    }
    match header(headers, "Origin")? {
        Some(origin) if !origin.eq_ignore_ascii_case(&format!("http://{host}")) => {
            Err(Refusal::new(StatusCode::FORBIDDEN, "requests from other sites are refused"))
        }
        _ => Ok(()),
    }
}

/// A form cannot send JSON, and another site's script must first ask leave, which is never given.
pub(crate) fn check_json(headers: &HeaderMap) -> Result<(), Refusal> {
    let kind = header(headers, "Content-Type")?.and_then(|value| value.split(';').next());
    match kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json")) {
        true => Ok(()),
        false => Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send application/json")),
    }
}

/// The value of a header that may be given once at most. One that is not ASCII counts as empty.
fn header<'a>(headers: &'a HeaderMap, name: &str) -> Result<Option<&'a str>, Refusal> {
    let mut values = headers.get_all(name).iter();
    match (values.next(), values.next()) {
        (first, None) => Ok(first.map(|value| value.to_str().unwrap_or_default())),
        _ => Err(Refusal::new(StatusCode::BAD_REQUEST, format_args!("{name} is given twice"))),
    }
}

/// Another site can point its own name at this machine, but cannot take over an address or
/// `localhost`. Any port will do, as a tunnel changes it.
fn is_ours(host: &str, bound: IpAddr) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let address = match name.strip_prefix('[').and_then(|name| name.strip_suffix(']')) {
        Some(inner) => inner.parse::<Ipv6Addr>().map(IpAddr::from),
        None => name.parse::<Ipv4Addr>().map(IpAddr::from),
    };
    name.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|address| address.is_loopback() || !bound.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_and_localhost_are_ours() {
        let (loopback, any) = (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into());
        for host in ["localhost", "LocalHost:80", "127.0.0.1:7810", "[::1]", "[::1]:9"] {
            assert!(is_ours(host, loopback) && is_ours(host, any), "{host}");
        }
        for host in ["192.0.2.1", "192.0.2.1:7810", "[2001:db8::1]:7810"] {
            assert!(!is_ours(host, loopback) && is_ours(host, any), "{host}");
        }
        for host in ["", "a.test", "localhost.a.test", "127.0.0.1.a.test:80", "localhost:80@a.test"]
        {
            assert!(!is_ours(host, loopback) && !is_ours(host, any), "{host}");
        }
    }
}
