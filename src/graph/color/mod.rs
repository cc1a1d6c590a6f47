//! Vertex colouring.
//!
//! ```
//! use ludograph::Budget;
//! use ludograph::graph::{Graph, color};
//!
//! let graph = Graph::family("petersen:5")?;
//! let solution = color::solve(&graph, &color::Options::default(), &Budget::unlimited());
//! assert_eq!((solution.lower, solution.upper), (3, 3));
//! assert!(graph.edges().all(|(a, b)| solution.coloring[a] != solution.coloring[b]));
//! # Ok::<(), ludograph::Error>(())
//! ```

mod attempt;
mod cliques;
pub(crate) mod count;
mod engine;
mod frontier;
mod mycielski;
mod precolor;
mod search;
#[cfg(test)]
mod search_tests;
mod small;
mod solve;
mod tabu;
#[cfg(test)]
mod tests;

pub(crate) use precolor::{Merged, Precoloring};
pub(crate) use search::{Color, Observer, Rule, Search, Step};
pub use solve::{Algorithm, Options, Solution, solve};
