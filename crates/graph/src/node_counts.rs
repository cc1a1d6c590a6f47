//! The nodes that each search takes on a fixed workload, on one thread.
//!
//! A change that should not alter a search must leave these alone. One that should, such as a new
//! pruning rule, declares the new number here.

use ludograph_base::{Budget, Named};

use crate::color::count::{self, Colors, Counter};
use crate::{Graph, color, cover};

#[test]
fn coloring() {
    let nodes = |algorithm: color::Algorithm, family| {
        let graph = Graph::family(family).unwrap();
        color::solve(&graph, &color::Options { algorithm }, &Budget::unlimited()).nodes
    };
    let both =
        |&one: &color::Algorithm| (one.name(), nodes(one, "queen:6"), nodes(one, "mycielski:5"));
    let expected = [
        ("auto", 1282, 723),
        ("dsatur", 2029, 2577),
        ("dsatur-degree", 2211, 847),
        ("dsatur-sewell", 2114, 728),
        ("dsatur-pass", 3418, 723),
        ("dsatur-cliques", 3274, 723),
    ];
    assert_eq!(Vec::from_iter(color::Algorithm::ALL.iter().map(both)), expected);
    // Graphs of up to 16 vertices have a search of their own.
    assert_eq!(nodes(color::Algorithm::Auto, "mycielski:4"), 60);
}

#[test]
fn counting() {
    let graph = Graph::family("petersen:7").unwrap();
    let merged = color::Precoloring::default().merge(&graph).unwrap().unwrap();
    let nodes = |&algorithm: &count::Algorithm| {
        let mut counter =
            Counter { algorithm, colors: Colors::Exactly(4), memory_mb: 64, nodes: 0 };
        counter.count(&merged, &Budget::unlimited()).unwrap().unwrap();
        (algorithm.name(), counter.nodes)
    };
    let found = Vec::from_iter(count::Algorithm::ALL.iter().map(nodes));
    assert_eq!(found, [("auto", 731), ("frontier", 731), ("search", 44_334)]);
}

#[test]
fn exact_cover() {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for &algorithm in cover::Algorithm::ALL {
        let options = cover::Options { algorithm: Some(algorithm), limit: None };
        let count = || cover::count(&cover::tests::queens(9), &options, &Budget::unlimited());
        assert_eq!(alone.install(count).unwrap().nodes, 4663, "{algorithm}");
    }
}

#[test]
fn exact_cover_with_multiplicities() {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    // Rows and columns may stay empty, so this counts all placings of peaceful queens.
    let mut problem = cover::tests::queens(6);
    (0..12).for_each(|line| problem.set_multiplicity(line, 0..=1).unwrap());
    for &algorithm in cover::Algorithm::ALL {
        let options = cover::Options { algorithm: Some(algorithm), limit: None };
        let count =
            alone.install(|| cover::count(&problem, &options, &Budget::unlimited())).unwrap();
        assert_eq!((count.solutions, count.nodes), (2635, 4917), "{algorithm}");
    }
}
