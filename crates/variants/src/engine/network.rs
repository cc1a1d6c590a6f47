//! The propagators of a puzzle, and the loop that runs them until nothing changes.

use ludograph_base::bits::{BitSet, Processor};

use super::board::{Board, Deduction};
use super::propagators::Propagator;

/// Propagators are numbered in the order of their coming, and a set of them is a word for each 64.
#[derive(Default)]
pub(super) struct Network<const W: usize> {
    propagators: Vec<Propagator<W>>,
    /// The cells of each propagator.
    pub(super) scopes: Vec<BitSet<W>>,
    words: Vec<Word<W>>,
    /// The propagator that found the last conflict, unless distinctness did.
    pub(super) culprit: Option<usize>,
    /// The cells that lost a candidate in the last propagation.
    pub(super) narrowed: BitSet<W>,
    processor: Processor,
}

/// Sets of 64 consecutive propagators.
struct Word<const W: usize> {
    /// Those that have to run.
    pending: u64,
    /// Those that wait until the others have nothing left to do.
    costly: u64,
    /// For each cell, those that have to run when it changes.
    watchers: [[u64; 64]; W],
}

impl<const W: usize> Network<W> {
    /// Adds a propagator, which is pending until it has run once.
    pub(super) fn add(&mut self, cells: BitSet<W>, propagator: Propagator<W>) {
        let (word, bit) = (self.propagators.len() / 64, 1 << (self.propagators.len() % 64));
        if word == self.words.len() {
            self.words.push(Word { pending: 0, costly: 0, watchers: [[0; 64]; W] });
        }
        let word = &mut self.words[word];
        word.pending |= bit;
        word.costly |= if propagator.is_costly() { bit } else { 0 };
        cells.iter().for_each(|cell| word.watchers.as_flattened_mut()[cell] |= bit);
        self.propagators.push(propagator);
        self.scopes.push(cells);
    }

    /// Removes candidates until no propagator and no house can remove more.
    #[inline(never)]
    pub(super) fn propagate(&mut self, board: &mut Board<W>) -> Deduction {
        (self.culprit, self.narrowed) = (None, BitSet::EMPTY);
        let result = self.processor.run(
            #[inline(always)]
            || self.reach_fixed_point(board),
        );
        if result.is_err() {
            self.narrowed |= board.changed;
            self.words.iter_mut().for_each(|word| word.pending = 0);
        }
        result
    }

    /// The cheap propagators come first, then the houses, and then the costly propagators.
    #[inline(always)]
    fn reach_fixed_point(&mut self, board: &mut Board<W>) -> Deduction {
        board.place_singles()?;
        let mut last = usize::MAX;
        loop {
            self.wake(board);
            let number = match self.next(last, false) {
                Some(number) => number,
                None if board.scan_houses()? => continue,
                None => match self.next(usize::MAX, true) {
                    Some(number) => number,
                    None => return Ok(()),
                },
            };
            (last, self.culprit) = (number, Some(number));
            let was_open = board.open;
            self.propagators[number].propagate(board)?;
            // A propagator's own changes wake it only if it has solved a cell. Its second run would
            // seldom find anything, but it must see its cells once they are all solved.
            if board.open == was_open {
                self.wake(board);
            }
            self.words[number / 64].pending &= !(1 << (number % 64));
            board.place_singles()?;
            self.culprit = None;
        }
    }

    /// Marks the propagators of the cells that have changed.
    #[inline(always)]
    fn wake(&mut self, board: &mut Board<W>) {
        let changed = std::mem::take(&mut board.changed);
        if changed.is_empty() {
            return;
        }
        self.narrowed |= changed;
        for word in &mut self.words {
            let mut pending = word.pending;
            for cell in changed.iter() {
                pending |= word.watchers.as_flattened()[cell];
            }
            word.pending = pending;
        }
    }

    /// The first pending propagator after `last`, going round to the start.
    #[inline(always)]
    fn next(&self, last: usize, may_be_costly: bool) -> Option<usize> {
        let (start, mut first) = (last.wrapping_add(1), None);
        for (index, word) in self.words.iter().enumerate() {
            let due = word.pending & if may_be_costly { !0 } else { !word.costly };
            let later = if index == start / 64 { due & !0 << (start % 64) } else { due };
            if index >= start / 64 && later != 0 {
                return Some(64 * index + later.trailing_zeros() as usize);
            } else if first.is_none() && due != 0 {
                first = Some(64 * index + due.trailing_zeros() as usize);
            }
        }
        first
    }
}
