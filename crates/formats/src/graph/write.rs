//! Graphs as text.

use std::collections::HashSet;
use std::fmt::Write;

use ludograph_base::{Result, bail, named};
use ludograph_graph::{Graph, Multigraph};

use super::{Record, graph6, join_remarks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// Or digraph6, for a directed graph.
    Graph6,
    Dimacs,
    Dot,
}

named!(Output { Graph6 => "graph6", Dimacs => "dimacs", Dot => "dot" });

impl Output {
    pub fn for_ending(ending: &str) -> Option<Self> {
        match ending {
            "g6" | "d6" => Some(Self::Graph6),
            "col" | "dimacs" | "clq" => Some(Self::Dimacs),
            "dot" | "gv" => Some(Self::Dot),
            _ => None,
        }
    }

    /// What the reader had to assume of a graph, and what this form leaves out of it.
    pub fn note(self, record: &Record) -> Option<String> {
        let is_simple = self == Self::Graph6 && !record.has_arrows();
        join_remarks([record.remark(), record.loops_ignored().filter(|_| is_simple)])
    }

    /// The text, without a final line end. Only DOT keeps the names.
    pub fn write(self, id: &str, graph: &Multigraph) -> Result<String> {
        let (vertices, directed) = (graph.vertices, graph.directed);
        if self == Self::Graph6 {
            Graph::check_dense_size(vertices as u64).map_err(|error| error.at("graph6"))?;
        }
        let mut text = String::new();
        match self {
            Self::Graph6 if directed => {
                let arcs: HashSet<_> = graph.edges().collect();
                if arcs.len() < graph.edges.len() {
                    bail!("digraph6 cannot hold parallel arcs; write DOT or DIMACS");
                }
                let bits = (0..vertices * vertices)
                    .map(|at| arcs.contains(&(at / vertices, at % vertices)));
                text = format!("&{}", graph6::encode(vertices, bits));
            }
            Self::Graph6 => {
                let graph = &graph.simple();
                let bits = (0..vertices).flat_map(|b| (0..b).map(move |a| graph.has_edge(b, a)));
                text = graph6::encode(vertices, bits);
            }
            Self::Dimacs => {
                let (kind, letter) = if directed { ("arc", 'a') } else { ("edge", 'e') };
                if !id.is_empty() {
                    _ = writeln!(text, "c {}", id.replace(['\n', '\r'], " "));
                }
                _ = write!(text, "p {kind} {vertices} {}", graph.edges.len());
                graph.edges().for_each(|(a, b)| _ = write!(text, "\n{letter} {} {}", a + 1, b + 1));
            }
            Self::Dot => {
                let name = |vertex| match graph.names.number(vertex) {
                    Some(number) => number.to_string(),
                    None => quote(&graph.name(vertex)),
                };
                let names: Vec<_> = (0..vertices).map(name).collect();
                if names.iter().collect::<HashSet<_>>().len() < vertices {
                    bail!("two names differ only by a backslash that DOT cannot hold");
                }
                let (kind, edge) = if directed { ("digraph", "->") } else { ("graph", "--") };
                _ = writeln!(text, "{kind} {} {{", quote(id));
                names.iter().for_each(|name| _ = writeln!(text, "  {name};"));
                for (a, b) in graph.edges() {
                    _ = writeln!(text, "  {} {edge} {};", names[a], names[b]);
                }
                text.push('}');
            }
        }
        Ok(text)
    }
}

/// A name as a DOT string. Backslashes there stand for themselves but are read in pairs, so an
/// odd one before a quote, a line end or the end of the name has to be doubled.
fn quote(name: &str) -> String {
    let (mut quoted, mut is_odd) = (String::from('"'), false);
    for character in name.chars().map(Some).chain([None]) {
        if is_odd && matches!(character, None | Some('"' | '\n')) {
            quoted.push('\\');
        }
        if character == Some('"') {
            quoted.push('\\');
        }
        quoted.push(character.unwrap_or('"'));
        is_odd = character == Some('\\') && !is_odd;
    }
    quoted
}
