//! What can be seen in a position without searching it: who wins, or else which moves matter.
//!
//! Every claim comes with a *carrier*: the empty cells that the winner needs. The claim holds even
//! if the loser is given all the others. So a refuted move refutes every move outside the carrier
//! of its refutation, and the mover has lost once no move is left.

use ludograph_base::bits::{BitSet, Processor};

use super::bitboard::{Player, Stones};
use super::fill;
use crate::connection::carriers;
use crate::connection::graph::{EDGES, PlayerGraph};
use crate::connection::hsearch::Connections;
use crate::connection::{Topology, inferior};

/// Who wins a position, and with what.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof<const W: usize> {
    pub(super) winner: Player,
    pub(super) carrier: BitSet<W>,
    /// The mover's winning move. There is none if the mover loses, or wins whoever moves.
    pub(super) best: Option<usize>,
}

impl<const W: usize> Proof<W> {
    pub(super) fn won(carrier: BitSet<W>, best: Option<usize>) -> Self {
        Self { winner: Player::Mover, carrier, best }
    }

    pub(super) fn lost(carrier: BitSet<W>) -> Self {
        Self { winner: Player::Opponent, carrier, best: None }
    }
}

/// A position that is not yet decided.
#[derive(Clone, Copy, Debug)]
pub(super) struct Open<const W: usize> {
    /// If the mover wins at all, one of these wins.
    pub(super) moves: BitSet<W>,
    /// The cells that were needed to dismiss the other moves.
    pub(super) carrier: BitSet<W>,
    /// Regions that the opponent has already connected across, and so has in effect captured.
    pub(super) walled: BitSet<W>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Verdict<const W: usize> {
    Solved(Proof<W>),
    Open(Open<W>),
}

/// The position after a move, with its dead and captured cells filled. It is seen from the side of
/// the next player, and rotated by a half-turn if that makes it canonical.
#[derive(Clone, Copy)]
pub(super) struct Child<const W: usize> {
    pub(super) cell: usize,
    pub(super) stones: Stones<W>,
    half_turned: bool,
    /// What each of the parent's players captured, in the parent's cells.
    pub(super) captured: [BitSet<W>; 2],
}

impl<const W: usize> Open<W> {
    /// Applies the proof of a child. Returns the proof of this position if that decides it.
    #[inline]
    pub(super) fn absorb(&mut self, child: &Child<W>, proof: &Proof<W>) -> Option<Proof<W>> {
        let geometry = child.stones.geometry;
        let upright =
            if child.half_turned { geometry.half_turn(proof.carrier) } else { proof.carrier };
        let winner = proof.winner.other();
        let carrier = geometry.transpose(upright) | child.captured[winner as usize];
        if winner == Player::Mover {
            return Some(Proof::won(carrier.with(child.cell), Some(child.cell)));
        }
        self.moves &= carrier;
        self.carrier |= carrier;
        self.moves.is_empty().then(|| Proof::lost(self.carrier))
    }
}

/// Analyses one position after another, and keeps what it found of the last.
#[derive(Default)]
pub(super) struct Analyzer<const W: usize> {
    pub(super) processor: Processor,
    pub(super) graphs: [PlayerGraph<W>; 2],
    pub(super) connections: [Connections<W>; 2],
    /// The positions after the open moves, and perhaps after others.
    pub(super) children: Vec<Child<W>>,
    scratch: PlayerGraph<W>,
}

impl<const W: usize> Analyzer<W> {
    /// See [`fill::fill`].
    pub(super) fn fill(&mut self, stones: &mut Stones<W>, changed: BitSet<W>) -> [BitSet<W>; 2] {
        self.processor.run_for::<W, _>(
            #[inline(always)]
            || fill::fill(stones, &mut self.scratch, changed),
        )
    }

    /// Builds the graph and the connections of `player`, who must not have won already.
    pub(super) fn connect(&mut self, stones: &Stones<W>, player: Player) {
        let graph = &mut self.graphs[player as usize];
        let connections = &mut self.connections[player as usize];
        self.processor.run_for::<W, _>(
            #[inline(always)]
            || {
                graph.build(stones, player);
                connections.link(stones.geometry, graph.empty);
            },
        );
        connections.build(graph, player == Player::Mover, self.processor);
    }

