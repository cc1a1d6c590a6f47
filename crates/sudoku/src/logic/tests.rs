use std::collections::BTreeSet;
use std::sync::LazyLock;

use ludograph_base::Random;

use super::step::{Choice, Escape};
use super::*;
use crate::shape::House;
use crate::symmetry::Symmetry;
use crate::{Candidates, Shape};

/// Puzzles from the generator, each chosen for a technique that random puzzles seldom need.
const RARE: &[&str] = &[
    "..3..2..1.5...............3.9...7..8.614..39.4..8.....7....9.3.9...4.5....8.1.7..",
    ".1...3.8.8.45....9..5.9..4..7.1.5...2...46......3....7.....8.5........6..386..4..",
    "..3......2.......4..75.62..5..8.37.2...2....37.....91.3.........46..58.7..8.9....",
    "2..56.4.96..3.95...........5......3.38.971.....2......8.....7...6...2.84.9.8..2.6",
    "..6.58.......4.9....3.9.72.4...6.1.........64.....5...65......3.9.28......7...2..",
    ".3.....2.17.45.9......9....6.387......72..3..........2..8...76..15......24....5.8",
    "..3..21....9..8.63.1..4..9.6......4.82..56........7.......3.2.9.......8....9...57",
    ".38..7....4....1.......9.4...5....21...7..8.6..62.5...5....1.928...........9..71.",
    ".8.76.43.......6.2..4...1....241....3.6......9......1.4..........9..5.43..562.8..",
    "..9......6......1.245.....3.....85.......2.394..3...26......1...1769...5...71....",
    "17.9.34...2..65...4.......5........2..8..19........654.....417.....1...6.1.57....",
    ".......6.1..4....7.9.31.......1....3....68.9.6...7......7..985...6.....1..8.3....",
    ".....9.....32..1.4....71...56........81..7.36......81...5...37.9...5.2......2..8.",
    ".7...1.5.8...4.9....583..2.5......3.9...2.....3.1.......74.......3.57..4..6....9.",
    "...4.6..2......5...95.72.48.4......3....63.5..2.9...1...2..4.......9...1.17...9..",
    ".....51..6...7..3.43.8....9.516..........4..83.4....6.5....7..3......58....9.6..4",
    "4...5.....2.....61..98..4...1.7.......8...7..24...3.59.....4.7....3....293.2..5..",
];

fn solve(puzzle: &Puzzle) -> Option<Grid> {
    match solutions(&mut SingleSolver::default(), puzzle, &Budget::unlimited()).unwrap() {
        Solutions::One(solution) => Some(solution),
        _ => None,
    }
}

/// Adds random candidates to a solution for as long as it stays the only one.
fn pencilmark_puzzle(solution: &Grid, random: &mut Random) -> Puzzle {
    let shape = solution.shape();
    let mut masks = Puzzle::from(solution.clone()).candidates().masks().to_vec();
    for _ in 0..shape.cells() * shape.side() * 2 / 3 {
        let mut more = masks.clone();
        more[random.below(shape.cells())] |= 1 << random.below(shape.side());
        if solve(&Candidates::new(shape, &more).unwrap().into()).is_some() {
            masks = more;
        }
    }
    Candidates::new(shape, &masks).unwrap().into()
}

static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let mut puzzles: Vec<Puzzle> =
        RARE.iter().map(|text| text.parse::<Grid>().unwrap().into()).collect();
    let mut random = Random::new(5);
    for (rows, columns, count) in
        [(2, 2, 20), (2, 3, 100), (3, 2, 20), (2, 4, 60), (3, 3, 500), (3, 4, 4)]
    {
        let shape = Shape::new(rows, columns).unwrap();
        for index in 0..count {
            let solution = crate::generate::full_grid(shape, &mut random);
            let mut cells: Vec<usize> = (0..shape.cells()).collect();
            random.shuffle(&mut cells);
            let mut grid = solution.clone();
            for cell in cells {
                grid.cells_mut()[cell] = 0;
                if solve(&grid.clone().into()).is_none() {
                    grid.cells_mut()[cell] = solution.cells()[cell];
                }
            }
            puzzles.push(grid.into());
            puzzles.extend((index % 50 == 10).then(|| pencilmark_puzzle(&solution, &mut random)));
        }
    }
    puzzles
});

fn steps_of(puzzle: &Puzzle) -> Vec<Step> {
    steps(puzzle, &Budget::unlimited()).unwrap()
}

fn rating_of(puzzle: &Puzzle) -> Option<(Rating, Option<Technique>)> {
    match rate(puzzle, &Budget::unlimited()).unwrap() {
        Difficulty::Rated { rating, technique, .. } => Some((rating, technique)),
        other => {
            assert_eq!(other, Difficulty::Beyond);
            None
        }
    }
}

