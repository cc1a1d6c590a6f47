//! Solves two games on boards of growing size: Hex, and Node Kayles on a chessboard, where a move
//! places a queen that no other attacks.
//!
//! `cargo run --release --example solve_game`

use std::time::Duration;

use ludograph::games::{hex, kayles};
use ludograph::graph::Graph;
use ludograph::{Budget, Error, OutOfBudget};

const TIME_LIMIT: Duration = Duration::from_secs(2);

fn main() -> Result<(), Error> {
    let mut options = hex::Options::default();
    options.all_moves = true;
    let mut solver = hex::Solver::new(options);
    for side in 2..=6 {
        let position = hex::Position::new(hex::Size::new(side, side)?);
        print!("Hex {side}x{side}: ");
        match solver.solve(&position, &Budget::within(TIME_LIMIT)) {
            Ok(solution) => {
                let moves: Vec<_> =
                    solution.winning_moves.iter().map(ToString::to_string).collect();
                println!("{} wins by {}", solution.winner, moves.join(" "));
            }
            Err(OutOfBudget) => println!("not solved in time"),
        }
    }

    let mut solver = kayles::Solver::new(kayles::Options::default());
    for side in 6..=10 {
        let board = Graph::family(&format!("queen:{side}"))?;
        print!("Queens {side}x{side}: ");
        // The outer error, which `?` passes on, is for a graph that is too large.
        match solver.solve(&board, &Budget::within(TIME_LIMIT))? {
            Ok(solution) => match solution.winning_moves.first() {
                Some(square) => println!("the first player wins on square {square}"),
                None => println!("the second player wins"),
            },
            Err(OutOfBudget) => println!("not solved in time"),
        }
    }
    Ok(())
}
