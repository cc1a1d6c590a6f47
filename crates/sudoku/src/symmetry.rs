//! The changes that turn one puzzle into an equivalent one.

use ludograph_base::Random;

use super::grid::Grid;
use super::puzzle::{Candidates, Puzzle};
use super::shape::Shape;

/// A bit that no digit has.
pub const FLAG: u8 = 0x80;

/// A reordering of bands, stacks, and the rows and columns within them, a transposition where
/// boxes are square, and a relabelling of the digits.
#[derive(Clone, Debug)]
pub struct Symmetry {
    shape: Shape,
    transposed: bool,
    /// The row and the column that each new one is taken from.
    rows: [u8; Shape::MAX_SIDE],
    columns: [u8; Shape::MAX_SIDE],
    /// What each digit becomes. A blank stays blank.
    digits: [u8; Shape::MAX_SIDE + 1],
}

impl Symmetry {
    /// Each symmetry of the shape is equally likely.
    pub fn random(shape: Shape, random: &mut Random) -> Self {
        let transposed = shape.box_rows() == shape.box_columns() && random.below(2) == 1;
        let rows = random_lines(shape.side(), shape.box_rows(), random);
        let columns = random_lines(shape.side(), shape.box_columns(), random);
        let mut digits = std::array::from_fn(|digit| digit as u8);
        random.shuffle(&mut digits[1..=shape.side()]);
        Self { shape, transposed, rows, columns, digits }
    }

    /// The image of a grid, which must have this symmetry's shape.
    pub fn grid(&self, grid: &Grid) -> Grid {
        assert_eq!(grid.shape(), self.shape);
        let mut image = Grid::empty(self.shape);
        self.move_cells(grid.cells(), image.cells_mut(), |digit| self.digits[usize::from(digit)]);
        image
    }

    /// Writes the image of some cells, each a digit that may have the bit `FLAG` set. One pass so
    /// moves a solution and the places of its puzzle's givens.
    pub fn flagged_cells(&self, cells: &[u8], image: &mut [u8]) {
        self.move_cells(cells, image, |cell| self.digits[usize::from(cell & !FLAG)] | cell & FLAG);
    }

    /// The image of a puzzle, which must have this symmetry's shape.
    pub fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        match puzzle {
            Puzzle::Givens(grid) => self.grid(grid).into(),
            Puzzle::Variant(variant) => variant.refuse(),
            Puzzle::Pencilmarks(candidates) => self.candidates(candidates).into(),
        }
    }

    fn candidates(&self, candidates: &Candidates) -> Candidates {
        assert_eq!(candidates.shape(), self.shape);
        let mut masks = vec![0; self.shape.cells()];
        self.move_cells(candidates.masks(), &mut masks, |mask| {
            (0..self.shape.side()).map(|bit| (mask >> bit & 1) << (self.digits[bit + 1] - 1)).sum()
        });
        Candidates::new(self.shape, &masks).expect("relabelling keeps digits within the side")
    }

    fn move_cells<T: Copy>(&self, from: &[T], to: &mut [T], relabel: impl Fn(T) -> T) {
        let side = self.shape.side();
        let (down, across) = if self.transposed { (1, side) } else { (side, 1) };
        for (cells, &row) in to.chunks_exact_mut(side).zip(&self.rows) {
            for (cell, &column) in cells.iter_mut().zip(&self.columns) {
                *cell = relabel(from[usize::from(row) * down + usize::from(column) * across]);
            }
        }
    }
}

/// A random order of `side` lines that keeps each group of `group` neighbours together.
fn random_lines(side: usize, group: usize, random: &mut Random) -> [u8; Shape::MAX_SIDE] {
    let mut starts: [u8; Shape::MAX_SIDE] = std::array::from_fn(|i| (i * group) as u8);
    random.shuffle(&mut starts[..side / group]);
    let mut lines = [0; Shape::MAX_SIDE];
    for (members, start) in lines[..side].chunks_exact_mut(group).zip(starts) {
        members.iter_mut().zip(start..).for_each(|(member, line)| *member = line);
        random.shuffle(members);
    }
    lines
}

/// A full, valid grid of any shape: each row is the first one, shifted.
pub fn shifted_grid(shape: Shape) -> Grid {
    let digit = |cell: usize| {
        let (row, column) = (cell / shape.side(), cell % shape.side());
        let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
        ((column + shift) % shape.side() + 1) as u8
    };
    Grid::new(shape, &(0..shape.cells()).map(digit).collect::<Vec<_>>()).unwrap()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn solutions_stay_solutions_in_every_shape() {
        let mut random = Random::new(1);
        for (rows, columns) in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (2, 12), (5, 5)] {
            let shape = Shape::new(rows, columns).unwrap();
            let solution = shifted_grid(shape);
            let mut givens = solution.clone();
            givens.cells_mut().iter_mut().for_each(|cell| *cell *= random.below(2) as u8);
            let puzzle = Puzzle::from(givens);
            for _ in 0..20 {
                let symmetry = Symmetry::random(shape, &mut random);
                let image = symmetry.puzzle(&puzzle);
                assert!(image.is_solved_by(&symmetry.grid(&solution)));
                let marks = symmetry.puzzle(&puzzle.candidates().into());
                assert_eq!(marks.candidates(), image.candidates());
            }
        }
    }

    #[test]
    fn every_symmetry_is_drawn() {
        let (shape, mut random) = (Shape::new(2, 2).unwrap(), Random::new(2));
        let draw = |_| format!("{:?}", Symmetry::random(shape, &mut random));
        assert_eq!((0..50_000).map(draw).collect::<HashSet<_>>().len(), 128 * 24);
    }
}
