//! What each line is in a file of grids drawn row by row.

use std::collections::BTreeMap;

use ludograph_sudoku::Shape;

use super::first_lines;
use super::frame::{self, Ruling};
use super::line::LineFields;
use super::marks::{
    Look, Mark, has_dash_blanks, is_lettered, is_rule, misfits, plain_text, scan, scan_row,
};
use crate::input::{SAMPLE_RECORDS, Text, is_content, to_text};

pub(super) enum LineKind {
    Blank,
    /// A ruled line or a comment.
    Rule,
    Title(String),
    Row(Row),
    /// A whole grid on one line, sound or not, and the label before it.
    Grid(Vec<Mark>, Option<String>),
}

pub(super) struct Row {
    pub(super) line: u64,
    pub(super) marks: Vec<Mark>,
    /// Bare delimiters: a row of blanks, or the gap between two grids of a sheet.
    pub(super) is_empty: bool,
    pub(super) ruling: Ruling,
}

/// Where rows have their cells.
#[derive(Clone, Copy)]
pub(super) struct RowLayout {
    pub(super) side: usize,
    /// A row has `width` marks, of which the cells begin at `start`; the first may be a label.
    width: usize,
    start: usize,
    has_labels: bool,
    /// Whether empty columns leave open where the grid is.
    pub(super) has_unclear_margins: bool,
    /// Whether a line of dashes may be a row of blanks.
    dashes: bool,
    /// Whether some rows of a 16x16 grid have no digit above 4, and would pass for 4x4 grids.
    pub(super) has_low_rows: bool,
    /// How many of the first lines are rows, and how many are whole grids.
    rows: usize,
    grids: usize,
}

impl RowLayout {
    pub(super) fn learn(text: &Text, shape: Option<Shape>) -> Self {
        let (mut by_width, mut grids, mut dashes) =
            (BTreeMap::<usize, Vec<Vec<Mark>>>::new(), 0, false);
        let lines = first_lines(text, SAMPLE_RECORDS);
        let marks: Vec<_> = lines.iter().map(|line| scan_row(bare(&plain_text(&line.1)))).collect();
        let has_low_rows = has_low_rows(&marks);
        for ((_, line), marks) in lines.iter().zip(marks) {
            let is_row = has_low_rows && as_row_of_16(&marks).is_some();
            let look = if is_row { Look::Other } else { LineFields::of(line).look };
            let text = plain_text(line);
            let is_garbled =
                look == Look::Damaged && misfits(&marks, Shape::MAX_SIDE).next().is_some();
            if is_garbled
                || look >= Look::Full && shape.is_none_or(|shape| shape.side() != marks.len())
            {
                grids += 1;
            } else if (4..=40).contains(&marks.len())
                && !is_rule(&text)
                && !is_title(&text, &marks, marks.len().clamp(9, 25))
            {
                dashes |= has_dash_blanks(&text);
                by_width.entry(marks.len()).or_default().push(marks);
            } else {
                grids += usize::from(look == Look::Damaged);
            }
        }
        let rank = |(width, rows): &(usize, Vec<_>)| (rows.len(), *width == 9);
        let (width, rows) = by_width.into_iter().max_by_key(rank).unwrap_or((9, Vec::new()));
        Self { rows: rows.len(), grids, dashes, has_low_rows, ..Self::place(width, &rows, shape) }
    }

