//! What the page may ask the engine: JSON in, JSON out.
//!
//! The routes are private to the page, which ships in the same binary. Their answers are typed
//! where the page reads them.

mod graphs;
mod hex;
mod hint;
mod sudoku;
mod trace;

use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use ludograph_base::{Budget, Error, Result, bail};
use ludograph_formats::input::{Reader, Records};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// For the tables of one search.
const MEMORY_MB: usize = 256;
/// The time limit of a route that is not counted among the searches.
const QUICK: Duration = Duration::from_secs(2);

pub(super) struct Route {
    path: &'static str,
    /// Whether it may take long, and so needs one of the few places for searches.
    pub(super) searches: bool,
    pub(super) answer: fn(&Call) -> Result<Value>,
}

const ROUTES: &[Route] = &[
    Route { path: "sudoku/read", searches: false, answer: sudoku::read },
    Route { path: "sudoku/check", searches: false, answer: sudoku::check },
    Route { path: "sudoku/hint", searches: false, answer: hint::hint },
    Route { path: "sudoku/new", searches: true, answer: sudoku::new },
    Route { path: "sudoku/trace", searches: true, answer: trace::trace },
    Route { path: "hex/position", searches: false, answer: hex::position },
    Route { path: "hex/connections", searches: true, answer: hex::connections },
    Route { path: "hex/solve", searches: true, answer: hex::solve },
    Route { path: "hex/move", searches: true, answer: hex::choose },
    Route { path: "graph/position", searches: false, answer: graphs::position },
    Route { path: "graph/solve", searches: true, answer: graphs::solve },
    Route { path: "graph/move", searches: true, answer: graphs::choose },
];

impl Route {
    pub(super) fn find(path: &str) -> Option<&'static Self> {
        let path = path.strip_prefix("/api/")?;
        ROUTES.iter().find(|route| route.path == path)
    }
}

/// The fields of one request, and the time it may take.
pub(super) struct Call {
    fields: Map<String, Value>,
    started: Instant,
    time: Duration,
    stop: Option<&'static AtomicBool>,
}

impl Call {
    /// Only a search has a `stop`. The field `seconds` can shorten the time limit.
    pub(super) fn new(
        body: &[u8],
        time_limit: Duration,
        stop: Option<&'static AtomicBool>,
    ) -> Result<Self> {
        let fields = serde_json::from_slice(body)
            .map_err(|cause| Error::new(cause).at("the body is not a JSON object"))?;
        let time = if stop.is_some() { time_limit } else { time_limit.min(QUICK) };
        let call = Self { fields, started: Instant::now(), time, stop };
        let asked = call.optional("seconds")?.and_then(|s| Duration::try_from_secs_f64(s).ok());
        Ok(Self { time: asked.map_or(time, |asked| asked.min(time)), ..call })
    }

    /// The time that is left.
    fn budget(&self) -> Budget<'static> {
        self.budget_within(self.time)
    }

    /// The time that is left, but no more than `most`.
    fn budget_within(&self, most: Duration) -> Budget<'static> {
        let budget = Budget::within(self.time.saturating_sub(self.started.elapsed()).min(most));
        self.stop.map_or(budget, |stop| budget.or_until(stop))
    }

    fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let value = self.fields.get(name).filter(|value| !value.is_null());
        value.map(T::deserialize).transpose().map_err(|cause| Error::new(cause).at(name))
    }

    fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::new(format_args!("{name} is missing")))
    }

    fn parsed<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        self.optional::<String>(name)?.map(|text| text.parse()).transpose()
    }

    /// Text for one of the engine's readers, which would also unpack an archive.
    fn pasted(&self, name: &str) -> Result<Option<String>> {
        let text = self.optional::<String>(name)?;
        let is_binary = |symbol: char| symbol.is_control() && !symbol.is_whitespace();
        if text.as_ref().is_some_and(|text| text.contains(is_binary)) {
            bail!("that is not plain text: it holds control characters");
        }
        Ok(text)
    }
}

/// The first record of a pasted text, and whether there are more.
fn first_record<T>(mut reader: Box<dyn Reader<T>>, what: &str) -> Result<(T, bool)> {
    let mut records = Records::new(false);
    if let Some(chunk) = reader.read(1)? {
        chunk.parse(&mut records);
    }
    match (records.good.pop(), records.faults.pop()) {
        (Some(record), _) => Ok((record, !matches!(reader.read(1), Ok(None)))),
        (_, Some((_, fault))) => Err(fault.cause),
        _ => bail!("there is no {what} in that text"),
    }
}
