//! The two simplest pencil rules, and a guess in the first blank whenever they stall.
//!
//! A naked single is a cell with one candidate left. The unique missing candidate, the last blank
//! of a house, is always such a cell, so one loop applies both.

use super::houses::{Blank, HouseTable};
use super::marks::{Rules, is_open};

pub(super) struct Pencil<'a> {
    pub(super) table: &'a HouseTable,
    /// Cells down to one candidate, whose peers still hold it.
    pub(super) singles: Vec<u16>,
}

impl Rules for Pencil<'_> {
    fn start(&mut self, blanks: &[Blank]) {
        let singles = blanks.iter().filter(|blank| !is_open(blank.allowed));
        self.singles.extend(singles.map(|blank| blank.cell));
    }

    fn choose(&self, marks: &[u32], guessed: Option<usize>) -> Option<usize> {
        (guessed.unwrap_or(0)..marks.len()).find(|&cell| is_open(marks[cell]))
    }

    fn deduce(&mut self, marks: &mut [u32], guessed: Option<usize>) -> bool {
        if let Some(cell) = guessed {
            self.singles.clear();
            self.singles.push(cell as u16);
        }
        while let Some(cell) = self.singles.pop() {
            let bit = marks[usize::from(cell)];
            for &peer in self.table.peers(cell.into()) {
                let before = marks[usize::from(peer)];
                let left = before & !bit;
                marks[usize::from(peer)] = left;
                // Testing both at once makes one rare branch instead of two unpredictable ones.
                if (left != before) & !is_open(left) {
                    if left == 0 {
                        return false;
                    }
                    self.singles.push(peer);
                }
            }
        }
        true
    }
}
