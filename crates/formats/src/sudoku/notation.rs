//! Which digit each mark stands for, and how large a file's grids are.

use ludograph_base::{Error, Result, bail};
use ludograph_sudoku::grid::{Cells, Grid, VECTORS};
use ludograph_sudoku::puzzle::{Candidates, Puzzle};
use ludograph_sudoku::shape::Shape;

use super::frame::Frame;
use super::marks::{Mark, is_lettered, is_scientific, scan, side_for, side_of};
use super::{Hints, Stated, tatham};
use crate::input::{Fault, to_text};

/// How the lowest digit is written. Any lower number is a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstDigit {
    Zero,
    One,
    Two,
    A,
}

impl FirstDigit {
    pub const ALL: [(&str, Self); 4] =
        [("0", Self::Zero), ("1", Self::One), ("2", Self::Two), ("A", Self::A)];

    /// The digit that a mark stands for, 0 for a blank.
    #[inline]
    pub(super) fn digit(self, mark: Mark, side: usize) -> Option<u8> {
        let value = match mark {
            Mark::Letter(letter) if self == Self::A && usize::from(letter & 31) <= side => {
                letter & 31
            }
            _ if mark.is_blank() => return Some(0),
            Mark::Number(0) if self == Self::A => 0,
            _ if self == Self::A => return None,
            Mark::Number(number) => self.shifted(number),
            Mark::Letter(letter) => self.shifted(9 + (letter & 31)),
            _ => return None,
        };
        (usize::from(value) <= side).then_some(value)
    }

    fn shifted(self, number: u8) -> u8 {
        match self {
            Self::Zero => number + 1,
            Self::Two => number.saturating_sub(1),
            _ => number,
        }
    }
}

/// How one file writes its grids.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// The shape of most grids, and how they write their digits.
    shape: Shape,
    pub(super) first: FirstDigit,
    /// One bit for each other size that may occur. Smaller sizes count only if the sample has
    /// them, so that a line cut short does not pass for a small grid.
    other_sides: u32,
    /// Whether the user gave the shape, so that no frame changes it.
    is_shape_given: bool,
    pad_zeros: bool,
    /// Whether cells with candidates are blanks, as in a saved game.
    givens_only: bool,
}

/// The direct path, for digits and dots; false if there is anything else.
#[inline(always)]
pub(super) fn read_plain(symbols: &[u8; 81], cells: &mut Cells) -> bool {
    let mut highest = [0; 16];
    for first in VECTORS {
        let mut digits: [u8; 16] = *symbols[first..].first_chunk().expect("in range");
        for (digit, highest) in digits.iter_mut().zip(&mut highest) {
            *digit = if *digit == b'.' { 0 } else { *digit ^ b'0' };
            *highest = (*digit).max(*highest);
        }
        cells[first..first + 16].copy_from_slice(&digits);
    }
    highest.iter().fold(true, |is_plain, &digit| is_plain & (digit <= 9))
}

#[inline(always)]
pub(super) fn plain_cells(symbols: &[u8; 81]) -> Option<Cells> {
    let mut cells = [0; 81];
    read_plain(symbols, &mut cells).then_some(cells)
}

impl Notation {
    /// Learns from a file's first grids, and says what it took for granted. The last of them may
    /// be `cut` off.
    pub(super) fn learn(sample: &[Vec<Mark>], cut: bool, hints: &Hints) -> Self {
        let side = hints.shape.map_or_else(|| commonest_side(sample), Shape::side);
        let usual = Shape::with_side(side).expect("the side is that of a grid");
        let own: Vec<&[Mark]> = sample
            .iter()
            .filter(|marks| marks.len() == usual.cells())
            .map(|marks| &marks[..])
            .collect();
        let first = hints.first_digit.unwrap_or_else(|| first_digit(&own, side));
        let mut notation = Self {
            shape: hints.shape.unwrap_or(usual),
            first,
            other_sides: 0,
            is_shape_given: hints.shape.is_some(),
            pad_zeros: hints.pad_zeros,
            givens_only: own.iter().any(|marks| marks.contains(&Mark::Played)),
        };
        if hints.first_digit.is_none() && first != FirstDigit::One {
            let written = match first {
                FirstDigit::Zero => "digits are taken to start at 0, so 0 is not a blank",
                FirstDigit::Two => "every cell is taken to be its digit plus 1, so 1 is a blank",
                _ => "digits are taken to start at A",
            };
            hints.note(format_args!("{written}; --digits-from says otherwise"));
        }
        if hints.shape.is_none() {
            notation.learn_boxes(&own, hints);
            let trusted = &sample[..sample.len() - usize::from(cut && !sample.is_empty())];
            let sides = trusted
                .iter()
                .filter(|marks| marks.len() != usual.cells())
                .filter_map(|marks| plausible_grid(marks))
                .map(|grid| grid.shape().side());
            notation.other_sides =
                sides.fold(u32::MAX << side << 1, |sides, side| sides | 1 << side);
        }
        notation
    }

