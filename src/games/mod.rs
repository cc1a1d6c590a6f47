//! Two-player games on graphs.
//!
//! Each game has a `Solver`, made from its `Options`, whose `solve` gives a `Solution`: who wins
//! with perfect play, and by which moves.

pub mod geography;
pub mod hex;
pub mod kayles;
pub mod shannon;
