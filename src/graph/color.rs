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

pub use ludograph_graph::color::{Algorithm, Options, Solution};

use super::Graph;
use crate::ScopedBudget;

/// Colours `graph` with as few colours as possible, or as well as the budget allows.
///
/// The methods take turns by counts of work, not by the clock, so the result is reproducible.
pub fn solve(graph: &Graph, options: &Options, budget: &ScopedBudget) -> Solution {
    ludograph_graph::color::solve(&graph.0, options, budget)
}