    /// The position after the mover plays `cell`. `passed` comes from [`Self::passed`].
    pub(super) fn child(&mut self, passed: &Stones<W>, cell: usize) -> Child<W> {
        let geometry = passed.geometry;
        let stone = BitSet::single(geometry.transposed_from(cell));
        let mut next = passed.with(Player::Opponent, stone);
        let [theirs, ours] = self.fill(&mut next, stone);
        let (stones, half_turned) = next.canonical();
        let captured = [ours, theirs].map(|set| geometry.transpose(set));
        Child { cell, stones, half_turned, captured }
    }

    /// The position after one of the open moves of the last analysis.
    pub(super) fn child_at(&self, cell: usize) -> Child<W> {
        *self.children.iter().find(|child| child.cell == cell).expect("every open move has a child")
    }

    /// The position with the turn passed, to which [`Self::child`] adds the move.
    pub(super) fn passed(stones: &Stones<W>, open: &Open<W>) -> Stones<W> {
        stones.with(Player::Opponent, open.walled).pass()
    }

    pub(super) fn analyse(&mut self, stones: &Stones<W>) -> Verdict<W> {
        if let Some(winner) = Player::BOTH.into_iter().find(|&player| stones.has_won(player)) {
            return Verdict::Solved(Proof { winner, carrier: BitSet::EMPTY, best: None });
        }
        self.connect(stones, Player::Opponent);
        if let Some(full) = self.connections[Player::Opponent as usize].winning.full {
            return Verdict::Solved(Proof::lost(full));
        }
        self.connect(stones, Player::Mover);
        let winning = &self.connections[Player::Mover as usize].winning;
        match (winning.best, winning.full) {
            (Some((carrier, key)), _) => return Verdict::Solved(Proof::won(carrier, Some(key))),
            (None, Some(carrier)) => return Verdict::Solved(Proof::won(carrier, None)),
            (None, None) => {}
        }
        let mut open = self.mustplay(stones);
        self.drop_walled(stones, &mut open);
        self.drop_vulnerable_and_dominated(&mut open);
        self.drop_captured(stones, &mut open);
        if open.moves.is_empty() {
            return Verdict::Solved(Proof::lost(open.carrier));
        }
        Verdict::Open(open)
    }

    /// A move outside one of the opponent's winning semis loses to its key.
    pub(super) fn mustplay(&self, stones: &Stones<W>) -> Open<W> {
        let semis = &self.connections[Player::Opponent as usize].winning.semis;
        let carrier = carriers::unite(semis.blocks(), BitSet::EMPTY, semis.common);
        Open { moves: semis.common & stones.empty(), carrier, walled: BitSet::EMPTY }
    }

    /// A region that touches only two of the opponent's groups can do no more than join them. If a
    /// full connection does that already, the region is captured.
    pub(super) fn drop_walled(&self, stones: &Stones<W>, open: &mut Open<W>) {
        let opponent = Player::Opponent as usize;
        let (graph, connections) = (&self.graphs[opponent], &self.connections[opponent]);
        for second in EDGES..connections.sources() {
            for first in 0..second {
                let ends = graph.groups[first] | graph.groups[second];
                let within = (graph.empty | stones.of[opponent]) - ends;
                for &carrier in connections.between(first, second).carriers() {
                    let region = stones.geometry.flood(carrier, within);
                    let leaks = |edge| edge != first && region.intersects(graph.liberties[edge]);
                    if !leaks(0) && !leaks(1) {
                        open.walled |= region & graph.empty;
                    }
                }
            }
        }
        open.moves -= open.walled;
        open.carrier |= open.walled;
    }

    pub(super) fn drop_vulnerable_and_dominated(&self, open: &mut Open<W>) {
        inferior::drop_inferior(
            self.graphs.each_ref().map(Some),
            &mut open.moves,
            &mut open.carrier,
        );
    }

    /// A move is at least as good as one on any cell that it captures or kills.
    pub(super) fn drop_captured(&mut self, stones: &Stones<W>, open: &mut Open<W>) {
        let passed = Self::passed(stones, open);
        self.children.clear();
        for cell in open.moves {
            if !open.moves.contains(cell) {
                continue;
            }
            let child = self.child(&passed, cell);
            let (geometry, empty) = (child.stones.geometry, child.stones.empty());
            let upright = if child.half_turned { geometry.half_turn(empty) } else { empty };
            let filled = geometry.transpose(passed.empty() - upright).without(cell);
            let theirs = child.captured[Player::Opponent as usize];
            if open.moves.intersects(filled - theirs) {
                open.moves -= filled - theirs;
                open.carrier |= theirs;
            }
            self.children.push(child);
        }
    }
}
