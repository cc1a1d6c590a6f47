use std::collections::BTreeSet;

use ludograph_base::{Budget, Random};
use ludograph_sudoku::Count;

use super::{count, parse, plain_grids};
use crate::{Cell, Geometry, Kind, Mark, Rule, Search, Solution, Variant};

const KINDS: usize = 52;

/// A rule of the kind with this number, on random cells. It need not be well formed.
fn random_rule(number: usize, geometry: Geometry, random: &mut Random) -> Rule {
    use Kind::*;
    let side = geometry.side();
    let mut cells = vec![random.below(geometry.area()) as Cell];
    for _ in 0..1 + random.below(6) {
        let by = (random.below(3) as isize - 1, random.below(3) as isize - 1);
        let next = geometry.step(cells[cells.len() - 1], by);
        cells.extend(next.filter(|next| !cells.contains(next) || random.below(8) == 0));
    }
    let view = geometry.views()[random.below(4)].swap_remove(random.below(side));
    let (length, pair) = (cells.len(), cells.iter().copied().take(2).collect());
    let mut up_to = |most: usize| 1 + random.below(most) as i32;
    let (total, small, coin) = (up_to(length * side), up_to(4), up_to(2) == 1);
    let mut digits: Vec<i32> = (0..4).map(|_| up_to(side)).collect();
    let digit = digits[0];
    digits.truncate(up_to(3) as usize);
    let (kind, cells) = match number {
        0 => (Distinct, cells),
        1 => (Diagonal, geometry.diagonal(coin)),
        2 => (Cage(Some(total)), cells),
        3 => (LittleKiller(up_to(side * side)), geometry.ray(cells[0], (1, 1))),
        4 => {
            (Sum { total: total - 10, weights: (0..length).map(|_| up_to(6) - 3).collect() }, cells)
        }
        5 => (Arrow { bulb: 1 }, cells),
        6 => (Arrow { bulb: 2 }, cells),
        7 => (DoubleArrow, cells),
        8 => (EqualSums(cells.chunks(small as usize).map(<[_]>::len).collect()), cells),
        9 => (RegionSumLine, cells),
        10 => (Zipper, cells),
        11 => (SumLine { total: up_to(12), closed: coin }, cells),
        12 => (Thermo, cells),
        13 => (SlowThermo, cells),
        14 => (Whisper(small - 1), cells),
        15 => (Renban, cells),
        16 => (Nabner, cells),
        17 => (Palindrome, cells),
        18 => (Between, cells),
        19 => (Lockout(small), cells),
        20 => (Modular(small), cells),
        21 => (Entropic, cells),
        22 => (Marked(Mark::Difference(small - 1)), pair),
        23 => (Marked(Mark::Ratio(small)), pair),
        24 => (Marked(Mark::Total(total)), pair),
        25 => (Unmarked(vec![Mark::Difference(side as i32 - up_to(2))]), pair),
        26 => (Greater, pair),
        27 => (SameValues(2 + usize::from(small == 1)), cells),
        28 => (Quad(digits), geometry.block(cells[0]).map_or(cells, Vec::from)),
        29 => (AtLeast(digits), cells),
        30 => (Exactly(digits.iter().map(|&d| (d, up_to(3) as usize - 1)).collect()), cells),
        31 => (CountingCircles, cells),
        32 => (CountDistinct, cells),
        33 => (Rellik(total), cells),
        34 => (Equality, cells),
        35 => (Sandwich(total - 1), view),
        36 => (Lunchbox(total - 1), cells),
        37 => (XSum(total), view),
        38 => (Skyscraper(digit), view),
        39 => (HiddenSkyscraper(digit), view),
        40 => (NumberedRoom(digit), view),
        41 => (Indexer(digit), view),
        42 => (ValueIndexing, cells),
        43 => (FullRank { rank: up_to(4 * side), may_tie: coin }, view),
        _ => {
            let global = [NoTies, AntiKnight, AntiKing, AntiTaxicab, Windoku, DisjointSets];
            let global = global.into_iter().chain([GlobalEntropy, GlobalMod, Flatmates]);
            (global.cycle().nth(number - 44).expect("a cycle has no end"), Vec::new())
        }
    };
    Rule { kind, cells }
}

/// A random solution of a puzzle's rules, and the puzzle with all but `blanks` of its digits given.
fn plant(mut puzzle: Variant, blanks: usize, random: &mut Random) -> Option<(Variant, Solution)> {
    let search = Search::new(1, Budget::unlimited()).with_max_guesses(3000);
    let grid = search.shuffled(random.bits()).run(&puzzle).solution?;
    let mut cells: Vec<Cell> = puzzle.geometry().cells().collect();
    // Blanking whole digits leaves several solutions even on a large grid.
    random.shuffle(&mut cells);
    let free = random.bits() & random.bits() | 6;
    cells.sort_by_key(|&cell| free >> grid.0[usize::from(cell)] & 1 == 0);
    for &cell in cells.iter().skip(blanks) {
        puzzle.restrict(cell, 1 << (grid.0[usize::from(cell)] - 1));
    }
    Some((puzzle, grid))
}

/// Returns the number of solutions.
fn assert_agrees(puzzle: &Variant, grids: &[Solution]) -> usize {
    let obeys = |grid: &&Solution| puzzle.rules().iter().all(|rule| puzzle.obeys(rule, &grid.0));
    let expected: Vec<Solution> = grids.iter().filter(obeys).cloned().collect();
    let usual = Search::new(u64::MAX, Budget::unlimited());
    // This derives every constraint before the first guess, and restarts at every conflict.
    let mut restless = usual;
    restless.schedule = |restarts| restarts.saturating_sub(1).into();
    for search in [usual, restless] {
        let mut found = Vec::new();
        let outcome = search.visit(puzzle, Some(&mut |solution| found.push(solution)));
        found.sort();
        assert_eq!(outcome.count, Count::Exact(expected.len() as u64), "{puzzle:?}");
        assert!(found == expected, "{puzzle:?}");
    }
    expected.len()
}

