//! `ludograph sudoku unavoidable`.

use clap::{Args, value_parser};
use ludograph_base::Result;
use ludograph_batch::Fields;
use ludograph_sudoku::generate::unavoidable_sets;

use super::listing::{Find, ListArgs, only_solution};
use crate::Call;

/// List the minimal unavoidable sets of each solution: cells of which every puzzle must give one
#[derive(Args)]
#[command(
    after_help = "Example:\n  ludograph sudoku unavoidable grids.txt --max-size 8 -o sets.csv"
)]
pub struct Unavoidable {
    /// The most cells that a set may have
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u16).range(4..=625))]
    max_size: u16,

    #[command(flatten)]
    list: ListArgs,
}

/// The names of the cells, such as `r1c4`.
struct Set(Vec<String>);

impl Find for Set {
    fn fields(find: Option<&Self>, out: &mut impl Fields) {
        out.status();
        out.field("size", &find.map(|set| set.0.len()));
        out.answer("cells", &find.map(|set| set.0.join(" ")));
    }
}

impl Unavoidable {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        self.list.run(call, |workspace, puzzle, budget, found| {
            let (grid, side) = (only_solution(workspace, puzzle, budget)?, puzzle.shape().side());
            let name = |cell: usize| format!("r{}c{}", cell / side + 1, cell % side + 1);
            for cells in unavoidable_sets(&grid, self.max_size.into(), budget)? {
                found(Set(cells.into_iter().map(name).collect()))?;
            }
            Ok(())
        })
    }
}
