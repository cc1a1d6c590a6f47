//! Vertex colouring: bounds, exact search and counting.

mod attempt;
mod cliques;
pub mod count;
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

pub(crate) use precolor::Merged;
pub use precolor::Precoloring;
pub use search::{Color, Observer, Rule, Search, Step};
pub use solve::{Algorithm, Options, Solution, solve};
