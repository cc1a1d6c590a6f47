//! Sudoku: the answer is the number of solutions up to a limit, and the witness is the first.

use std::fmt::Write;
use std::time::Duration;

use ludograph_base::{Budget, Random, Result};
use ludograph_formats::input::Source;
use ludograph_sudoku::solve::{Finding, Goal};
use ludograph_sudoku::solvers;
use ludograph_sudoku::symmetry::Symmetry;
use ludograph_sudoku::{Algorithm, Count, Difficulty, Grid, Puzzle, Shape, Solver};
use ludograph_variants::{Search, Solution, Variant};

use super::{Open, describe_count};
use crate::family::{Attempt, End, Family, Instance, Visit, each_record};

/// Vector lanes stand idle at the end of a batch, which costs little in a batch of this size.
const SLICED_BATCH: usize = 8192;

pub(crate) struct Sudoku<'a> {
    pub(crate) open: Open<'a, Puzzle>,
    pub(crate) limit: u64,
}

fn end_of(end: solvers::End, solutions: u64) -> End {
    match end {
        solvers::End::Exhausted | solvers::End::Limit => End::answer(solutions),
        solvers::End::OutOfBudget => End::Timeout,
        solvers::End::GaveUp => End::GaveUp,
    }
}

fn side_of(puzzle: &Puzzle) -> usize {
    Variant::of(puzzle).map_or_else(|| puzzle.shape().side(), |variant| variant.geometry().side())
}

fn is_solved_by(puzzle: &Puzzle, cells: &[u8]) -> bool {
    match Variant::of(puzzle) {
        Some(variant) => variant.is_solved_by(cells),
        None => Grid::new(puzzle.shape(), cells).is_ok_and(|grid| puzzle.is_solved_by(&grid)),
    }
}

/// A solution. A plain grid is kept as it is, since making a list of its digits would be timed.
pub(crate) enum Witness {
    Plain(Grid),
    Variant(Solution),
}

impl Instance for Puzzle {
    const SIZE: &'static str = "clues";

    /// The clues of a pencilmark puzzle are the candidates that it rules out, and those of a variant
    /// are its givens and rules.
    fn size(&self) -> usize {
        if let Some(variant) = Variant::of(self) {
            return variant.givens().iter().filter(|&&digit| digit != 0).count()
                + variant.rules().len();
        }
        if let Some(grid) = self.givens() {
            return grid.clues();
        }
        let ruled_out = |mask: &u32| self.shape().side() - mask.count_ones() as usize;
        self.candidates().masks().iter().map(ruled_out).sum()
    }

    fn side(&self) -> Option<usize> {
        Some(side_of(self))
    }

    fn rating(&self, budget: &Budget) -> Option<f64> {
        if Variant::of(self).is_some() {
            return None;
        }
        match ludograph_sudoku::rate(self, budget) {
            Ok(Difficulty::Rated { rating, .. }) => Some(f64::from(rating.tenths()) / 10.),
            _ => None,
        }
    }

    /// Most rules of a variant would not survive a symmetry.
    fn permuted(&self, random: &mut Random) -> Self {
        if Variant::of(self).is_some() {
            return self.clone();
        }
        Symmetry::random(self.shape(), random).puzzle(self)
    }
}

