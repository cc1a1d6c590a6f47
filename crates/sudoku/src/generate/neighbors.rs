//! The {-p+q} neighbours of a 9x9 puzzle: drop p clues, add q that it did not have, and keep what
//! has one solution.
//!
//! All but the last of the new clues are added in every way. The last is found by `completions`,
//! which needs far fewer tests.

use ludograph_base::{Budget, OutOfBudget};

use super::hunt::complete::completions;
use super::symmetry::ClueSymmetry;
use super::workspace::Workspace;
use crate::grid::Cells;
use crate::{Grid, Shape};

/// Enough bases to fill the lanes, and few enough to finish in a few milliseconds.
const BASES_AT_ONCE: usize = 256;

/// Which neighbours are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Neighborhood {
    pub minus: usize,
    pub plus: usize,
    /// Only those with no spare clue.
    pub minimal: bool,
}

struct NeighborSearch<'a> {
    workspace: &'a mut Workspace,
    puzzle: &'a Cells,
    wanted: Neighborhood,
    /// Grids that lack only the last new clue, each with the first cell in which that may lie. New
    /// clues are added in the order of their cells, so that no neighbour is met twice.
    bases: Vec<(Cells, usize)>,
    budget: &'a Budget<'a>,
    found: &'a mut dyn FnMut(Grid) -> Result<(), OutOfBudget>,
}

impl Workspace {
    /// Gives `found` each neighbour once, in a fixed order, unless it has had enough. The puzzle itself may have any number
    /// of solutions.
    pub fn neighbors(
        &mut self,
        puzzle: &Cells,
        wanted: Neighborhood,
        budget: &Budget,
        found: &mut dyn FnMut(Grid) -> Result<(), OutOfBudget>,
    ) -> Result<(), OutOfBudget> {
        let mut search =
            NeighborSearch { workspace: self, puzzle, wanted, bases: Vec::new(), budget, found };
        search.drop_clues(*puzzle, wanted.minus, 0)?;
        search.complete_bases()
    }
}

fn fits(cells: &Cells, cell: usize, digit: u8) -> bool {
    let (row, column, corner) = (cell / 9, cell % 9, cell / 27 * 27 + cell % 9 / 3 * 3);
    let peers = |i: usize| [row * 9 + i, i * 9 + column, corner + i / 3 * 9 + i % 3];
    (0..9).flat_map(peers).all(|peer| cells[peer] != digit)
}

impl NeighborSearch<'_> {
    fn drop_clues(&mut self, cells: Cells, count: usize, first: usize) -> Result<(), OutOfBudget> {
        self.budget.check()?;
        if count == 0 {
            return self.add_clues(cells, self.wanted.plus.saturating_sub(1), 0);
        }
        let clues: Vec<usize> = (first..81).filter(|&cell| cells[cell] != 0).collect();
        for &cell in &clues[..clues.len().saturating_sub(count - 1)] {
            let mut fewer = cells;
            fewer[cell] = 0;
            self.drop_clues(fewer, count - 1, cell + 1)?;
        }
        Ok(())
    }

    fn add_clues(&mut self, cells: Cells, count: usize, first: usize) -> Result<(), OutOfBudget> {
        if count == 0 {
            self.bases.push((cells, first));
            return if self.bases.len() < BASES_AT_ONCE { Ok(()) } else { self.complete_bases() };
        }
        self.budget.check()?;
        for cell in (first..81).filter(|&cell| cells[cell] == 0) {
            let former = self.puzzle[cell];
            for digit in (1..=9).filter(|&digit| digit != former && fits(&cells, cell, digit)) {
                let mut more = cells;
                more[cell] = digit;
                self.add_clues(more, count - 1, cell + 1)?;
            }
        }
        Ok(())
    }

    fn complete_bases(&mut self) -> Result<(), OutOfBudget> {
        self.budget.check()?;
        let lanes = &mut self.workspace.lanes;
        let deduced = lanes.deduce(self.bases.iter().map(|base| &base.0));
        let alive =
            self.bases.drain(..).zip(deduced).filter_map(|(base, node)| Some((base, node?)));
        let (bases, nodes): (Vec<_>, Vec<_>) = alive.unzip();
        let mut grids: Vec<Grid> = if self.wanted.plus == 0 {
            let counted = bases.iter().zip(lanes.count(nodes, 2));
            counted
                .filter(|(_, count)| count.0 == 1)
                .map(|(base, _)| Grid::classic(base.0))
                .collect()
        } else {
            let complete = |(index, cell, digit): (usize, usize, u8)| {
                let (mut cells, first) = bases[index];
                let is_new = cell >= first && cells[cell] == 0 && self.puzzle[cell] != digit;
                cells[cell] = digit;
                is_new.then(|| Grid::classic(cells))
            };
            completions(lanes, &nodes).into_iter().filter_map(complete).collect()
        };
        if self.wanted.minimal {
            let cells = ClueSymmetry::None.orbits(Shape::CLASSIC);
            let mut verdicts =
                self.workspace.are_minimal(grids.iter(), &cells, self.budget)?.into_iter();
            grids.retain(|_| verdicts.next() == Some(Some(true)));
        }
        grids.into_iter().try_for_each(&mut *self.found)
    }
}