#[test]
fn every_technique_keeps_the_solution() {
    let mut unused: BTreeSet<Technique> =
        Technique::ALL.iter().copied().filter(|t| !t.is_deep()).collect();
    for puzzle in PUZZLES.iter() {
        let solution = solve(puzzle).unwrap();
        let is_true = |candidate: &Candidate| solution.cells()[candidate.cell] == candidate.digit;
        for step in steps_of(puzzle) {
            assert!(step.placement.iter().all(is_true), "{puzzle}: {step:?}");
            assert!(!step.eliminations.iter().any(is_true), "{puzzle}: {step:?}");
            assert!(step.wording(puzzle.shape()).reasons.iter().all(|text| text.ends_with('.')));
            unused.remove(&step.grade.technique);
        }
    }
    // These two are almost never the easiest step, and have tests of their own.
    let excused = BTreeSet::from([Technique::DirectClaiming, Technique::HiddenQuad]);
    assert!(unused.is_subset(&excused), "{unused:?}");
}

/// An empty 9x9 board on which the `digits` are struck from the `cells`.
fn board_without(digits: &[u8], cells: impl IntoIterator<Item = usize>) -> Board {
    let mut board = Board::new(&Grid::empty(Shape::CLASSIC).into());
    for cell in cells {
        digits.iter().for_each(|&digit| board.strike(Candidate { cell, digit }));
    }
    board
}

#[test]
fn a_hidden_quad_clears_its_cells() {
    let board = board_without(&[1, 2, 3, 4], [1, 2, 4, 5, 7]);
    let step = next_step(&board, &Budget::unlimited()).unwrap().unwrap();
    assert_eq!((step.grade.technique, &step.cells[..]), (Technique::HiddenQuad, &[0, 3, 6, 8][..]));
    assert_eq!(step.eliminations, board.among(step.cells.iter().copied(), 0b1_1111_0000));
}

#[test]
fn direct_claiming_places_the_single_it_uncovers() {
    // Row 1 has its 5 in box 1, which leaves row 2 only its last cell.
    let (board, mut found) = (board_without(&[5], (3..9).chain(12..17)), step::Easiest::new());
    sets::locked(&board, Technique::DirectClaiming, &mut found);
    let placements: Vec<_> = found.items.iter().map(|step| step.placement).collect();
    assert_eq!(placements, [Some(Candidate { cell: 17, digit: 5 })]);
}

#[test]
fn the_rating_is_that_of_the_hardest_step_explained() {
    for puzzle in PUZZLES.iter() {
        let (steps, mut board) = (steps_of(puzzle), Board::new(puzzle));
        steps.iter().for_each(|step| board.apply(step));
        let expected = match steps.iter().map(|step| step.grade).max().filter(|_| board.is_full()) {
            Some(grade) => Difficulty::Rated {
                rating: grade.rating,
                technique: Some(grade.technique),
                steps: steps.len(),
            },
            None => Difficulty::Beyond,
        };
        assert_eq!(rate(puzzle, &Budget::unlimited()), Ok(expected), "{puzzle}");
    }
}

#[test]
fn hints_alone_lead_to_the_solution() {
    for puzzle in PUZZLES.iter().step_by(5).filter(|puzzle| rating_of(puzzle).is_some()) {
        let mut board = Board::new(puzzle);
        while let Some(step) = next_step(&board, &Budget::unlimited()).unwrap() {
            board.apply(&step);
        }
        assert!(puzzle.is_solved_by(board.grid()), "{puzzle}");
    }
}

#[test]
fn symmetry_leaves_the_rating_alone() {
    let mut random = Random::new(6);
    for puzzle in PUZZLES.iter() {
        let expected = rating_of(puzzle);
        for _ in 0..3 {
            let image = Symmetry::random(puzzle.shape(), &mut random).puzzle(puzzle);
            assert_eq!(rating_of(&image), expected, "{puzzle} and {image}");
        }
    }
}

#[test]
fn a_ceiling_only_cuts_off_harder_puzzles() {
    for puzzle in PUZZLES.iter() {
        if let Some((rating, _)) = rating_of(puzzle) {
            let under = |ceiling| rate_unique(puzzle, ceiling, &Budget::unlimited());
            assert_eq!(under(rating), under(Rating::MAX), "{puzzle}");
            assert_eq!(under(Rating(rating.0 - 1)), Ok(Difficulty::Beyond), "{puzzle}");
        }
    }
}

/// The candidates of a choice that the board still allows, a placed digit included.
fn members(board: &Board, choice: Choice) -> Vec<Candidate> {
    let shape = board.grid().shape();
    let all: Vec<Candidate> = match choice {
        Choice::Cell(cell) => {
            (1..=shape.side() as u8).map(|digit| Candidate { cell, digit }).collect()
        }
        Choice::Place(house, digit) => {
            shape.cells_of(house).map(|cell| Candidate { cell, digit }).collect()
        }
    };
    all.into_iter().filter(|&c| board.has(c) || board.grid().cells()[c.cell] == c.digit).collect()
}

