//! Quantified Boolean formulas, and the reductions that show Kayles and Geography to be as hard.

mod direct;
mod qdimacs;
mod reduce;
#[cfg(test)]
mod tests;
mod write;

use super::{geography, kayles};
use crate::error::Result;
use crate::named::named;
use crate::{Budget, OutOfBudget};

pub(crate) use qdimacs::open;

/// A formula in prenex conjunctive normal form, with no free variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    /// From the outermost.
    prefix: Vec<Variable>,
    clauses: Vec<Vec<Literal>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Variable {
    /// Its number in the input.
    name: u64,
    universal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Literal {
    /// A place in the prefix.
    variable: usize,
    positive: bool,
}

/// The route to a formula's truth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Algorithm {
    #[default]
    Direct,
    Kayles,
    Geography,
}

named!(Algorithm { Direct => "direct", Kayles => "kayles", Geography => "geography" });

pub(crate) struct Solver {
    algorithm: Algorithm,
    kayles: kayles::Solver,
    geography: geography::Solver,
    nodes: u64,
}

impl Solver {
    pub(crate) fn new(algorithm: Algorithm, memory_mb: usize) -> Self {
        let kayles = kayles::Solver::new(kayles::Options {
            winner_only: true,
            memory_mb,
            ..Default::default()
        });
        let geography =
            geography::Solver::new(geography::Options { memory_mb, ..Default::default() });
        Self { algorithm, kayles, geography, nodes: 0 }
    }

    /// Whether the formula is true. Refuses one whose game is past that game's limit.
    pub(crate) fn solve(
        &mut self,
        formula: &Formula,
        budget: &Budget,
    ) -> Result<Result<bool, OutOfBudget>> {
        self.nodes = 0;
        let in_game = |error: crate::Error| error.at("its game");
        Ok(match self.algorithm {
            Algorithm::Direct => direct::evaluate(formula, budget, &mut self.nodes),
            Algorithm::Kayles => {
                let solution = self.kayles.solve(&formula.to_kayles()?, budget).map_err(in_game)?;
                self.nodes = self.kayles.nodes();
                solution.map(|solution| solution.first_wins)
            }
            Algorithm::Geography => {
                let solution =
                    self.geography.solve(&formula.to_geography()?, 0, budget).map_err(in_game)?;
                self.nodes = self.geography.nodes();
                solution.map(|solution| solution.first_wins)
            }
        })
    }

    /// The positions searched by the last call.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Formula {
    pub(crate) fn variables(&self) -> usize {
        self.prefix.len()
    }

    pub(crate) fn clauses(&self) -> usize {
        self.clauses.len()
    }
}
