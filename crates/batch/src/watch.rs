//! What the main thread does while the workers run: show progress, keep checkpoints, and end a
//! run that must not wait for them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::journal::Journal;
use super::order::Order;
use super::output::Output;

const TICK: Duration = Duration::from_millis(50);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // If this fails the signal keeps its usual effect, which still ends the run.
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    // Past a limit on file size a write then fails, as on a full disk, and the run can say so.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    flag
});

/// Records answered, and an estimate of all; 0 if there is none.
pub(super) struct Progress {
    pub(super) done: AtomicU64,
    pub(super) expected: AtomicU64,
}

/// From here on Ctrl-C only sets [`is_interrupted`], which the caller must watch.
pub fn catch_interrupts() {
    LazyLock::force(&INTERRUPTED);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// A bar on standard error, if that is a terminal. Without a length it has no time left.
pub fn progress_bar(length: Option<u64>, quiet: bool) -> ProgressBar {
    let template = match length {
        _ if quiet => return ProgressBar::hidden(),
        Some(_) => "{wide_bar} {human_pos} records, {rate} a second, {eta} left {msg}",
        None => "{spinner} {human_pos} records, {rate} a second, {elapsed} {msg}",
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = match state.per_sec() {
            rate @ 100.0.. => write!(out, "{}", HumanCount(rate as u64)),
            rate => write!(out, "{rate:.2}"),
        };
    };
    let style = ProgressStyle::with_template(template).expect("the templates are fixed");
    length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style.with_key("rate", rate))
}

/// Returns when every sender of `ended` is dropped. A search cannot be called back, so after
/// Ctrl-C or a failed write this saves a checkpoint, or discards the unfinished files, and ends
/// the process.
pub(super) fn watch(
    ended: &Receiver<()>,
    order: &Order,
    progress: &Progress,
    quiet: bool,
    journal: &mut Journal,
    summary_file: &mut Option<Output>,
) {
    let mut bar = None;
    let mut patience = 10;
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) || is_interrupted() {
        let expected = Some(progress.expected.load(Relaxed)).filter(|&records| records > 0);
        let bar = bar.get_or_insert_with(|| progress_bar(expected, quiet));
        expected.inspect(|&records| bar.set_length(records));
        bar.set_position(progress.done.load(Relaxed));
        if !is_interrupted() && !order.is_stopped() {
            journal.follow(order);
            continue;
        }

        order.stop();
        let mut sink = order.try_sink();
        let failure = match sink.as_ref().map(|sink| &sink.failure) {
            // A worker is in the middle of a row, unless it is stuck on a full pipe.
            None if patience > 0 => {
                patience -= 1;
                std::thread::sleep(TICK / 10);
                continue;
            }
            _ if is_interrupted() => None,
            Some(Some(error)) => Some(error.clone()),
            _ => continue,
        };
        bar.finish_and_clear();
        *summary_file = None;
        sink.iter_mut().for_each(|sink| journal.stop(sink));
        let status = match failure {
            Some(error) => super::report(&journal.explain(error)),
            None => {
                journal.advice().filter(|_| !quiet).inspect(|advice| super::tell(advice));
                super::INTERRUPTED
            }
        };
        std::process::exit(status.into());
    }
    bar.inspect(ProgressBar::finish_and_clear);
}
