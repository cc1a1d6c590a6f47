//! What the page may ask the engine: legal moves, hints, traces and verdicts, as JSON.
//!
//! Nothing is kept between requests, as the page sends the whole position each time. The routes are
//! private to the page. To add one, write a function from a request type to a reply type, and list
//! it in `ROUTES`.

mod advice;
mod graphs;
mod hex;
mod pasted;
mod sudoku;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ludograph_base::{Budget, Error, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The memory for the tables of one search. In WebAssembly all of it must be cleared before a search
/// starts, and a phone has little to spare.
const MEMORY_MB: usize = if cfg!(target_arch = "wasm32") { 64 } else { 256 };
/// The time limit of a route that is not a search.
const QUICK_TIME: Duration = Duration::from_secs(2);

/// One kind of request.
pub struct Route {
    pub path: &'static str,
    /// Whether it may take the whole time limit. Any other route ends within two seconds.
    pub is_search: bool,
    handler: fn(Value, &Budget) -> Result<String>,
}

macro_rules! route {
    ($path:literal, $handler:path, is_search: $is_search:literal) => {
        Route {
            path: $path,
            is_search: $is_search,
            handler: |request, budget| handle($handler, request, budget),
        }
    };
}

pub const ROUTES: &[Route] = &[
    route!("sudoku/levels", sudoku::levels, is_search: false),
    route!("sudoku/read", sudoku::read, is_search: false),
    route!("sudoku/check", sudoku::check, is_search: false),
    route!("sudoku/hint", sudoku::hint, is_search: false),
    route!("sudoku/new", sudoku::generate, is_search: true),
    route!("sudoku/rate", sudoku::rate_deep, is_search: true),
    route!("sudoku/trace", sudoku::trace, is_search: true),
    route!("variant/check", sudoku::variant::check, is_search: false),
    route!("variant/hint", sudoku::variant::hint, is_search: false),
    route!("hex/read", hex::read, is_search: false),
    route!("hex/position", hex::position, is_search: false),
    route!("hex/connections", hex::connections, is_search: true),
    route!("hex/solve", hex::solve, is_search: true),
    route!("hex/review", hex::review, is_search: true),
    route!("hex/move", hex::choose_move, is_search: true),
    route!("graph/read", graphs::read, is_search: false),
    route!("graph/position", graphs::position, is_search: false),
    route!("graph/solve", graphs::solve, is_search: true),
    route!("graph/move", graphs::choose_move, is_search: true),
];

/// Answers the JSON object `body`, in JSON. The work ends early once `cancel` is set, or after
/// `time_limit`, which the field `seconds` of any request can shorten.
pub fn answer(
    route: &Route,
    body: &[u8],
    time_limit: Duration,
    cancel: &AtomicBool,
) -> Result<String> {
    let request: Map<String, Value> = serde_json::from_slice(body)
        .map_err(|cause| Error::new(cause).at("the body is not a JSON object"))?;
    let allowed = if route.is_search { time_limit } else { time_limit.min(QUICK_TIME) };
    let seconds = request.get("seconds").and_then(Value::as_f64);
    let asked = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let budget = Budget::within(allowed.min(asked.unwrap_or(allowed))).or_until(cancel);
    (route.handler)(request.into(), &budget).map_err(|error| {
        Error::new(advice::for_the_page(&error.to_string(), route.path.starts_with("graph/")))
    })
}

fn handle<Request: DeserializeOwned, Reply: Serialize>(
    handler: fn(Request, &Budget) -> Result<Reply>,
    request: Value,
    budget: &Budget,
) -> Result<String> {
    let request = Request::deserialize(request).map_err(Error::new)?;
    serde_json::to_string(&handler(request, budget)?).map_err(Error::new)
}

/// The reply that names the engine's move.
#[derive(Serialize)]
struct Chosen<Move> {
    r#move: Move,
}

/// The request of a route that needs no fields.
#[derive(Deserialize)]
struct Empty {}
