//! A lower bound that goes past the largest clique, by undoing Mycielski's construction (after
//! Hébrard and Katsirelos, 2019).
//!
//! Take a hub, and a set of vertices away from it in which each has a stand-in: a neighbour of the
//! hub that is joined to all its neighbours in the set. The graph needs more colours than the set,
//! since giving each vertex of the hub's colour that of its stand-in frees the set of that colour.

use std::borrow::Cow;

use ludograph_base::bits::members;
use ludograph_base::{Budget, Meter};

use super::cliques;
use crate::Graph;

/// The bound, or `None` if it takes more than about `work` word operations.
pub(super) fn bound(graph: &Graph, work: u64, budget: &Budget) -> Option<usize> {
    // Making a matrix is not worth it if the work would not even pay for a look at each pair.
    let pairs = (graph.vertices() as u64).pow(2);
    if graph.lists().is_some() && (graph.vertices() > Graph::MAX_DENSE_VERTICES || pairs > work / 8)
    {
        return None;
    }
    let (mut graph, mut hubs, mut best, mut spent) = (graph.with_matrix(), 0, 0, 0);
    while graph.vertices() > 0 {
        best = best.max(hubs + cliques::greedy(&graph).len());
        // The hub whose set keeps the most edges.
        let mut densest = (0, Vec::new());
        for hub in 0..graph.vertices() {
            if spent > work || budget.check().is_err() {
                return None;
            }
            densest = densest.max(set_below(&graph, hub, &mut spent, budget)?);
        }
        graph = Cow::Owned(graph.induced(&densest.1));
        hubs += 1;
    }
    Some(best)
}

/// The sum of the degrees within the set, and its vertices; `None` if time runs out.
fn set_below(
    graph: &Graph,
    hub: usize,
    spent: &mut u64,
    budget: &Budget,
) -> Option<(usize, Vec<usize>)> {
    let mut meter = Meter::new(budget);
    let is_away = |vertex: usize| vertex != hub && !graph.has_edge(hub, vertex);
    let (mut set, mut stand_ins) = (vec![0u64; graph.words()], vec![0; graph.words()]);
    for vertex in (0..graph.vertices()).filter(|&vertex| is_away(vertex)) {
        let before = *spent;
        stand_ins.copy_from_slice(graph.row(hub));
        let mut neighbors = graph.neighbors(vertex).filter(|&next| is_away(next)).peekable();
        let has_stand_in = neighbors.peek().is_some()
            && neighbors.all(|next| {
                *spent += graph.words() as u64 + 8;
                graph.keep_neighbors(&mut stand_ins, next)
            });
        *spent += graph.words() as u64 + 8;
        meter.spend((*spent - before) as usize + graph.vertices()).ok()?;
        set[vertex / 64] |= u64::from(has_stand_in) << (vertex % 64);
    }
    let count = |(a, b): (&u64, &u64)| (a & b).count_ones() as usize;
    let degree = |vertex| graph.row(vertex).iter().zip(&set).map(count).sum::<usize>();
    Some((members(&set).map(degree).sum(), members(&set).collect()))
}
