//! Boards, cells and positions, as users name them.

use std::fmt;
use std::str::FromStr;

use ludograph_base::bits::BitSet;
use ludograph_base::{Error, Result, bail};

/// Words in a set of cells of the largest board.
pub(super) const WIDEST: usize = 6;

/// One of the two players. Black joins the first row to the last; White, the first column to the
/// last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Joins the top and bottom edges.
    Black,
    /// Joins the left and right edges.
    White,
}

impl Color {
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// `black` or `white`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Self::Black),
            "w" | "white" => Ok(Self::White),
            _ => bail!("{} is not a colour: write black or white", quoted(text)),
        }
    }
}

/// The shape of a board, written `11`, or `7x5` for 7 columns and 5 rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    columns: u8,
    rows: u8,
}

impl Size {
    /// The most columns or rows.
    pub const MAX_SIDE: usize = 19;

    /// Fails unless both sides are from 1 to [`Size::MAX_SIDE`].
    pub fn new(columns: usize, rows: usize) -> Result<Self> {
        if [columns, rows].iter().any(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            bail!(
                "a board of {columns}x{rows} is not supported: sides are 1 to {}",
                Self::MAX_SIDE
            );
        }
        Ok(Self { columns: columns as u8, rows: rows as u8 })
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    #[doc(hidden)]
    #[inline]
    pub fn area(self) -> usize {
        self.columns() * self.rows()
    }

    pub(crate) fn is_square(self) -> bool {
        self.columns == self.rows
    }

    pub(crate) fn transposed(self) -> Self {
        Self { columns: self.rows, rows: self.columns }
    }

    /// Every cell, row by row.
    #[doc(hidden)]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(move |index| self.cell(index))
    }

    #[doc(hidden)]
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        Cell::at(index % self.columns(), index / self.columns())
    }

    #[doc(hidden)]
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        cell.row() * self.columns() + cell.column()
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_square() {
            write!(f, "{}", self.columns)
        } else {
            write!(f, "{}x{}", self.columns, self.rows)
        }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (columns, rows) = text.split_once(['x', 'X', '×', ':']).unwrap_or((text, text));
        // Data frames write whole numbers as 7.0 once a column has a gap.
        let side = |side: &str| side.trim().strip_suffix(".0").unwrap_or(side.trim()).parse();
        match (side(columns), side(rows)) {
            (Ok(columns), Ok(rows)) => Self::new(columns, rows),
            _ => bail!("{} is not a board size: write 7, or 7x5 for 7 columns", quoted(text)),
        }
    }
}

/// A cell, written as a column letter and a row number. `b2` touches `c1` and `a3`, but not `a1`
/// or `c3`. Cells are ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in this column and row, both counted from 0. Fails if no board is so large.
    ///
    /// ```
    /// # mod ludograph { pub use ludograph_base::*; pub use ludograph_games as games; }
    /// use ludograph::games::hex::Cell;
    ///
    /// assert_eq!(Cell::new(2, 3)?, "c4".parse()?);
    /// assert!(Cell::new(19, 0).is_err());
    /// # Ok::<(), ludograph::Error>(())
    /// ```
    pub fn new(column: usize, row: usize) -> Result<Self> {
        if column.max(row) >= Size::MAX_SIDE {
            bail!("no board has column {column} and row {row}: both are below {}", Size::MAX_SIDE);
        }
        Ok(Self::at(column, row))
    }

    #[doc(hidden)]
    pub fn at(column: usize, row: usize) -> Self {
        Self { column: column as u8, row: row as u8 }
    }

    /// The column, from 0 for `a`.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The row, from 0 for `1`.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    pub(crate) fn transposed(self) -> Self {
        Self { column: self.row, row: self.column }
    }

    pub(crate) fn letter(column: usize) -> char {
        char::from(b'a' + column as u8)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::letter(self.column()), self.row() + 1)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let [letter, b'0'..=b'9', ..] = text.as_bytes()
            && letter.is_ascii_alphabetic()
            && let Ok(row @ 1..) = text[1..].parse::<u8>()
        {
            return Ok(Self { column: letter.to_ascii_lowercase() - b'a', row: row - 1 });
        }
        bail!("{} is not a cell: write a column letter and a row number, as in c4", quoted(text))
    }
}

/// Stones on a board, and whose turn it is. The numbers of stones need not be level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    stones: [BitSet<WIDEST>; 2],
    to_move: Color,
}

impl Position {
    /// The empty board, with Black to move.
    pub fn new(size: Size) -> Self {
        Self { size, stones: [BitSet::EMPTY; 2], to_move: Color::Black }
    }

    /// The shape of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Gives the turn to `color`.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
    }

    /// The stone on `cell`, if there is one.
    pub fn stone(&self, cell: Cell) -> Option<Color> {
        let holds = |color: &Color| self.set(*color).contains(self.size.index(cell));
        Color::BOTH.into_iter().filter(|_| self.size.contains(cell)).find(holds)
    }

    /// Adds a stone and leaves the turn as it is. Fails if `cell` is taken or off the board.
    pub fn place(&mut self, color: Color, cell: Cell) -> Result<()> {
        self.check_on_board(cell)?;
        if self.stone(cell).is_some() {
            bail!("{cell} is played twice");
        }
        self.stones[color as usize].insert(self.size.index(cell));
        Ok(())
    }

    /// Makes a move for the player whose turn it is. Fails if `cell` is taken or off the board.
    pub fn play(&mut self, cell: Cell) -> Result<()> {
        self.place(self.to_move, cell)?;
        self.to_move = self.to_move.opponent();
        Ok(())
    }

    #[doc(hidden)]
    pub fn remove(&mut self, cell: Cell) -> Result<()> {
        self.check_on_board(cell)?;
        self.stones.iter_mut().for_each(|stones| stones.remove(self.size.index(cell)));
        Ok(())
    }

    fn check_on_board(&self, cell: Cell) -> Result<()> {
        if !self.size.contains(cell) {
            bail!("{cell} is off the {}x{} board", self.size.columns, self.size.rows);
        }
        Ok(())
    }

    pub(super) fn set(&self, color: Color) -> BitSet<WIDEST> {
        self.stones[color as usize]
    }

    #[doc(hidden)]
    pub fn stones(&self, color: Color) -> impl Iterator<Item = Cell> {
        self.set(color).iter().map(|index| self.size.cell(index))
    }

    #[doc(hidden)]
    pub fn stone_count(&self) -> usize {
        (self.stones[0] | self.stones[1]).len()
    }

    #[doc(hidden)]
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.stone(cell).is_none())
    }

    /// The same game with the players' parts exchanged: mirrored in the long diagonal, with the
    /// colours and the turn reversed.
    #[doc(hidden)]
    pub fn transposed(&self) -> Self {
        let size = self.size.transposed();
        let mirror = |color| self.stones(color).map(|cell| size.index(cell.transposed())).collect();
        let stones = [mirror(Color::White), mirror(Color::Black)];
        Self { size, stones, to_move: self.to_move.opponent() }
    }
}

/// Users' text for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < text.len() { "..." } else { "" })
}