impl Family for Sudoku<'_> {
    type Algorithm = Algorithm;
    type Record = Puzzle;
    type Solver = (Algorithm, solvers::SingleSolver, Solver);
    type Witness = Option<Witness>;

    const NAME: &'static str = "sudoku";
    const BASELINE: Algorithm = Algorithm::Dlx;
    const EFFORT: &'static str = "guesses";
    const FILE_NAME: &'static str = "puzzles.txt";

    fn task(&self) -> String {
        match self.limit {
            1 => "find one solution".into(),
            2 => "solve and decide uniqueness".into(),
            limit => format!("count up to {limit}"),
        }
    }

    fn read(&self, source: Source, visit: Visit<Puzzle>) -> Result<()> {
        each_record((self.open)(source)?, visit)
    }

    /// Variants have one solver, which goes by the name of the default for single puzzles.
    fn supports(&self, algorithm: Algorithm, puzzle: &Puzzle) -> bool {
        if Variant::of(puzzle).is_some() {
            return algorithm == Algorithm::Hybrid;
        }
        algorithm != Algorithm::Sliced || puzzle.shape() == Shape::CLASSIC
    }

    fn solver(&self, algorithm: Algorithm, _: usize) -> Self::Solver {
        (
            algorithm,
            solvers::SingleSolver::default(),
            Solver::new().with_algorithm(Algorithm::Sliced),
        )
    }

    fn solve(
        &self,
        (algorithm, solver, _): &mut Self::Solver,
        puzzle: &Puzzle,
        budget: Budget,
    ) -> Attempt<Option<Witness>> {
        if let Some(variant) = Variant::of(puzzle) {
            let outcome = Search::new(self.limit, budget).run(variant);
            let end = match outcome.count {
                Count::Exact(count) | Count::AtLeast(count) => End::answer(count),
                _ => End::Timeout,
            };
            let witness = outcome.solution.map(Witness::Variant);
            return Attempt {
                end,
                witness,
                nodes: Some(outcome.nodes),
                effort: Some(outcome.guesses),
            };
        }
        let mut first = None;
        let mut keep = |grid: &Grid| _ = first.get_or_insert_with(|| Witness::Plain(grid.clone()));
        let outcome = solver.solve(*algorithm, puzzle, self.limit, budget, Some(&mut keep));
        let end = end_of(outcome.end, outcome.solutions);
        Attempt { end, witness: first, nodes: Some(outcome.nodes), effort: Some(outcome.guesses) }
    }

    fn batch_size(&self, algorithm: Algorithm) -> Option<usize> {
        (algorithm == Algorithm::Sliced).then_some(SLICED_BATCH)
    }

    fn solve_batch(
        &self,
        (_, _, solver): &mut Self::Solver,
        puzzles: &[Puzzle],
        timeout: Duration,
        attempts: &mut Vec<Attempt<Option<Witness>>>,
    ) {
        let goal = match self.limit {
            1 => Goal::First,
            2 => Goal::Unique,
            limit => Goal::Count(limit),
        };
        let attempt = |finding: &Finding| {
            let grid = (self.limit <= 2 && finding.solutions == 1)
                .then(|| Witness::Plain(finding.solution.clone()));
            let end = end_of(finding.end, finding.solutions);
            Attempt { end, witness: grid, nodes: None, effort: Some(finding.guesses) }
        };
        *solver = std::mem::take(solver).with_timeout(timeout);
        attempts.extend(solver.search(puzzles, goal).iter().map(attempt));
    }

    fn verify(&self, puzzle: &Puzzle, solutions: u64, first: &Option<Witness>) -> bool {
        first.as_ref().is_none_or(|witness| match witness {
            Witness::Plain(grid) => solutions > 0 && puzzle.is_solved_by(grid),
            Witness::Variant(grid) => solutions > 0 && is_solved_by(puzzle, &grid.0),
        })
    }

    fn describe(&self, solutions: u64) -> String {
        describe_count(solutions, self.limit)
    }

    fn write(&self, puzzle: &Puzzle, out: &mut String) {
        let _ = writeln!(out, "{}", puzzle.to_string().replace(['\r', '\n'], " "));
    }

    /// Understands a full grid, our status words, a count alone, and `puzzle:count:solution`.
    fn parse_answer(&self, puzzle: &Puzzle, line: &str) -> Option<End> {
        let (cells, mut grid, mut count) = (side_of(puzzle).pow(2), None, None);
        // The text of a variant has numbers and words of its own.
        let echo = Variant::of(puzzle).map(|_| puzzle.to_string());
        let line = echo.map_or_else(|| line.into(), |echo| line.replace(&echo, &".".repeat(cells)));
        for word in line.split(|c: char| !c.is_ascii_alphanumeric() && c != '.') {
            match word {
                "unsolvable" => count = Some(0),
                "unique" => count = Some(1),
                "multiple" if self.limit <= 2 => count = Some(2),
                _ if word.len() == cells && !word.contains(['.', '0']) => {
                    let digit = |symbol: char| symbol.to_digit(36).unwrap_or(0) as u8;
                    grid = Some(word.chars().map(digit).collect::<Vec<_>>());
                }
                _ => {}
            }
        }
        let number = match line.split(':').collect::<Vec<_>>()[..] {
            [alone] if alone.len() < cells => alone,
            [echo, count, ..] if echo.len() >= cells && count.len() < cells => count,
            _ => "",
        };
        let count = count.or(number.trim().parse().ok()).map(|count: u64| count.min(self.limit));
        Some(match (count, grid.map(|grid| is_solved_by(puzzle, &grid))) {
            (Some(count), None | Some(true)) | (Some(count @ 0), _) => End::answer(count),
            (_, Some(false)) => End::Invalid,
            (None, Some(true)) => End::Finished(None),
            (None, None) => return None,
        })
    }
}

#[test]
fn the_usual_forms_of_output_are_understood() {
    let text = ".2.4.4.221434321";
    let (puzzle, family) =
        (text.parse::<Grid>().unwrap().into(), Sudoku { open: &|_| unreachable!(), limit: 2 });
    for (line, end) in [
        ("1234341221434321", Some(End::Finished(None))),
        ("1234143221434321", Some(End::Invalid)),
        ("1234341221434329", Some(End::Invalid)),
        ("-,1,.2.4.4.221434321,unique,1234341221434321,", Some(End::Finished(Some(1)))),
        (".2.4.4.221434321:7:1234341221434321", Some(End::Finished(Some(2)))),
        (".2.4.4.221434321:0", Some(End::Finished(Some(0)))),
        ("multiple", Some(End::Finished(Some(2)))),
        ("1", Some(End::Finished(Some(1)))),
        ("0204040221434321", None),
        ("puzzles solved: 12", None),
    ] {
        assert_eq!(family.parse_answer(&puzzle, line), end, "{line}");
    }
}
