//! Vertex Geography on an undirected graph, in polynomial time.
//!
//! The mover loses from a vertex exactly when some maximum matching misses it (Fraenkel,
//! Scheinerman and Ullman, 1993). Such vertices are the outer ones of the alternating trees
//! that Edmonds's algorithm grows from the vertices that one maximum matching misses.

use std::collections::BTreeSet;

use ludograph_base::{Budget, Meter, OutOfBudget};
use ludograph_graph::Graph;

const NONE: usize = usize::MAX;

/// A matching of the graph without the vertex `start`.
struct Matching<'a> {
    graph: &'a Graph,
    start: usize,
    mate: Vec<usize>,
    /// The current tree: each vertex's way towards the root, its blossom's base, whether it is
    /// outer, and the list of vertices to reset.
    parent: Vec<usize>,
    base: Vec<usize>,
    outer: Vec<bool>,
    tree: Vec<usize>,
}

/// The neighbours of `start` to which a move wins, in order.
pub(super) fn winning_moves(
    graph: &Graph,
    start: usize,
    budget: &Budget,
) -> Result<Vec<usize>, OutOfBudget> {
    budget.check()?;
    let (vertices, meter) = (graph.vertices(), &mut Meter::new(budget));
    let (mut mate, parent) = (vec![NONE; vertices], vec![NONE; vertices]);
    // A greedy matching leaves few trees to grow.
    for vertex in (0..vertices).filter(|&vertex| vertex != start) {
        if mate[vertex] == NONE {
            meter.spend(graph.degree(vertex))?;
            if let Some(free) = graph.neighbors(vertex).find(|&v| v != start && mate[v] == NONE) {
                (mate[vertex], mate[free]) = (free, vertex);
            }
        }
    }
    let (base, outer) = ((0..vertices).collect(), vec![false; vertices]);
    let mut matching = Matching { graph, start, mate, parent, base, outer, tree: Vec::new() };
    let mut missable = vec![false; vertices];
    // A tree that cannot augment now never will, and no later augmentation touches it.
    for root in (0..vertices).filter(|&root| root != start) {
        if matching.mate[root] == NONE && !matching.augment(root, meter)? {
            matching.tree.iter().for_each(|&vertex| missable[vertex] |= matching.outer[vertex]);
        }
    }
    Ok(graph.neighbors(start).filter(|&to| missable[to]).collect())
}

impl Matching<'_> {
    /// Grows a tree from `root`, and says whether it found a way to match it.
    fn augment(&mut self, root: usize, meter: &mut Meter) -> Result<bool, OutOfBudget> {
        for vertex in self.tree.drain(..) {
            (self.parent[vertex], self.base[vertex], self.outer[vertex]) = (NONE, vertex, false);
        }
        self.tree.push(root);
        self.outer[root] = true;
        let mut waiting = std::collections::VecDeque::from([root]);
        while let Some(vertex) = waiting.pop_front() {
            let (graph, start) = (self.graph, self.start);
            meter.spend(graph.degree(vertex) + 1)?;
            for next in graph.neighbors(vertex).filter(|&next| next != start) {
                if self.outer[next] {
                    if self.base[next] != self.base[vertex] {
                        meter.spend(self.tree.len())?;
                        waiting.extend(self.shrink(vertex, next));
                    }
                } else if self.parent[next] == NONE {
                    self.parent[next] = vertex;
                    self.tree.push(next);
                    let mate = self.mate[next];
                    if mate == NONE {
                        self.flip_path(next);
                        return Ok(true);
                    }
                    self.tree.push(mate);
                    self.outer[mate] = true;
                    waiting.push_back(mate);
                }
            }
        }
        Ok(false)
    }

    fn flip_path(&mut self, mut end: usize) {
        while end != NONE {
            let before = self.parent[end];
            self.mate[end] = before;
            end = std::mem::replace(&mut self.mate[before], end);
        }
    }

    /// Merges the odd cycle that the edge `a`-`b` closes, and gives the vertices newly outer.
    fn shrink(&mut self, a: usize, b: usize) -> Vec<usize> {
        let to_root = |vertex: usize| {
            let up = |&base: &usize| {
                (self.mate[base] != NONE).then(|| self.base[self.parent[self.mate[base]]])
            };
            std::iter::successors(Some(self.base[vertex]), up)
        };
        let above_a: BTreeSet<_> = to_root(a).collect();
        let base = to_root(b).find(|base| above_a.contains(base)).expect("both lead to the root");
        let mut merged = BTreeSet::new();
        for (mut vertex, mut across) in [(a, b), (b, a)] {
            while self.base[vertex] != base {
                let mate = self.mate[vertex];
                merged.extend([self.base[vertex], self.base[mate]]);
                self.parent[vertex] = across;
                (vertex, across) = (self.parent[mate], mate);
            }
        }
        let mut members = self.tree.clone();
        members.retain(|&vertex| merged.contains(&self.base[vertex]));
        members.iter().for_each(|&vertex| self.base[vertex] = base);
        members.retain(|&vertex| !std::mem::replace(&mut self.outer[vertex], true));
        members
    }
}
