//! The one pipeline: sources -> chunks -> workers -> rows in input order. Knows no puzzle.
//!
//! A command supplies a reader, a sample row that names the columns, and a function from records
//! to rows. Workers run on a rayon pool, so a search that forks gets the cores that are idle.

use ludograph_formats::output::row;

mod draft;
mod encode;
mod evidence;
mod feed;
mod journal;
mod layout;
mod merge;
mod options;
mod order;
mod output;
mod packing;
mod parquet;
mod pool;
mod rows;
mod shard;
mod stored;
mod stream;
mod summary;
mod threads;
mod watch;
mod worker;

use std::fmt::Display;
use std::io::Write;
use std::time::Instant;

pub use encode::Format;
use feed::Feed;
use journal::Journal;
use layout::Layout;
use ludograph_base::{Budget, Error, Result};
use ludograph_formats::input::by_record;
pub use ludograph_formats::input::{Reader, Source};
pub use merge::Shards;
pub use options::{Options, thread_pool};
pub use output::Output;
pub use pool::Pool;
use rayon::prelude::*;
pub use row::{Fields, Kind, Row, Shown, Status, Value};
pub use rows::Rows;
pub use shard::Shard;
pub use stored::Settings;
pub use stream::Stream;
pub use summary::Summary;
pub use watch::{catch_interrupts, is_interrupted, progress_bar};
pub use worker::{Load, Worker};

/// Exit statuses: a row or target failed; the run was refused or broke off; Ctrl-C.
pub const FAILED: u8 = 1;
pub(crate) const REFUSED: u8 = 2;
pub const INTERRUPTED: u8 = 130;

/// Answers every record of `options.inputs`, a chunk at a time. An error from `job` ends the run.
pub fn run<T>(
    options: &Options,
    open: impl Fn(Source) -> Result<Box<dyn Reader<T>>> + Sync,
    sample: &impl Row,
    job: impl Fn(&[T], &mut Rows) -> Result<()> + Sync,
) -> Result<Summary> {
    run_workers(options, open, sample, in_turn(job))
}

/// Like [`run`], for a job that takes its own chunks, and may hold several at once.
pub fn run_workers<T>(
    options: &Options,
    open: impl Fn(Source) -> Result<Box<dyn Reader<T>>> + Sync,
    sample: &impl Row,
    job: impl Fn(&mut Worker<T>) + Sync,
) -> Result<Summary> {
    let mut layout = Layout::new(options, sample, options.sourced);
    let mut journal = Journal::plan(options)?;
    if let Some(summary) = journal.finished_shard()? {
        return Ok(summary);
    }
    let feed = Feed::files(options, &open, &mut layout, &journal)?;
    threads::run(options, &layout, feed, journal, &job)
}

/// Like [`run`], for `count` records that the command makes itself. With a `source`, rows begin
/// `source,record`.
pub fn run_made<T: Send + 'static>(
    options: &Options,
    source: Option<&str>,
    count: u64,
    mut records: impl Iterator<Item = T> + Send + 'static,
    sample: &impl Row,
    job: impl Fn(&[T], &mut Rows) -> Result<()> + Sync,
) -> Result<Summary> {
    let layout = Layout::new(options, sample, source.is_some());
    let reader = by_record(Vec::new(), move || Ok(records.next().map(|next| (Ok(next), vec![]))));
    let mut journal = Journal::plan(options)?;
    if let Some(summary) = journal.finished_shard()? {
        return Ok(summary);
    }
    let feed = Feed::made(options, source.unwrap_or_default(), reader, count, &layout, &journal)?;
    threads::run(options, &layout, feed, journal, &in_turn(job))
}

fn in_turn<T>(
    job: impl Fn(&[T], &mut Rows) -> Result<()> + Sync,
) -> impl Fn(&mut Worker<T>) + Sync {
    move |worker| {
        while let Some(load) = worker.take(0) {
            worker.answer(load, &job);
        }
    }
}

/// Maps records that may be slow, in parts that idle workers can take over.
pub fn map_shared<T: Sync, S: Send, R: Send>(
    records: &[T],
    states: &Pool<S, impl Fn() -> S + Sync>,
    map: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let parts = records.par_chunks(records.len().div_ceil(256).max(1)).with_max_len(1);
    let map_part =
        |part: &[T]| states.with(|state| part.iter().map(|one| map(state, one)).collect());
    parts.map(map_part).collect::<Vec<Vec<R>>>().into_iter().flatten().collect()
}

/// A job that answers records one by one, each timed and with its own budget. Each thread
/// reuses a state from `make_state`.
pub fn each<T: Sync, S: Send, R: Row + Send>(
    options: &Options,
    make_state: impl Fn() -> S + Sync,
    answer: impl Fn(&mut S, &T, &Budget) -> R + Sync,
) -> impl Fn(&[T], &mut Rows) -> Result<()> + Sync {
    let states = Pool::new(options.threads, make_state);
    let (timeout, timed) = (options.timeout, options.timings || options.summary.is_some());
    move |records, rows| {
        let answer_one = |state: &mut S, record: &T| {
            let started = timed.then(Instant::now);
            let row = answer(state, record, &Budget::from(timeout));
            (row, started.map(|started| started.elapsed()))
        };
        for (index, (row, time)) in map_shared(records, &states, answer_one).iter().enumerate() {
            rows.push_timed(index, row, *time);
        }
        Ok(())
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Prints why a run ended, and gives the exit status. A closed pipe ends quietly.
pub fn report(error: &Error) -> u8 {
    if error.is_closed_pipe() {
        return 0;
    }
    tell(format_args!("ludograph: {error}"));
    if is_interrupted() { INTERRUPTED } else { REFUSED }
}
