//! The candidates at one node of the search, and the deductions that distinctness alone allows.

use ludograph_base::bits::{BitSet, ones};

use super::digits::{bit, lowest};
use super::graph::Graph;

/// A digit with more places than this in a house is seldom locked, and is not looked at.
const MAX_LOCKED: usize = 3;

/// The candidates admit no solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict;

pub(super) type Deduction = Result<(), Conflict>;

#[inline(always)]
pub(super) fn require(condition: bool) -> Deduction {
    if condition { Ok(()) } else { Err(Conflict) }
}

/// The candidates are held twice: by cell, which suits arithmetic, and by digit, which suits
/// distinctness. Arrays by digit are indexed from 0.
#[derive(Clone)]
pub(super) struct Board<'a, const W: usize> {
    pub(super) graph: &'a Graph<W>,
    masks: [[u16; 64]; W],
    places: [BitSet<W>; 16],
    /// The cells with several candidates.
    pub(super) open: BitSet<W>,
    /// The cells that have lost a candidate since the propagators were last told.
    pub(super) changed: BitSet<W>,
    /// The cells with one candidate, which their peers have not lost yet.
    singles: BitSet<W>,
    /// For each digit, the houses in which it has been placed.
    placed: [u64; 16],
    /// For each digit, the houses in which it has lost a place since they were last looked at.
    touched: [u64; 16],
}

impl<'a, const W: usize> Board<'a, W> {
    /// Removes the givens from their peers a whole digit at a time, which is several times faster
    /// than placing them one by one.
    #[inline(always)]
    pub(super) fn new(graph: &'a Graph<W>, candidates: &[u16]) -> Result<Self, Conflict> {
        require(!graph.overfull)?;
        let (side, all) = (graph.geometry.side(), graph.geometry.all_digits());
        let mut board = Self {
            graph,
            masks: [[0; 64]; W],
            places: [BitSet::EMPTY; 16],
            open: BitSet::EMPTY,
            changed: BitSet::below(candidates.len()),
            singles: BitSet::EMPTY,
            placed: [0; 16],
            touched: [0; 16],
        };
        let (mut blank, mut marked) = (BitSet::<W>::EMPTY, BitSet::<W>::EMPTY);
        for (cell, &mask) in candidates.iter().enumerate() {
            blank.0[cell / 64] |= u64::from(mask == all) << (cell % 64);
        }
        let mut barred = [BitSet::EMPTY; 16];
        for cell in (board.changed - blank).iter() {
            if candidates[cell].is_power_of_two() {
                let index = candidates[cell].trailing_zeros() as usize;
                board.places[index].insert(cell);
                board.placed[index] |= graph.houses_of(cell);
                barred[index] |= graph.peers(cell);
            } else {
                marked.insert(cell);
            }
        }
        for (index, &barred) in barred[..side].iter().enumerate() {
            board.places[index] = (board.places[index] | blank | marked) - barred;
            board.touched[index] = u64::MAX >> (64 - graph.houses.len());
            for cell in board.places[index].iter() {
                board.masks.as_flattened_mut()[cell] |= 1 << index;
            }
        }
        let mut filled = BitSet::EMPTY;
        for &places in &board.places[..side] {
            board.open |= filled & places;
            filled |= places;
        }
        require(filled == board.changed)?;
        board.singles = (blank | marked) - board.open;
        for cell in marked.iter() {
            board.restrict(cell, candidates[cell])?;
        }
        Ok(board)
    }

    /// A cell's candidates, of which there is always at least one.
    #[inline(always)]
    pub(super) fn mask(&self, cell: usize) -> u16 {
        self.masks.as_flattened()[cell]
    }

    /// The cells that may hold a digit.
    #[inline(always)]
    pub(super) fn places(&self, digit: i32) -> BitSet<W> {
        self.places[digit as usize - 1]
    }

    /// The digits that any of these cells may hold.
    #[inline(always)]
    pub(super) fn union(&self, cells: BitSet<W>) -> u16 {
        let mut union = 0;
        for cell in cells.iter() {
            union |= self.mask(cell);
        }
        union
    }

