//! Records that a caller holds in memory, as the readers that the pipeline takes.

use ludograph_base::{Error, Result, bail};
use ludograph_formats::input::{Chunk, Fault, Reader, Records, Source};
use ludograph_sudoku::grid::symbol;
use ludograph_sudoku::{Grid, Puzzle, Shape};

use crate::opener::{Opener, PushGrids};

/// What the `source` column calls such records, as it does standard input.
pub(crate) const NAME: &str = "-";

/// Where a job's records come from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Data<'a> {
    /// The files that the job names or, if it names none and needs records, standard input.
    Files,
    /// The content of one file, in any form that a file may have.
    Content(&'a [u8]),
    /// One record in each text. A text with none or several gives an `error` row.
    Texts(&'a [&'a str]),
    /// Sudoku grids end to end, each row by row, with 0 for a blank.
    Grids {
        /// How many cells a row has.
        side: usize,
        /// The cells of all the grids.
        cells: &'a [u8],
    },
}

impl Data<'_> {
    /// The number of records, if that is known without reading them.
    pub(crate) fn count(self) -> Option<u64> {
        match self {
            Self::Files | Self::Content(_) => None,
            Self::Texts(texts) => Some(texts.len() as u64),
            Self::Grids { side, cells } => cells.len().checked_div(side * side).map(|n| n as u64),
        }
    }

    /// Whether every record is a plain 9x9 grid.
    pub(crate) fn is_classic(self) -> bool {
        match self {
            Self::Files | Self::Content(_) => false,
            Self::Texts(texts) => texts.iter().all(|text| plain_grid(text).is_some()),
            Self::Grids { side, .. } => side == 9,
        }
    }
}

/// The grid in a text of 81 digits and blanks. With both `.` and `0` the digits may count from 0,
/// so such a text is left to the readers.
fn plain_grid(text: &str) -> Option<[u8; 81]> {
    let text: &[u8; 81] = text.as_bytes().try_into().ok()?;
    let blank = if text.contains(&b'.') { b'.' } else { b'0' };
    let is_plain =
        text.iter().fold(true, |all, &one| all & matches!(one, b'1'..=b'9') | all & (one == blank));
    is_plain.then(|| text.map(|one| one.saturating_sub(b'0')))
}

/// The [`PushGrids`] of puzzles.
pub(crate) fn push_puzzles(shape: Shape, cells: &[u8], into: &mut Records<Puzzle>) {
    let is_sound = cells.iter().fold(0, |most, &digit| digit.max(most)) <= 9;
    for cells in cells.chunks(shape.cells()) {
        match cells.try_into() {
            Ok(cells) if is_sound => into.push(Ok(Grid::classic(cells).into())),
            _ => into.push(Grid::new(shape, cells).map(Puzzle::from).map_err(Fault::from)),
        }
    }
}

/// The reader for records in memory, or `None` if they are in files.
pub(crate) fn reader<'a, T: Send + 'static>(
    data: Data<'a>,
    opener: &Opener<T>,
) -> Result<Option<Box<dyn Reader<T> + 'a>>> {
    let content = match (data, opener.push_grids) {
        (Data::Files, _) => return Ok(None),
        (Data::Content(bytes), _) => bytes.to_vec(),
        (Data::Texts(texts), None) if data.is_classic() => texts.join("\n").into_bytes(),
        (Data::Texts(texts), _) => {
            let open = |text: &&str| opener.open(Source::from_bytes(NAME, *text).ok()?).ok();
            let columns = |reader: Box<dyn Reader<T>>| reader.columns().to_vec();
            let first = texts.iter().take_while(|_| opener.push_grids.is_none()).find_map(open);
            let columns = first.map(columns).unwrap_or_default();
            return Ok(Some(Box::new(Texts { texts, columns, opener: opener.clone() })));
        }
        (Data::Grids { side, cells }, push_grids) => {
            let shape = Shape::with_side(side)?;
            if !cells.len().is_multiple_of(shape.cells()) {
                bail!("{} cells are no whole number of {side}x{side} grids", cells.len());
            }
            if let Some(push_grids) = push_grids {
                return Ok(Some(Box::new(Grids { shape, cells, push_grids })));
            }
            let written =
                |&digit: &u8| if usize::from(digit) > side { b'!' } else { symbol(digit) };
            let lines = cells.chunks(shape.cells());
            lines.flat_map(|grid| grid.iter().map(written).chain([b'\n'])).collect()
        }
    };
    Ok(Some(opener.open(Source::from_bytes(NAME, content)?)?))
}

/// With borrowed cells this is the reader, and with a copy of some of them it is a chunk.
struct Grids<C, T> {
    shape: Shape,
    cells: C,
    push_grids: PushGrids<T>,
}

impl<T: 'static> Reader<T> for Grids<&[u8], T> {
    fn columns(&self) -> &[String] {
        &[]
    }

    fn read(&mut self, limit: usize) -> Result<Option<Box<dyn Chunk<T>>>> {
        let Self { shape, push_grids, .. } = *self;
        let cells = self.cells.split_off(..self.cells.len().min(limit * shape.cells()));
        let cells = cells.filter(|cells| !cells.is_empty()).map(<[u8]>::to_vec);
        Ok(cells.map(|cells| Box::new(Grids { shape, cells, push_grids }) as _))
    }
}

impl<T> Chunk<T> for Grids<Vec<u8>, T> {
    fn count(&self) -> usize {
        self.cells.len() / self.shape.cells()
    }

    fn parse(self: Box<Self>, into: &mut Records<T>) {
        (self.push_grids)(self.shape, &self.cells, into);
    }
}

/// Like [`Grids`], both the reader and its chunks.
struct Texts<S, T> {
    texts: S,
    columns: Vec<String>,
    opener: Opener<T>,
}

impl<T: Send + 'static> Reader<T> for Texts<&[&str], T> {
    fn columns(&self) -> &[String] {
        &self.columns
    }

    fn read(&mut self, limit: usize) -> Result<Option<Box<dyn Chunk<T>>>> {
        let texts = self.texts.split_off(..self.texts.len().min(limit)).unwrap_or_default();
        let texts: Vec<String> = texts.iter().map(|&text| text.into()).collect();
        let chunk = Texts { texts, columns: Vec::new(), opener: self.opener.clone() };
        Ok((chunk.count() > 0).then(|| Box::new(chunk) as _))
    }
}

impl<T: Send + 'static> Chunk<T> for Texts<Vec<String>, T> {
    fn count(&self) -> usize {
        self.texts.len()
    }

    fn parse(self: Box<Self>, into: &mut Records<T>) {
        for text in &self.texts {
            if let Some(push_grids) = self.opener.push_grids
                && let Some(cells) = plain_grid(text)
            {
                push_grids(Shape::CLASSIC, &cells, into);
            } else {
                match only_record(text, &self.opener) {
                    Ok(chunk) => chunk.parse(into),
                    Err(cause) => into.push(Err(Fault::from(cause))),
                }
            }
        }
    }
}

fn only_record<T: Send + 'static>(text: &str, opener: &Opener<T>) -> Result<Box<dyn Chunk<T>>> {
    let mut reader = opener.open(Source::from_bytes(NAME, text)?)?;
    let none = || Error::new(format_args!("the text holds no {}", opener.noun));
    let first = reader.read(1)?.ok_or_else(none)?;
    if reader.read(1)?.is_some() {
        bail!("the text holds several {}; give each on its own", opener.noun);
    }
    Ok(first)
}
