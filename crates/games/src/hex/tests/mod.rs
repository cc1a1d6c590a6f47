//! Every rule and algorithm against a search that shares no code with them, and the theorems.

mod static_analysis;

use std::collections::HashMap;

use ludograph_base::Random;
use ludograph_base::bits::{BitSet, Processor};

use super::analysis::{Analyzer, Proof, Verdict};
use super::bitboard::{Geometry, Player, Stones};
use super::dfpn::{Context, Dfpn};
use super::entry::HexTable;
use super::network::Weights;
use super::*;

type Cells = BitSet<1>;

/// Minimax over the rules as they are written down. The mover joins top to bottom.
struct Oracle {
    size: Size,
    neighbours: Vec<Cells>,
    known: HashMap<([Cells; 2], usize), bool>,
}

impl Oracle {
    fn new(stones: &Stones<1>) -> Self {
        let size = stones.geometry.size;
        let touch = |a: Cell, b: Cell| {
            let by = |of: fn(Cell) -> usize| of(b) as isize - of(a) as isize;
            matches!(
                (by(Cell::column), by(Cell::row)),
                (1 | -1, 0) | (0, 1 | -1) | (1, -1) | (-1, 1)
            )
        };
        let around = |a| size.cells().filter(|&b| touch(a, b)).map(|b| size.index(b)).collect();
        Self { size, neighbours: size.cells().map(around).collect(), known: HashMap::new() }
    }

    fn reach(&self, mut reached: Cells, within: Cells) -> Cells {
        let mut pending = reached;
        while let Some(cell) = pending.pop_first() {
            pending |= (self.neighbours[cell] & within) - reached;
            reached |= pending;
        }
        reached
    }

    fn joins(&self, player: usize, cells: Cells) -> bool {
        let (columns, last) =
            (self.size.columns(), [self.size.rows(), self.size.columns()][player] - 1);
        let depth = |cell: usize| [cell / columns, cell % columns][player];
        let start = cells.iter().filter(|&cell| depth(cell) == 0).collect();
        self.reach(start, cells).iter().any(|cell| depth(cell) == last)
    }

    /// Whether the top-to-bottom player wins when it is `turn`'s turn.
    fn wins(&mut self, of: [Cells; 2], turn: usize) -> bool {
        if let Some(&known) = self.known.get(&(of, turn)) {
            return known;
        }
        let empty = Cells::below(self.size.area()) - of[0] - of[1];
        let wins = self.joins(0, of[0])
            || !self.joins(1, of[1]) && {
                let mut after = |cell| {
                    let mut next = of;
                    next[turn].insert(cell);
                    self.wins(next, 1 - turn)
                };
                if turn == 0 { empty.iter().any(&mut after) } else { empty.iter().all(&mut after) }
            };
        self.known.insert((of, turn), wins);
        wins
    }

    fn winning_moves(&mut self, stones: &Stones<1>) -> Cells {
        let wins = |&cell: &usize| self.wins([stones.of[0].with(cell), stones.of[1]], 1);
        stones.empty().iter().filter(wins).collect()
    }

    /// Whether `winner` wins with `turn` to move if the loser has every cell outside `carrier`.
    fn holds(&mut self, stones: &Stones<1>, winner: Player, carrier: Cells, turn: Player) -> bool {
        let worst = stones.with(winner.other(), stones.empty() - carrier);
        self.wins(worst.of, turn as usize) == (winner == Player::Mover)
    }
}

fn size(columns: usize, rows: usize) -> Size {
    Size::new(columns, rows).unwrap()
}

fn scattered(size: Size, empty: usize, random: &mut Random) -> Position {
    let (mut position, mut cells) = (Position::new(size), size.cells().collect::<Vec<_>>());
    random.shuffle(&mut cells);
    for (index, &cell) in cells.iter().skip(empty).enumerate() {
        position.place(Color::BOTH[index % 2], cell).unwrap();
    }
    position.set_to_move(Color::BOTH[random.below(2)]);
    position
}

/// Unfinished games on boards up to 6x6, with few enough empty cells for the oracle.
fn small_positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed);
    let draw = move || {
        let size = size(
            1 + random.below(6).max(random.below(6)),
            1 + random.below(6).max(random.below(6)),
        );
        scattered(size, 5 + random.below(6), &mut random)
    };
    std::iter::repeat_with(draw).filter(|position| position.winner().is_none()).take(count)
}

