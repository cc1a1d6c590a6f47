//! `ludograph sudoku count`.

use clap::{Args, value_parser};
use ludograph_base::{Result, bail};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Rows, Status, Worker};
use ludograph_sudoku::solve::{Finding, Goal};
use ludograph_sudoku::{Count as SolutionCount, Grid, Puzzle};
use ludograph_variants::{Solution, Variant};

use super::input::PuzzleArgs;
use super::solver::{GAVE_UP, SolverArgs, VariantSolutions, with_notes};
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// A list is one field, so it is held in memory whole.
const USUAL_LIST: u64 = 1000;
const LONGEST_LIST: u64 = 1_000_000;

/// Count each puzzle's solutions
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku count puzzles.txt --limit 1000")]
pub struct Count {
    /// Stop at N solutions, with the status `at_least` [default: none; 1000 with --list]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Add the column `list`: the solutions, sorted, with spaces between them
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Counted<'a> {
    found: Option<(&'a Puzzle, &'a Finding)>,
    list: Option<String>,
}

impl Row for Counted<'_> {
    fn status(&self) -> Status {
        match self.found.map(|(_, finding)| finding.count()) {
            None | Some(SolutionCount::Exact(_)) => Status::answer("exact"),
            Some(SolutionCount::AtLeast(_)) => Status::AT_LEAST,
            Some(SolutionCount::OutOfBudget(_)) => Status::TIMEOUT,
            Some(_) => GAVE_UP,
        }
    }

    fn fields(&self, out: &mut impl Fields) {
        let (puzzle, finding) = self.found.unzip();
        let (solutions, detail) = match finding.map(Finding::count) {
            Some(SolutionCount::Exact(0)) => {
                (Some(0), puzzle.and_then(Puzzle::clash).map(|why| why.to_string()))
            }
            Some(SolutionCount::Exact(count) | SolutionCount::AtLeast(count)) => {
                (Some(count), None)
            }
            Some(SolutionCount::OutOfBudget(count) | SolutionCount::GaveUp(count)) => {
                (None, Some(format!("{count} found so far")))
            }
            _ => (None, None),
        };
        out.field("puzzle", &puzzle);
        out.status();
        out.answer("solutions", &solutions);
        out.detail(&with_notes(detail, puzzle));
        if let Some(list) = &self.list {
            out.field("list", &Some(list).filter(|_| !list.is_empty()));
        }
        out.effort("guesses", &finding.map(|finding| finding.guesses));
        out.effort("nodes", &finding.and_then(|finding| finding.nodes));
    }
}

impl Count {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let limit = self.limit.unwrap_or(if self.list { USUAL_LIST } else { u64::MAX });
        if self.list && limit > LONGEST_LIST {
            bail!("--list takes a --limit of at most {LONGEST_LIST}");
        }
        let mut options = self.batch.options(call, &PUZZLES)?;
        let solvers = self.solver.solvers(Goal::Count(limit), &mut options)?;
        let input = self.input.with_variants().puzzles(call)?;
        let sample = Counted { found: None, list: self.list.then(String::new) };
        if !self.list {
            let write = |puzzles: &[Puzzle],
                         findings: &[Finding],
                         _: &VariantSolutions,
                         rows: &mut Rows| {
                for (index, found) in puzzles.iter().zip(findings).enumerate() {
                    rows.push_timed(
                        index,
                        &Counted { found: Some(found), list: None },
                        found.1.time,
                    );
                }
            };
            let job = |worker: &mut Worker<Puzzle>| solvers.work(worker, &write);
            return batch::run_workers(&options, input, &sample, &job).map(drop);
        }
        options.chunk = 1..=(LONGEST_LIST / limit).min(1024) as usize;
        // A list is held three times over: as its solutions, as one field, and in its row.
        let list_bytes = (u64::from(self.batch.run.memory) << 20) / 4;
        let job = |puzzles: &[Puzzle], rows: &mut Rows| {
            for (index, puzzle) in puzzles.iter().enumerate() {
                let mut grids = Vec::new();
                let variant = Variant::of(puzzle);
                let cells =
                    variant.map_or_else(|| puzzle.shape().cells(), |one| one.geometry().area());
                let fitting = limit.min(list_bytes / (cells as u64 + 1) + 1);
                let finding = if let Some(variant) = variant {
                    let mut keep = |grid: Solution| grids.push(grid.to_string());
                    solvers.search_variant(variant, fitting, Some(&mut keep)).0
                } else {
                    let mut keep = |grid: &Grid| grids.push(grid.to_string());
                    solvers.with(|one| one.search_one(puzzle, fitting, Some(&mut keep)))
                };
                if fitting < limit && finding.count() == SolutionCount::AtLeast(fitting) {
                    let (source, record) = (rows.source(), rows.record(index));
                    bail!(
                        "{source}: record {record}: a list of {fitting} solutions fills --memory; raise that, or lower --limit"
                    );
                }
                grids.sort();
                let row = Counted { found: Some((puzzle, &finding)), list: Some(grids.join(" ")) };
                rows.push_timed(index, &row, finding.time);
            }
            Ok(())
        };
        batch::run_chunks(&options, input, &sample, &job).map(drop)
    }
}
