//! A run from start to end: the output is opened, the workers answer chunks, and it is closed.

mod feed;
mod order;
mod watch;
mod worker;

use std::sync::{Barrier, Mutex, OnceLock};
use std::time::Instant;

use ludograph_base::{Budget, Result};
use ludograph_formats::output::{Row, Schema};

use self::feed::Feed;
pub use self::feed::{Input, Open};
use self::order::Reorder;
use self::worker::Run;
pub use self::worker::{ParsedChunk, Worker};
use crate::checkpoint::Checkpointer;
use crate::options::Options;
use crate::output::Output;
use crate::pool::{Pool, lock, thread_pool};
use crate::rows::Rows;
use crate::summary::Summary;
use crate::turns::Turns;

/// Answers records one by one, each timed and with a budget of its own. Each thread reuses a
/// state, such as a solver, from `make_state`. `sample` is any row, and names the columns.
pub fn run_each<T: Sync, S: Send, R: Row + Send>(
    options: &Options,
    input: Input<T>,
    sample: &R,
    make_state: impl Fn() -> S + Sync,
    answer: impl Fn(&mut S, &T, &Budget) -> R + Sync,
) -> Result<Summary> {
    let (states, is_timed) = (Pool::new(options.threads, make_state), options.is_timed());
    run_chunks(options, input, sample, &|records, rows| {
        let answers = states.map(records, |state, record| {
            let started = is_timed.then(Instant::now);
            (answer(state, record, &options.budget()), started.map(|started| started.elapsed()))
        });
        for (index, (row, time)) in answers.iter().enumerate() {
            rows.push_timed(index, row, *time);
        }
        Ok(())
    })
}

/// Pushes the rows of a chunk's records. An error ends the run.
type AnswerChunk<'a, T> = &'a (dyn Fn(&[T], &mut Rows) -> Result<()> + Sync);

/// Answers records a chunk at a time.
pub fn run_chunks<T>(
    options: &Options,
    input: Input<T>,
    sample: &impl Row,
    answer: AnswerChunk<T>,
) -> Result<Summary> {
    run_chunks_and_close(options, input, sample, answer, &|| Ok(Closing::default()))
}

/// What a verb that looks across records has to add once it has seen them all.
#[derive(Default)]
pub struct Closing {
    /// Rows from [`Rows::encoded`].
    pub rows: Vec<Box<[u8]>>,
    /// More rows for `--summary`.
    pub facts: Vec<(String, String)>,
}

type Close<'a> = &'a dyn Fn() -> Result<Closing>;

/// Like [`run_chunks`], and calls `close` after the last chunk, unless the run has failed.
pub fn run_chunks_and_close<T>(
    options: &Options,
    input: Input<T>,
    sample: &impl Row,
    answer: AnswerChunk<T>,
    close: Close,
) -> Result<Summary> {
    let work = |worker: &mut Worker<T>| {
        while let Some(chunk) = worker.take(0) {
            worker.answer(chunk, answer);
        }
    };
    run(options, input, sample, &work, close)
}

/// What each thread does: it takes chunks and answers them until there are no more.
type Work<'a, T> = &'a (dyn Fn(&mut Worker<T>) + Sync);

/// Like [`run_chunks`], for work that takes its own chunks and may hold several at once.
pub fn run_workers<T>(
    options: &Options,
    input: Input<T>,
    sample: &impl Row,
    work: Work<T>,
) -> Result<Summary> {
    run(options, input, sample, work, &|| Ok(Closing::default()))
}

fn run<T>(
    options: &Options,
    input: Input<T>,
    sample: &impl Row,
    work: Work<T>,
    close: Close,
) -> Result<Summary> {
    let sourced = options.sourced && !matches!(input, Input::Reader { source: None, .. });
    let mut schema = Schema::new(sample, options.format, options.timings, sourced);
    let mut checkpointer = Checkpointer::plan(options)?;
    if let Some(summary) = checkpointer.finished_shard()? {
        return Ok(summary);
    }
    let feed = Mutex::new(Feed::new(options, input, &mut schema, &checkpointer)?);
    with_output(options, &schema, checkpointer, &|run| work(&mut Worker::new(run, &feed)), close)
}

/// The part of a run that is the same for every type of record.
fn with_output(
    options: &Options,
    schema: &Schema,
    mut checkpointer: Checkpointer,
    work: &(dyn Fn(&Run) + Sync),
    close: Close,
) -> Result<Summary> {
    options.context.catch_interrupts();
    let mut summary_file = Output::for_summary(options)?;
    let (output, summary) = checkpointer.begin(schema)?;
    let run = Run {
        options,
        schema,
        done: summary.records.into(),
        expected: 0.into(),
        order: Reorder::new(output, summary, checkpointer.position(), options),
        turns: Turns::default(),
        failure: OnceLock::new(),
    };

    let mut stopped = None;
    if options.is_brief {
        work(&run);
    } else {
        // Without the barrier, a thread could begin its loop inside a task stolen from another.
        let all_started = Barrier::new(options.threads);
        let (alive, ended) = crossbeam_channel::bounded::<()>(0);
        let senders = Mutex::new(vec![alive; options.threads]);
        thread_pool(options.threads)?.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                let _alive = lock(&senders).pop();
                all_started.wait();
                work(&run);
            });
            stopped = watch::watch(&ended, &run, &mut checkpointer, &mut summary_file);
        });
    }

    let mut sink = run.order.into_sink();
    if let Some(reason) =
        stopped.or_else(|| watch::close_early(options, Some(&mut sink), &mut checkpointer))
    {
        return Err(reason);
    }
    if let Some(error) = run.failure.into_inner() {
        // A bad input is likely to be mended, so a short run leaves nothing behind.
        if checkpointer.has_checkpoint() {
            watch::stop(&mut sink, &mut checkpointer);
        }
        return Err(error);
    }
    if let Some(mut output) = sink.output {
        let Closing { rows, facts } = close()?;
        rows.chunks(1024).try_for_each(|rows| output.write(&rows.concat()))?;
        sink.summary.facts = facts;
        let finished = checkpointer.finish(output, &sink.summary);
        finished.map_err(|error| checkpointer.with_advice(error))?;
    }
    sink.summary.close(options, summary_file)?;
    Ok(sink.summary)
}
