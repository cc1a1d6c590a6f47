//! `ludograph sudoku minimals`.

use clap::Args;
use ludograph_base::Result;

use super::listing::{ListArgs, givens, only_solution};
use crate::Call;

/// List every minimal puzzle whose clues are among those of each puzzle
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludograph sudoku expand hardest.txt | ludograph sudoku minimals -o twins.csv"
)]
pub struct Minimals {
    #[command(flatten)]
    list: ListArgs,
}

impl Minimals {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        self.list.run(call, |workspace, puzzle, budget, found| {
            let (grid, solution) = (givens(puzzle)?, only_solution(workspace, puzzle, budget)?);
            Ok(workspace.minimals(grid, &solution, budget, found)?)
        })
    }
}
