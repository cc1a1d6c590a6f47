//! Vertex colouring: bounds, exact search and counting.

mod attempt;
mod cliques;
pub mod count;
mod dsatur;
#[cfg(test)]
mod dsatur_tests;
mod engine;
mod frontier;
mod greedy;
mod mycielski;
mod polynomial;
mod precolor;
mod small;
mod solve;
mod tabu;
#[cfg(test)]
mod tests;
mod walk;

pub use dsatur::{Dsatur, Observer, Rule, Step};
pub use engine::dsatur;
use ludograph_base::named;
pub use precolor::Precoloring;
pub use solve::solve;

/// Colours count from 0.
pub type Color = u16;

/// How to search. All begin with a clique and a greedy colouring, and set aside easy vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `DsaturCliques` in turns with tabu search and further lower bounds.
    #[default]
    Auto,
    /// Exact DSatur: branches on a vertex with the fewest colours left.
    Dsatur,
    /// Breaks ties by uncoloured neighbours.
    DsaturDegree,
    /// Breaks ties by the colours shared with uncoloured neighbours.
    DsaturSewell,
    /// Breaks ties by the colours shared with tied neighbours.
    DsaturPass,
    /// `DsaturPass`, and a clique that needs every colour forces a colour with one place left.
    DsaturCliques,
}

named!(pub Algorithm {
    Auto => "auto",
    Dsatur => "dsatur",
    DsaturDegree => "dsatur-degree",
    DsaturSewell => "dsatur-sewell",
    DsaturPass => "dsatur-pass",
    DsaturCliques => "dsatur-cliques",
});

/// How to [`solve`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How to search.
    pub algorithm: Algorithm,
}

/// Bounds on the chromatic number. They are equal unless the budget ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// It is proved that fewer colours will not do.
    pub lower: usize,
    /// The number of colours in `coloring`.
    pub upper: usize,
    /// Each vertex's colour. Colours count from 0 in order of appearance.
    pub coloring: Vec<u16>,
    /// The colours assigned in searching.
    pub nodes: u64,
}