fn small_stones(seed: u64, count: usize) -> impl Iterator<Item = (Stones<1>, Oracle)> {
    small_positions(seed, count)
        .map(|position| Stones::new(&position))
        .map(|s| (s, Oracle::new(&s)))
}

/// Close games that are beyond the oracle.
fn open_positions(seed: u64, side: usize, empty: usize) -> impl Iterator<Item = Position> {
    let (mut random, mut analyzer) = (Random::new(seed), Analyzer::<2>::default());
    std::iter::repeat_with(move || scattered(size(side, side), empty, &mut random)).filter(
        move |position| matches!(analyzer.analyse(&Stones::new(position)), Verdict::Open(_)),
    )
}

fn solver(algorithm: Algorithm) -> Prover {
    Prover::new(algorithm, Resources::new(64, 1))
}

fn winner(solver: &mut Prover, position: &Position) -> Color {
    solver.solve(position, Goal::Winner, &Budget::unlimited()).winner.unwrap()
}

fn after(mut position: Position, cell: Cell) -> Position {
    position.play(cell).unwrap();
    position
}

#[test]
fn a_full_board_has_exactly_one_winner() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let position = scattered(size(1 + random.below(19), 1 + random.below(19)), 0, &mut random);
        let stones = Stones::<6>::new(&position);
        assert_ne!(stones.has_won(Player::Mover), stones.has_won(Player::Opponent), "{position:?}");
        if position.size().area() <= 64 {
            let stones = Stones::<1>::new(&position);
            let joined = Oracle::new(&stones).joins(0, stones.of[0]);
            assert_eq!(position.winner() == Some(position.to_move()), joined);
        }
    }
}

#[test]
fn an_extra_stone_never_hurts() {
    let mut solver = solver(Algorithm::Dfpn);
    for position in open_positions(2, 5, 19).take(25) {
        let before = winner(&mut solver, &position);
        for cell in position.empty_cells() {
            let mut richer = position;
            richer.place(before, cell).unwrap();
            assert_eq!(winner(&mut solver, &richer), before, "{position:?} {cell}");
        }
    }
}

#[test]
fn the_first_player_wins_a_square_and_the_closer_edges_win_an_oblong() {
    for (algorithm, longest) in [(Algorithm::Dfpn, 6), (Algorithm::Dfs, 5), (Algorithm::Plain, 3)] {
        let mut solver = solver(algorithm);
        for (columns, rows) in (1..=longest + 1).flat_map(|a| (1..=longest).map(move |b| (a, b))) {
            for first in Color::BOTH {
                let mut position = Position::new(size(columns, rows));
                position.set_to_move(first);
                let closer = if rows < columns { Color::Black } else { Color::White };
                let expected = if rows == columns { first } else { closer };
                assert_eq!(winner(&mut solver, &position), expected, "{algorithm:?} {position:?}");
            }
        }
    }
}

#[test]
fn every_algorithm_finds_the_oracles_moves_and_a_sufficient_carrier() {
    let mut solvers: Vec<_> = Algorithm::ALL.iter().map(|&algorithm| solver(algorithm)).collect();
    solvers.push(solver(Algorithm::Dfpn).with_solo_nodes(1));
    for position in small_positions(3, 400) {
        let stones = Stones::<1>::new(&position);
        let mut oracle = Oracle::new(&stones);
        let expected = Stones::cells_of(&position, oracle.winning_moves(&stones));
        let player = if expected.is_empty() { Player::Opponent } else { Player::Mover };
        for solver in &mut solvers {
            let report = solver.solve(&position, Goal::AllMoves, &Budget::unlimited());
            assert_eq!(report.winning, expected, "{position:?}");
            assert_eq!(report.winner == Some(position.to_move()), !expected.is_empty());
            assert_eq!(report.best.is_some(), !expected.is_empty());
            let needed =
                |&index: &usize| report.carrier.contains(&Stones::<1>::cell_of(&position, index));
            let carrier = stones.empty().iter().filter(needed).collect();
            assert!(oracle.holds(&stones, player, carrier, Player::Mover), "{position:?}");
        }
    }
}

