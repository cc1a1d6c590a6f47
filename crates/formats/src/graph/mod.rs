//! Graph files: telling their formats apart, reading and writing them.

mod builder;
mod dimacs;
mod dot;
mod edges;
mod graph6;
mod rows;
#[cfg(test)]
mod tests;
mod write;

use std::borrow::Cow;
use std::str::FromStr;

pub(crate) use edges::split_lines;
use ludograph_base::{Error, Result, bail, named};
use ludograph_graph::{Graph, Multigraph};
pub use write::Output;

use crate::document::{id_and_ending, one_record, open_text, read_whole};
use crate::input::{Reader, Records, Source, Table, is_content};
use crate::sections::read_sections;

/// The most edges that one graph may list.
const MOST_EDGES: usize = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With sparse6 and digraph6.
    Graph6,
    Dimacs,
    Dot,
    Edges,
    /// One graph a row.
    Csv,
}

named!(Format {
    Graph6 => "graph6",
    Dimacs => "dimacs",
    Dot => "dot",
    Edges => "edges",
    Csv => "csv",
});

/// What the user said about the input.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub format: Option<Format>,
    pub column: Option<String>,
    /// A lower limit for DOT, where a few words can stand for millions of edges.
    pub most_edges: Option<usize>,
}

/// One graph of an input.
#[derive(Clone, Debug)]
pub struct Record {
    pub id: String,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Simple(Graph),
    Listed(Box<Listing>),
}

#[derive(Clone, Debug)]
struct Listing {
    graph: Multigraph,
    /// Whether the file says that edges are directed, as `a -> b` does and `a b` does not.
    arrows: bool,
    start: Option<String>,
    /// What the reader had to assume, for the row's `detail`.
    remark: Option<String>,
}

impl Listing {
    fn new(graph: Multigraph) -> Self {
        Self { arrows: graph.directed, graph, start: None, remark: None }
    }

    fn record(self, id: impl Into<String>) -> Record {
        Record { id: id.into(), content: Content::Listed(Box::new(self)) }
    }
}

impl Record {
    pub fn new(id: String, graph: Graph) -> Self {
        Self { id, content: Content::Simple(graph) }
    }

    #[inline]
    fn listing(&self) -> Option<&Listing> {
        if let Content::Listed(listing) = &self.content { Some(listing) } else { None }
    }

    #[inline]
    pub fn graph(&self) -> Cow<'_, Graph> {
        match &self.content {
            Content::Simple(graph) => Cow::Borrowed(graph),
            Content::Listed(listing) => Cow::Owned(listing.graph.simple()),
        }
    }

    /// The graph, if it came in a form that holds only simple undirected graphs.
    pub fn as_simple(&self) -> Option<&Graph> {
        if let Content::Simple(graph) = &self.content { Some(graph) } else { None }
    }

    /// Edges that the file gave no direction go from the first vertex named to the second.
    pub fn multigraph(&self) -> Cow<'_, Multigraph> {
        match &self.content {
            Content::Simple(graph) => Cow::Owned(graph.into()),
            Content::Listed(listing) => Cow::Borrowed(&listing.graph),
        }
    }

    pub fn has_arrows(&self) -> bool {
        self.listing().is_some_and(|listing| listing.arrows)
    }

    /// The name of the vertex where Geography starts, if the file gives one.
    pub fn start(&self) -> Option<&str> {
        self.listing()?.start.as_deref()
    }

    pub fn remark(&self) -> Option<String> {
        self.listing()?.remark.clone()
    }

    /// The remark, and what [`graph`](Self::graph) leaves out.
    #[inline]
    pub fn warning(&self) -> Option<String> {
        let listing = self.listing()?;
        let loops = match listing.graph.edges().filter(|(a, b)| a == b).count() {
            0 => None,
            1 => Some("1 loop ignored".into()),
            loops => Some(format!("{loops} loops ignored")),
        };
        let arrows = listing.arrows.then(|| "directions ignored".into());
        join_remarks([self.remark(), loops, arrows])
    }
}

fn join_remarks(remarks: [Option<String>; 3]) -> Option<String> {
    remarks.into_iter().flatten().reduce(|all, next| all + "; " + &next)
}

pub fn open(source: Source, hints: &Hints) -> Result<Box<dyn Reader<Record>>> {
    let (id, ending) = id_and_ending(&source.name);
    let text = open_text(source)?;
    let format = match hints.format {
        Some(format) => format,
        None if hints.column.is_some() => Format::Csv,
        None => detect(text.head(), &ending),
    };
    match format {
        Format::Graph6 => Ok(graph6::reader(text)),
        Format::Dimacs => Ok(read_sections::<dimacs::Edges>(text, id)),
        Format::Dot => Ok(dot::reader(read_whole(text)?, id, hints.most_edges)),
        Format::Csv => rows::reader(Table::new(text)?, hints.column.as_deref()),
        Format::Edges => {
            let whole = read_whole(text)?;
            let empty = !whole.lines().any(|line| is_content(line.as_bytes()));
            let read =
                || edges::read(&whole, hints.format.is_some()).map(|listing| listing.record(&id));
            Ok(one_record((!empty).then(read), &id))
        }
    }
}

fn detect(head: &[u8], ending: &str) -> Format {
    let lines = head.split(|byte| b"\r\n".contains(byte)).filter(|line| is_content(line));
    let lines: Vec<_> = lines.map(<[u8]>::trim_ascii).take(4096).collect();
    match () {
        _ if dimacs::looks_like(&lines) => Format::Dimacs,
        _ if dot::looks_like(&String::from_utf8_lossy(head)) => Format::Dot,
        _ if lines.first().is_some_and(|header| rows::looks_like(header)) => Format::Csv,
        _ if ["g6", "s6", "d6"].contains(&ending) || graph6::looks_like(&lines) => Format::Graph6,
        _ => Format::Edges,
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &Hints::default())
    }
}

impl Record {
    /// The one graph in `text`, in any format.
    pub fn parse(text: &str, hints: &Hints) -> Result<Self> {
        let mut reader = open(Source::from_bytes("-", text)?, hints)?;
        let mut records = Records::new(false);
        if let Some(chunk) = reader.read(2)? {
            chunk.parse(&mut records);
        }
        match (records.faults.into_iter().next(), records.good.pop(), records.good.pop()) {
            (Some((_, fault)), ..) => Err(fault.cause),
            (_, Some(record), None) => Ok(record),
            (_, Some(_), Some(_)) => bail!("there are several graphs; give one"),
            _ => bail!("there is no graph"),
        }
    }
}
