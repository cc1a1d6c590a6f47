//! Patterns that a puzzle with one solution must avoid.
//!
//! Take cells with two candidates each, every candidate appearing twice in each of its houses.
//! Swapping them all turns one solution into another. So where cells would form such a pattern but
//! for a few more candidates, the escapes, one of those is true.

use ludograph_base::bits::ones;

use super::board::{Board, digits_of, is_pair, is_single};
use super::sets::{live, marks_in, tight_sets};
use super::step::{Argument, Easiest, Escape, Step};
use super::technique::Technique;

/// Longer loops hardly occur, and on large grids the search for them would not end.
const LONGEST_LOOP: usize = 14;

struct Pattern<'a> {
    board: &'a Board,
    cells: &'a [usize],
    /// The two digits of a loop; none for a grave.
    pair: u32,
    /// The cells that have escapes, and those digits.
    escapes: &'a [(usize, u32)],
}

/// Unique rectangles and loops: cells that share two digits, two cells to a house.
pub(super) fn loops(board: &Board, found: &mut Easiest<Step>) {
    let mut search = LoopSearch { board, pair: 0, cells: Vec::new(), escapes: Vec::new(), found };
    for (start, &pair) in board.marks.iter().enumerate().filter(|(_, marks)| is_pair(**marks)) {
        search.pair = pair;
        search.add(start, 0, 0);
    }
}

struct LoopSearch<'a> {
    board: &'a Board,
    pair: u32,
    cells: Vec<usize>,
    escapes: Vec<(usize, u32)>,
    found: &'a mut Easiest<Step>,
}

impl LoopSearch<'_> {
    /// Adds a cell. `once` and `twice` are the houses that hold so many cells already.
    fn add(&mut self, cell: usize, once: u128, twice: u128) {
        let (board, pair) = (self.board, self.pair);
        let (houses, extra) = (board.geometry.house_bits[cell], board.marks[cell] & !pair);
        let usable = match extra {
            // Each loop is met once, from its first cell without an escape.
            0 => self.cells.first().is_none_or(|&start| start < cell),
            _ if self.escapes.len() < 2 => true,
            _ => is_single(self.escapes.iter().fold(extra, |all, escape| all | escape.1)),
        };
        if !usable || houses & twice != 0 || self.cells.contains(&cell) {
            return;
        }
        let (once, twice) = (once ^ houses, twice | once & houses);
        self.cells.push(cell);
        self.escapes.extend((extra != 0).then_some((cell, extra)));
        if once == 0 {
            Pattern { board, cells: &self.cells, pair, escapes: &self.escapes }.use_it(self.found);
        } else if self.cells.len() < LONGEST_LOOP {
            // Boxes come last and leave the fewest ways to go on.
            let house = once.ilog2() as usize;
            let both = ones(pair).fold(!0, |both, digit| both & board.places_in(house)[digit]);
            board.geometry.cells(house, both).for_each(|next| self.add(next, once, twice));
        }
        self.cells.pop();
        self.escapes.pop_if(|_| extra != 0);
    }
}

/// The bivalue universal grave: the pattern is all the blank cells.
pub(super) fn grave(board: &Board, found: &mut Easiest<Step>) {
    let (geometry, side) = (board.geometry, board.geometry.side);
    let is_crowded = |cell: &usize| board.marks[*cell] != 0 && !is_pair(board.marks[*cell]);
    // A digit is an escape if, in some house, it has a third place and no other crowded one.
    let is_escape = |cell: usize, digit: usize| {
        geometry.homes[cell].iter().any(|home| {
            let places = board.places_in(home.house)[digit];
            let mut others = geometry.cells(home.house, places & !home.positions);
            !is_pair(places) && !others.any(|other| is_crowded(&other))
        })
    };
    let mut marks = board.marks.clone();
    for cell in (0..marks.len()).filter(is_crowded) {
        marks[cell] = ones(marks[cell]).filter(|&d| !is_escape(cell, d)).map(|d| 1 << d).sum();
        if !is_pair(marks[cell]) {
            return;
        }
    }
    let cells: Vec<usize> = (0..marks.len()).filter(|&cell| board.marks[cell] != 0).collect();
    let twice_or_never = |house: usize, digit: usize| {
        let holders =
            geometry.cells(house, board.blanks[house]).filter(|&c| marks[c] >> digit & 1 != 0);
        matches!(holders.count(), 0 | 2)
    };
    if (0..3 * side).all(|house| (0..side).all(|digit| twice_or_never(house, digit))) {
        let extras = cells.iter().map(|&cell| (cell, board.marks[cell] ^ marks[cell]));
        let escapes: Vec<_> = extras.filter(|escape| escape.1 != 0).collect();
        Pattern { board, cells: &cells, pair: 0, escapes: &escapes }.use_it(found);
    }
}

