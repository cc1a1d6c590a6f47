//! Graphs of up to 16 vertices, which come by the million: no tables and no set-up.

use ludograph_base::bits::{BitSet, Processor};

use super::{Color, Solution};
use crate::Graph;

pub(super) const MAX_VERTICES: usize = 16;

type Set = BitSet<1>;

struct SmallDsatur {
    neighbors: [Set; 16],
    /// Where each colour may not go.
    barred: [Set; 16],
    coloring: [Color; 16],
    colors: usize,
    nodes: u64,
}

pub(super) fn solve(graph: &Graph) -> Solution {
    let empty = [Set::EMPTY; 16];
    let mut small =
        SmallDsatur { neighbors: empty, barred: empty, coloring: [0; 16], colors: 0, nodes: 0 };
    (0..graph.vertices())
        .for_each(|vertex| small.neighbors[vertex] = BitSet([graph.row(vertex)[0]]));
    // A greedy clique takes the first colours.
    let (processor, mut left) = (Processor::default(), Set::below(graph.vertices()));
    let mut common = left;
    let rank = |vertex: usize, common: Set| {
        processor.count(common & BitSet([graph.row(vertex)[0]])) << 4 | vertex
    };
    while let Some(best) = common.iter().map(|vertex| rank(vertex, common)).max() {
        let vertex = best % 16;
        (small.barred[small.colors], small.coloring[vertex]) =
            (small.neighbors[vertex], small.colors as Color);
        small.colors += 1;
        common &= small.neighbors[vertex];
        left.remove(vertex);
    }
    let clique = small.colors;
    while !small.extend(left, clique) {
        small.colors += 1;
    }
    let coloring = small.coloring[..graph.vertices()].into();
    Solution { lower: small.colors, upper: small.colors, coloring, nodes: small.nodes }
}

impl SmallDsatur {
    fn extend(&mut self, left: Set, used: usize) -> bool {
        // The vertices with at least one, two and three colours open.
        let (mut one, mut two, mut three) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        for &barred in &self.barred[..self.colors] {
            let open = left - barred;
            (one, two, three) = (one | open, two | one & open, three | two & open);
        }
        let more = if two != left { two } else { three };
        let fewest = if more != left { left - more } else { left };
        let Some(vertex) = fewest.last().filter(|_| one == left) else { return left.is_empty() };
        for color in 0..self.colors.min(used + 1) {
            let barred = self.barred[color];
            if !barred.contains(vertex) {
                self.nodes += 1;
                self.coloring[vertex] = color as Color;
                self.barred[color] |= self.neighbors[vertex];
                if self.extend(left.without(vertex), used.max(color + 1)) {
                    return true;
                }
                self.barred[color] = barred;
            }
        }
        false
    }
}
