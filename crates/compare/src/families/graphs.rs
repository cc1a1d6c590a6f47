//! What the families whose records are graphs share. Each repeat renumbers the vertices.

use ludograph_base::{Random, Result};
use ludograph_formats::graph as formats;
use ludograph_formats::graph::{Hints, Output};
use ludograph_formats::input::Source;
use ludograph_graph::Graph;

use crate::family::{End, Instance, Visit, each_record};

pub(super) fn read_graphs(source: Source, hints: &Hints, visit: Visit<Graph>) -> Result<()> {
    each_record(formats::open(source, hints)?, &mut |record| {
        visit(record.map(|record| record.graph().into_owned()))
    })
}

pub(super) fn shuffled(vertices: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..vertices).collect();
    random.shuffle(&mut order);
    order
}

pub(super) fn write_graph(form: Output, graph: &Graph, out: &mut String) {
    *out += &form.write("", &graph.into()).expect("every form holds a simple graph");
    out.push('\n');
}

pub(super) fn describe_winner(first_wins: u64) -> String {
    if first_wins == 1 { "the first player wins" } else { "the second player wins" }.into()
}

pub(super) fn parse_winner(line: &str) -> Option<End> {
    ["second", "first"].iter().position(|&word| word == line).map(|wins| End::answer(wins as u64))
}

impl Instance for Graph {
    const SIZE: &'static str = "vertices";

    fn size(&self) -> usize {
        self.vertices()
    }

    fn permuted(&self, random: &mut Random) -> Self {
        self.induced(&shuffled(self.vertices(), random))
    }
}
