//! The Shannon switching game: Short claims vertices or edges to join two terminals, and Cut
//! deletes them. On vertices it is also called Generalized Hex.

mod board;
mod lehman;
mod plain;
mod planar;
mod search;
#[cfg(test)]
pub(crate) mod tests;

use ludograph_base::{Budget, OutOfBudget, Result, bail, excerpt, named};
use ludograph_graph::{Graph, Multigraph, Names};

use board::Side;

/// The most vertices under the vertex rule, and the most edges for plain search under the edge rule.
pub const MAX_VERTICES: usize = 384;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Player {
    /// Wins by joining the terminals.
    #[default]
    Short,
    /// Wins by separating them.
    Cut,
}

named!(pub Player { Short => "short", Cut => "cut" });

impl Player {
    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Short => Self::Cut,
            Self::Cut => Self::Short,
        }
    }
}

/// What the players take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Vertices other than the terminals.
    #[default]
    Vertex,
    /// Edges, as in Shannon's own game. Parallel edges count.
    Edge,
}

named!(pub Rule { Vertex => "vertex", Edge => "edge" });

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Search with virtual connections and inferior vertices; under the edge rule, Lehman's theorem.
    #[default]
    Auto,
    /// The rules and a memo: the reference.
    Plain,
}

named!(pub Algorithm { Auto => "auto", Plain => "plain" });

/// Which game to solve, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What the players take.
    pub rule: Rule,
    /// Who moves first.
    pub first: Player,
    /// How to search.
    pub algorithm: Algorithm,
    /// The most memory for the table, in megabytes. It is taken only as needed.
    pub memory_mb: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rule: Rule::Vertex,
            first: Player::Short,
            algorithm: Algorithm::Auto,
            memory_mb: 1024,
        }
    }
}

/// What a player takes in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A vertex, under the vertex rule.
    Vertex(usize),
    /// An edge by its ends, the lower first, under the edge rule.
    Edge(usize, usize),
}

/// The outcome of perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins.
    pub winner: Player,
    /// A winning first move. There is none if the first player loses, or if the game is over before
    /// it begins.
    pub winning_move: Option<Move>,
}

/// Solves games one after another, reusing its table's memory.
pub struct Solver {
    options: Options,
    /// The [`search::Buffers`] of the width last used.
    buffers: Box<dyn std::any::Any + Send + Sync>,
    nodes: u64,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

/// The two vertices that are `given` by name; else those named `s` and `t`; else the first and the
/// last.
pub fn terminals(names: &Names, vertices: usize, given: Option<[&str; 2]>) -> Result<[usize; 2]> {
    let wanted = given.unwrap_or(["s", "t"]);
    match wanted.map(|name| names.find(name, vertices)) {
        [Some(first), Some(second)] if first == second => {
            bail!("the two terminals are the same vertex")
        }
        [Some(first), Some(second)] => Ok([first, second]),
        [first, _] if given.is_some() => {
            let missing = wanted[usize::from(first.is_some())];
            bail!("there is no vertex {} to be a terminal", excerpt(missing))
        }
        _ if vertices < 2 => {
            bail!("the game needs two vertices as terminals; there are {vertices}")
        }
        _ => Ok([0, vertices - 1]),
    }
}

type Edge = (usize, usize);

impl Solver {
    /// A solver that has taken no memory yet.
    pub fn new(options: Options) -> Self {
        Self { options, buffers: Box::new(()), nodes: 0 }
    }

    /// Solves the game between two `terminals`, unless the budget runs out. Directions are ignored.
    ///
    /// Refuses terminals that are not two different vertices, and a game past [`MAX_VERTICES`].
    pub fn solve(
        &mut self,
        graph: &Multigraph,
        terminals: [usize; 2],
        budget: &Budget,
    ) -> Result<Result<Solution, OutOfBudget>> {
        let edges = || graph.edges().map(|(a, b)| (a.min(b), a.max(b))).filter(|(a, b)| a != b);
        self.solve_edges(graph.vertices(), edges, terminals, budget)
    }

    /// Like [`solve`](Self::solve), for a simple graph.
    pub fn solve_simple(
        &mut self,
        graph: &Graph,
        terminals: [usize; 2],
        budget: &Budget,
    ) -> Result<Result<Solution, OutOfBudget>> {
        self.solve_edges(graph.vertices(), || graph.edges(), terminals, budget)
    }

    /// The positions searched by the last call, or the vertices that Lehman's test visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    fn solve_edges<I: Iterator<Item = Edge>>(
        &mut self,
        vertices: usize,
        edges: impl Fn() -> I,
        terminals: [usize; 2],
        budget: &Budget,
    ) -> Result<Result<Solution, OutOfBudget>> {
        self.nodes = 0;
        if terminals[0] == terminals[1] || terminals[0].max(terminals[1]) >= vertices {
            bail!("the terminals must be two different vertices of the graph");
        }
        let Options { rule, algorithm, first, .. } = self.options;
        if (rule, algorithm) == (Rule::Edge, Algorithm::Auto) {
            return Ok(lehman::solve(vertices, edges, terminals, first, budget, &mut self.nodes));
        }
        let (moves, kind) = match rule {
            Rule::Vertex => (vertices, "vertices"),
            Rule::Edge => (edges().take(MAX_VERTICES + 1).count(), "edges"),
        };
        if moves > MAX_VERTICES {
            bail!("more than {MAX_VERTICES} {kind}, which is the limit for a search of this game");
        }
        let edges: Vec<_> = edges().collect();
        // These are widths that Hex uses too, so the two share their compiled code.
        Ok(match moves {
            ..=64 => self.search::<1>(vertices, &edges, terminals, budget),
            65..=128 => self.search::<2>(vertices, &edges, terminals, budget),
            _ => self.search::<{ MAX_VERTICES / 64 }>(vertices, &edges, terminals, budget),
        })
    }

    fn search<const W: usize>(
        &mut self,
        vertices: usize,
        edges: &[Edge],
        terminals: [usize; 2],
        budget: &Budget,
    ) -> Result<Solution, OutOfBudget> {
        let Options { rule, algorithm, first, memory_mb } = self.options;
        let short = match rule {
            Rule::Edge => Side::<W>::of_edges(edges, terminals),
            Rule::Vertex => Side::of_vertices(vertices, edges, terminals),
        };
        let touch = rule == Rule::Vertex && short.ends[0].contains(terminals[1]);
        if touch || !short.joins(short.playable) {
            let winner = if touch { Player::Short } else { Player::Cut };
            return Ok(Solution { winner, winning_move: None });
        }
        if !self.buffers.is::<search::Buffers<W>>() {
            self.buffers = Box::new(search::Buffers::<W>::new(memory_mb));
        }
        let buffers: &mut search::Buffers<W> = self.buffers.downcast_mut().expect("made above");
        buffers.table.clear();
        let best = if algorithm == Algorithm::Plain {
            plain::winning_move(&short, first, &buffers.table, budget, &mut self.nodes)?
        } else {
            let cut = planar::cut_side(&short, terminals, budget)?;
            search::winning_move(&short, cut.as_ref(), first, buffers, budget, &mut self.nodes)?
        };
        let winning_move = best.map(|best| match rule {
            Rule::Vertex => Move::Vertex(best),
            Rule::Edge => Move::Edge(edges[best].0, edges[best].1),
        });
        Ok(Solution { winner: if best.is_some() { first } else { first.opponent() }, winning_move })
    }
}
