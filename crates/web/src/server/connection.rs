//! One connection, which carries one request and is bounded in size and in time.
//!
//! `axum::serve` sets no such bounds, so the connection is handed to hyper here.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use futures_util::FutureExt;
use futures_util::future::{Either, select};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{self, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout, timeout_at};

/// This is generous, as a browser sends every cookie that any program on `localhost` has set.
const HEAD_BYTES: usize = 32 << 10;
const HEADERS: usize = 100;
/// The time for the whole request to arrive, and again for the whole response to be read.
const TRANSFER_TIME: Duration = Duration::from_secs(5);
const LINGER_TIME: Duration = Duration::from_secs(1);

/// The moment by which the whole request must have arrived.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(pub(crate) Instant);

pub(crate) async fn serve(mut stream: TcpStream, router: Router) -> io::Result<()> {
    let deadline = Instant::now() + TRANSFER_TIME;
    stream.set_nodelay(true)?;
    // Browsers open connections that they never use. These are closed without a response.
    timeout_at(deadline, stream.peek(&mut [0])).await??;

    let (router, answered) = (TowerToHyperService::new(router), Notify::new());
    let service = service_fn(|mut request| {
        request.extensions_mut().insert(Deadline(deadline));
        router.call(request).inspect(|_| answered.notify_one())
    });
    let exchange = http1::Builder::new()
        .keep_alive(false)
        .max_headers(HEADERS)
        .max_header_size(HEAD_BYTES)
        .timer(TokioTimer::new())
        .header_read_timeout(deadline - Instant::now())
        .serve_connection(TokioIo::new(&mut stream), service);
    let unread = pin!(answered.notified().then(|()| sleep(TRANSFER_TIME)));
    let is_late =
        matches!(select(exchange, unread).await, Either::Left((Err(end), _)) if end.is_timeout());
    if is_late {
        stream.write_all(b"HTTP/1.1 408 Request Timeout\r\ncontent-length: 0\r\n\r\n").await?;
    }
    // Closing with bytes unread would reset the connection, and the client would lose a refusal.
    stream.shutdown().await.ok();
    timeout(LINGER_TIME, io::copy(&mut stream, &mut io::sink())).await?.map(drop)
}
