//! The shape of the boxes, as a drawn grid shows it. A 6x6 grid may have either of these:
//!
//! ```text
//! 1 . . | 4 . .        1 . | . 4 | . .
//! . . 6 | . . 3        . . | 6 . | . 3
//! ------+------        2 . | . . | 5 .
//! 2 . . | . 5 .        ----+-----+----
//! ```

use std::hash::{DefaultHasher, Hash, Hasher};

use ludograph_sudoku::Shape;

use super::marks::{is_rule, plain_text};

/// What may part boxes within a row. The heavier come first, as the lighter may part every cell.
const BARS: [&str; 11] = ["┃", "║", "‖", "||", "|", "│", "¦", "!", ":", "  ", " "];

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) shape: Shape,
    /// Whether both the width and the height of a box are drawn. One alone could be a page break.
    pub(super) is_certain: bool,
}

/// What is drawn in and above one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Ruling {
    pub(super) box_width: Option<usize>,
    /// A hash of the lines between this row and the last; 0 if there are none.
    pub(super) above: u64,
}

/// Whether a grid of this side could have boxes of several shapes.
pub(super) fn is_ambiguous(side: usize) -> bool {
    ![4, 9, 25].contains(&side)
}

/// Adds a line to the hash of those between two rows.
pub(super) fn with_line(above: u64, line: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (above, line.trim_ascii()).hash(&mut hasher);
    hasher.finish()
}

/// The `n` such that every `n`th of the gaps between cells differs from the others.
pub(super) fn period(gaps: &[u64]) -> Option<usize> {
    let period = 1 + gaps.iter().position(|&gap| gap != gaps[0])?;
    let is_regular = (1..).zip(gaps).all(|(place, &gap)| (gap != gaps[0]) == (place % period == 0));
    (is_regular && (gaps.len() + 1).is_multiple_of(period)).then_some(period)
}

/// How many cells a row has between its bars, if it has as many between all.
pub(super) fn box_width(row: &str, side: usize, has_label: bool) -> Option<usize> {
    let is_bar = |symbol: char| "┃║‖|│¦!:".contains(symbol);
    let is_cell = |symbol: char| !is_bar(symbol) && !symbol.is_whitespace() && symbol != ',';
    let row = row.trim();
    let row = if has_label { row.trim_start_matches(is_cell).trim_start() } else { row };
    let row = row.trim_matches(is_bar);
    let words =
        |part: &str| part.split(|symbol| !is_cell(symbol)).filter(|w| !w.is_empty()).count();
    let symbols = |part: &str| part.chars().filter(|&symbol| is_cell(symbol)).count();
    BARS.into_iter().find_map(|bar| {
        let is_drawn = !bar.starts_with(' ');
        let parts: Vec<&str> =
            row.split(bar).filter(|part| is_drawn || symbols(part) > 0).collect();
        let width = side.checked_div(parts.len())?;
        let all = |count: &dyn Fn(&str) -> usize, n| parts.iter().all(|part| count(part) == n);
        // Where blanks are spaces, only the boxes' lengths can be compared.
        let length = |part: &str| part.chars().count();
        let is_even = all(&words, width)
            || all(&symbols, width)
            || is_drawn && all(&length, length(parts[0]));
        (parts.len() > 1 && width > 1 && parts.len() * width == side && is_even).then_some(width)
    })
}

impl Frame {
    /// The frame of a grid with these rows. Bars and rules that make no boxes state nothing.
    pub(super) fn of_rows(rows: &[Ruling]) -> Option<Self> {
        let side = rows.len();
        let is_usual = |width: &usize| {
            rows.iter().filter(|row| row.box_width == Some(*width)).count() * 2 > side
        };
        let width = rows.iter().filter_map(|row| row.box_width).find(is_usual);
        let height = period(&rows.iter().skip(1).map(|row| row.above).collect::<Vec<_>>());
        let (box_rows, box_columns) = (
            height.or(width.map(|width| side / width))?,
            width.or(height.map(|rows| side / rows))?,
        );
        let shape = Shape::new(box_rows, box_columns).ok().filter(|shape| shape.side() == side)?;
        Some(Self { shape, is_certain: width.is_some() && height.is_some() })
    }

    /// The frame of a grid that is drawn inside one field of a table.
    pub(super) fn of_field(field: &str, side: usize) -> Option<Self> {
        if !is_ambiguous(side) || !field.contains('\n') {
            return None;
        }
        let (mut rows, mut above) = (Vec::new(), 0);
        for line in field.lines() {
            let plain = plain_text(line.as_bytes());
            if plain.trim().is_empty() || plain.starts_with("```") || is_rule(&plain) {
                above = with_line(above, line.as_bytes());
            } else {
                let above = std::mem::take(&mut above);
                rows.push(Ruling { box_width: box_width(line, side, false), above });
            }
        }
        Self::of_rows(&rows).filter(|frame| frame.shape.side() == side)
    }
}
