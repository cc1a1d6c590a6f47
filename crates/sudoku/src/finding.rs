//! What a search for solutions is asked to do, and what it finds.

use std::time::Duration;

use ludograph_base::{Result, bail};

use super::solvers::End;
use super::{Grid, Shape};

/// What is known of a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// This is the only solution.
    Unique(Grid),
    /// This is a solution; no other was looked for.
    Solved(Grid),
    /// There are at least two.
    Multiple,
    /// There is none.
    Unsolvable,
    /// The time limit ran out.
    OutOfBudget,
    /// An incomplete algorithm could go no further.
    GaveUp,
}

impl Answer {
    /// The only solution, or why there is none to give.
    #[doc(hidden)]
    pub fn into_unique(self) -> Result<Grid> {
        match self {
            Self::Unique(solution) => Ok(solution),
            Self::Multiple => bail!("it has more than one solution"),
            Self::Unsolvable => bail!("it has no solution"),
            Self::OutOfBudget => bail!("the time limit ran out"),
            Self::Solved(_) | Self::GaveUp => bail!("it is not known to have just one solution"),
        }
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// All were counted.
    Exact(u64),
    /// The limit was reached.
    AtLeast(u64),
    /// The time limit ran out after this many.
    OutOfBudget(u64),
    /// An incomplete algorithm could go no further after this many.
    GaveUp(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// One solution, always the same for a puzzle and algorithm.
    First,
    /// Up to two solutions, and the grid if there is just one.
    Unique,
    /// Up to this many, and no grid.
    Count(u64),
}

#[derive(Clone)]
pub struct Finding {
    pub end: End,
    pub solutions: u64,
    pub guesses: u64,
    /// The sliced solver measures neither nodes nor time for a single puzzle.
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// A solution, if the goal asks for one. Otherwise it may be left over from another puzzle.
    pub solution: Grid,
}

impl Goal {
    #[inline]
    pub fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::Count(limit) => limit,
        }
    }
}

impl Finding {
    pub fn blank() -> Self {
        let solution = Grid::empty(Shape::CLASSIC);
        Self { end: End::GaveUp, solutions: 0, guesses: 0, nodes: None, time: None, solution }
    }

    /// Clears the finding for a new puzzle, and keeps the memory of its solution.
    #[inline(always)]
    pub(super) fn reset(&mut self, end: End, solutions: u64) {
        (self.end, self.solutions) = (end, solutions);
        (self.guesses, self.nodes, self.time) = (0, None, None);
    }

    #[inline(always)]
    pub fn count(&self) -> Count {
        match self.end {
            End::Exhausted => Count::Exact(self.solutions),
            End::Limit => Count::AtLeast(self.solutions),
            End::OutOfBudget => Count::OutOfBudget(self.solutions),
            End::GaveUp => Count::GaveUp(self.solutions),
        }
    }

    pub(super) fn answer(&self) -> Answer {
        match self.count() {
            Count::Exact(0) => Answer::Unsolvable,
            Count::Exact(1) => Answer::Unique(self.solution.clone()),
            Count::AtLeast(1) => Answer::Solved(self.solution.clone()),
            Count::Exact(_) | Count::AtLeast(_) => Answer::Multiple,
            Count::OutOfBudget(_) => Answer::OutOfBudget,
            Count::GaveUp(_) => Answer::GaveUp,
        }
    }
}
