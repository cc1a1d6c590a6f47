use std::collections::BTreeSet;

use ludograph_base::bits::Simd;
use ludograph_base::{Budget, Random};

use super::carve::Carving;
use super::lanes::LaneSolver;
use super::*;
use crate::solvers::SingleSolver;
use crate::{Difficulty, Grid, Puzzle, Shape, rate, reference};

fn without(puzzle: &Grid, cells: &[usize]) -> Grid {
    let mut fewer = puzzle.clone();
    cells.iter().for_each(|&cell| fewer.cells_mut()[cell] = 0);
    fewer
}

fn count(puzzle: &Grid) -> usize {
    reference::solutions(&puzzle.clone().into(), 2).len()
}

fn is_minimal(puzzle: &Grid, symmetry: ClueSymmetry) -> bool {
    let orbits = symmetry.orbits(puzzle.shape());
    orbits.iter().all(|orbit| puzzle.cells()[orbit[0]] == 0 || count(&without(puzzle, orbit)) == 2)
}

fn unhurried(generator: &Generator, numbers: std::ops::Range<u64>) -> Vec<Generated> {
    generator.generate(numbers, &Budget::unlimited()).into_iter().map(Result::unwrap).collect()
}

#[test]
fn a_spent_budget_is_an_outcome_for_each_number() {
    let (generator, spent) =
        (Generator::new(Recipe::default(), 1).unwrap(), Budget::within(std::time::Duration::ZERO));
    assert_eq!(generator.generate(5..8, &spent), vec![Err(ludograph_base::OutOfBudget); 3]);
}

/// Makes puzzles, and checks all that is said of them with the reference solver.
fn checked(recipe: Recipe, count: u64) -> Vec<Generated> {
    let all = unhurried(&Generator::new(recipe.clone(), 3).unwrap(), 0..count);
    assert_eq!(all.len() as u64, count);
    for made @ Generated { puzzle, .. } in &all {
        let solutions = reference::solutions(&puzzle.clone().into(), 2);
        assert_eq!(solutions, std::slice::from_ref(&made.solution), "{puzzle}");
        assert_eq!(made.minimal, Some(is_minimal(puzzle, ClueSymmetry::None)), "{puzzle}");
        assert_eq!(
            made.minimal_under_symmetry,
            Some(is_minimal(puzzle, recipe.symmetry)),
            "{puzzle}"
        );
        assert!(recipe.clue_range().contains(&puzzle.clues()), "{puzzle}");
    }
    all
}

#[test]
fn puzzles_are_minimal_by_default() {
    for (side, count) in [(4, 50), (6, 20), (8, 5), (9, 60), (10, 1)] {
        let recipe = Recipe { shape: Shape::with_side(side).unwrap(), ..Recipe::default() };
        assert!(checked(recipe, count).iter().all(|made| made.minimal == Some(true)));
    }
}

#[test]
fn full_grids_are_valid_and_every_small_one_comes_up() {
    let mut random = Random::new(1);
    for (rows, columns) in (2..=12).flat_map(|rows| (2..=25 / rows).map(move |c| (rows, c))) {
        let shape = Shape::new(rows, columns).unwrap();
        for _ in 0..50 {
            assert!(Puzzle::from(Grid::empty(shape)).is_solved_by(&full_grid(shape, &mut random)));
        }
    }
    let small = (0..5000).map(|_| full_grid(Shape::new(2, 2).unwrap(), &mut random));
    assert_eq!(small.collect::<BTreeSet<_>>().len(), 288);
}

