//! The reference: the definition, with components and a memo.

use ludograph_base::bits::BitSet;
use ludograph_base::{Budget, OutOfBudget};

use super::Evaluator;
use super::board::Board;
use crate::table::Table;

/// Smaller components take less time to work out than to fetch from the table.
const MIN_REMEMBERED: usize = 5;

pub(super) struct MexSearch<'a, const W: usize> {
    pub(super) board: &'a Board<W>,
    pub(super) memo: &'a Table<[u64; W], u16>,
    pub(super) budget: &'a Budget<'a>,
    pub(super) nodes: u64,
}

impl<const W: usize> MexSearch<'_, W> {
    /// `seeds` meets every component.
    #[inline(always)]
    fn sum(&mut self, mut position: BitSet<W>, seeds: BitSet<W>) -> Result<u16, OutOfBudget> {
        let mut value = 0;
        while let Some(vertex) = (seeds & position).first() {
            let part = self.board.component(vertex, position, seeds & position);
            position -= part;
            value ^= match self.board.size(part) {
                ..=2 => 1,
                3..MIN_REMEMBERED => self.tiny(part),
                _ => self.memo.get(&part.0).map_or_else(|| self.search(part), Ok)?,
            };
        }
        Ok(value)
    }

    #[inline]
    fn tiny(&self, position: BitSet<W>) -> u16 {
        let reached = position.iter().fold(0u16, |reached, vertex| {
            let left = self.board.play(position, vertex);
            let size = self.board.size(left);
            reached | 1 << if size < 2 { size as u16 } else { self.tiny(left) }
        });
        reached.trailing_ones() as u16
    }

    fn search(&mut self, part: BitSet<W>) -> Result<u16, OutOfBudget> {
        if self.nodes.is_multiple_of(256) {
            self.budget.check()?;
        }
        let start = self.nodes;
        self.nodes += 1;
        for vertex in part {
            let left = self.board.play(part, vertex);
            if self.board.size(left) >= MIN_REMEMBERED {
                self.memo.prefetch(&left.0);
            }
        }
        let mut reached = BitSet::<W>::EMPTY;
        for vertex in part {
            let value = self.sum(self.board.play(part, vertex), self.board.near(vertex))?;
            reached.insert(value.into());
        }
        let value = (!reached).first().unwrap_or(64 * W) as u16;
        self.memo.insert(&part.0, value, self.nodes - start);
        Ok(value)
    }
}

impl<const W: usize> Evaluator for MexSearch<'_, W> {
    fn value(&mut self, after: Option<usize>) -> Result<u16, OutOfBudget> {
        let position = self.board.start(after);
        self.sum(position, position)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
