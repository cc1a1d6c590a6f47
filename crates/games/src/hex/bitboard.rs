//! Bitboards, seen from the side of the player to move.
//!
//! The solvers know no colours. The mover always joins top to bottom, and the board is transposed
//! after each move, so a position and its colour-swapped mirror image are the same [`Stones`].
//!
//! ```text
//!   0  1  2        Cell (x, y) is bit x + y * columns. It touches the bits 1, columns - 1
//!    3  4  5       and columns away, except across the ends of a row.
//!     6  7  8
//! ```

use std::any::Any;
use std::sync::OnceLock;

use ludograph_base::bits::BitSet;

use super::position::{Cell, Color, Position, Size, WIDEST};
use crate::connection::Topology;
use crate::connection::graph::PlayerGraph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    /// Is to move, and joins top to bottom.
    Mover,
    /// Has just moved, and joins left to right.
    Opponent,
}

impl Player {
    pub(super) const BOTH: [Self; 2] = [Self::Mover, Self::Opponent];

    #[inline(always)]
    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// The steps to a cell's neighbours, in order around it.
const RING: [(isize, isize); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// The edges and neighbours of a board, which depend only on its size.
pub(super) struct Geometry<const W: usize> {
    pub(super) size: Size,
    pub(super) all: BitSet<W>,
    /// The cells along each player's two edges.
    pub(super) edges: [[BitSet<W>; 2]; 2],
    pub(super) neighbours: Vec<BitSet<W>>,
    /// For each cell, its neighbours in the order of `RING`, or the area for those off the board.
    pub(super) rings: Vec<[u16; 6]>,
    transposed: Vec<u16>,
}

impl<const W: usize> Geometry<W> {
    /// Each geometry is a constant table, built on first use.
    pub(super) fn of(size: Size) -> &'static Self {
        type Slot = OnceLock<Box<dyn Any + Send + Sync>>;
        static GEOMETRIES: [[[Slot; Size::MAX_SIDE]; Size::MAX_SIDE]; WIDEST] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        GEOMETRIES[W - 1][size.columns() - 1][size.rows() - 1]
            .get_or_init(|| Box::new(Self::new(size)))
            .downcast_ref()
            .expect("each width has its own slots")
    }

    fn new(size: Size) -> Self {
        let ring = |cell| RING.map(|by| step(size, cell, by));
        let numbered = |cell| ring(cell).map(|index| index.unwrap_or(size.area()) as u16);
        let line = |coordinate: fn(Cell) -> usize, value| -> BitSet<W> {
            (0..size.area()).filter(|&index| coordinate(size.cell(index)) == value).collect()
        };
        let transposed = |cell: Cell| size.transposed().index(cell.transposed()) as u16;
        Self {
            size,
            all: BitSet::below(size.area()),
            edges: [
                [line(Cell::row, 0), line(Cell::row, size.rows() - 1)],
                [line(Cell::column, 0), line(Cell::column, size.columns() - 1)],
            ],
            neighbours: size
                .cells()
                .map(|cell| ring(cell).into_iter().flatten().collect())
                .collect(),
            rings: size.cells().map(numbered).collect(),
            transposed: size.cells().map(transposed).collect(),
        }
    }

    /// For each side, in the order of `RING`, the cells that have there one of `stones` or an edge
    /// of `player`.
    #[inline(always)]
    pub(super) fn sides(&self, player: Player, stones: BitSet<W>) -> [BitSet<W>; 6] {
        let [[top, bottom], [left, right]] = self.edges;
        let columns = self.size.columns() & 31;
        let (east, west) = ((stones - right) << 1, (stones - left) >> 1);
        let none = BitSet::EMPTY;
        let [up, down, back, on] = match player {
            Player::Mover => [top, bottom, none, none],
            Player::Opponent => [none, none, left, right],
        };
        [
            west | on,
            stones >> columns | down,
            east >> columns | down | back,
            east | back,
            stones << columns | up,
            west << columns | up | on,
        ]
    }

    /// Whether `cells` hold a chain between the edges of `player`.
    #[inline(always)]
    pub(super) fn joins(&self, player: Player, cells: BitSet<W>) -> bool {
        let [first, second] = self.edges[player as usize];
        self.flood(first, cells).intersects(second)
    }

    /// The cell of this board that is `cell` on the transposed one.
    #[inline(always)]
    pub(super) fn transposed_from(&self, cell: usize) -> usize {
        cell % self.size.rows() * self.size.columns() + cell / self.size.rows()
    }

    #[inline(always)]
    pub(super) fn transpose(&self, cells: BitSet<W>) -> BitSet<W> {
        cells.iter().map(|cell| usize::from(self.transposed[cell])).collect()
    }

    /// A half-turn takes cell `i` to `area - 1 - i`.
    #[inline(always)]
    pub(super) fn half_turn(&self, cells: BitSet<W>) -> BitSet<W> {
        let reversed = BitSet(std::array::from_fn(|word| cells.0[W - 1 - word].reverse_bits()));
        reversed >> (64 * W - self.size.area())
    }
}

impl<const W: usize> Topology<W> for Geometry<W> {
    #[inline(always)]
    fn neighbours(&self) -> &[BitSet<W>] {
        &self.neighbours
    }

