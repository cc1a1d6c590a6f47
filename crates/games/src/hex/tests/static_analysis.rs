//! What is seen without search: filling, pruning and connections.

use super::*;
use crate::connection::graph::PlayerGraph;
use crate::connection::hsearch;
use crate::connection::inferior::{self, CellStatus};
use crate::hex::analysis::Open;
use crate::hex::insight::{self, Insight};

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
