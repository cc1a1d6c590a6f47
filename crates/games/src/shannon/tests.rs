use std::collections::HashMap;
use std::time::Duration;

use ludograph_base::Random;
use ludograph_base::bits::BitSet;

use super::*;
use crate::hex;

const PLAYERS: [Player; 2] = [Player::Short, Player::Cut];

/// A Hex board with Black as Short. The top edge is the first vertex and the bottom edge the last.
pub(crate) fn hex_board(columns: usize, rows: usize) -> Multigraph {
    let (cell, last) = (|x: usize, y: usize| 1 + y * columns + x, columns * rows + 1);
    let mut edges = Vec::new();
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        edges.extend((y == 0).then_some((0, cell(x, y))));
        edges.extend((x > 0).then(|| (cell(x - 1, y), cell(x, y))));
        edges.extend((x > 0 && y + 1 < rows).then(|| (cell(x, y), cell(x - 1, y + 1))));
        edges.push((cell(x, y), if y + 1 < rows { cell(x, y + 1) } else { last }));
    }
    Multigraph::from_arcs(last + 1, edges).unwrap()
}

fn solver(rule: Rule, first: Player, algorithm: Algorithm) -> Solver {
    Solver::new(Options { rule, first, algorithm, memory_mb: 64 })
}

fn solve(solver: &mut Solver, graph: &Multigraph) -> Solution {
    solver.solve(graph, [0, graph.vertices - 1], &Budget::unlimited()).unwrap().unwrap()
}

/// Minimax over the rules as they are written down, with the first and last vertex as terminals.
struct Rules<'a> {
    graph: &'a Multigraph,
    rule: Rule,
    known: HashMap<([u64; 2], Player), Player>,
}

impl Rules<'_> {
    fn all(&self) -> u64 {
        match self.rule {
            Rule::Vertex => (1 << (self.graph.vertices - 1)) - 2,
            Rule::Edge => (1 << self.graph.edges.len()) - 1,
        }
    }

    fn joined(&self, usable: u64) -> bool {
        let (last, mut reached) = (self.graph.vertices - 1, 1u64);
        for _ in 0..last {
            for (edge, (a, b)) in self.graph.edges().enumerate() {
                for (from, to) in [(a, b), (b, a)] {
                    let open = match self.rule {
                        Rule::Vertex => to == last || usable >> to & 1 == 1,
                        Rule::Edge => usable >> edge & 1 == 1,
                    };
                    reached |= (reached >> from & u64::from(open)) << to;
                }
            }
        }
        reached >> last == 1
    }

    fn winner(&mut self, taken: [u64; 2], mover: Player) -> Player {
        if let Some(&winner) = self.known.get(&(taken, mover)) {
            return winner;
        }
        let free = BitSet([self.all() & !taken[0] & !taken[1]]);
        let winner = if self.joined(taken[0]) {
            Player::Short
        } else if !self.joined(!taken[1]) {
            Player::Cut
        } else if free.iter().any(|item| self.wins_by(taken, mover, item)) {
            mover
        } else {
            mover.opponent()
        };
        self.known.insert((taken, mover), winner);
        winner
    }

    fn wins_by(&mut self, mut taken: [u64; 2], mover: Player, item: usize) -> bool {
        taken[mover as usize] |= 1 << item;
        self.winner(taken, mover.opponent()) == mover
    }
}

