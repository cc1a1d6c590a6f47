use std::time::Duration;

use ludograph_base::Random;

use super::*;
use crate::Candidates;

fn complete() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|&algorithm| algorithm != Algorithm::Greedy)
}

fn givens(text: &str) -> Puzzle {
    text.parse::<Grid>().unwrap().into()
}

/// The outcome and the solutions, sorted, each checked against the rules.
fn solutions(
    solver: &mut SingleSolver,
    algorithm: Algorithm,
    puzzle: &Puzzle,
    limit: u64,
) -> (End, Vec<Grid>) {
    let mut grids = Vec::new();
    let mut keep = |grid: &Grid| grids.push(grid.clone());
    let outcome = solver.solve(algorithm, puzzle, limit, Budget::unlimited(), Some(&mut keep));
    assert!(grids.iter().all(|grid| puzzle.is_solved_by(grid)), "{algorithm:?} on {puzzle}");
    grids.sort();
    grids.dedup();
    assert_eq!(outcome.solutions, grids.len() as u64, "{algorithm:?} on {puzzle}");
    (outcome.end, grids)
}

fn shapes() -> impl Iterator<Item = Shape> {
    (2..=12).flat_map(|rows| (2..=12).filter_map(move |columns| Shape::new(rows, columns).ok()))
}

/// A regular full grid with its digits shuffled. It has many rectangles that can be flipped.
fn full_grid(shape: Shape, random: &mut Random) -> Vec<u8> {
    let (side, rows, columns) = (shape.side(), shape.box_rows(), shape.box_columns());
    let mut digits: Vec<u8> = (1..=side as u8).collect();
    random.shuffle(&mut digits);
    let digit = |row: usize, column: usize| {
        digits[(row % rows + column / columns) % rows * columns + (row / rows + column) % columns]
    };
    (0..shape.cells()).map(|cell| digit(cell / side, cell % side)).collect()
}

/// Blanks a few digits in part and some other cells; sometimes damages a cell or thins the marks.
fn random_puzzle(shape: Shape, random: &mut Random) -> Puzzle {
    let full = full_grid(shape, random);
    let mut cells = full.clone();
    for _ in 0..random.below(shape.cells().min(50 + 3 * shape.side()) + 1) {
        cells[random.below(shape.cells())] = 0;
    }
    let rare = random.below(3) as u8 * 2;
    cells
        .iter_mut()
        .take(4 * shape.side())
        .filter(|digit| **digit <= rare)
        .for_each(|digit| *digit = 0);
    if random.below(4) == 0 {
        cells[random.below(shape.cells())] = 1 + random.below(shape.side()) as u8;
    }
    let puzzle = Puzzle::from(Grid::new(shape, &cells).unwrap());
    if random.below(3) != 0 {
        return puzzle;
    }
    let mut masks = puzzle.candidates().masks().to_vec();
    for (mask, digit) in masks.iter_mut().zip(full) {
        *mask &= (random.bits() | random.bits()) as u32 | 1 << (digit - 1);
    }
    masks[random.below(shape.cells())] &= (random.bits() | random.bits()) as u32;
    Candidates::new(shape, &masks).unwrap().into()
}

#[test]
fn complete_algorithms_agree_at_every_shape() {
    let (mut solver, mut random) = (SingleSolver::default(), Random::new(1));
    let mut kinds = [0; 4];
    for shape in shapes() {
        for _ in 0..if shape.side() <= 9 { 120 } else { 12 } {
            let puzzle = random_puzzle(shape, &mut random);
            let (end, expected) = solutions(&mut solver, Algorithm::FewestFirst, &puzzle, 20);
            kinds[if end == End::Limit { 3 } else { expected.len().min(2) }] += 1;
            for algorithm in complete() {
                let (its_end, found) = solutions(&mut solver, algorithm, &puzzle, 20);
                assert_eq!((its_end, found.len()), (end, expected.len()), "{algorithm:?} {puzzle}");
                assert!(end == End::Limit || found == expected, "{algorithm:?} on {puzzle}");
            }
            // Greedy claims to have seen everything only of a puzzle that is unique.
            let (greedy_end, found) = solutions(&mut solver, Algorithm::Greedy, &puzzle, 20);
            assert!(greedy_end == End::GaveUp || found.len() == 1 && found == expected, "{puzzle}");
        }
    }
    assert!(kinds.iter().all(|&count| count > 30), "{kinds:?}");
}

