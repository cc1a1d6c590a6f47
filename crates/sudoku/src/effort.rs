//! Pins the effort of each solver on a fixed workload. Canonical form, carving and the hunt have
//! such tests in their own modules.
//!
//! Answers alone do not show that a search has become wasteful. A change that moves one of these
//! numbers must say why in its commit.

use ludograph_base::Budget;
use ludograph_base::bits::Simd;

use crate::reference::assorted_puzzles;
use crate::solve::Goal;
use crate::solvers::SingleSolver;
use crate::{Algorithm, Generator, Grid, Puzzle, Recipe, Shape, Solver};

fn minimal_puzzles(side: usize, count: u64) -> Vec<Grid> {
    let recipe = Recipe { shape: Shape::with_side(side).unwrap(), ..Recipe::default() };
    let made = Generator::new(recipe, 1).unwrap().generate(0..count, &Budget::unlimited());
    made.into_iter().map(|made| made.unwrap().puzzle).collect()
}

#[test]
fn nodes_of_every_algorithm() {
    let puzzles = [minimal_puzzles(6, 5), minimal_puzzles(9, 10)].concat();
    let mut solver = SingleSolver::default();
    let mut nodes = |algorithm: Algorithm| -> u64 {
        let solve = |grid: &Grid| {
            solver.solve(algorithm, &grid.clone().into(), 2, Budget::unlimited(), None).nodes
        };
        puzzles.iter().map(solve).sum()
    };
    let counts: Vec<_> = Algorithm::ALL.iter().map(|&one| (one.name(), nodes(one))).collect();
    assert_eq!(
        counts,
        [
            ("sliced", 67),
            ("bitcover", 67),
            ("hybrid", 67),
            ("sat", 89),
            ("dlx", 1529),
            ("dsatur", 9499),
            ("dsatur-degree", 8978),
            ("dsatur-sewell", 8272),
            ("dsatur-pass", 3354),
            ("dsatur-cliques", 1540),
            ("matching", 77),
            ("pencil", 1858),
            ("fewest-first", 8790),
            ("backtrack", 890_398),
            ("greedy", 327)
        ]
    );
}

#[test]
fn guesses_of_the_sliced_solver() {
    let mut puzzles = assorted_puzzles(1, 100);
    puzzles.extend(minimal_puzzles(9, 400).into_iter().map(Puzzle::from));
    let mut solver = Solver::new().with_simd(Simd::available().last().unwrap());
    let guesses = [Goal::First, Goal::Unique, Goal::Count(50)]
        .map(|goal| solver.search(&puzzles, goal).iter().map(|found| found.guesses).sum::<u64>());
    assert_eq!(guesses, [4206, 3616, 7909]);
}

/// The batch above has pencilmarks, and so is searched on cells. This one is searched on triads.
#[test]
fn guesses_of_the_sliced_solver_on_givens() {
    let puzzles: Vec<_> = minimal_puzzles(9, 400).into_iter().map(Puzzle::from).collect();
    let mut solver = Solver::new().with_simd(Simd::available().last().unwrap());
    let guesses: u64 =
        solver.search(&puzzles, Goal::Unique).iter().map(|found| found.guesses).sum();
    assert_eq!(guesses, 347);
}
