use std::collections::HashMap;
use std::time::Duration;

use ludograph_base::Random;
use ludograph_graph::Graph;

use super::*;

/// The vertices to which a move wins, by the rules alone. `used` holds edges or vertices.
fn by_definition(
    graph: &Multigraph,
    rule: Rule,
    at: usize,
    used: u64,
    memo: &mut HashMap<(usize, u64), bool>,
) -> Vec<usize> {
    let mut wins = BTreeSet::new();
    for (edge, (a, b)) in graph.edges().enumerate() {
        let to = a + b - at.min(a + b);
        let item = 1 << if rule == Rule::Edge { edge } else { to };
        if (a == at || b == at && !graph.directed) && used & item == 0 {
            let known = memo.get(&(to, used | item)).copied();
            let lost = known
                .unwrap_or_else(|| by_definition(graph, rule, to, used | item, memo).is_empty());
            memo.insert((to, used | item), lost);
            wins.extend(lost.then_some(to));
        }
    }
    wins.into_iter().collect()
}

fn solver(rule: Rule, algorithm: Algorithm) -> Solver {
    Solver::new(Options { rule, algorithm, all_moves: true, memory_mb: 16 })
}

/// Lets small games take the path of large ones.
fn reducing_solver(rule: Rule) -> Solver {
    Solver { plain_nodes: 0, ..solver(rule, Algorithm::Auto) }
}

fn wins(solver: &mut Solver, graph: &Multigraph, start: usize) -> Vec<usize> {
    solver.solve(graph, start, &Budget::unlimited()).unwrap().unwrap().winning_moves
}

fn random_graph(vertices: usize, arcs: usize, random: &mut Random) -> Multigraph {
    // Short backward arcs make several strong components.
    let back = 1 + random.below(vertices);
    let arc = |_| {
        let from = random.below(vertices);
        let least = from.saturating_sub(back);
        (from, least + random.below(vertices - least))
    };
    Multigraph::from_arcs(vertices, (0..arcs).map(arc)).unwrap()
}

#[test]
fn every_algorithm_agrees_with_the_definition() {
    let mut random = Random::new(1);
    for rule in [Rule::Edge, Rule::Vertex] {
        let mut solvers: Vec<_> = Algorithm::ALL.iter().map(|&one| solver(rule, one)).collect();
        solvers.push(reducing_solver(rule));
        for case in 0..800 {
            let vertices = 1 + random.below(13);
            let arcs = random.below(if rule == Rule::Edge { 17 } else { 32 });
            let mut graph = random_graph(vertices, arcs, &mut random);
            graph.directed = case % 3 != 0;
            let start = random.below(vertices.min(3));
            let expected = by_definition(
                &graph,
                rule,
                start,
                u64::from(rule == Rule::Vertex) << start,
                &mut HashMap::new(),
            );
            for solver in &mut solvers {
                assert_eq!(
                    wins(solver, &graph, start),
                    expected,
                    "{rule:?} from {start} in {graph:?}"
                );
            }
        }
    }
}

#[test]
fn larger_games_agree_with_plain() {
    let mut random = Random::new(2);
    for case in 0..600 {
        let rule = [Rule::Edge, Rule::Vertex][case % 2];
        let vertices = 12 + random.below(25);
        let mut graph = random_graph(vertices, 2 * vertices, &mut random);
        graph.directed = case % 4 != 1;
        let [auto, plain] = [Algorithm::Auto, Algorithm::Plain]
            .map(|algorithm| wins(&mut solver(rule, algorithm), &graph, 0));
        assert_eq!(auto, plain, "case {case}");
        assert_eq!(wins(&mut reducing_solver(rule), &graph, 0), plain, "case {case}");
    }
}

#[test]
fn long_cycles_fill_every_width_and_then_the_limit() {
    let cycle = |length: usize| {
        Multigraph::from_arcs(length, (0..length).map(|at| (at, (at + 1) % length))).unwrap()
    };
    for length in [64, 65, 66, 129, 130, 258, 1025] {
        assert_eq!(
            wins(&mut solver(Rule::Edge, Algorithm::Plain), &cycle(length), 0).len(),
            length % 2
        );
    }
    let refusal = solver(Rule::Edge, Algorithm::Plain).solve(&cycle(1026), 0, &Budget::unlimited());
    assert!(refusal.unwrap_err().to_string().contains("the limit is 1024"));
    assert_eq!(wins(&mut solver(Rule::Edge, Algorithm::Auto), &cycle(16_001), 0), [1]);
}

#[test]
fn matching_solves_large_boards() {
    // An odd board has one more square of its corners' colour, so a matching can miss any of them.
    let board = Multigraph::from(&Graph::family("grid:41").unwrap());
    let solver = &mut solver(Rule::Vertex, Algorithm::Auto);
    assert_eq!((wins(solver, &board, 0), wins(solver, &board, 1)), (vec![], vec![0, 2, 42]));
}

#[test]
fn a_spent_budget_is_not_an_answer() {
    let board = Multigraph::from(&Graph::family("king:9").unwrap());
    let budget = Budget::within(Duration::from_millis(10));
    assert_eq!(solver(Rule::Edge, Algorithm::Auto).solve(&board, 0, &budget), Ok(Err(OutOfBudget)));
}

#[test]
fn words_chain_by_their_letters() {
    let words = Words::parse("Bogotá\n'Akko\nOslo\noslo\n\nÅrhus (1)").unwrap();
    let mut solver = solver(Rule::Edge, Algorithm::Auto);
    let mut wins = |said| {
        solver
            .solve_words(&words, said, &Budget::unlimited())
            .map(|found| found.unwrap().winning_moves)
    };
    assert_eq!((wins(None), wins(Some("BOGOTÁ"))), (Ok(vec![2, 3]), Ok(vec![3])));
    assert!(wins(Some("Rome")).is_err() && Words::parse("Rome\n42").is_err());
}
