//! Recent proofs, kept as patterns that decide other positions too.
//!
//! A proof needs only its carrier and some of the winner's stones. So it holds in every position
//! where the winner has those stones and the loser has none in the carrier. Such positions abound:
//! a reply that refutes one move often refutes its siblings by the same lines. The transposition
//! table misses them all, as it compares whole boards.

use ludograph_base::bits::{BitSet, Processor, prevent_loop_vectorization};

use super::analysis::{Open, Proof};
use super::bitboard::{Geometry, Player, Stones};
use super::position::Size;
use crate::connection::Topology;

/// Every pattern of a list is tried at each position, so a list holds only the latest.
const CAPACITY: usize = 4096;
/// Patterns are tried this many at a time, with no branch between them.
const BLOCK: usize = 32;

/// One thread's patterns.
#[derive(Default)]
pub(super) struct Patterns<const W: usize> {
    /// By whether the board is wider than it is high, and by the winner.
    lists: [[PatternList<W>; 2]; 2],
    /// The patterns that fitted in the last search of a list, each as a proof.
    fitting: Vec<Proof<W>>,
}

/// The proofs of one winner on one board. An unused place needs every cell, and so fits nothing.
#[derive(Default)]
struct PatternList<const W: usize> {
    size: Option<Size>,
    /// The stones that the winner needs, and those together with the carrier.
    stones: Vec<[BitSet<W>; BLOCK]>,
    zones: Vec<[BitSet<W>; BLOCK]>,
    best: Vec<[Option<u16>; BLOCK]>,
    added: usize,
}

impl<const W: usize> Patterns<W> {
    pub(super) fn clear(&mut self) {
        self.lists.as_flattened_mut().iter_mut().for_each(|list| list.size = None);
    }

    fn list_index(stones: &Stones<W>) -> usize {
        usize::from(stones.geometry.size.columns() > stones.geometry.size.rows())
    }

    pub(super) fn add(&mut self, stones: &Stones<W>, proof: &Proof<W>) {
        if proof.carrier.is_empty() {
            return;
        }
        let list = &mut self.lists[Self::list_index(stones)][proof.winner as usize];
        if list.size.replace(stones.geometry.size) != Some(stones.geometry.size) {
            list.added = 0;
            list.stones.clear();
            list.zones.clear();
            list.best.clear();
        }
        let (block, place) = (list.added % CAPACITY / BLOCK, list.added % BLOCK);
        if block == list.stones.len() {
            list.stones.push([!BitSet::EMPTY; BLOCK]);
            list.zones.push([!BitSet::EMPTY; BLOCK]);
            list.best.push([None; BLOCK]);
        }
        let needed = needed_stones(stones, proof);
        list.stones[block][place] = needed;
        list.zones[block][place] = needed | proof.carrier;
        list.best[block][place] = proof.best.map(|cell| cell as u16);
        list.added += 1;
    }

    /// A proof of the position from patterns alone. If there is none, the opponent's threats are
    /// kept for [`narrow`](Self::narrow).
    pub(super) fn decide(&mut self, stones: &Stones<W>, processor: Processor) -> Option<Proof<W>> {
        for winner in Player::BOTH {
            self.find(stones, winner, processor);
            if let Some(&proof) = self.fitting.iter().min_by_key(|proof| proof.carrier.len()) {
                return Some(proof);
            }
        }
        // A threat is a win for the opponent if the mover passes.
        let passed = stones.pass();
        self.find(&passed, Player::Mover, processor);
        for threat in &mut self.fitting {
            threat.carrier = passed.geometry.transpose(threat.carrier);
        }
        self.narrow(&mut Open {
            moves: stones.empty(),
            carrier: BitSet::EMPTY,
            walled: BitSet::EMPTY,
        })
    }

