//! An order of the candidates that is the same for all equivalent puzzles.
//!
//! The size of a proof depends on the order in which the search meets the candidates. So they are
//! met as they would be in one chosen isomorph: that with the least solution, read row by row, and
//! among those the least pencil marks.

use ludograph_base::bits::ones;

use crate::logic::links::Graph;
use crate::logic::{Board, Candidate};
use crate::{Grid, Puzzle, Shape};

/// The largest side for which all orders of the columns can be tried.
pub(in crate::logic) const LARGEST_SIDE: usize = 9;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::logic) struct Order {
    /// The isomorph: each row of its solution as a number, then its pencil marks.
    solution: Vec<u64>,
    marks: Vec<u32>,
    /// The cell that each of its cells is taken from, and what each digit becomes, from 0.
    cells: Vec<usize>,
    labels: [u8; LARGEST_SIDE],
    is_transposed: bool,
}

impl Order {
    pub(in crate::logic) fn new(puzzle: &Puzzle, solution: &Grid) -> Self {
        let (shape, marks) = (puzzle.shape(), puzzle.candidates());
        let views = if shape.box_rows() == shape.box_columns() { 2 } else { 1 };
        let mut least = Self { solution: vec![u64::MAX; shape.side()], ..Self::default() };
        each_column_order(shape, &mut Vec::new(), &mut |columns| {
            for (view, first_row) in (0..views).flat_map(|v| (0..shape.side()).map(move |r| (v, r)))
            {
                least.lower_to(solution, marks.masks(), view == 1, first_row, columns);
            }
        });
        least
    }

    /// Becomes the least isomorph with this first row and these columns, if that is less.
    fn lower_to(
        &mut self,
        solution: &Grid,
        marks: &[u32],
        is_transposed: bool,
        first: usize,
        columns: &[usize],
    ) {
        let (side, height) = (columns.len(), solution.shape().box_rows());
        let cell =
            |row, column| if is_transposed { column * side + row } else { row * side + column };
        let digit = |row, column| usize::from(solution.cells()[cell(row, column)]) - 1;
        let mut labels = [0; LARGEST_SIDE];
        (0..).zip(columns).for_each(|(label, &column)| labels[digit(first, column)] = label);
        let number =
            |row| columns.iter().fold(0, |all, &c| all << 4 | u64::from(labels[digit(row, c)]));
        let band = first / height * height;
        if (band..band + height).all(|row| row == first || number(row) > self.solution[1]) {
            return;
        }
        let rows: Vec<(u64, usize)> = (0..side).map(|row| (number(row), row)).collect();
        let mut bands: Vec<Vec<_>> = rows.chunks(height).map(<[_]>::to_vec).collect();
        bands.iter_mut().for_each(|band| band.sort_unstable());
        bands.sort_unstable();
        let (solution, rows): (Vec<u64>, Vec<usize>) = bands.into_iter().flatten().unzip();
        if solution > self.solution {
            return;
        }
        let cells: Vec<usize> =
            rows.iter().flat_map(|&r| columns.iter().map(move |&c| cell(r, c))).collect();
        let marks =
            cells.iter().map(|&cell| ones(marks[cell]).map(|d| 1 << labels[d]).sum()).collect();
        let image = Self { solution, marks, cells, labels, is_transposed };
        if image < *self {
            *self = image;
        }
    }

    /// The board's graph in this order. Each node's choices are its cell, box, row and column.
    pub(super) fn graph(&self, board: &Board) -> Graph {
        let mut places = vec![0; self.cells.len()];
        self.cells.iter().enumerate().for_each(|(place, &cell)| places[cell] = place);
        let rank = |Candidate { cell, digit }| {
            places[cell] * LARGEST_SIDE + usize::from(self.labels[usize::from(digit) - 1])
        };
        Graph::new(board)
            .reordered(rank, if self.is_transposed { [0, 3, 2, 1] } else { [0, 3, 1, 2] })
    }
}

/// Extends `columns` in every way that keeps the columns of a stack together.
fn each_column_order(shape: Shape, columns: &mut Vec<usize>, visit: &mut dyn FnMut(&[usize])) {
    if columns.len() == shape.side() {
        return visit(columns);
    }
    let width = shape.box_columns();
    let stack = columns.last().filter(|_| !columns.len().is_multiple_of(width)).map(|c| c / width);
    for column in 0..shape.side() {
        if !columns.contains(&column) && stack.is_none_or(|stack| column / width == stack) {
            columns.push(column);
            each_column_order(shape, columns, visit);
            columns.pop();
        }
    }
}
