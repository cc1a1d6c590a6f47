//! The flags that say how positions are read.

use clap::Args;
use ludograph_batch::Context;
use ludograph_formats::hex as formats;
use ludograph_formats::hex::{Format, Hints, Record};
use ludograph_games::hex::draw::{self, Picture};
use ludograph_games::hex::{Color, Size};

use crate::flags::{by_name, one_of};
use crate::opener::Opener;
use crate::pages::Showable;
use crate::sources::{POSITIONS, Subject};

#[derive(Args, Clone, Debug)]
pub struct PositionArgs {
    /// The input's form; `moves` includes links [default: told from the content]
    #[arg(long, value_name = "FORMAT", value_parser = by_name::<Format>(), help_heading = "Input")]
    input_format: Option<Format>,

    /// The column that holds move lists, links or SGF, by name or by number from 1
    #[arg(long, help_heading = "Input")]
    column: Option<String>,

    /// The board of records that do not state theirs: 7, or 7x5 for 7 columns
    #[arg(long, value_name = "N", help_heading = "Input")]
    size: Option<Size>,

    /// Whose turn it is in records that have only stones [default: by their numbers]
    #[arg(long, value_name = "COLOR", help_heading = "Input")]
    #[arg(value_parser = one_of(Color::BOTH.map(|color| (color.name(), color))))]
    to_move: Option<Color>,
}

impl PositionArgs {
    pub fn hints(&self) -> Hints {
        let Self { input_format: format, column, size, to_move } = self.clone();
        Hints { format, column, size, to_move }
    }
}

impl Showable for PositionArgs {
    type Record = Record;
    type Picture = Picture;
    const SUBJECT: &Subject = &POSITIONS;
    const TITLE: &str = "Position";

    fn opener(&self, _: &Context) -> Opener<Record> {
        let hints = self.hints();
        POSITIONS.opener(move |source| formats::open(source, &hints))
    }

    fn is_record(text: &str) -> bool {
        // Not a diagram: `-`, which means standard input, would pass for a board of one cell.
        let is_game =
            text.starts_with(|c: char| c.is_ascii_digit() || c == '(') || text.contains('#');
        is_game && formats::parse(text, &Hints::default()).is_ok()
    }

    fn svg(pictures: &[Picture]) -> String {
        draw::svg(pictures)
    }
}
