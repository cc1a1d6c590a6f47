//! The Shannon switching game: Short claims vertices or edges to join two terminals, and Cut
//! deletes them. On vertices it is also called Generalized Hex.
//!
//! ```
//! use ludograph::games::shannon::{Move, Options, Player, Solver};
//! use ludograph::{Budget, graph::Multigraph};
//!
//! let path = Multigraph::from_arcs(3, [(0, 1), (1, 2)])?;
//! let solution = Solver::new(Options::default()).solve(&path, [0, 2], &Budget::unlimited())??;
//! assert_eq!((solution.winner, solution.winning_move), (Player::Short, Some(Move::Vertex(1))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use ludograph_games::shannon::{
    Algorithm, MAX_VERTICES, Move, Options, Player, Rule, Solution,
};

use crate::graph::Multigraph;
use crate::{Error, OutOfBudget, ScopedBudget};

/// Solves games one after another, reusing its table's memory.
#[derive(Debug)]
pub struct Solver(ludograph_games::shannon::Solver);

impl Solver {
    /// A solver that has taken no memory yet.
    pub fn new(options: Options) -> Self {
        Self(ludograph_games::shannon::Solver::new(options))
    }

    /// Solves the game between two `terminals`, unless the budget runs out. Directions are ignored.
    ///
    /// Refuses terminals that are not two different vertices, and a search past [`MAX_VERTICES`].
    pub fn solve(
        &mut self,
        graph: &Multigraph,
        terminals: [usize; 2],
        budget: &ScopedBudget,
    ) -> Result<Result<Solution, OutOfBudget>, Error> {
        self.0.solve(&graph.0, terminals, budget)
    }

    /// The positions searched by the last call, whether or not it finished.
    pub fn nodes(&self) -> u64 {
        self.0.nodes()
    }
}
