//! `ludograph sudoku expand`.

use clap::Args;
use ludograph_base::{Budget, Result};
use ludograph_batch as batch;
use ludograph_sudoku::generate::Workspace;
use ludograph_sudoku::logic::Board;
use ludograph_sudoku::{Grid, Puzzle};

use super::input::PuzzleArgs;
use super::listing::{Listed, Shortfall, givens, only_solution};
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// Add to each puzzle all the digits that singles place, which keeps its depth and braid ratings
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku expand hardest.txt -o expanded.csv")]
pub struct Expand {
    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Expand {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let (options, input) = (self.batch.options(call, &PUZZLES)?, self.input.puzzles(call)?);
        let answer = |workspace: &mut Workspace, puzzle: &Puzzle, budget: &Budget| {
            Listed(expand(workspace, puzzle, budget))
        };
        batch::run_each(&options, input, &Listed::sample(), Workspace::default, answer).map(drop)
    }
}

fn expand(workspace: &mut Workspace, puzzle: &Puzzle, budget: &Budget) -> Result<Grid, Shortfall> {
    givens(puzzle)?;
    only_solution(workspace, puzzle, budget)?;
    let mut board = Board::new(puzzle);
    board.place_singles();
    Ok(board.grid().clone())
}
