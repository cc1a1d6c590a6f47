//! How a run reaches the user of the command: standard error, Ctrl-C and the exit status.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};

use crossbeam_channel::Sender;
use indicatif::{ProgressBar, ProgressDrawTarget};
use ludograph_base::{Error, Result};
use ludograph_batch::Front;
use signal_hook::consts::{SIGINT, SIGTERM};

/// Exit statuses: a row or target failed; the run was refused or broke off; Ctrl-C.
const FAILED: u8 = 1;
const REFUSED: u8 = 2;
const INTERRUPTED: u8 = 130;

pub(super) struct Terminal {
    pub(super) cancel: Arc<AtomicBool>,
    handlers: Once,
    program: Option<PathBuf>,
    /// Takes the run's end: whether it has failed, or why it broke off.
    end: Sender<Result<bool>>,
}

impl Terminal {
    pub(super) fn new(end: Sender<Result<bool>>, program: Option<PathBuf>) -> Self {
        Self { cancel: Arc::default(), handlers: Once::new(), program, end }
    }

    /// Reports the run's end. Only the first report is read.
    pub(super) fn end(&self, end: Result<bool>) {
        let _ = self.end.send(end);
    }

    /// Says why a run broke off, if the user does not know already, and gives the exit status.
    pub(super) fn exit_status(&self, end: Result<bool>) -> u8 {
        match end {
            Err(error) if error.is_closed_pipe() => 0,
            _ if self.cancel.load(Relaxed) => INTERRUPTED,
            Ok(true) => FAILED,
            Ok(false) => 0,
            Err(error) => {
                self.tell(&format!("ludograph: {error}"));
                REFUSED
            }
        }
    }
}

impl Front for Terminal {
    fn tell(&self, message: &str) {
        let _ = writeln!(io::stderr(), "{message}");
    }

    fn show_progress(&self, bar: &ProgressBar) {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }

    fn catch_interrupts(&self) {
        self.handlers.call_once(|| {
            for signal in [SIGINT, SIGTERM] {
                // If this fails the signal keeps its usual effect, which still ends the run.
                let _ = signal_hook::flag::register(signal, self.cancel.clone());
            }
            // Past a limit on file size a write then fails, as on a full disk, and the run says so.
            #[cfg(unix)]
            let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        });
    }

    fn program(&self) -> io::Result<PathBuf> {
        self.program.clone().map_or_else(std::env::current_exe, Ok)
    }

    fn stopped(&self, reason: &Error) {
        self.end(Err(reason.clone()));
    }
}
