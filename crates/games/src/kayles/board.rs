//! The rules, on sets of vertices.

use ludograph_base::bits::{BitSet, Processor};
use ludograph_graph::Graph;

/// A graph. A position is the set of its vertices that remain.
pub(super) struct Board<const W: usize> {
    /// Each vertex with its neighbours, padded to `64 * W` so that indexing needs no check.
    closed: Box<[[BitSet<W>; 64]; W]>,
    /// The vertices within two steps of each.
    near: Box<[[BitSet<W>; 64]; W]>,
    all: BitSet<W>,
    processor: Processor,
}

impl<const W: usize> Board<W> {
    pub(super) fn new(graph: &Graph) -> Self {
        let mut closed = Box::new([[BitSet::EMPTY; 64]; W]);
        let mut near = closed.clone();
        let sets = graph.neighbor_sets::<W>();
        for (vertex, &set) in sets.iter().enumerate() {
            closed.as_flattened_mut()[vertex] = set.with(vertex);
            near.as_flattened_mut()[vertex] = set.iter().fold(set, |near, next| near | sets[next]);
        }
        Self { closed, near, all: BitSet::below(graph.vertices()), processor: Processor::default() }
    }

    /// The whole graph, or what one move leaves of it.
    pub(super) fn start(&self, after: Option<usize>) -> BitSet<W> {
        after.map_or(self.all, |vertex| self.play(self.all, vertex))
    }

    #[inline(always)]
    pub(super) fn closed(&self, vertex: usize) -> BitSet<W> {
        self.closed.as_flattened()[vertex % (64 * W)]
    }

    /// A set that meets every component left by playing `vertex` in a connected position.
    #[inline(always)]
    pub(super) fn near(&self, vertex: usize) -> BitSet<W> {
        self.near.as_flattened()[vertex % (64 * W)]
    }

    #[inline(always)]
    pub(super) fn play(&self, position: BitSet<W>, vertex: usize) -> BitSet<W> {
        position - self.closed(vertex)
    }

    #[inline(always)]
    pub(super) fn size(&self, position: BitSet<W>) -> usize {
        self.processor.count(position)
    }

    /// The component of `vertex` in `position`. `seeds` must meet every component: once all of
    /// them are reached there can be no other, and the walk stops early.
    #[inline(always)]
    pub(super) fn component(
        &self,
        vertex: usize,
        position: BitSet<W>,
        seeds: BitSet<W>,
    ) -> BitSet<W> {
        let mut reached = self.closed(vertex) & position;
        let mut frontier = reached.without(vertex);
        while !seeds.is_subset(reached) {
            let Some(vertex) = frontier.pop_first() else { return reached };
            let new = (self.closed(vertex) & position) - reached;
            (reached, frontier) = (reached | new, frontier | new);
        }
        position
    }

    /// Drops twins that do not affect the value of a connected position: one of two vertices
    /// with the same closed neighbourhood, which are the same move, and two of three with the same
    /// open one, since playing any of those leaves the others as isolated points.
    #[inline]
    pub(super) fn without_twins(&self, mut part: BitSet<W>) -> BitSet<W> {
        let mut waiting = part;
        while let Some(vertex) = waiting.pop_first() {
            let closed = self.closed(vertex) & part;
            let open = closed.without(vertex);
            let Some(anchor) = open.first() else { break };
            // Twins of either kind are next to all that `vertex` is next to.
            let alike = open
                .iter()
                .fold(self.closed(anchor) & waiting, |set, next| set & self.closed(next));
            let mut spare = None;
            for other in alike {
                let its = self.closed(other) & part;
                if its == closed & part {
                    part.remove(other);
                } else if its.without(other) == open & part {
                    match spare.take() {
                        Some(first) => part = part.without(first).without(other),
                        None => spare = Some(other),
                    }
                }
            }
            waiting &= part;
        }
        part
    }
}
