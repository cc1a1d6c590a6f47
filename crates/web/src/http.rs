//! One HTTP/1.1 request and its response, each bounded in size and in time.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{
    ErrorKind, Read, Write, {self},
};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Generous, as a browser sends every cookie that any other program on `localhost` has set.
const HEAD_BYTES: usize = 32 << 10;
const HEADERS: usize = 100;
const BODY_BYTES: usize = 256 << 10;
/// For the whole request, however it is dripped; and again for the whole response.
const TRANSFER_TIME: Duration = Duration::from_secs(5);
const LINGER_TIME: Duration = Duration::from_secs(1);

/// The page runs only its own scripts, talks only to this server, and cannot be framed.
const FIXED_HEADERS: &str = "Connection: close\r\n\
    Cache-Control: no-store\r\n\
    Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Ok,
    BadRequest,
    Forbidden,
    NotFound,
    WrongMethod,
    TooSlow,
    NoLength,
    BodyTooLarge,
    WrongType,
    HeadTooLarge,
    Failed,
    Busy,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::WrongMethod => "405 Method Not Allowed",
            Self::TooSlow => "408 Request Timeout",
            Self::NoLength => "411 Length Required",
            Self::BodyTooLarge => "413 Content Too Large",
            Self::WrongType => "415 Unsupported Media Type",
            Self::HeadTooLarge => "431 Request Header Fields Too Large",
            Self::Failed => "500 Internal Server Error",
            Self::Busy => "503 Service Unavailable",
        }
    }
}

pub(super) struct Request {
    pub(super) method: String,
    /// Without the query.
    pub(super) path: String,
    headers: Vec<(String, String)>,
}

impl Request {
    /// A header that may be given once at most.
    pub(super) fn header(&self, name: &str) -> Result<Option<&str>, Response> {
        let mut found = self.headers.iter().filter(|(its, _)| its.eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|(_, value)| value.trim())),
            _ => Err(Response::refusal(Status::BadRequest, format_args!("{name} is given twice"))),
        }
    }
}

pub(super) struct Response {
    status: Status,
    content_type: &'static str,
    allow: Option<&'static str>,
    body: Cow<'static, str>,
}

impl Response {
    pub(super) fn fixed(content_type: &'static str, body: &'static str) -> Self {
        Self { status: Status::Ok, content_type, allow: None, body: body.into() }
    }

    pub(super) fn json(status: Status, value: &Value) -> Self {
        let body = value.to_string().into();
        Self { status, content_type: "application/json", allow: None, body }
    }

    pub(super) fn refusal(status: Status, cause: impl Display) -> Self {
        Self::json(status, &json!({ "error": cause.to_string() }))
    }

    pub(super) fn wrong_method(allow: &'static str) -> Self {
        let refusal = Self::refusal(Status::WrongMethod, format_args!("this path takes {allow}"));
        Self { allow: Some(allow), ..refusal }
    }
}

pub(super) struct Connection {
    stream: TcpStream,
    deadline: Instant,
    /// Read, and not yet used.
    received: Vec<u8>,
}

impl Connection {
    pub(super) fn new(stream: TcpStream) -> Self {
        stream.set_nodelay(true).ok();
        Self { stream, deadline: Instant::now() + TRANSFER_TIME, received: Vec::new() }
    }

    /// `None` if nothing at all was sent: browsers open connections that they never use.
    pub(super) fn read_head(&mut self) -> Result<Option<Request>, Response> {
        loop {
            match self.receive(HEAD_BYTES) {
                Err(_) if self.received.is_empty() => return Ok(None),
                received => received?,
            }
            let mut headers = [httparse::EMPTY_HEADER; HEADERS];
            let mut head = httparse::Request::new(&mut headers);
            match head.parse(&self.received) {
                Ok(httparse::Status::Complete(length)) => {
                    let own = |header: &httparse::Header| {
                        (header.name.into(), String::from_utf8_lossy(header.value).into())
                    };
                    let path = head.path.and_then(|target| target.split('?').next());
                    let request = Request {
                        method: head.method.unwrap_or_default().into(),
                        path: path.unwrap_or_default().into(),
                        headers: head.headers.iter().map(own).collect(),
                    };
                    self.received.drain(..length);
                    return Ok(Some(request));
                }
                Ok(httparse::Status::Partial) if self.received.len() < HEAD_BYTES => {}
                Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                    let limit = format!("{HEADERS} lines or {} KiB", HEAD_BYTES >> 10);
                    let cause = format!("the headers are past the limit of {limit}");
                    return Err(Response::refusal(Status::HeadTooLarge, cause));
                }
                Err(cause) => {
                    return Err(Response::refusal(
                        Status::BadRequest,
                        format!("not HTTP: {cause}"),
                    ));
                }
            }
        }
    }

    pub(super) fn read_body(&mut self, request: &Request) -> Result<Vec<u8>, Response> {
        let length = match (request.header("Content-Length")?, request.header("Transfer-Encoding")?)
        {
            (Some(length), None) => length.parse::<u64>().ok(),
            _ => None,
        };
        let Some(length) = length else {
            return Err(Response::refusal(Status::NoLength, "give the body's Content-Length"));
        };
        if length > BODY_BYTES as u64 {
            let cause = format!("that is past the limit of {} KiB", BODY_BYTES >> 10);
            return Err(Response::refusal(Status::BodyTooLarge, cause));
        }
        while self.received.len() < length as usize {
            self.receive(length as usize)?;
        }
        Ok(self.received.drain(..length as usize).collect())
    }

    /// Whether the client has closed its end. Does not wait.
    pub(super) fn is_abandoned(&self) -> bool {
        let peeked = self.stream.set_nonblocking(true).and_then(|()| self.stream.peek(&mut [0]));
        self.stream.set_nonblocking(false).ok();
        peeked.map_or_else(|error| error.kind() != ErrorKind::WouldBlock, |length| length == 0)
    }

    /// Sends the response and closes. A client that has gone is no fault of ours.
    pub(super) fn finish(mut self, response: &Response, with_body: bool) {
        let Response { status, content_type, allow, body } = response;
        let message = format!(
            "HTTP/1.1 {}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
             {FIXED_HEADERS}{}\r\n{}",
            status.line(),
            body.len(),
            allow.map(|methods| format!("Allow: {methods}\r\n")).unwrap_or_default(),
            if with_body { body } else { "" },
        );
        self.deadline = Instant::now() + TRANSFER_TIME;
        if self.write_all(message.as_bytes()).is_ok() {
            // Closing with bytes unread would reset the connection, and lose a refusal.
            self.stream.shutdown(Shutdown::Write).ok();
            self.deadline = Instant::now() + LINGER_TIME;
            io::copy(&mut self, &mut io::sink()).ok();
        }
    }

    /// Adds at least one byte to `received`, which grows no longer than `limit`.
    fn receive(&mut self, limit: usize) -> Result<(), Response> {
        let mut buffer = [0; 8 << 10];
        let room = buffer.len().min(limit - self.received.len());
        match self.read(&mut buffer[..room]) {
            Ok(0) => Err(Response::refusal(Status::BadRequest, "the request ends early")),
            Ok(length) => {
                self.received.extend(&buffer[..length]);
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => self.receive(limit),
            Err(_) => {
                let cause = format!("the request took over {} s", TRANSFER_TIME.as_secs());
                Err(Response::refusal(Status::TooSlow, cause))
            }
        }
    }

    fn time_left(&self) -> io::Result<Duration> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(Some(self.time_left()?))?;
        self.stream.read(buffer)
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(Some(self.time_left()?))?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
