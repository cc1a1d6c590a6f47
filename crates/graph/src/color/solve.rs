//! The chromatic number: bounds that close in from both sides.

use ludograph_base::{Budget, Meter, OutOfBudget};

use super::attempt::{Attempt, Colorability};
use super::{Algorithm, Color, Options, Solution, cliques, greedy, mycielski, small};
use crate::Graph;

/// Colours `graph` with as few colours as possible, or as well as the budget allows.
///
/// The methods take turns by counts of work, not by the clock, so the result is reproducible.
pub fn solve(graph: &Graph, options: &Options, budget: &Budget) -> Solution {
    let algorithm = options.algorithm;
    if algorithm == Algorithm::Auto && graph.vertices() <= small::MAX_VERTICES {
        let mut solution = small::solve(graph);
        rename(&mut solution.coloring, &mut [0; small::MAX_VERTICES]);
        return solution;
    }
    // Reordering a large graph takes a while, and there must be an answer whenever time runs out.
    let fallback = (graph.vertices() > Graph::SMALL_VERTICES).then(|| first_bounds(graph));
    let (order, graph) = match reordered(graph, budget) {
        Ok(reordered) => reordered,
        Err(OutOfBudget) => return fallback.unwrap_or_else(|| first_bounds(graph)),
    };
    let mut best = first_bounds(&graph);
    if let Some(fallback) = fallback {
        best.lower = best.lower.max(fallback.lower);
        if fallback.upper < best.upper {
            best.upper = fallback.upper;
            best.coloring = order.iter().map(|&vertex| fallback.coloring[vertex]).collect();
        }
    }
    // The bounds are true wherever this stops.
    _ = tighten_bounds(&graph, &mut best, algorithm, budget);
    for (&vertex, color) in order.iter().zip(best.coloring.clone()) {
        best.coloring[vertex] = color;
    }
    rename(&mut best.coloring, &mut vec![0; best.upper]);
    best
}

/// The vertices from the densest part outwards, and the graph with its vertices in that order.
fn reordered(graph: &Graph, budget: &Budget) -> Result<(Vec<usize>, Graph), OutOfBudget> {
    let graph = graph.in_best_form(budget)?;
    let order = greedy::densest_first(&graph, &mut Meter::new(budget))?;
    let reordered = graph.induced_within(&order, budget)?;
    Ok((order, reordered))
}

/// A greedy clique and a greedy colouring, whose colours are in order of appearance.
fn first_bounds(graph: &Graph) -> Solution {
    let coloring = greedy::first_fit(graph);
    let upper = coloring.iter().max().map_or(0, |&top| usize::from(top) + 1);
    // The first vertex, which the clique starts from, may have no neighbour.
    let lower = cliques::greedy(graph).len().max(upper.min(2));
    Solution { lower, upper, coloring, nodes: 0 }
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
                if begun.is_none() {
                    attempts.push(Attempt::new(graph, colors, &best.coloring, algorithm, budget)?);
                }
                let index = begun.unwrap_or(attempts.len() - 1);
                match attempts[index].advance(graph, work, budget, &mut best.nodes)? {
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
        work = (work + work / 2).min(1 << 48);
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
