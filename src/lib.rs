//! A high-throughput batch engine for puzzles and games on graphs.
//!
//! The modules hold the solvers, which take values and give values. A `Job` does whatever the
//! `ludograph` command does, on all cores, from files or from memory.
//!
//! | To | Start at |
//! |---|---|
//! | Run any command, or read any file that it reads | `Job` |
//! | Solve Sudoku puzzles, or count their solutions | [`sudoku::Solver`] |
//! | Make or rate them | [`sudoku::Generator`], [`sudoku::rate`] |
//! | Tell whether two are the same in disguise | [`sudoku::Grid::canonical_form`] |
//! | Find who wins a game, and how | [`games::hex`], [`games::shannon`], [`games::kayles`], [`games::geography`] |
//! | Colour a graph | [`graph::color`] |
//! | Count or list exact covers | [`cover`] |
//!
//! ```
//! use ludograph::sudoku::{Answer, Grid, Solver};
//!
//! let grid: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let answers = Solver::new().solve(&[grid.into()]);
//! let Answer::Unique(solution) = &answers[0] else { panic!("it has one solution") };
//! assert_eq!(solution.cells()[..9], [5, 3, 4, 6, 7, 8, 9, 1, 2]);
//! # Ok::<(), ludograph::Error>(())
//! ```
//!
//! # What all families share
//!
//! - **Text.** Grids, graphs, cells and algorithms are read by [`str::parse`]. Input that is
//!   malformed or past a limit gives an [`Error`], whose message is for the user.
//! - **Options.** Take the `default()` and set its fields. Each family's `Algorithm` lists its ways
//!   to search in `ALL`; the default is the fastest.
//! - **Time.** A search takes a [`Budget`]; a Sudoku batch takes a limit for each puzzle instead.
//!   Running out is an outcome of its own, never "unsolvable" or "lost". A search that may also
//!   refuse its input returns `Result<Result<T, OutOfBudget>, Error>`.
//! - **Threads.** A `Solver` keeps its memory from one problem to the next, so give each thread its
//!   own. Generation, exact cover, Hex and Kayles also share one task among the threads of the
//!   current rayon pool. No finished answer depends on how many there are.
//!
//! # Features
//!
//! `jobs` brings `Job`, and `cli` the command. Both are on by default. Without them the library
//! needs no file, network or terminal crate, and builds for WebAssembly.

#![warn(missing_docs, missing_debug_implementations)]

#[cfg(feature = "cli")]
mod cli;
pub mod cover;
pub mod games;
pub mod graph;
#[cfg(feature = "jobs")]
mod job;
pub mod sudoku;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run_command_line, run_words};
#[cfg(feature = "jobs")]
pub use job::{Cancel, Column, Job, Report};
pub use ludograph_base::{Budget as ScopedBudget, Error, OutOfBudget};
#[cfg(feature = "jobs")]
pub use ludograph_jobs::Data;

/// A time limit for one search, running from the moment it is made. Its methods are those of
/// [`ScopedBudget`], which may also borrow a flag that cancels the search.
///
/// ```
/// use ludograph::Budget;
/// use std::time::Duration;
///
/// assert!(Budget::unlimited().check().is_ok());
/// assert!(Budget::within(Duration::ZERO).check().is_err());
/// ```
pub type Budget = ScopedBudget<'static>;
