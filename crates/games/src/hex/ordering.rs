//! Ranks the moves of an open position: by electrical current alone, or by the network, which
//! also sees the connections and the local shapes.

use ludograph_base::bits::BitSet;

use super::analysis::{Analyzer, Open};
use super::bitboard::{Player, Stones};
use super::network::{FEATURE_BLOCKS, Input, Network, Weights, output};
use crate::connection::graph::EDGES;
use crate::connection::inferior::{self, CellStatus};
use crate::connection::lanes::{self, Lanes, exp2, log2};
use crate::connection::resistance::Circuit;

/// The estimated work of an outcome is divided by its probability raised to this power. It is below
/// 1 because the network, which learns only from solved positions, is overconfident.
const UNLIKELY_PENALTY: f32 = 0.3;

/// The work that a move is expected to take, as base-2 logarithms. An outcome that is unlikely
/// counts as costly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) cell: usize,
    pub(super) win: f32,
    pub(super) loss: f32,
}

/// Each method needs an analyzer that has just built both players' connections for the position.
#[derive(Default)]
pub(super) struct MoveRanker {
    circuits: [Circuit; 2],
    /// For each empty cell, its index among the empty cells. Every other cell maps to the index
    /// after the last, where the network keeps a row of zeros.
    pub(super) node_of: Vec<u16>,
    pub(super) input: Input,
    network: Network,
    estimates: Vec<Estimate>,
}

impl MoveRanker {
    /// `moves`, from the one that carries the most current.
    pub(super) fn by_current<const W: usize>(
        &mut self,
        analyzer: &Analyzer<W>,
        stones: &Stones<W>,
        moves: BitSet<W>,
    ) -> Vec<usize> {
        self.measure(analyzer, stones);
        let mut ranked: Vec<usize> = moves.iter().collect();
        ranked.sort_by(|&a, &b| self.current(b).total_cmp(&self.current(a)));
        ranked
    }

    /// The open moves, from the one that promises the cheapest win.
    pub(super) fn estimate<const W: usize>(
        &mut self,
        analyzer: &Analyzer<W>,
        stones: &Stones<W>,
        open: &Open<W>,
        weights: &Weights,
    ) -> &[Estimate] {
        self.describe(analyzer, stones, open);
        self.network.evaluate(weights, &self.input, analyzer.processor);
        self.estimates.clear();
        for cell in open.moves {
            let guess = &self.network.outputs[usize::from(self.node_of[cell])];
            let odds = guess[output::ODDS] + self.prior(cell);
            let win = guess[output::PROOF] + UNLIKELY_PENALTY * log2(1.0 + exp2(-odds));
            let loss = guess[output::REFUTATION] + UNLIKELY_PENALTY * log2(1.0 + exp2(odds));
            self.estimates.push(Estimate { cell, win, loss });
        }
        self.estimates.sort_by(|a, b| a.win.total_cmp(&b.win));
        &self.estimates
    }

    /// The odds that the network corrects. With zero weights, moves are ordered by current.
    pub(super) fn prior(&self, cell: usize) -> f32 {
        log2(self.current(cell) + 0.01)
    }

    /// Positive if the mover's circuit conducts better than the opponent's.
    pub(super) fn balance(&self) -> f32 {
        log2(self.circuits[0].conductance / self.circuits[1].conductance).clamp(-3.0, 3.0)
    }

    fn current(&self, cell: usize) -> f32 {
        let node = usize::from(self.node_of[cell]);
        self.circuits[0].current[node] + self.circuits[1].current[node]
    }

    fn measure<const W: usize>(&mut self, analyzer: &Analyzer<W>, stones: &Stones<W>) {
        let empty = stones.empty();
        self.node_of.clear();
        self.node_of.resize(stones.geometry.size.area() + 1, empty.len() as u16);
        empty.iter().zip(0..).for_each(|(cell, node)| self.node_of[cell] = node);
        for (player, circuit) in self.circuits.iter_mut().enumerate() {
            let (graph, connections) = (&analyzer.graphs[player], &analyzer.connections[player]);
            analyzer.processor.run_for::<W, _>(
                #[inline(always)]
                || circuit.wire(stones.geometry, graph, connections, &self.node_of),
            );
            circuit.solve(analyzer.processor);
        }
    }

