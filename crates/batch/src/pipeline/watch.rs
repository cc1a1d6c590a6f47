//! What the calling thread does while the workers run: it shows progress, keeps checkpoints, and
//! closes the run when that is cancelled or a write has failed.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use indicatif::ProgressBar;
use ludograph_base::Error;

use super::order::Sink;
use super::worker::Run;
use crate::checkpoint::Checkpointer;
use crate::options::Options;
use crate::output::Output;

const TICK: Duration = Duration::from_millis(50);

/// Returns when every sender of `ended` is dropped, or earlier with the reason why the run has
/// been closed.
pub(super) fn watch(
    ended: &Receiver<()>,
    run: &Run,
    checkpointer: &mut Checkpointer,
    summary_file: &mut Option<Output>,
) -> Option<Error> {
    let (Run { options, order, .. }, mut bar) = (run, None);
    let mut reason = None;
    while reason.is_none() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let expected = Some(run.expected.load(Relaxed)).filter(|&records| records > 0);
        let bar = bar.get_or_insert_with(|| options.context.progress_bar(expected, options.quiet));
        expected.inspect(|&records| bar.set_length(records));
        bar.set_position(run.done.load(Relaxed));
        order.check_reader();
        if order.is_stopped() {
            // A worker holds the sink only for a moment, unless it is blocked on a full pipe.
            let mut sink = (0..10).find_map(|_| {
                order.try_sink().or_else(|| {
                    std::thread::sleep(TICK / 10);
                    None
                })
            });
            bar.finish_and_clear();
            reason = close_early(options, sink.as_deref_mut(), checkpointer);
        } else if checkpointer.is_due() && order.with_sink(|sink| capture(sink, checkpointer)) {
            checkpointer.save(Vec::new, true);
        }
    }
    bar.inspect(ProgressBar::finish_and_clear);
    reason.inspect(|reason| {
        *summary_file = None;
        options.context.front.stopped(reason);
    })
}

fn capture(sink: &Sink, checkpointer: &mut Checkpointer) -> bool {
    let output = sink.output.as_ref();
    output.is_some_and(|output| checkpointer.capture(sink.position, output, &sink.summary))
}

/// If the run is cancelled or a write has failed: saves a checkpoint or discards the unfinished
/// file, and gives the reason.
pub(super) fn close_early(
    options: &Options,
    sink: Option<&mut Sink>,
    checkpointer: &mut Checkpointer,
) -> Option<Error> {
    let cancelled = options.context.check().err();
    let failure = sink.as_ref().and_then(|sink| sink.failure.clone());
    if cancelled.is_none() && failure.is_none() {
        return None;
    }
    sink.into_iter().for_each(|sink| stop(sink, checkpointer));
    if cancelled.is_some() {
        checkpointer.advice().inspect(|advice| options.remark(advice));
    }
    cancelled.or(failure.map(|error| checkpointer.with_advice(error)))
}

pub(super) fn stop(sink: &mut Sink, checkpointer: &mut Checkpointer) {
    if let Some(output) = sink.output.take() {
        checkpointer.stop(sink.position, output, &sink.summary);
    }
}
