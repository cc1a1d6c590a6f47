//! `ludograph sudoku canon`.

use clap::Args;
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::{Fields, Row, Status};
use ludograph_sudoku::canonical::Canonicalizer;
use ludograph_sudoku::{CanonicalForm, Puzzle};

use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::BatchArgs;
use crate::sources::PUZZLES;

/// Give each puzzle the one form that all its symmetries share
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku canon puzzles.txt --format lines | sort -u")]
pub struct Canon {
    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Default)]
struct Form {
    puzzle: Option<Puzzle>,
    form: Option<CanonicalForm>,
    detail: Option<String>,
}

impl Row for Form {
    fn status(&self) -> Status {
        if self.form.is_some() { Status::SOLVED } else { Status::ERROR }
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("puzzle", &self.puzzle);
        out.status();
        out.answer("canonical", &self.form.as_ref().map(|form| &form.grid));
        out.field("automorphisms", &self.form.as_ref().map(|form| form.automorphisms));
        out.detail(&self.detail);
    }
}

impl Canon {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let options = self.batch.options(call, &PUZZLES)?;
        let input = self.input.puzzles(call)?;
        batch::run_each(
            &options,
            input,
            &Form::default(),
            Canonicalizer::default,
            |canonicalizer, puzzle: &Puzzle, _| {
                let form = canonicalizer.of_puzzle(puzzle);
                let detail = form.as_ref().err().map(ToString::to_string);
                Form { puzzle: Some(puzzle.clone()), form: form.ok(), detail }
            },
        )
        .map(drop)
    }
}
