//! Cliques by branch and bound, with greedy colouring for the bound (Tomita and Seki, 2003).

use ludograph_base::Budget;
use ludograph_base::bits::members;

use crate::Graph;

/// Takes each vertex that fits, in order.
pub(super) fn greedy(graph: &Graph) -> Vec<usize> {
    let mut clique = Vec::new();
    for vertex in 0..graph.vertices() {
        if clique.iter().all(|&other| graph.has_edge(vertex, other)) {
            clique.push(vertex);
        }
    }
    clique
}

/// The largest clique found in about `work` word operations, and whether none is larger.
pub(super) fn largest(graph: &Graph, work: u64, budget: &Budget) -> (Vec<usize>, bool) {
    let mut best = greedy(graph);
    let finished = search(graph, best.len() + 1, work, budget, &mut |clique| {
        best = clique.into();
        best.len() + 1
    });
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
    let mut all = vec![0; graph.words()];
    (0..graph.vertices()).for_each(|vertex| all[vertex / 64] |= 1 << (vertex % 64));
    let (mut levels, mut clique) = (vec![level(graph, all)], Vec::new());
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
    let (mut left, mut open, mut color) = (candidates.clone(), candidates.clone(), 0);
    while left.iter().any(|&word| word != 0) {
        color += 1;
        open.copy_from_slice(&left);
        for word in 0..open.len() {
            while open[word] != 0 {
                let bit = open[word].trailing_zeros() as usize;
                to_try.push((64 * word + bit, color));
                (left[word], open[word]) = (left[word] ^ 1 << bit, open[word] ^ 1 << bit);
                let row = &graph.row(64 * word + bit)[word..];
                open[word..].iter_mut().zip(row).for_each(|(open, taken)| *open &= !taken);
            }
        }
    }
    Candidates { candidates, to_try }
}
