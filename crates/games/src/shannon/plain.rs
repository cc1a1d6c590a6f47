//! The reference: the rules and a memo.

use ludograph_base::bits::BitSet;
use ludograph_base::{Budget, Meter, OutOfBudget};

use super::Player;
use super::board::{ProofTable, Side};

struct PlainShannon<'a, const W: usize> {
    short: &'a Side<W>,
    memo: &'a ProofTable<W>,
    meter: Meter<'a>,
    nodes: &'a mut u64,
}

/// The lowest move that wins for `first`.
pub(super) fn winning_move<const W: usize>(
    short: &Side<W>,
    first: Player,
    memo: &ProofTable<W>,
    budget: &Budget,
    nodes: &mut u64,
) -> Result<Option<usize>, OutOfBudget> {
    let mut search = PlainShannon { short, memo, meter: Meter::new(budget), nodes };
    search.winning_move([BitSet::EMPTY; 2], first)
}

impl<const W: usize> PlainShannon<'_, W> {
    /// The game must not be over.
    fn winning_move(
        &mut self,
        taken: [BitSet<W>; 2],
        mover: Player,
    ) -> Result<Option<usize>, OutOfBudget> {
        let key = ((taken[0].0, taken[1].0), mover as u8);
        if let Some((_, best)) = self.memo.get(&key) {
            return Ok((best as usize).checked_sub(1));
        }
        let (short, start) = (self.short, *self.nodes);
        *self.nodes += 1;
        let (mut best, mut moves) = (None, (short.playable - taken[0] - taken[1]).iter());
        while let (None, Some(vertex)) = (best, moves.next()) {
            self.meter.spend(short.neighbours.len())?;
            let mut next = taken;
            next[mover as usize].insert(vertex);
            let ends_game = match mover {
                Player::Short => short.joins(next[0]),
                Player::Cut => !short.joins(short.playable - next[1]),
            };
            let wins = ends_game || self.winning_move(next, mover.opponent())?.is_none();
            best = wins.then_some(vertex);
        }
        let packed = best.map_or(0, |vertex| vertex as u32 + 1);
        self.memo.insert(&key, ([0; W], packed), *self.nodes - start);
        Ok(best)
    }
}
