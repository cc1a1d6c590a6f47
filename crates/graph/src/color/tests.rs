use std::time::Duration;

use ludograph_base::{Budget, Named, Random};

use super::count::{self, Colors, Counter};
use super::dsatur_tests::by_brute_force;
use super::precolor::Merged;
use super::*;
use crate::Graph;

/// Backtracking in the order of the vertices.
fn chromatic(graph: &Graph) -> usize {
    fn extends(graph: &Graph, coloring: &mut Vec<usize>, colors: usize) -> bool {
        let (vertex, fresh) = (coloring.len(), coloring.iter().max().map_or(0, |top| top + 1));
        vertex == graph.vertices()
            || (0..colors.min(fresh + 1)).any(|color| {
                coloring.truncate(vertex);
                let free = (0..vertex)
                    .all(|other| coloring[other] != color || !graph.has_edge(vertex, other));
                coloring.push(color);
                free && extends(graph, coloring, colors)
            })
    }
    (0..=graph.vertices()).find(|&colors| extends(graph, &mut Vec::new(), colors)).unwrap()
}

#[track_caller]
fn checked(graph: &Graph, algorithm: Algorithm, budget: &Budget) -> Solution {
    let solution = solve(graph, &Options { algorithm }, budget);
    assert!(graph.edges().all(|(a, b)| solution.coloring[a] != solution.coloring[b]));
    assert_eq!(
        solution.coloring.iter().max().map_or(0, |&top| usize::from(top) + 1),
        solution.upper
    );
    solution
}

fn shuffled(name: &str, random: &mut Random) -> Graph {
    let graph = Graph::family(name).unwrap();
    let mut order: Vec<_> = (0..graph.vertices()).collect();
    random.shuffle(&mut order);
    graph.induced(&order)
}

#[test]
fn every_algorithm_and_bound_agrees_with_backtracking() {
    let (mut random, budget) = (Random::new(1), &Budget::unlimited());
    for case in 0..500 {
        let graph = Graph::random(random.below(22), random.below(101), &mut random);
        let expected = chromatic(&graph);
        for &algorithm in Algorithm::ALL {
            let solution = checked(&graph, algorithm, budget);
            assert_eq!((solution.lower, solution.upper), (expected, expected), "case {case}");
        }
        if expected > 1 {
            let (clique, finished) = cliques::largest(&graph, u64::MAX, budget);
            assert!(
                finished
                    && clique
                        .iter()
                        .all(|&a| clique.iter().all(|&b| a == b || graph.has_edge(a, b)))
            );
            assert!(mycielski::bound(&graph, u64::MAX, budget).unwrap() <= expected, "case {case}");
            let start = vec![99; graph.vertices()];
            let mut tabu = tabu::Tabu::new(&graph, expected, &start, budget).unwrap();
            assert!(tabu.advance(1 << 26, budget).unwrap(), "case {case}");
            assert!(graph.edges().all(|(a, b)| tabu.coloring[a] != tabu.coloring[b]));
            assert!(
                !tabu::Tabu::new(&graph, expected - 1, &start, budget)
                    .unwrap()
                    .advance(5000, budget)
                    .unwrap()
            );
        }
    }
}

#[test]
fn the_turns_of_auto_agree_with_dsatur_alone() {
    let mut random = Random::new(2);
    for case in 0..30 {
        let graph = Graph::random(40 + case / 2, 10 + random.below(80), &mut random);
        let [auto, alone] = [Algorithm::Auto, Algorithm::DsaturDegree]
            .map(|a| checked(&graph, a, &Budget::unlimited()));
        assert_eq!((auto.lower, auto.upper), (alone.lower, alone.upper), "case {case}");
    }
}

#[test]
fn hard_families_are_proved_however_they_are_numbered() {
    let (mut random, budget) = (Random::new(3), Budget::within(Duration::from_secs(20)));
    for (name, expected) in
        [("mycielski:8", 8), ("queen:8", 9), ("sudoku:9", 9), ("cycle:701", 3), ("king:30", 4)]
    {
        let solution = checked(&shuffled(name, &mut random), Algorithm::Auto, &budget);
        assert_eq!((solution.lower, solution.upper), (expected, expected), "{name}");
    }
}

#[test]
fn bounds_are_true_when_time_runs_out() {
    for milliseconds in [0, 20] {
        let budget = Budget::within(Duration::from_millis(milliseconds));
        let solution = checked(&Graph::family("queen:14").unwrap(), Algorithm::Auto, &budget);
        assert!((2..=14).contains(&solution.lower) && solution.upper > 14);
    }
}

fn sparse_random(vertices: usize, edges: usize, random: &mut Random) -> Vec<(usize, usize)> {
    (0..edges).map(|_| (random.below(vertices), random.below(vertices))).collect()
}

/// A sparse graph that needs two colours, with a small graph planted in it, needs as many as that.
#[test]
fn a_large_sparse_graph_needs_the_colours_of_its_hardest_part() {
    let (mut random, budget) = (Random::new(5), Budget::within(Duration::from_secs(60)));
    for case in 0..24 {
        let planted = match case % 4 {
            0 => Graph::family("mycielski:4").unwrap(),
            _ => Graph::random(18, 15 + random.below(60), &mut random),
        };
        let half = if case % 8 == 0 { 9000 } else { 700 };
        let host = sparse_random(half, 5 * half, &mut random);
        let host = host.into_iter().map(|(a, b)| (18 + a, 18 + half + b));
        let edges = planted.edges().chain(host).chain([(0, 18), (0, 19), (0, 20)]);
        let graph = Graph::from_edges(18 + 2 * half, edges).unwrap();
        assert!(graph.lists().is_some());
        let solution = checked(&graph, Algorithm::ALL[case % 3 * 2], &budget);
        let expected = chromatic(&planted).max(2);
        assert_eq!((solution.lower, solution.upper), (expected, expected), "case {case}");
    }
}

