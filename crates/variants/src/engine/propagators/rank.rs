//! The order of rows and columns when they are read as numbers.
//!
//! Each edge of the grid holds every digit once, so exactly four lines start with any digit, one
//! from each edge. A rank therefore gives its line's first digit, and how many of three rivals are
//! smaller.

use std::rc::Rc;

use super::Propagate;
use crate::engine::board::{Board, Deduction, require};
use crate::engine::digits::{bit, highest, lowest, span};
use crate::geometry::Cell;

/// The lines that start at each of the four edges.
type Views = [Vec<Vec<Cell>>; 4];

pub(in crate::engine) struct FullRank {
    views: Rc<Views>,
    line: Vec<Cell>,
    rank: i32,
    may_tie: bool,
    /// The other clued lines with the same first digit, and whether each is smaller.
    known: Vec<(Vec<Cell>, bool)>,
}

impl FullRank {
    pub(in crate::engine) fn new(
        views: Rc<Views>,
        (line, rank): (&[Cell], i32),
        may_tie: bool,
        clues: &[(&[Cell], i32)],
    ) -> Self {
        let rivals = clues.iter().filter(|clue| (clue.1 + 3) / 4 == (rank + 3) / 4);
        let known = rivals.map(|&(line, other)| (line.to_vec(), other < rank)).collect();
        Self { views, line: line.to_vec(), rank, may_tie, known }
    }

    /// Whether a rival may be smaller, and whether it may be otherwise.
    fn sides<const W: usize>(&self, board: &Board<W>, rival: &[Cell]) -> [bool; 2] {
        let known = self.known.iter().find(|known| known.0 == rival).map(|known| known.1);
        let (rival, own, first) = (&rival[1..], &self.line[1..], bit((self.rank + 3) / 4));
        [
            known != Some(false) && may_precede(board, [rival, own], first, false),
            known != Some(true) && may_precede(board, [own, rival], first, self.may_tie),
        ]
    }
}

impl<const W: usize> Propagate<W> for FullRank {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let (first, smaller) = (bit((self.rank + 3) / 4), (self.rank as usize - 1) % 4);
        board.restrict(self.line[0].into(), first)?;
        let edges = || self.views.iter().filter(|lines| !lines.contains(&self.line));
        let mut options = [[false; 2]; 3];
        for (lines, options) in edges().zip(&mut options) {
            for rival in lines.iter().filter(|line| board.mask(line[0].into()) & first != 0) {
                let sides = self.sides(board, rival);
                *options = [options[0] | sides[0], options[1] | sides[1]];
            }
        }
        let must = options.iter().filter(|options| !options[1]).count();
        let may = options.iter().filter(|options| options[0]).count();
        require((must..=may).contains(&smaller))?;
        for (lines, options) in edges().zip(options) {
            let either = options == [true; 2];
            let below = options[0] && !(either && must == smaller);
            let above = options[1] && !(either && may == smaller);
            for rival in lines {
                let start = usize::from(rival[0]);
                if board.mask(start) & first == 0 {
                    continue;
                }
                let sides = self.sides(board, rival);
                match (below && sides[0], above && sides[1]) {
                    (false, false) => board.restrict(start, !first)?,
                    _ if board.mask(start) != first => {}
                    (true, false) => order(board, &rival[1..], &self.line[1..], false)?,
                    (false, true) => order(board, &self.line[1..], &rival[1..], self.may_tie)?,
                    (true, true) => {}
                }
            }
        }
        Ok(())
    }
}

/// Whether the number `a` can be smaller than `b`, or else equal to it if it `may_tie`. Neither
/// holds a digit that is `taken` by the places before, in which the two are supposed to agree.
fn may_precede<const W: usize>(
    board: &Board<W>,
    [a, b]: [&[Cell]; 2],
    mut taken: u16,
    may_tie: bool,
) -> bool {
    for (a, b) in a.iter().zip(b).filter(|(a, b)| a != b).map(|(&a, &b)| (a.into(), b.into())) {
        let (low, high) = (board.mask(a) & !taken, board.mask(b) & !taken);
        if lowest(low) < highest(high) {
            return true;
        }
        if low & high == 0 || board.graph.peers(a).contains(b) {
            return false;
        }
        taken |= low & high;
    }
    may_tie
}

/// Makes the number `a` smaller than `b`, or else equal to it if it `may_tie`.
fn order<const W: usize>(board: &mut Board<W>, a: &[Cell], b: &[Cell], may_tie: bool) -> Deduction {
    for index in (0..a.len()).filter(|&index| a[index] != b[index]) {
        let (low, high) = (usize::from(a[index]), usize::from(b[index]));
        let may_equal = !board.graph.peers(low).contains(high)
            && may_precede(board, [&a[index + 1..], &b[index + 1..]], 0, may_tie);
        let gap = i32::from(!may_equal);
        board.restrict(low, span(1, highest(board.mask(high)) - gap))?;
        board.restrict(high, span(lowest(board.mask(low)) + gap, 16))?;
        if board.open.contains(low) || board.mask(low) != board.mask(high) {
            break;
        }
    }
    Ok(())
}

/// No two lines read the same.
pub(in crate::engine) struct NoTies(pub(in super::super) Rc<Views>);

impl<const W: usize> Propagate<W> for NoTies {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let solved = |line: &&Vec<Cell>| !line.iter().any(|&cell| board.open.contains(cell.into()));
        let lines: Vec<&Vec<Cell>> = self.0.iter().flatten().filter(solved).collect();
        let same = |(&a, &b): (&Cell, &Cell)| board.mask(a.into()) == board.mask(b.into());
        let tied =
            |index: usize| lines[..index].iter().any(|a| a.iter().zip(lines[index]).all(same));
        require(!(0..lines.len()).any(tied))
    }
}
