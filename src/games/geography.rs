//! Geography: the players push a token along a graph, and who cannot move loses.
//!
//! ```
//! use ludograph::games::geography::{Options, Solver};
//! use ludograph::{Budget, graph::Multigraph};
//!
//! let triangle = Multigraph::from_arcs(3, [(0, 1), (1, 2), (2, 0)])?;
//! let solution = Solver::new(Options::default()).solve(&triangle, 0, &Budget::unlimited())??;
//! assert_eq!((solution.first_wins, solution.winning_moves), (true, vec![1]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use ludograph_games::geography::{Algorithm, Options, Rule, Solution};

use crate::graph::Multigraph;
use crate::{Error, OutOfBudget, ScopedBudget};

/// Solves games one after another, reusing its table's memory.
#[derive(Debug)]
pub struct Solver(ludograph_games::geography::Solver);

impl Solver {
    /// A solver that has taken no memory yet.
    pub fn new(options: Options) -> Self {
        Self(ludograph_games::geography::Solver::new(options))
    }

    /// Solves the game with the token on `start`, unless the budget runs out.
    ///
    /// Refuses a graph that leaves more than 1,024 arcs (or vertices, under that rule) to search
    /// at once. Acyclic graphs, and undirected ones under the vertex rule, need no search.
    pub fn solve(
        &mut self,
        graph: &Multigraph,
        start: usize,
        budget: &ScopedBudget,
    ) -> Result<Result<Solution, OutOfBudget>, Error> {
        self.0.solve(&graph.0, start, budget)
    }

    /// The positions searched by the last call, whether or not it finished.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }
}