#[test]
fn clues_have_the_symmetry_asked_for() {
    type Move = fn(usize, usize) -> (usize, usize);
    let (mirror, flip): (Move, Move) = (|r, c| (r, 8 - c), |r, c| (8 - r, c));
    let (diagonal, anti): (Move, Move) = (|r, c| (c, r), |r, c| (8 - c, 8 - r));
    let cases: [(ClueSymmetry, &[Move], usize); 9] = [
        (ClueSymmetry::Rotate180, &[|r, c| (8 - r, 8 - c)], 41),
        (ClueSymmetry::Rotate90, &[|r, c| (c, 8 - r)], 21),
        (ClueSymmetry::Mirror, &[mirror], 45),
        (ClueSymmetry::Flip, &[flip], 45),
        (ClueSymmetry::MirrorFlip, &[mirror, flip], 25),
        (ClueSymmetry::Diagonal, &[diagonal], 45),
        (ClueSymmetry::Antidiagonal, &[anti], 45),
        (ClueSymmetry::Diagonals, &[diagonal, anti], 25),
        (ClueSymmetry::Full, &[mirror, diagonal], 15),
    ];
    for (symmetry, moves, orbits) in cases {
        assert_eq!(symmetry.orbits(Shape::CLASSIC).len(), orbits);
        for made in checked(Recipe { symmetry, ..Recipe::default() }, 10) {
            let is_clue =
                |(row, column): (usize, usize)| made.puzzle.cells()[9 * row + column] != 0;
            let cells = (0..81).map(|cell| (cell / 9, cell % 9));
            assert!(
                cells
                    .into_iter()
                    .all(|(r, c)| moves.iter().all(|m| is_clue(m(r, c)) == is_clue((r, c))))
            );
            assert_eq!(made.minimal_under_symmetry, Some(true));
        }
    }
}

#[test]
fn a_low_range_of_clues_is_minimal_and_a_high_one_is_covered() {
    let with =
        |clues, symmetry| checked(Recipe { clues: Some(clues), symmetry, ..Recipe::default() }, 30);
    let counts =
        |all: Vec<Generated>| all.iter().map(|made| made.puzzle.clues()).collect::<BTreeSet<_>>();
    assert!(with(22..=23, ClueSymmetry::None).iter().all(|made| made.minimal == Some(true)));
    assert_eq!(counts(with(28..=30, ClueSymmetry::None)), [28, 29, 30].into());
    assert_eq!(counts(with(29..=32, ClueSymmetry::Rotate90)), [29, 32].into());
    assert_eq!(counts(with(81..=99, ClueSymmetry::None)), [81].into());
}

#[test]
fn ratings_are_in_the_range_asked_for() {
    let range = "3".parse().unwrap()..="4.4".parse().unwrap();
    for made in checked(Recipe { rating: Some(range.clone()), ..Recipe::default() }, 10) {
        let Ok(Difficulty::Rated { rating, .. }) = rate(&made.puzzle.into(), &Budget::unlimited())
        else {
            panic!("it has a rating");
        };
        assert!(range.contains(&rating) && made.rating == Some(rating));
    }
}

#[test]
fn a_pattern_is_filled_exactly() {
    for side in [6, 9] {
        let recipe = Recipe { shape: Shape::with_side(side).unwrap(), ..Recipe::default() };
        let cells =
            |made: &Generated| made.puzzle.cells().iter().map(|&d| d != 0).collect::<Vec<_>>();
        let pattern = cells(&checked(recipe.clone(), 1)[0]);
        let all = checked(Recipe { pattern: Some(pattern.clone()), ..recipe }, 10);
        assert!(all.iter().all(|made| cells(made) == pattern));
    }
}

#[test]
fn a_puzzle_depends_only_on_seed_and_number() {
    let pattern = Some((0..81).map(|cell| cell * cell % 11 < 4).collect());
    let choosy = Recipe { clues: Some(23..=23), ..Recipe::default() };
    for recipe in [Recipe::default(), choosy, Recipe { pattern, ..Recipe::default() }] {
        let generator = Generator::new(recipe, 9).unwrap();
        let all = unhurried(&generator, 0..40);
        assert_eq!(unhurried(&generator, 37..39), all[37..39]);
        for simd in Simd::available() {
            let workspace = Workspace { lanes: LaneSolver::new(simd), ..Workspace::default() };
            *generator.workspaces.0.lock().unwrap() = vec![workspace];
            let made = generator.make(&Vec::from_iter(0..20), &Budget::unlimited());
            assert!(made.iter().flatten().eq(&all[..20]));
        }
    }
}

