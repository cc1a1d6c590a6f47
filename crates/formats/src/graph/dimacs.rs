//! DIMACS: a `p` line, then numbered edges or, in its relatives, clauses.

use ludograph_base::{Error, Result, bail, excerpt};
use ludograph_graph::{Graph, Multigraph, Names};

use super::builder::push_edge;
use super::{Listing, Record};
use crate::input::{Fault, Reader, Text, by_record, is_content};

/// What follows one `p` line.
pub(crate) trait Section: Sized + Send + 'static {
    type Record: Send;
    /// How the `p` line looks.
    const HEADER: &str;

    fn begin(kind: &str, counts: [u64; 2]) -> Result<Self>;
    fn line(&mut self, line: &str) -> Result<()>;
    fn finish(self, id: &str) -> Result<Self::Record>;
}

/// Each `p` line begins a record. A fault spoils its record alone.
pub(crate) fn read_sections<S: Section>(mut text: Text, id: String) -> Box<dyn Reader<S::Record>> {
    let mut open: Option<(u64, Result<S>)> = None;
    by_record(Vec::new(), move || {
        let ended = loop {
            let Some(line) = text.line()? else { break open.take() };
            let content = String::from_utf8_lossy(line.bytes);
            let content = content.trim_start_matches('\u{feff}').trim();
            let place = |error: Error| error.at(format_args!("line {}", line.number));
            if content.starts_with('c') || !is_content(content.as_bytes()) {
                continue;
            }
            match &mut open {
                _ if content.starts_with('p') => {
                    if let Some(ended) = open.replace((line.number, begin(content).map_err(place)))
                    {
                        break Some(ended);
                    }
                }
                Some((_, Ok(section))) => {
                    if let Err(error) = section.line(content) {
                        open = Some((line.number, Err(place(error))));
                    }
                }
                Some(_) => {}
                None => {
                    let cause = Error::new(format_args!("expected the line `{}` first", S::HEADER));
                    open = Some((line.number, Err(place(cause))));
                }
            }
        };
        Ok(ended.map(|(line, section)| {
            let finish = |section: S| {
                section.finish(&id).map_err(|error| error.at(format_args!("line {line}")))
            };
            (
                section.and_then(finish).map_err(|cause| Fault::labelled(cause, id.as_bytes())),
                Vec::new(),
            )
        }))
    })
}

fn begin<S: Section>(line: &str) -> Result<S> {
    if let ["p", kind, first, second] = line.split_whitespace().collect::<Vec<_>>()[..]
        && let (Ok(first), Ok(second)) = (first.parse(), second.parse())
    {
        return S::begin(kind, [first, second]);
    }
    bail!("expected `{}`, not {}", S::HEADER, excerpt(line))
}

/// Vertices may be called `c`, `e` or `p`, so an edge list is told by its two words a line.
pub(super) fn looks_like(lines: &[&[u8]]) -> bool {
    let words =
        |line: &[u8]| line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
    let begins = |line: &[u8], letter: u8| {
        line[0] == letter && line.get(1).is_none_or(u8::is_ascii_whitespace)
    };
    let numeric = |line: &[u8]| {
        line[1..].iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
    };
    match lines.iter().find(|line| line[0] != b'c') {
        Some(line) if begins(line, b'p') => {
            words(line) > 3 || line.starts_with(b"p edge") || line.starts_with(b"p col ")
        }
        Some(line) => begins(line, b'e') && words(line) == 3 && numeric(line),
        None => lines.iter().any(|line| begins(line, b'c') && words(line) > 3),
    }
}

pub(super) struct Edges {
    graph: Multigraph,
    promised: u64,
}

impl Section for Edges {
    type Record = Record;
    const HEADER: &str = "p edge VERTICES EDGES";

    fn begin(kind: &str, [vertices, promised]: [u64; 2]) -> Result<Self> {
        if kind.ends_with("cnf") {
            bail!("this is a formula, not a graph; use `ludograph qbf`");
        }
        let vertices = Graph::check_size(vertices)?;
        Ok(Self {
            graph: Multigraph {
                vertices,
                edges: Vec::new(),
                directed: false,
                names: Names::FromOne,
            },
            promised,
        })
    }

    fn line(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_whitespace().peekable();
        let kind = words.next_if(|word| !word.starts_with(|first: char| first.is_ascii_digit()));
        let directed = match kind {
            None | Some("e") => false,
            Some("a") => true,
            // Weights, coordinates and a generator's parameters.
            Some("n" | "v" | "d" | "x") => return Ok(()),
            Some(_) => bail!("expected an edge such as `e 1 2`, not {}", excerpt(line)),
        };
        if std::mem::replace(&mut self.graph.directed, directed) != directed
            && !self.graph.edges.is_empty()
        {
            bail!("`a` and `e` lines are mixed; use one kind");
        }
        let vertices = self.graph.vertices;
        let mut end = || match words.next().map(|word| (word, Names::FromOne.find(word, vertices)))
        {
            Some((_, Some(vertex))) => Ok(vertex as u32),
            Some((word, None)) => bail!("{} is not a vertex from 1 to {vertices}", excerpt(word)),
            None => bail!("an edge needs two vertices"),
        };
        let edge = (end()?, end()?);
        if words.next().is_some_and(|weight| weight.parse::<f64>().is_err())
            || words.next().is_some()
        {
            bail!("text after the edge and its weight in {}", excerpt(line));
        }
        push_edge(&mut self.graph.edges, edge)
    }

    fn finish(self, id: &str) -> Result<Record> {
        let Self { mut graph, promised } = self;
        let listed = graph.edges.len() as u64;
        if !graph.directed {
            graph.drop_repeats();
        }
        let distinct = graph.edges.len() as u64;
        // Some headers count both directions of edges that are listed once. A file cut in half
        // looks the same, so the reading is reported.
        if listed < promised && (2 * listed != promised || distinct != listed) {
            bail!("{promised} edges are promised, but there are {listed}; is the file cut short?");
        }
        let remark = (promised != listed && promised != distinct)
            .then(|| format!("{promised} edges promised, {listed} found"));
        Ok(Listing { remark, ..Listing::new(graph) }.record(id))
    }
}
