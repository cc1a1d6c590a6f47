//! Search with nothing but the rules and the table: the reference for all the rest.

use ludograph_base::bits::BitSet;
use ludograph_base::{Budget, OutOfBudget};

use super::analysis::Proof;
use super::bitboard::{Player, Stones};
use super::entry::{Entry, HexTable, ProofState};
use crate::connection::Topology;

pub(super) struct Minimax<'a, const W: usize> {
    pub(super) table: &'a HexTable<W>,
    pub(super) budget: &'a Budget<'a>,
    pub(super) nodes: &'a mut u64,
}

impl<const W: usize> Minimax<'_, W> {
    /// Its proofs claim every empty cell.
    pub(super) fn prove(&mut self, stones: &Stones<W>) -> Result<Proof<W>, OutOfBudget> {
        let empty = stones.empty();
        if let Some(winner) = Player::BOTH.into_iter().find(|&player| stones.has_won(player)) {
            return Ok(Proof { winner, carrier: empty, best: None });
        }
        if let Some(proof) = self.table.get(&stones.key()).and_then(Entry::proof) {
            return Ok(proof);
        }
        let started = *self.nodes;
        *self.nodes += 1;
        if started.is_multiple_of(256) {
            self.budget.check()?;
        }
        let mut best = finishing_move(stones);
        let mut moves = from_the_centre(stones).into_iter();
        while let (None, Some(cell)) = (best, moves.next()) {
            let reply = self.prove(&stones.play(cell).canonical().0)?;
            best = (reply.winner == Player::Opponent).then_some(cell);
        }
        let proof = if best.is_some() { Proof::won(empty, best) } else { Proof::lost(empty) };
        let work = *self.nodes - started;
        self.table.insert(&stones.key(), Entry { progress: ProofState::Solved(proof), work }, work);
        Ok(proof)
    }
}

/// A move that completes the mover's chain.
pub(super) fn finishing_move<const W: usize>(stones: &Stones<W>) -> Option<usize> {
    let (geometry, own) = (stones.geometry, stones.of[Player::Mover as usize]);
    let beside = |edge: BitSet<W>| edge | geometry.spread(geometry.flood(edge, own));
    let [top, bottom] = geometry.edges[Player::Mover as usize];
    (beside(top) & beside(bottom) & stones.empty()).first()
}

fn from_the_centre<const W: usize>(stones: &Stones<W>) -> Vec<usize> {
    let size = stones.geometry.size;
    let mut cells: Vec<usize> = stones.empty().iter().collect();
    cells.sort_by_cached_key(|&index| {
        let cell = size.cell(index);
        let x = (2 * cell.column() + 1) as isize - size.columns() as isize;
        let y = (2 * cell.row() + 1) as isize - size.rows() as isize;
        x * x + x * y + y * y
    });
    cells
}
