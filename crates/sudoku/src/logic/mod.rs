//! Solving as a person does, to rate a puzzle and explain it.
//!
//! The scale and the order of the techniques follow Nicolas Juillerat's Sudoku Explainer.

mod aligned;
mod backtrack;
mod board;
mod chains;
mod classify;
mod deep;
mod dynamic;
mod forcing;
pub(crate) mod hardness;
mod lanes;
mod level;
mod links;
mod present;
mod reasoner;
#[cfg(test)]
pub(crate) mod samples;
mod sets;
mod slab;
mod step;
mod technique;
mod trace;
mod uniqueness;
mod wings;
mod words;

#[cfg(test)]
mod tests;

pub use backtrack::search_trace;
pub use board::Board;
pub use classify::Classifier;
pub use level::Level;
use ludograph_base::{Budget, OutOfBudget};
use reasoner::Reasoner;
pub(crate) use step::Statement;
pub use step::{Argument, Candidate, Inference, Proof, Single, Step, Support};
pub use technique::{Rating, Technique};
pub use trace::TraceStep;

use super::solvers::{Algorithm, End, SingleSolver};
use super::{Grid, Puzzle};

/// How hard a puzzle is for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// The techniques solve it.
    #[non_exhaustive]
    Rated {
        /// That of the hardest step; 0.0 for a full grid.
        rating: Rating,
        /// That of the hardest step; none for a full grid.
        technique: Option<Technique>,
        /// How many steps were taken.
        steps: usize,
    },
    /// It has one solution, but the techniques do not reach it.
    Beyond,
    /// It has more than one solution.
    Multiple,
    /// It has no solution.
    Unsolvable,
}

impl Difficulty {
    /// The name of its [`Level`], or `beyond`. A puzzle without a single solution has none.
    #[doc(hidden)]
    pub fn level_name(self) -> Option<&'static str> {
        match self {
            Self::Rated { rating, .. } => Some(Level::of(rating).name()),
            Self::Beyond => Some("beyond"),
            Self::Multiple | Self::Unsolvable => None,
        }
    }
}

/// Rates a puzzle by the hardest step it needs. Equivalent puzzles get the same rating.
///
/// ```
/// # mod ludograph { pub use ludograph_base::*; pub use ludograph_sudoku as sudoku; }
/// use ludograph::Budget;
/// use ludograph::sudoku::{Difficulty, Grid, rate};
///
/// let grid: Grid = "12.4.4.221434321".parse()?;
/// let Ok(Difficulty::Rated { rating, .. }) = rate(&grid.into(), &Budget::unlimited()) else {
///     panic!("it has one solution, and an easy one");
/// };
/// assert_eq!(rating.to_string(), "1.0");
/// # Ok::<(), ludograph::Error>(())
/// ```
pub fn rate(puzzle: &Puzzle, budget: &Budget) -> Result<Difficulty, OutOfBudget> {
    rate_with(&mut SingleSolver::default(), puzzle, budget)
}

pub fn rate_with(
    solver: &mut SingleSolver,
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Difficulty, OutOfBudget> {
    match solutions(solver, puzzle, budget)? {
        Solutions::None => Ok(Difficulty::Unsolvable),
        Solutions::One(solution) => rate_solved(puzzle, &solution, Rating::MAX, budget),
        Solutions::Several => Ok(Difficulty::Multiple),
    }
}

/// Rates a puzzle known to have one solution. One that needs a step above `ceiling` is `Beyond`.
pub fn rate_unique(
    puzzle: &Puzzle,
    ceiling: Rating,
    budget: &Budget,
) -> Result<Difficulty, OutOfBudget> {
    let mut reasoner = Reasoner::new(Board::new(puzzle), false);
    reasoner.run(ceiling, budget)?;
    Ok(difficulty(&reasoner, ceiling))
}

/// What [`rate_unique`] gives, found sooner with the help of the puzzle's only solution.
pub fn rate_solved(
    puzzle: &Puzzle,
    solution: &Grid,
    ceiling: Rating,
    budget: &Budget,
) -> Result<Difficulty, OutOfBudget> {
    let mut reasoner = Reasoner::new(Board::new(puzzle), false);
    reasoner.solution = solution.as_classic().copied();
    reasoner.run(ceiling, budget)?;
    Ok(difficulty(&reasoner, ceiling))
}

fn difficulty(reasoner: &Reasoner, ceiling: Rating) -> Difficulty {
    let rating = reasoner.hardest.map_or(Rating(0), |grade| grade.rating);
    if reasoner.board.is_full() && rating <= ceiling {
        let technique = reasoner.hardest.map(|grade| grade.technique);
        Difficulty::Rated { rating, technique, steps: reasoner.count }
    } else {
        Difficulty::Beyond
    }
}

/// The largest side of a grid on which the deep techniques are used.
pub const LARGEST_DEEP_SIDE: usize = deep::LARGEST_SIDE;

/// Sudoku Explainer's three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeepRating {
    /// Its rating is ER, that of the hardest step.
    pub difficulty: Difficulty,
    /// EP, the rating of the hardest step up to the first placement.
    pub ep: Option<Rating>,
    /// ED, the rating of the first step.
    pub ed: Option<Rating>,
}

