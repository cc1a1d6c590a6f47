//! `ludograph sudoku rate`.

use clap::Args;
use ludograph_base::{Budget, Result};
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Status};
use ludograph_sudoku::logic::{self, Difficulty, Solutions};
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Level, Puzzle, Rating, Technique};

use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// Rate puzzles by the hardest step that a person needs, on Sudoku Explainer's scale
#[derive(Args)]
#[command(after_help = "Examples:
  ludograph sudoku rate puzzles.txt -o rated.csv
  ludograph sudoku rate hardest.txt --deep")]
pub struct Rate {
    /// Add the column `level`: easy, medium, hard, expert, fiendish or beyond
    #[arg(long)]
    level: bool,

    /// Rate to the top of the scale, with nested chains, and add Sudoku Explainer's `ep` and `ed`
    #[arg(long)]
    deep: bool,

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
    /// EP and ED, if their columns are asked for.
    early_ratings: Option<[Option<Rating>; 2]>,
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
        if let Some([ep, ed]) = self.early_ratings {
            out.field("ep", &ep);
            out.field("ed", &ed);
        }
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
        let answer = |solver: &mut SingleSolver, puzzle: &Puzzle, budget: &Budget| {
            self.rate(solver, puzzle, budget)
        };
        batch::run_each(&options, input, &self.empty_row(), SingleSolver::default, answer).map(drop)
    }

    fn empty_row(&self) -> Rated {
        let early_ratings = self.deep.then_some([None; 2]);
        Rated { shows_level: self.level, early_ratings, ..Rated::default() }
    }

    fn rate(&self, solver: &mut SingleSolver, puzzle: &Puzzle, budget: &Budget) -> Rated {
        let mut row = Rated { puzzle: Some(puzzle.clone()), ..self.empty_row() };
        let difficulty =
            logic::solutions(solver, puzzle, budget).and_then(|solutions| match solutions {
                Solutions::None => Ok(Difficulty::Unsolvable),
                Solutions::Several => Ok(Difficulty::Multiple),
                Solutions::One(solution) if self.deep => {
                    let deep = logic::rate_deep(puzzle, &solution, Rating::MAX, budget)?;
                    row.early_ratings = Some([deep.ep, deep.ed]);
                    Ok(deep.difficulty)
                }
                Solutions::One(solution) => {
                    logic::rate_solved(puzzle, &solution, Rating::MAX, budget)
                }
            });
        let (word, detail) = match difficulty {
            Ok(Difficulty::Rated { rating, technique, steps, .. }) => {
                return Rated { rating: Some(rating), technique, steps: Some(steps), ..row };
            }
            Ok(Difficulty::Multiple) => ("multiple", None),
            Ok(Difficulty::Unsolvable) => ("unsolvable", puzzle.clash().map(|why| why.to_string())),
            Ok(_) => {
                let advice = deep_advice(puzzle, self.deep);
                (
                    "beyond",
                    Some(format!("one solution, but the techniques do not reach it{advice}")),
                )
            }
            Err(_) => return Rated { status: Status::TIMEOUT, ..row },
        };
        Rated { status: Status::answer(word), detail, ..row }
    }
}

/// What to add to a sentence which says that the techniques have stalled on this puzzle.
pub(super) fn deep_advice(puzzle: &Puzzle, is_deep: bool) -> &'static str {
    match (puzzle.shape().side() <= logic::LARGEST_DEEP_SIDE, is_deep) {
        (true, false) => "; --deep goes further",
        (false, true) => "; --deep adds techniques only on grids up to 9x9",
        _ => "",
    }
}
