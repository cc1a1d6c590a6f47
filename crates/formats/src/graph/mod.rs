//! Graph files: telling their formats apart, reading and writing them.

mod builder;
mod cursor;
mod declared;
mod detect;
mod dimacs;
mod dot;
mod gml;
mod graph6;
mod json;
mod leda;
mod matrix_market;
mod pajek;
mod plain;
mod rows;
#[cfg(feature = "files")]
mod stored;
#[cfg(test)]
mod tests;
mod ucinet;
mod write;
mod xml;

use std::borrow::Cow;
use std::str::FromStr;

use ludograph_base::{Error, Result, bail, named};
use ludograph_graph::{Graph, Multigraph};
pub(crate) use plain::split_lines;
pub use write::Output;

use self::cursor::{Cursor, each_graph};
use crate::document::{code_blocks, id_and_ending, one_record, open_text, read_whole_leniently};
use crate::input::{Reader, Records, Source, Text};
use crate::sections::read_sections;

/// The most edges that one graph may list.
const MAX_EDGES: usize = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With sparse6 and digraph6.
    Graph6,
    /// Text or binary.
    Dimacs,
    Dot,
    Edges,
    /// One graph a row.
    Csv,
    /// Edges below a header or a title, whatever that says.
    EdgeTable,
    /// Edges below the numbers of vertices and edges.
    Counted,
    Adjacency,
    /// NetworkX's adjacency lists with a line for each neighbour.
    Multiline,
    Matrix,
    Metis,
    Tgf,
    Lgl,
    GraphMl,
    Gexf,
    Gml,
    Json,
    MatrixMarket,
    Pajek,
    Ucinet,
    Leda,
}

named!(Format {
    Graph6 => "graph6",
    Dimacs => "dimacs",
    Dot => "dot",
    Edges => "edges",
    Csv => "csv",
    EdgeTable => "edge-table",
    Counted => "counted",
    Adjacency => "adjacency",
    Multiline => "multiline",
    Matrix => "matrix",
    Metis => "metis",
    Tgf => "tgf",
    Lgl => "lgl",
    GraphMl => "graphml",
    Gexf => "gexf",
    Gml => "gml",
    Json => "json",
    MatrixMarket => "mtx",
    Pajek => "pajek",
    Ucinet => "ucinet",
    Leda => "leda",
});

impl Format {
    /// Whether it is only lines of names and numbers, with no signature to tell it by.
    fn is_plain(self) -> bool {
        use Format::*;
        matches!(
            self,
            Edges | EdgeTable | Counted | Adjacency | Multiline | Matrix | Metis | Tgf | Lgl
        )
    }
}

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
    /// What the file calls the graph.
    name: Option<String>,
    start: Option<String>,
    /// What the reader had to assume, for the row's `detail`.
    remark: Option<String>,
}

impl Listing {
    fn new(graph: Multigraph) -> Self {
        Self { arrows: graph.directed, graph, name: None, start: None, remark: None }
    }

    /// For matrices and lists of neighbours, which give an undirected edge once from each end.
    fn undirected_if_symmetric(mut self) -> Self {
        if is_symmetric(&self.graph.edges) {
            self.graph.edges.retain(|(a, b)| a <= b);
            (self.graph.directed, self.arrows) = (false, false);
        }
        self
    }

    fn with_remark(self, remark: Option<String>) -> Self {
        Self { remark: join_remarks([remark, self.remark]), ..self }
    }

    /// The graph's own name comes before `id`.
    fn record(mut self, id: impl Into<String>) -> Record {
        let id = self.name.take().unwrap_or_else(|| id.into());
        Record { id, content: Content::Listed(Box::new(self)) }
    }
}

fn is_symmetric(arcs: &[(u32, u32)]) -> bool {
    let mut forward = arcs.to_vec();
    let mut back: Vec<_> = arcs.iter().map(|&(a, b)| (b, a)).collect();
    forward.sort_unstable();
    back.sort_unstable();
    forward == back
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
        let arrows = listing.arrows.then(|| "directions ignored".into());
        join_remarks([self.remark(), self.loops_ignored(), arrows])
    }

    fn loops_ignored(&self) -> Option<String> {
        match self.listing()?.graph.edges().filter(|(a, b)| a == b).count() {
            0 => None,
            1 => Some("1 loop ignored".into()),
            loops => Some(format!("{loops} loops ignored")),
        }
    }
}