    /// Finds the grid among labels and empty columns.
    fn place(width: usize, rows: &[Vec<Mark>], shape: Option<Shape>) -> Self {
        let is_side = |side: &usize| Shape::with_side(*side).is_ok();
        let counts_up = |pair: &&[Vec<Mark>]| follows(pair[0][0], pair[1][0]);
        let has_labels = ![4, 6, 8, 9, 12, 16, 25].contains(&width)
            && rows.windows(2).filter(counts_up).count() * 3 >= rows.len() * 2;
        let lead = usize::from(has_labels);
        let is_used = |&column: &usize| rows.iter().any(|row| row[column] != Mark::Blank);
        let used = (lead..width).find(is_used).unwrap_or(lead)
            ..(lead..width).rfind(is_used).map_or(width, |last| last + 1);
        let is_large = |row: &Vec<Mark>| misfits(&row[lead..], 9).next().is_some();
        let is_small =
            used.len() <= 9 && rows.iter().filter(|row| is_large(row)).count() * 4 <= rows.len();
        let side = match shape {
            Some(shape) => shape.side(),
            None if width - lead >= 9 && is_small => 9,
            None => {
                [width - lead, used.len(), width - lead - 1].into_iter().find(is_side).unwrap_or(9)
            }
        };
        let (start, has_unclear_margins) = match () {
            _ if width < lead + side || used.len() > side => return Self::plain(side),
            _ if width - lead == side => (lead, false),
            _ if used.len() == side || used.start == lead => (used.start, false),
            _ if used.end == width => (width - side, false),
            _ => (lead, true),
        };
        Self { width, start, has_labels, has_unclear_margins, ..Self::plain(side) }
    }

    fn plain(side: usize) -> Self {
        Self {
            side,
            width: side,
            start: 0,
            has_labels: false,
            has_unclear_margins: false,
            dashes: false,
            has_low_rows: false,
            rows: 0,
            grids: 0,
        }
    }

    /// Whether the text is more likely rows of grids than anything else.
    pub(super) fn is_likely(&self) -> bool {
        self.rows >= 2 && self.rows > self.grids
    }

    pub(super) fn classify(&self, number: u64, line: &[u8]) -> LineKind {
        let text = plain_text(line);
        if !is_content(text.as_bytes()) && text.matches('\t').count() + 1 < self.side {
            return if text.trim().is_empty() { LineKind::Blank } else { LineKind::Rule };
        }
        let marks = scan_row(bare(&text));
        let is_blank = marks.iter().all(|&mark| mark == Mark::Blank);
        let is_empty = text.bytes().all(|byte| b",;\t|\" ".contains(&byte));
        let may_be_row = marks.len() == self.width && is_blank;
        if marks.is_empty() {
            return LineKind::Blank;
        }
        if !may_be_row && is_blank && !text.contains('.') && marks.len() != 81
            || is_rule(&text) && !(may_be_row && self.dashes) && marks.len() != 81
        {
            return LineKind::Rule;
        }
        if marks.len() != self.width {
            let fields = LineFields::of(line);
            if fields.look >= Look::Full
                || fields.look == Look::Damaged && !is_rule(&text) && !is_blank
            {
                return LineKind::Grid(scan(&line[fields.puzzle.clone()]), fields.label(line));
            }
        }
        let is_unlabelled =
            self.has_labels && (marks.len() == self.side || marks[0] == Mark::Blank);
        let is_short = self.start > 0 && marks.len() == self.side;
        let mut marks = self.cells(marks);
        if counts_up(&marks)
            && (is_unlabelled || marks[0] == Mark::Number(0) && text.contains([',', ';', '\t']))
        {
            return LineKind::Title(String::new());
        }
        if is_short {
            // Half of the row is kept, so that it is reported as damaged and not taken for a title.
            marks.drain(..self.start.min(self.side / 2));
        }
        match marks.len() * 2 < self.side || is_title(&text, &marks, self.side) {
            _ if is_rule(&text) && !may_be_row => LineKind::Rule,
            true => LineKind::Title(text.trim_matches([',', ';', '"', ' ', '\t']).into()),
            false => {
                let width = || frame::box_width(bare(&to_text(line)), self.side, self.has_labels);
                let box_width = frame::is_ambiguous(self.side).then(width).flatten();
                let ruling = Ruling { box_width, above: 0 };
                LineKind::Row(Row { line: number, marks, is_empty, ruling })
            }
        }
    }

    /// A row without its label and margins, if they hold nothing else.
    fn cells(&self, marks: Vec<Mark>) -> Vec<Mark> {
        let cells = self.start..self.start + self.side;
        let mut margins =
            (usize::from(self.has_labels)..marks.len()).filter(|column| !cells.contains(column));
        match marks.len() == self.width
            && self.width != self.side
            && margins.all(|column| marks[column] == Mark::Blank)
        {
            true => marks[cells].into(),
            false => marks,
        }
    }
}

