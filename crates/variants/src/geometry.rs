//! The cells of a square grid, and the lines and blocks that rules speak of.

use ludograph_base::{Result, bail};
use ludograph_sudoku::Shape;

/// A cell's number, counted row by row from 0.
pub type Cell = u8;

/// The size of a grid. Unlike a [`Shape`], it may have a prime side, and then has no boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    side: usize,
    shape: Option<Shape>,
}

impl Geometry {
    pub const MAX_SIDE: usize = 16;

    pub fn new(side: usize) -> Result<Self> {
        if !(4..=Self::MAX_SIDE).contains(&side) {
            bail!("no {side}x{side} variant: grids run from 4x4 to 16x16");
        }
        let prime = matches!(side, 5 | 7 | 11 | 13);
        Ok(Self { side, shape: if prime { None } else { Some(Shape::with_side(side)?) } })
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    pub fn side(self) -> usize {
        self.side
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> usize {
        self.side * self.side
    }

    /// The usual boxes of a grid of this size.
    pub fn shape(self) -> Option<Shape> {
        self.shape
    }

    /// One bit for each digit; digit 1 is the lowest.
    #[inline]
    pub fn all_digits(self) -> u16 {
        u16::MAX >> (Self::MAX_SIDE - self.side)
    }

    /// The mask of some digits, which must all be the grid's.
    pub(crate) fn mask_of(self, digits: impl IntoIterator<Item = i32>) -> Result<u16> {
        digits.into_iter().try_fold(0, |mask, digit| {
            if !(1..=self.side as i32).contains(&digit) {
                bail!("the digit {digit} is not from 1 to {}", self.side);
            }
            Ok(mask | 1 << (digit - 1))
        })
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(|cell| cell as Cell)
    }

    /// The cell at a row and column counted from 0, if the grid has it.
    #[inline]
    pub fn cell(self, row: usize, column: usize) -> Option<Cell> {
        (row < self.side && column < self.side).then(|| (row * self.side + column) as Cell)
    }

    /// A cell's row and column, counted from 0.
    #[inline]
    pub fn position(self, cell: Cell) -> (usize, usize) {
        (usize::from(cell) / self.side, usize::from(cell) % self.side)
    }

    /// The cell so many rows down and columns to the right.
    pub fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, column) = self.position(cell);
        self.cell(row.checked_add_signed(down)?, column.checked_add_signed(right)?)
    }

    /// The cells from `first` to the edge of the grid.
    pub fn ray(self, first: Cell, direction: (isize, isize)) -> Vec<Cell> {
        std::iter::successors(Some(first), |&cell| self.step(cell, direction)).collect()
    }

    pub fn row(self, row: usize) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.side).map(move |column| (row * self.side + column) as Cell)
    }

    pub fn column(self, column: usize) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..self.side).map(move |row| (row * self.side + column) as Cell)
    }

    /// A long diagonal, from its top end.
    pub fn diagonal(self, rising: bool) -> Vec<Cell> {
        if rising { self.ray(self.side as Cell - 1, (1, -1)) } else { self.ray(0, (1, 1)) }
    }

    /// Every row and column as read from outside: from the left, the right, the top, the bottom.
    pub(crate) fn views(self) -> [Vec<Vec<Cell>>; 4] {
        let each = |line: &dyn Fn(usize) -> Vec<Cell>| (0..self.side).map(line).collect();
        [
            each(&|row| self.row(row).collect()),
            each(&|row| self.row(row).rev().collect()),
            each(&|column| self.column(column).collect()),
            each(&|column| self.column(column).rev().collect()),
        ]
    }

    /// The cells that share an edge with this one.
    pub fn neighbors(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |by| self.step(cell, by))
    }

    /// Every pair of cells that one of `moves` joins.
    pub(crate) fn pairs(self, moves: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        self.cells()
            .flat_map(move |a| moves.iter().filter_map(move |&by| Some([a, self.step(a, by)?])))
    }

    /// Every pair of cells that share an edge.
    pub(crate) fn edges(self) -> impl Iterator<Item = [Cell; 2]> {
        self.pairs(&[(0, 1), (1, 0)])
    }

    /// The number of orthogonal steps between two cells.
    pub fn distance(self, a: Cell, b: Cell) -> usize {
        let (a, b) = (self.position(a), self.position(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }

    /// The 2x2 block with this top left cell.
    pub fn block(self, corner: Cell) -> Option<[Cell; 4]> {
        let last = self.step(corner, (1, 1))?;
        Some([corner, corner + 1, last - 1, last])
    }

    /// Rectangles of a box's size, `gap` cells from each other and from the edge.
    fn rectangles(self, gap: usize) -> Vec<Vec<Cell>> {
        let Some(shape) = self.shape else { return Vec::new() };
        let (rows, columns) = (shape.box_rows(), shape.box_columns());
        let starts = |length: usize| (gap..=self.side - gap - length).step_by(length + gap);
        let rectangle = |top: usize, left: usize| {
            let mut cells = Vec::with_capacity(self.side);
            for row in top..top + rows {
                cells.extend(self.row(row).skip(left).take(columns));
            }
            cells
        };
        starts(rows).flat_map(|top| starts(columns).map(move |left| rectangle(top, left))).collect()
    }

    /// The usual boxes, in reading order.
    pub fn boxes(self) -> Vec<Vec<Cell>> {
        self.rectangles(0)
    }

    /// The extra boxes of Windoku.
    pub(crate) fn windows(self) -> Vec<Vec<Cell>> {
        self.rectangles(1)
    }

    /// The windows, and the sets that they force to be distinct as well. If boxes are square, the
    /// rows of some windows have one set of digits left over, and so have columns and the grid.
    pub(crate) fn windows_and_implied(self) -> Vec<Vec<Cell>> {
        let order = self.side.isqrt();
        if order * order != self.side {
            return self.windows();
        }
        let band =
            |line: usize| if line.is_multiple_of(order + 1) { 0 } else { line / (order + 1) + 1 };
        let mut sets = vec![Vec::new(); self.side];
        for cell in self.cells() {
            let (row, column) = self.position(cell);
            sets[band(row) * order + band(column)].push(cell);
        }
        sets
    }

    /// For each position in a box, the cells at that position of every box.
    pub(crate) fn disjoint_sets(self) -> Vec<Vec<Cell>> {
        let boxes = self.boxes();
        (0..boxes.len()).map(|place| boxes.iter().map(|cells| cells[place]).collect()).collect()
    }

    /// Whether a digit is low (0), middling (1) or high (2). There are as many low as high digits.
    pub(crate) fn third(self, digit: i32) -> i32 {
        let (side, outer) = (self.side as i32, (self.side as i32 + 1) / 3);
        i32::from(digit > outer) + i32::from(digit > side - outer)
    }

    /// A cell as setters name it, such as `R1C9`.
    pub(crate) fn name(self, cell: Cell) -> String {
        let (row, column) = self.position(cell);
        format!("R{}C{}", row + 1, column + 1)
    }
}

/// Half of a knight's moves, which is enough to reach each pair of cells once.
pub(crate) const KNIGHT: [(isize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];

/// Likewise for a king. Its orthogonal moves stay within a row or column.
pub(crate) const KING: [(isize, isize); 2] = [(1, -1), (1, 1)];
