//! `ludograph sudoku explain`.

use std::time::Duration;

use clap::Args;
use ludograph_base::{OutOfBudget, Result};
use ludograph_sudoku::Puzzle;
use ludograph_sudoku::draw::Picture;
use ludograph_sudoku::logic::{self, Board, Solutions, Step};
use ludograph_sudoku::solvers::SingleSolver;

use super::input::PuzzleArgs;
use super::rate::deep_advice;
use crate::Call;
use crate::flags::seconds;
use crate::pages::{Page, PageArgs};

/// Solve puzzles step by step, in plain words
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku explain puzzle.txt --svg steps.svg")]
pub struct Explain {
    /// Show the pencil marks before each step that removes some
    #[arg(long)]
    candidates: bool,

    /// Take the steps of `rate --deep`, whose nested chains finish the hardest puzzles
    #[arg(long)]
    deep: bool,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    pages: PageArgs,
}

impl Explain {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut solver = SingleSolver::default();
        self.pages.run(call, &self.input, |heading, puzzle, draws| {
            let picture = Picture::of(puzzle).with_caption(heading.into());
            let mut page = Page::new(picture.text());
            page.pictures.extend(draws.then_some(picture));
            let budget = call.context.budget(self.timeout);
            let ending = logic::solutions(&mut solver, puzzle, &budget).and_then(|solutions| {
                Ok(match (solutions, puzzle.clash()) {
                    (Solutions::None, Some(clash)) => format!("It has no solution: {clash}."),
                    (Solutions::None, None) => "It has no solution.".into(),
                    (Solutions::Several, _) => {
                        "It has multiple solutions, so logic cannot finish it.".into()
                    }
                    (Solutions::One(solution), _) => {
                        let steps = match self.deep {
                            true => logic::deep_steps(puzzle, &solution, &budget)?,
                            false => logic::steps(puzzle, &budget)?,
                        };
                        self.tell(puzzle, &steps, draws, &mut page)
                    }
                })
            });
            if ending.is_err() {
                call.context.fail();
            }
            page.text += &ending.unwrap_or_else(|OutOfBudget| "The time limit ran out.".into());
            page.text.push('\n');
            page
        })
    }

    /// Adds the steps and the grid they lead to, and returns the closing line.
    fn tell(
        &self,
        puzzle: &Puzzle,
        steps: &[Step],
        draws: bool,
        page: &mut Page<Picture>,
    ) -> String {
        let mut board = Board::new(puzzle);
        let picture = |board: &Board| Picture::of(puzzle).with_board(board);
        for (number, step) in (1..).zip(steps) {
            let words = step.wording(puzzle.shape());
            let title = format!("{number}. {} ({})", words.title, step.grade.rating);
            if self.candidates && !step.eliminations.is_empty() {
                page.text += &picture(&board).text();
            }
            // A long argument gets a line for each sentence.
            let gap = if words.reasons.len() > 1 { "\n    " } else { " " };
            let reasons = words.reasons.join(gap);
            page.text += &format!("{title}:{gap}{reasons}{gap}{}\n", words.conclusion);
            if draws {
                page.pictures.push(picture(&board).with_step(step).with_caption(title));
            }
            board.apply(step);
        }
        let ending = match steps.iter().map(|step| step.grade).max() {
            _ if !board.is_full() => {
                let advice = deep_advice(puzzle, self.deep);
                format!("It has one solution, but the rest is beyond the techniques{advice}.")
            }
            Some(hardest) => format!(
                "Solved in {} step{}. Rating {}{}: {}.",
                steps.len(),
                if steps.len() == 1 { "" } else { "s" },
                hardest.rating,
                if self.deep { " on Sudoku Explainer's scale" } else { "" },
                hardest.technique.title(),
            ),
            None => return "It is full already.".into(),
        };
        page.text += &picture(&board).text();
        page.pictures.extend(draws.then(|| picture(&board).with_caption(ending.clone())));
        ending
    }
}
