//! Collects a graph whose vertices are declared apart from its edges. They keep their order.

use std::collections::HashSet;

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Multigraph, Names};

use super::Listing;
use super::builder::{Builder, push_edge};

/// Edges between numbered vertices, each of them directed or not.
#[derive(Default)]
pub(super) struct Links {
    ends: Vec<(u32, u32)>,
    are_arcs: Vec<bool>,
}

/// Vertices with ids, and edges that may name a vertex before it is declared.
#[derive(Default)]
pub(super) struct Declared {
    /// Numbers the ids as they are first met.
    ids: Builder,
    /// For each of those, its place among the declared vertices.
    places: Vec<Option<u32>>,
    vertices: Vec<(String, Option<String>)>,
    links: Links,
}

impl Links {
    pub(super) fn push(&mut self, from: u32, to: u32, is_arc: bool) -> Result<()> {
        self.are_arcs.push(is_arc);
        push_edge(&mut self.ends, (from, to))
    }

    /// `directed` matters only without edges. Beside arcs, an edge becomes an arc each way.
    pub(super) fn finish(self, vertices: usize, names: Names, directed: bool) -> Listing {
        let Self { ends: mut edges, are_arcs } = self;
        let directed = if are_arcs.is_empty() { directed } else { are_arcs.contains(&true) };
        let is_mixed = directed && are_arcs.contains(&false);
        for place in (0..are_arcs.len()).filter(|&place| is_mixed && !are_arcs[place]) {
            let (a, b) = edges[place];
            edges.extend((a != b).then_some((b, a)));
        }
        let remark = is_mixed.then(|| "each undirected edge read as two arcs".into());
        Listing { remark, ..Listing::new(Multigraph { vertices, edges, directed, names }) }
    }
}

impl Declared {
    fn number(&mut self, id: &str) -> Result<u32> {
        let number = self.ids.vertex(id)?;
        self.places.resize(self.ids.names().len(), None);
        Ok(number)
    }

    /// Declares a vertex, and gives its place.
    pub(super) fn vertex(&mut self, id: &str, label: Option<String>) -> Result<usize> {
        let (number, place) = (self.number(id)? as usize, self.vertices.len());
        if self.places[number].replace(place as u32).is_some() {
            bail!("the vertex {} is declared twice", excerpt(id));
        }
        self.vertices.push((id.into(), label));
        Ok(place)
    }

    pub(super) fn set_label(&mut self, place: usize, label: String) {
        self.vertices[place].1 = Some(label);
    }

    pub(super) fn edge(&mut self, from: &str, to: &str, is_arc: bool) -> Result<()> {
        let (from, to) = (self.number(from)?, self.number(to)?);
        self.links.push(from, to, is_arc)
    }

    /// `directed` matters only without edges.
    pub(super) fn finish(mut self, directed: bool) -> Result<Listing> {
        if let Some(missing) = self.places.iter().position(Option::is_none) {
            bail!("an edge names {}, which is not a vertex", excerpt(&self.ids.names()[missing]));
        }
        let places: Vec<u32> = self.places.into_iter().flatten().collect();
        for (a, b) in &mut self.links.ends {
            (*a, *b) = (places[*a as usize], places[*b as usize]);
        }
        let (ids, labels): (Vec<_>, Vec<_>) = self.vertices.into_iter().unzip();
        let names = from_labels(labels).unwrap_or_else(|| in_order(ids));
        Ok(self.links.finish(places.len(), names, directed))
    }
}

/// Labels serve as names if every vertex has one of its own.
pub(super) fn from_labels(labels: impl IntoIterator<Item = Option<String>>) -> Option<Names> {
    let labels: Vec<String> = labels.into_iter().collect::<Option<_>>()?;
    let mut seen = HashSet::new();
    labels.iter().all(|label| !label.is_empty() && seen.insert(label)).then(|| in_order(labels))
}

fn in_order(names: Vec<String>) -> Names {
    let counts_from = |first: usize| (first..).zip(&names).all(|(n, name)| n.to_string() == *name);
    match () {
        _ if counts_from(0) => Names::FromZero,
        _ if counts_from(1) => Names::FromOne,
        _ => Names::Listed(names.into()),
    }
}