#[test]
fn small_grids_have_their_known_counts() {
    let count = |algorithm, puzzle: &Puzzle| {
        let outcome =
            SingleSolver::default().solve(algorithm, puzzle, u64::MAX, Budget::unlimited(), None);
        assert_eq!(outcome.end, End::Exhausted);
        outcome.solutions
    };
    for algorithm in complete() {
        assert_eq!(count(algorithm, &givens(&".".repeat(16))), 288, "{algorithm:?}");
        // Relabelling fixes the first row in one of 720 ways. `Sat` keeps a clause for each
        // solution, so it is spared this.
        if algorithm != Algorithm::Sat {
            let puzzle = givens(&format!("123456{}", ".".repeat(30)));
            assert_eq!(720 * count(algorithm, &puzzle), 28_200_960, "{algorithm:?}");
        }
    }
}

#[test]
fn textbook_puzzles() {
    let unique = [
        "..1........2.3...4...5..6.75..14.....7.....2.....78..98.7..9...4...6.3........5..",
        "741986235652731984983524617598142763374695821126378459837259146415867392269413578",
        "3.461...57.8...3.6...9.34..8.7...51..2.7.5.4.6...91..248.352..7......9..1.6..928.",
        "394617825718524396562983471837246519921735648645891732489352167273168954156479283",
        "4.5...9.18...91.......27.4..486...3..3.....69.16...8.43.18.42........715.9.2.....",
        "425386971873491652169527348948652137732148569516739824351874296284963715697215483",
        "...8.....4...15.3..29.4.518.4....12....6.2....32....9.693.5.87..5.48...1.....3...",
        "315827946468915732729346518946538127571692483832174695693251874257489361184763259",
        "...1.4.....1...9...9.7.3.6.8.7...1.6.........3.4...5.9.5.4.2.3...8...6.....8.6...",
        "682194357731568924495723861827935146519647283364281579956412738248379615173856492",
    ];
    let others = [
        ("9265714833514862798749235165823671941492583677631..8252387..651617835942495612738", 2),
        ("...1.4.....1...9...9.7.3.6.8.7...1.6......3..3.4...5.9.5.4.2.3...8...6.....8.6...", 0),
        ("96..1..3.3.3...8.4.......96...3.8...6.9....85...4.9....2.584.6.5.8.......4..9.3.5", 0),
    ];
    let solver = &mut SingleSolver::default();
    for algorithm in complete() {
        for pair in unique.chunks(2) {
            let expected = (End::Exhausted, vec![pair[1].parse().unwrap()]);
            assert_eq!(solutions(solver, algorithm, &givens(pair[0]), 2), expected);
            assert_eq!(solutions(solver, algorithm, &givens(pair[1]), 2), expected);
        }
        for (puzzle, count) in others {
            let (end, found) = solutions(solver, algorithm, &givens(puzzle), 3);
            assert_eq!((end, found.len()), (End::Exhausted, count), "{algorithm:?}");
        }
    }
}

