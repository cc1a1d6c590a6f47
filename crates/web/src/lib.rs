//! The local server behind `ludograph serve`, and its page.
//!
//! Each connection gets a thread and carries one request. The server keeps no state between
//! requests: the page sends the whole position each time.

mod api;
mod assets;
mod guard;
mod http;
mod slots;

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;
use ludograph_base::{Error, Result};

use self::api::{Call, Route};
use self::http::{Connection, Request, Response, Status};
use self::slots::Slots;

/// Further connections wait in the system's queue until one of these ends.
const CONNECTIONS: usize = 64;
/// Further searches are refused, so that quick requests always find a thread and a core.
const SEARCHES: usize = 4;
/// The searches recurse.
const STACK_BYTES: usize = 32 << 20;
/// How often a running search looks whether anyone still waits for it.
const GLANCE: Duration = Duration::from_millis(20);

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    time_limit: Duration,
    connections: Slots,
    searches: Slots,
}

impl Server {
    /// No request may take the engine longer than `time_limit`.
    pub fn bind(address: SocketAddr, time_limit: Duration) -> Result<Self> {
        let listener = TcpListener::bind(address).map_err(|error| {
            Error::new(format_args!("cannot listen on {address}: {error}; try another --port"))
        })?;
        let address = listener.local_addr()?;
        let (connections, searches) = (Slots::new(CONNECTIONS), Slots::new(SEARCHES));
        Ok(Self { listener, address, time_limit, connections, searches })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(&self) -> ! {
        thread::scope(|scope| {
            loop {
                let slot = self.connections.take();
                let started = self.listener.accept().and_then(|(stream, _)| {
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                        self.serve(stream);
                        drop(slot);
                    })
                });
                // Out of files or threads for now, or the client left before it was accepted.
                if started.is_err() {
                    thread::sleep(GLANCE);
                }
            }
        })
    }

    fn serve(&self, stream: TcpStream) {
        let mut connection = Connection::new(stream);
        let (response, with_body) = match connection.read_head() {
            Ok(None) => return,
            Ok(Some(request)) => (self.answer(&request, &mut connection), request.method != "HEAD"),
            Err(refusal) => (Err(refusal), true),
        };
        connection.finish(&response.unwrap_or_else(|refusal| refusal), with_body);
    }

    fn answer(&self, request: &Request, connection: &mut Connection) -> Result<Response, Response> {
        guard::check(request, self.address.ip())?;
        match (request.method.as_str(), assets::find(&request.path), Route::find(&request.path)) {
            ("GET" | "HEAD", Some(asset), _) => Ok(asset),
            ("POST", _, Some(route)) => self.call(route, request, connection),
            (_, Some(_), _) => Err(Response::wrong_method("GET, HEAD")),
            (_, _, Some(_)) => Err(Response::wrong_method("POST")),
            _ => Err(Response::refusal(Status::NotFound, "there is no such page")),
        }
    }

    fn call(
        &self,
        route: &Route,
        request: &Request,
        connection: &mut Connection,
    ) -> Result<Response, Response> {
        guard::check_json(request)?;
        let body = connection.read_body(request)?;
        let answer = |stop: Option<&'static AtomicBool>| {
            let answer = || (route.answer)(&Call::new(&body, self.time_limit, stop)?);
            match catch_unwind(AssertUnwindSafe(answer)) {
                Ok(Ok(value)) => Ok(Response::json(Status::Ok, &value)),
                Ok(Err(error)) => Err(Response::refusal(Status::BadRequest, error)),
                Err(_) => Err(Response::refusal(Status::Failed, "the engine failed")),
            }
        };
        if !route.searches {
            return answer(None);
        }

        let busy = || Response::refusal(Status::Busy, "the engine is busy; try again in a moment");
        // The page drops a request just before it sends the next, which takes a moment to notice.
        let slot = self.searches.take_within(10 * GLANCE).ok_or_else(busy)?;
        // A pool of its own holds a parallel search to one thread, and keeps it out of others' way.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build();
        pool.map_err(|_| busy())?.in_place_scope(|scope| {
            let (sender, receiver) = crossbeam_channel::bounded(1);
            let stop = slot.stop;
            scope.spawn(move |_| drop(sender.send(answer(Some(stop)))));
            loop {
                match receiver.recv_timeout(GLANCE) {
                    Err(RecvTimeoutError::Timeout) => {
                        stop.fetch_or(connection.is_abandoned(), Relaxed);
                    }
                    ended => return ended.map_err(|_| busy())?,
                }
            }
        })
    }
}
