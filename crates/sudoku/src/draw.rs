//! Pictures of a grid, as text and as SVG.

use std::fmt::Write;

use super::grid::symbol;
use super::logic::{Argument, Board, Candidate, Statement, Step};
use super::sheet::{self, Drawing};
use super::{Grid, Puzzle, Shape};

/// What to draw.
pub struct Picture {
    givens: Grid,
    /// The givens and the digits found since.
    digits: Grid,
    /// Pencil marks, shown in the blank cells.
    pub marks: Option<Vec<u32>>,
    step: Option<Step>,
    pub caption: String,
}

impl Picture {
    /// A puzzle as it is set. A cell with one pencil mark is a given.
    pub fn of(puzzle: &Puzzle) -> Self {
        let (givens, marks) = match puzzle {
            Puzzle::Givens(grid) => (grid.clone(), None),
            Puzzle::Variant(variant) => variant.refuse(),
            Puzzle::Pencilmarks(marks) => {
                (Board::new(puzzle).grid().clone(), Some(marks.masks().to_vec()))
            }
        };
        Self { digits: givens.clone(), givens, marks, step: None, caption: String::new() }
    }

    /// Fills in digits that were not given.
    pub fn with_digits(self, digits: &Grid) -> Self {
        Self { digits: digits.clone(), ..self }
    }

    /// Shows the digits and pencil marks of a puzzle part-way solved.
    pub fn with_board(self, board: &Board) -> Self {
        Self { marks: Some(board.candidates().masks().to_vec()), ..self.with_digits(board.grid()) }
    }

    /// Colours the step about to be taken.
    pub fn with_step(self, step: &Step) -> Self {
        Self { step: Some(step.clone()), ..self }
    }

    pub fn with_caption(self, caption: String) -> Self {
        Self { caption, ..self }
    }

    fn marks_in(&self, cell: usize) -> impl Iterator<Item = u8> {
        let blank = self.digits.cells()[cell] == 0;
        let mask = self.marks.as_ref().filter(|_| blank).map_or(0, |marks| marks[cell]);
        (1..=Shape::MAX_SIDE as u8).filter(move |digit| mask >> (digit - 1) & 1 != 0)
    }

    /// The grid in ASCII, with a line round each box.
    pub fn text(&self) -> String {
        let shape = self.digits.shape();
        let entry = |cell: usize| match self.marks_in(cell).map(symbol).map(char::from).collect() {
            marks if marks != String::new() => marks,
            _ => char::from(symbol(self.digits.cells()[cell])).to_string(),
        };
        let entries: Vec<String> = (0..shape.cells()).map(entry).collect();
        let width = entries.iter().map(String::len).max().unwrap_or(1);
        let dashes = "-".repeat((width + 1) * shape.box_columns() + 1);
        let rule = format!("+{dashes}").repeat(shape.box_rows()) + "+\n";
        let mut text = rule.clone();
        for band in entries.chunks(shape.side() * shape.box_rows()) {
            for row in band.chunks(shape.side()) {
                for part in row.chunks(shape.box_columns()) {
                    text += "| ";
                    text.extend(part.iter().map(|entry| format!("{entry:width$} ")));
                }
                text += "|\n";
            }
            text += &rule;
        }
        text
    }

    /// The fill of a pencil mark that the step uses.
    fn tint(&self, mark: Candidate) -> Option<&'static str> {
        let step = self.step.as_ref()?;
        let truth = |chain: &[Statement]| {
            let statement = chain.iter().find(|statement| statement.candidate == mark)?;
            Some(if statement.holds { TRUE } else { FALSE })
        };
        match &step.argument {
            _ if step.placement == Some(mark) => Some(PLACED),
            _ if step.eliminations.contains(&mark) => Some(REMOVED),
            Argument::Chain(chain) | Argument::Contradiction(chain, _) => truth(chain),
            Argument::Cases(_, cases) => cases.iter().find_map(|case| truth(case)),
            Argument::Uniqueness { escapes, .. } => escapes.contains(&mark).then_some(TRUE),
            Argument::Proof(proof) => truth(&proof.statements()),
            Argument::Aligned(peers) => {
                (step.cells.iter().chain(peers)).any(|&c| c == mark.cell).then_some(TRUE)
            }
            Argument::Pattern => (step.cells.contains(&mark.cell)
                && step.digits.contains(&mark.digit))
            .then_some(TRUE),
        }
    }
}

impl Drawing for Picture {
    fn size(&self) -> usize {
        cell_size(self.digits.shape()) * self.digits.shape().side()
    }

    fn caption(&self) -> &str {
        &self.caption
    }

