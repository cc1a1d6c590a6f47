//! The hunters' tools against brute force, and against the published counts for mith's puzzle Q.

use std::collections::BTreeSet;

use ludograph_base::{Budget, OutOfBudget, Random};

use super::*;
use crate::logic::samples::{Q, X, solved};
use crate::logic::{Board, Classifier, rate_deep};
use crate::{Answer, Difficulty, Grid, Puzzle, Rating, Shape, Solver, reference};

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// What a search finds, which must hold nothing twice.
fn finds(
    search: impl FnOnce(&mut dyn FnMut(Grid) -> Result<(), OutOfBudget>) -> Result<(), OutOfBudget>,
) -> BTreeSet<Grid> {
    let mut all = BTreeSet::new();
    let mut keep = |find| {
        assert!(all.insert(find));
        Ok(())
    };
    search(&mut keep).unwrap();
    all
}

fn neighbors(puzzle: &Grid, minus: usize, plus: usize, minimal: bool) -> BTreeSet<Grid> {
    let (cells, wanted) = (puzzle.as_classic().unwrap(), Neighborhood { minus, plus, minimal });
    finds(|found| Workspace::default().neighbors(cells, wanted, &Budget::unlimited(), found))
}

fn minimals(puzzle: &Grid, solution: &Grid) -> BTreeSet<Grid> {
    finds(|found| Workspace::default().minimals(puzzle, solution, &Budget::unlimited(), found))
}

fn depth(puzzle: &Grid) -> usize {
    let (puzzle, solution) = solved(&puzzle.to_string());
    Classifier::new(&puzzle, &solution).depth(&Budget::unlimited()).unwrap()
}

fn with(puzzle: &Grid, cell: usize, digit: u8) -> Grid {
    let mut changed = puzzle.clone();
    changed.cells_mut()[cell] = digit;
    changed
}

fn clues(puzzle: &Grid) -> impl Iterator<Item = usize> {
    (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0)
}

fn with_one_solution(grids: impl IntoIterator<Item = Grid>) -> BTreeSet<Grid> {
    let puzzles: Vec<Puzzle> = grids.into_iter().map(Puzzle::from).collect();
    let answered = puzzles.iter().zip(Solver::new().solve(&puzzles));
    let unique = answered.filter(|(_, answer)| matches!(answer, Answer::Unique(_)));
    unique.filter_map(|(puzzle, _)| puzzle.givens().cloned()).collect()
}

#[test]
fn the_neighbours_of_q_are_as_published() {
    let q = grid(Q);
    let counts =
        [(1, 1), (2, 1), (1, 2)].map(|(p, n)| [false, true].map(|m| neighbors(&q, p, n, m).len()));
    assert_eq!(counts, [[233, 39], [635, 74], [30_774, 359]]);
    let mut by_depth = [0; 4];
    neighbors(&q, 1, 1, false).iter().for_each(|one| by_depth[depth(one)] += 1);
    assert_eq!(by_depth, [9, 147, 68, 9]);
}

#[test]
fn five_cells_of_q_can_be_filled_in_45_ways() {
    let q = grid(Q);
    let cells: Vec<usize> = clues(&q).take(5).collect();
    let mut grids = vec![cells.iter().fold(q, |grid, &cell| with(&grid, cell, 0))];
    for cell in cells {
        let filled =
            grids.iter().flat_map(|grid| (1..=9).map(move |digit| with(grid, cell, digit)));
        grids = filled.filter(|grid| grid.clash().is_none()).collect();
    }
    assert_eq!(with_one_solution(grids).len(), 45);
}

#[test]
fn neighbours_agree_with_brute_force() {
    let puzzles = reference::assorted_puzzles(3, 8);
    for puzzle in puzzles.iter().filter_map(Puzzle::givens).chain([&grid(X)]) {
        let dropped: Vec<Grid> = clues(puzzle).map(|cell| with(puzzle, cell, 0)).collect();
        let add = |base: &Grid| -> Vec<Grid> {
            let all = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
            let new = all
                .filter(|&(cell, digit)| base.cells()[cell] == 0 && puzzle.cells()[cell] != digit);
            new.map(|(cell, digit)| with(base, cell, digit)).collect()
        };
        assert_eq!(neighbors(puzzle, 0, 0, false), with_one_solution([puzzle.clone()]));
        assert_eq!(neighbors(puzzle, 0, 1, false), with_one_solution(add(puzzle)));
        assert_eq!(neighbors(puzzle, 1, 1, false), with_one_solution(dropped.iter().flat_map(add)));
        assert_eq!(neighbors(puzzle, 1, 0, false), with_one_solution(dropped));
        assert!(neighbors(puzzle, 81, 1, false).is_empty());
    }
}

#[test]
fn x_is_the_expansion_of_its_six_minimals() {
    let all = minimals(&grid(X), &solved(X).1);
    let mut sizes: Vec<usize> = all.iter().map(Grid::clues).collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [28, 28, 28, 28, 29, 29]);
    assert!(all.contains(&grid(Q)));
    for minimal in all {
        let mut board = Board::new(&minimal.into());
        board.place_singles();
        assert_eq!(board.grid(), &grid(X));
    }
}

