//! Boards as text and as SVG.

use std::fmt::Write;

use super::position::{Cell, Color, Position};

/// The distance between the centres of two cells in a row, and between two rows.
const ACROSS: f32 = 36.0;
const DOWN: f32 = ACROSS * 0.866;
const MARGIN: f32 = 56.0;
const CAPTION_LINE: f32 = 20.0;
/// A cell's corners from its centre, clockwise from the top.
const CORNERS: [(f32, f32); 6] =
    [(0.0, -2.0), (1.0, -1.0), (1.0, 1.0), (0.0, 2.0), (-1.0, 1.0), (-1.0, -1.0)];

/// What is said of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Carrier,
    /// The winning move.
    Key,
    /// Who wins if the first stone is played here, if that is known.
    Opening(Option<Color>),
    /// The move that placed this stone, counted from 1, and whether it threw the win away.
    Played {
        number: usize,
        blunder: bool,
    },
}

pub struct Picture {
    pub position: Position,
    /// The first mark of a cell counts.
    pub marks: Vec<(Cell, Mark)>,
    /// Our own words, never a user's: they are not escaped.
    pub caption: Vec<String>,
}

impl Picture {
    pub fn of(position: &Position) -> Self {
        Self { position: *position, marks: Vec::new(), caption: Vec::new() }
    }

    fn mark(&self, cell: Cell) -> Option<Mark> {
        self.marks.iter().find(|(marked, _)| *marked == cell).map(|&(_, mark)| mark)
    }

    /// The board alone, as a diagram that can be read back.
    pub fn text(&self) -> String {
        let size = self.position.size();
        let letters = (0..size.columns()).flat_map(|column| [' ', Cell::letter(column)]);
        let mut text = format!("  {}\n", letters.collect::<String>());
        for row in 0..size.rows() {
            text += &format!("{:>1$}", row + 1, row + 2);
            for cell in (0..size.columns()).map(|column| Cell::at(column, row)) {
                text += match (self.position.stone(cell), self.mark(cell)) {
                    (Some(Color::Black), _) => " B",
                    (Some(Color::White), _) => " W",
                    (None, Some(Mark::Carrier)) => " +",
                    (None, Some(Mark::Key)) => " !",
                    (None, _) => " .",
                };
            }
            text.push('\n');
        }
        text
    }

    fn extent(&self) -> (f32, f32) {
        let size = self.position.size();
        let (right, bottom) = centre(size.columns() as f32 - 1.0, size.rows() as f32 - 1.0);
        let words = self.caption.iter().map(String::len).max().unwrap_or(0) as f32 * 7.5 + 24.0;
        ((right + MARGIN).max(words), bottom + MARGIN + CAPTION_LINE * self.caption.len() as f32)
    }

    fn draw(&self, out: &mut String) -> std::fmt::Result {
        let size = self.position.size();
        self.draw_edges(out)?;
        for cell in size.cells() {
            let (x, y) = centre(cell.column() as f32, cell.row() as f32);
            let mark = self.mark(cell);
            let fill = match mark {
                Some(Mark::Carrier | Mark::Key) => "#8fc7e8",
                Some(Mark::Opening(Some(Color::Black))) => "#333",
                Some(Mark::Opening(Some(Color::White))) => "#fff",
                _ => "#e8cf9c",
            };
            let outline: String = (0..6).map(|index| corner(cell, index)).collect();
            write!(out, r##"<polygon points="{outline}" fill="{fill}" stroke="#777">"##)?;
            writeln!(out, "<title>{cell}</title></polygon>")?;
            let disc = match (self.position.stone(cell), mark) {
                (Some(color), _) => Some((13, paint(color))),
                (None, Some(Mark::Key)) => Some((6, "#c4281c")),
                _ => None,
            };
            if let Some((radius, fill)) = disc {
                let place = format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius}""#);
                writeln!(out, r##"<circle {place} fill="{fill}" stroke="#111"/>"##)?;
            }
            if let (Some(color), Some(Mark::Played { number, blunder })) =
                (self.position.stone(cell), mark)
            {
                if blunder {
                    let ring = r##"r="14" fill="none" stroke="#c4281c" stroke-width="4""##;
                    writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" {ring}/>"#)?;
                }
                let (y, ink) = (y + 4.0, paint(color.opponent()));
                let style = format!(r#"text-anchor="middle" font-size="12" fill="{ink}""#);
                writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" {style}>{number}</text>"#)?;
            }
        }
        let columns = (0..size.columns()).map(|x| (Cell::letter(x).into(), x as f32, -1.2));
        let rows = (0..size.rows()).map(|y| ((y + 1).to_string(), -1.1, y as f32));
        for (label, column, row) in columns.chain(rows) {
            let (x, y) = centre(column, row);
            let y = y + 5.0;
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="middle">{label}</text>"#)?;
        }
        let first = centre(0.0, size.rows() as f32).1 + 18.0;
        for (line, words) in self.caption.iter().enumerate() {
            let y = first + CAPTION_LINE * line as f32;
            writeln!(out, r#"<text x="12" y="{y:.1}">{words}</text>"#)?;
        }
        Ok(())
    }

    /// Each edge is a thick line along the outer sides of its cells, half hidden by them.
    fn draw_edges(&self, out: &mut String) -> std::fmt::Result {
        let size = self.position.size();
        let (columns, rows) = (size.columns(), size.rows());
        let row = |row| (0..columns).map(|column| Cell::at(column, row)).collect::<Vec<_>>();
        let column = |column| (0..rows).map(|row| Cell::at(column, row)).collect::<Vec<_>>();
        for (color, cells, corners) in [
            (Color::White, column(0), [5, 4, 3]),
            (Color::White, column(columns - 1), [0, 1, 2]),
            (Color::Black, row(0), [5, 0, 1]),
            (Color::Black, row(rows - 1), [4, 3, 2]),
        ] {
            let points: String =
                cells.iter().flat_map(|&c| corners.map(|i| corner(c, i))).collect();
            for (stroke, width) in [("#111", 12), (paint(color), 10)] {
                let style = format!(r#"fill="none" stroke="{stroke}" stroke-width="{width}""#);
                writeln!(out, r#"<polyline points="{points}" {style}/>"#)?;
            }
        }
        Ok(())
    }
}

fn paint(color: Color) -> &'static str {
    if color == Color::Black { "#111" } else { "#fff" }
}

fn centre(column: f32, row: f32) -> (f32, f32) {
    (MARGIN + ACROSS * (column + row / 2.0), MARGIN + DOWN * row)
}

fn corner(cell: Cell, index: usize) -> String {
    let ((x, y), (right, down)) = (centre(cell.column() as f32, cell.row() as f32), CORNERS[index]);
    format!("{:.1},{:.1} ", x + right * ACROSS / 2.0, y + down * DOWN / 3.0)
}

/// One document with the pictures below one another.
pub fn svg(pictures: &[Picture]) -> String {
    let (mut body, mut width, mut height) = (String::new(), 1.0f32, 0.0);
    for picture in pictures {
        body += &format!("<g transform=\"translate(0 {height:.0})\">\n");
        picture.draw(&mut body).expect("a string takes any text");
        body += "</g>\n";
        let extent = picture.extent();
        (width, height) = (width.max(extent.0), height + extent.1);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"sans-serif\" font-size=\"14\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}
