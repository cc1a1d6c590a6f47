//! A depth-first search that restarts at growing intervals and never repeats itself.

use ludograph_base::Budget;
use ludograph_sudoku::Count;

use super::board::Board;
use super::choose::Chooser;
use super::digits::lowest;
use super::graph::Graph;
use super::model::Model;
use super::propagators::{Decision, Nogoods};
use super::{compile, derive};
use crate::variant::{Solution, Variant};

/// How far to search.
#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    /// The search stops at this many solutions.
    limit: u64,
    max_guesses: u64,
    budget: Budget<'a>,
    seed: Option<u64>,
    /// Tests restart more often than pays.
    pub(crate) schedule: fn(u32) -> u64,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub count: Count,
    /// The first solution, which is always the same for a puzzle.
    pub solution: Option<Solution>,
    pub guesses: u64,
    pub nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(limit: u64, budget: Budget<'a>) -> Self {
        Self { limit, max_guesses: u64::MAX, budget, seed: None, schedule }
    }

    /// Gives up after this many guesses. Unlike time, that is the same on every machine.
    pub fn with_max_guesses(self, max_guesses: u64) -> Self {
        Self { max_guesses, ..self }
    }

    /// Guesses random digits, so that the first solution is a random one.
    pub(crate) fn shuffled(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    pub fn run(self, variant: &Variant) -> Outcome {
        self.visit(variant, None)
    }

    /// Shows each solution to `visitor`.
    pub fn visit(self, variant: &Variant, visitor: Option<&mut dyn FnMut(Solution)>) -> Outcome {
        let mut outcome = Outcome { count: Count::Exact(0), solution: None, guesses: 0, nodes: 0 };
        outcome.count = match variant.geometry().area() {
            ..=128 => self.explore::<2>(variant, visitor, &mut outcome),
            _ => self.explore::<4>(variant, visitor, &mut outcome),
        };
        outcome
    }

    fn explore<const W: usize>(
        self,
        variant: &Variant,
        mut visitor: Option<&mut dyn FnMut(Solution)>,
        outcome: &mut Outcome,
    ) -> Count {
        let mut graph = Graph::<W>::new(variant.geometry());
        compile::join_cells(variant, &mut graph);
        let mut model = compile::model(variant, &graph);
        let Ok(mut board) = Board::new(&graph, &model.candidates) else { return Count::Exact(0) };
        let (mut path, mut chooser) = (Path::default(), None::<Chooser<W>>);
        let (mut solutions, mut conflicts, mut restarts) = (0, 0, 0);
        loop {
            outcome.nodes += 1;
            let was_open = board.open;
            if model.network.propagate(&mut board).is_err() {
                conflicts += 1;
                if let (Some(guess), Some(chooser)) = (path.decisions.last(), &mut chooser) {
                    chooser.learn(guess.cell, &model.network, was_open, board.open);
                }
            } else if board.open.is_empty() {
                solutions += 1;
                let digit = |cell| lowest(board.mask(cell)) as u8;
                let solution = || Solution((0..model.candidates.len()).map(digit).collect());
                outcome.solution.get_or_insert_with(solution);
                visitor.iter_mut().for_each(|visitor| visitor(solution()));
                if solutions >= self.limit {
                    return Count::AtLeast(solutions);
                }
            } else if self.budget.check().is_err() {
                return Count::OutOfBudget(solutions);
            } else if outcome.guesses == self.max_guesses {
                return Count::GaveUp(solutions);
            } else if conflicts >= (self.schedule)(restarts) {
                path.restart(&mut board, &mut model);
                derive::add(&mut model, restarts);
                restarts += 1;
                continue;
            } else {
                outcome.guesses += 1;
                let chooser = chooser.get_or_insert_with(|| Chooser::new(self.seed));
                path.guess(chooser.choose(&board, &model, restarts > 0), &mut board);
                continue;
            }
            if !path.backtrack(&mut board) {
                return Count::Exact(solutions);
            }
        }
    }
}

/// The number of conflicts at which the search restarts, after so many earlier restarts. The first
/// two come soon, because they bring derived constraints.
fn schedule(restarts: u32) -> u64 {
    if restarts == 0 { 2 } else { 16u64.saturating_mul(2u64.saturating_pow(restarts)) }
}

/// The way from the root to the current node.
#[derive(Default)]
struct Path<'a, const W: usize> {
    decisions: Vec<Decision>,
    /// For each decision that is not closed, the board before it and its place among them all.
    open: Vec<(Board<'a, W>, usize)>,
}

impl<'a, const W: usize> Path<'a, W> {
    fn guess(&mut self, guess: Decision, board: &mut Board<'a, W>) {
        self.open.push((board.clone(), self.decisions.len()));
        self.decisions.push(guess);
        board.decide(guess.cell, guess.digits);
    }

    /// Goes back to the last open guess and takes its opposite. Returns whether there was one.
    fn backtrack(&mut self, board: &mut Board<'a, W>) -> bool {
        let Some((before, place)) = self.open.pop() else { return false };
        *board = before;
        self.decisions.truncate(place + 1);
        let guess = &mut self.decisions[place];
        guess.closed = true;
        board.decide(guess.cell, !guess.digits);
        true
    }

    /// Goes back to the root, and forbids what has been explored.
    fn restart(&mut self, board: &mut Board<'a, W>, model: &mut Model<W>) {
        if let Some((root, start)) = self.open.drain(..).next() {
            *board = root;
            let nogoods = self.decisions.split_off(start);
            model.other(nogoods.iter().map(|decision| decision.cell).collect(), Nogoods(nogoods));
        }
        self.decisions.clear();
    }
}
