//! Rows to grids, of which the last one is the answer.
//!
//! What follows that grid either only checks it, or begins a later attempt. If such an attempt is
//! not a whole grid, the response is unreadable: an abandoned grid must never earn credit.

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::{Grid, Puzzle};

/// Stands for a number or letter that is no digit of the grid.
pub(super) const INVALID: u8 = u8::MAX;

pub(super) struct Row {
    /// The digits, with 0 for a blank. There may be too few or too many.
    pub(super) cells: Vec<u8>,
    pub(super) label: Option<u8>,
    /// Whether the label was a number alone, which may as well be one cell too many.
    pub(super) has_bare_number: bool,
    /// Whether a word or a check mark follows on its line.
    pub(super) has_remark: bool,
}

impl Row {
    /// A row that follows its `number`, if it has one.
    pub(super) fn new(cells: Vec<u8>, number: Option<u8>) -> Self {
        Self { cells, label: number, has_bare_number: number.is_some(), has_remark: false }
    }

    /// Whether it is 1, 2, 3 and so on, as in a table's header or a statement of the rules.
    pub(super) fn counts_up(&self) -> bool {
        self.cells.iter().zip(1..=u8::MAX).all(|(&cell, number)| cell == number)
    }
}

/// What has come since the last row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Paragraph,
    /// Too few cells for a row, as at the end of a response that was cut off.
    StrayCells,
    Prose,
}