/// Like [`rate_unique`], with aligned exclusion and nested chains, which reach the top of the
/// scale. `solution` must be the puzzle's only one.
pub fn rate_deep(
    puzzle: &Puzzle,
    solution: &Grid,
    ceiling: Rating,
    budget: &Budget,
) -> Result<DeepRating, OutOfBudget> {
    let mut reasoner = Reasoner::deep(puzzle, solution, false);
    reasoner.run(ceiling, budget)?;
    let (ep, ed) = (reasoner.to_first_placement, reasoner.first);
    Ok(DeepRating { difficulty: difficulty(&reasoner, ceiling), ep, ed })
}

/// The steps that [`rate_deep`] counts.
pub fn deep_steps(
    puzzle: &Puzzle,
    solution: &Grid,
    budget: &Budget,
) -> Result<Vec<Step>, OutOfBudget> {
    let mut reasoner = Reasoner::deep(puzzle, solution, true);
    reasoner.run(Rating::MAX, budget)?;
    Ok(reasoner.into_steps())
}

/// The steps that [`rate`] counts, for a puzzle known to have one solution. Applying them in turn
/// to `Board::new(puzzle)` gives the pencil marks before each.
pub fn steps(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Step>, OutOfBudget> {
    let mut reasoner = Reasoner::new(Board::new(puzzle), true);
    reasoner.run(Rating::MAX, budget)?;
    Ok(reasoner.into_steps())
}

/// The same steps as [`steps`] or [`deep_steps`] gives. `solution` must be the puzzle's only one.
pub fn logic_trace(
    puzzle: &Puzzle,
    solution: &Grid,
    is_deep: bool,
    budget: &Budget,
) -> Result<Vec<TraceStep>, OutOfBudget> {
    let mut reasoner = match is_deep {
        true => Reasoner::deep(puzzle, solution, true),
        false => Reasoner::new(Board::new(puzzle), true),
    };
    reasoner.solution = solution.as_classic().copied().filter(|_| !is_deep);
    reasoner.run(Rating::MAX, budget)?;
    Ok(reasoner.steps.unwrap_or_default())
}

/// The one easiest step, as a hint, on a board that leads to just one solution.
pub fn next_step(board: &Board, budget: &Budget) -> Result<Option<Step>, OutOfBudget> {
    Reasoner::new(board.clone(), true).first_step(budget)
}

pub enum Solutions {
    None,
    One(Grid),
    Several,
}

/// The check that comes before any reasoning, since some techniques assume one solution.
pub fn solutions(
    solver: &mut SingleSolver,
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Solutions, OutOfBudget> {
    let mut last = None;
    let mut keep = |solution: &Grid| last = Some(solution.clone());
    let algorithm = Algorithm::fastest(puzzle.shape());
    match solver.solve(algorithm, puzzle, 2, *budget, Some(&mut keep)).end {
        End::Exhausted => Ok(last.map_or(Solutions::None, Solutions::One)),
        End::Limit => Ok(Solutions::Several),
        End::OutOfBudget | End::GaveUp => Err(OutOfBudget),
    }
}