    /// Drops the moves that fail to meet a threat in the position that was last left undecided.
    /// Returns the proof of a loss if no move is left.
    pub(super) fn narrow(&self, open: &mut Open<W>) -> Option<Proof<W>> {
        loop {
            // Greedily take the threat that adds few cells to the carrier and leaves few moves.
            let cost = |threat: &BitSet<W>| {
                2 * (*threat - open.carrier).len() + 3 * (*threat & open.moves).len()
            };
            let threats = self.fitting.iter().map(|threat| threat.carrier);
            let useful = threats.filter(|&threat| !open.moves.is_subset(threat));
            let Some(threat) = useful.min_by_key(cost) else { break };
            open.moves &= threat;
            open.carrier |= threat;
        }
        // A full board has no move either, whoever has won.
        (open.moves.is_empty() && !self.fitting.is_empty()).then(|| Proof::lost(open.carrier))
    }

    /// Sets `fitting` to the patterns of `winner` that fit, upright or after a half-turn.
    #[inline(never)]
    fn find(&mut self, stones: &Stones<W>, winner: Player, processor: Processor) {
        let (geometry, fitting) = (stones.geometry, &mut self.fitting);
        let list = &self.lists[Self::list_index(stones)][winner as usize];
        fitting.clear();
        if list.size != Some(geometry.size) {
            return;
        }
        let upright = [stones.of[winner as usize], stones.of[winner.other() as usize]];
        let turned = upright.map(|set| geometry.half_turn(set));
        processor.run_for::<W, _>(
            #[inline(always)]
            || {
                for (block, (needed, zones)) in list.stones.iter().zip(&list.zones).enumerate() {
                    prevent_loop_vectorization();
                    let mut any = false;
                    for place in 0..BLOCK {
                        any |= fits(needed[place], zones[place], upright)
                            | fits(needed[place], zones[place], turned);
                    }
                    if any {
                        list.gather(block, geometry, winner, [upright, turned], fitting);
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn fits<const W: usize>(needed: BitSet<W>, zone: BitSet<W>, [own, other]: [BitSet<W>; 2]) -> bool {
    ((needed - own) | (zone & other)).is_empty()
}

impl<const W: usize> PatternList<W> {
    #[inline(never)]
    fn gather(
        &self,
        block: usize,
        geometry: &Geometry<W>,
        winner: Player,
        [upright, turned]: [[BitSet<W>; 2]; 2],
        fitting: &mut Vec<Proof<W>>,
    ) {
        for (place, (&needed, &zone)) in
            self.stones[block].iter().zip(&self.zones[block]).enumerate()
        {
            let best = self.best[block][place].map(usize::from);
            let (zone, best) = if fits(needed, zone, upright) {
                (zone, best)
            } else if fits(needed, zone, turned) {
                (geometry.half_turn(zone), best.map(|cell| geometry.size.area() - 1 - cell))
            } else {
                continue;
            };
            // If the winner has the best move's cell already, the proof holds whoever moves.
            let carrier = zone - upright[0];
            fitting.push(Proof {
                winner,
                carrier,
                best: best.filter(|&cell| carrier.contains(cell)),
            });
        }
    }
}

/// Few of the winner's stones, which join the carrier's cells to one another and to the edges just
/// as all of them do.
fn needed_stones<const W: usize>(stones: &Stones<W>, proof: &Proof<W>) -> BitSet<W> {
    let (geometry, mut own) = (stones.geometry, stones.of[proof.winner as usize]);
    let mut edges = geometry.edges[proof.winner as usize].into_iter();
    let (beside_carrier, mut needed) = (geometry.spread(proof.carrier), BitSet::EMPTY);
    loop {
        let edge = edges.next();
        let Some(seed) = edge.or_else(|| (beside_carrier & own).first().map(BitSet::single)) else {
            return needed;
        };
        let mut group = geometry.flood(seed, own);
        own -= group;
        let liberties = (geometry.spread(group) & proof.carrier) - edge.unwrap_or_default();
        let Some(first) = liberties.first().filter(|_| edge.is_some() || liberties.len() > 1)
        else {
            continue;
        };
        for stone in group {
            let rest = group.without(stone);
            if group.contains(stone) && liberties.is_subset(geometry.spread(rest)) {
                let beside_first =
                    || (geometry.neighbours[first] & rest).first().into_iter().collect();
                let joined = geometry.flood(edge.unwrap_or_else(beside_first), rest);
                if liberties.is_subset(geometry.spread(joined)) {
                    group = joined;
                }
            }
        }
        needed |= group;
    }
}
