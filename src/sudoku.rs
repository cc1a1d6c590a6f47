//! Sudoku, from 4x4 to 25x25.
//!
//! A [`Puzzle`] is a [`Grid`] of givens, or the [`Candidates`] of each cell. A [`Solver`] answers
//! batches of them, a [`Generator`] makes them to a [`Recipe`], and [`rate`] tells how hard one is
//! for a person.
//!
//! ```
//! use ludograph::Budget;
//! use ludograph::sudoku::{Answer, Count, Generator, Grid, Recipe, Shape, Solver};
//!
//! let made = Generator::new(Recipe::default(), 1)?.generate(0..1, &Budget::unlimited()).remove(0)?;
//! let mut solver = Solver::new();
//! assert_eq!(solver.solve(&[made.puzzle.into()]), [Answer::Unique(made.solution)]);
//!
//! let empty = Grid::empty(Shape::new(2, 2)?);
//! assert_eq!(solver.count(&[empty.into()], 1000), [Count::Exact(288)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use ludograph_sudoku::{
    Algorithm, Answer, Candidates, CanonicalForm, ClueSymmetry, Count, Difficulty, Generated,
    Generator, Grid, Puzzle, Rating, Recipe, Shape, Solver, Technique, rate,
};
