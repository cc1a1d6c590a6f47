//! From a formula to the Shannon game on vertices, which Even and Tarjan (1976) showed to be
//! PSPACE-complete. These gadgets are not those of their paper.
//!
//! Short walks from `s` along a chain of gadgets, and loses on the first move that threatens
//! nothing. A *threat* is a vertex next to `t`: when Short takes a neighbour of one, Cut must delete
//! it. Each literal is a threat, and is false once it is deleted.
//!
//! ```text
//!            left -- without_x -----          `without_x` is next to the literal x, so passing
//!           /                       \         through it makes x false.
//!     entry                          next
//!           \                       /
//!            right -- without_not_x
//! ```
//!
//! Short would win by owning both `left` and `right`, through a *fork*: a threat that lies two
//! steps from each, so that taking it then threatens twice.
//!
//! - Where Short chooses, the entry has a threat, which keeps the turn, and there are two forks.
//!   When Short takes one way, Cut must delete the other.
//! - Where Cut chooses, each way has a threat, so Short could take both, and there is one fork. Cut
//!   must delete one way at once, and Short takes the other.
//!
//! After the variables, such choices let Cut pick a clause. There Short wins by taking a vertex that
//! has both a threat of its own and a true literal beside it.

use ludograph_base::Result;
use ludograph_graph::{Graph, Names};

use super::Formula;

const SOURCE: usize = 0;
/// Stands for `t` until the number of vertices is known.
const SINK: usize = usize::MAX;

struct Gadgets {
    names: Vec<String>,
    edges: Vec<(usize, usize)>,
}

impl Gadgets {
    fn vertex(&mut self, name: String, neighbors: &[usize]) -> usize {
        let vertex = self.names.len();
        self.names.push(name);
        self.edges.extend(neighbors.iter().map(|&neighbor| (vertex, neighbor)));
        vertex
    }

    /// Adds the threat that Short makes by taking `vertex`.
    fn threat(&mut self, vertex: usize) {
        self.vertex(format!("threat_{}", self.names[vertex]), &[vertex, SINK]);
    }

    /// Adds a choice between two ways on from any of `before`, and returns the two.
    fn choice(&mut self, name: &str, before: &[usize], by_cut: bool) -> [usize; 2] {
        let entry = self.vertex(format!("choose_{name}"), before);
        let ways = ["left", "right"].map(|way| self.vertex(format!("{way}_{name}"), &[entry]));
        if by_cut {
            ways.iter().for_each(|&way| self.threat(way));
        } else {
            self.threat(entry);
        }
        for fork in 1..=if by_cut { 1 } else { 2 } {
            let [left, right] =
                ways.map(|way| self.vertex(format!("prong{fork}_{}", self.names[way]), &[way]));
            self.vertex(format!("fork{fork}_{name}"), &[left, right, SINK]);
        }
        ways
    }
}

impl Formula {
    /// The game that Short, moving first, wins exactly when the formula is true. The terminals are
    /// named `s` and `t`, and are the first and the last vertex.
    pub fn to_shannon(&self) -> Result<Graph> {
        let literals: usize = self.clauses.iter().map(Vec::len).sum();
        let most =
            14 * self.prefix.len() as u64 + 10 * self.clauses.len() as u64 + 2 * literals as u64;
        Graph::check_size(most + 5).map_err(|error| error.at("its game"))?;
        let mut game = Gadgets { names: vec!["s".into()], edges: Vec::new() };
        let (mut before, mut literals) = (vec![SOURCE], Vec::new());
        for variable in &self.prefix {
            let name = format!("x{}", variable.name);
            let ways = game.choice(&name, &before, variable.universal);
            before.clear();
            literals.push([(ways[0], format!("not_{name}")), (ways[1], name)].map(
                |(way, name)| {
                    let without = game.vertex(format!("without_{name}"), &[way]);
                    before.push(without);
                    game.vertex(name, &[without, SINK])
                },
            ));
        }
        for (number, clause) in (1..).zip(&self.clauses) {
            let (name, mut here) = (format!("clause{number}"), before.clone());
            if number < self.clauses.len() {
                let [this, later] = game.choice(&name, &before, true);
                (here, before) = (vec![this], vec![later]);
            }
            let entry = game.vertex(name.clone(), &here);
            game.threat(entry);
            for (place, literal) in (1..).zip(clause) {
                let literal = literals[literal.variable][usize::from(literal.positive)];
                let claim = game.vertex(format!("{name}_literal{place}"), &[entry, literal]);
                game.threat(claim);
            }
        }
        if self.clauses.is_empty() {
            before.push(SINK);
            game.vertex("no_clause".into(), &before);
        }
        let sink = game.vertex("t".into(), &[]);
        let edges = game.edges.iter().map(|&(a, b)| (a, b.min(sink)));
        Ok(Graph::from_edges(sink + 1, edges)?.named(Names::Listed(game.names.into())))
    }
}
