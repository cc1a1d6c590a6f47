//! The word game: Geography with a list of names.

use std::collections::HashSet;

use ludograph_base::{Budget, OutOfBudget, Result, bail};
use ludograph_formats::graph::Record;
use ludograph_games::Progress;
use ludograph_games::geography::{Rule, Solver, Words, replay};
use ludograph_graph::{Multigraph, Names};

/// The graph with a vertex for each name, and an arc to each name that may follow it.
pub(super) fn graph_of(words: &Words) -> Multigraph {
    let count = words.names.len();
    let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
    let arcs = pairs.filter(|&(a, b)| a != b && words.may_follow(a, b));
    let edges = arcs.map(|(a, b)| (a as u32, b as u32)).collect();
    Multigraph {
        vertices: count,
        edges,
        directed: true,
        names: Names::Listed(words.names[..].into()),
    }
}

/// The first move may be any name. From then on it is Geography under the vertex rule.
pub(super) fn after(graph: &Multigraph, said: &[usize]) -> Result<Progress> {
    match said.split_first() {
        Some((&first, later)) => replay(graph, Rule::Vertex, first, later),
        None => {
            let legal = (0..graph.vertices()).collect();
            Ok(Progress { token: None, legal, gone: Vec::new(), spent: Vec::new() })
        }
    }
}

/// The names that win now. The solver works on the graph of letters, which is far smaller.
pub(super) fn winning(
    solver: &mut Solver,
    graph: &Multigraph,
    now: &Progress,
    budget: &Budget,
) -> Result<Result<Vec<usize>, OutOfBudget>> {
    let left: Vec<usize> = (0..graph.vertices()).filter(|name| !now.gone.contains(name)).collect();
    let lines: String = left.iter().map(|&name| format!("\"{}\"\n", graph.name(name))).collect();
    let said = now.token.map(|name| graph.name(name));
    let solved = solver.solve_words(&Words::parse(&lines)?, said.as_deref(), budget)?;
    Ok(solved.map(|solution| solution.winning_moves.iter().map(|&index| left[index]).collect()))
}

/// Whether a text is a list of names, given what comes of reading it as a graph. It is refused if
/// it could well be either.
pub(super) fn is_list(text: &str, as_graph: &Result<Record>) -> Result<bool> {
    let lines = text.lines().map(str::trim);
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let is_name = |line: &&str| {
        let is_graph_sign = |sign: char| sign.is_ascii() && !sign.is_alphabetic();
        !line.contains("--")
            && line.chars().all(|sign| !is_graph_sign(sign) || " .,'-()\"&/".contains(sign))
    };
    let words: Vec<_> = lines.iter().flat_map(|line| words_of(line)).collect();
    let has_long_word = words.iter().any(|word| word.len() > 2);
    if !has_long_word || !lines.iter().all(is_name) {
        return Ok(false);
    }
    // Edges are pairs that share their ends, as "San Jose" and "San Diego" also do.
    let repeats_a_word = HashSet::<_>::from_iter(&words).len() < words.len();
    let are_pairs = lines.iter().all(|line| words_of(line).count() == 2);
    if are_pairs || repeats_a_word && as_graph.is_ok() {
        bail!("this could be a list of names, or of edges; choose “A graph” or “Names”");
    }
    // One word alone may be graph6.
    Ok(as_graph.is_err() || words.len() > 1)
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',']).filter(|word| !word.is_empty())
}
