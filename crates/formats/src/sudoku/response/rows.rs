//! Tokens to rows. A row is as many cells as the grid is wide, with no word between them.

use ludograph_base::Result;
use ludograph_sudoku::Grid;

use super::attempts::{Attempts, INVALID, Row};
use super::tokens::{Token, TokenSink};
use crate::sudoku::notation::FirstDigit;

/// Stands among the digits for a [`Token::Dot`].
const DOT: u8 = u8::MAX - 1;

/// What the current line has held so far.
#[derive(Default)]
struct Line {
    rows: Vec<Row>,
    /// A label that no row has taken yet.
    label: Option<u8>,
    cells: usize,
    words: usize,
    /// How many of its digits are in no row.
    stray_digits: usize,
    names_other_house: bool,
}

pub(super) struct RowFinder<'a> {
    side: usize,
    first: FirstDigit,
    /// The cells since the last word or break.
    cells: Vec<u8>,
    line: Line,
    attempts: Attempts<'a>,
}

impl TokenSink for RowFinder<'_> {
    #[inline(always)]
    fn take(&mut self, token: Token) {
        match token {
            Token::Cell(mark) => {
                self.add_cell(self.first.digit(mark, self.side).unwrap_or(INVALID))
            }
            Token::Dot => self.add_cell(DOT),
            Token::Word | Token::OtherHouse => {
                self.end_cells();
                self.line.words += 1;
                self.line.names_other_house |= token == Token::OtherHouse;
                self.line.rows.last_mut().into_iter().for_each(|row| row.has_remark = true);
            }
            Token::RowLabel(number) => {
                self.end_cells();
                self.line.label = Some(number);
            }
            Token::Break => self.end_cells(),
            // Indented JSON has one cell on each line.
            Token::LineEnd if self.line.cells == 1 && self.line.words == 0 => self.line.cells = 0,
            Token::LineEnd => self.end_line(),
            Token::EmptyLine => {
                self.end_line();
                self.attempts.end_paragraph();
            }
        }
    }
}

impl<'a> RowFinder<'a> {
    pub(super) fn new(side: usize, first: FirstDigit, attempts: Attempts<'a>) -> Self {
        Self {
            side,
            first,
            cells: Vec::with_capacity(side * side),
            line: Line::default(),
            attempts,
        }
    }

    pub(super) fn finish(mut self) -> Result<Grid> {
        self.end_line();
        self.attempts.finish()
    }

    #[inline(always)]
    fn add_cell(&mut self, cell: u8) {
        self.cells.push(cell);
        self.line.cells += 1;
    }

    #[inline]
    fn end_cells(&mut self) {
        if !self.cells.is_empty() {
            self.take_cells();
        }
    }

    fn take_cells(&mut self) {
        let rows_before = self.line.rows.len();
        if self.cells.len() == self.side && self.cells.iter().all(|&cell| cell < DOT) {
            let row = Row::new(self.cells.clone(), None);
            self.line.rows.push(Row { label: self.line.label.take(), ..row });
        } else if self.cells.len() >= self.side - self.side / 4 {
            // A row with a cell or two left out is still meant as a row.
            let mut rows = self.rows_in_cells();
            if let Some(first) = rows.first_mut() {
                first.label = self.line.label.take().or(first.label);
            }
            self.line.rows.append(&mut rows);
        }
        if self.line.rows.len() == rows_before {
            self.line.stray_digits +=
                self.cells.iter().filter(|&&cell| (1..DOT).contains(&cell)).count();
        }
        self.cells.clear();
    }

    fn rows_in_cells(&self) -> Vec<Row> {
        let (side, mut cells) = (self.side, &self.cells[..]);
        let digits: Vec<u8> = cells.iter().copied().filter(|&cell| cell != DOT).collect();
        let invalid = digits.iter().filter(|&&cell| cell == INVALID).count();
        // These are a rule of underscores, and a list of sums.
        if digits.is_empty() && cells.len() != side || 2 * invalid > cells.len() {
            return Vec::new();
        }
        if let [before @ .., DOT] = cells
            && !cells.len().is_multiple_of(side)
            && (before.len() == digits.len() || before.len() == side * side)
        {
            // This dot ends a sentence.
            cells = before;
        }
        if digits.len() == side && cells.len() > side + 2 && cells.len() != side * side {
            // These underscores are Markdown's emphasis.
            cells = &digits;
        }
        let without_dots = || split(&digits, side).filter(|rows| [1, side].contains(&rows.len()));
        split(cells, side).or_else(without_dots).unwrap_or_else(|| {
            let is_meant = digits.len() > 2 * side || self.line.words == 0;
            is_meant.then(|| row(cells, None)).into_iter().collect()
        })
    }

    fn end_line(&mut self) {
        self.end_cells();
        let Line { mut rows, label, cells, words, stray_digits, names_other_house } =
            std::mem::take(&mut self.line);
        match &mut rows[..] {
            // The line shows a row before and after it is filled, or beside its sorted digits.
            [before @ Row { label: Some(_), .. }, after @ Row { label: None, .. }] => {
                if !after.counts_up() {
                    std::mem::swap(&mut before.cells, &mut after.cells);
                }
                before.has_remark |= after.has_remark;
                rows.pop();
            }
            [Row { label: None, cells, .. }] | [Row { label: None, cells, .. }, _]
                if names_other_house && cells.len() == self.side =>
            {
                rows.clear();
            }
            _ => {}
        }
        if names_other_house {
            self.attempts.note_other_house();
        }
        // Prose has several words for each digit, and data has not.
        if words <= 2 * stray_digits {
            self.attempts.add_stray_digits(stray_digits);
        }
        let has_words = words > 0;
        match (rows.is_empty(), has_words) {
            (true, true) => self.attempts.add_prose(),
            (true, false) if cells > 0 => self.attempts.add_stray_cells(),
            // A label may stand on a line of its own, above its row.
            (true, false) => self.line.label = label,
            (false, _) => self.attempts.add_line(&mut rows, has_words),
        }
        // The vector is empty now, and keeps its memory for the next line.
        self.line.rows = rows;
    }
}

fn row(cells: &[u8], number: Option<u8>) -> Row {
    let cells = cells.iter().map(|&cell| if cell == DOT { 0 } else { cell }).collect();
    Row::new(cells, number)
}

/// Splits cells into whole rows, each perhaps after its number, or its number and a dot.
fn split(cells: &[u8], side: usize) -> Option<Vec<Row>> {
    [1, 2, 0].into_iter().find_map(|prefix| {
        let rows = cells.chunks_exact(prefix + side);
        let first = usize::from(*cells.first()?);
        let is_numbered = |(row, number): (&[u8], usize)| {
            number <= side && usize::from(row[0]) == number && (prefix == 1 || row[1] == DOT)
        };
        let fits = rows.remainder().is_empty()
            && (prefix == 0 || rows.clone().zip(first..).all(is_numbered));
        let to_row = |cells: &[u8]| row(&cells[prefix..], (prefix > 0).then_some(cells[0]));
        fits.then(|| rows.map(to_row).collect())
    })
}
