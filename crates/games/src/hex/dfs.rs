//! Depth-first search over the mustplay, in order of electrical current, with proof carriers
//! (Hayward, Björnsson, Johanson, Kan, Po and van Rijswijck).

use ludograph_base::{Budget, OutOfBudget};

use super::analysis::{Analyst, Open, Proof, Verdict};
use super::dfpn::Searcher;
use super::entry::{Entry, Memory, Progress};
use super::layout::Stones;

pub(super) struct DepthFirst<'a, const W: usize> {
    pub(super) table: &'a Memory<W>,
    pub(super) budget: &'a Budget<'a>,
    pub(super) searcher: &'a mut Searcher<W>,
}

impl<const W: usize> DepthFirst<'_, W> {
    pub(super) fn prove(&mut self, stones: &Stones<W>) -> Result<Proof<W>, OutOfBudget> {
        if let Some(proof) = self.table.get(&stones.key()).and_then(Entry::proof) {
            return Ok(proof);
        }
        self.budget.check()?;
        let started = self.searcher.nodes;
        self.searcher.nodes += 1;
        let proof = match self.searcher.analyst.analyse(stones) {
            Verdict::Solved(proof) => proof,
            Verdict::Open(open) => self.try_moves(stones, open)?,
        };
        let work = self.searcher.nodes - started;
        self.table.insert(&stones.key(), Entry { progress: Progress::Solved(proof), work }, work);
        Ok(proof)
    }

    fn try_moves(
        &mut self,
        stones: &Stones<W>,
        mut open: Open<W>,
    ) -> Result<Proof<W>, OutOfBudget> {
        let Searcher { analyst, adviser, .. } = self.searcher;
        let passed = Analyst::passed(stones, &open);
        for cell in adviser.by_current(analyst, stones, open.moves) {
            if open.moves.contains(cell) {
                let child = self.searcher.analyst.child(&passed, cell);
                if let Some(proof) = open.absorb(&child, &self.prove(&child.stones)?) {
                    return Ok(proof);
                }
            }
        }
        unreachable!("refuting the last move decides the position")
    }
}
