//! `ludograph sudoku minimize`.

use clap::Args;
use ludograph_base::{OutOfBudget, Random, Result};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Pool, Row, Rows, Status};
use ludograph_sudoku::generate::{Minimized, Workspace};
use ludograph_sudoku::{Grid, Puzzle, Shape};
use rayon::prelude::*;

use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// Take clues from puzzles or full grids until every one left is needed
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku minimize grids.txt --seed 1 -o minimal.csv")]
pub struct Minimize {
    /// Fixes the order in which clues are tried [default: drawn at random, and printed]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Reduction<'a> {
    puzzle: Option<&'a Puzzle>,
    status: Status,
    minimized: Option<Grid>,
    detail: Option<String>,
}

impl Row for Reduction<'_> {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("puzzle", &self.puzzle);
        out.status();
        out.answer("minimized", &self.minimized);
        out.field("clues", &self.minimized.as_ref().map(Grid::clues));
        out.detail(&self.detail);
    }
}

impl<'a> Reduction<'a> {
    fn new(puzzle: &'a Puzzle, result: Option<Result<Minimized, OutOfBudget>>) -> Self {
        let (status, minimized, detail) = match result {
            Some(Ok(Minimized::Minimal(grid))) => (Status::SOLVED, Some(grid), None),
            Some(Ok(Minimized::Reduced(grid))) => {
                let detail = "one solution, but too large a grid to prove every clue needed";
                (Status::answer("reduced"), Some(grid), Some(detail.into()))
            }
            Some(Ok(Minimized::Multiple)) => (Status::answer("multiple"), None, None),
            Some(Ok(Minimized::Unsolvable)) => {
                (Status::answer("unsolvable"), None, puzzle.clash().map(|clash| clash.to_string()))
            }
            Some(Err(OutOfBudget)) => (Status::TIMEOUT, None, None),
            None => (
                Status::ERROR,
                None,
                Some("pencil marks have no clues to take; solve it first".into()),
            ),
        };
        Self { puzzle: Some(puzzle), status, minimized, detail }
    }
}

impl Minimize {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.batch.options(call, &PUZZLES)?;
        let seed = batch::choose_seed(&mut options, self.seed)?;
        options.facts.push(("seed", seed.to_string()));
        options.chunk = 1024..=4096;
        let workspaces = Pool::new(options.threads, Workspace::default);
        let job = |puzzles: &[Puzzle], rows: &mut Rows| {
            let givens = puzzles.iter().enumerate().filter_map(|(index, puzzle)| match puzzle {
                Puzzle::Givens(grid) => Some((grid, Random::for_item(seed, rows.ordinal(index)))),
                _ => None,
            });
            let givens: Vec<_> = givens.collect();
            // Other sizes go one by one, so that idle threads can take them.
            let parts =
                givens.par_chunk_by(|a, b| [a.0.shape(), b.0.shape()] == [Shape::CLASSIC; 2]);
            let results: Vec<_> = parts
                .flat_map_iter(|part| {
                    workspaces
                        .with(|workspace| workspace.minimize(part.to_vec(), &|| options.budget()))
                })
                .collect();
            let mut results = results.into_iter();
            for (index, puzzle) in puzzles.iter().enumerate() {
                let result = matches!(puzzle, Puzzle::Givens(_)).then(|| results.next()).flatten();
                rows.push(index, &Reduction::new(puzzle, result));
            }
            Ok(())
        };
        batch::run_chunks(&options, self.input.puzzles(call)?, &Reduction::default(), &job)
            .map(drop)
    }
}
