use std::collections::HashMap;
use std::time::Duration;

use ludograph_base::Random;
use ludograph_base::bits::BitSet;

use super::board::Board;
use super::shape::Shape;
use super::*;

/// The rules and nothing else, for up to 64 vertices.
fn by_definition(graph: &Graph, position: u64, memo: &mut HashMap<u64, u32>) -> u32 {
    if let Some(&value) = memo.get(&position) {
        return value;
    }
    let play = |vertex: usize| position & !(graph.row(vertex)[0] | 1 << vertex);
    let reached = BitSet([position])
        .iter()
        .fold(0u64, |set, vertex| set | 1 << by_definition(graph, play(vertex), memo));
    memo.insert(position, reached.trailing_ones());
    reached.trailing_ones()
}

fn solver(algorithm: Algorithm) -> Solver {
    Solver::new(Options { algorithm, parallel: false, memory_mb: 64, ..Options::default() })
}

fn solve(solver: &mut Solver, graph: &Graph) -> Solution {
    solver.solve(graph, &Budget::unlimited()).unwrap().unwrap()
}

fn move_values(solver: &mut Solver, graph: &Graph) -> Vec<u32> {
    solver.move_values(graph, &Budget::unlimited()).unwrap().unwrap()
}

/// Graphs that set off the short cuts: with twins, with a mirror image, or cut from a board.
fn varied_graph(most: usize, random: &mut Random) -> Graph {
    let vertices = random.below(most + 1);
    let percent = [6, 10, 15, 25, 50, 80][random.below(6)];
    let base = Graph::random(vertices, percent, random);
    let graph = match random.below(5) {
        0 => base,
        1 => {
            let class: Vec<_> = (0..vertices).map(|_| random.below(vertices.div_ceil(2))).collect();
            Graph::from_fn(vertices, |a, b| {
                base.has_edge(class[a], class[b]) || class[a] == class[b] && class[a] % 2 == 0
            })
        }
        2 => Graph::from_fn(vertices, |a, b| {
            base.has_edge(a & !1, b ^ a & 1) && a / 2 != b / 2 || a == 0 && b == percent
        }),
        3 => Graph::from_fn(vertices, |a, b| b - a == 1 && b % 7 != 0 || b - a == 6 && a % 14 == 0),
        _ => {
            let board = Graph::family(
                ["grid:3x14", "king:4x11", "petersen:21", "knight:6x7"][random.below(4)],
            )
            .unwrap();
            board.induced(&(0..vertices).filter(|_| random.below(12) > 0).collect::<Vec<_>>())
        }
    };
    let mut order: Vec<_> = (0..graph.vertices()).collect();
    random.shuffle(&mut order);
    graph.induced(&order)
}

#[test]
fn every_algorithm_agrees_with_the_definition() {
    let mut random = Random::new(1);
    let mut solvers: Vec<_> = Algorithm::ALL.iter().map(|&algorithm| solver(algorithm)).collect();
    for case in 0..400 {
        let graph = varied_graph(18, &mut random);
        let (all, memo) = ((1 << graph.vertices()) - 1, &mut HashMap::new());
        let grundy = by_definition(&graph, all, memo);
        let values: Vec<_> =
            (0..graph.vertices()).map(|v| memo[&(all & !(graph.row(v)[0] | 1 << v))]).collect();
        let wins: Vec<_> = (0..values.len()).filter(|&vertex| values[vertex] == 0).collect();
        for solver in &mut solvers {
            (solver.options.winner_only, solver.options.all_moves) = (case % 2 == 0, case % 3 == 0);
            let solution = solve(solver, &graph);
            assert_eq!(solution.first_wins, grundy != 0, "case {case}");
            assert_eq!(
                solution.grundy,
                (case % 2 != 0 || grundy == 0).then_some(grundy),
                "case {case}"
            );
            assert_eq!(
                solution.winning_moves.len(),
                if case % 3 == 0 { wins.len() } else { wins.len().min(1) }
            );
            assert!(
                solution.winning_moves.iter().all(|vertex| wins.contains(vertex)),
                "case {case}"
            );
            assert_eq!(move_values(solver, &graph), values, "case {case}");
        }
    }
}

#[test]
fn larger_graphs_agree_with_plain_in_any_width_and_memory() {
    let mut random = Random::new(2);
    for case in 0..150 {
        let graph = varied_graph(32, &mut random);
        let expected = move_values(&mut solver(Algorithm::Plain), &graph);
        // Pairs of isolated vertices, put first, change no value.
        let padding = [0, 0, 0, 50, 110, 300][case % 6];
        let edges = graph.edges().map(|(a, b)| (a + padding, b + padding));
        let padded = Graph::from_edges(graph.vertices() + padding, edges).unwrap();
        let mut solver = solver(Algorithm::ALL[case / 6 % 3]);
        solver.options.memory_mb = if graph.vertices() < 20 { 0 } else { 64 };
        assert_eq!(move_values(&mut solver, &padded)[padding..], expected, "case {case}");
    }
}