#[test]
fn minimals_agree_with_brute_force() {
    let mut random = Random::new(6);
    for (side, spare) in [(4, 7), (4, 9), (6, 5), (6, 6), (9, 4), (9, 6)] {
        let recipe = Recipe { shape: Shape::with_side(side).unwrap(), ..Recipe::default() };
        let made =
            Generator::new(recipe, random.bits()).unwrap().first(&Budget::unlimited()).unwrap();
        let mut puzzle = made.puzzle.clone();
        while puzzle.clues() < made.puzzle.clues() + spare {
            let cell = random.below(side * side);
            puzzle.cells_mut()[cell] = made.solution.cells()[cell];
        }
        let fewer = |one: &Grid| clues(one).map(|cell| with(one, cell, 0)).collect::<Vec<_>>();
        let (mut level, mut expected) = (BTreeSet::from([puzzle.clone()]), BTreeSet::new());
        while !level.is_empty() {
            let below = with_one_solution(level.iter().flat_map(fewer).collect::<BTreeSet<_>>());
            expected.extend(
                level.into_iter().filter(|one| !fewer(one).iter().any(|f| below.contains(f))),
            );
            level = below;
        }
        assert_eq!(minimals(&puzzle, &made.solution), expected, "{puzzle}");
    }
}

#[test]
fn the_unavoidable_sets_of_q_are_as_published() {
    let sets = unavoidable_sets(&solved(Q).1, 12, &Budget::unlimited()).unwrap();
    let count = |size| sets.iter().filter(|set| set.len() == size).count();
    assert_eq!(
        ([4, 6, 8, 9, 10, 11, 12].map(count), sets.len()),
        ([8, 17, 27, 5, 61, 30, 151], 299)
    );
    assert!(sets.contains(&vec![3, 5, 39, 41]));
}

#[test]
fn unavoidable_sets_agree_with_all_the_grids_of_side_4() {
    let grids = reference::solutions(&Grid::empty(Shape::with_side(4).unwrap()).into(), 1000);
    for one in grids.iter().step_by(29) {
        let difference =
            |other: &Grid| (0..16).filter(|&c| one.cells()[c] != other.cells()[c]).collect();
        let all: BTreeSet<BTreeSet<usize>> =
            grids.iter().filter(|&g| g != one).map(difference).collect();
        let is_minimal =
            |set: &&BTreeSet<usize>| all.iter().filter(|other| other.is_subset(set)).count() == 1;
        let expected: BTreeSet<Vec<usize>> =
            all.iter().filter(is_minimal).map(|set| set.iter().copied().collect()).collect();
        let found = unavoidable_sets(one, 16, &Budget::unlimited()).unwrap();
        assert_eq!((found.len(), BTreeSet::from_iter(found)), (expected.len(), expected));
    }
}

/// The first finds of a hunt, which is saved and restored before each step.
fn hunted(goal: Hardness, starts: &[&str], count: usize) -> Vec<Generated> {
    let starts = || starts.iter().map(|text| grid(text)).collect();
    let new = || Hunt::new(0..=81, 1, starts()).unwrap().with_hardness(goal.clone());
    let (mut whole, mut saved, mut all) = (new(), new().save(0), Vec::new());
    while all.len() < count {
        let mut resumed = new();
        assert_eq!(resumed.restore(&saved), Ok(0));
        let found = whole.step(&Budget::unlimited());
        assert_eq!(resumed.step(&Budget::unlimited()), found);
        saved = resumed.save(0);
        all.extend(found);
    }
    let puzzles = all.iter().map(|find| find.puzzle.clone()).chain(starts());
    let classes: BTreeSet<_> = puzzles.map(|one| one.canonical_form().unwrap().grid).collect();
    assert_eq!(classes.len(), all.len() + starts().len());
    for find in &all {
        assert_eq!(solved(&find.puzzle.to_string()).1, find.solution);
        assert!(neighbors(&find.puzzle, 1, 0, false).is_empty(), "{}", find.puzzle);
    }
    all
}

#[test]
fn a_hunt_finds_new_puzzles_of_the_depth_asked_for() {
    for (wanted, starts) in [(1, &[][..]), (2, &[Q]), (3, &[Q])] {
        assert!(
            hunted(Hardness::Depth(wanted), starts, 6)
                .iter()
                .all(|find| depth(&find.puzzle) == wanted)
        );
    }
}

#[test]
fn a_hunt_finds_puzzles_of_the_rating_asked_for() {
    let ratings = Rating(88)..=Rating(90);
    for find in hunted(Hardness::Rating(ratings.clone()), &[], 4) {
        let deep =
            rate_deep(&find.puzzle.into(), &find.solution, Rating::MAX, &Budget::unlimited());
        let Difficulty::Rated { rating, .. } = deep.unwrap().difficulty else { panic!() };
        assert!(ratings.contains(&rating) && find.rating == Some(rating));
    }
}

#[test]
fn only_free_recipes_may_ask_for_the_top_of_the_scale() {
    let recipe = |lowest, symmetry| Recipe {
        rating: Some(Rating(lowest)..=Rating::MAX),
        symmetry,
        ..Recipe::default()
    };
    let is_hunted =
        |recipe| Generator::new(recipe, 1).map(|generator| generator.hunt().is_some()).ok();
    let free = [92, 93, 119, 120].map(|lowest| is_hunted(recipe(lowest, ClueSymmetry::None)));
    assert_eq!(free, [Some(false), Some(true), Some(true), None]);
    assert_eq!(is_hunted(recipe(110, ClueSymmetry::Rotate180)), None);
}
