//! Graphs so small that an array has a place for every subset of their vertices.

use ludograph_base::OutOfBudget;
use ludograph_graph::Graph;

use super::Evaluator;

pub(super) const MAX_SUBSET_VERTICES: usize = 14;

pub(super) struct SubsetSearch<'a> {
    /// The vertices that survive each move.
    survivors: [u16; 16],
    all: u16,
    /// Two to the power of each position's value, or 0 if it is not known yet.
    memo: &'a mut [u16],
    nodes: u64,
}

impl<'a> SubsetSearch<'a> {
    pub(super) fn new(graph: &Graph, misere: bool, memo: &'a mut Vec<u16>) -> Self {
        memo.clear();
        memo.resize(1 << graph.vertices(), 0);
        // In misère play the empty position is won, which the value 1 stands for.
        memo[0] = 1 << u16::from(misere);
        let mut survivors = [0; 16];
        for (vertex, set) in survivors.iter_mut().enumerate().take(graph.vertices()) {
            *set = !(graph.row(vertex)[0] as u16 | 1 << vertex);
            memo[1 << vertex] = 2 >> u16::from(misere);
        }
        Self { survivors, all: (1 << graph.vertices()) - 1, memo, nodes: 0 }
    }

    #[inline(always)]
    fn lookup(&mut self, position: u16) -> u16 {
        match self.memo[usize::from(position)] {
            0 => self.search(position),
            known => known,
        }
    }

    fn search(&mut self, position: u16) -> u16 {
        self.nodes += 1;
        let (mut moves, mut reached) = (position, 0);
        while moves != 0 {
            reached |= self.lookup(position & self.survivors[moves.trailing_zeros() as usize % 16]);
            moves &= moves - 1;
        }
        let least_missing = !reached & (reached + 1);
        self.memo[usize::from(position)] = least_missing;
        least_missing
    }
}

impl Evaluator for SubsetSearch<'_> {
    #[inline]
    fn value(&mut self, after: Option<usize>) -> Result<u16, OutOfBudget> {
        let position = self.all & after.map_or(!0, |vertex| self.survivors[vertex]);
        Ok(self.lookup(position).trailing_zeros() as u16)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