#[test]
fn sliced_carving_agrees_with_one_at_a_time() {
    let mut random = Random::new(2);
    for (symmetry, count) in
        [(ClueSymmetry::None, 700), (ClueSymmetry::Rotate180, 100), (ClueSymmetry::Full, 100)]
    {
        let orbits = symmetry.orbits(Shape::CLASSIC);
        let carving = |index| {
            let mut order: Vec<u16> = (0..orbits.len() as u16).collect();
            random.shuffle(&mut order);
            let floor = if index % 4 == 0 { 30 } else { 0 };
            Carving::new(full_grid(Shape::CLASSIC, &mut random), order).stopping_at(floor, floor)
        };
        let mut sliced: Vec<Carving> = (0..count).map(carving).collect();
        let (mut plain, mut solver) = (sliced.clone(), SingleSolver::default());
        carve_sliced::finish_all(&mut LaneSolver::default(), &mut sliced, &orbits);
        plain
            .iter_mut()
            .for_each(|one| one.finish(&orbits, &mut solver, &Budget::unlimited()).unwrap());
        assert_eq!(sliced, plain);
    }
}

#[test]
fn pruning_loses_no_completion() {
    let puzzles = unhurried(&Generator::new(Recipe::default(), 4).unwrap(), 0..12);
    let bases = puzzles.iter().map(|made| {
        let first = made.puzzle.cells().iter().position(|&digit| digit != 0).unwrap();
        without(&made.puzzle, &[first])
    });
    let bases: Vec<Grid> = bases.collect();
    let mut expected = Vec::new();
    for (index, base) in bases.iter().enumerate() {
        for (cell, digit) in (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))) {
            let mut puzzle = base.clone();
            puzzle.cells_mut()[cell] = digit;
            if base.cells()[cell] == 0 && puzzle.clash().is_none() && count(&puzzle) == 1 {
                expected.push((index, cell, digit));
            }
        }
    }
    assert!(expected.len() > bases.len());
    for mut lanes in Simd::available().map(LaneSolver::new) {
        let nodes = lanes.deduce(bases.iter().filter_map(Grid::as_classic));
        let nodes: Vec<_> = nodes.into_iter().flatten().collect();
        assert_eq!(hunt::complete::completions(&mut lanes, &nodes), expected);
    }
}

#[test]
fn a_hunt_gives_distinct_minimal_puzzles_but_not_its_starts() {
    let finds = |mut hunt: Hunt| {
        let mut finds = Vec::new();
        while finds.len() < 200 {
            finds.extend(hunt.step(&Budget::unlimited()));
        }
        finds.truncate(200);
        finds.into_iter().map(|find| (find.puzzle, find.solution)).collect::<Vec<_>>()
    };
    let first = finds(Hunt::new(0..=20, 1, Vec::new()).unwrap());
    let starts = first.iter().map(|find| find.0.clone()).collect();
    let all = [first, finds(Hunt::new(0..=20, 1, starts).unwrap())].concat();
    let classes: BTreeSet<_> =
        all.iter().map(|find| find.0.canonical_form().unwrap().grid).collect();
    assert_eq!(classes.len(), 400);
    for (puzzle, solution) in all.iter().step_by(40) {
        assert_eq!(reference::solutions(&puzzle.clone().into(), 2), std::slice::from_ref(solution));
        assert!(puzzle.clues() <= 20 && is_minimal(puzzle, ClueSymmetry::None), "{puzzle}");
    }
}

#[test]
fn a_saved_hunt_goes_on_as_it_would_have() {
    let new = || Hunt::new(0..=22, 2, Vec::new()).unwrap();
    let (mut whole, mut saved) = (new(), new().save(0));
    let mut finds = 0;
    while finds < 300 {
        let mut resumed = new();
        assert_eq!(resumed.restore(&saved), Ok(finds));
        let found = whole.step(&Budget::unlimited());
        assert_eq!(resumed.step(&Budget::unlimited()), found);
        finds += found.len() as u64;
        saved = resumed.save(finds);
    }
    assert!(new().restore(&saved[..saved.len() - 1]).is_err());
}

#[test]
fn very_few_clues_are_hunted_in_one_sequence() {
    let generator =
        Generator::new(Recipe { clues: Some(18..=18), ..Recipe::default() }, 1).unwrap();
    let first = generator.first(&Budget::unlimited()).unwrap();
    assert_eq!((first.puzzle.clues(), count(&first.puzzle)), (18, 1));
    assert_eq!(unhurried(&generator, 0..2)[0], first);
}

/// The guesses that the one workspace of a pool has made.
fn guesses(pool: &workspace::WorkspacePool) -> u64 {
    pool.with(|workspace| {
        let LaneSolver { search, triad_search, .. } = &workspace.lanes;
        search.as_ref().map_or(0, |search| search.guesses)
            + triad_search.as_ref().map_or(0, |search| search.guesses)
    })
}