    /// Fills `input`: a block of features for each player, and one for the moves.
    pub(super) fn describe<const W: usize>(
        &mut self,
        analyzer: &Analyzer<W>,
        stones: &Stones<W>,
        open: &Open<W>,
    ) {
        self.measure(analyzer, stones);
        let balance = self.balance();
        let Self { input, node_of, circuits, .. } = self;
        let empty = stones.empty();
        let ring =
            |cell: usize| stones.geometry.rings[cell].map(|other| node_of[usize::from(other)]);
        input.rings.clear();
        input.rings.extend(empty.iter().map(ring));
        input.groups.clear();
        input.members.clear();
        let [mover, opponent] = &analyzer.graphs;
        let pools = [&mover.liberties[..], &opponent.liberties, &[empty]];
        for (pool, groups) in pools.iter().enumerate() {
            for cells in groups.iter().filter(|cells| !cells.is_empty()) {
                input.members.extend(cells.iter().map(|cell| node_of[cell]));
                input.groups.push((pool, input.members.len()));
            }
        }
        input.features.clear();
        input.features.resize(empty.len(), [lanes::ZERO; FEATURE_BLOCKS]);
        let mut writer = FeatureWriter { features: &mut input.features, node_of, block: 0 };
        analyzer.processor.run_for::<W, _>(
            #[inline(always)]
            || {
                for player in Player::BOTH {
                    writer.block = player as usize;
                    writer.describe_player(analyzer, stones, player, &circuits[player as usize]);
                }
            },
        );
        writer.block = 2;
        writer.describe_moves(analyzer, open, balance);
    }
}

/// One block of every cell's features. Their meanings are fixed by the trained weights.
struct FeatureWriter<'a> {
    features: &'a mut [[Lanes; FEATURE_BLOCKS]],
    node_of: &'a [u16],
    block: usize,
}

impl FeatureWriter<'_> {
    #[inline(always)]
    fn at(&mut self, cell: usize) -> &mut Lanes {
        &mut self.features[usize::from(self.node_of[cell])][self.block]
    }

    #[inline(always)]
    fn mark<const W: usize>(&mut self, lane: usize, cells: BitSet<W>, amount: f32) {
        for cell in cells {
            self.at(cell)[lane] += amount;
        }
    }

    /// ```text
    /// 0-5  a stone or edge on each side     10, 11  how closely it is connected to each edge
    /// 6, 7 the current and its root         12      the same, summed over the groups
    /// 8    the voltage                      13      on the edge's row, or beside its stones
    /// 9    vulnerable                       14, 15  needed by a group's link to an edge, a group
    /// ```
    #[inline(always)]
    fn describe_player<const W: usize>(
        &mut self,
        analyzer: &Analyzer<W>,
        stones: &Stones<W>,
        player: Player,
        circuit: &Circuit,
    ) {
        let graph = &analyzer.graphs[player as usize];
        let connections = &analyzer.connections[player as usize];
        let sides = stones.geometry.sides(player, stones.of[player as usize]);
        for (node, cell) in graph.empty.iter().enumerate() {
            let vulnerable = !matches!(inferior::status(graph, cell), CellStatus::Live);
            let features = self.at(cell);
            for side in 0..6 {
                features[side] = f32::from(sides[side].contains(cell));
            }
            features[6] = 3.0 * circuit.current[node];
            features[7] = 2.0 * circuit.current[node].sqrt();
            features[8] = 2.0 * circuit.volts[node] - 1.0;
            features[9] = f32::from(vulnerable);
        }
        for source in 0..connections.sources() {
            let (lane, weight) = if source < EDGES { (10 + source, 6.0) } else { (12, 2.0) };
            for cell in connections.reached(source) {
                let needed = connections.to_cell(source, cell).common.len();
                self.at(cell)[lane] += weight / (6 + needed) as f32;
            }
            for other in 0..source {
                let fulls = connections.between(other, source);
                if !fulls.carriers().is_empty() {
                    self.mark(if other < EDGES { 14 } else { 15 }, fulls.common, 0.5);
                }
            }
        }
        self.mark(13, graph.liberties[0] | graph.liberties[1], 1.0);
    }

    /// ```text
    /// 0    one                              5-7     open, in the mustplay, walled
    /// 1    the balance of the conductances  8       the share of winning semis that need it
    /// 2, 3 how many empty cells and moves   9, 10   how much a move there captures for each player
    /// 4    the opponent has a winning semi  11      how much it fills in all
    /// ```
    fn describe_moves<const W: usize>(
        &mut self,
        analyzer: &Analyzer<W>,
        open: &Open<W>,
        balance: f32,
    ) {
        let semis = &analyzer.connections[Player::Opponent as usize].winning.semis;
        let cells = self.features.len();
        let common = [
            1.0,
            balance,
            log2(cells as f32) - 5.0,
            log2(open.moves.len() as f32) / 2.0 - 1.0,
            f32::from(!semis.carriers().is_empty()),
        ];
        self.features.iter_mut().for_each(|cell| cell[self.block][..5].copy_from_slice(&common));
        self.mark(5, open.moves, 1.0);
        self.mark(6, semis.common & analyzer.graphs[0].empty, 1.0);
        self.mark(7, open.walled, 1.0);
        for &semi in semis.carriers() {
            self.mark(8, semi, 1.0 / semis.carriers().len() as f32);
        }
        for child in &analyzer.children {
            let filled = cells - child.stones.empty().len();
            let counts = [child.captured[0].len(), child.captured[1].len(), filled - 1];
            let features = &mut self.at(child.cell)[9..12];
            features.copy_from_slice(&counts.map(|count| log2(1.0 + count as f32) / 2.0));
        }
    }
}
