//! The nodes that each search takes on a fixed workload, on one thread.
//!
//! A change that should not alter a search must leave these alone. One that should, such as a new
//! pruning rule, declares the new number here.

use ludograph_base::{Budget, Named};
use ludograph_graph::{Graph, Multigraph};

use crate::{geography, hex, kayles, qbf, shannon};

#[test]
fn hex() {
    let nodes = |&algorithm: &hex::Algorithm| {
        let (size, opening) =
            if algorithm == hex::Algorithm::Plain { ("4", "a2") } else { ("6", "a4") };
        let mut position = hex::Position::new(size.parse().unwrap());
        position.play(opening.parse().unwrap()).unwrap();
        let options = hex::Options { algorithm, parallel: false, ..Default::default() };
        let mut solver = hex::Solver::new(options);
        solver.solve(&position, &Budget::unlimited()).unwrap();
        (algorithm.name(), solver.nodes())
    };
    let found = Vec::from_iter(hex::Algorithm::ALL.iter().map(nodes));
    assert_eq!(found, [("dfpn", 300), ("dfs", 1969), ("plain", 25_935)]);
}

#[test]
fn kayles() {
    let nodes = |algorithm: kayles::Algorithm, family| {
        let options = kayles::Options { algorithm, parallel: false, ..Default::default() };
        let mut solver = kayles::Solver::new(options);
        solver.solve(&Graph::family(family).unwrap(), &Budget::unlimited()).unwrap().unwrap();
        (algorithm.name(), solver.nodes())
    };
    let found = Vec::from_iter(kayles::Algorithm::ALL.iter().map(|&one| nodes(one, "king:4x7")));
    assert_eq!(found, [("auto", 75), ("heap", 238), ("isomorphism", 661), ("plain", 860)]);
    // Graphs of up to 14 vertices have a search of their own.
    assert_eq!(nodes(kayles::Algorithm::Auto, "petersen:7").1, 246);
}

#[test]
fn misere_and_arc_kayles() {
    use kayles::Algorithm::{Auto, Plain};
    use kayles::Rule::{Arc, Node};
    let games = [
        (Auto, Node, true, "king:4x7"),
        (Plain, Node, true, "king:4x7"),
        (Auto, Arc, false, "grid:3x4"),
    ];
    let nodes = games.map(|(algorithm, rule, misere, family)| {
        let mut solver =
            kayles::Solver::new(kayles::Options { algorithm, rule, misere, ..Default::default() });
        solver.solve(&Graph::family(family).unwrap(), &Budget::unlimited()).unwrap().unwrap();
        solver.nodes()
    });
    assert_eq!(nodes, [207, 421, 550]);
}

#[test]
fn shannon() {
    let games = [(shannon::Algorithm::Auto, 6), (shannon::Algorithm::Plain, 3)];
    let nodes = games.map(|(algorithm, side)| {
        [shannon::Player::Short, shannon::Player::Cut].map(|first| {
            let mut solver =
                shannon::Solver::new(shannon::Options { algorithm, first, ..Default::default() });
            let board = shannon::tests::hex_board(side, side);
            let solution = solver.solve(&board, [0, side * side + 1], &Budget::unlimited());
            assert_eq!(solution.unwrap().unwrap().winner, first);
            solver.nodes()
        })
    });
    assert_eq!(nodes, [[6, 6], [1080, 699]]);
}

#[test]
fn geography() {
    let king = Multigraph::from(&Graph::family("king:3x4").unwrap());
    let arcs = (0..23).flat_map(|from| [2, 3, 7].map(|factor| (from, (factor * from + 1) % 23)));
    let directed = Multigraph::from_arcs(23, arcs).unwrap();
    let games = [(geography::Rule::Edge, &king), (geography::Rule::Vertex, &directed)];
    let nodes = |&algorithm: &geography::Algorithm| {
        let nodes = games.map(|(rule, graph)| {
            let options = geography::Options { rule, algorithm, ..Default::default() };
            let mut solver = geography::Solver::new(options);
            solver.solve(graph, 0, &Budget::unlimited()).unwrap().unwrap();
            solver.nodes()
        });
        (algorithm.name(), nodes)
    };
    let found = Vec::from_iter(geography::Algorithm::ALL.iter().map(nodes));
    assert_eq!(found, [("auto", [154, 800]), ("plain", [118, 390])]);
}

#[test]
fn qbf() {
    let clauses: [&[i32]; 6] =
        [&[1, 2, 3], &[-1, -2, -3], &[3, 4, 5], &[-3, -4, -5], &[-2, 4, -5], &[2, -4, 5]];
    let formula = qbf::tests::formula("eaeae", &clauses);
    let nodes = |&algorithm: &qbf::Algorithm| {
        let mut solver = qbf::Solver::new(algorithm, 1024);
        // Kayles shares its search with the pool that it is called in.
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        assert_eq!(alone.install(|| solver.solve(&formula, &Budget::unlimited())), Ok(Ok(false)));
        (algorithm.name(), solver.nodes())
    };
    let found = Vec::from_iter(qbf::Algorithm::ALL.iter().map(nodes));
    assert_eq!(found, [("direct", 12), ("kayles", 97), ("geography", 193)]);
}
