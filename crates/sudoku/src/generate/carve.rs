//! Carving: removing clues from a grid for as long as it keeps just one solution. Clues are removed
//! an orbit at a time, which is a set of cells that the symmetry maps onto each other.
//!
//! One pass is enough: a clue that is needed stays needed when others go.

use std::ops::RangeInclusive;

use ludograph_base::{Budget, OutOfBudget};

use crate::logic::rate_unique;
use crate::solvers::{Algorithm, End, SingleSolver};
use crate::{Candidates, Difficulty, Grid, Level, Puzzle, Rating};

/// On larger grids a proof that a clue is spare can take hours, so the search for one is bounded.
const LARGEST_EXACT_SIDE: usize = 16;
const NODES_FOR_A_CLUE: u64 = 500;

/// A puzzle with one solution, and the sets of its clues that are still to be tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Carving {
    pub(super) puzzle: Grid,
    pub(super) clues: usize,
    /// Indices of orbits, tried from the last.
    untried: Vec<u16>,
    /// No removal may leave fewer clues.
    floor: usize,
    /// With so many clues or fewer the work is done.
    target: usize,
    /// Whether some orbit was kept without proof that it is needed.
    pub(super) is_unproved: bool,
}

impl Carving {
    /// Tries the orbits in `order`, which must all be clues, until the puzzle is minimal.
    pub(super) fn new(puzzle: Grid, order: Vec<u16>) -> Self {
        Self {
            clues: puzzle.clues(),
            puzzle,
            untried: order,
            floor: 0,
            target: 0,
            is_unproved: false,
        }
    }

    pub(super) fn stopping_at(self, floor: usize, target: usize) -> Self {
        Self { floor, target, ..self }
    }

    /// The next orbit to try.
    #[inline]
    pub(super) fn next<'a>(&mut self, orbits: &'a [Vec<usize>]) -> Option<&'a [usize]> {
        loop {
            let orbit = &orbits[usize::from(self.untried.pop()?)];
            if self.clues > self.target && self.clues >= self.floor + orbit.len() {
                return Some(orbit);
            }
            self.is_unproved = true;
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, orbit: &[usize]) {
        orbit.iter().for_each(|&cell| self.puzzle.cells_mut()[cell] = 0);
        self.clues -= orbit.len();
    }

    /// Does the work with a solver of one puzzle at a time, at any size.
    pub(super) fn finish(
        &mut self,
        orbits: &[Vec<usize>],
        solver: &mut SingleSolver,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        while let Some(orbit) = self.next(orbits) {
            if self.is_spare(orbit, solver, budget)? {
                self.remove(orbit);
            }
        }
        Ok(())
    }

    /// Like `finish`, but keeps each orbit without which the puzzle would be rated above `ratings`.
    pub(super) fn finish_within(
        &mut self,
        ratings: &RangeInclusive<Rating>,
        orbits: &[Vec<usize>],
        solver: &mut SingleSolver,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        // Chains are slow to rate on a large grid, so the first such puzzle in the range will do.
        let enough = *ratings.start().max(Level::Fiendish.ratings().start());
        while let Some(orbit) = self.next(orbits) {
            if !self.is_spare(orbit, solver, budget)? {
                continue;
            }
            let mut fewer = self.puzzle.clone();
            orbit.iter().for_each(|&cell| fewer.cells_mut()[cell] = 0);
            match rate_unique(&fewer.into(), *ratings.end(), budget)? {
                Difficulty::Rated { rating, .. } => {
                    self.remove(orbit);
                    if rating >= enough {
                        self.target = self.clues;
                    }
                }
                _ => self.is_unproved = true,
            }
        }
        Ok(())
    }

    /// Whether the puzzle is proved to keep its one solution without this orbit.
    fn is_spare(
        &mut self,
        orbit: &[usize],
        solver: &mut SingleSolver,
        budget: &Budget,
    ) -> Result<bool, OutOfBudget> {
        budget.check()?;
        let shape = self.puzzle.shape();
        let mut masks = Puzzle::from(self.puzzle.clone()).candidates().masks().to_vec();
        let limit = if let &[cell] = orbit {
            // Any second solution has another digit here.
            masks[cell] ^= shape.all_digits();
            1
        } else {
            orbit.iter().for_each(|&cell| masks[cell] = shape.all_digits());
            2
        };
        let trial = Candidates::new(shape, &masks).expect("the masks fit the shape").into();
        let outcome = if shape.side() <= LARGEST_EXACT_SIDE {
            solver.solve(Algorithm::fastest(shape), &trial, limit, *budget, None)
        } else {
            solver.solve_within(&trial, limit, NODES_FOR_A_CLUE, *budget, None)
        };
        self.is_unproved |= outcome.end == End::GaveUp;
        if outcome.end == End::OutOfBudget {
            Err(OutOfBudget)
        } else {
            Ok(outcome.end == End::Exhausted)
        }
    }
}
