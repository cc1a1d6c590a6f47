//! Node Kayles: a move deletes a vertex and its neighbours, and who cannot move loses. [`Options`]
//! also offers Arc Kayles and misère play.
//!
//! ```
//! use ludograph::games::kayles::{Options, Solver};
//! use ludograph::{Budget, graph::Graph};
//!
//! let mut solver = Solver::new(Options::default());
//! let solution = solver.solve(&Graph::family("queen:8")?, &Budget::unlimited())??;
//! assert_eq!((solution.grundy, solution.first_wins), (Some(3), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use ludograph_games::kayles::{Algorithm, MAX_VERTICES, Options, Rule, Solution};

use crate::graph::Graph;
use crate::{Error, OutOfBudget, ScopedBudget};

/// Solves graphs one after another, reusing its tables' memory.
#[derive(Debug)]
pub struct Solver(ludograph_games::kayles::Solver);

impl Solver {
    /// A solver that has taken no memory yet.
    pub fn new(options: Options) -> Self {
        Self(ludograph_games::kayles::Solver::new(options))
    }

    /// Solves `graph` unless the budget runs out. Refuses a graph past [`MAX_VERTICES`].
    pub fn solve(
        &mut self,
        graph: &Graph,
        budget: &ScopedBudget,
    ) -> Result<Result<Solution, OutOfBudget>, Error> {
        self.0.solve(&graph.0, budget)
    }

    /// The Grundy value that each move leaves; the winning moves leave 0. Refuses misère play.
    ///
    /// ```
    /// use ludograph::games::kayles::{Options, Solver};
    /// use ludograph::{Budget, graph::Graph};
    ///
    /// let mut solver = Solver::new(Options::default());
    /// let values = solver.move_values(&Graph::family("path:3")?, &Budget::unlimited())??;
    /// assert_eq!(values, [1, 0, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_values(
        &mut self,
        graph: &Graph,
        budget: &ScopedBudget,
    ) -> Result<Result<Vec<u32>, OutOfBudget>, Error> {
        self.0.move_values(&graph.0, budget)
    }

    /// The positions searched by the last call, whether or not it finished.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }
}