impl Pattern<'_> {
    /// A step without its eliminations, for an argument that brings in so many `others` cells.
    fn step(&self, then: Escape, others: usize) -> Step {
        let grade = match (self.pair, self.cells.len()) {
            (0, _) => {
                Technique::BivalueGrave.grade_plus(usize::from(then != Escape::OneCell) + others)
            }
            (_, 4) => Technique::UniqueRectangle.grade_plus(others),
            (_, 6) => Technique::UniqueLoop.grade_plus(others),
            (_, 8) => Technique::UniqueLoop.grade_plus(others + 1),
            _ => Technique::UniqueLoop.grade_plus(others + 4),
        };
        let of_cell = |&(cell, digits): &(usize, u32)| self.board.among([cell].into_iter(), digits);
        let escapes = self.escapes.iter().flat_map(of_cell).collect();
        let mut cells = self.cells.to_vec();
        cells.sort_unstable();
        let argument = Argument::Uniqueness { escapes, then };
        Step { cells, digits: digits_of(self.pair), argument, ..Step::new(grade) }
    }

    fn use_it(&self, found: &mut Easiest<Step>) {
        let board = self.board;
        let cells: Vec<usize> = self.escapes.iter().map(|escape| escape.0).collect();
        let digits = self.escapes.iter().fold(0, |all, escape| all | escape.1);
        match cells[..] {
            [] => {}
            [cell] => {
                let eliminations = board.among([cell].into_iter(), !digits);
                found.add(Step { eliminations, ..self.step(Escape::OneCell, 0) });
            }
            [first, ..] => {
                if is_single(digits) {
                    let eliminations = board.seeing_all(&cells, digits.trailing_zeros() as usize);
                    found.add(Step { eliminations, ..self.step(Escape::OneDigit, 0) });
                }
                for (kind, home) in board.geometry.homes[first].iter().enumerate() {
                    let homes = cells.iter().map(|&cell| board.geometry.homes[cell][kind]);
                    if homes.clone().all(|other| other.house == home.house) {
                        let positions = homes.map(|other| other.positions).sum();
                        self.naked(home.house, positions, digits, found);
                        if cells.len() == 2 {
                            self.hidden(home.house, positions, digits, found);
                        }
                    }
                }
            }
        }
    }

    /// The cells with escapes act as one cell that holds only the escapes.
    fn naked(&self, house: usize, positions: u32, escapes: u32, found: &mut Easiest<Step>) {
        let (board, geometry) = (self.board, self.board.geometry);
        let (marks, rest) = (marks_in(board, house), board.blanks[house] & !positions);
        for others in 1..=4 {
            tight_sets(&marks, rest, others, (escapes, others + 1), &mut |chosen, digits| {
                let eliminations = board.among(geometry.cells(house, rest & !chosen), digits);
                if !eliminations.is_empty() {
                    let cells = geometry.cells(house, chosen).collect();
                    let then = Escape::Naked { cells, digits: digits_of(digits) };
                    let houses = vec![geometry.houses[house]];
                    found.add(Step { houses, eliminations, ..self.step(then, others) });
                }
            });
        }
    }

    /// One of two cells takes an escape, so between them they take at most one other digit.
    fn hidden(&self, house: usize, positions: u32, escapes: u32, found: &mut Easiest<Step>) {
        let (board, geometry) = (self.board, self.board.geometry);
        let places = board.places_in(house);
        for others in 0..=3 {
            let from = live(places) & !escapes;
            tight_sets(places, from, others + 1, (positions, others + 2), &mut |digits, all| {
                let cells: Vec<usize> = geometry.cells(house, all & !positions).collect();
                let mut eliminations = board.among(cells.iter().copied(), !digits);
                for &(cell, own) in self.escapes {
                    eliminations.extend(board.among([cell].into_iter(), !digits & !own));
                }
                if !eliminations.is_empty() {
                    let then = Escape::Hidden { cells, digits: digits_of(digits) };
                    let houses = vec![geometry.houses[house]];
                    found.add(Step { houses, eliminations, ..self.step(then, others) });
                }
            });
        }
    }
}
