//! The board as an electrical circuit (Shannon; Anshelevich).
//!
//! Empty cells are resistors, a player's own stones are wire, the opponent's are cuts, and each
//! virtual connection is one more link. The current through a cell measures how much it matters.

use ludograph_base::bits::{Processor, prevent_loop_vectorization};

use super::Topology;
use super::graph::PlayerGraph;
use super::hsearch::Connections;
use super::lanes::{self, LANES, Lanes};

// Conductances. Those of virtual connections fall as their carriers grow.
const CELL_TO_CELL: f32 = 0.5;
const BRIDGE: f32 = 0.3;
const GROUP_TO_CELL: f32 = 1.0;
const VIRTUAL_TO_CELL: f32 = 0.7;
const VIRTUAL_TO_GROUP: f32 = 2.0;
/// Keeps a node that is cut off from dividing by zero.
const LEAK: f32 = 1e-6;

/// The nodes are the empty cells in order, and then the groups in reverse, so the edges are last.
#[derive(Default)]
pub(crate) struct Circuit {
    nodes: usize,
    wires: Vec<(u16, u16, f32)>,
    matrix: Vec<Lanes>,
    /// From 1 at the first edge to 0 at the second.
    pub(crate) volts: Vec<f32>,
    /// The share of the whole current that passes through each node.
    pub(crate) current: Vec<f32>,
    /// Between the edges.
    pub(crate) conductance: f32,
}

impl Circuit {
    /// `node_of` numbers the empty cells.
    #[inline(always)]
    pub(crate) fn wire<const W: usize>(
        &mut self,
        geometry: &impl Topology<W>,
        graph: &PlayerGraph<W>,
        connections: &Connections<W>,
        node_of: &[u16],
    ) {
        self.nodes = graph.empty.len() + graph.groups.len();
        let group_node = |group: usize| (self.nodes - 1 - group) as u16;
        let weakened = |conductance: f32, cells: usize| conductance / (0.8 + 0.1 * cells as f32);
        let wires = &mut self.wires;
        wires.clear();
        let mut later = graph.empty;
        while let Some(cell) = later.pop_first() {
            for other in geometry.linked(cell, graph.empty) & later {
                let touches = geometry.neighbours()[cell].contains(other);
                let conductance = if touches { CELL_TO_CELL } else { BRIDGE };
                wires.push((node_of[cell], node_of[other], conductance));
            }
        }
        for (group, &liberties) in graph.liberties.iter().enumerate() {
            for cell in liberties {
                wires.push((node_of[cell], group_node(group), GROUP_TO_CELL));
            }
            if group >= connections.sources() {
                continue;
            }
            for cell in connections.reached(group) - liberties {
                let cells = connections.to_cell(group, cell).carriers()[0].len();
                wires.push((node_of[cell], group_node(group), weakened(VIRTUAL_TO_CELL, cells)));
            }
            for other in 0..group {
                if let Some(carrier) = connections.between(other, group).carriers().first() {
                    let conductance = weakened(VIRTUAL_TO_GROUP, carrier.len());
                    wires.push((group_node(group), group_node(other), conductance));
                }
            }
        }
    }

    pub(crate) fn solve(&mut self, processor: Processor) {
        processor.run(
            #[inline(always)]
            || {
                self.eliminate();
                self.measure();
            },
        )
    }

    /// Removes node after node by the star-mesh transform, which needs no subtraction and so no
    /// pivoting. Row `n` ends up holding the weights that give its voltage from the later nodes'.
    #[inline(always)]
    fn eliminate(&mut self) {
        let (nodes, blocks) = (self.nodes, self.nodes.div_ceil(LANES));
        self.matrix.clear();
        self.matrix.resize(nodes * blocks, lanes::ZERO);
        let entries = self.matrix.as_flattened_mut();
        for &(low, high, conductance) in &self.wires {
            entries[usize::from(low) * blocks * LANES + usize::from(high)] += conductance;
        }
        for node in 0..nodes - 2 {
            let (row, below) = self.matrix[node * blocks..].split_at_mut(blocks);
            let first = node / LANES;
            row[first] = lanes::after(row[first], node % LANES);
            let mut total = lanes::ZERO;
            for &block in &row[first..] {
                prevent_loop_vectorization();
                total = lanes::add(total, block);
            }
            let share = 1.0 / (lanes::sum(total) + LEAK);
            let later = &row.as_flattened()[node + 1..nodes - 1];
            for block in first..blocks {
                let weights = lanes::scale(row[block], share);
                // Only the upper triangle is kept.
                let rows = later.iter().take((block + 1) * LANES - node - 1);
                for (&conductance, target) in rows.zip(below.chunks_exact_mut(blocks)) {
                    prevent_loop_vectorization();
                    target[block] = lanes::add(target[block], lanes::scale(weights, conductance));
                }
            }
            for block in &mut row[first..] {
                prevent_loop_vectorization();
                *block = lanes::scale(*block, share);
            }
        }
        self.conductance = self.matrix[(nodes - 2) * blocks..].as_flattened()[nodes - 1] + LEAK;
    }

    #[inline(always)]
    fn measure(&mut self) {
        let (nodes, blocks) = (self.nodes, self.nodes.div_ceil(LANES));
        self.volts.clear();
        self.volts.resize(blocks * LANES, 0.0);
        self.volts[nodes - 1] = 1.0;
        for node in (0..nodes - 2).rev() {
            let mut sum = lanes::ZERO;
            for block in node / LANES..blocks {
                prevent_loop_vectorization();
                let volts = self.volts.as_chunks().0[block];
                sum = lanes::add(sum, lanes::times(self.matrix[node * blocks + block], volts));
            }
            self.volts[node] = lanes::sum(sum);
        }
        self.current.clear();
        self.current.resize(nodes, 0.0);
        let scale = 0.5 / self.conductance;
        for &(low, high, conductance) in &self.wires {
            let (low, high) = (usize::from(low), usize::from(high));
            let flow = (self.volts[low] - self.volts[high]).abs() * conductance * scale;
            self.current[low] += flow;
            self.current[high] += flow;
        }
    }
}