    /// Boxes are wider than tall, unless most grids clash so and just one other shape suits them all.
    fn learn_boxes(&mut self, sample: &[&[Mark]], hints: &Hints) {
        let side = self.shape.side();
        let clashes = |shape: Shape| {
            let grids = sample.iter().filter_map(|marks| grid(marks, shape, self.first).ok());
            grids.filter(|grid| grid.clash().is_some()).count()
        };
        if side == 9 || clashes(self.shape) * 2 <= sample.len() {
            return;
        }
        let rows = (2..side).filter(|&rows| side.is_multiple_of(rows));
        let shapes = rows.filter_map(|rows| Shape::new(rows, side / rows).ok());
        if let [shape] = shapes.filter(|&shape| clashes(shape) == 0).collect::<Vec<_>>()[..] {
            let (rows, columns) = (shape.box_rows(), shape.box_columns());
            hints.note(format_args!(
                "boxes are taken to be {rows} rows by {columns} columns, as digits clash in any \
                 other; --box says otherwise"
            ));
            self.shape = shape;
        }
    }

    pub(super) fn of_saved_games(self) -> Self {
        Self { givens_only: true, ..self }
    }

    /// Whether 81 digits and dots are a 9x9 grid with digits from 1, so that the fast path applies.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.shape == Shape::CLASSIC && self.first == FirstDigit::One
    }

    /// A field that holds a puzzle and nothing else.
    #[inline(always)]
    pub(super) fn parse(&self, field: &[u8]) -> Result<Puzzle, Fault> {
        match field.try_into().ok().filter(|_| self.is_plain()).and_then(plain_cells) {
            Some(cells) => Ok(Grid::classic(cells).into()),
            None => self.parse_slowly(field),
        }
    }

    #[inline(never)]
    fn parse_slowly(&self, field: &[u8]) -> Result<Puzzle, Fault> {
        let puzzle = match field.trim_ascii() {
            [] => Err(Error::new("the puzzle is missing")),
            text => self.parse_text(text).map_err(|error| match is_scientific(text) {
                true => Error::new(
                    "saved as a number in scientific notation, so its digits are gone; \
                     export the column again, as text",
                ),
                false => error,
            }),
        };
        puzzle.map_err(|cause| Fault::labelled(cause, &field[..field.len().min(1000)]))
    }

    /// How grids of this shape write their digits. Only the commonest shape has been studied.
    pub(super) fn first_in(&self, shape: Shape) -> FirstDigit {
        if shape.side() == self.shape.side() { self.first } else { FirstDigit::One }
    }

    fn parse_text(&self, text: &[u8]) -> Result<Puzzle> {
        match tatham::of_field(text).transpose()? {
            Some(grid) if !self.is_shape_given => Ok(grid.into()),
            _ => {
                let marks = scan(text);
                let side = side_for(marks.len());
                self.framed(&marks, side.and_then(|side| Frame::of_field(&to_text(text), side)))
            }
        }
    }

    pub(super) fn given_shape(&self) -> Option<Shape> {
        self.is_shape_given.then_some(self.shape)
    }

    /// This notation for grids of one shape alone.
    pub(super) fn of_shape(&self, shape: Shape) -> Self {
        let first = self.first_in(shape);
        Self { shape, first, other_sides: 0, is_shape_given: true, ..*self }
    }

    /// A puzzle with the boxes that its frame draws. Half a frame gives way to the file's usual
    /// boxes if the givens clash in its own, and not in those.
    pub(super) fn framed(&self, marks: &[Mark], frame: Option<Frame>) -> Result<Puzzle> {
        let Some(frame) = frame.filter(|_| !self.is_shape_given) else { return self.puzzle(marks) };
        let drawn = self.of_shape(frame.shape).puzzle(marks)?;
        if frame.is_certain || drawn.clash().is_none() {
            return Ok(drawn);
        }
        Ok(self.puzzle(marks).ok().filter(|usual| usual.clash().is_none()).unwrap_or(drawn))
    }

    /// A field that should hold a solution of a puzzle of this shape.
    pub(super) fn parse_stated(&self, field: &[u8], shape: Shape) -> Stated {
        if field.trim_ascii().is_empty() {
            return Stated::Missing;
        }
        Stated::of(self.of_shape(shape).parse(field).map_err(|fault| fault.cause))
    }

    pub(super) fn puzzle(&self, marks: &[Mark]) -> Result<Puzzle> {
        let (found, expected) = (marks.len(), self.shape.cells());
        let has_sets = marks.iter().any(|mark| matches!(mark, Mark::Set(_) | Mark::Played));
        match side_for(found) {
            _ if found == expected && has_sets => self.pencilmarks(marks, self.shape),
            _ if found == expected && lacks_last_cell(marks) => {
                bail!("the last cell is empty, though other blanks are 0; the file may be cut off")
            }
            _ if found == expected => grid(marks, self.shape, self.first).map(Puzzle::from),
            Some(side) if self.other_sides >> side & 1 == 1 && has_sets => {
                self.pencilmarks(marks, Shape::with_side(side)?)
            }
            Some(side)
                if self.other_sides >> side & 1 == 1
                    && let Some(grid) = plausible_grid(marks) =>
            {
                Ok(grid.into())
            }
            _ => self.padded(marks),
        }
    }

    fn pencilmarks(&self, marks: &[Mark], shape: Shape) -> Result<Puzzle> {
        let given =
            |&mark: &Mark| if let Mark::Set(_) | Mark::Played = mark { Mark::Blank } else { mark };
        let givens = grid(&marks.iter().map(given).collect::<Vec<_>>(), shape, self.first)?;
        if self.givens_only || marks.contains(&Mark::Played) {
            return Ok(givens.into());
        }
        let open = Puzzle::from(givens).candidates();
        let mask =
            |(mark, &open): (&Mark, &u32)| if let Mark::Set(set) = *mark { set } else { open };
        Ok(Candidates::new(shape, &marks.iter().zip(open.masks()).map(mask).collect::<Vec<_>>())?
            .into())
    }

    /// Handles a wrong number of cells. A puzzle that was saved as a number has lost its leading zeros.
    #[cold]
    fn padded(&self, marks: &[Mark]) -> Result<Puzzle> {
        let (found, expected) = (marks.len(), self.shape.cells());
        if matches!(marks, [Mark::Number(1..), ..])
            && (expected / 2..expected).contains(&found)
            && marks.iter().all(|mark| matches!(mark, Mark::Number(..=9)))
        {
            let padded = [&vec![Mark::Blank; expected - found], marks].concat();
            match grid(&padded, self.shape, self.first) {
                Ok(grid) if self.pad_zeros => return Ok(grid.into()),
                Ok(grid) if grid.clash().is_none() => bail!(
                    "{found} digits, {expected} expected; if leading zeros were lost, \
                     --pad-zeros reads it as {grid}"
                ),
                _ => {}
            }
        }
        let plural = if found == 1 { "" } else { "s" };
        match side_of(marks) {
            Some(side) => bail!(
                "{found} cells, {expected} expected; if it is a {side}x{side} grid, give it a file \
                 of its own, or use --box"
            ),
            None => bail!("{found} cell{plural}, {expected} expected"),
        }
    }
}

