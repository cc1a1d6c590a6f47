//! Running a job without holding the interpreter's lock.

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ludograph::{Data, Error};
use ludograph_batch::{Context, lock, thread_pool};
use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyList};

use crate::front::{BarLine, PythonFront};
use crate::rows::Rows;

/// How often a waiting caller looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "ludograph._engine")]
pub(crate) struct Job(ludograph::Job);

#[pymethods]
impl Job {
    #[new]
    fn new(words: Vec<OsString>) -> PyResult<Self> {
        ludograph::Job::new(words).map(Self).map_err(refusal)
    }

    /// `records` is `None` for the files that the job names, a list of texts, a file's content as
    /// bytes, or a contiguous array of grids shaped `(N, side, side)`.
    fn run(&self, records: &Bound<PyAny>, progress: bool) -> PyResult<Rows> {
        let run = |data| self.run_on(records.py(), data, progress);
        if let Ok(texts) = records.cast::<PyList>() {
            let texts: Vec<PyBackedStr> = texts.extract()?;
            let texts: Vec<&str> = texts.iter().map(|text| &**text).collect();
            self.run_on(records.py(), Data::Texts(&texts), progress)
        } else if let Ok(content) = records.cast::<PyBytes>() {
            run(Data::Content(content.as_bytes()))
        } else if records.is_none() {
            run(Data::Files)
        } else {
            let grids: PyReadonlyArray3<u8> = records.extract()?;
            let data = Data::Grids { side: grids.shape()[1], cells: grids.as_slice()? };
            self.run_on(records.py(), data, progress)
        }
    }
}

impl Job {
    fn run_on(&self, py: Python, data: Data, progress: bool) -> PyResult<Rows> {
        let bar = progress.then(BarLine::default);
        let front = Arc::new(PythonFront { bar, ..PythonFront::default() });
        let context = Context::new(front.clone(), Arc::default()).capturing();
        let run = || match catch_unwind(AssertUnwindSafe(|| self.0.run_in(&context, data))) {
            Ok(end) => end.map_err(refusal),
            Err(_) => Err(PyRuntimeError::new_err("stopped by a bug; please report it")),
        };
        py.detach(|| match self.0.is_brief(data) {
            true => run(),
            false => run_watched(&run, &context, front.bar.as_ref()),
        })?;
        let messages = std::mem::take(&mut *lock(&front.messages));
        if progress {
            BarLine::overwrite(py, messages.last().map_or("", |closing| closing), "\n")?;
        }
        Ok(Rows::new(context.take_captured(), messages, context.has_failed()))
    }
}

/// Runs the job on another thread, while this one lets Python handle its signals.
fn run_watched(
    run: &(dyn Fn() -> PyResult<()> + Sync),
    context: &Context,
    bar: Option<&BarLine>,
) -> PyResult<()> {
    let (sender, end) = crossbeam_channel::bounded(1);
    // Inside a pool, nothing can start rayon's global threads, which a forked process would lack.
    thread_pool(1).map_err(refusal)?.in_place_scope(|scope| {
        scope.spawn(|_| _ = sender.send(run()));
        loop {
            if let Ok(end) = end.recv_timeout(TICK) {
                return end;
            }
            let attend = |py: Python| {
                py.check_signals()?;
                bar.map_or(Ok(()), |bar| bar.show(py))
            };
            if let Some(Err(interrupt)) = Python::try_attach(attend) {
                context.cancel_flag().store(true, Relaxed);
                return Err(interrupt);
            }
        }
    })
}

fn refusal(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}