/// Checks that each statement after the first follows from those before it.
fn check_statements(board: &Board, statements: &[Statement]) {
    assert_eq!(statements[0].within, None);
    for (index, statement) in statements.iter().enumerate().skip(1) {
        let before = &statements[..index];
        let choice = statement.within.unwrap();
        if statement.holds {
            let is_out = |c: Candidate| before.iter().any(|s| s.candidate == c && !s.holds);
            assert!(
                members(board, choice).into_iter().all(|c| c == statement.candidate || is_out(c))
            );
        } else {
            let shape = board.grid().shape();
            let is_in = |c: Candidate| match choice {
                Choice::Cell(cell) => c.cell == cell,
                Choice::Place(house, digit) => {
                    c.digit == digit && shape.cells_of(house).any(|cell| cell == c.cell)
                }
            };
            let is_rival = |s: &Statement| s.holds && s.candidate != statement.candidate;
            assert!(is_in(statement.candidate));
            assert!(before.iter().any(|s| is_rival(s) && is_in(s.candidate)));
        }
    }
}

#[test]
fn chains_prove_what_they_remove() {
    for puzzle in PUZZLES.iter() {
        let mut board = Board::new(puzzle);
        for step in steps_of(puzzle) {
            let says = |s: &Statement, c: Candidate, holds| (s.candidate, s.holds) == (c, holds);
            match &step.argument {
                Argument::Chain(chain) => {
                    check_statements(&board, chain);
                    let ends = [chain[0], chain[chain.len() - 1]];
                    assert_eq!(ends.map(|end| end.holds), [false, true]);
                    for (gone, end) in
                        step.eliminations.iter().flat_map(|g| ends.map(|e| (g, e.candidate)))
                    {
                        let sees = board.geometry.sees(gone.cell, end.cell);
                        assert!(if gone.digit == end.digit { sees } else { gone.cell == end.cell });
                    }
                }
                Argument::Cases(choice, cases) => {
                    for case in cases {
                        check_statements(&board, case);
                        assert!(says(&case[case.len() - 1], step.eliminations[0], false));
                    }
                    let is_covered =
                        |c: Candidate| cases.iter().any(|case| says(&case[0], c, true));
                    assert!(members(&board, *choice).into_iter().all(is_covered));
                }
                Argument::Contradiction(proof, choice) => {
                    check_statements(&board, proof);
                    assert!(says(&proof[0], step.eliminations[0], true));
                    let is_out = |c: Candidate| proof.iter().any(|s| says(s, c, false));
                    assert!(members(&board, *choice).into_iter().all(is_out));
                }
                _ => {}
            }
            board.apply(&step);
        }
    }
}

#[test]
fn chain_ratings_rise_with_length() {
    let rating = |statements| Technique::AlternatingChain.grade_of_chain(statements).rating.0;
    assert_eq!(
        [6, 8, 10, 12, 14, 16, 18, 20, 26, 28].map(rating),
        [70, 71, 72, 73, 73, 74, 74, 75, 75, 76]
    );
}

#[test]
fn ratings_are_read_exactly() {
    assert_eq!(
        ["7", "7.1", "11.9"].map(|text| text.parse().ok()),
        [70, 71, 119].map(|t| Some(Rating(t)))
    );
    for text in ["", "7.", ".5", "7.15", "-1", "20", "300", "1e1", "7,1"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
}

#[test]
fn steps_are_put_into_words() {
    let at = |cell, digit| Candidate { cell, digit };
    let step = Step {
        cells: vec![0, 1, 27, 28],
        houses: vec![House::Row(3)],
        digits: vec![1, 2],
        argument: Argument::Uniqueness {
            escapes: vec![at(27, 5), at(28, 6)],
            then: Escape::Naked { cells: vec![30], digits: vec![5, 6] },
        },
        eliminations: vec![at(35, 5), at(35, 6), at(34, 6)],
        ..Step::new(Technique::UniqueRectangle.grade())
    };
    let words = step.wording(Shape::CLASSIC);
    assert_eq!(words.title, "Unique rectangle");
    assert!(words.reasons[0].ends_with("So r4c1 is 5 or r4c2 is 6."));
    assert_eq!(words.reasons[1], "That cell, with r4c4, uses up 5 and 6 in row 4.");
    assert_eq!(words.conclusion, "Remove 5 from r4c9; 6 from r4c8 and r4c9.");
    assert_eq!(Technique::XyzWing.title(), "XYZ-wing");
}

#[test]
fn skipping_what_is_absent_changes_no_rating() {
    let generator = crate::Generator::new(crate::Recipe::default(), 3).unwrap();
    let budget = Budget::unlimited();
    for made in generator.generate(0..600, &budget).into_iter().map(Result::unwrap) {
        let puzzle = made.puzzle.into();
        let plain = super::rate_unique(&puzzle, Rating::MAX, &budget);
        assert_eq!(
            super::rate_solved(&puzzle, &made.solution, Rating::MAX, &budget),
            plain,
            "{puzzle}"
        );
    }
}
