//! The general propagators, to which every rule is compiled.
//!
//! A propagator removes candidates that no solution of its constraint uses, and fails when all its
//! cells are solved and break the constraint. It runs again whenever one of its cells changes, and
//! it remembers nothing between runs, so that a board is all that the search has to restore.

mod automaton;
mod cases;
mod counts;
mod lanes;
mod nogoods;
mod pair;
mod rank;
mod runs;
mod sum;
mod taxicab;

pub(super) use automaton::{Automaton, Moves};
pub(super) use cases::Cases;
pub(super) use counts::{Circles, CountDistinct, Counts, SameValues};
pub(super) use nogoods::{Decision, Nogoods};
pub(super) use pair::Pair;
pub(super) use rank::{FullRank, NoTies};
pub(super) use runs::Runs;
pub(super) use sum::{Equation, Sum};
pub(super) use taxicab::Taxicab;

use super::board::{Board, Deduction};

/// A propagator that is too rare to gain from being inlined into the search.
pub(super) trait Propagate<const W: usize> {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction;
}

pub(super) enum Propagator<const W: usize> {
    Pair(Pair),
    Cases(Cases),
    Sum(Sum<W>),
    Other(Box<dyn Propagate<W>>),
}

impl<const W: usize> Propagator<W> {
    #[inline(always)]
    pub(super) fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        match self {
            Self::Pair(pair) => pair.propagate(board),
            Self::Cases(cases) => cases.propagate(board),
            Self::Sum(sum) => sum.propagate(board),
            Self::Other(other) => other.propagate(board),
        }
    }

    /// Whether a run takes long enough to be put off until the cheap propagators are done.
    pub(super) fn is_costly(&self) -> bool {
        match self {
            Self::Pair(_) => false,
            Self::Cases(cases) => cases.cells().len() > 5,
            Self::Sum(sum) => sum.cells().len() > 4,
            Self::Other(_) => true,
        }
    }
}