fn lacks_last_cell(marks: &[Mark]) -> bool {
    let zeros = |marks: &[Mark]| marks.iter().filter(|&&mark| mark == Mark::Number(0)).count();
    matches!(marks, [others @ .., Mark::Blank] if !others.contains(&Mark::Blank) && zeros(others).pow(2) > marks.len())
}

fn grid(marks: &[Mark], shape: Shape, first: FirstDigit) -> Result<Grid> {
    let (mut grid, side) = (Grid::empty(shape), shape.side());
    for (place, (cell, &mark)) in grid.cells_mut().iter_mut().zip(marks).enumerate() {
        *cell = first.digit(mark, side).ok_or_else(|| {
            let cause = match mark {
                Mark::Number(number) => format!("{number} is no digit of this {side}x{side} grid"),
                Mark::Letter(letter) => {
                    format!("letter {} is neither digit nor blank", char::from(letter))
                }
                Mark::Unknown(symbol) if symbol != char::REPLACEMENT_CHARACTER => {
                    format!("{symbol:?} is neither digit nor blank")
                }
                _ => "neither digit nor blank".into(),
            };
            Error::new(cause).at(format_args!("cell {}", place + 1))
        })?;
    }
    Ok(grid)
}

/// The grid, if it is too much like a puzzle to be a piece of a larger one: no digit clashes, and
/// at most one is unused.
fn plausible_grid(marks: &[Mark]) -> Option<Grid> {
    let shape = Shape::with_side(side_of(marks)?).ok()?;
    let grid = grid(marks, shape, FirstDigit::One).ok()?;
    let used = grid.cells().iter().fold(0u32, |used, digit| used | 1 << digit) >> 1;
    (grid.clash().is_none() && used.count_ones() as usize + 1 >= shape.side()).then_some(grid)
}