#[test]
fn values_too_large_to_rule_out_in_the_table_are_right() {
    // A move in a join of graphs stays within one of them. So joining graphs with a move to each
    // of 0..16, each made of a lone vertex and pieces worth 1, 2, 4 and 8, gives 16 or more.
    let mut random = Random::new(3);
    let mut plain = solver(Algorithm::Plain);
    let pieces = [(1, 1), (2, 3), (4, 9), (8, 20)].map(|(value, vertices)| {
        let mut graphs = std::iter::repeat_with(|| Graph::random(vertices, 22, &mut random));
        graphs.find(|graph| solve(&mut plain, graph).grundy == Some(value)).unwrap()
    });
    let mut places = Vec::new();
    for sum in 0..16 {
        places.push((sum, 4, 0));
        for piece in (0..4).filter(|piece| sum >> piece & 1 == 1) {
            places.extend((0..pieces[piece].vertices()).map(|vertex| (sum, piece, vertex)));
        }
    }
    let joined = Graph::from_fn(places.len(), |a, b| {
        let ((sum, piece, u), (other_sum, other_piece, v)) = (places[a], places[b]);
        sum != other_sum || piece == other_piece && pieces[piece].has_edge(u, v)
    });
    let expected = solve(&mut plain, &joined).grundy;
    assert!(expected >= Some(16));
    for &algorithm in Algorithm::ALL {
        assert_eq!(solve(&mut solver(algorithm), &joined).grundy, expected);
    }
}

#[test]
fn threads_change_neither_value_nor_move() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for name in ["queen:9", "grid:3x17", "petersen:19", "king:6x7", "grid:5x7"] {
        let graph = Graph::family(name).unwrap();
        let together = pool.install(|| solve(&mut Solver::new(Options::default()), &graph));
        assert_eq!(together, solve(&mut solver(Algorithm::Auto), &graph), "{name}");
    }
}

#[test]
fn equal_fingerprints_are_not_taken_for_an_isomorphism() {
    // The prism and K(3,3) are both cubic on six vertices, so all their labels are equal.
    let prism = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (0, 3), (1, 4), (2, 5)];
    let bipartite = (6..9).flat_map(|a| (9..12).map(move |b| (a, b)));
    let shuffled_prism = prism.map(|(a, b)| (12 + a * 5 % 6, 12 + b * 5 % 6));
    let graph =
        Graph::from_edges(18, prism.into_iter().chain(bipartite).chain(shuffled_prism)).unwrap();
    let board = Board::<1>::new(&graph);
    let [prism, bipartite, shuffled] = [0, 6, 12].map(|first| {
        let mut shape = Shape::new();
        shape.describe(&board, BitSet::below(6) << first);
        shape
    });
    assert_eq!(prism.fingerprint, bipartite.fingerprint);
    assert!(!prism.is_isomorphic(&board, &bipartite) && prism.is_isomorphic(&board, &shuffled));
    assert!(!prism.is_paired(&board, 99) && !bipartite.is_paired(&board, 99));
}

#[test]
fn copying_needs_no_search() {
    for (name, first_wins) in [("petersen:200", false), ("grid:20x20", false), ("queen:21", true)] {
        let mut solver = solver(Algorithm::Auto);
        solver.options.winner_only = true;
        let budget = Budget::within(Duration::from_secs(10));
        let solution = solver.solve(&Graph::family(name).unwrap(), &budget).unwrap().unwrap();
        assert!(solution.first_wins == first_wins && solver.nodes() < 5, "{name}");
    }
}

#[test]
fn limits_are_outcomes_of_their_own() {
    let budget = Budget::within(Duration::from_millis(20));
    for &algorithm in Algorithm::ALL {
        assert_eq!(
            solver(algorithm).solve(&Graph::family("grid:21x23").unwrap(), &budget),
            Ok(Err(OutOfBudget))
        );
    }
    // The search for pairings, which alone would solve this, heeds the budget too.
    let (paired, spent) = (Graph::family("grid:20x20").unwrap(), Budget::within(Duration::ZERO));
    assert_eq!(solver(Algorithm::Auto).solve(&paired, &spent), Ok(Err(OutOfBudget)));
    assert!(solver(Algorithm::Auto).solve(&Graph::family("grid:23").unwrap(), &budget).is_err());
    assert_eq!(
        solve(&mut solver(Algorithm::Auto), &Graph::family("path:3404").unwrap()).grundy,
        Some(0)
    );
}

