//! What the library promises of its types.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use ludograph::games::{geography, hex, kayles};
use ludograph::graph::{Graph, Multigraph, color};
use ludograph::{Budget, Error, OutOfBudget, cover, sudoku};

/// Losing one of these traits would break users' code, though no signature shows it.
const _: () = {
    const fn shared<T: Send + Sync + Debug>() {}
    const fn value<T: Send + Sync + Debug + Clone>() {}
    const fn error<T: Send + Sync + std::error::Error + 'static>() {}

    shared::<(sudoku::Solver, sudoku::Generator, hex::Solver, kayles::Solver, geography::Solver)>();
    value::<(Budget, Graph, Multigraph, color::Options, color::Solution)>();
    value::<(sudoku::Puzzle, sudoku::Answer, sudoku::Count, sudoku::CanonicalForm)>();
    value::<(sudoku::Recipe, sudoku::Generated, sudoku::Difficulty)>();
    value::<(hex::Position, hex::Options, hex::Solution, kayles::Options, kayles::Solution)>();
    value::<(geography::Options, geography::Solution, cover::Problem, cover::Options, cover::Count)>(
    );
    error::<Error>();
    error::<OutOfBudget>();
};

#[test]
fn every_choice_is_read_back_from_its_name() {
    fn check<T: Display + FromStr<Err = Error> + PartialEq + Debug>(all: &[T]) {
        let refusal = "other".parse::<T>().unwrap_err().to_string();
        for one in all {
            assert_eq!(one.to_string().parse::<T>().as_ref(), Ok(one));
            assert!(refusal.contains(&one.to_string()), "{refusal}");
        }
    }
    check(sudoku::Algorithm::ALL);
    check(sudoku::ClueSymmetry::ALL);
    check(sudoku::Technique::ALL);
    check(hex::Algorithm::ALL);
    check(kayles::Algorithm::ALL);
    check(geography::Algorithm::ALL);
    check(geography::Rule::ALL);
    check(color::Algorithm::ALL);
    check(cover::Algorithm::ALL);
}

#[test]
fn a_hex_solver_gives_whole_answers_or_none() {
    let mut options = hex::Options::default();
    options.all_moves = true;
    let mut solver = hex::Solver::new(options);
    let empty = |side| hex::Position::new(hex::Size::new(side, side).unwrap());

    assert_eq!(solver.solve(&empty(4), &Budget::within(Duration::ZERO)), Err(OutOfBudget));
    let solution = solver.solve(&empty(4), &Budget::unlimited()).unwrap();
    let moves: Vec<_> = solution.winning_moves.iter().map(ToString::to_string).collect();
    assert_eq!((solution.winner, moves.join(" ")), (hex::Color::Black, "d1 c2 b3 a4".into()));
    assert!(solver.nodes() > 0);
}
