//! What a run says to its user, kept until Python's thread can show it.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use indicatif::{ProgressBar, ProgressDrawTarget, TermLike};
use ludograph_batch::{Front, lock};
use pyo3::prelude::*;

#[derive(Default)]
pub(crate) struct PythonFront {
    pub(crate) messages: Mutex<Vec<String>>,
    /// `None` if no bar is wanted.
    pub(crate) bar: Option<BarLine>,
}

impl Front for PythonFront {
    fn tell(&self, message: &str) {
        lock(&self.messages).push(message.into());
    }

    fn show_progress(&self, bar: &ProgressBar) {
        if let Some(line) = &self.bar {
            bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(Box::new(line.clone()), 20));
        }
    }

    fn program(&self) -> io::Result<PathBuf> {
        let found =
            |py: Python| py.import("ludograph.__main__")?.call_method0("program")?.extract();
        Ok(Python::attach(found)?)
    }
}

/// The progress bar's latest line. It is shown through `sys.stderr`, because a notebook does not
/// see the process's own standard error.
#[derive(Clone, Debug, Default)]
pub(crate) struct BarLine(Arc<Mutex<String>>);

impl BarLine {
    const WIDTH: usize = 79;

    /// Draws the bar over the last one, if it has changed.
    pub(crate) fn show(&self, py: Python) -> PyResult<()> {
        let line = std::mem::take(&mut *lock(&self.0));
        if line.is_empty() { Ok(()) } else { Self::overwrite(py, &line, "") }
    }

    pub(crate) fn overwrite(py: Python, line: &str, end: &str) -> PyResult<()> {
        let stderr = py.import("sys")?.getattr("stderr")?;
        stderr.call_method1("write", (format!("\r{line:0$}{end}", Self::WIDTH),))?;
        stderr.call_method0("flush").map(drop)
    }
}

impl TermLike for BarLine {
    fn width(&self) -> u16 {
        Self::WIDTH as u16
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        if !text.trim().is_empty() {
            *lock(&self.0) = text.into();
        }
        Ok(())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(text)
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn clear_line(&self) -> io::Result<()> {
        Ok(())
    }

    fn flush(&self) -> io::Result<()> {
        Ok(())
    }
}