    #[inline(always)]
    fn spread(&self, cells: BitSet<W>) -> BitSet<W> {
        let [left, right] = self.edges[Player::Opponent as usize];
        // The mask tells the compiler that no shift crosses a whole word.
        let columns = self.size.columns() & 31;
        let (east, west) = ((cells - right) << 1, (cells - left) >> 1);
        (cells | east | west | (cells | west) << columns | (cells | east) >> columns) & self.all
    }

    #[inline(always)]
    fn touching_two(&self, cells: BitSet<W>) -> BitSet<W> {
        let [left, right] = self.edges[Player::Opponent as usize];
        let columns = self.size.columns() & 31;
        let (east, west) = ((cells - right) << 1, (cells - left) >> 1);
        let (mut once, mut twice) = (east, BitSet::EMPTY);
        for moved in [west, cells << columns, west << columns, cells >> columns, east >> columns] {
            twice |= once & moved;
            once |= moved;
        }
        twice & self.all
    }
}

impl<const W: usize> PlayerGraph<W> {
    /// `player` must not have won already.
    #[inline(always)]
    pub(super) fn build(&mut self, stones: &Stones<W>, player: Player) {
        let edges = stones.geometry.edges[player as usize];
        self.build_on(stones.geometry, edges, stones.of[player as usize], stones.empty());
    }
}

/// The index of the cell that lies `by` columns and rows from `cell`, if it is on the board.
fn step(size: Size, cell: Cell, by: (isize, isize)) -> Option<usize> {
    let column = cell.column().checked_add_signed(by.0).filter(|&x| x < size.columns())?;
    let row = cell.row().checked_add_signed(by.1).filter(|&y| y < size.rows())?;
    Some(size.index(Cell::at(column, row)))
}

impl Position {
    /// The player whose stones already join their edges, if the game is over.
    pub fn winner(&self) -> Option<Color> {
        let geometry = Geometry::<WIDEST>::of(self.size());
        let has_won =
            |&color: &Color| geometry.joins(Player::BOTH[color as usize], self.set(color));
        Color::BOTH.into_iter().find(has_won)
    }
}

/// A position as the mover sees it.
#[derive(Clone, Copy)]
pub(super) struct Stones<const W: usize> {
    pub(super) geometry: &'static Geometry<W>,
    /// The stones of each [`Player`].
    pub(super) of: [BitSet<W>; 2],
}

/// Both players' stones and the shape, which tells whose turn it is on an oblong board.
pub(super) type Key<const W: usize> = (([u64; W], [u64; W]), u16);

impl<const W: usize> Stones<W> {
    pub(super) fn new(position: &Position) -> Self {
        let seen = match position.to_move() {
            Color::Black => *position,
            Color::White => position.transposed(),
        };
        Self { geometry: Geometry::of(seen.size()), of: Color::BOTH.map(|c| seen.set(c).resize()) }
    }

    /// The cell of `position` that [`Stones::new`] numbers `index`.
    pub(super) fn cell_of(position: &Position, index: usize) -> Cell {
        match position.to_move() {
            Color::Black => position.size().cell(index),
            Color::White => position.size().transposed().cell(index).transposed(),
        }
    }

    /// The same for a set, in the order of the board.
    pub(super) fn cells_of(position: &Position, set: BitSet<W>) -> Vec<Cell> {
        let mut cells: Vec<_> = set.iter().map(|index| Self::cell_of(position, index)).collect();
        cells.sort();
        cells
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> BitSet<W> {
        self.geometry.all - self.of[0] - self.of[1]
    }

    #[inline(always)]
    pub(super) fn has_won(&self, player: Player) -> bool {
        self.geometry.joins(player, self.of[player as usize])
    }

    /// The same stones with the other player to move.
    #[inline(always)]
    pub(super) fn pass(&self) -> Self {
        let Self { geometry, of: [mover, opponent] } = *self;
        let size = geometry.size;
        Self {
            geometry: if size.is_square() { geometry } else { Geometry::of(size.transposed()) },
            of: [geometry.transpose(opponent), geometry.transpose(mover)],
        }
    }

    #[inline(always)]
    pub(super) fn with(mut self, player: Player, cells: BitSet<W>) -> Self {
        self.of[player as usize] |= cells;
        self
    }

    #[inline(always)]
    pub(super) fn play(&self, cell: usize) -> Self {
        self.with(Player::Mover, BitSet::single(cell)).pass()
    }

    /// The lesser of the position and its half-turn, and whether that is the half-turn.
    #[inline(always)]
    pub(super) fn canonical(&self) -> (Self, bool) {
        let of = [self.geometry.half_turn(self.of[0]), self.geometry.half_turn(self.of[1])];
        if of < self.of { (Self { of, ..*self }, true) } else { (*self, false) }
    }

    #[inline(always)]
    pub(super) fn key(&self) -> Key<W> {
        let size = self.geometry.size;
        ((self.of[0].0, self.of[1].0), (size.columns() << 8 | size.rows()) as u16)
    }
}
