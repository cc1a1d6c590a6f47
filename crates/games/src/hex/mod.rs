//! Hex: who wins a position with perfect play, and with which move.

mod analysis;
mod bitboard;
mod derivation;
mod dfpn;
mod dfs;
pub mod draw;
mod entry;
mod fill;
pub mod insight;
mod network;
mod ordering;
mod patterns;
mod plain;
pub mod position;
mod prover;
mod resources;
pub mod review;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
pub mod training;

pub use derivation::Rule;
use ludograph_base::{Budget, OutOfBudget, named};
pub use position::{Cell, Color, Position, Size};
pub use prover::{Goal, Prover, Report};
pub use resources::Resources;

/// A way to search. All find the same winner, but perhaps another winning move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Proof-number search with virtual connections. The fastest, and the one that shares a
    /// position between threads.
    #[default]
    Dfpn,
    /// Depth-first search with virtual connections, in order of electrical current.
    Dfs,
    /// The rules and a transposition table, nothing else. It reaches about 16 empty cells.
    Plain,
}

named!(pub Algorithm { Dfpn => "dfpn", Dfs => "dfs", Plain => "plain" });

/// What to find, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to search.
    pub algorithm: Algorithm,
    /// List every winning move, not just one.
    pub all_moves: bool,
    /// The most memory for tables, in megabytes. It is taken only as needed.
    pub memory_mb: usize,
    /// Let idle threads of the current rayon pool help with a hard position.
    pub parallel: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { algorithm: Algorithm::Dfpn, all_moves: false, memory_mb: 1024, parallel: true }
    }
}

/// The outcome of perfect play, with no swap rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins.
    pub winner: Color,
    /// One winning move, or all in order; none if the player to move loses or the game is over.
    /// The choice does not depend on the threads.
    pub winning_moves: Vec<Cell>,
}

/// Solves positions one after another, reusing its buffers.
pub struct Solver {
    options: Options,
    prover: Prover,
    nodes: u64,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that has taken no memory yet.
    pub fn new(options: Options) -> Self {
        let prover = Prover::new(options.algorithm, Resources::new(options.memory_mb, 1));
        Self { options, prover, nodes: 0 }
    }

    /// Solves `position` unless the budget runs out.
    pub fn solve(&mut self, position: &Position, budget: &Budget) -> Result<Solution, OutOfBudget> {
        let Options { all_moves, parallel, .. } = self.options;
        self.prover.set_threads(if parallel { rayon::current_num_threads() } else { 1 });
        let goal = if all_moves { Goal::AllMoves } else { Goal::Move };
        let report = self.prover.solve(position, goal, budget);
        self.nodes = report.nodes;
        let winner = report.winner.filter(|_| report.complete).ok_or(OutOfBudget)?;
        Ok(Solution { winner, winning_moves: report.winning })
    }

    /// The positions searched by the last call, whether or not it finished.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
