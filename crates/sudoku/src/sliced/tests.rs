use ludograph_base::bits::Simd;
use ludograph_base::{Budget, Random};

use super::*;
use crate::reference::{assorted_puzzles, solutions};
use crate::{Grid, Puzzle};

struct Collector<'a> {
    puzzles: &'a [Puzzle],
    simd: Simd,
    reply: fn(usize) -> Wanted,
    found: Vec<Vec<Grid>>,
    finished: usize,
}

impl Jobs for Collector<'_> {
    fn next(&mut self, node: &mut Node) -> Option<usize> {
        node.set_puzzle(self.puzzles.get(self.found.len())?, self.simd);
        self.found.push(Vec::new());
        Some(self.found.len() - 1)
    }

    fn solution(&mut self, tag: usize, node: &Node) -> Wanted {
        let mut cells = [0; 81];
        node.write_digits(&mut cells, self.simd);
        self.found[tag].push(Grid::classic(cells));
        (self.reply)(self.found[tag].len())
    }

    fn finish(&mut self, _: usize, ending: Ending) {
        assert!(!ending.timed_out && !ending.out_of_guesses);
        self.finished += 1;
    }
}

fn collect(
    puzzles: &[Puzzle],
    simd: Simd,
    limits: Limits,
    reply: fn(usize) -> Wanted,
) -> Vec<Vec<Grid>> {
    let mut jobs = Collector { puzzles, simd, reply, found: Vec::new(), finished: 0 };
    SlicedSearch::new(simd).run(&mut jobs, limits);
    assert_eq!(jobs.finished, puzzles.len());
    jobs.found
}

#[test]
fn every_back_end_finds_the_reference_solutions() {
    const LIMIT: usize = 12;
    let puzzles = assorted_puzzles(1, 700);
    let expected: Vec<_> = puzzles.iter().map(|puzzle| solutions(puzzle, LIMIT)).collect();
    for count in [0, 1, 2, LIMIT] {
        assert!(expected.iter().filter(|grids| grids.len() == count).count() > 10);
    }
    for (simd, confine) in Simd::available().flat_map(|simd| [(simd, false), (simd, true)]) {
        let limits = Limits { confine, ..Limits::NONE };
        let reply = |found| if found < LIMIT { Wanted::All } else { Wanted::None };
        for (index, mut found) in collect(&puzzles, simd, limits, reply).into_iter().enumerate() {
            let puzzle = &puzzles[index];
            assert_eq!(found.len(), expected[index].len(), "{simd:?} {puzzle}");
            assert!(found.iter().all(|grid| puzzle.is_solved_by(grid)), "{simd:?} {puzzle}");
            found.sort();
            assert!(found.windows(2).all(|pair| pair[0] != pair[1]), "{simd:?} {puzzle}");
        }
    }
    println!("back ends tested: {:?}", Simd::available().collect::<Vec<_>>());
}

#[test]
fn the_earliest_solution_depends_on_the_puzzle_alone() {
    let puzzles = assorted_puzzles(2, 150);
    let last = |found: Vec<Vec<Grid>>| found.into_iter().map(|mut grids| grids.pop());
    let lone = Limits { steal: false, ..Limits::NONE };
    let alone: Vec<_> = last(collect(&puzzles, Simd::best(), lone, |_| Wanted::None)).collect();
    for (simd, size) in Simd::available().flat_map(|simd| [(simd, 7), (simd, 150)]) {
        let solve = |chunk| last(collect(chunk, simd, Limits::NONE, |_| Wanted::Earlier));
        assert_eq!(puzzles.chunks(size).flat_map(solve).collect::<Vec<_>>(), alone, "{simd:?}");
    }
}

#[test]
fn digits_become_candidates_and_back() {
    let mut random = Random::new(3);
    for simd in Simd::available().flat_map(|simd| [simd; 100]) {
        let (mut node, mut back) = (Node::default(), [0; 81]);
        let cells = std::array::from_fn(|_| random.below(10) as u8);
        node.set_givens(&cells, simd);
        let expected = Puzzle::from(Grid::classic(cells)).candidates();
        assert!((0..81).all(|cell| node.candidates(cell) == expected.masks()[cell]));
        let full = cells.map(|digit| digit.max(1));
        node.set_givens(&full, simd);
        node.write_digits(&mut back, simd);
        assert_eq!(back, full);
    }
}

#[test]
fn merging_counts_what_the_reference_lists() {
    const LIMIT: usize = 300;
    for puzzle in assorted_puzzles(6, 80) {
        let expected = solutions(&puzzle, LIMIT).len() as u64;
        for simd in Simd::available() {
            let count = MergingCount::new(simd, LIMIT as u64, Budget::unlimited());
            assert_eq!(
                (count.run(&puzzle), count.total()),
                (Ok(()), expected),
                "{simd:?} {puzzle}"
            );
        }
    }
}

#[test]
fn a_long_count_agrees_with_visiting() {
    let mut grid = crate::generate::full_grid(crate::Shape::CLASSIC, &mut Random::new(1));
    let mut cells: Vec<usize> = (0..81).collect();
    Random::new(1).shuffle(&mut cells);
    cells[24..].iter().for_each(|&cell| grid.cells_mut()[cell] = 0);
    // Under this limit every solution is visited.
    let with_many = cells.iter().find_map(|&cell| {
        grid.cells_mut()[cell] = 0;
        let puzzle = [Puzzle::from(grid.clone())];
        match crate::Solver::new().count(&puzzle, (1 << 18) - 1)[0] {
            crate::Count::Exact(visited @ 20_000..) => Some((puzzle, visited)),
            _ => None,
        }
    });
    let (puzzle, visited) = with_many.unwrap();
    assert_eq!(crate::Solver::new().count(&puzzle, u64::MAX), [crate::Count::Exact(visited)]);

    // The lower limit makes the search narrow, so that it is cut into pieces.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let nodes = [u64::MAX, visited + 1].map(|limit| {
        let count =
            MergingCount::new(Simd::available().last().unwrap(), limit, Budget::unlimited());
        assert_eq!((pool.install(|| count.run(&puzzle[0])), count.total()), (Ok(()), visited));
        count.nodes.into_inner()
    });
    assert!(nodes[0] < nodes[1] && nodes[1] < visited, "{visited} {nodes:?}");
}