fn commonest_side(sample: &[Vec<Mark>]) -> usize {
    let sides: Vec<usize> = sample.iter().filter_map(|marks| side_of(marks)).collect();
    let rank =
        |&side: &usize| (sides.iter().filter(|&&other| other == side).count(), side == 9, side);
    sides.iter().copied().max_by_key(rank).unwrap_or_else(|| {
        // No grid is sound, so name the size that the first is nearest to.
        let cells = sample.first().map_or(81, Vec::len);
        let near = |side: &usize| cells.abs_diff(side * side) <= side / 4;
        [4, 6, 12, 16, 25].into_iter().find(near).unwrap_or(9)
    })
}

fn first_digit(sample: &[&[Mark]], side: usize) -> FirstDigit {
    let most = |test: &dyn Fn(&[Mark]) -> bool| {
        sample.iter().filter(|marks| test(marks)).count() * 2 > sample.len()
    };
    let count =
        |marks: &[Mark], number| marks.iter().filter(|&&mark| mark == Mark::Number(number)).count();
    let has_blank = |marks: &[Mark]| marks.iter().any(|mark| mark.is_blank());
    let fits = |marks: &[Mark], first: FirstDigit| {
        marks.iter().all(|&mark| first.digit(mark, side).is_some())
    };
    // Zeros that never share a row or a column are placed like a digit.
    let zeros_apart = |marks: &[Mark]| {
        let zeros = || (0..marks.len()).filter(|&cell| marks[cell] == Mark::Number(0));
        let lines = |line: &dyn Fn(usize) -> usize| {
            zeros().fold(0u32, |lines, cell| lines | 1 << line(cell))
        };
        let counts = [lines(&|cell| cell / side), lines(&|cell| cell % side)].map(u32::count_ones);
        counts == [zeros().count() as u32; 2]
    };
    if most(&|marks| is_lettered(marks) && fits(marks, FirstDigit::A)) {
        FirstDigit::A
    } else if most(&|marks| {
        let too_many = count(marks, 1) > 2 * side && count(marks, 1) < marks.len();
        let too_high = !fits(marks, FirstDigit::One) && count(marks, 1) != side;
        !has_blank(marks)
            && count(marks, 0) == 0
            && (too_many || too_high)
            && fits(marks, FirstDigit::Two)
    }) {
        FirstDigit::Two
    } else if most(&|marks| fits(marks, FirstDigit::Zero) && zeros_apart(marks))
        && sample.iter().any(|marks| count(marks, 0) > 0 && (has_blank(marks) || side > 9))
    {
        FirstDigit::Zero
    } else {
        FirstDigit::One
    }
}

/// Spreadsheets keep 15 digits of a number and write zeros for the rest. Says so if that has
/// happened to all these fields.
pub(super) fn check_digits_kept<'a>(fields: impl Iterator<Item = &'a [u8]>, hints: &Hints) -> bool {
    let (mut count, mut was_full) = (0, false);
    for field in fields {
        let text = to_text(field);
        let digits = text.trim().trim_matches('0');
        if text.trim().len() < 64
            || !(7..=15).contains(&digits.len())
            || !digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            return false;
        }
        (count, was_full) = (count + 1, was_full || digits.len() == 15 && !digits.contains('0'));
    }
    if count > 1 || was_full {
        hints.remark(
            "the grids are all zeros after 15 digits: a spreadsheet took them for numbers; \
             export them again, as text",
            true,
        );
    }
    count > 1 || was_full
}
