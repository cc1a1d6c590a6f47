//! `ludograph sudoku neighbors`.

use clap::{Args, value_parser};
use ludograph_base::Result;
use ludograph_sudoku::generate::Neighborhood;

use super::listing::{ListArgs, Shortfall, givens};
use crate::Call;

/// List the 9x9 puzzles with one solution that dropping P clues and adding Q makes: {-P+Q}
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph sudoku neighbors hardest.txt --minus 2 --plus 1 --minimal -o near.csv
  ludograph sudoku neighbors hardest.txt | ludograph sudoku dedupe | ludograph sudoku classify")]
pub struct Neighbors {
    /// How many clues to drop
    #[arg(long, value_name = "P", default_value_t = 1, value_parser = value_parser!(u8).range(..=81))]
    minus: u8,

    /// How many clues to add that the puzzle did not have; a freed cell may take another digit
    #[arg(long, value_name = "Q", default_value_t = 1, value_parser = value_parser!(u8).range(..=81))]
    plus: u8,

    /// Only those in which every clue is needed
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    list: ListArgs,
}

impl Neighbors {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let wanted = Neighborhood {
            minus: self.minus.into(),
            plus: self.plus.into(),
            minimal: self.minimal,
        };
        self.list.run(call, |workspace, puzzle, budget, found| {
            let other_size = || Shortfall::error("only 9x9 puzzles have their neighbours listed");
            let cells = givens(puzzle)?.as_classic().ok_or_else(other_size)?;
            Ok(workspace.neighbors(cells, wanted, budget, found)?)
        })
    }
}
