//! Vertex Geography on an undirected graph, in polynomial time.
//!
//! The mover loses from a vertex exactly when some maximum matching misses it (Fraenkel,
//! Scheinerman and Ullman, 1993). Such vertices are the outer ones of the alternating trees
//! that Edmonds's algorithm grows from the vertices that one maximum matching misses.

use std::collections::BTreeSet;

use ludograph_base::{Budget, OutOfBudget};

use super::Edge;

const NONE: usize = usize::MAX;

struct Matching {
    neighbors: Vec<Vec<usize>>,
    mate: Vec<usize>,
    /// The current tree: each vertex's way towards the root, its blossom's base, whether it is
    /// outer, and the list of vertices to reset.
    parent: Vec<usize>,
    base: Vec<usize>,
    outer: Vec<bool>,
    tree: Vec<usize>,
}

/// `arcs` has both directions of every edge, and no loop.
pub(super) fn winning_moves(
    vertices: usize,
    arcs: &BTreeSet<Edge>,
    start: usize,
    budget: &Budget,
) -> Result<Vec<usize>, OutOfBudget> {
    let mut neighbors = vec![Vec::new(); vertices];
    arcs.iter()
        .filter(|&&(from, to)| from != start && to != start)
        .for_each(|&(from, to)| neighbors[from].push(to));
    let (mate, parent) = (vec![NONE; vertices], vec![NONE; vertices]);
    let (base, outer) = ((0..vertices).collect(), vec![false; vertices]);
    let mut matching = Matching { neighbors, mate, parent, base, outer, tree: Vec::new() };
    let mut missable = vec![false; vertices];
    // A tree that cannot augment now never will, and no later augmentation touches it.
    for root in 0..vertices {
        if matching.mate[root] == NONE && !matching.augment(root, budget)? {
            matching.tree.iter().for_each(|&vertex| missable[vertex] |= matching.outer[vertex]);
        }
    }
    let moves = arcs.range((start, 0)..(start + 1, 0)).map(|&(_, to)| to);
    Ok(moves.filter(|&to| missable[to]).collect())
}

impl Matching {
    /// Grows a tree from `root`, and says whether it found a way to match it.
    fn augment(&mut self, root: usize, budget: &Budget) -> Result<bool, OutOfBudget> {
        for vertex in self.tree.drain(..) {
            (self.parent[vertex], self.base[vertex], self.outer[vertex]) = (NONE, vertex, false);
        }
        self.tree.push(root);
        self.outer[root] = true;
        let mut waiting = std::collections::VecDeque::from([root]);
        while let Some(vertex) = waiting.pop_front() {
            budget.check()?;
            for index in 0..self.neighbors[vertex].len() {
                let next = self.neighbors[vertex][index];
                if self.outer[next] {
                    if self.base[next] != self.base[vertex] {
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