fn join_remarks<const N: usize>(remarks: [Option<String>; N]) -> Option<String> {
    remarks.into_iter().flatten().reduce(|all, next| all + "; " + &next)
}

pub fn open(source: Source, hints: &Hints) -> Result<Box<dyn Reader<Record>>> {
    let (id, ending) = id_and_ending(&source.name);
    #[cfg(feature = "files")]
    let source = match stored::open(source, hints)? {
        stored::Opened::Rows(reader) => return Ok(reader),
        stored::Opened::Text(source) => source,
    };
    if matches!(hints.format, None | Some(Format::Dimacs)) && dimacs::is_binary(source.start()) {
        let id = id.strip_suffix(".col").or(id.strip_suffix(".clq")).unwrap_or(&id);
        return Ok(one_record(Some(dimacs::read_binary(source).map(|read| read.record(id))), id));
    }
    let (text, blocks) = code_blocks(open_text(source)?)?;
    let chosen = hints.format.or(hints.column.as_ref().map(|_| Format::Csv));
    let format = match chosen {
        Some(format) => Some(format),
        None => detect::format(&text, &ending)?,
    };
    if let Some(format) = format.filter(|format| !format.is_plain()) {
        return open_as(format, text, id, hints);
    }
    if blocks > 1 {
        bail!("there are {blocks} Markdown code blocks; give each graph a file of its own");
    }
    // A flag settles which plain form a text has. It does not make GML a list of edges.
    let found = chosen.and_then(|_| detect::by_signature(&text));
    let whole = read_whole_leniently(text)?;
    if let Some(found) = found
        && let Ok(mut reader) =
            open_as(found, Text::from_utf8(whole.clone().into()), id.clone(), hints)
        && first_records(&mut *reader, 1).is_ok_and(|records| !records.is_empty())
    {
        bail!("this is {found}; leave out --input-format, or pass --input-format {found}");
    }
    let listing = plain::read(&whole, chosen, &ending).transpose();
    Ok(one_record(listing.map(|listing| listing.map(|listing| listing.record(&id))), &id))
}

/// Opens a form that has a signature.
fn open_as(
    format: Format,
    text: Text,
    id: String,
    hints: &Hints,
) -> Result<Box<dyn Reader<Record>>> {
    let most_edges = hints.most_edges.unwrap_or(MAX_EDGES);
    let next_graph: Box<dyn FnMut(&mut Cursor) -> _ + Send> = match format {
        Format::Graph6 => return Ok(graph6::reader(text)),
        Format::Dimacs => return Ok(read_sections::<dimacs::Edges>(text, id)),
        Format::Csv => return rows::reader(text, hints.column.as_deref()),
        Format::Json => return json::reader(text, id),
        Format::Dot => Box::new(move |cursor| dot::next_graph(cursor, most_edges)),
        Format::GraphMl | Format::Gexf => {
            let mut document = xml::Document::new(format);
            Box::new(move |cursor| document.next_graph(cursor))
        }
        Format::Gml => Box::new(gml::next_graph),
        Format::MatrixMarket => Box::new(matrix_market::next_graph),
        Format::Pajek => Box::new(pajek::next_graph),
        Format::Ucinet => Box::new(ucinet::next_graph),
        Format::Leda => Box::new(leda::next_graph),
        _ => unreachable!("{format} is a plain form"),
    };
    Ok(each_graph(read_whole_leniently(text)?, id, next_graph))
}

/// Up to `limit` records, or the first fault among them.
fn first_records(reader: &mut dyn Reader<Record>, limit: usize) -> Result<Vec<Record>> {
    let mut records = Records::new(false);
    if let Some(chunk) = reader.read(limit)? {
        chunk.parse(&mut records);
    }
    records.faults.into_iter().next().map_or(Ok(records.good), |(_, fault)| Err(fault.cause))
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
        let mut records = first_records(&mut *reader, 2)?;
        match (records.pop(), records.pop()) {
            (Some(record), None) => Ok(record),
            (Some(_), Some(_)) => bail!("there are several graphs; give one"),
            _ => bail!("there is no graph"),
        }
    }
}
