//! The local server behind `ludograph serve`.

mod api;
mod assets;
mod connection;
mod guard;
mod refusal;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::middleware::from_fn_with_state;
use ludograph_base::{Error, Result};
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tokio::sync::Semaphore;

/// Further connections wait in the system's queue until one of these ends.
const CONNECTIONS: usize = 64;

pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    address: SocketAddr,
    time_limit: Duration,
}

impl Server {
    /// No request may take the engine longer than `time_limit`.
    pub fn bind(address: SocketAddr, time_limit: Duration) -> Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind(address)).map_err(|error| {
            Error::new(format_args!("cannot listen on {address}: {error}; try another --port"))
        })?;
        Ok(Self { address: listener.local_addr()?, listener, runtime, time_limit })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(&self) -> ! {
        let guard = from_fn_with_state(self.address.ip(), guard::guard);
        let router = assets::routes().merge(api::routes(self.time_limit)).layer(guard);
        let connections = Arc::new(Semaphore::new(CONNECTIONS));
        self.runtime.block_on(async {
            loop {
                let permit = connections.clone().acquire_owned().await;
                // This fails when no file can be opened for now, or the client has already left.
                let Ok((stream, _)) = self.listener.accept().await else {
                    tokio::time::sleep(Duration::from_millis(20)).await;
                    continue;
                };
                let served = connection::serve(stream, router.clone());
                tokio::spawn(async move { drop((served.await, permit)) });
            }
        })
    }
}