#[test]
fn matching_keeps_exactly_the_candidates_of_perfect_matchings() {
    fn by_enumeration(masks: &[u32], chosen: &mut Vec<u32>, kept: &mut [u32]) {
        let Some(&mask) = masks.get(chosen.len()) else {
            return kept.iter_mut().zip(&*chosen).for_each(|(kept, bit)| *kept |= bit);
        };
        for bit in houses::each_bit(mask & !chosen.iter().sum::<u32>()) {
            chosen.push(bit);
            by_enumeration(masks, chosen, kept);
            chosen.pop();
        }
    }
    let filtered = |masks: &[u32]| {
        let mut house = [0; 32];
        house[..masks.len()].copy_from_slice(masks);
        let possible = matching::filter(&mut house, masks.len());
        house[..masks.len()].iter().map(|&mask| if possible { mask } else { 0 }).collect::<Vec<_>>()
    };
    let house = |text: &str| -> Vec<u32> {
        text.split(' ').map(|cell| cell.bytes().map(|digit| 1 << (digit - b'1')).sum()).collect()
    };
    assert_eq!(
        filtered(&house("1237 36 34 14 567 46 27 89 89")),
        house("27 36 34 1 5 46 27 89 89")
    );

    let mut random = Random::new(2);
    for _ in 0..3000 {
        let mut mask = || (random.bits() & (random.bits() | random.bits())) as u32 & 255;
        let masks = [(); 8].map(|()| mask());
        let mut kept = [0; 8];
        by_enumeration(&masks, &mut Vec::new(), &mut kept);
        assert_eq!(filtered(&masks), kept);
    }
}

#[test]
fn clause_learning_takes_over_without_losing_or_repeating_a_solution() {
    let puzzle = givens(&format!("123456456123{}", ".".repeat(24)));
    let (table, solver) = (HouseTable::new(puzzle.shape()), &mut SingleSolver::default());
    let (_, expected) = solutions(solver, Algorithm::Dlx, &puzzle, u64::MAX);
    let mut found = Vec::new();
    let mut keep = |grid: &Grid| found.push(grid.clone());
    Tally::run(puzzle.shape(), u64::MAX, Budget::unlimited(), Some(&mut keep), |tally| {
        tally.plan_handover(40);
        assert_eq!(solver.bitcover.solve(&table, &puzzle, tally), Err(End::GaveUp));
        assert!(tally.solutions > 0);
        sat::solve(&mut solver.encoding, &table, &puzzle, true, tally)
    });
    found.sort();
    assert_eq!(found, expected);
}

#[test]
fn a_spent_budget_is_no_answer() {
    let puzzle = givens(&".".repeat(144));
    for algorithm in complete() {
        let budget = Budget::within(Duration::from_millis(3));
        let outcome = SingleSolver::default().solve(algorithm, &puzzle, u64::MAX, budget, None);
        assert_eq!(outcome.end, End::OutOfBudget, "{algorithm:?}");
    }
}

#[test]
fn a_quota_of_nodes_ends_in_giving_up() {
    let (puzzle, budget) = (givens(&".".repeat(16)), Budget::unlimited());
    let within = |nodes| SingleSolver::default().solve_within(&puzzle, 300, nodes, budget, None);
    assert_eq!((within(10).end, within(10).nodes), (End::GaveUp, 10));
    assert_eq!((within(10_000).end, within(10_000).solutions), (End::Exhausted, 288));
}

#[test]
fn an_observer_can_replay_the_search_and_stop_it() {
    struct Replay(Grid, usize);
    impl Observer for Replay {
        fn place(&mut self, cell: usize, digit: u8) -> ControlFlow<()> {
            assert_eq!(std::mem::replace(&mut self.0.cells_mut()[cell], digit), 0);
            self.1 -= 1;
            if self.1 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }

        fn undo(&mut self, cell: usize) {
            assert_ne!(std::mem::take(&mut self.0.cells_mut()[cell]), 0);
        }
    }
    let text = "...1.4.....1...9...9.7.3.6.8.7...1.6.........3.4...5.9.5.4.2.3...8...6.....8.6...";
    for algorithm in [Algorithm::Backtrack, Algorithm::FewestFirst, Algorithm::Dsatur] {
        for (steps, end) in [(usize::MAX, End::Limit), (10, End::GaveUp)] {
            let (mut replay, puzzle) = (Replay(text.parse().unwrap(), steps), givens(text));
            let (mut solver, budget) = (SingleSolver::default(), Budget::unlimited());
            let outcome = solver.solve_observed(algorithm, &puzzle, 1, budget, None, &mut replay);
            assert_eq!((outcome.end, puzzle.is_solved_by(&replay.0)), (end, end == End::Limit));
        }
    }
}