/// Here the searches are deep enough for carriers to be passed up and to prune.
#[test]
fn deeper_proofs_agree_with_plain_search() {
    let [mut dfpn, mut dfs, mut plain] = [0, 1, 2].map(|index| solver(Algorithm::ALL[index]));
    for position in open_positions(4, 5, 13).take(25).chain(open_positions(5, 9, 13).take(5)) {
        let report = dfpn.solve(&position, Goal::Move, &Budget::unlimited());
        let mut worst = position;
        for cell in position.empty_cells().filter(|cell| !report.carrier.contains(cell)) {
            worst.place(report.winner.unwrap().opponent(), cell).unwrap();
        }
        let worst = report.best.map_or(worst, |cell| after(worst, cell));
        assert_eq!(Some(winner(&mut plain, &worst)), report.winner, "{position:?}");
        assert_eq!(Some(winner(&mut dfs, &position)), report.winner);
    }
}

/// Every proof is kept, and then tried on positions that differ from its own in a few cells.
#[test]
fn a_pattern_decides_only_what_the_oracle_confirms() {
    let (mut random, mut decided) = (Random::new(18), 0);
    let (mut analyzer, mut patterns) = (Analyzer::default(), patterns::Patterns::default());
    for (stones, mut oracle) in small_stones(19, 250) {
        let Verdict::Solved(proof) = analyzer.analyse(&stones) else { continue };
        patterns.add(&stones, &proof);
        for case in 0..8 {
            let mut other = stones;
            for cell in [0; 2].map(|_| random.below(stones.geometry.size.area())) {
                other.of = other.of.map(|set| set.without(cell));
                other.of.iter_mut().skip(random.below(3)).take(1).for_each(|set| set.insert(cell));
            }
            if case % 2 == 0 {
                other.of = other.of.map(|set| stones.geometry.half_turn(set));
            }
            let Some(Proof { winner, carrier, best }) =
                patterns.decide(&other, Processor::default())
            else {
                continue;
            };
            let played = other.with(Player::Mover, best.into_iter().collect());
            let turn = if winner == Player::Mover { Player::Opponent } else { Player::Mover };
            assert!(oracle.holds(&played, winner, carrier, turn), "{:?}", other.of);
            decided += 1;
        }
    }
    assert!(decided > 200, "{decided}");
}

/// Depth-first search keeps no patterns.
#[test]
fn patterns_change_no_winning_move() {
    let [mut dfpn, mut dfs] = [Algorithm::Dfpn, Algorithm::Dfs].map(solver);
    let mut random = Random::new(20);
    for (columns, rows) in [(5, 5), (6, 5), (5, 6), (6, 6), (6, 6)].repeat(3) {
        let position =
            scattered(size(columns, rows), columns * rows - 3 - random.below(3), &mut random);
        let moves =
            |solver: &mut Prover| solver.solve(&position, Goal::AllMoves, &Budget::unlimited());
        assert_eq!(moves(&mut dfpn).winning, moves(&mut dfs).winning, "{position:?}");
    }
}

#[test]
fn threads_and_memory_change_neither_winner_nor_move() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let solver =
        |threads| Prover::new(Algorithm::Dfpn, Resources::new(1, threads)).with_solo_nodes(5);
    let (mut alone, mut together) = (solver(1), solver(3));
    for position in open_positions(14, 7, 41).take(8) {
        let budget = Budget::unlimited();
        let one = alone.solve(&position, Goal::Move, &budget);
        let three = pool.install(|| together.solve(&position, Goal::Move, &budget));
        assert_eq!((one.winner, one.best), (three.winner, three.best));
        let next = one.best.map_or(position, |cell| after(position, cell));
        assert_eq!(Some(pool.install(|| winner(&mut together, &next))), one.winner);
    }
}

#[test]
fn every_instruction_set_and_width_searches_the_same_tree() {
    fn nodes<const W: usize>(processor: Processor, table: &HexTable<W>) -> u64 {
        let root = Stones::new(&after(Position::new(size(6, 6)), Cell::at(0, 3)));
        let mut searcher = Dfpn::default();
        searcher.analyzer.processor = processor;
        let (weights, budget) = (Weights::trained(), &Budget::unlimited());
        let context = Context { table, earlier: None, busy: None, weights, budget };
        assert_eq!(
            searcher.advance(&context, &root, u64::MAX).proof().unwrap().winner,
            Player::Opponent
        );
        searcher.nodes
    }
    let counts: Vec<_> = Processor::available()
        .map(|processor| {
            [nodes::<1>(processor, &HexTable::new(4)), nodes::<2>(processor, &HexTable::new(4))]
        })
        .collect();
    assert!(counts[0][0] > 20 && counts.iter().all(|pair| *pair == counts[0]), "{counts:?}");
    // A table of a single bucket forgets nearly everything, and the search still ends.
    nodes::<1>(Processor::default(), &HexTable::with_bytes(0));
}