#[test]
fn the_period_of_paths_agrees_with_the_recurrence() {
    let mut values = paths::PathValues::default();
    (0..1000).for_each(|length| assert_eq!(values.path(length), values.by_recurrence(length)));
}

fn variant(algorithm: Algorithm, rule: Rule, misere: bool) -> Solver {
    let options = Options { algorithm, rule, misere, all_moves: true, ..solver(algorithm).options };
    Solver::new(options)
}

/// The rules alone. Each move needs some vertices to be there, and deletes some.
fn value_by_moves(
    moves: &[(u64, u64)],
    position: u64,
    misere: bool,
    memo: &mut HashMap<u64, u32>,
) -> u32 {
    if let Some(&value) = memo.get(&position) {
        return value;
    }
    let legal = moves.iter().filter(|&&(needs, _)| needs & !position == 0);
    let reached = legal.fold(0u64, |set, (_, deletes)| {
        set | 1 << value_by_moves(moves, position & !deletes, misere, memo)
    });
    let value = if reached == 0 { misere.into() } else { reached.trailing_ones() };
    memo.insert(position, value);
    value
}

#[test]
fn misere_play_and_the_arc_rule_agree_with_their_definitions() {
    let mut random = Random::new(4);
    for case in 0..240 {
        let (rule, misere) = [(Rule::Node, true), (Rule::Arc, false), (Rule::Arc, true)][case % 3];
        let mut graph = varied_graph(if rule == Rule::Node { 24 } else { 12 }, &mut random);
        if case % 2 == 0 && rule == Rule::Arc {
            // Isolated vertices take a small graph down the path of large ones.
            graph = Graph::from_edges(20, graph.edges()).unwrap();
        }
        let moves: Vec<(u64, u64)> = match rule {
            Rule::Node => {
                (0..graph.vertices()).map(|v| (1 << v, graph.row(v)[0] | 1 << v)).collect()
            }
            Rule::Arc => graph.edges().map(|(a, b)| (1 << a | 1 << b, 1 << a | 1 << b)).collect(),
        };
        let (all, memo) = ((1 << graph.vertices()) - 1, &mut HashMap::new());
        let value = value_by_moves(&moves, all, misere, memo);
        let expected = Solution {
            first_wins: value != 0,
            grundy: (!misere).then_some(value),
            winning_moves: (0..moves.len())
                .filter(|&at| memo[&(all & !moves[at].1)] == 0)
                .collect(),
        };
        for &algorithm in Algorithm::ALL {
            let mut solver = variant(algorithm, rule, misere);
            if solver.options.check().is_ok() {
                assert_eq!(solve(&mut solver, &graph), expected, "case {case}, {algorithm}");
            }
        }
    }
}

#[test]
fn misere_forms_may_run_out_of_room() {
    let mut random = Random::new(5);
    for case in 0..60 {
        let graph = varied_graph(24, &mut random);
        let (board, budget) = (Board::<1>::new(&graph), Budget::unlimited());
        let expected = solve(&mut variant(Algorithm::Plain, Rule::Node, true), &graph).first_wins;
        let mut search = misere::SumSearch::new(&board, 20_000, &budget);
        assert_eq!(search.is_lost(None), Ok(!expected), "case {case}");
    }
}

#[test]
fn paths_have_their_published_values() {
    let path = |vertices| Graph::family(&format!("path:{vertices}")).unwrap();
    // OEIS A002187, Dawson's chess. Arc Kayles on a path is Dawson's Kayles, which lags it by one.
    let dawson = [
        0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3, 3, 0, 1, 1, 3, 0, 2, 1, 1, 0, 4,
        5, 2, 7, 4, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 4, 5, 5, 2, 3, 3, 0, 1, 1, 3, 0, 2,
    ];
    // The lost boards of Dawson's own misère problem; docs/graphs.md says where they are from.
    let lost = [1, 2, 6, 7, 11, 15, 16, 20, 21, 25, 29, 30, 34, 35, 39, 44, 48, 49, 53, 54, 58];
    for (length, value) in dawson.into_iter().enumerate() {
        let solved = |rule, misere, vertices| {
            let mut solver = variant(Algorithm::Auto, rule, misere);
            solver.options.all_moves = false;
            solve(&mut solver, &path(vertices))
        };
        assert_eq!(solved(Rule::Node, false, length).grundy, Some(value));
        assert_eq!(solved(Rule::Arc, false, length + 1).grundy, Some(value));
        assert_eq!(
            solved(Rule::Node, true, length).first_wins,
            !lost.contains(&length),
            "{length}"
        );
    }
}
