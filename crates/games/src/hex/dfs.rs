//! Depth-first search over the mustplay, in order of electrical current, with proof carriers
//! (Hayward, Björnsson, Johanson, Kan, Po and van Rijswijck).

use ludograph_base::{Budget, OutOfBudget};

use super::analysis::{Analyzer, Open, Proof, Verdict};
use super::bitboard::Stones;
use super::dfpn::Dfpn;
use super::entry::{Entry, HexTable, ProofState};

pub(super) struct DepthFirst<'a, const W: usize> {
    pub(super) table: &'a HexTable<W>,
    pub(super) budget: &'a Budget<'a>,
    pub(super) searcher: &'a mut Dfpn<W>,
}

impl<const W: usize> DepthFirst<'_, W> {
    pub(super) fn prove(&mut self, stones: &Stones<W>) -> Result<Proof<W>, OutOfBudget> {
        if let Some(proof) = self.table.get(&stones.key()).and_then(Entry::proof) {
            return Ok(proof);
        }
        self.budget.check()?;
        let started = self.searcher.nodes;
        self.searcher.nodes += 1;
        let proof = match self.searcher.analyzer.analyse(stones) {
            Verdict::Solved(proof) => proof,
            Verdict::Open(open) => self.try_moves(stones, open)?,
        };
        let work = self.searcher.nodes - started;
        self.table.insert(&stones.key(), Entry { progress: ProofState::Solved(proof), work }, work);
        Ok(proof)
    }

    fn try_moves(
        &mut self,
        stones: &Stones<W>,
        mut open: Open<W>,
    ) -> Result<Proof<W>, OutOfBudget> {
        let Dfpn { analyzer, ranker, .. } = self.searcher;
        let passed = Analyzer::passed(stones, &open);
        for cell in ranker.by_current(analyzer, stones, open.moves) {
            if open.moves.contains(cell) {
                let child = self.searcher.analyzer.child(&passed, cell);
                if let Some(proof) = open.absorb(&child, &self.prove(&child.stones)?) {
                    return Ok(proof);
                }
            }
        }
        unreachable!("refuting the last move decides the position")
    }
}
