//! The routes under `/api/`, each of which hands its body to `ludograph_play` on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Extension, Router};
use ludograph_play::{ROUTES, Route};
use tokio::sync::Semaphore;
use tokio::time::{timeout, timeout_at};

use super::connection::Deadline;
use super::guard::check_json;
use super::refusal::Refusal;

const BODY_BYTES: usize = 256 << 10;
/// Further searches are refused, so that quick requests always find a core.
const SEARCHES: usize = 4;
/// The page drops a search just before it asks for the next, and that one takes a moment to end.
const SEARCH_WAIT: Duration = Duration::from_millis(200);
/// The searches recurse deeply.
const STACK_BYTES: usize = 32 << 20;

pub(crate) fn routes(time_limit: Duration) -> Router {
    let searches = Arc::new(Semaphore::new(SEARCHES));
    ROUTES.iter().fold(Router::new(), |router, route| {
        let searches = searches.clone();
        let handler = async move |Extension(deadline): Extension<Deadline>, request: Request| {
            answer(route, read_body(request, deadline).await?, time_limit, searches).await
        };
        router.route(&format!("/api/{}", route.path), post(handler))
    })
}

async fn read_body(request: Request, Deadline(deadline): Deadline) -> Result<Bytes, Refusal> {
    check_json(request.headers())?;
    match request.body().size_hint().exact() {
        None => Err(Refusal::new(StatusCode::LENGTH_REQUIRED, "give the body's Content-Length")),
        Some(length) if length > BODY_BYTES as u64 => {
            let cause = format!("that is past the limit of {} KiB", BODY_BYTES >> 10);
            Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
        }
        Some(_) => timeout_at(deadline, to_bytes(request.into_body(), BODY_BYTES))
            .await
            .map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly"))?
            .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "the request ends early")),
    }
}

/// Sets its flag when dropped, as a handler is when its client closes the connection.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

async fn answer(
    route: &'static Route,
    body: Bytes,
    time_limit: Duration,
    searches: Arc<Semaphore>,
) -> Result<impl IntoResponse, Refusal> {
    let busy = || {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the engine is busy; try again in a moment")
    };
    let acquired = searches.acquire_many_owned(route.is_search.into());
    let permit = timeout(SEARCH_WAIT, acquired).await.map_err(|_| busy())?;
    // A pool of its own holds a parallel search to one thread, and keeps it out of others' way.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build();
    let (pool, cancel) = (pool.map_err(|_| busy())?, Arc::new(AtomicBool::new(false)));
    let _cancel_on_drop = CancelOnDrop(cancel.clone());
    let work = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        pool.install(|| ludograph_play::answer(route, &body, time_limit, &cancel))
    });
    match work.await {
        Ok(Ok(reply)) => Ok(([(CONTENT_TYPE, "application/json")], reply)),
        Ok(Err(cause)) => Err(Refusal::new(StatusCode::BAD_REQUEST, cause)),
        Err(_) => Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed")),
    }
}
