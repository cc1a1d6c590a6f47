//! Two-player games on graphs, and the transposition table that their searches share.

mod connection;
pub mod geography;
pub mod hex;
pub mod kayles;
#[cfg(test)]
mod node_counts;
mod progress;
pub mod qbf;
pub mod shannon;
mod table;

pub use progress::Progress;
