//! The kernels alone, on one thread, without reading or writing.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use ludograph::Budget;
use ludograph::games::kayles;
use ludograph::graph::Graph;
use ludograph::sudoku::{Algorithm, Generator, Grid, Puzzle, Recipe, Shape, Solver};

fn puzzles(clues: Option<usize>, count: u64) -> Vec<Puzzle> {
    let mut recipe = Recipe::default();
    recipe.clues = clues.map(|clues| clues..=clues);
    let made = Generator::new(recipe, 1).unwrap().generate(0..count, &Budget::unlimited());
    made.into_iter().map(|made| made.unwrap().puzzle.into()).collect()
}

fn sliced(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sliced");
    let mut solver = Solver::new();
    for (name, clues) in [("40 clues", Some(40)), ("minimal", None)] {
        let puzzles = puzzles(clues, 8192);
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        group.bench_function(name, |bencher| bencher.iter(|| solver.count(&puzzles, 2)));
    }
    let empty = [Puzzle::from(Grid::empty(Shape::CLASSIC))];
    group.throughput(Throughput::Elements(100_000));
    group.bench_function("counting", |bencher| bencher.iter(|| solver.count(&empty, 100_000)));
}

fn algorithms(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("algorithms");
    let puzzles = puzzles(Some(30), 256);
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    for &algorithm in Algorithm::ALL {
        let mut solver = Solver::new().with_algorithm(algorithm);
        group.bench_function(algorithm.name(), |bencher| bencher.iter(|| solver.solve(&puzzles)));
    }
}

fn others(criterion: &mut Criterion) {
    criterion.bench_function("generate 4096", |bencher| bencher.iter(|| puzzles(None, 4096)));
    let Puzzle::Givens(grid) = puzzles(None, 1).remove(0) else { unreachable!() };
    criterion.bench_function("canon", |bencher| bencher.iter(|| black_box(&grid).canonical_form()));
    let queens = Graph::family("queen:8").unwrap();
    criterion.bench_function("kayles queen:8", |bencher| {
        bencher
            .iter(|| kayles::Solver::new(Default::default()).solve(&queens, &Budget::unlimited()));
    });
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let mut criterion = Criterion::default().configure_from_args();
    sliced(&mut criterion);
    algorithms(&mut criterion);
    others(&mut criterion);
    criterion.final_summary();
}
