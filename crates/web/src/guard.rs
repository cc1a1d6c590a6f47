//! Keeps other sites that are open in the user's browser away from the server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::http::{Request, Response, Status};

/// Refuses a request that was meant for another host, or made by another site's page.
pub(super) fn check(request: &Request, bound: IpAddr) -> Result<(), Response> {
    let host = request.header("Host")?.unwrap_or_default();
    if !is_ours(host, bound) {
        let cause = "unknown Host; use localhost or the address that the server printed";
        return Err(Response::refusal(Status::Forbidden, cause));
    }
    match request.header("Origin")? {
        Some(origin) if !origin.eq_ignore_ascii_case(&format!("http://{host}")) => {
            Err(Response::refusal(Status::Forbidden, "requests from other sites are refused"))
        }
        _ => Ok(()),
    }
}

/// A form cannot send JSON, and another site's script must first ask leave, which is never given.
pub(super) fn check_json(request: &Request) -> Result<(), Response> {
    let kind = request.header("Content-Type")?.and_then(|value| value.split(';').next());
    match kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json")) {
        true => Ok(()),
        false => Err(Response::refusal(Status::WrongType, "send application/json")),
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
