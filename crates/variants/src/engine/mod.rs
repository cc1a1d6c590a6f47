//! The solver: rules are compiled to a graph and propagators, and a search runs those.
//!
//! - `compile` turns each rule into a `model`, with the help of `tables`.
//! - `graph` says which cells differ, and `board` draws what follows from that alone.
//! - `propagators` are the general constraints, and `network` runs them until nothing changes.
//! - `search` guesses where `choose` says. Once it stalls it adds the constraints of `derive`.

mod board;
mod choose;
mod compile;
mod derive;
mod digits;
mod graph;
mod model;
mod network;
mod propagators;
mod search;
mod tables;

pub use search::{Outcome, Search};
