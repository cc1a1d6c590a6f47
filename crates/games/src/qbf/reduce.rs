//! Schaefer's reductions (JCSS 16, 1978). In each game the first player wins exactly when the
//! formula is true.

use ludograph_base::Result;
use ludograph_graph::{Graph, Multigraph, Names};

use super::{Formula, Literal};

/// The prefix padded with unused variables to ∃ ∀ ∃ ... ∃.
struct Alternating {
    /// From the outermost: `x7` for the input's variable 7, `pad1` and so on for the padding.
    names: Vec<String>,
    /// Where each of the formula's variables went.
    places: Vec<usize>,
}

impl Formula {
    fn alternating(&self) -> Alternating {
        let (mut names, mut places) = (Vec::new(), Vec::new());
        for variable in &self.prefix {
            if variable.universal != (names.len() % 2 == 1) {
                names.push(format!("pad{}", names.len() + 1));
            }
            places.push(names.len());
            names.push(format!("x{}", variable.name));
        }
        if names.len() % 2 == 0 {
            names.push(format!("pad{}", names.len() + 1));
        }
        Alternating { names, places }
    }

    /// Levels count from the inside: the clauses are level 0 and the outermost variable is level
    /// `n`. Each level is a clique. Level `i` has two literals, where playing one makes it true,
    /// and a guard for each `j < i`, joined to every lower level but `j`, which punishes a move in
    /// level `j` out of turn. An added clause, true whatever is played, keeps level 0 from being
    /// empty when a guard is played without cause.
    pub fn to_kayles(&self) -> Result<Graph> {
        let Alternating { names: variables, places } = self.alternating();
        let (n, m) = (variables.len(), self.clauses.len());
        Graph::check_dense_size((m + 1 + 2 * n) as u64 + n as u64 * (n as u64 + 1) / 2)
            .map_err(|error| error.at("its game"))?;
        let mut names: Vec<_> = (1..=m).map(|clause| format!("clause{clause}")).collect();
        names.push("tautology".into());
        // Each vertex's level and, for a guard, the level it spares; where each level begins.
        let (mut roles, mut starts) = (vec![(0, None); m + 1], vec![0]);
        for (level, variable) in (1..).zip(variables.iter().rev()) {
            starts.push(roles.len());
            roles.extend(
                [None, None].into_iter().chain((0..level).map(Some)).map(|spared| (level, spared)),
            );
            names.extend([variable.clone(), format!("not_{variable}")]);
            names.extend((0..level).map(|spared| format!("guard{level}_{spared}")));
        }
        let mut graph = Graph::from_fn(roles.len(), |low, high| {
            let ((level, _), (above, spared)) = (roles[low], roles[high]);
            level == above || spared.is_some_and(|spared| spared != level)
        });
        for (clause, literals) in self.clauses.iter().enumerate() {
            for &Literal { variable, positive } in literals {
                graph.join(clause, starts[n - places[variable]] + usize::from(!positive));
            }
        }
        graph.join(m, starts[1]);
        graph.join(m, starts[1] + 1);
        Ok(graph.named(Names::Listed(names.into())))
    }

    /// A chain of diamonds, one for each variable, starting at vertex 0. At its end the second
    /// player picks a clause and the first one of its literals. The graph serves both rules: the
    /// literal visited is true under the edge rule and false under the vertex rule.
    pub fn to_geography(&self) -> Result<Multigraph> {
        let Alternating { names: variables, places } = self.alternating();
        let (mut names, mut arcs, end) = (Vec::new(), Vec::new(), 4 * variables.len());
        for (top, variable) in (0..).step_by(4).zip(&variables) {
            names.extend(["choose_", "", "not_", "after_"].map(|role| format!("{role}{variable}")));
            arcs.extend(
                [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4)].map(|(from, to)| (top + from, top + to)),
            );
        }
        names.push("choose_clause".into());
        for (number, literals) in (1..).zip(&self.clauses) {
            names.push(format!("clause{number}"));
            arcs.push((end, end + number));
            let vertex = |literal: &Literal| {
                4 * places[literal.variable] + 2 - usize::from(literal.positive)
            };
            arcs.extend(literals.iter().map(|literal| (end + number, vertex(literal))));
        }
        let graph =
            Multigraph::from_arcs(names.len(), arcs).map_err(|error| error.at("its game"))?;
        Ok(Multigraph { names: Names::Listed(names.into()), ..graph })
    }
}