#[test]
fn large_boards_agree_with_plain_search() {
    let mut random = Random::new(15);
    let [mut dfpn, mut plain] = [Algorithm::Dfpn, Algorithm::Plain].map(solver);
    for (columns, rows) in
        [(8, 8), (16, 4), (11, 11), (8, 16), (13, 13), (19, 10), (19, 19), (2, 19)]
    {
        let unfinished = std::iter::repeat_with(|| scattered(size(columns, rows), 8, &mut random));
        for position in unfinished.take(300).filter(|position| position.winner().is_none()).take(4)
        {
            let moves =
                |solver: &mut Prover| solver.solve(&position, Goal::AllMoves, &Budget::unlimited());
            assert_eq!(moves(&mut dfpn).winning, moves(&mut plain).winning, "{position:?}");
        }
    }
}

#[test]
fn an_exhausted_budget_gives_candidates_and_no_winner() {
    let (position, budget) =
        (Position::new(size(19, 19)), Budget::within(std::time::Duration::ZERO));
    let reports =
        Algorithm::ALL.iter().map(|&one| solver(one).solve(&position, Goal::Move, &budget));
    let reports: Vec<_> = reports.collect();
    for report in &reports {
        assert!(!report.complete && report.winner.is_none() && report.candidates.len() > 100);
        // Proof-number search keeps its first analysis; the others make one for this.
        assert!(report.nodes <= 1 && report.candidates == reports[0].candidates);
    }
}

/// A game of random moves, with now and then a pass, and perhaps a swap.
fn random_game(size: Size, random: &mut Random) -> Vec<review::Turn> {
    let (mut turns, mut before) = (Vec::new(), Position::new(size));
    while before.winner().is_none() {
        let (mut next, empty) = (before, Vec::from_iter(before.empty_cells()));
        match random.below(if turns.len() == 1 { 4 } else { 20 }) {
            0 => next.set_to_move(before.to_move().opponent()),
            1 if turns.len() == 1 => next = before.transposed(),
            2 if turns.len() == 1 => {}
            _ => next.play(empty[random.below(empty.len())]).unwrap(),
        }
        turns.push(review::Turn { before, after: next });
        before = next;
    }
    turns
}

#[test]
fn a_review_agrees_with_solving_each_position_and_takes_fewer_nodes() {
    let (mut random, budget) = (Random::new(16), Budget::unlimited());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let reviewer =
        |threads| Prover::new(Algorithm::Dfpn, Resources::new(16, threads)).with_solo_nodes(3);
    let (mut solver, mut nodes, mut blunders) = (solver(Algorithm::Dfpn), [0; 2], 0);
    for case in 0..20 {
        let turns = random_game(size(4 + case % 3, 4 + case % 3 - case / 18), &mut random);
        for (turn, judgement) in turns.iter().zip(solver.review(&turns, &budget)) {
            let report = solver.solve(&turn.before, Goal::Move, &budget);
            let (mover, winner_after) = (turn.before.to_move(), winner(&mut solver, &turn.after));
            assert_eq!(
                (judgement.winner_before, judgement.winner_after),
                (report.winner, Some(winner_after))
            );
            let lost = winner_after != mover || turn.after == turn.before;
            assert_eq!(judgement.is_blunder(), Some(report.winner == Some(mover) && lost));
            if let Some(better) = judgement.better {
                assert_eq!(winner(&mut solver, &after(turn.before, better)), mover);
                blunders += 1;
            }
            nodes = [nodes[0] + judgement.nodes, nodes[1] + report.nodes];
        }
        let [alone, together] = [1, 3].map(|threads| {
            let judgements = pool.install(|| reviewer(threads).review(&turns, &budget));
            Vec::from_iter(judgements.into_iter().map(|judgement| judgement.better))
        });
        assert_eq!(alone, together);
    }
    assert!(blunders > 40 && nodes[0] < nodes[1], "{blunders} {nodes:?}");
}

#[test]
fn a_review_never_guesses() {
    let turns = random_game(size(5, 5), &mut Random::new(17));
    let judgements =
        solver(Algorithm::Dfpn).review(&turns, &Budget::within(std::time::Duration::ZERO));
    let [earlier @ .., second_last, last] = &judgements[..] else { panic!("a game has two moves") };
    // The last move won, which takes no search to see.
    assert_eq!((last.is_blunder(), second_last.is_blunder()), (Some(false), None));
    assert!(earlier.iter().all(|judgement| *judgement == review::Judgement::default()));
}
