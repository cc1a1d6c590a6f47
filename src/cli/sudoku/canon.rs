//! `ludograph sudoku canon`.

use clap::Args;
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::{Fields, Kind, Row, Status, Value};
use ludograph_sudoku::canonical::Canonicalizer;
use ludograph_sudoku::{CanonicalForm, Puzzle};

use super::input::PuzzleArgs;
use crate::cli::Outcome;
use crate::cli::options::BatchArgs;

/// Give each puzzle the one form that all its symmetries share
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku canon puzzles.txt --format lines | sort -u")]
pub(crate) struct Canon {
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

struct Automorphisms(u128);

impl Value for Automorphisms {
    const KIND: Kind = Kind::Integer;

    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(itoa::Buffer::new().format(self.0).as_bytes());
    }
}

impl Row for Form {
    fn status(&self) -> Status {
        if self.form.is_some() { Status::SOLVED } else { Status::ERROR }
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("puzzle", &self.puzzle);
        out.status();
        out.answer("canonical", &self.form.as_ref().map(|form| &form.grid));
        out.field(
            "automorphisms",
            &self.form.as_ref().map(|form| Automorphisms(form.automorphisms)),
        );
        out.detail(&self.detail);
    }
}

impl Canon {
    pub(super) fn run(self) -> Result<Outcome> {
        let options = self.batch.options()?;
        let job =
            batch::each(&options, Canonicalizer::default, |canonicalizer, puzzle: &Puzzle, _| {
                let form = canonicalizer.of_puzzle(puzzle);
                let detail = form.as_ref().err().map(ToString::to_string);
                Form { puzzle: Some(puzzle.clone()), form: form.ok(), detail }
            });
        Ok(batch::run(&options, |source| self.input.open(source), &Form::default(), job)?.into())
    }
}
