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

pub(crate) use dimacs::{Section, read_sections};
pub(crate) use edges::split_lines;
use ludograph_base::{Error, Result, bail, named};
use ludograph_graph::{Graph, Multigraph};
pub use write::Output;

use crate::input::{Fault, Reader, Records, Source, Table, Text, by_record, is_content};

/// The longest line: room for the largest graph in graph6.
const LINE_LIMIT: usize = 32 << 20;
/// The longest file in a format that is read whole.
const WHOLE_LIMIT: usize = 256 << 20;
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
    /// The file drew arrows, and did not merely name one end first.
    arrows: bool,
    start: Option<String>,
    /// A guess of the reader's that the user should see.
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

/// A reader of a file that is one record.
pub(crate) fn one_record<T: Send + 'static>(
    record: Option<Result<T>>,
    id: &str,
) -> Box<dyn Reader<T>> {
    let mut record =
        record.map(|record| record.map_err(|cause| Fault::labelled(cause, id.as_bytes())));
    by_record(Vec::new(), move || Ok(record.take().map(|record| (record, Vec::new()))))
}

/// `maps/france.col.gz` gives `france` and `col`.
pub fn id_and_ending(path: &str) -> (String, String) {
    let name =
        path.rsplit(std::path::is_separator).next().filter(|&name| name != "-").unwrap_or_default();
    let packed =
        [".gz", ".zst", ".xz", ".bz2", ".zip"].iter().find_map(|ending| name.strip_suffix(ending));
    let name = packed.unwrap_or(name);
    let (id, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    (id.into(), ending.to_ascii_lowercase())
}

/// The whole text, each line ended by LF.
pub fn read_whole(mut text: Text) -> Result<String> {
    let mut whole = String::new();
    while let Some(line) = text.line()? {
        let Ok(content) = str::from_utf8(line.bytes) else {
            bail!("line {}: not UTF-8; save the file as UTF-8", line.number);
        };
        // Joined files leave a byte order mark at the start of a line.
        whole.extend([content.trim_start_matches('\u{feff}'), "\n"]);
        if whole.len() > WHOLE_LIMIT {
            bail!("longer than the limit of {} MB for this format", WHOLE_LIMIT >> 20);
        }
    }
    Ok(whole)
}

/// The text of a graph, a formula or a list of names.
pub fn open_text(source: Source) -> Result<Text> {
    let text = Text::new(source, LINE_LIMIT)?;
    refuse_foreign(text.head())?;
    Ok(text)
}

/// Text that other families may read, but an edge list's reader would take for names of vertices.
fn refuse_foreign(head: &[u8]) -> Result<()> {
    let head = head.trim_ascii_start();
    let starts = |start: &str| {
        head.get(..start.len()).is_some_and(|its| its.eq_ignore_ascii_case(start.as_bytes()))
    };
    let gml =
        (starts("graph") || starts("creator")) && head.contains(&b'[') && !head.contains(&b'{');
    let kind = match () {
        _ if head.contains(&0) => "text with zero bytes in it",
        _ if starts("```") => bail!("line 1: a Markdown fence; delete the ``` lines"),
        _ if starts("<") => "XML or a web page",
        _ if starts("%%MatrixMarket") => "a Matrix Market file",
        _ if starts("*vertices") || starts("*network") => "a Pajek file",
        _ if gml && memchr::memmem::find(head, b"node").is_some() => "GML",
        _ if (starts("{") || starts("[")) && head.iter().any(|byte| b"\",".contains(byte)) => {
            "JSON"
        }
        _ => return Ok(()),
    };
    bail!("this is {kind}, which cannot be read; see --help for the formats")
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