    /// Leaves a cell only those of its candidates that are in `allowed`.
    #[inline(always)]
    pub(super) fn restrict(&mut self, cell: usize, allowed: u16) -> Deduction {
        let (kept, lost) = (self.mask(cell) & allowed, self.mask(cell) & !allowed);
        if lost == 0 {
            return Ok(());
        }
        require(kept != 0)?;
        self.masks.as_flattened_mut()[cell] = kept;
        let (alone, houses) = (BitSet::single(cell), self.graph.houses_of(cell));
        for index in ones(lost.into()) {
            self.places[index % 16] -= alone;
            self.touched[index % 16] |= houses;
        }
        let single = if kept & (kept - 1) == 0 { alone } else { BitSet::EMPTY };
        self.changed |= alone;
        self.singles |= single;
        self.open -= single;
        Ok(())
    }

    /// Like [`restrict`](Self::restrict), for digits of which the cell is known to have some.
    pub(super) fn decide(&mut self, cell: usize, digits: u16) {
        self.restrict(cell, digits).expect("a guess splits the candidates of its cell");
    }

    /// Removes a digit from all these cells.
    #[inline(always)]
    pub(super) fn eliminate(&mut self, digit: i32, cells: BitSet<W>) -> Deduction {
        let (index, losers) = (digit as usize - 1, cells & self.places(digit));
        require(losers.is_subset(self.open))?;
        let (mut houses, mut singles) = (0, BitSet::EMPTY);
        for word in 0..W {
            let mut rest = losers.0[word];
            while rest != 0 {
                let place = rest.trailing_zeros() as usize;
                let kept = self.masks[word][place] & !bit(digit);
                self.masks[word][place] = kept;
                houses |= self.graph.houses_of(64 * word + place);
                singles.0[word] |= u64::from(kept & (kept - 1) == 0) << place;
                rest &= rest - 1;
            }
        }
        self.places[index] -= losers;
        self.touched[index] |= houses;
        self.changed |= losers;
        self.singles |= singles;
        self.open -= singles;
        Ok(())
    }

    /// One of `cells` holds the digit, so no cell that sees all its places among them does.
    #[inline(always)]
    pub(super) fn confine(&mut self, digit: i32, cells: BitSet<W>) -> Deduction {
        let mut homes = cells & self.places(digit);
        let first = homes.pop_first().ok_or(Conflict)?;
        if homes.is_empty() {
            return self.restrict(first, bit(digit));
        }
        let mut seeing = self.places(digit) & self.graph.peers(first);
        for home in homes.iter() {
            seeing &= self.graph.peers(home);
        }
        if seeing.is_empty() { Ok(()) } else { self.eliminate(digit, seeing) }
    }

    /// Removes the digit of each newly solved cell from its peers.
    #[inline(always)]
    pub(super) fn place_singles(&mut self) -> Deduction {
        while let Some(cell) = self.singles.pop_first() {
            let digit = lowest(self.mask(cell));
            self.placed[digit as usize - 1] |= self.graph.houses_of(cell);
            self.eliminate(digit, self.graph.peers(cell))?;
        }
        Ok(())
    }

    /// Finds hidden singles and locked candidates in the houses that have changed. Returns whether
    /// there was any house to look at.
    #[inline(always)]
    pub(super) fn scan_houses(&mut self) -> Result<bool, Conflict> {
        let mut looked = false;
        for index in 0..self.graph.geometry.side() {
            let mut houses = std::mem::take(&mut self.touched[index]) & !self.placed[index];
            looked |= houses != 0;
            while houses != 0 {
                let house = self.graph.houses[houses.trailing_zeros() as usize];
                houses &= houses - 1;
                if (house & self.places[index]).len() <= MAX_LOCKED {
                    self.confine(index as i32 + 1, house)?;
                    self.place_singles()?;
                    houses &= !self.placed[index];
                }
            }
        }
        Ok(looked)
    }
}
