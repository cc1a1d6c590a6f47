//! A drawing of a grid as plain shapes, which any format can paint.
//!
//! Lengths are in cells. The grid's top left corner is at (0, 0), and y runs down.

use crate::grid::symbol;
use crate::{Grid, Puzzle, Shape};

pub type Point = [f32; 2];
/// Red, green and blue.
pub type Color = [u8; 3];

pub const BLACK: Color = [0; 3];
pub const GREY: Color = [105; 3];
pub const THIN: f32 = 0.016;
pub const THICK: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub color: Color,
    pub width: f32,
    pub is_dashed: bool,
}

#[derive(Clone, Debug)]
pub enum Element {
    /// Straight lines from point to point, with round ends and corners.
    Line {
        points: Vec<Point>,
        stroke: Stroke,
    },
    Polygon {
        points: Vec<Point>,
        fill: Color,
    },
    Circle {
        centre: Point,
        radius: f32,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    },
    Text {
        centre: Point,
        size: f32,
        color: Color,
        text: String,
    },
}

#[derive(Clone, Debug)]
pub struct Figure {
    /// How many cells a row has.
    pub side: usize,
    /// The room that clues outside the grid need on each side of it.
    pub margin: f32,
    /// Later ones cover earlier ones.
    pub elements: Vec<Element>,
}

impl Stroke {
    pub const fn solid(color: Color, width: f32) -> Self {
        Self { color, width, is_dashed: false }
    }
}

impl Figure {
    /// A puzzle as it is set or, with its solution, filled in.
    pub fn of(puzzle: &Puzzle, solution: Option<&Grid>) -> Self {
        let shape = puzzle.shape();
        let mut figure = Self { side: shape.side(), margin: 0., elements: Vec::new() };
        figure.add_lines(1, 1, THIN);
        figure.add_lines(shape.box_rows(), shape.box_columns(), THICK);
        for (cell, &marks) in puzzle.candidates().masks().iter().enumerate() {
            match solution {
                _ if marks.count_ones() == 1 => {
                    figure.add_digit(cell, marks.trailing_zeros() as u8 + 1, BLACK);
                }
                Some(solution) => figure.add_digit(cell, solution.cells()[cell], GREY),
                None if puzzle.givens().is_none() => figure.add_marks(cell, marks, shape),
                None => {}
            }
        }
        figure
    }

    /// Rules the grid after every so many rows and columns.
    pub fn add_lines(&mut self, rows: usize, columns: usize, width: f32) {
        let (end, stroke) = (self.side as f32, Stroke::solid(BLACK, width));
        let across = (0..=self.side).step_by(rows).map(|y| vec![[0., y as f32], [end, y as f32]]);
        let down = (0..=self.side).step_by(columns).map(|x| vec![[x as f32, 0.], [x as f32, end]]);
        self.elements.extend(across.chain(down).map(|points| Element::Line { points, stroke }));
    }

    pub fn add_digit(&mut self, cell: usize, digit: u8, color: Color) {
        self.add_symbol(cell, [0.5, 0.5], 0.64, digit, color);
    }

    /// Pencil marks lie in their cell as the cells do in a box.
    fn add_marks(&mut self, cell: usize, marks: u32, shape: Shape) {
        let (rows, columns) = (shape.box_rows(), shape.box_columns());
        let middle = |index: usize, of: usize| 0.05 + 0.9 * (index as f32 + 0.5) / of as f32;
        for bit in (0..self.side).filter(|bit| marks >> bit & 1 == 1) {
            let within = [middle(bit % columns, columns), middle(bit / columns, rows)];
            self.add_symbol(cell, within, 0.8 / rows.max(columns) as f32, bit as u8 + 1, BLACK);
        }
    }

    fn add_symbol(&mut self, cell: usize, [x, y]: Point, size: f32, digit: u8, color: Color) {
        let centre = [(cell % self.side) as f32 + x, (cell / self.side) as f32 + y];
        let text = char::from(symbol(digit)).into();
        self.elements.push(Element::Text { centre, size, color, text });
    }
}
