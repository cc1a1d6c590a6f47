//! The game as one player's task: to join two sets of vertices by a chain.

use ludograph_base::bits::BitSet;

use super::Edge;
use crate::connection::Topology;
use crate::table::Table;

/// Maps Short's vertices, Cut's vertices and the mover to a proof's carrier and the rest of it.
pub(super) type ProofTable<const W: usize> = Table<(([u64; W], [u64; W]), u8), ([u64; W], u32)>;

pub(super) struct Side<const W: usize> {
    pub(super) neighbours: Vec<BitSet<W>>,
    /// A chain must lead from a vertex of one of these to a vertex of the other.
    pub(super) ends: [BitSet<W>; 2],
    /// The vertices that may be taken.
    pub(super) playable: BitSet<W>,
}

impl<const W: usize> Side<W> {
    /// Short's side under the vertex rule.
    pub(super) fn of_vertices(vertices: usize, edges: &[Edge], terminals: [usize; 2]) -> Self {
        let mut neighbours = vec![BitSet::EMPTY; vertices];
        for &(a, b) in edges {
            neighbours[a].insert(b);
            neighbours[b].insert(a);
        }
        let playable = BitSet::below(vertices) - terminals.into_iter().collect();
        Self { ends: terminals.map(|terminal| neighbours[terminal]), neighbours, playable }
    }

    /// Short's side under the edge rule, which is the line graph.
    pub(super) fn of_edges(edges: &[Edge], terminals: [usize; 2]) -> Self {
        let at = |vertex: usize| -> BitSet<W> {
            (0..edges.len()).filter(|&at| edges[at].0 == vertex || edges[at].1 == vertex).collect()
        };
        let around = |(edge, &(a, b)): (usize, &Edge)| (at(a) | at(b)).without(edge);
        let neighbours = edges.iter().enumerate().map(around).collect();
        Self { neighbours, ends: terminals.map(at), playable: BitSet::below(edges.len()) }
    }

    /// Whether `vertices` hold a chain between the ends.
    pub(super) fn joins(&self, vertices: BitSet<W>) -> bool {
        self.flood(self.ends[0], vertices).intersects(self.ends[1])
    }
}

impl<const W: usize> Topology<W> for Side<W> {
    #[inline(always)]
    fn neighbours(&self) -> &[BitSet<W>] {
        &self.neighbours
    }

    #[inline(always)]
    fn spread(&self, cells: BitSet<W>) -> BitSet<W> {
        cells.iter().fold(cells, |all, cell| all | self.neighbours[cell])
    }

    #[inline(always)]
    fn touching_two(&self, cells: BitSet<W>) -> BitSet<W> {
        let (mut once, mut twice) = (BitSet::EMPTY, BitSet::EMPTY);
        for cell in cells {
            twice |= once & self.neighbours[cell];
            once |= self.neighbours[cell];
        }
        twice
    }

    /// Looks at each vertex once, as spreading a set costs in proportion to its size here.
    fn flood(&self, seed: BitSet<W>, within: BitSet<W>) -> BitSet<W> {
        let (mut reached, mut waiting) = (seed & within, seed & within);
        while let Some(cell) = waiting.pop_first() {
            waiting |= (self.neighbours[cell] & within) - reached;
            reached |= waiting;
        }
        reached
    }
}
