//! The module `ludograph._engine`: it describes the jobs, runs them, and turns their rows into
//! arrays. The package in `../ludograph` makes the public functions from it.

#![cfg(feature = "extension")]

mod arrow;
mod definitions;
mod front;
mod job;
mod rows;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule(name = "_engine", module = "ludograph")]
mod engine {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::definitions::{Flag, Verb, verbs};
    #[pymodule_export]
    use crate::job::Job;
    #[pymodule_export]
    use crate::rows::Rows;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// How each digit of a grid is written, from the blank up.
    #[pyfunction]
    fn symbols() -> Vec<u8> {
        (0..=ludograph_sudoku::Shape::MAX_SIDE as u8).map(ludograph_sudoku::grid::symbol).collect()
    }

    /// Runs a command line, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python, words: Vec<OsString>, program: PathBuf) -> u8 {
        py.detach(|| ludograph::run_words(&words, Some(program)))
    }
}
