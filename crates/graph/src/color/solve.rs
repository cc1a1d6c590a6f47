//! The chromatic number: bounds that close in from both sides.

use ludograph_base::{Budget, OutOfBudget};

use super::attempt::{Attempt, Colorability, color_greedily};
use super::{Algorithm, Color, Options, Solution, cliques, mycielski, small};
use crate::Graph;

/// Colours `graph` with as few colours as possible, or as well as the budget allows.
///
/// The methods take turns by counts of work, not by the clock, so the result is reproducible.
pub fn solve(graph: &Graph, options: &Options, budget: &Budget) -> Solution {
    let algorithm = options.algorithm;
    if algorithm == Algorithm::Auto && graph.vertices() <= small::MOST_VERTICES {
        let mut solution = small::solve(graph);
        rename(&mut solution.coloring, &mut [0; small::MOST_VERTICES]);
        return solution;
    }
    let order = densest_first(graph);
    let (graph, mut coloring) = (graph.induced(&order), vec![0; order.len()]);
    color_greedily(&graph, &mut coloring, 0..order.len());
    let mut names = vec![0; order.len()];
    let upper = rename(&mut coloring, &mut names);
    let mut best = Solution { lower: cliques::greedy(&graph).len(), upper, coloring, nodes: 0 };
    // The bounds are true wherever this stops.
    _ = tighten_bounds(&graph, &mut best, algorithm, budget);
    for (&vertex, color) in order.iter().zip(best.coloring.clone()) {
        best.coloring[vertex] = color;
    }
    rename(&mut best.coloring, &mut names);
    best
}

fn tighten_bounds(
    graph: &Graph,
    best: &mut Solution,
    algorithm: Algorithm,
    budget: &Budget,
) -> Result<(), OutOfBudget> {
    let (mut seeks_clique, mut seeks_mycielski) = (true, algorithm == Algorithm::Auto);
    // One attempt to save a colour, and one to meet or raise the lower bound.
    let mut attempts: Vec<Attempt> = Vec::new();
    let mut work = 1 << 10;
    while best.lower < best.upper {
        budget.check()?;
        if seeks_clique {
            let (clique, is_largest) = cliques::largest(graph, 16 * work, budget);
            (best.lower, seeks_clique) = (best.lower.max(clique.len()), !is_largest);
        }
        for from_below in [false, true] {
            while best.lower + usize::from(from_below) < best.upper {
                budget.check()?;
                let colors = if from_below { best.lower } else { best.upper - 1 };
                attempts.retain(|attempt| (best.lower..best.upper).contains(&attempt.colors));
                let begun = attempts.iter().position(|attempt| attempt.colors == colors);
                let index = begun.unwrap_or_else(|| {
                    attempts.push(Attempt::new(graph, colors, &best.coloring, algorithm, budget));
                    attempts.len() - 1
                });
                match attempts[index].advance(work, budget, &mut best.nodes)? {
                    Colorability::Colorable(coloring) => {
                        best.coloring = coloring;
                        best.upper = rename(&mut best.coloring, &mut vec![0; colors]);
                    }
                    Colorability::Impossible => best.lower = colors + 1,
                    Colorability::Open => break,
                }
            }
        }
        if seeks_mycielski
            && best.lower < best.upper
            && let Some(bound) = mycielski::bound(graph, 128 * work, budget)
        {
            (best.lower, seeks_mycielski) = (best.lower.max(bound), false);
        }
        work += work / 2;
    }
    Ok(())
}

/// Numbers the colours in order of appearance, and counts them. `names` has room for each.
#[inline]
fn rename(coloring: &mut [Color], names: &mut [Color]) -> usize {
    names.fill(0);
    let mut used = 0;
    for color in coloring {
        let name = &mut names[usize::from(*color)];
        used += Color::from(*name == 0);
        *name = if *name == 0 { used } else { *name };
        *color = *name - 1;
    }
    used.into()
}

/// The reverse of the order in which vertices of least degree come off (Matula and Beck, 1983).
fn densest_first(graph: &Graph) -> Vec<usize> {
    let mut degrees: Vec<_> =
        (0..graph.vertices()).map(|vertex| graph.degree(vertex) as i16).collect();
    let mut order = Vec::new();
    while let Some(least) = degrees.iter().copied().min().filter(|&least| least < i16::MAX) {
        let vertex = degrees.iter().take_while(|&&degree| degree != least).count();
        degrees[vertex] = i16::MAX;
        graph
            .neighbors(vertex)
            .for_each(|next| degrees[next] -= i16::from(degrees[next] < i16::MAX));
        order.push(vertex);
    }
    order.reverse();
    order
}
