//! Cliques by branch and bound, with greedy colouring for the bound (Tomita and Seki, 2003).

use ludograph_base::bits::members;
use ludograph_base::{Budget, Meter};

use super::greedy::for_each_class;
use crate::{AdjacencyLists, Graph};

/// Takes each vertex that fits, in order.
pub(super) fn greedy(graph: &Graph) -> Vec<usize> {
    let mut clique = Vec::new();
    if graph.lists().is_some() {
        for vertex in [0].into_iter().chain(graph.neighbors(0)) {
            if clique.iter().all(|&other| graph.has_edge(vertex, other)) {
                clique.push(vertex);
            }
        }
        return clique;
    }
    let mut common = graph.all_vertices();
    while let Some(vertex) = { members(&common).next() } {
        clique.push(vertex);
        graph.keep_neighbors(&mut common, vertex);
    }
    clique
}

/// The largest clique found in about `work` word operations, and whether none is larger.
pub(super) fn largest(graph: &Graph, work: u64, budget: &Budget) -> (Vec<usize>, bool) {
    if let Some(lists) = graph.lists() {
        return largest_in_lists(lists, greedy(graph), work, budget);
    }
    let mut best = greedy(graph);
    let finished = search(graph, best.len() + 1, work, budget, &mut |clique| {
        best = clique.into();
        best.len() + 1
    });
    (best, finished)
}

/// A clique lies among the earlier neighbours of its last vertex, which are few if the densest
/// part of the graph comes first (Eppstein, Löffler and Strash, 2010). Each gets `work` of its own.
fn largest_in_lists(
    lists: &AdjacencyLists,
    mut best: Vec<usize>,
    work: u64,
    budget: &Budget,
) -> (Vec<usize>, bool) {
    let earlier = |vertex: usize| {
        let all = lists.of(vertex);
        &all[..all.partition_point(|&next| (next as usize) < vertex)]
    };
    let (mut meter, mut finished) = (Meter::new(budget), true);
    let (mut places, mut edges) = (vec![None::<u32>; lists.vertices()], Vec::new());
    for last in 0..lists.vertices() {
        let around = earlier(last);
        if around.len() < best.len() {
            continue;
        }
        edges.clear();
        around.iter().zip(0..).for_each(|(&vertex, place)| places[vertex as usize] = Some(place));
        for (a, &vertex) in around.iter().enumerate() {
            let before = earlier(vertex as usize);
            if meter.spend(before.len() + 1).is_err() {
                return (best, false);
            }
            edges.extend(before.iter().filter_map(|&b| Some((a, places[b as usize]? as usize))));
        }
        around.iter().for_each(|&vertex| places[vertex as usize] = None);
        if edges.len() >= best.len() * (best.len() - 1) / 2 {
            let graph = Graph::from_valid_edges(around.len(), edges.iter().copied());
            let (clique, is_largest) = largest(&graph, work, budget);
            finished &= is_largest;
            if clique.len() >= best.len() {
                best = clique.into_iter().map(|at| around[at] as usize).chain([last]).collect();
            }
            if budget.check().is_err() {
                return (best, false);
            }
        }
    }
    (best, finished)
}

/// Maximal cliques of exactly `size`: some, if there are very many.
pub(super) fn of_size(graph: &Graph, size: usize, work: u64, budget: &Budget) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    search(graph, size, work, budget, &mut |clique| {
        found.extend((clique.len() == size).then(|| clique.to_vec()));
        if found.len() < 2 * graph.vertices() { size } else { usize::MAX }
    });
    found
}

/// The vertices that could join a clique, and those still to try, each with a bound.
struct Candidates {
    candidates: Vec<u64>,
    to_try: Vec<(usize, usize)>,
}

/// Reports cliques of at least `wanted` vertices; `report` gives the size wanted next.
fn search(
    graph: &Graph,
    mut wanted: usize,
    work: u64,
    budget: &Budget,
    report: &mut dyn FnMut(&[usize]) -> usize,
) -> bool {
    let (mut levels, mut clique) = (vec![level(graph, graph.all_vertices())], Vec::new());
    let (mut spent, mut checked) = (0, 0);
    while let Some(Candidates { candidates, to_try }) = levels.last_mut() {
        let Some((vertex, _)) = to_try.pop().filter(|(_, bound)| clique.len() + bound >= wanted)
        else {
            levels.pop();
            clique.pop();
            continue;
        };
        candidates[vertex / 64] &= !(1 << (vertex % 64));
        clique.push(vertex);
        let next =
            level(graph, candidates.iter().zip(graph.row(vertex)).map(|(a, b)| a & b).collect());
        if next.to_try.is_empty() && clique.len() >= wanted {
            wanted = report(&clique);
        }
        spent += ((next.to_try.len() + 8) * (graph.words() + 8)) as u64;
        levels.push(next);
        if spent > work
            || spent >> 20 != std::mem::replace(&mut checked, spent >> 20)
                && budget.check().is_err()
        {
            return false;
        }
    }
    true
}

fn level(graph: &Graph, candidates: Vec<u64>) -> Candidates {
    let mut to_try = Vec::with_capacity(members(&candidates).count());
    let mut color = 0;
    for_each_class(graph, candidates.clone(), |vertex, first| {
        color += usize::from(first);
        to_try.push((vertex, color));
    });
    Candidates { candidates, to_try }
}
