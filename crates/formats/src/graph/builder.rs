//! Collects edges between named vertices, for forms in which an edge brings in its ends.

use std::collections::HashMap;

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Multigraph, Names, without_decimals};

use super::{Listing, MAX_EDGES};

#[derive(Default)]
pub(super) struct Builder {
    numbers: HashMap<String, u32>,
    names: Vec<String>,
    edges: Vec<(u32, u32)>,
    /// Whether edges are drawn as arrows or as lines, once one has been.
    arrows: Option<bool>,
}

pub(super) fn push_edge(edges: &mut Vec<(u32, u32)>, edge: (u32, u32)) -> Result<()> {
    if edges.len() == MAX_EDGES {
        bail!("more edges than the limit of {MAX_EDGES}");
    }
    edges.push(edge);
    Ok(())
}

impl Builder {
    /// The vertex that a cell of a table names, where a spreadsheet may have made `7` into `7.0`.
    pub(super) fn cell(&mut self, name: &str) -> Result<u32> {
        self.vertex(&without_decimals(name))
    }

    pub(super) fn vertex(&mut self, name: &str) -> Result<u32> {
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        }
        if name.is_empty() {
            bail!("a vertex has no name");
        }
        if self.names.len() == Graph::MAX_VERTICES {
            bail!("more vertices than the limit of {}", Graph::MAX_VERTICES);
        }
        self.numbers.insert(name.into(), self.names.len() as u32);
        self.names.push(name.into());
        Ok(self.names.len() as u32 - 1)
    }

    pub(super) fn mark(&mut self, arrow: bool) -> Result<()> {
        if *self.arrows.get_or_insert(arrow) != arrow {
            bail!("directed and undirected edges are mixed; use one kind");
        }
        Ok(())
    }

    pub(super) fn has_arrows(&self) -> bool {
        self.arrows == Some(true)
    }

    pub(super) fn join(&mut self, from: u32, to: u32) -> Result<()> {
        push_edge(&mut self.edges, (from, to))
    }

    /// Joins the vertices that two cells name.
    pub(super) fn edge(&mut self, from: &str, to: &str) -> Result<()> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        self.join(from, to)
    }

    /// How many ends of edges each vertex has.
    pub(super) fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.names.len()];
        for &(a, b) in &self.edges {
            degrees[a as usize] += 1;
            degrees[b as usize] += 1;
        }
        degrees
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn edges(&self) -> &[(u32, u32)] {
        &self.edges
    }

    pub(super) fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    /// A remark on the first two names that differ only in case, width, a full stop, or the way
    /// their accents are encoded.
    pub(super) fn near_namesakes(&self) -> Option<String> {
        let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
        let has_accents = self.names.iter().any(|name| name.contains(is_accent));
        let key = |name: &str| {
            let mut key = String::new();
            for c in name.trim_end_matches('.').to_lowercase().chars() {
                match c {
                    // Full-width letters and digits follow the order of ASCII.
                    '！'..='～' => key.push(char::from((u32::from(c) - 0xfee0) as u8)),
                    // An accented letter is one character, or a letter and an accent after it.
                    _ if is_accent(c) => {
                        key.pop();
                        key.push('?');
                    }
                    'à'..='ž' if has_accents => key.push('?'),
                    _ => key.push(c),
                }
            }
            key
        };
        let mut seen = HashMap::new();
        self.names.iter().find_map(|name| {
            let other = seen.insert(key(name), name)?;
            Some(format!("{} and {} are different vertices", excerpt(other), excerpt(name)))
        })
    }

    /// Each vertex's name as a number, if all are.
    pub(super) fn numeric_names(&self) -> Option<Vec<u64>> {
        let plain =
            |name: &String| name.parse().ok().filter(|number: &u64| number.to_string() == *name);
        self.names.iter().map(plain).collect()
    }

    /// Vertices are in order of appearance or, if all are numbers, of size.
    pub(super) fn finish(self) -> Listing {
        let Some(numbers) = self.numeric_names() else {
            let (vertices, names) = (self.names.len(), Names::Listed(self.names.clone().into()));
            return self.renumbered(vertices, names, |vertex| vertex);
        };
        let mut sorted = numbers.clone();
        sorted.sort_unstable();
        let names = match (sorted.first(), sorted.last().map(|&last| last as usize)) {
            (Some(0), Some(last)) if last == sorted.len() - 1 => Names::FromZero,
            (Some(1), Some(last)) if last == sorted.len() => Names::FromOne,
            _ => Names::Listed(sorted.iter().map(u64::to_string).collect()),
        };
        self.renumbered(sorted.len(), names, |vertex| {
            sorted.partition_point(|&less| less < numbers[vertex])
        })
    }

    pub(super) fn renumbered(
        mut self,
        vertices: usize,
        names: Names,
        new: impl Fn(usize) -> usize,
    ) -> Listing {
        let new: Vec<_> = (0..self.names.len()).map(|vertex| new(vertex) as u32).collect();
        self.edges.iter_mut().for_each(|(a, b)| (*a, *b) = (new[*a as usize], new[*b as usize]));
        let graph =
            Multigraph { vertices, edges: self.edges, directed: self.arrows != Some(false), names };
        Listing { arrows: self.arrows == Some(true), ..Listing::new(graph) }
    }
}

/// The bipartite graph in which each side numbers its own vertices. They are named L1, L2 and so
/// on, then R1, R2.
pub(super) fn two_sides([left, right]: [usize; 2], mut edges: Vec<(u32, u32)>) -> Result<Listing> {
    let vertices = Graph::check_size(left as u64 + right as u64)?;
    edges.iter_mut().for_each(|(_, b)| *b += left as u32);
    let side =
        |letter: char, size: usize| (1..=size).map(move |number| format!("{letter}{number}"));
    let names = Names::Listed(side('L', left).chain(side('R', right)).collect());
    let remark = Some(format!("read as bipartite: L1 to L{left} and R1 to R{right}"));
    Ok(Listing { remark, ..Listing::new(Multigraph { vertices, edges, directed: false, names }) })
}