    fn draw(&self, svg: &mut String) -> std::fmt::Result {
        let shape = self.digits.shape();
        let (side, rows, columns) = (shape.side(), shape.box_rows(), shape.box_columns());
        let (unit, size) = (cell_size(shape), cell_size(shape) * side);
        let corner = |cell: usize| (cell % side * unit, cell / side * unit);
        if let Some(step) = &self.step {
            let in_houses = step.houses.iter().flat_map(|&house| shape.cells_of(house));
            let in_pattern = step.cells.iter().map(|&cell| (cell, PATTERN));
            for (cell, fill) in in_houses.map(|cell| (cell, HOUSE)).chain(in_pattern) {
                let (x, y) = corner(cell);
                writeln!(
                    svg,
                    r#"<rect x="{x}" y="{y}" width="{unit}" height="{unit}" fill="{fill}"/>"#
                )?;
            }
        }
        for (width, across, down) in [(1, 1, 1), (3, rows, columns)] {
            svg.push_str(r#"<path d=""#);
            (0..=side).step_by(across).try_for_each(|i| write!(svg, "M0 {}h{size}", i * unit))?;
            (0..=side).step_by(down).try_for_each(|i| write!(svg, "M{} 0v{size}", i * unit))?;
            writeln!(svg, r#"" stroke="{INK}" stroke-width="{width}" stroke-linecap="square"/>"#)?;
        }
        for (cell, &digit) in self.digits.cells().iter().enumerate() {
            let (x, y) = corner(cell);
            if digit != 0 {
                let fill = if self.givens.cells()[cell] == 0 { FOUND } else { INK };
                glyph(svg, (x + unit / 2, y + unit / 2), unit * 2 / 3, fill, digit)?;
            }
            for digit in self.marks_in(cell) {
                let place = usize::from(digit) - 1;
                let middle = |i: usize, of: usize| 3 + (2 * i + 1) * (unit - 6) / (2 * of);
                let (x, y) =
                    (x + middle(place % columns, columns), y + middle(place / columns, rows));
                if let Some(fill) = self.tint(Candidate { cell, digit }) {
                    writeln!(svg, r#"<circle cx="{x}" cy="{y}" r="7" fill="{fill}"/>"#)?;
                }
                glyph(svg, (x, y), 11, INK, digit)?;
            }
        }
        Ok(())
    }
}

const INK: &str = "#222";
const FOUND: &str = "#1a56c4";
const HOUSE: &str = "#eef2f7";
const PATTERN: &str = "#fdf3c8";
const PLACED: &str = "#7fd68a";
const REMOVED: &str = "#ff8f8f";
const TRUE: &str = "#a5cdff";
const FALSE: &str = "#ffd08a";

/// Room for a row of pencil marks.
fn cell_size(shape: Shape) -> usize {
    6 + 14 * shape.box_rows().max(shape.box_columns()).max(3)
}

/// The baseline is set by hand, since not every viewer can centre text vertically.
fn glyph(
    svg: &mut String,
    (x, y): (usize, usize),
    size: usize,
    fill: &str,
    digit: u8,
) -> std::fmt::Result {
    let (y, digit) = (y + size * 3 / 8, char::from(symbol(digit)));
    writeln!(svg, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}">{digit}</text>"#)
}

/// One SVG document with the pictures in rows of three.
pub fn svg(pictures: &[Picture]) -> String {
    sheet::svg(pictures.iter().map(|picture| picture as &dyn Drawing))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_follows_the_boxes() {
        let grid: Grid = format!("123456{}", ".".repeat(30)).parse().unwrap();
        let blank = "| . . . | . . . |\n";
        let rule = "+-------+-------+\n";
        let expected = format!("{rule}| 1 2 3 | 4 5 6 |\n{blank}{rule}")
            + &format!("{blank}{blank}{rule}").repeat(2);
        assert_eq!(Picture::of(&grid.into()).text(), expected);
    }

    #[test]
    fn pencil_marks_widen_the_cells() {
        let puzzle = Puzzle::from("12..............".parse::<Grid>().unwrap());
        let text = Picture::of(&puzzle).with_board(&Board::new(&puzzle)).text();
        assert_eq!(text.lines().nth(1), Some("| 1    2    | 34   34   |"));
    }

    #[test]
    fn a_caption_stays_text() {
        let puzzle = Puzzle::from(Grid::empty(Shape::CLASSIC));
        let svg = svg(&[Picture::of(&puzzle).with_caption("<a>&\u{1}".into())]);
        assert!(svg.contains(">&lt;a&gt;&amp;\u{fffd}</text>"), "{svg}");
    }
}
