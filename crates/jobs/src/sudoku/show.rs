//! `ludograph sudoku show`.

use clap::Args;
use ludograph_base::Result;
use ludograph_sudoku::draw::Picture;
use ludograph_sudoku::logic::{
    Board, Solutions, {self},
};
use ludograph_sudoku::solvers::SingleSolver;

use super::input::PuzzleArgs;
use crate::Call;
use crate::pages::{Page, PageArgs};

/// Draw puzzles as text or SVG
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku show puzzles.txt --svg sheet.svg")]
pub struct Show {
    /// Pencil in the candidates that the givens leave
    #[arg(long)]
    candidates: bool,

    /// Fill in the solution, where there is just one
    #[arg(long, conflicts_with = "candidates")]
    solution: bool,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    pages: PageArgs,
}

impl Show {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut solver = SingleSolver::default();
        self.pages.run(call, &self.input, |heading, puzzle, draws| {
            let mut picture = Picture::of(puzzle).with_caption(heading.into());
            let mut note = puzzle.clash().map(|clash| format!("No solution: {clash}.\n"));
            if self.candidates {
                picture = picture.with_board(&Board::new(puzzle));
            } else if self.solution && note.is_none() {
                match logic::solutions(&mut solver, puzzle, &call.context.budget(None)) {
                    Ok(Solutions::One(solution)) => picture = picture.with_digits(&solution),
                    Ok(Solutions::None) => note = Some("No solution.\n".into()),
                    _ => note = Some("More than one solution.\n".into()),
                }
            }
            let text = picture.text() + &note.unwrap_or_default();
            Page { pictures: draws.then_some(picture).into_iter().collect(), ..Page::new(text) }
        })
    }
}
