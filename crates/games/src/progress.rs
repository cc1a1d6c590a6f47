//! A game of Kayles or Geography, part-way through.

use ludograph_graph::Multigraph;

/// What the moves so far have left of a graph.
pub struct Progress {
    /// Where the token of Geography stands.
    pub token: Option<usize>,
    /// The vertices that may be played next, in order.
    pub legal: Vec<usize>,
    /// The vertices that are out of the game.
    pub gone: Vec<usize>,
    /// The edges that are out of the game, by their places in the graph's list, in order.
    pub spent: Vec<usize>,
}

impl Progress {
    /// A position in which the edges of the `gone` vertices are spent, and no others.
    pub(crate) fn new(graph: &Multigraph, legal: Vec<usize>, gone: Vec<usize>) -> Self {
        let is_gone: Vec<_> = (0..graph.vertices()).map(|vertex| gone.contains(&vertex)).collect();
        let edges = graph.edges().enumerate().filter(|&(_, (a, b))| is_gone[a] || is_gone[b]);
        Self { token: None, legal, spent: edges.map(|(index, _)| index).collect(), gone }
    }

    /// The graph without its spent edges.
    pub fn rest(&self, graph: &Multigraph) -> Multigraph {
        let live = (0..graph.edges.len()).filter(|index| self.spent.binary_search(index).is_err());
        Multigraph { edges: live.map(|index| graph.edges[index]).collect(), ..graph.clone() }
    }
}
