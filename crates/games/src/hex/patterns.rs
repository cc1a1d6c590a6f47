//! Recent proofs, kept as patterns that decide other positions too.
//!
//! A proof needs only its carrier and some of the winner's stones. So it holds in every position
//! where the winner has those stones and the loser has none in the carrier. Such positions abound:
//! a reply that refutes one move often refutes its siblings by the same lines. The transposition
//! table misses them all, as it compares whole boards.
//!
//! A pattern is a win for a player who moves *second*. A player who lacks just one of its stones
//! wins by moving first, on that cell, whichever stone the proof happened to place last.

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
    /// By whether the board is wider than it is high, as the winner sees it.
    lists: [PatternList<W>; 2],
    /// The patterns that fitted in the last search of a list, each as a proof for the mover.
    fitting: Vec<Proof<W>>,
}

/// The patterns of one board, in which the winner joins top to bottom. An unused place needs every
/// cell, and so fits nothing.
#[derive(Default)]
struct PatternList<const W: usize> {
    size: Option<Size>,
    /// The stones that the winner needs, and those together with the carrier.
    stones: Vec<[BitSet<W>; BLOCK]>,
    zones: Vec<[BitSet<W>; BLOCK]>,
    added: usize,
}

impl<const W: usize> Patterns<W> {
    pub(super) fn clear(&mut self) {
        self.lists.iter_mut().for_each(|list| list.size = None);
    }

    fn list_index(stones: &Stones<W>) -> usize {
        usize::from(stones.geometry.size.columns() > stones.geometry.size.rows())
    }

    pub(super) fn add(&mut self, stones: &Stones<W>, proof: &Proof<W>) {
        let best: BitSet<W> = proof.best.into_iter().collect();
        let (stones, carrier) = match proof.winner {
            Player::Mover => (&stones.with(Player::Mover, best), proof.carrier - best),
            Player::Opponent => (&stones.pass(), stones.geometry.transpose(proof.carrier)),
        };
        // A complete chain needs no carrier, and H-search sees it at once.
        if stones.has_won(Player::Mover) {
            return;
        }
        let list = &mut self.lists[Self::list_index(stones)];
        if list.size.replace(stones.geometry.size) != Some(stones.geometry.size) {
            list.added = 0;
            list.stones.clear();
            list.zones.clear();
        }
        let (block, place) = (list.added % CAPACITY / BLOCK, list.added % BLOCK);
        if block == list.stones.len() {
            list.stones.push([!BitSet::EMPTY; BLOCK]);
            list.zones.push([!BitSet::EMPTY; BLOCK]);
        }
        let needed = needed_stones(stones, carrier);
        list.stones[block][place] = needed;
        list.zones[block][place] = needed | carrier;
        list.added += 1;
    }

    /// A proof of the position from patterns alone. If there is none, the opponent's threats are
    /// kept for [`narrow`](Self::narrow).
    pub(super) fn decide(&mut self, stones: &Stones<W>, processor: Processor) -> Option<Proof<W>> {
        let size = |proof: &&Proof<W>| proof.carrier.len();
        self.find(stones, processor);
        if let Some(&proof) = self.fitting.iter().min_by_key(size) {
            return Some(proof);
        }
        // A threat is a win for the opponent if the mover passes.
        let passed = stones.pass();
        self.find(&passed, processor);
        for threat in &mut self.fitting {
            threat.carrier = passed.geometry.transpose(threat.carrier);
        }
        if let Some(full) =
            self.fitting.iter().filter(|threat| threat.best.is_none()).min_by_key(size)
        {
            return Some(Proof::lost(full.carrier));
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

    /// Sets `fitting` to the patterns by which the mover wins, upright or after a half-turn.
    #[inline(never)]
    fn find(&mut self, stones: &Stones<W>, processor: Processor) {
        let (geometry, fitting) = (stones.geometry, &mut self.fitting);
        let list = &self.lists[Self::list_index(stones)];
        fitting.clear();
        if list.size != Some(geometry.size) {
            return;
        }
        let upright = stones.of;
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
                        list.gather(block, geometry, upright, fitting);
                    }
                }
            },
        );
    }
}

/// Whether the opponent has no stone in the zone, and at most one needed stone is missing.
#[inline(always)]
fn fits<const W: usize>(needed: BitSet<W>, zone: BitSet<W>, [own, other]: [BitSet<W>; 2]) -> bool {
    let (mut faults, mut missing_earlier) = (0, 0);
    for word in 0..W {
        // Subtracting 1 clears the lowest bit, which is forgiven unless an earlier word had one.
        let missing = needed.0[word] & !own.0[word];
        faults |=
            missing & (missing.wrapping_sub(1) | missing_earlier) | zone.0[word] & other.0[word];
        missing_earlier |= if missing == 0 { 0 } else { !0 };
    }
    faults == 0
}

impl<const W: usize> PatternList<W> {
    #[inline(never)]
    fn gather(
        &self,
        block: usize,
        geometry: &Geometry<W>,
        stones: [BitSet<W>; 2],
        fitting: &mut Vec<Proof<W>>,
    ) {
        let turned = stones.map(|set| geometry.half_turn(set));
        let used = self.added.min(CAPACITY) - block * BLOCK;
        for (&needed, &zone) in self.stones[block].iter().zip(&self.zones[block]).take(used) {
            let mut keep = |needed: BitSet<W>, zone: BitSet<W>| {
                fitting.push(Proof::won(zone - stones[0], (needed - stones[0]).first()));
            };
            if fits(needed, zone, stones) {
                keep(needed, zone);
            }
            if fits(needed, zone, turned) {
                keep(geometry.half_turn(needed), geometry.half_turn(zone));
            }
        }
    }
}

/// Few of the mover's stones, which join the carrier's cells to one another and to the edges just
/// as all of them do.
fn needed_stones<const W: usize>(stones: &Stones<W>, carrier: BitSet<W>) -> BitSet<W> {
    let (geometry, mut own) = (stones.geometry, stones.of[Player::Mover as usize]);
    let mut edges = geometry.edges[Player::Mover as usize].into_iter();
    let (beside_carrier, mut needed) = (geometry.spread(carrier), BitSet::EMPTY);
    loop {
        let edge = edges.next();
        let Some(seed) = edge.or_else(|| (beside_carrier & own).first().map(BitSet::single)) else {
            return needed;
        };
        let mut group = geometry.flood(seed, own);
        own -= group;
        let liberties = (geometry.spread(group) & carrier) - edge.unwrap_or_default();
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
