//! Quantified Boolean formulas, and the reductions that show Kayles, Geography and the Shannon
//! game to be as hard.

mod direct;
mod reduce;
#[cfg(test)]
pub(crate) mod tests;
mod to_shannon;
mod write;

use ludograph_base::{Budget, OutOfBudget, Result, named};

use super::{geography, kayles};

/// A formula in prenex conjunctive normal form, with no free variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    /// From the outermost.
    pub prefix: Vec<Variable>,
    pub clauses: Vec<Vec<Literal>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Its number in the input.
    pub name: u64,
    pub universal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    /// A place in the prefix.
    pub variable: usize,
    pub positive: bool,
}

/// The route to a formula's truth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    Direct,
    Kayles,
    Geography,
}

named!(Algorithm { Direct => "direct", Kayles => "kayles", Geography => "geography" });

pub struct Solver {
    algorithm: Algorithm,
    kayles: kayles::Solver,
    geography: geography::Solver,
    nodes: u64,
}

impl Solver {
    pub fn new(algorithm: Algorithm, memory_mb: usize) -> Self {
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
    pub fn solve(
        &mut self,
        formula: &Formula,
        budget: &Budget,
    ) -> Result<Result<bool, OutOfBudget>> {
        self.nodes = 0;
        let in_game = |error: ludograph_base::Error| error.at("its game");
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
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Formula {
    pub fn variables(&self) -> usize {
        self.prefix.len()
    }

    pub fn clauses(&self) -> usize {
        self.clauses.len()
    }
}
