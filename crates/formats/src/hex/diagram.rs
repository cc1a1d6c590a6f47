//! Boards drawn in text, with a blank line between one and the next.
//!
//! ```text
//! white to move
//!    a b c
//!  1 . B .
//!   2 W . .
//!    3 . . B
//! ```

use ludograph_base::{Result, bail};
use ludograph_games::hex::position::{Cell, Color, Position, Size, quoted};

use super::{Hints, Record, TEXT_LIMIT, settle_turn};
use crate::input::{Fault, Reader, Text, by_record, is_content};

struct Row {
    label: Option<usize>,
    /// Where its first cell is in the line.
    indent: usize,
    cells: Vec<Option<Color>>,
}

pub(super) fn open(mut text: Text, hints: Hints) -> Box<dyn Reader<Record>> {
    by_record(Vec::new(), move || {
        let (mut block, mut start, mut has_rows) = (String::new(), 0, false);
        while let Some(line) = text.line()? {
            let words = String::from_utf8_lossy(line.bytes);
            if words.trim().is_empty() && has_rows {
                break;
            }
            if is_content(line.bytes) && !is_decoration(&words) {
                start = if block.is_empty() { line.number } else { start };
                has_rows |= stated_turn(&words).is_none();
                block.extend([&words, "\n"]);
            }
            if block.len() > TEXT_LIMIT {
                bail!("line {start}: the diagram does not end within {TEXT_LIMIT} bytes");
            }
        }
        Ok((!block.is_empty()).then(|| {
            let record = parse(&block, &hints).map(Record::from);
            (record.map_err(|error| Fault::from(error.at(format_args!("line {start}")))), vec![])
        }))
    })
}

pub(super) fn is_row(line: &str) -> bool {
    row(line).is_ok()
}

pub(super) fn parse(text: &str, hints: &Hints) -> Result<Position> {
    let (mut rows, mut to_move) = (Vec::new(), None);
    for line in text.lines().filter(|line| is_content(line.as_bytes()) && !is_decoration(line)) {
        match stated_turn(line) {
            Some(color) if to_move.replace(color).is_some() => bail!("the turn is stated twice"),
            Some(_) => {}
            None => rows.push(row(line).map_err(|e| e.at(format_args!("row {}", rows.len() + 1)))?),
        }
    }
    if rows.len() > 1 && rows[rows.len() - 1].label == Some(1) {
        rows.reverse();
    }
    let Some(first) = rows.first() else { bail!("the diagram has no rows") };
    let size = Size::new(first.cells.len(), rows.len())?;
    if rows.len() > 1 && rows.windows(2).all(|pair| pair[1].indent < pair[0].indent) {
        bail!("the rows lean the wrong way: each starts half a cell right of the one before");
    }
    let mut position = Position::new(size);
    for (index, Row { label, cells, .. }) in rows.iter().enumerate() {
        let number = index + 1;
        if cells.len() != size.columns() {
            bail!("row {number} has {} cells, but the first has {}", cells.len(), size.columns());
        }
        if let Some(label) = label.filter(|&label| label != number) {
            bail!("row {number} is labelled {label}");
        }
        for (column, stone) in cells.iter().enumerate() {
            stone.map_or(Ok(()), |color| position.place(color, Cell::at(column, index)))?;
        }
    }
    settle_turn(&mut position, &Hints { to_move: to_move.or(hints.to_move), ..Hints::default() })?;
    Ok(position)
}

fn row(line: &str) -> Result<Row> {
    let is_border = |c: char| c.is_whitespace() || "\\/|".contains(c);
    let is_margin = |c: char| is_border(c) || c.is_ascii_digit();
    let body = line.trim_start_matches(is_margin);
    let margin = &line[..line.len() - body.len()];
    let symbols = body.trim_end_matches(is_margin);
    // In `7 b2`, the 2 is no label.
    let glued = body[symbols.len()..].starts_with(|c: char| c.is_ascii_digit());
    let mut cells = Vec::new();
    for symbol in symbols.chars().filter(|c| !c.is_whitespace()) {
        cells.push(match symbol {
            'B' | 'b' | 'X' | 'x' | '●' => Some(Color::Black),
            'W' | 'w' | 'O' | 'o' | '○' => Some(Color::White),
            '.' | '-' | '_' | '·' | '+' | '!' => None,
            _ => bail!("{} is not a cell: use B, W and a dot", quoted(&symbol.to_string())),
        });
    }
    if cells.is_empty() || glued {
        bail!("{} is not a row of cells", quoted(line.trim()));
    }
    let label = margin.trim_matches(is_border).parse().ok();
    Ok(Row { label, indent: margin.chars().count(), cells })
}

/// Column letters, or what Benzene prints around a board: a reply mark and a hash.
fn is_decoration(line: &str) -> bool {
    let text: String = line.split_whitespace().collect();
    let is_hash = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_letters = text.to_ascii_lowercase().chars().zip('a'..).all(|(seen, next)| seen == next);
    text == "=" || is_hash && text.contains(|c: char| c.is_ascii_digit()) || is_letters
}

/// `white to move`, `Black to play` or `to move: white`.
fn stated_turn(line: &str) -> Option<Color> {
    let line = line.trim().trim_end_matches('.').to_ascii_lowercase().replace('_', " ");
    let color = ["to move", "to play"].iter().find_map(|words| {
        let after = line.strip_prefix(words).map(|rest| rest.trim_start_matches([':', '=', ' ']));
        line.strip_suffix(words).or(after)
    });
    color?.parse().ok()
}
