//! Hex: who wins a position with perfect play, and with which move.
//!
//! ```
//! use ludograph::Budget;
//! use ludograph::games::hex::{Color, Options, Position, Solver};
//!
//! let mut solver = Solver::new(Options::default());
//! let mut position = Position::new("5".parse()?);
//! position.play("a1".parse()?)?;
//! let solution = solver.solve(&position, &Budget::unlimited())?;
//! assert_eq!(solution.winner, Color::White);
//!
//! position.play(solution.winning_moves[0])?;
//! assert_eq!(solver.solve(&position, &Budget::unlimited())?.winner, Color::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use ludograph_games::hex::{Algorithm, Cell, Color, Options, Position, Size, Solution, Solver};
