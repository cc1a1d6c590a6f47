//! Whether every clue of a puzzle is needed.
//!
//! In a puzzle with one solution, a clue is needed exactly when the other clues have a solution with
//! another digit in its cell. A swap in the solution shows that for many clues. Each of the others
//! takes a search, up to the first solution.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ludograph_base::bits::{BitSet, Simd};

use crate::sliced::{Ending, Jobs, Limits, SlicedSearch, TriadNode, Wanted};
use crate::solve::{Goal, budget};
use crate::solvers::{Algorithm, End, SingleSolver};
use crate::swaps::Swaps;
use crate::{Candidates, Count, Grid, Puzzle, Solver};

/// Guesses after which a search goes from the sliced solver to clause learning.
const GUESS_LIMIT: u32 = 1 << 16;

pub struct Minimality {
    solver: Solver,
    sliced: SlicedSearch<TriadNode>,
    single: SingleSolver,
    timeout: Option<Duration>,
}

/// The state of one puzzle, with a bit for each cell.
struct ClueTest {
    node: TriadNode,
    /// The cells whose clues have not been tried yet, and those not yet shown to be needed.
    untried: u128,
    unproven: u128,
}

/// Tries one clue of every puzzle in turn, so that finding a redundant clue saves its puzzle's
/// other searches.
struct ClueTests<'a> {
    grids: &'a [&'a Grid],
    tests: &'a mut [ClueTest],
    verdicts: &'a mut [Option<bool>],
    queue: std::collections::VecDeque<usize>,
    alternative: TriadNode,
}

fn cells_of(set: u128) -> impl Iterator<Item = usize> {
    BitSet([set as u64, (set >> 64) as u64]).iter()
}

impl ClueTest {
    /// For a grid that is not 9x9 there is nothing to try.
    fn new(grid: &Grid, solution: Option<&Grid>) -> Self {
        let Some(cells) = grid.as_classic() else {
            return Self { node: TriadNode::default(), untried: 0, unproven: 0 };
        };
        let clues = cells.iter().rfold(0, |clues, &cell| clues << 1 | u128::from(cell != 0));
        let mut unproven = clues;
        if let Some(solution) = solution.and_then(Grid::as_classic) {
            let swaps = Swaps::of_puzzle(solution, cells_of(clues));
            cells_of(clues)
                .for_each(|cell| unproven ^= u128::from(swaps.needs(cell, cells[cell])) << cell);
        }
        Self { node: TriadNode::of_clues(cells, cells_of(clues)), untried: unproven, unproven }
    }
}

impl Minimality {
    /// The `timeout` applies to each clue's search.
    pub fn new(timeout: Option<Duration>) -> Self {
        let (solver, sliced) =
            (Solver::new().with_timeout(timeout), SlicedSearch::new(Simd::best()));
        Self { solver, sliced, single: SingleSolver::default(), timeout }
    }

    /// Ends every search, as if its time had run out, once this flag is set.
    pub fn with_cancel_flag(mut self, cancel: Arc<AtomicBool>) -> Self {
        self.sliced.cancel = Some(cancel.clone());
        Self { solver: self.solver.with_cancel_flag(cancel), ..self }
    }

    /// Whether each grid, which must have one solution, is minimal; `None` if time ran out.
    pub fn check(&mut self, grids: &[&Grid]) -> Vec<Option<bool>> {
        let is_classic = |grid: &&&Grid| grid.as_classic().is_some();
        let puzzles: Vec<Puzzle> =
            grids.iter().filter(is_classic).map(|&grid| grid.clone().into()).collect();
        let mut findings = self.solver.search(&puzzles, Goal::Unique).iter();
        let test = |grid: &&Grid| {
            let finding = grid.as_classic().and_then(|_| findings.next());
            let unique = finding.filter(|finding| finding.count() == Count::Exact(1));
            ClueTest::new(grid, unique.map(|finding| &finding.solution))
        };
        let mut tests: Vec<_> = grids.iter().map(test).collect();
        let mut verdicts = vec![None; grids.len()];
        let (queue, alternative) = ((0..grids.len()).collect(), TriadNode::default());
        self.sliced.run(
            &mut ClueTests {
                grids,
                tests: &mut tests,
                verdicts: &mut verdicts,
                queue,
                alternative,
            },
            Limits { timeout: self.timeout, max_guesses: GUESS_LIMIT, ..Limits::NONE },
        );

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
            let budget = budget(self.timeout, &self.sliced.cancel);
            match self.single.solve(Algorithm::Hybrid, &puzzle, 1, budget, None).end {
                End::Limit => {}
                End::Exhausted => return Some(false),
                End::OutOfBudget | End::GaveUp => return None,
            }
        }
        Some(true)
    }
}

impl Jobs<TriadNode> for ClueTests<'_> {
    #[inline]
    fn next(&mut self, node: &mut TriadNode) -> Option<usize> {
        loop {
            let index = self.queue.pop_front()?;
            let test = &mut self.tests[index];
            if test.untried == 0 || self.verdicts[index].is_some() {
                continue;
            }
            let cell = test.untried.trailing_zeros() as usize;
            test.untried &= test.untried - 1;
            self.queue.push_back(index);
            [*node, self.alternative] =
                test.node.moving_clue(cell, self.grids[index].cells()[cell]);
            return Some(index * 81 + cell);
        }
    }

    #[inline]
    fn alternative(&self) -> Option<&TriadNode> {
        Some(&self.alternative)
    }

    #[inline]
    fn solution(&mut self, tag: usize, _: &TriadNode) -> Wanted {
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
    use crate::Shape;
    use crate::symmetry::{Symmetry, shifted_grid};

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