/// An empty grid of pencil marks, less the candidates that are `struck` by row, column and digit.
fn marks_without(side: usize, struck: impl Fn(usize, usize, usize) -> bool) -> Puzzle {
    let mask = |cell: usize| {
        (0..side).filter(|&digit| !struck(cell / side, cell % side, digit)).map(|d| 1 << d).sum()
    };
    let masks: Vec<u32> = (0..side * side).map(mask).collect();
    Candidates::new(Shape::with_side(side).unwrap(), &masks).unwrap().into()
}

#[test]
fn shortages_that_defeat_clause_learning_are_refuted() {
    let mut solver = SingleSolver::default();
    for side in [12, 16] {
        let k = side - 2;
        let digits_in_a_row = marks_without(side, |r, c, d| r == 5 && d < k && c >= k - 1);
        let cells_in_a_column = marks_without(side, |r, c, d| c == 7 && r < k && d >= k - 1);
        let rows_of_a_digit =
            marks_without(side, |r, c, d| d == 3 && r % 2 == 0 && (c % 2 == 1 || c == 0));
        for puzzle in [digits_in_a_row, cells_in_a_column, rows_of_a_digit] {
            assert_eq!(
                solutions(&mut solver, Algorithm::Hybrid, &puzzle, 2),
                (End::Exhausted, vec![])
            );
        }
    }
}

#[test]
fn a_shortage_that_a_guess_causes_does_not_stall_the_search() {
    // Thirteen digits need the first thirteen cells of a row, which the other digits fit too.
    let puzzle = marks_without(16, |row, column, digit| row == 0 && digit >= 3 && column >= 13);
    for limit in [1, 2, 200] {
        let (end, grids) =
            solutions(&mut SingleSolver::default(), Algorithm::Hybrid, &puzzle, limit);
        assert_eq!((end, grids.len() as u64), (End::Limit, limit));
    }
}

#[test]
fn the_search_by_matchings_finds_just_the_solutions_not_yet_known() {
    let table = HouseTable::new(Shape::CLASSIC);
    for puzzle in crate::reference::assorted_puzzles(9, 60) {
        let mut expected = crate::reference::solutions(&puzzle, 40);
        let mut grids = expected[..expected.len() / 2].to_vec();
        let known = grids.clone();
        let mut keep = |grid: &Grid| grids.push(grid.clone());
        let outcome = Tally::run(table.shape, 40, Budget::unlimited(), Some(&mut keep), |tally| {
            tally.solutions = known.len() as u64;
            hall::finish(&table, &puzzle, known, tally)
        });
        grids.sort();
        grids.dedup();
        expected.sort();
        assert_eq!((outcome.solutions, grids.len()), (expected.len() as u64, expected.len()));
        assert!(outcome.end == End::Limit || grids == expected, "{puzzle}");
    }
}

#[test]
fn a_shortage_among_the_givens_needs_no_clause_learning() {
    // Nine columns hold the digits 1 to 8, which leaves those digits seven cells of the first row.
    let text = "\
        ................................................................\
        .84.2....7..36..3.6..7..2...58..1.7.64..58...2..52..8...16...7..\
        .38.41...5.......52..6..41..8...47..35..8....1..6.1.....32..74..\
        74..58......23..863.72......1...215..3..74..6.......1...63..45..";
    let outcome = SingleSolver::default().solve(
        Algorithm::Hybrid,
        &givens(text),
        2,
        Budget::unlimited(),
        None,
    );
    assert_eq!((outcome.end, outcome.solutions), (End::Exhausted, 0));
    assert!(outcome.nodes < NODES_A_CELL_BEFORE_SAT * 256 + 10, "{}", outcome.nodes);
}
