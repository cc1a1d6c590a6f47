//! Graphs, named families of them, colouring and exact cover.

pub mod color;
pub mod cover;
mod family;
mod lists;
mod matrix;
mod multi;
mod names;
#[cfg(test)]
mod node_counts;
mod simple;

pub use family::{GraphFamily, Member};
pub use lists::AdjacencyLists;
pub use multi::Multigraph;
pub use names::{Names, without_decimals};
pub use simple::Graph;
