//! Denis Berthier's classes of difficulty, and the backdoor size.
//!
//! Striking a candidate never spoils another strike, so each of these numbers is exact, whatever
//! the order of work, and equivalent puzzles share it.

mod braids;
mod depth;
mod fields;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use ludograph_base::bits::Simd;
use ludograph_base::{Budget, OutOfBudget};

use self::depth::Trials;
use self::fields::{Fields, State};
use super::board::Board;
use super::links::Graph;
use crate::{Grid, Puzzle};

/// A puzzle with one solution, taken as far as singles go.
pub struct Classifier {
    graph: Graph,
    /// For each candidate that is left, whether the solution has it.
    is_true: Vec<bool>,
    simd: Simd,
}

impl Classifier {
    /// `solution` must be the puzzle's only one.
    pub fn new(puzzle: &Puzzle, solution: &Grid) -> Self {
        Self::of_board(Board::new(puzzle), solution)
    }

    pub(super) fn of_board(mut board: Board, solution: &Grid) -> Self {
        board.place_singles();
        let graph = Graph::new(&board);
        let is_true = graph.nodes.iter().map(|c| solution.cells()[c.cell] == c.digit).collect();
        Self { graph, is_true, simd: Simd::best() }
    }

    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The least number of nested suppositions with which trial and error solves the puzzle.
    pub fn depth(&self, budget: &Budget) -> Result<usize, OutOfBudget> {
        if self.graph.nodes.is_empty() {
            return Ok(0);
        }
        Trials::new(&self.graph, &self.is_true, self.simd).depth(budget)
    }

    /// B, the length of the longest braid that is needed. The depth must be 0 or 1.
    pub fn braid_length(&self, budget: &Budget) -> Result<usize, OutOfBudget> {
        braids::least_length(&mut Fields::new(&self.graph, self.simd), &self.is_true, budget)
    }

    /// BxB, the length of the longest braid that is needed inside a trial. The depth must be 2.
    pub fn braid_length_in_trials(&self, budget: &Budget) -> Result<usize, OutOfBudget> {
        let mut fields = Fields::new(&self.graph, self.simd);
        braids::least_length_in_trials(&mut fields, &self.is_true, budget)
    }

    /// The fewest digits of the solution that must be added for singles to finish the puzzle.
    pub fn backdoor_size(&self, budget: &Budget) -> Result<usize, OutOfBudget> {
        let mut size = 0;
        while self.each_backdoor(size, budget, &mut || ControlFlow::Break(()))?.is_continue() {
            size += 1;
        }
        Ok(size)
    }

    /// Calls `found` for each backdoor of this size, if there is none smaller.
    fn each_backdoor(
        &self,
        size: usize,
        budget: &Budget,
        found: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, OutOfBudget> {
        let mut fields = Fields::new(&self.graph, self.simd);
        let digits: Vec<usize> = (0..self.is_true.len()).filter(|&n| self.is_true[n]).collect();
        let mut states = vec![fields.start(); size + 1];
        add_digits(&mut fields, &mut states, &digits, budget, found)
    }

    /// The depth, and a score that grows with the false candidates that singles are slow to refute.
    pub(super) fn depth_and_resistance(&self) -> (usize, usize) {
        if self.graph.nodes.is_empty() {
            return (0, 0);
        }
        Trials::new(&self.graph, &self.is_true, self.simd).depth_and_resistance()
    }

    /// The like of that score inside the trials of depth 2. The depth must be 2 or more.
    pub(super) fn resistance_in_trials(&self) -> usize {
        Trials::new(&self.graph, &self.is_true, self.simd).resistance_in_trials()
    }
}

/// Adds to the first state one of the `digits` for each state that follows it, in every way.
fn add_digits(
    fields: &mut Fields,
    states: &mut [State],
    digits: &[usize],
    budget: &Budget,
    found: &mut dyn FnMut() -> ControlFlow<()>,
) -> Result<ControlFlow<()>, OutOfBudget> {
    let (state, rest) = states.split_first_mut().expect("there is a state for each depth");
    if rest.is_empty() {
        return Ok(if fields.is_solved(state) { found() } else { ControlFlow::Continue(()) });
    }
    budget.check()?;
    for (index, &node) in digits.iter().enumerate() {
        if fields.is_open(state, node) {
            fields.suppose(state, node, &mut rest[0]);
            fields.reduce(&mut rest[0], 0, &[], budget)?;
            if add_digits(fields, rest, &digits[index + 1..], budget, found)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}