fn on_one_thread<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

fn use_portable_lanes(pool: &workspace::WorkspacePool) {
    pool.with(|workspace| workspace.lanes = LaneSolver::new(Simd::available().last().unwrap()));
}

#[test]
fn the_guesses_of_carving_are_pinned() {
    let generator = Generator::new(Recipe::default(), 1).unwrap();
    use_portable_lanes(&generator.workspaces);
    on_one_thread(|| unhurried(&generator, 0..300));
    assert_eq!(guesses(&generator.workspaces), 13_743);
}

#[test]
fn the_steps_and_guesses_of_the_hunt_are_pinned() {
    let mut hunt = Hunt::new(0..=19, 1, Vec::new()).unwrap();
    use_portable_lanes(&hunt.workspaces);
    let steps = on_one_thread(|| (1..).find(|_| !hunt.step(&Budget::unlimited()).is_empty()));
    assert_eq!(
        (steps, hunt.met.iter().sum::<u64>(), guesses(&hunt.workspaces)),
        (Some(13), 3113, 596_196)
    );
}

#[test]
fn the_screen_bounds_every_rating() {
    let made = Generator::new(Recipe::default(), 5).unwrap().generate(0..600, &Budget::unlimited());
    let puzzles: Vec<Grid> = made.into_iter().map(|made| made.unwrap().puzzle).collect();
    let cells: Vec<_> = puzzles.iter().filter_map(Grid::as_classic).collect();
    let ceiling = crate::Technique::HiddenTriple.base_rating();
    let rate = |grid: &Grid| match crate::logic::rate_unique(
        &grid.clone().into(),
        ceiling,
        &Budget::unlimited(),
    ) {
        Ok(crate::Difficulty::Rated { rating, .. }) => rating,
        _ => crate::Rating::MAX,
    };
    let ratings: Vec<_> = puzzles.iter().map(rate).collect();
    for simd in Simd::available() {
        let bounds = LaneSolver::new(simd).rating_bounds(&cells);
        for ((bounds, rating), puzzle) in bounds.iter().zip(&ratings).zip(&puzzles) {
            assert!(bounds.contains(rating), "{simd:?} {puzzle}");
        }
        let may_be_hard = bounds.iter().filter(|bounds| bounds.contains(&ceiling)).count();
        assert!((40..150).contains(&may_be_hard), "{may_be_hard}");
    }
}

#[test]
fn large_grids_keep_the_clues_that_an_easy_level_needs() {
    for (side, level) in
        [(14, crate::Level::Easy), (16, crate::Level::Hard), (25, crate::Level::Easy)]
    {
        let shape = Shape::with_side(side).unwrap();
        let recipe = Recipe { shape, rating: Some(level.ratings()), ..Recipe::default() };
        let made = unhurried(&Generator::new(recipe, 1).unwrap(), 0..1).remove(0);
        let Ok(Difficulty::Rated { rating, .. }) =
            rate(&made.puzzle.clone().into(), &Budget::unlimited())
        else {
            panic!("{} is not rated", made.puzzle);
        };
        assert_eq!((crate::Level::of(rating), made.rating), (level, Some(rating)));
        assert!(2 * made.puzzle.clues() < shape.cells() + side, "{}", made.puzzle);
    }
}

#[test]
fn a_nearly_full_grid_cannot_be_hard() {
    let check = |clues, level: crate::Level| {
        Recipe { clues: Some(clues), rating: Some(level.ratings()), ..Recipe::default() }.check()
    };
    assert!(check(80..=80, crate::Level::Hard).unwrap_err().to_string().contains("above 1.0"));
    assert!(check(76..=81, crate::Level::Medium).unwrap_err().to_string().contains("above 1.5"));
    assert!(
        check(77..=77, crate::Level::Easy).is_ok() && check(40..=80, crate::Level::Hard).is_ok()
    );
}

#[test]
fn a_range_of_clues_that_is_not_covered_gets_a_note() {
    let note = |clues| Recipe { clues: Some(clues), ..Recipe::default() }.note_on_clues();
    assert!(note(17..=40).unwrap().contains("20 to 29 clues; start it at 28"));
    assert_eq!([note(22..=30), note(28..=40), note(24..=24)], [None, None, None]);
}