#[test]
fn both_algorithms_find_the_winner_and_a_winning_move_under_both_rules() {
    let (mut random, mut first_wins) = (Random::new(1), [0; 2]);
    for case in 0..1200 {
        let rule = Rule::ALL[case % 2];
        let vertices = 2 + random.below(if rule == Rule::Vertex { 10 } else { 5 });
        let count = if rule == Rule::Vertex { vertices + random.below(2 * vertices) } else { 10 };
        let edges = (0..count).map(|_| (random.below(vertices), random.below(vertices)));
        let direct = |&(a, b): &Edge| case % 20 > 1 && a.abs_diff(b) == vertices - 1;
        let graph = Multigraph::from_arcs(vertices, edges.filter(|edge| !direct(edge))).unwrap();
        let mut rules = Rules { graph: &graph, rule, known: HashMap::new() };
        let winners = PLAYERS.map(|first| rules.winner([0; 2], first));
        first_wins[case % 2] += usize::from(winners == PLAYERS);
        for (first, &algorithm) in
            PLAYERS.into_iter().flat_map(|p| Algorithm::ALL.iter().map(move |a| (p, a)))
        {
            let Solution { winner, winning_move } =
                solve(&mut solver(rule, first, algorithm), &graph);
            assert_eq!(winner, winners[first as usize], "case {case}, {algorithm}");
            let over = rules.joined(0) || !rules.joined(!0);
            assert_eq!(winning_move.is_some(), winner == first && !over, "case {case}");
            let item = winning_move.map(|found| match found {
                Move::Vertex(vertex) => vertex,
                Move::Edge(a, b) => graph.edges().position(|e| e == (a, b) || e == (b, a)).unwrap(),
            });
            assert!(item.is_none_or(|item| rules.wins_by([0; 2], first, item)), "case {case}");
        }
    }
    assert!(first_wins.iter().all(|&cases| cases > 80), "{first_wins:?}");
}

/// Part of a Hex board with its inner vertices shuffled, and with `crossings` more edges anywhere.
fn damaged_board(side: usize, crossings: usize, random: &mut Random) -> Multigraph {
    let (board, last) = (hex_board(side, side), side * side + 1);
    let mut names: Vec<_> = (0..=last).collect();
    random.shuffle(&mut names[1..last]);
    let mut edges: Vec<_> = board.edges().filter(|_| random.below(9) > 0).collect();
    edges.extend((0..crossings).map(|_| (1 + random.below(last - 1), 1 + random.below(last - 1))));
    Multigraph::from_arcs(last + 1, edges.into_iter().map(|(a, b)| (names[a], names[b]))).unwrap()
}

#[test]
fn on_a_planar_board_exactly_one_side_has_a_chain() {
    let (mut random, budget) = (Random::new(2), Budget::unlimited());
    for _ in 0..200 {
        let graph = damaged_board(2 + random.below(6), 0, &mut random);
        let terminals = [0, graph.vertices - 1];
        let short =
            Side::<1>::of_vertices(graph.vertices, &Vec::from_iter(graph.edges()), terminals);
        if short.joins(short.playable) {
            let cut = planar::cut_side(&short, terminals, &budget).unwrap().unwrap();
            for claimed in (0..30).map(|_| BitSet([random.bits()]) & short.playable) {
                assert_ne!(short.joins(claimed), cut.joins(cut.playable - claimed));
            }
        }
    }
    // With the extra edge, this is K(3,3).
    let edges: Vec<_> = (0..3).flat_map(|a| (3..6).map(move |b| (a, b))).skip(1).collect();
    let short = Side::<1>::of_vertices(6, &edges, [0, 3]);
    assert!(planar::cut_side(&short, [0, 3], &budget).unwrap().is_none());
}

/// Here the searches are deep enough for carriers to be passed up and to prune.
#[test]
fn deeper_searches_agree_with_plain_search_and_with_each_other() {
    let (mut random, budget) = (Random::new(3), Budget::unlimited());
    for case in 0..48 {
        let first = PLAYERS[case % 2];
        let graph = damaged_board(if case < 12 { 4 } else { 5 }, case / 2 % 3, &mut random);
        let winner = solve(&mut solver(Rule::Vertex, first, Algorithm::Auto), &graph).winner;
        if case < 12 {
            let plain = solve(&mut solver(Rule::Vertex, first, Algorithm::Plain), &graph);
            assert_eq!(winner, plain.winner, "case {case}");
        }
        // The search without Cut's graph shares none of Cut's connections and captures.
        let edges: Vec<_> = graph.edges().filter(|(a, b)| a != b).collect();
        let short = Side::<1>::of_vertices(graph.vertices, &edges, [0, graph.vertices - 1]);
        let buffers = &mut search::Buffers::new(16);
        let best = search::winning_move(&short, None, first, buffers, &budget, &mut 0).unwrap();
        assert_eq!(best.is_some(), winner == first, "case {case}");
    }
}

