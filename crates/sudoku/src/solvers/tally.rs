//! What every algorithm counts, and what stops it.

use ludograph_base::Budget;

use super::{End, Found, Outcome};
use crate::{Grid, Shape};

/// `Ok` lets the search go on; at the root it means that the search is exhausted.
pub(super) type Flow = Result<(), End>;

/// After this many solutions a puzzle stays with its first algorithm. It is evidently easy to
/// solve, and clause learning would count more slowly.
pub(super) const MAX_SOLUTIONS_HANDED_OVER: usize = 64;

pub(super) struct Tally<'a> {
    pub(super) limit: u64,
    pub(super) budget: Budget<'a>,
    /// The search gives up after this many nodes.
    pub(super) quota: u64,
    pub(super) solutions: u64,
    pub(super) nodes: u64,
    pub(super) guesses: u64,
    shape: Shape,
    found: Found<'a>,
    /// The solutions so far, if another algorithm may take over and must avoid them.
    seen: Option<Vec<Grid>>,
}

impl<'a> Tally<'a> {
    #[inline]
    pub(super) fn run<'found: 'a>(
        shape: Shape,
        limit: u64,
        budget: Budget<'a>,
        found: Found<'found>,
        search: impl FnOnce(&mut Self) -> Flow,
    ) -> Outcome {
        let found = found.map(|found| found as &mut dyn FnMut(&Grid));
        let (solutions, nodes, guesses, quota) = (0, 0, 0, u64::MAX);
        let mut tally =
            Self { limit, budget, quota, solutions, nodes, guesses, shape, found, seen: None };
        let flow = if limit == 0 { Err(End::Limit) } else { search(&mut tally) };
        let Self { solutions, nodes, guesses, .. } = tally;
        Outcome { end: flow.err().unwrap_or(End::Exhausted), solutions, nodes, guesses }
    }

    /// Makes the search give up after `nodes` nodes, unless it finds many solutions first, and
    /// remembers the solutions so that another algorithm can take over.
    pub(super) fn plan_handover(&mut self, nodes: u64) {
        (self.quota, self.seen) = (nodes, Some(Vec::new()));
    }

    /// Lifts the quota, and returns the solutions found under it.
    pub(super) fn take_over(&mut self) -> Vec<Grid> {
        self.quota = u64::MAX;
        self.seen.take().unwrap_or_default()
    }

    #[inline]
    pub(super) fn node(&mut self) -> Flow {
        if self.nodes.is_multiple_of(256) {
            self.budget.check().map_err(|_| End::OutOfBudget)?;
        }
        if self.nodes >= self.quota {
            return Err(End::GaveUp);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts a solution. `write_digits` writes its digits, and is called only if they are wanted.
    #[inline]
    pub(super) fn solution(&mut self, write_digits: impl FnOnce(&mut [u8])) -> Flow {
        if self.wants_grids() {
            self.emit(write_digits);
        }
        self.solutions += 1;
        if self.solutions == self.limit { Err(End::Limit) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn wants_grids(&self) -> bool {
        self.found.is_some() || self.seen.is_some()
    }

    /// Passes a solution on without counting it.
    #[inline]
    pub(super) fn emit(&mut self, write_digits: impl FnOnce(&mut [u8])) {
        let mut grid = Grid::empty(self.shape);
        write_digits(grid.cells_mut());
        if let Some(found) = &mut self.found {
            found(&grid);
        }
        match &mut self.seen {
            Some(seen) if seen.len() < MAX_SOLUTIONS_HANDED_OVER => seen.push(grid),
            Some(_) => drop(self.take_over()),
            None => {}
        }
    }
}
