//! What a run is given by whoever starts it: the command, Python or the library.

use std::fmt::{Display, Write};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};
use ludograph_base::{Budget, Error};
use ludograph_formats::output::Table;

use crate::pool::lock;

/// How a run reaches its user. By default it does not.
pub trait Front: Send + Sync {
    /// Shows a remark or a warning, of one line or several.
    fn tell(&self, _message: &str) {}

    /// Is given each progress bar, hidden, and may make it visible.
    fn show_progress(&self, _bar: &ProgressBar) {}

    /// Says that the run now watches its cancel flag and has files to tidy up, so Ctrl-C should
    /// set that flag and not end the process.
    fn catch_interrupts(&self) {}

    /// Says that the run has stopped for this reason and saved what it can. It returns once its
    /// workers have, which is never if one is blocked on a pipe, so a command need not wait.
    fn stopped(&self, _reason: &Error) {}

    /// The `ludograph` command, for a comparison that runs it as an external program.
    fn program(&self) -> io::Result<PathBuf> {
        std::env::current_exe()
    }
}

impl Front for () {}

/// What a run wrote in place of standard output.
#[derive(Debug, Default)]
pub struct Captured {
    pub table: Table,
    pub bytes: Vec<u8>,
    expected_rows: usize,
}

impl Captured {
    pub(crate) fn add_rows(&mut self, packed: &[u8]) {
        self.table.extend(packed);
        self.table.reserve_grids(self.expected_rows);
    }
}

/// One run's front, cancel flag and verdict. Clones share them.
#[derive(Clone)]
pub struct Context {
    pub(crate) front: Arc<dyn Front>,
    cancel: Arc<AtomicBool>,
    failed: Arc<AtomicBool>,
    pub(crate) captured: Option<Arc<Mutex<Captured>>>,
}

impl Context {
    /// The run stops soon after `cancel` is set.
    pub fn new(front: Arc<dyn Front>, cancel: Arc<AtomicBool>) -> Self {
        Self { front, cancel, failed: Arc::default(), captured: None }
    }

    /// Keeps in memory what would go to standard output.
    pub fn capturing(self) -> Self {
        Self { captured: Some(Arc::default()), ..self }
    }

    pub fn is_capturing(&self) -> bool {
        self.captured.is_some()
    }

    /// Says about how many rows a run that captures them should make room for.
    pub fn expect_rows(&self, rows: usize) {
        self.captured.iter().for_each(|captured| lock(captured).expected_rows = rows);
    }

    pub fn take_captured(&self) -> Captured {
        self.captured.as_ref().map(|all| std::mem::take(&mut *lock(all))).unwrap_or_default()
    }

    pub fn tell(&self, message: impl Display) {
        self.front.tell(&message.to_string());
    }

    /// Tells of a fault that does not end the run, and makes the run count as failed.
    pub fn complain(&self, fault: impl Display) {
        self.tell(format_args!("ludograph: {fault}"));
        self.fail();
    }

    /// Notes that a record went unanswered, a check found a fault, or a target was missed.
    pub fn fail(&self) {
        self.failed.store(true, Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.failed.load(Relaxed)
    }

    /// See [`Front::catch_interrupts`].
    pub fn catch_interrupts(&self) {
        self.front.catch_interrupts();
    }

    /// See [`Front::program`].
    pub fn program(&self) -> io::Result<PathBuf> {
        self.front.program()
    }

    pub fn cancel_flag(&self) -> &Arc<AtomicBool> {
        &self.cancel
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    /// Fails if the run is cancelled.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::new("interrupted")) } else { Ok(()) }
    }

    /// A budget that starts now, and also ends when the run is cancelled.
    #[inline]
    pub fn budget(&self, time: impl Into<Option<Duration>>) -> Budget<'_> {
        Budget::from(time.into()).or_until(&self.cancel)
    }

    /// A number that no other run is likely to draw. A forked process inherits the hasher's keys,
    /// so the process and the time go in too.
    pub fn draw_seed(&self) -> u64 {
        RandomState::new().hash_one((std::process::id(), SystemTime::now()))
    }

    /// A bar for `length` records. Without a length it shows the time taken, not the time left.
    pub fn progress_bar(&self, length: Option<u64>, quiet: bool) -> ProgressBar {
        let bar = ProgressBar::hidden();
        let template = match length {
            _ if quiet => return bar,
            Some(_) => "{wide_bar} {human_pos} records, {rate} a second, {eta} left {msg}",
            None => "{spinner} {human_pos} records, {rate} a second, {elapsed} {msg}",
        };
        let rate = |state: &ProgressState, out: &mut dyn Write| {
            let _ = match state.per_sec() {
                rate @ 100.0.. => write!(out, "{}", HumanCount(rate as u64)),
                rate => write!(out, "{rate:.2}"),
            };
        };
        let style = ProgressStyle::with_template(template).expect("the templates are fixed");
        bar.set_style(style.with_key("rate", rate));
        length.inspect(|&length| bar.set_length(length));
        self.front.show_progress(&bar);
        bar
    }
}
