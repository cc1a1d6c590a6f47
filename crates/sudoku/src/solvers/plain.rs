//! Backtracking without deduction: a cell may take any digit that its houses do not hold yet.

use super::houses::{Blank, HouseTable, Used, digit_of};
use super::tally::{Flow, Tally};
use super::{End, Observer};
use crate::Puzzle;

struct Backtracker<'a, 'b, O: ?Sized> {
    table: &'a HouseTable,
    used: Used,
    cells: Vec<u8>,
    tally: &'a mut Tally<'b>,
    observer: &'a mut O,
}

/// Takes the blanks in order, or with `FEWEST` one with the fewest candidates first.
pub(super) fn solve<const FEWEST: bool>(
    table: &HouseTable,
    puzzle: &Puzzle,
    tally: &mut Tally,
    observer: &mut (impl Observer + ?Sized),
) -> Flow {
    let (mut cells, mut blanks) = (Vec::new(), Vec::new());
    let Some(used) = table.split(puzzle, &mut cells, &mut blanks) else { return Ok(()) };
    Backtracker { table, used, cells, tally, observer }.fill::<FEWEST>(&mut blanks)
}

impl<O: Observer + ?Sized> Backtracker<'_, '_, O> {
    fn fill<const FEWEST: bool>(&mut self, blanks: &mut [Blank]) -> Flow {
        self.tally.node()?;
        if blanks.is_empty() {
            return self.tally.solution(|cells| cells.copy_from_slice(&self.cells));
        }
        if FEWEST {
            blanks.swap(0, self.fewest(blanks));
        }
        let Blank { cell, houses, .. } = blanks[0];
        let mut candidates = self.candidates(&blanks[0]);
        while candidates != 0 {
            let bit = candidates & candidates.wrapping_neg();
            candidates ^= bit;
            self.tally.guesses += u64::from(candidates != 0);
            if self.observer.place(cell.into(), digit_of(bit)).is_break() {
                return Err(End::GaveUp);
            }
            self.cells[usize::from(cell)] = digit_of(bit);
            self.used.toggle(houses, bit);
            self.fill::<FEWEST>(&mut blanks[1..])?;
            self.used.toggle(houses, bit);
            self.observer.undo(cell.into());
        }
        Ok(())
    }

    #[inline]
    fn candidates(&self, blank: &Blank) -> u32 {
        blank.allowed & !self.used.around(blank.houses)
    }

    #[inline]
    fn fewest(&self, blanks: &[Blank]) -> usize {
        let mut best = u32::MAX;
        for (index, blank) in blanks.iter().enumerate() {
            let candidates = self.table.count(self.candidates(blank));
            if candidates <= 1 {
                return index;
            }
            best = best.min(candidates << 16 | index as u32);
        }
        usize::from(best as u16)
    }
}
