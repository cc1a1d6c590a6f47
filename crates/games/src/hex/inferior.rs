//! Dead, captured, vulnerable and dominated cells, read off each player's [`PlayerGraph`].
//!
//! A cell whose neighbours are all adjacent to one another is on no shortest chain, so it is *dead*:
//! its colour cannot change the winner. If they would be but for one of them, the cell is
//! *vulnerable*: that one neighbour, its *killer*, answers a move there. Two cells that kill each
//! other are *captured* by the opponent. These tests include all the patterns on a cell's ring of
//! six (Hayward and van Rijswijck, Björnsson et al.), and see along groups as well.
//!
//! Each fact stays true when stones of either colour are added elsewhere, so a proof may use it.

use ludograph_base::bits::BitSet;

use super::bitboard::{Player, Stones};
use super::graph::PlayerGraph;

pub(super) enum CellStatus<const W: usize> {
    Dead,
    /// The opponent kills the cell with any one of these.
    Vulnerable(BitSet<W>),
    Live,
}

/// What `cell` is worth to the player whose graph this is.
#[inline(always)]
pub(super) fn status<const W: usize>(graph: &PlayerGraph<W>, cell: usize) -> CellStatus<W> {
    let around = graph.around(cell);
    let (first, second) = (graph.liberties[0], graph.liberties[1]);
    if (first | second).contains(cell) {
        // The edge is a neighbour too, and cannot be the killer.
        let inward = around - if first.contains(cell) { first } else { second };
        return match inward.len() {
            _ if (first & second).contains(cell) => CellStatus::Live,
            0 => CellStatus::Dead,
            1 => CellStatus::Vulnerable(inward),
            _ => CellStatus::Live,
        };
    }
    // A killer belongs to every pair of neighbours that are not adjacent.
    let mut killers = !BitSet::EMPTY;
    for neighbour in around {
        let apart = (around - graph.around(neighbour)).without(neighbour);
        killers &= match apart.len() {
            0 => killers,
            1 => apart.with(neighbour),
            _ => BitSet::single(neighbour),
        };
        if killers.is_empty() {
            return CellStatus::Live;
        }
    }
    if killers == !BitSet::EMPTY { CellStatus::Dead } else { CellStatus::Vulnerable(killers) }
}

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
            let mut to_check = (near | geometry.spread(near)) & graph.empty;
            while let Some(cell) = to_check.pop_first() {
                let lost = match status(graph, cell) {
                    CellStatus::Live => continue,
                    CellStatus::Dead => BitSet::single(cell),
                    CellStatus::Vulnerable(killers) => {
                        let Some(partner) = partner(graph, cell, killers) else { continue };
                        let pair = BitSet::single(cell).with(partner);
                        captured[opponent as usize] |= pair;
                        pair
                    }
                };
                // One at a time, since two fills that are each sound may not be so together.
                for cell in lost {
                    to_check |= graph.around(cell);
                }
                graph.empty -= lost;
                to_check &= graph.empty;
                stones.of[opponent as usize] |= lost;
                unseen[opponent as usize] |= lost;
            }
        }
        player = opponent;
    }
    captured
}

/// The one of `killers` that `cell` kills in turn.
#[inline(always)]
fn partner<const W: usize>(
    graph: &PlayerGraph<W>,
    cell: usize,
    killers: BitSet<W>,
) -> Option<usize> {
    for killer in killers {
        if matches!(status(graph, killer), CellStatus::Vulnerable(back) if back.contains(cell)) {
            return Some(killer);
        }
    }
    None
}

/// The cells that are at least as good as `cell` for either player, because in this graph they are
/// adjacent to all that it is.
#[inline(always)]
pub(super) fn dominators<const W: usize>(graph: &PlayerGraph<W>, cell: usize) -> BitSet<W> {
    let mut found = graph.empty.without(cell);
    for &edge in &graph.liberties[..2] {
        if edge.contains(cell) {
            found &= edge;
        }
    }
    for neighbour in graph.around(cell) {
        found &= graph.around(neighbour).with(neighbour);
    }
    found
}
