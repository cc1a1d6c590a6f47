//! `ludograph sudoku rate`.

use clap::Args;
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Status};
use ludograph_sudoku::logic::{
    Difficulty, {self},
};
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Level, Puzzle, Rating, Technique};

use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// Rate puzzles by the hardest step that a person needs, on Sudoku Explainer's scale
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku rate puzzles.txt -o rated.csv")]
pub struct Rate {
    /// Add the column `level`: easy, medium, hard, expert, fiendish or beyond
    #[arg(long)]
    level: bool,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Rated {
    puzzle: Option<Puzzle>,
    status: Status,
    rating: Option<Rating>,
    technique: Option<Technique>,
    steps: Option<usize>,
    shows_level: bool,
    detail: Option<String>,
}

impl Row for Rated {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("puzzle", &self.puzzle);
        out.status();
        out.answer("rating", &self.rating);
        if self.shows_level {
            let beyond = (self.status.word == "beyond").then_some("beyond");
            out.field("level", &self.rating.map(|rating| Level::of(rating).name()).or(beyond));
        }
        out.field("technique", &self.technique.map(Technique::name));
        out.field("steps", &self.steps);
        out.detail(&self.detail);
    }
}

impl Rate {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let options = self.batch.options(call, &PUZZLES)?;
        let input = self.input.puzzles(call)?;
        batch::run_each(
            &options,
            input,
            &Rated { shows_level: self.level, ..Rated::default() },
            SingleSolver::default,
            |solver, puzzle: &Puzzle, budget| {
                let unrated = |word, detail| Rated {
                    status: Status::answer(word),
                    detail,
                    ..Rated::default()
                };
                let row = match logic::rate_with(solver, puzzle, budget) {
                    Ok(Difficulty::Rated { rating, technique, steps, .. }) => Rated {
                        rating: Some(rating),
                        technique,
                        steps: Some(steps),
                        ..Rated::default()
                    },
                    Ok(Difficulty::Multiple) => unrated("multiple", None),
                    Ok(Difficulty::Unsolvable) => {
                        unrated("unsolvable", puzzle.clash().map(|clash| clash.to_string()))
                    }
                    Ok(_) => unrated(
                        "beyond",
                        Some("one solution, but the techniques do not reach it".into()),
                    ),
                    Err(_) => Rated { status: Status::TIMEOUT, ..Rated::default() },
                };
                Rated { puzzle: Some(puzzle.clone()), shows_level: self.level, ..row }
            },
        )
        .map(drop)
    }
}
