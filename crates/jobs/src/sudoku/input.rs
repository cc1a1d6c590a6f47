//! The flags that say how puzzles are read.

use std::sync::Arc;

use clap::Args;
use ludograph_base::{Error, Result};
use ludograph_batch::{Context, Input};
use ludograph_formats::input::Source;
use ludograph_formats::sudoku as formats;
use ludograph_formats::sudoku::{Entry, FirstDigit, Format, GroupColumn, Hints, Remark, Want};
use ludograph_sudoku::draw::{self, Picture};
use ludograph_sudoku::{Puzzle, Shape};

use crate::Call;
use crate::flags::{by_name, one_of};
use crate::memory::push_puzzles;
use crate::opener::Opener;
use crate::pages::Showable;
use crate::sources::{PUZZLES, Subject};

#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct PuzzleArgs {
    /// The input's form [default: told from the content]
    #[arg(long, value_name = "FORMAT", value_parser = by_name::<Format>(), help_heading = "Input")]
    input_format: Option<Format>,

    /// The column that holds the puzzles, by name or by number from 1; 2-82 for a column a cell
    #[arg(long, help_heading = "Input")]
    column: Option<String>,

    /// The file to read in an archive, the sheet in a workbook, or the key in a JSON object
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    member: Option<String>,

    /// The text's encoding, such as windows-1251 [default: UTF-8, -16 or -32, else windows-1252]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<String>,

    /// The rows and columns of a box, such as 3x2; this fixes the grid's size too
    #[arg(long = "box", value_name = "RxC", value_parser = shape, help_heading = "Input")]
    shape: Option<Shape>,

    /// How the lowest digit is written; lower numbers are blanks [default: told from the content]
    #[arg(long, value_name = "SYMBOL", value_parser = one_of(FirstDigit::ALL), help_heading = "Input")]
    digits_from: Option<FirstDigit>,

    /// Put back the leading zeros of puzzles that were saved as numbers
    #[arg(long, help_heading = "Input")]
    pad_zeros: bool,

    /// Whether the verb handles variants. Otherwise each gets an `error` row.
    #[arg(skip)]
    variants: bool,
}

impl PuzzleArgs {
    pub fn opener(&self, context: &Context) -> Opener<Puzzle> {
        let (flags, context) = (self.clone(), context.clone());
        let open = move |source| {
            let hints = flags.hints(&source, &context);
            formats::open(source, &hints)
        };
        let mut opener = PUZZLES.opener(open);
        opener.push_grids = self.is_plain().then_some(push_puzzles);
        opener
    }

    /// Whether no flag changes how a grid is read.
    pub(super) fn is_plain(&self) -> bool {
        *self == Self { variants: self.variants, ..Self::default() }
    }

    /// The same flags for a verb that handles variants.
    pub fn with_variants(&self) -> Self {
        Self { variants: true, ..self.clone() }
    }

    pub(super) fn puzzles<'a>(&self, call: &Call<'a>) -> Result<Input<'a, Puzzle>> {
        call.input(self.opener(call.context))
    }

    /// The puzzles with what stands beside them, which is in `second_column` if that is given.
    pub(super) fn entries<'a>(
        &self,
        call: &Call<'a>,
        want: Want,
        second_column: Option<&str>,
    ) -> Result<Input<'a, Entry>> {
        self.grouped_entries(call, want, second_column, None)
    }

    /// Like [`entries`](Self::entries), with each one's group.
    pub(super) fn grouped_entries<'a>(
        &self,
        call: &Call<'a>,
        want: Want,
        second_column: Option<&str>,
        group_column: Option<GroupColumn>,
    ) -> Result<Input<'a, Entry>> {
        let (flags, context) = (self.clone(), call.context.clone());
        let second_column = second_column.map(String::from);
        call.input(PUZZLES.opener(move |source| {
            let (second_column, group_column) = (second_column.clone(), group_column.clone());
            let hints = Hints { second_column, group_column, ..flags.hints(&source, &context) };
            formats::open_entries(source, &hints, want)
        }))
    }

    /// The same flags for another file, which may have a column and a member of its own.
    pub(super) fn with(&self, column: Option<&str>, member: Option<&str>) -> Self {
        let mut other = self.clone();
        other.column = column.map(String::from).or(other.column);
        other.member = member.map(String::from).or(other.member);
        other
    }

    fn hints(&self, source: &Source, context: &Context) -> Hints {
        let (name, context) = (source.name.clone(), context.clone());
        // Damage that no one record accounts for still fails the run.
        let listener = move |Remark { text, is_damage }| match is_damage {
            true => context.complain(format_args!("{name}: damaged: {text}")),
            false => context.tell(format_args!("ludograph: {name}: note: {text}")),
        };
        Hints {
            format: self.input_format,
            column: self.column.clone(),
            second_column: None,
            group_column: None,
            member: self.member.clone(),
            encoding: self.encoding.clone(),
            shape: self.shape,
            first_digit: self.digits_from,
            pad_zeros: self.pad_zeros,
            variants: self.variants,
            listener: if source.is_trial { None } else { Some(Arc::new(listener)) },
        }
    }
}

impl Showable for PuzzleArgs {
    type Record = Puzzle;
    type Picture = Picture;
    const SUBJECT: &Subject = &PUZZLES;
    const TITLE: &str = "Puzzle";

    fn opener(&self, context: &Context) -> Opener<Puzzle> {
        Self::opener(self, context)
    }

    fn is_record(text: &str) -> bool {
        ludograph_variants::is_variant(text.as_bytes())
            || text.len() >= 16
                && text.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9' | b'A'..=b'P'))
    }

    fn svg(pictures: &[Picture]) -> String {
        draw::svg(pictures)
    }
}

fn shape(text: &str) -> Result<Shape> {
    let sizes = text
        .split_once(['x', 'X'])
        .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) =
        sizes.ok_or_else(|| Error::new("expected rows and columns, such as 2x3"))?;
    Shape::new(rows, columns)
}
