//! Whether every clue of a puzzle is needed.
//!
//! In a puzzle with one solution, a clue is needed exactly when the other clues have a solution with
//! another digit in its cell. That takes one search for each clue, up to the first solution.

use std::time::Duration;

use ludograph_base::bits::Simd;

use crate::sliced::{Ending, Jobs, Limits, Node, SlicedSearch, Wanted};
use crate::solvers::{Algorithm, End, SingleSolver};
use crate::{Candidates, Grid, Puzzle};

/// Guesses after which a search goes from the sliced solver to clause learning.
const GUESS_LIMIT: u32 = 1 << 16;

pub struct Minimality {
    simd: Simd,
    sliced: SlicedSearch,
    single: SingleSolver,
    timeout: Option<Duration>,
}

/// The state of one puzzle, with a bit for each cell.
struct ClueTest {
    node: Node,
    /// The cells whose clues have not been tried yet, and those not yet shown to be needed.
    untried: u128,
    unproven: u128,
}

/// Tries one clue of every puzzle in turn, so that finding a redundant clue saves its puzzle's
/// other searches.
struct ClueTests<'a> {
    grids: &'a [&'a Grid],
    tests: Vec<ClueTest>,
    verdicts: &'a mut [Option<bool>],
    queue: std::collections::VecDeque<usize>,
}

impl Minimality {
    /// The `timeout` applies to each clue's search.
    pub fn new(timeout: Option<Duration>) -> Self {
        let simd = Simd::best();
        Self { simd, sliced: SlicedSearch::new(simd), single: SingleSolver::default(), timeout }
    }

    /// Whether each grid, which must have one solution, is minimal; `None` if time ran out.
    pub fn check(&mut self, grids: &[&Grid]) -> Vec<Option<bool>> {
        let test = |grid: &&Grid| {
            let (mut node, mut clues) = (Node::OPEN, 0);
            if let Some(cells) = grid.as_classic() {
                node.set_givens(cells, self.simd);
                clues = cells.iter().rfold(0, |clues, &cell| clues << 1 | u128::from(cell != 0));
            }
            ClueTest { node, untried: clues, unproven: clues }
        };
        let mut verdicts = vec![None; grids.len()];
        let (tests, queue) = (grids.iter().map(test).collect(), (0..grids.len()).collect());
        let mut jobs = ClueTests { grids, tests, verdicts: &mut verdicts, queue };
        self.sliced.run(
            &mut jobs,
            Limits { timeout: self.timeout, max_guesses: GUESS_LIMIT, ..Limits::NONE },
        );

        let tests = jobs.tests;
        for ((verdict, grid), test) in verdicts.iter_mut().zip(grids).zip(tests) {
            let is_open = |&cell: &usize| match grid.as_classic() {
                Some(_) => test.unproven >> cell & 1 == 1,
                None => grid.cells()[cell] != 0,
            };
            if verdict.is_none() && grid.as_classic().is_some() && test.unproven == 0 {
                *verdict = Some(true);
            } else if verdict.is_none() {
                *verdict = self.one_by_one(grid, (0..grid.cells().len()).filter(is_open));
            }
        }
        verdicts
    }

    /// Tests some clues without the sliced solver, which takes only 9x9 grids.
    fn one_by_one(&mut self, grid: &Grid, cells: impl Iterator<Item = usize>) -> Option<bool> {
        let (shape, givens) = (grid.shape(), Puzzle::from(grid.clone()).candidates());
        for cell in cells {
            let mut masks = givens.masks().to_vec();
            masks[cell] ^= shape.all_digits();
            let puzzle =
                Candidates::new(shape, &masks).expect("the masks are those of a grid").into();
            match self.single.solve(Algorithm::Hybrid, &puzzle, 1, self.timeout.into(), None).end {
                End::Limit => {}
                End::Exhausted => return Some(false),
                End::OutOfBudget | End::GaveUp => return None,
            }
        }
        Some(true)
    }
}

impl Jobs for ClueTests<'_> {
    #[inline]
    fn next(&mut self, node: &mut Node) -> Option<usize> {
        loop {
            let index = self.queue.pop_front()?;
            let test = &mut self.tests[index];
            if test.untried == 0 || self.verdicts[index].is_some() {
                continue;
            }
            let cell = test.untried.trailing_zeros() as usize;
            test.untried &= test.untried - 1;
            self.queue.push_back(index);
            *node = test.node;
            node.set_candidates(cell, 0x1ff ^ 1 << (self.grids[index].cells()[cell] - 1));
            return Some(index * 81 + cell);
        }
    }

    #[inline]
    fn solution(&mut self, tag: usize, _: &Node) -> Wanted {
        self.tests[tag / 81].unproven &= !(1 << (tag % 81));
        Wanted::None
    }

    #[inline]
    fn finish(&mut self, tag: usize, ending: Ending) {
        let is_unproven = self.tests[tag / 81].unproven >> (tag % 81) & 1 == 1;
        if is_unproven && !ending.timed_out && !ending.out_of_guesses {
            self.verdicts[tag / 81] = Some(false);
        }
    }
}

#[cfg(test)]
mod tests {
    use ludograph_base::Random;

    use super::*;
    use crate::symmetry::{Symmetry, shifted_grid};
    use crate::{Count, Shape, Solver};

    #[test]
    fn agrees_with_removing_each_clue_and_counting() {
        let (mut random, mut solver) =
            (Random::new(1), Solver::new().with_algorithm(Algorithm::Dlx));
        let mut without = |grid: &Grid, cell: usize| {
            let mut fewer = grid.clone();
            fewer.cells_mut()[cell] = 0;
            (solver.count(&[fewer.clone().into()], 2) == [Count::Exact(1)]).then_some(fewer)
        };
        // Grids on the way down to a minimal one, and that one.
        let (mut grids, mut expected) = (Vec::new(), Vec::new());
        for side in [4, 6, 9, 9, 9, 9].repeat(5) {
            let shape = Shape::with_side(side).unwrap();
            let mut grid = Symmetry::random(shape, &mut random).grid(&shifted_grid(shape));
            let mut cells: Vec<usize> = (0..shape.cells()).collect();
            random.shuffle(&mut cells);
            for cell in cells {
                if let Some(fewer) = without(&grid, cell) {
                    grids.push(std::mem::replace(&mut grid, fewer));
                    expected.push(Some(false));
                }
            }
            grids.push(grid);
            expected.push(Some(true));
        }
        assert_eq!(Minimality::new(None).check(&grids.iter().collect::<Vec<_>>()), expected);
    }
}