pub(super) struct Attempts<'a> {
    puzzle: &'a Puzzle,
    side: usize,
    /// The rows that seem to belong together, and where their last paragraph begins.
    block: Vec<Row>,
    paragraph: usize,
    gap: Gap,
    /// The last attempt so far.
    last: Option<Result<Grid>>,
    /// Whether columns or boxes were mentioned since then, and how many of its rows came again.
    other_house_named: bool,
    rows_repeated: usize,
    /// How many digits have come since then that are neither in prose nor a check of that grid.
    stray_digits: usize,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            side: puzzle.shape().side(),
            block: Vec::new(),
            paragraph: 0,
            gap: Gap::None,
            last: None,
            other_house_named: false,
            rows_repeated: 0,
            stray_digits: 0,
        }
    }

    pub(super) fn end_paragraph(&mut self) {
        self.gap = self.gap.max(Gap::Paragraph);
    }

    pub(super) fn add_stray_cells(&mut self) {
        self.gap = self.gap.max(Gap::StrayCells);
    }

    /// Counts the digits of a line of data that are in no row.
    pub(super) fn add_stray_digits(&mut self, count: usize) {
        // A check may draw the boxes one below another.
        if count > 0 && !(self.other_house_named && count == self.puzzle.shape().box_columns()) {
            if self.has_whole_block() {
                self.end_block(false);
            }
            self.stray_digits += count;
        }
    }

    pub(super) fn add_prose(&mut self) {
        self.gap = Gap::Prose;
    }

    pub(super) fn note_other_house(&mut self) {
        // A mention that follows a whole block is about that block.
        if self.block.len() >= self.side {
            self.end_block(false);
        }
        self.other_house_named = true;
    }

    fn has_whole_block(&self) -> bool {
        let has_header = self.block.first().is_some_and(Row::counts_up);
        self.block.len() >= self.side + usize::from(has_header)
    }

    pub(super) fn add_line(&mut self, rows: &mut Vec<Row>, has_words: bool) {
        if rows.len() >= self.side {
            self.end_block(false);
        }
        let around = if has_words { Gap::Paragraph } else { Gap::None };
        self.gap = self.gap.max(around);
        rows.drain(..).for_each(|row| self.add_row(row));
        self.gap = around;
    }

    fn add_row(&mut self, row: Row) {
        let begins_block = match (self.block.last().and_then(|last| last.label), row.label) {
            (Some(before), Some(label)) => label != before + 1,
            (None, Some(0 | 1)) => true,
            _ => self.gap == Gap::Prose || self.gap > Gap::None && self.has_whole_block(),
        };
        if begins_block {
            self.end_block(false);
        } else if self.gap > Gap::None {
            self.paragraph = self.block.len();
        }
        self.gap = if row.has_remark { Gap::Paragraph } else { Gap::None };
        if self.block.is_empty() {
            self.block.reserve(self.side + 1);
        }
        self.block.push(row);
    }

    pub(super) fn finish(mut self) -> Result<Grid> {
        let is_bare = |row: &&Row| row.label.is_none() && !row.has_remark && !row.counts_up();
        let is_cut_off = match self.gap {
            Gap::Prose => false,
            Gap::StrayCells => true,
            Gap::None | Gap::Paragraph => self.block.iter().filter(is_bare).count() > 1,
        };
        self.end_block(is_cut_off);
        if self.stray_digits >= self.side * self.side {
            bail!("it ends in a grid's worth of digits that are not written as rows");
        }
        self.last.unwrap_or_else(|| Err(Error::new("it holds no filled grid")))
    }

    fn end_block(&mut self, is_cut_off: bool) {
        if self.block.is_empty() {
            return;
        }
        let (block, side) = (std::mem::take(&mut self.block), self.side);
        let last_paragraph = &block[std::mem::take(&mut self.paragraph)..];
        let is_whole = |rows: &&[Row]| !rows.is_empty() && rows.len().is_multiple_of(side);
        let whole = [&block[..], last_paragraph].into_iter().flat_map(|rows| {
            let below_header = rows.split_first().filter(|(first, _)| first.counts_up());
            let above_footer = rows.split_last().filter(|(last, _)| last.counts_up());
            [Some(rows), below_header.map(|split| split.1), above_footer.map(|split| split.1)]
        });
        match whole.flatten().find(is_whole) {
            Some(rows) => rows.chunks(side).for_each(|rows| self.add_grid(rows)),
            None if !is_cut_off && self.is_remark(&block) => {}
            None => self.add_misshapen(&block),
        }
    }

    /// A block with a wrong number of rows is no grid, unless it is one long line that was wrapped.
    fn add_misshapen(&mut self, block: &[Row]) {
        let side = self.side;
        let cells: Vec<u8> = block.iter().flat_map(|row| &row.cells).copied().collect();
        if cells.len() == side * side && block[0].cells.len() > 2 * side {
            let rows: Vec<Row> =
                cells.chunks(side).map(|cells| Row::new(cells.into(), None)).collect();
            return self.add_grid(&rows);
        }
        let (rows, cells) = (block.len(), cells.len());
        let cause =
            format!("its last grid has {cells} cells in {rows} lines, not {side} rows of {side}");
        self.last = Some(Err(Error::new(cause)));
    }

    fn add_grid(&mut self, rows: &[Row]) {
        let grid = self.grid_of(rows);
        let is_puzzle =
            |grid: &Grid| self.puzzle.givens() == Some(grid) && grid.cells().contains(&0);
        // A check lists the last grid's columns or boxes, or the digits that each row holds.
        let is_check = matches!(self.last, Some(Ok(_)))
            && (rows.iter().all(Row::counts_up)
                || self.other_house_named
                    && rows.iter().all(|row| self.house_of(row).is_some_and(|at| at >= self.side)));
        if !is_check && !grid.as_ref().is_ok_and(is_puzzle) {
            (self.last, self.other_house_named) = (Some(grid), false);
            (self.rows_repeated, self.stray_digits) = (0, 0);
        }
    }

    fn grid_of(&self, rows: &[Row]) -> Result<Grid> {
        let are_labelled = rows.iter().all(|row| row.label.is_some());
        let mut cells = Vec::with_capacity(self.side * self.side);
        for (row, number) in rows.iter().zip(1..) {
            let length = row.cells.len() + usize::from(row.has_bare_number && !are_labelled);
            if length != self.side {
                bail!("row {number} of its last grid has {length} cells, {} expected", self.side);
            } else if row.cells.contains(&INVALID) {
                bail!("row {number} of its last grid holds something that is no digit");
            }
            cells.extend(&row.cells);
        }
        Grid::new(self.puzzle.shape(), &cells)
    }

    /// Which house of the last grid some cells repeat. Rows come first, then columns and boxes.
    fn house_of(&self, row: &Row) -> Option<usize> {
        let Some(Ok(grid)) = &self.last else { return None };
        let digits = |house| grid.shape().cells_of(house).map(|cell| grid.cells()[cell]);
        grid.shape().houses().position(|house| digits(house).eq(row.cells.iter().copied()))
    }

    /// Whether rows that make no grid only quote the last grid or the puzzle, or are stray digits.
    fn is_remark(&mut self, rows: &[Row]) -> bool {
        if let [row] = rows
            && row.label.is_none()
        {
            let is_other_house = self.house_of(row).is_some_and(|house| house >= self.side);
            if !(row.counts_up() || row.has_remark || is_other_house) {
                self.stray_digits += row.cells.len();
            }
            return row.cells.len() <= 2 * self.side;
        }
        let givens = self.puzzle.givens().map_or(&[][..], Grid::cells);
        let is_given = |row: &Row| givens.chunks(self.side).any(|given| given == row.cells);
        for row in rows.iter().filter(|row| !row.counts_up() && !is_given(row)) {
            let Some(house) = self.house_of(row) else { return false };
            self.rows_repeated += usize::from(house < self.side && !row.has_remark);
        }
        // Most of a grid, written out again without comment, is a new attempt.
        self.rows_repeated <= self.side / 2
    }
}