#[test]
fn large_sparse_families_are_proved_however_they_are_numbered() {
    let (mut random, budget) = (Random::new(6), Budget::within(Duration::from_secs(60)));
    for (name, expected) in
        [("cycle:40001", 3), ("grid:150", 2), ("king:150", 4), ("petersen:20001", 3)]
    {
        let solution = checked(&shuffled(name, &mut random), Algorithm::Auto, &budget);
        assert_eq!((solution.lower, solution.upper), (expected, expected), "{name}");
    }
}

#[test]
fn the_walk_colours_a_random_graph_that_greedy_dsatur_cannot() {
    let (mut random, mut meter) =
        (Random::new(7), ludograph_base::Meter::new(&Budget::unlimited()));
    let graph = Graph::from_edges(4000, sparse_random(4000, 15_000, &mut random)).unwrap();
    let graph = graph.induced(graph.components().iter().max_by_key(|part| part.len()).unwrap());
    let lists = graph.lists().unwrap();
    let mut walk = walk::Walk::new(lists, 4, &mut meter).unwrap();
    assert!(walk.trouble_spot().is_some() && walk.advance(lists, 1 << 26, &mut meter).unwrap());
    assert!(graph.edges().all(|(a, b)| walk.coloring[a] != walk.coloring[b]));
    let (clique, is_largest) = cliques::largest(&graph, u64::MAX, &Budget::unlimited());
    assert_eq!((clique.len(), is_largest), (3, true));
    assert!(clique.iter().all(|&a| clique.iter().all(|&b| a == b || graph.has_edge(a, b))));
}

#[test]
fn a_spent_budget_still_gives_a_large_graph_a_colouring() {
    for (name, expected) in [("complete:3000", 3000), ("king:200", 4)] {
        let spent = Budget::within(Duration::ZERO);
        let solution = checked(&Graph::family(name).unwrap(), Algorithm::Auto, &spent);
        assert!((2..=expected).contains(&solution.lower) && solution.upper >= expected, "{name}");
    }
}

#[test]
fn counting_refuses_what_does_not_fit_its_memory() {
    let graph = Graph::family("grid:128").unwrap();
    let merged = Precoloring::default().merge(&graph).unwrap().unwrap();
    for &algorithm in count::Algorithm::ALL {
        let mut counter = Counter { algorithm, colors: Colors::Exactly(5), memory_mb: 4, nodes: 0 };
        let refusal = counter.count(&merged, &Budget::unlimited()).unwrap_err().to_string();
        assert!(refusal.contains("needs more than 4 MB"), "{refusal}");
    }
}

fn count(merged: &Merged, algorithm: count::Algorithm, colors: Colors) -> count::Polynomial {
    Counter { algorithm, colors, memory_mb: 256, nodes: 0 }
        .count(merged, &Budget::unlimited())
        .unwrap()
        .unwrap()
}

#[test]
fn counts_and_polynomials_agree_with_brute_force() {
    let mut random = Random::new(4);
    for case in 0..300 {
        let graph = Graph::random(random.below(8), random.below(101), &mut random);
        let mut given = vec![None; graph.vertices()];
        let fixed = random.below(4).min(graph.vertices());
        (0..fixed).for_each(|color| given[color] = Some(color));
        if 0 < fixed && fixed < given.len() && case % 2 == 0 {
            given[fixed] = Some(0);
        }
        random.shuffle(&mut given);
        for colors in fixed..5 {
            let list = |given: &Option<usize>| {
                (0..colors as Color)
                    .filter(|&c| given.is_none_or(|g| g == usize::from(c)))
                    .collect()
            };
            let expected =
                by_brute_force(&graph, &given.iter().map(list).collect::<Vec<_>>()).len();
            let Ok(merged) = Merged::new(&graph, &given, fixed) else {
                assert_eq!(expected, 0);
                continue;
            };
            for &algorithm in count::Algorithm::ALL {
                assert_eq!(
                    count(&merged, algorithm, Colors::Exactly(colors as u64)).to_string(),
                    expected.to_string()
                );
                let polynomial = count(&merged, algorithm, Colors::Variable).0;
                let value = polynomial
                    .iter()
                    .rev()
                    .fold(num_bigint::BigInt::ZERO, |sum, term| sum * colors + term);
                assert_eq!(value, expected.into(), "case {case}");
            }
        }
    }
}

#[test]
fn a_front_wider_than_a_word_is_swept() {
    // A fan: one vertex joined to every vertex of a path of 100.
    let fan = Graph::from_fn(101, |a, b| a == 0 || b - a == 1);
    let merged = Precoloring::default().merge(&fan).unwrap().unwrap();
    let expected = num_bigint::BigInt::from(2).pow(99) * 12u8;
    assert_eq!(count(&merged, count::Algorithm::Frontier, Colors::Exactly(4)).0, [expected]);
}
