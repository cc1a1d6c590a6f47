//! Bounds on how often each digit occurs in a set of cells, and the rules that come down to them.

use ludograph_base::bits::BitSet;

use super::Propagate;
use crate::engine::board::{Board, Deduction, require};
use crate::engine::digits::{bit, each, highest, lowest, select, span};
use crate::engine::graph::Graph;

/// The fewest and the most occurrences of each digit, indexed by the digit.
type Limits = [(usize, usize); 17];

/// Cells, split into cliques. A digit occurs at most once in each.
struct Tally<const W: usize> {
    cells: BitSet<W>,
    cliques: Vec<BitSet<W>>,
}

impl<const W: usize> Tally<W> {
    fn new(graph: &Graph<W>, cells: BitSet<W>) -> Self {
        Self { cells, cliques: graph.cliques(cells).collect() }
    }

    /// How often a digit has been placed, and how often it could occur.
    fn range(&self, board: &Board<W>, digit: i32) -> (usize, usize) {
        let places = board.places(digit) & self.cells;
        let possible = self.cliques.iter().filter(|clique| clique.intersects(places)).count();
        ((places - board.open).len(), possible)
    }

    /// Holds each of `digits` within its limits.
    fn enforce(&self, board: &mut Board<W>, digits: u16, limits: &Limits) -> Deduction {
        let open = self.cells & board.open;
        let (mut missing, mut wanted, mut takers) = (0, 0, BitSet::EMPTY);
        for digit in each(digits) {
            let (fewest, most) = limits[digit as usize];
            let places = board.places(digit) & self.cells;
            let placed = (places - open).len();
            if placed < fewest {
                missing += fewest - placed;
                wanted |= bit(digit);
                takers |= places & open;
            }
            let (placed, possible) = self.range(board, digit);
            require(placed <= most && fewest <= possible)?;
            if placed == most {
                board.eliminate(digit, self.cells & board.open)?;
            } else if possible == fewest {
                for &clique in self.cliques.iter().filter(|clique| clique.intersects(places)) {
                    board.confine(digit, clique)?;
                }
            } else if placed < fewest {
                board.confine(digit, self.cells & board.open)?;
            }
        }
        require(missing <= takers.len())?;
        if missing == takers.len() {
            takers.iter().try_for_each(|cell| board.restrict(cell, wanted))?;
        }
        Ok(())
    }
}

/// Fixed limits on some digits.
pub(in crate::engine) struct Counts<const W: usize> {
    tally: Tally<W>,
    digits: u16,
    limits: Limits,
}

impl<const W: usize> Counts<W> {
    /// Each of `bounds` is a digit with its fewest and most occurrences.
    pub(in crate::engine) fn new(
        graph: &Graph<W>,
        cells: BitSet<W>,
        bounds: impl Iterator<Item = (i32, usize, usize)>,
    ) -> Self {
        let (mut digits, mut limits) = (0, [(0, usize::MAX); 17]);
        for (digit, fewest, most) in bounds {
            let limit = &mut limits[digit as usize];
            *limit = (limit.0.max(fewest), limit.1.min(most));
            digits |= bit(digit);
        }
        Self { tally: Tally::new(graph, cells), digits, limits }
    }
}

impl<const W: usize> Propagate<W> for Counts<W> {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        self.tally.enforce(board, self.digits, &self.limits)
    }
}

/// Sets of cells that hold each digit equally often.
pub(in crate::engine) struct SameValues<const W: usize>(Vec<Tally<W>>);

impl<const W: usize> SameValues<W> {
    pub(in crate::engine) fn new(graph: &Graph<W>, parts: &[BitSet<W>]) -> Self {
        Self(parts.iter().map(|&part| Tally::new(graph, part)).collect())
    }
}

impl<const W: usize> Propagate<W> for SameValues<W> {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let digits = board.graph.geometry.all_digits();
        let mut limits = [(0, usize::MAX); 17];
        for digit in each(digits) {
            let limit = &mut limits[digit as usize];
            for (placed, possible) in self.0.iter().map(|part| part.range(board, digit)) {
                *limit = (limit.0.max(placed), limit.1.min(possible));
            }
        }
        self.0.iter().try_for_each(|part| part.enforce(board, digits, &limits))
    }
}

/// Each digit occurs as often as its value or not at all, so those that occur total the number of
/// cells.
pub(in crate::engine) struct Circles<const W: usize> {
    tally: Tally<W>,
    sets: Vec<u16>,
}

impl<const W: usize> Circles<W> {
    pub(in crate::engine) fn new(graph: &Graph<W>, cells: BitSet<W>) -> Self {
        let sets = graph.combinations().with_total(cells.len() as i32).collect();
        Self { tally: Tally::new(graph, cells), sets }
    }
}

impl<const W: usize> Propagate<W> for Circles<W> {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let digits = board.union(self.tally.cells);
        let placed = board.union(self.tally.cells - board.open);
        let possible = select(digits, |digit| self.tally.range(board, digit).1 >= digit as usize);
        let sets = self.sets.iter().filter(|&&set| set & !possible == 0 && placed & !set == 0);
        let (in_some, in_all) = sets.fold((0, digits), |(some, all), set| (some | set, all & set));
        require(in_some != 0)?;
        let mut limits = [(0, 0); 17];
        each(in_some).for_each(|digit| limits[digit as usize].1 = digit as usize);
        each(in_all).for_each(|digit| limits[digit as usize].0 = digit as usize);
        self.tally.enforce(board, digits, &limits)
    }
}

/// One cell counts the different digits in a set of cells.
pub(in crate::engine) struct CountDistinct<const W: usize> {
    counter: usize,
    tally: Tally<W>,
}

impl<const W: usize> CountDistinct<W> {
    pub(in crate::engine) fn new(graph: &Graph<W>, counter: usize, cells: BitSet<W>) -> Self {
        Self { counter, tally: Tally::new(graph, cells) }
    }
}

impl<const W: usize> Propagate<W> for CountDistinct<W> {
    fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        let Tally { cells, ref cliques } = self.tally;
        let (placed, possible) = (board.union(cells - board.open), board.union(cells));
        let new = each(possible & !placed).fold(BitSet::EMPTY, |set, d| set | board.places(d));
        let (new, known) = (new & cells, placed.count_ones() as i32);
        let must_be_new = new.iter().any(|cell| board.mask(cell) & placed == 0);
        let largest_clique = cliques.iter().map(|clique| clique.len() as i32).max().unwrap_or(0);
        let (by_cells, by_digits) = (known + new.len() as i32, possible.count_ones() as i32);
        let fewest = largest_clique.max(known + i32::from(must_be_new));
        board.restrict(self.counter, span(fewest, by_cells.min(by_digits)))?;
        let count = board.mask(self.counter);
        if highest(count) == known {
            new.iter().try_for_each(|cell| board.restrict(cell, placed))?;
        }
        if lowest(count) == by_cells {
            new.iter().try_for_each(|cell| board.restrict(cell, !placed))?;
        }
        if lowest(count) == by_digits {
            each(possible & !placed).try_for_each(|digit| board.confine(digit, cells))?;
        }
        Ok(())
    }
}
