//! Fills the dead and captured cells of a Hex position.

use ludograph_base::bits::BitSet;

use super::bitboard::{Player, Stones};
use crate::connection::Topology;
use crate::connection::graph::PlayerGraph;
use crate::connection::inferior::give_up_useless;

/// Fills dead and captured cells until none is left or a player has a chain. Returns the cells that
/// each player captured, which a proof that the player wins must keep in its carrier.
///
/// The position is taken to have been filled before the stones of `changed` were added.
#[inline(always)]
pub(super) fn fill<const W: usize>(
    stones: &mut Stones<W>,
    graph: &mut PlayerGraph<W>,
    changed: BitSet<W>,
) -> [BitSet<W>; 2] {
    let mut captured = [BitSet::EMPTY; 2];
    let mut unseen = [changed; 2];
    let mut player = Player::Mover;
    while !(unseen[0] | unseen[1]).is_empty() {
        let opponent = player.other();
        let added = std::mem::take(&mut unseen[player as usize]);
        if !added.is_empty() {
            if stones.has_won(player) {
                break;
            }
            graph.build(stones, player);
            let geometry = stones.geometry;
            let own = stones.of[player as usize];
            let mut near = geometry.spread(added);
            near |= geometry.spread(geometry.flood(near, own));
            let to_check = (near | geometry.spread(near)) & graph.empty;
            let lost = give_up_useless(graph, to_check, &mut captured[opponent as usize]);
            stones.of[opponent as usize] |= lost;
            unseen[opponent as usize] |= lost;
        }
        player = opponent;
    }
    captured
}
