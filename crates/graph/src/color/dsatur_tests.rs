use std::time::Duration;

use ludograph_base::{Budget, OutOfBudget, Random};

use super::*;
use crate::Graph;

const RULES: [Rule; 4] = [Rule::Plain, Rule::Degree, Rule::Sewell, Rule::Pass];

/// Every proper colouring within the lists, in order.
pub(super) fn by_brute_force(graph: &Graph, lists: &[Vec<Color>]) -> Vec<Vec<Color>> {
    let mut partial = vec![Vec::new()];
    for (vertex, list) in lists.iter().enumerate() {
        let extend = |start: Vec<Color>| {
            let free = |&&color: &&Color| {
                (0..vertex).all(|v| !graph.has_edge(v, vertex) || start[v] != color)
            };
            list.iter()
                .filter(free)
                .map(|&color| [&start[..], &[color]].concat())
                .collect::<Vec<_>>()
        };
        partial = partial.into_iter().flat_map(extend).collect();
    }
    partial
}

fn next(search: &mut dyn Dsatur, budget: &Budget) -> Result<Option<Vec<Color>>, OutOfBudget> {
    Ok((search.advance(u64::MAX, budget, None)? == Step::Found).then(|| search.coloring().into()))
}

fn new(graph: &Graph, colors: usize, rule: Rule) -> Box<dyn Dsatur> {
    dsatur(graph, colors, rule, &[])
}

fn all(search: &mut dyn Dsatur) -> Vec<Vec<Color>> {
    let mut found: Vec<_> =
        std::iter::from_fn(|| next(search, &Budget::unlimited()).unwrap()).collect();
    found.sort();
    found
}

#[test]
fn every_rule_lists_what_brute_force_does() {
    let mut random = Random::new(1);
    for case in 0..600 {
        let (vertices, colors) = (random.below(9), random.below(5));
        let mut graph = Graph::random(vertices, 30, &mut random);
        let mut cliques = Vec::new();
        while colors <= vertices && cliques.len() < case % 3 {
            let mut clique: Vec<usize> = (0..vertices).collect();
            random.shuffle(&mut clique);
            clique.truncate(colors);
            clique.iter().for_each(|&a| clique.iter().for_each(|&b| graph.join(a, b)));
            cliques.push(clique);
        }
        let mut search = dsatur(&graph, colors, RULES[case % 4], &cliques);
        for _ in 0..3 {
            search.clear();
            let mut lists = vec![(0..colors as Color).collect::<Vec<_>>(); vertices];
            for _ in 0..random.below(vertices) {
                let (vertex, color, fix) =
                    (random.below(vertices), random.below(colors) as Color, random.below(3) == 0);
                lists[vertex].retain(|&kept| (kept == color) == fix);
                if fix { search.precolor(vertex, color) } else { search.forbid(vertex, color) }
            }
            assert_eq!(all(&mut *search), by_brute_force(&graph, &lists), "case {case}");
        }
    }
}

#[test]
fn skipping_renamings_leaves_the_bell_number() {
    let mut search = new(&Graph::edgeless(6), 6, Rule::Pass);
    search.precolor(2, 3);
    search.skip_renamings();
    assert_eq!(all(&mut *search).len(), 203);
}

#[test]
fn every_width_colours_a_cycle() {
    for vertices in [64, 65, 128, 129, 256, 625, 641, 2562] {
        let cycle =
            Graph::from_edges(vertices, (0..vertices).map(|v| (v, (v + 1) % vertices))).unwrap();
        assert_eq!(all(&mut *new(&cycle, 2, Rule::Degree)).len(), 2 * (1 - vertices % 2));
        assert_eq!(new(&cycle, 2, Rule::Pass).greedy(None).is_some(), vertices % 2 == 0);
    }
}

#[test]
fn an_observer_can_replay_a_paused_search() {
    struct Replay(Vec<(usize, Color)>, u64);
    impl Observer for Replay {
        fn assign(&mut self, vertex: usize, color: Color) {
            self.0.push((vertex, color));
            self.1 += 1;
        }
        fn undo(&mut self, vertex: usize, color: Color) {
            assert_eq!(self.0.pop(), Some((vertex, color)));
        }
    }
    let graph = Graph::random(12, 40, &mut Random::new(2));
    let mut search = new(&graph, 4, Rule::Degree);
    let (mut replay, mut found) = (Replay(Vec::new(), 0), 0);
    loop {
        match search.advance(3, &Budget::unlimited(), Some(&mut replay)).unwrap() {
            Step::Paused => continue,
            Step::Exhausted => break,
            Step::Found => found += 1,
        }
        assert!(
            replay.0.len() == 12
                && replay.0.iter().all(|&(vertex, color)| search.coloring()[vertex] == color)
        );
    }
    assert!(found > 0 && replay.1 == search.nodes() && search.guesses() < search.nodes());
    search.clear();
    assert_eq!(all(&mut *search).len(), found);
}

#[test]
fn a_spent_budget_is_not_an_answer() {
    let mut search = new(&Graph::from_fn(20, |_, _| true), 19, Rule::Plain);
    assert!(next(&mut *search, &Budget::within(Duration::from_millis(1))).is_err());
}
