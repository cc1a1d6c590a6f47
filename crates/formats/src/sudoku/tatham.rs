//! Game ids of Solo, from Simon Tatham's Portable Puzzle Collection.
//!
//! In `2x3:a4_1c2…` boxes have 2 rows and 3 columns. The letters `a` to `z` are runs of 1 to 26
//! blanks, and `_` parts two numbers. Letters after the size give the difficulty or a variant.

use std::ops::Range;

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::{Grid, Shape};

fn is_plain(byte: &u8) -> bool {
    byte.is_ascii_digit() || byte.is_ascii_lowercase()
}

/// The first id in a line, which may be part of a link, and what it holds.
pub(super) fn find(line: &[u8]) -> Option<(Range<usize>, Result<Grid>)> {
    memchr::memchr2_iter(b':', b'%', line).take(8).find_map(|at| {
        let colon = [&b":"[..], b"%3A", b"%3a"].into_iter().find(|c| line[at..].starts_with(c))?;
        let start = at - line[..at].iter().rev().take_while(|byte| is_plain(byte)).count();
        let cells = &line[at + colon.len()..];
        let length = cells.iter().take_while(|byte| is_plain(byte) || **byte == b'_').count();
        let text = |bytes| str::from_utf8(bytes).ok();
        let grid = parse(text(&line[start..at])?, text(&cells[..length])?)?;
        Some((start..at + colon.len() + length, grid))
    })
}

/// What a field holds, if it is an id or a link to one. Variants have further parts after commas.
pub(super) fn of_field(field: &[u8]) -> Option<Result<Grid>> {
    let field = field.trim_ascii();
    let (span, grid) = find(field)?;
    let is_alone = matches!(field[..span.start], [] | [.., b'#'])
        && (span.end == field.len() || grid.is_err() && field[span.end] == b',');
    is_alone.then_some(grid)
}

/// `None` if this is no id, but a label such as `9x9:` before a puzzle in another notation.
fn parse(parameters: &str, cells: &str) -> Option<Result<Grid>> {
    let (rows, rest) = leading_number(parameters)?;
    let (columns, options) = match rest.strip_prefix('x') {
        Some(rest) => leading_number(rest)?,
        None => (1, rest.starts_with('j').then_some(rest)?),
    };
    let is_run_length = cells.contains(|symbol: char| symbol.is_ascii_lowercase() && symbol != 'x');
    let variants = [('j', "jigsaw"), ('k', "killer"), ('x', "X")];
    if let Some((_, variant)) = variants.iter().find(|variant| options.contains(variant.0)) {
        let cause = format!("the Solo id is of {variant} Sudoku, whose rules are not read from it");
        return is_run_length.then(|| Err(Error::new(cause)));
    }
    let grid = decode(Shape::new(rows, columns).ok()?, cells);
    (grid.is_ok() || is_run_length).then_some(grid)
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

fn decode(shape: Shape, mut text: &str) -> Result<Grid> {
    let (mut cells, side) = (Vec::new(), shape.side());
    while let Some(first) = text.bytes().next().filter(|_| cells.len() <= shape.cells()) {
        text = match (first, leading_number(text)) {
            (b'_', _) => &text[1..],
            (b'a'..=b'z', _) => {
                cells.extend(std::iter::repeat_n(0, usize::from(first - b'a') + 1));
                &text[1..]
            }
            (_, Some((digit, rest))) if (1..=side).contains(&digit) => {
                cells.push(digit as u8);
                rest
            }
            _ => {
                bail!("cell {} of the Solo id is no digit of a {side}x{side} grid", cells.len() + 1)
            }
        };
    }
    match cells.len() {
        found if found < shape.cells() => {
            bail!("the Solo id has {found} cells, {} expected", shape.cells())
        }
        found if found > shape.cells() => {
            bail!("the Solo id has more than {} cells", shape.cells())
        }
        _ => Grid::new(shape, &cells),
    }
}

/// A grid's id.
pub(super) fn id(grid: &Grid) -> String {
    let mut id = format!("{}x{}:", grid.shape().box_rows(), grid.shape().box_columns());
    for run in grid.cells().chunk_by(|a, b| (*a == 0) == (*b == 0)) {
        match run[0] {
            0 => id.extend(run.chunks(26).map(|blanks| char::from(b'a' - 1 + blanks.len() as u8))),
            _ => id += &run.iter().map(u8::to_string).collect::<Vec<_>>().join("_"),
        }
    }
    id
}
