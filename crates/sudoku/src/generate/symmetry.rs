//! The symmetries that the cells with clues may be asked to have.

use ludograph_base::named;

use crate::Shape;

/// How the clues lie. It says nothing of their digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClueSymmetry {
    /// Anywhere.
    #[default]
    None,
    /// The same after a half turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Both `Mirror` and `Flip`.
    MirrorFlip,
    /// Mirrored in the diagonal from the top left corner.
    Diagonal,
    /// Mirrored in the diagonal from the top right corner.
    Antidiagonal,
    /// Mirrored in both diagonals.
    Diagonals,
    /// All eight symmetries of a square.
    Full,
}

named!(pub ClueSymmetry {
    None => "none",
    Rotate180 => "rotate180",
    Rotate90 => "rotate90",
    Mirror => "mirror",
    Flip => "flip",
    MirrorFlip => "mirror-flip",
    Diagonal => "diagonal",
    Antidiagonal => "antidiagonal",
    Diagonals => "diagonals",
    Full => "full",
});

impl ClueSymmetry {
    /// The sets of cells that are all clues or all blank, in the order of their first cells.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        // The moves of a square, by number: 1 mirrors, 2 flips, 4 then swaps rows with columns.
        let moves: &[u8] = match self {
            Self::None => &[0],
            Self::Rotate180 => &[0, 3],
            Self::Rotate90 => &[0, 3, 5, 6],
            Self::Mirror => &[0, 1],
            Self::Flip => &[0, 2],
            Self::MirrorFlip => &[0, 1, 2, 3],
            Self::Diagonal => &[0, 4],
            Self::Antidiagonal => &[0, 7],
            Self::Diagonals => &[0, 3, 4, 7],
            Self::Full => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        let side = shape.side();
        let orbit = |cell: usize| {
            let image = |&how: &u8| {
                let turn = |i: usize, bit: u8| if how & bit == 0 { i } else { side - 1 - i };
                let (row, column) = (turn(cell / side, 2), turn(cell % side, 1));
                if how & 4 == 0 { row * side + column } else { column * side + row }
            };
            let mut cells: Vec<usize> = moves.iter().map(image).collect();
            cells.sort_unstable();
            cells.dedup();
            (cells[0] == cell).then_some(cells)
        };
        (0..shape.cells()).filter_map(orbit).collect()
    }
}
