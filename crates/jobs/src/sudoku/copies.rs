//! What `dedupe`, `split` and `augment` share: their rows are the input's own records.

use std::path::PathBuf;

use clap::Args;
use ludograph_base::Result;
use ludograph_batch::{Fields, Format, Options, Row, Status};
use ludograph_sudoku::Puzzle;

use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::{BatchArgs, hiding};
use crate::sources::PUZZLES;

#[derive(Args)]
#[command(mut_args(hiding(&["keep_columns"])))]
pub(super) struct CopyArgs {
    /// Write the input's columns alone, without `source,record` before them
    #[arg(long, help_heading = "Output")]
    bare: bool,

    #[command(flatten)]
    pub(super) input: PuzzleArgs,

    #[command(flatten)]
    pub(super) batch: BatchArgs,
}

/// A record of the input. The pipeline writes its columns.
#[derive(Clone, Copy, Default)]
pub(super) struct Copied<'a> {
    pub(super) status: Status,
    /// Only for `--format lines`, which has no other column.
    puzzle: Option<&'a Puzzle>,
    pub(super) split: Option<&'a str>,
}

impl Row for Copied<'_> {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        self.puzzle.inspect(|puzzle| out.answer("puzzle", puzzle));
        self.split.inspect(|split| out.field("split", split));
    }
}

impl<'a> Copied<'a> {
    pub(super) fn new(options: &Options, puzzle: &'a Puzzle, status: Status) -> Self {
        Self { status, puzzle: (options.format == Format::Lines).then_some(puzzle), split: None }
    }
}

impl CopyArgs {
    /// A data set takes no rows of errors, so unreadable records are named in messages.
    pub(super) fn options(&self, call: &Call, also_read: &[PathBuf]) -> Result<Options> {
        self.batch.run.options(call, also_read)?;
        let mut options = self.batch.options(call, &PUZZLES)?;
        (options.keep_columns, options.sourced, options.error_rows) = (true, !self.bare, false);
        options.chunk = 64..=4096;
        Ok(options)
    }
}
