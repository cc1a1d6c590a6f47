//! Every rule and algorithm against a search that shares no code with them, and the theorems.

use std::collections::HashMap;

use ludograph_base::Random;
use ludograph_base::bits::{BitSet, Processor};

use super::analysis::{Analyzer, Open, Proof, Verdict};
use super::bitboard::{Geometry, Player, Stones};
use super::dfpn::{Context, Dfpn};
use super::entry::HexTable;
use super::insight::{self, Insight};
use super::network::Weights;
use super::*;
use crate::connection::graph::PlayerGraph;
use crate::connection::hsearch;
use crate::connection::inferior::{self, CellStatus};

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
fn filling_keeps_the_winner_whoever_moves() {
    let mut filled_cells = 0;
    for (stones, mut oracle) in small_stones(6, 600) {
        let mut filled = stones;
        let captured = Analyzer::default().fill(&mut filled, stones.geometry.all);
        filled_cells += (stones.empty() - filled.empty()).len();
        for turn in Player::BOTH {
            let winner = Player::BOTH[usize::from(!oracle.wins(filled.of, turn as usize))];
            let carrier = filled.empty() | captured[winner as usize];
            assert!(oracle.holds(&stones, winner, carrier, turn));
        }
    }
    assert!(filled_cells > 1000);
}

/// A cell is dead by its ring if, however the ring is completed, its black neighbours are joined
/// around it.
#[test]
fn every_dead_ring_is_recognised_and_no_other() {
    let empty = Stones::<1>::new(&Position::new(size(7, 7)));
    let ring = empty.geometry.rings[24].map(usize::from);
    for code in 0..3usize.pow(6) {
        let state = |side: usize| code / 3usize.pow(side as u32) % 3;
        let with = |wanted| (0..6).filter(|&side| state(side) == wanted).map(|s| ring[s]).collect();
        let stones = Stones { of: [with(0), with(1)], ..empty };
        let dead = (0..64).all(|completion: usize| {
            let black =
                |side: usize| state(side) == 0 || state(side) == 2 && completion >> side & 1 == 1;
            (0..6).filter(|&side| black(side) && !black((side + 1) % 6)).count() <= 1
        });
        for player in Player::BOTH {
            let mut graph = PlayerGraph::default();
            graph.build(&stones, player);
            assert_eq!(matches!(inferior::status(&graph, 24), CellStatus::Dead), dead, "{code}");
        }
    }
}

/// Applies one rule alone. A winning move must survive it, even if the mover is given every cell
/// that is neither a surviving move nor relied on.
fn check_pruning(seed: u64, rule: impl Fn(&mut Analyzer<1>, &Stones<1>, &mut Open<1>)) {
    let (mut analyzer, mut pruned) = (Analyzer::default(), 0);
    for (stones, mut oracle) in small_stones(seed, 500) {
        Player::BOTH.into_iter().for_each(|player| analyzer.connect(&stones, player));
        let mut open = Open { moves: stones.empty(), carrier: Cells::EMPTY, walled: Cells::EMPTY };
        rule(&mut analyzer, &stones, &mut open);
        pruned += (stones.empty() - open.moves).len();
        let generous = stones.with(Player::Mover, stones.empty() - open.moves - open.carrier);
        for stones in [stones, generous] {
            let survives = oracle.winning_moves(&stones).intersects(open.moves);
            assert_eq!(survives, oracle.wins(stones.of, 0), "{:?} {open:?}", stones.of);
        }
    }
    assert!(pruned > 50, "the rule was hardly used");
}

#[test]
fn the_mustplay_keeps_every_winning_move() {
    check_pruning(7, |analyzer, stones, open| {
        *open = analyzer.mustplay(stones);
        assert!(Oracle::new(stones).winning_moves(stones).is_subset(open.moves));
    });
}

#[test]
fn walled_regions_keep_a_winning_move() {
    check_pruning(8, |analyzer, stones, open| analyzer.drop_walled(stones, open));
}

#[test]
fn vulnerable_and_dominated_cells_leave_a_winning_move() {
    check_pruning(9, |analyzer, _, open| analyzer.drop_vulnerable_and_dominated(open));
}

#[test]
fn captured_cells_leave_a_winning_move() {
    check_pruning(10, |analyzer, stones, open| analyzer.drop_captured(stones, open));
}

#[test]
fn a_killer_kills_and_a_dominator_is_as_good() {
    let mut graph = PlayerGraph::default();
    for (stones, mut oracle) in small_stones(11, 200) {
        let winning = oracle.winning_moves(&stones);
        for (player, cell) in
            Player::BOTH.into_iter().flat_map(|p| stones.empty().iter().map(move |c| (p, c)))
        {
            graph.build(&stones, player);
            assert!(
                !winning.contains(cell) || inferior::dominators(&graph, cell).is_subset(winning)
            );
            let CellStatus::Vulnerable(killers) = inferior::status(&graph, cell) else { continue };
            for killer in killers {
                let killed = stones.with(player.other(), Cells::single(killer));
                let [ours, theirs] =
                    Player::BOTH.map(|owner| killed.with(owner, Cells::single(cell)));
                assert!(
                    (0..2).all(|turn| oracle.wins(ours.of, turn) == oracle.wins(theirs.of, turn))
                );
            }
        }
    }
}

