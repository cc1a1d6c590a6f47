//! Exact cover: choose options so that each primary item is covered exactly once, and each
//! secondary item at most once.
//!
//! ```
//! use ludograph::Budget;
//! use ludograph::cover::{self, Options, Problem};
//!
//! let problem: Problem = "A B C | x\nA B\nC x\nA x\nB C\n".parse()?;
//! let count = cover::count(&problem, &Options::default(), &Budget::unlimited())?;
//! assert_eq!((count.status, count.solutions), (cover::Status::Exact, 2));
//! # Ok::<(), ludograph::Error>(())
//! ```

pub use ludograph_graph::cover::{Algorithm, Count, Options, Problem, Status, count, list};