#[test]
fn hex_boards_have_the_winners_of_hex() {
    let mut random = Random::new(4);
    for case in 0..80 {
        let (columns, rows) = (2 + random.below(5), 2 + random.below(5));
        let mut position = hex::Position::new(hex::Size::new(columns, rows).unwrap());
        let mut board = hex_board(columns, rows);
        // White's stones are deleted. Each of Black's is replaced by a clique on its neighbours.
        for cell in position.size().cells().filter(|_| random.below(7) == 0).collect::<Vec<_>>() {
            let (color, vertex) =
                (hex::Color::BOTH[random.below(2)], 1 + position.size().index(cell));
            position.place(color, cell).unwrap();
            let around: Vec<_> = board.simple().neighbors(vertex).map(|v| v as u32).collect();
            board.edges.retain(|&(a, b)| a as usize != vertex && b as usize != vertex);
            let clique = around.iter().flat_map(|&a| around.iter().map(move |&b| (a, b)));
            board.edges.extend(clique.filter(|_| color == hex::Color::Black));
        }
        position.set_to_move(hex::Color::BOTH[case % 2]);
        let expected = hex::Solver::new(Default::default()).solve(&position, &Budget::unlimited());
        let found = solve(&mut solver(Rule::Vertex, PLAYERS[case % 2], Algorithm::Auto), &board);
        assert_eq!(found.winner as usize, expected.unwrap().winner as usize, "{position:?}");
    }
}

/// Gale's game of Bridg-it is won by whoever starts, at any size.
#[test]
fn the_first_player_wins_bridg_it() {
    let (rows, columns) = (60, 59);
    let last = rows * columns + 1;
    let mut edges = Vec::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let vertex = 1 + row * columns + column;
        edges.extend((column == 0).then_some((0, vertex)));
        edges.extend((row > 0).then(|| (vertex - columns, vertex)));
        edges.push((vertex, if column + 1 < columns { vertex + 1 } else { last }));
    }
    let graph = Multigraph::from_arcs(last + 1, edges).unwrap();
    for first in PLAYERS {
        assert_eq!(solve(&mut solver(Rule::Edge, first, Algorithm::Auto), &graph).winner, first);
    }
}

#[test]
fn terminals_are_given_or_named_or_at_the_ends() {
    let named = Names::Listed(["a", "t", "s", "b"].map(String::from).into());
    assert_eq!(terminals(&named, 4, None), Ok([2, 1]));
    assert_eq!(terminals(&named, 4, Some(["b", "a"])), Ok([3, 0]));
    assert_eq!(terminals(&Names::FromOne, 4, None), Ok([0, 3]));
    assert!(terminals(&named, 4, Some(["a", "z"])).unwrap_err().to_string().contains("\"z\""));
    assert!(terminals(&Names::FromZero, 1, None).is_err());
}

#[test]
fn limits_are_outcomes_of_their_own() {
    let (board, budget) = (hex_board(19, 19), Budget::within(Duration::from_millis(20)));
    for &algorithm in Algorithm::ALL {
        let mut solver = solver(Rule::Vertex, Player::Short, algorithm);
        assert_eq!(solver.solve(&board, [0, 362], &budget), Ok(Err(OutOfBudget)));
        assert!(solver.solve(&board, [3, 3], &budget).is_err());
        assert!(solver.solve(&hex_board(23, 23), [0, 1], &budget).is_err());
    }
}