/// Plays out the game inside each carrier, with the opponent first.
#[test]
fn every_full_connection_can_be_kept() {
    fn keeps(joined: &dyn Fn(Cells) -> bool, own: Cells, free: Cells) -> bool {
        let answered = |taken| {
            let left = free.without(taken);
            left.iter().any(|reply| keeps(joined, own.with(reply), left.without(reply)))
        };
        joined(own) || joined(own | free) && !free.is_empty() && free.iter().all(answered)
    }
    let (mut analyzer, mut checked) = (Analyzer::<1>::default(), 0);
    for position in open_positions(12, 6, 26).take(12) {
        let stones = Stones::<1>::new(&position);
        let (oracle, own) = (Oracle::new(&stones), stones.of[1]);
        analyzer.connections[1].journal = Some(Vec::new());
        analyzer.connect(&stones, Player::Opponent);
        let (groups, edges) = (&analyzer.graphs[1].groups, stones.geometry.edges[1]);
        let border = |source: usize| *edges.get(source).unwrap_or(&groups[source]);
        for full in
            analyzer.connections[1].journal.iter().flatten().filter(|f| f.carrier.len() <= 9)
        {
            let (end, target) = match full.end {
                hsearch::Endpoint::Cell(cell) => (Cells::single(cell), Cells::single(cell)),
                hsearch::Endpoint::Source(source) => (Cells::EMPTY, border(source)),
            };
            let joined = |own| oracle.reach(border(full.source) & own, own).intersects(target);
            assert!(keeps(&joined, own | end, full.carrier), "{position:?} {full:?}");
            checked += 1;
        }
    }
    assert!(checked > 500);
}

/// Templates II, IIIa, IIIb, IVa and IVb, with White on every cell but the dots.
#[test]
fn the_rules_derive_the_edge_templates_and_need_every_cell() {
    let templates: [&[&str]; 5] = [
        &["  B", " .."],
        &["  B.", " ...", "...."],
        &["  .B.", " ....", "..-.."],
        &["    .B", "  .....", " ......", "......."],
        &["    .B.", "  ......", " ...-...", "........"],
    ];
    let (board, mut analyzer) = (size(10, 6), Analyzer::<1>::default());
    for rows in templates {
        let marked = |mark| -> Cells {
            let places = rows.iter().zip(6 - rows.len()..).flat_map(|(line, row)| {
                line.match_indices(mark).map(move |(column, _)| Cell::at(column, row))
            });
            places.map(|cell| board.index(cell)).collect()
        };
        let (stone, carrier, geometry) = (marked('B'), marked('.'), Geometry::of(board));
        let mut connects = |carrier| {
            let stones = Stones { geometry, of: [stone, geometry.all - stone - carrier] };
            analyzer.connect(&stones, Player::Mover);
            let found = &analyzer.connections[0];
            found.sources() == 3 && !found.between(1, 2).carriers().is_empty()
        };
        assert!(connects(carrier), "{rows:?}");
        assert!(carrier.iter().all(|cell| !connects(carrier.without(cell))), "{rows:?}");
    }
}

#[test]
fn a_win_by_h_search_has_a_derivation() {
    let (mut random, mut derived) = (Random::new(13), 0);
    let mut solver = solver(Algorithm::Dfpn);
    for _ in 0..150 {
        let side = 4 + random.below(5);
        let position = scattered(size(side, side), side * side * 3 / 4, &mut random);
        let Verdict::Solved(proof) = Analyzer::<6>::default().analyse(&Stones::new(&position))
        else {
            continue;
        };
        let color = [position.to_move(), position.to_move().opponent()][proof.winner as usize];
        let Some(insight) = Insight::new(&position, color) else { continue };
        let Some(steps) = insight.derivation() else {
            assert!(
                proof.winner == Player::Opponent && !insight::mustplay(&position).is_empty(),
                "{position:?}"
            );
            continue;
        };
        let win = &steps.last().unwrap().connection;
        assert!(win.ends.iter().all(|end| matches!(end, insight::End::Edge(_))));
        let connections = insight.connections(&ludograph_base::Budget::unlimited()).unwrap();
        assert!(connections.iter().any(|connection| connection.ends == win.ends));
        assert_eq!(
            winner(&mut solver, &win.key.map_or(position, |key| after(position, key))),
            color
        );
        derived += 1;
    }
    assert!(derived > 60, "{derived}");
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