/// Whether a row could name the columns: 1, 2, 3 or A, B, C.
pub(super) fn counts_up(marks: &[Mark]) -> bool {
    marks.len() > 3 && marks.windows(2).all(|pair| follows(pair[0], pair[1]))
}

fn follows(first: Mark, second: Mark) -> bool {
    ordinal(first).is_some_and(|first| Some(first + 1) == ordinal(second))
}

fn ordinal(mark: Mark) -> Option<usize> {
    match mark {
        Mark::Number(number) => Some(number.into()),
        _ => mark.letter(),
    }
}

/// The last 16 cells of a line, if they could be a row of a 16x16 grid: no digit is there twice.
/// Up to two labels or margins may stand before them.
fn as_row_of_16(marks: &[Mark]) -> Option<&[Mark]> {
    let row = &marks[marks.len().checked_sub(16).filter(|&labels| labels <= 2)?..];
    let is_repeated = |cell: usize| {
        !row[cell].is_blank() && row[cell] != Mark::Number(0) && row[..cell].contains(&row[cell])
    };
    (misfits(row, 16).next().is_none() && !(0..16).any(is_repeated)).then_some(row)
}

/// A quick test, which spares a table of puzzles the search for its [`RowLayout`].
pub(super) fn may_be_rows_of_16(text: &Text) -> bool {
    let is_row = |line: &[u8]| as_row_of_16(&scan_row(bare(&plain_text(line)))).is_some();
    first_lines(text, 8).iter().any(|line| is_row(&line.1))
}

/// Whether the lines are rows of 16x16 grids, of which some have no digit above 4. A 4x4 puzzle
/// has no higher digit either, but nearly always has one digit twice.
fn has_low_rows(lines: &[Vec<Mark>]) -> bool {
    let rows: Vec<&[Mark]> = lines.iter().filter_map(|marks| as_row_of_16(marks)).collect();
    let high = rows.iter().filter(|row| misfits(row, 4).next().is_some()).count();
    let others = lines.iter().filter(|marks| (16..=18).contains(&marks.len())).count() - rows.len();
    high >= 2 && high > others && high < rows.len()
}

/// A row without the comment after it, or a label such as `Row 3:`, `r3:` or `3:` before it.
fn bare(line: &str) -> &str {
    let line = line.split(" #").next().unwrap_or(line);
    let is_label = |label: &str| {
        let label = label.trim().to_ascii_lowercase();
        let name = label.strip_prefix("row").or(label.strip_prefix('r')).unwrap_or(&label).trim();
        (1..=2).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    line.split_once(':').filter(|(label, _)| is_label(label)).map_or(line, |(_, row)| row.trim())
}

/// Whether a line is words, as against a row with something wrong in it.
fn is_title(text: &str, marks: &[Mark], side: usize) -> bool {
    let is_word = |three: &[Mark]| match *three {
        [Mark::Letter(b'A'..=b'Z'), Mark::Letter(b'a'..=b'z'), Mark::Letter(b'a'..=b'z')] => {
            three[1..].iter().all(|mark| !mark.is_blank())
        }
        _ => false,
    };
    let filled = || marks.iter().filter(|&&mark| mark != Mark::Blank);
    let in_sheet = filled().count() <= 2
        && filled().next() == Some(&Mark::UNREADABLE)
        && text.contains(|symbol: char| symbol.is_alphabetic());
    let strange: Vec<&Mark> = misfits(marks, side).collect();
    let is_mixed = strange.iter().any(|mark| *mark != strange[0])
        && strange.iter().any(|mark| !matches!(mark, Mark::Number(_)));
    let is_lower_prose = is_lettered(marks)
        && marks.len() != side
        && text.trim().contains(' ')
        && text.contains(|c: char| c.is_lowercase());
    in_sheet
        || marks.windows(3).any(is_word)
        || is_mixed && strange.len() * 4 > marks.len()
        || is_lower_prose
}
