//! A run from start to end: the output is opened, the threads work, and the output is closed.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Barrier, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use ludograph_base::{Error, Result};

use super::feed::Feed;
use super::journal::Journal;
use super::layout::Layout;
use super::options::{Options, thread_pool};
use super::order::{Order, Turnstile, lock};
use super::output::Output;
use super::summary::Summary;
use super::watch::{Progress, watch};
use super::worker::{Run, Worker};

const SPIN_TIME: Duration = Duration::from_micros(100);

/// What each thread does: take chunks and answer them until there are no more.
pub(super) type Job<'a, T> = &'a (dyn Fn(&mut Worker<T>) + Sync);

pub(super) fn run<T>(
    options: &Options,
    layout: &Layout,
    feed: Feed<T>,
    mut journal: Journal,
    job: Job<T>,
) -> Result<Summary> {
    super::catch_interrupts();
    let mut summary_file = Output::for_summary(options)?;
    let (output, summary) = journal.begin(layout)?;
    let progress = Progress { done: summary.records.into(), expected: AtomicU64::new(0) };
    let feed = Mutex::new(feed);
    let cut = |size, unanswered| {
        // Whoever has work in hand goes back to it rather than queue.
        let feed = if unanswered == 0 { Some(lock_soon(&feed)) } else { feed.try_lock().ok() };
        let Some(mut feed) = feed else { return Ok(None) };
        let piece = feed.next(size, unanswered, layout);
        progress.expected.store(feed.expected_records().unwrap_or(0), Relaxed);
        piece
    };
    let run = Run {
        options,
        layout,
        cut: &cut,
        order: Order::new(output, summary, journal.position(), options.threads),
        turnstile: Turnstile::default(),
        progress: &progress,
        failure: OnceLock::new(),
    };

    // Without the barrier, a thread could begin its loop inside a task stolen from another.
    let all_started = Barrier::new(options.threads);
    let (alive, ended) = crossbeam_channel::bounded::<()>(0);
    let leases = Mutex::new(vec![alive; options.threads]);
    thread_pool(options.threads)?.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| {
            let _lease = lock(&leases).pop();
            all_started.wait();
            job(&mut Worker::new(&run));
        });
        watch(&ended, &run.order, &progress, options.quiet, &mut journal, &mut summary_file);
    });

    let mut sink = run.order.into_sink();
    if let Some(error) = sink.failure.take() {
        journal.stop(&mut sink);
        return Err(journal.explain(error));
    }
    if sink.is_short {
        journal.stop(&mut sink);
        return Err(journal.explain(Error::new("interrupted")));
    }
    if let Some(error) = run.failure.into_inner() {
        // A bad input is likely to be mended, so a short run leaves nothing behind.
        if journal.has_checkpoint() {
            journal.stop(&mut sink);
        }
        return Err(error);
    }
    if let Some(output) = sink.output {
        journal.finish(output, &sink.summary).map_err(|error| journal.explain(error))?;
    }
    sink.summary.close(options, summary_file)?;
    Ok(sink.summary)
}

/// Cutting a chunk takes less time than falling asleep and being woken.
fn lock_soon<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let started = Instant::now();
    while started.elapsed() < SPIN_TIME {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        (0..16).for_each(|_| std::hint::spin_loop());
    }
    lock(mutex)
}