#[test]
fn every_rule_has_the_solutions_that_its_plain_check_accepts() {
    let (mut random, mut decisive) = (Random::new(1), BTreeSet::new());
    for (side, blanks, rounds) in
        [(4, 16, 6), (5, 20, 4), (6, 28, 8), (9, 35, 4), (12, 40, 1), (16, 48, 1)]
    {
        let empty = Variant::new(Geometry::new(side).unwrap());
        for round in 0..rounds {
            let (plain, grid) = plant(empty.clone(), blanks, &mut random).unwrap();
            let grids = plain_grids(&plain);
            for kind in 0..=KINDS {
                // Most rules are chosen to fit the planted grid, so that some solution remains.
                let mut puzzle = plain.clone();
                for _ in 0..if kind < 44 { 200 } else { 1 } {
                    let (rule, mut more) =
                        (random_rule(kind, plain.geometry(), &mut random), puzzle.clone());
                    if more.add(rule.kind.clone(), rule.cells.clone()).is_ok()
                        && (round == 3 || kind >= 44 || more.obeys(&rule, &grid.0))
                    {
                        puzzle = more;
                    }
                    if puzzle.rules().len() > round % 3 {
                        break;
                    }
                }
                if (1..grids.len()).contains(&assert_agrees(&puzzle, &grids)) {
                    decisive.insert(kind);
                }
            }
        }
    }
    assert!((0..44).all(|kind| decisive.contains(&kind)), "{decisive:?}");
}

#[test]
fn rules_for_the_whole_grid_agree_near_a_grid_that_obeys_them() {
    let (mut random, geometry) = (Random::new(2), Geometry::new(9).unwrap());
    for kind in 44..=KINDS {
        let (mut puzzle, rule) = (Variant::new(geometry), random_rule(kind, geometry, &mut random));
        puzzle.add(rule.kind, rule.cells).unwrap();
        let planted = (0..20).find_map(|_| plant(puzzle.clone(), 33, &mut random));
        let (puzzle, _) = planted.unwrap();
        assert_ne!(assert_agrees(&puzzle, &plain_grids(&puzzle)), 0);
    }
}

#[test]
fn derived_sums_and_leftovers_lose_no_solution() {
    let (mut random, geometry) = (Random::new(3), Geometry::new(6).unwrap());
    let jigsaw = ".Shape~6x6.NoBoxes.Jigsaw~000111001112033322332224355544555444";
    for round in 0..40 {
        let empty = if round % 2 == 0 { Variant::new(geometry) } else { parse(jigsaw) };
        let (mut puzzle, grid) = plant(empty, 27, &mut random).unwrap();
        let grids = plain_grids(&puzzle);
        for _ in 0..600 {
            let kind = [2, 2, 2, 3, 5, 7, 17][random.below(7)];
            let (rule, mut more) = (random_rule(kind, geometry, &mut random), puzzle.clone());
            if puzzle.rules().len() < 2 + round / 2
                && more.add(rule.kind.clone(), rule.cells.clone()).is_ok()
                && more.obeys(&rule, &grid.0)
            {
                puzzle = more;
            }
        }
        assert_ne!(assert_agrees(&puzzle, &grids), 0);
    }
}

#[test]
fn published_counts_are_met() {
    assert_eq!(count(&parse(".Shape~4x4"), u64::MAX), Count::Exact(288));
    assert_eq!(count(&parse(".Shape~4x4.NoBoxes"), u64::MAX), Count::Exact(576));
    assert_eq!(
        count(&parse(".Shape~5x5.~R1C1_1~R1C2_2~R1C3_3~R1C4_4"), u64::MAX),
        Count::Exact(1344)
    );
}

#[test]
fn more_distinct_cells_than_digits_have_no_solution() {
    let cells: String = (0..18).map(|n| format!("~R{}C{}", n / 9 + 1, n % 9 + 1)).collect();
    for name in ["Cage~90", "Renban", "Thermo", "Lunchbox~5", "RellikCage~5", "Modular~99"] {
        assert_eq!(count(&parse(&format!(".{name}{cells}")), 2), Count::Exact(0), "{name}");
    }
}

#[test]
fn a_spent_budget_is_no_answer() {
    let (empty, stop) = (parse(".AntiKing"), true.into());
    let search = Search::new(2, Budget::unlimited().or_until(&stop));
    assert_eq!(search.run(&empty).count, Count::OutOfBudget(0));
    assert_eq!(
        Search::new(2, Budget::unlimited()).with_max_guesses(3).run(&empty).count,
        Count::GaveUp(0)
    );
}

/// The puzzles have clues planted in random grids, and ISS counted their solutions up to 1,000.
/// A change to the number of nodes is a change to the search, and to what a seed generates.
#[test]
fn the_counts_of_another_solver_are_met_with_a_known_effort() {
    let mut nodes = 0;
    for line in include_str!("random.csv").lines().skip(1) {
        let (text, solutions) = line.split_once(',').unwrap();
        let (puzzle, solutions) = (parse(text), solutions.parse().unwrap());
        let outcome = Search::new(1000, Budget::unlimited()).run(&puzzle);
        let expected =
            if solutions < 1000 { Count::Exact(solutions) } else { Count::AtLeast(1000) };
        assert_eq!(outcome.count, expected, "{text}");
        assert!(outcome.solution.is_none_or(|grid| puzzle.is_solved_by(&grid.0)), "{text}");
        nodes += outcome.nodes;
    }
    assert_eq!(nodes, 38609);
}
