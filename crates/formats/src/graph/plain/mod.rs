//! The forms that are only lines of names and numbers, and so may look alike.
//!
//! Each has a strict reader. Unless a flag or the file's ending names one, all are tried, and each
//! that fits gives a [`Reading`]. A reading is *sure* if its structure, such as counts that match,
//! would hardly arise by chance; sure readings overrule the rest. If those that remain give
//! different graphs, the text is refused.

mod adjacency;
mod counted;
mod edges;
mod fields;
mod header;
mod konect;
mod lgl;
mod matrix;
mod metis;
mod tgf;

pub(super) use fields::drawn;
pub(crate) use fields::split_lines;
use ludograph_base::{Error, Named, Result, bail};

use self::fields::Sheet;
use self::header::Told;
use super::{Format, Listing};
use crate::input::is_content;

struct Reading {
    format: Format,
    listing: Listing,
    is_sure: bool,
}

/// The form that a file's ending stands for. `.graph` is left out, as several forms use it.
fn named_by(ending: &str) -> Option<Format> {
    match ending {
        "metis" | "chaco" => Some(Format::Metis),
        "tgf" => Some(Format::Tgf),
        "lgl" => Some(Format::Lgl),
        "adjlist" => Some(Format::Adjacency),
        _ => None,
    }
}

pub(super) fn is_named(ending: &str) -> bool {
    named_by(ending).is_some()
}

/// Whether a text with one word on each line is a plain form, rather than damaged graph6.
pub(super) fn has_one_word_a_line(head: &str) -> bool {
    let mut lines = head.lines().map(str::trim).filter(|line| is_content(line.as_bytes()));
    adjacency::is_from_networkx(head)
        || lgl::resembles(head)
        || lines.all(|line| line.len() > 2 && line.bytes().all(|byte| b"01".contains(&byte)))
}

/// The graph in `text`, or none if there are only comments.
pub(super) fn read(text: &str, chosen: Option<Format>, ending: &str) -> Result<Option<Listing>> {
    let is_lgl = chosen.or(named_by(ending)) == Some(Format::Lgl);
    if !is_lgl && !text.lines().any(|line| is_content(line.as_bytes())) {
        return Ok(None);
    }
    let listing = match (chosen, named_by(ending)) {
        (Some(format), _) => read_as(format, text).and_then(|read| check_flag(format, read, text)),
        // NetworkX gives both of its adjacency forms this ending.
        (None, Some(Format::Adjacency)) => adjacency::read_either(text),
        (None, Some(format)) => read_as(format, text),
        (None, None) if adjacency::is_from_networkx(text) => adjacency::read_either(text),
        (None, None) if let Some(listing) = konect::read(text) => listing,
        (None, None) => weigh(text, ending),
    };
    listing.map(Some)
}

/// Rows of numbers that another form held.
pub(super) fn read_rows(text: &str) -> Result<Listing> {
    let sheet = Sheet::new(text)?;
    match matrix::recognize(&sheet) {
        Some((listing, true)) => Ok(listing),
        Some((_, false)) if sheet.rows.len() > 2 => {
            bail!(
                "this is a matrix, or edges with weights; save it as text, and pass --input-format"
            )
        }
        _ => edges::read(&sheet, Told::Edges),
    }
}

fn read_as(format: Format, text: &str) -> Result<Listing> {
    match format {
        Format::Edges if let Some(listing) = konect::read(text) => listing,
        Format::Edges => edges::read(&Sheet::new(text)?, Told::Edges),
        Format::EdgeTable => edges::read(&Sheet::new(text)?, Told::Header),
        Format::Counted => counted::read(&Sheet::new(text)?.rows),
        Format::Adjacency => adjacency::read(text).map(|lists| lists.listing),
        Format::Multiline => adjacency::read_multiline(&Sheet::new(text)?.rows),
        Format::Matrix => matrix::read(&Sheet::new(text)?),
        Format::Metis => metis::read(text),
        Format::Tgf => tgf::read(text).map(|(listing, _)| listing),
        Format::Lgl => lgl::read(text),
        _ => unreachable!("{format} is not a plain form"),
    }
}

/// A flag chooses between readings, but does not turn a sure one into another graph. Only
/// `edges` may overrule counts and a small matrix, which a list of edges can look like.
fn check_flag(format: Format, listing: Listing, text: &str) -> Result<Listing> {
    let mut sure = readings(text, Sheet::new(text).ok().as_ref());
    sure.retain(|reading| reading.is_sure);
    let agrees = |reading: &Reading| {
        reading.format == format
            || format == Format::Edges && matches!(reading.format, Format::Counted | Format::Matrix)
            || is_same_graph(&reading.listing, &listing)
    };
    match sure.first() {
        Some(other) if !sure.iter().any(agrees) => {
            bail!("this is {}; pass --input-format {}, or none", other.describe(), other.format)
        }
        _ => Ok(listing),
    }
}

/// Every form that fits, but for a list of edges.
fn readings(text: &str, sheet: Option<&Sheet>) -> Vec<Reading> {
    let counted =
        |sheet: &Sheet| Some((counted::read(&sheet.rows).ok()?, counted::is_sure(&sheet.rows)));
    let found = [
        (Format::Matrix, sheet.and_then(matrix::recognize)),
        (Format::Counted, sheet.and_then(counted)),
        (Format::Multiline, sheet.and_then(|sheet| adjacency::recognize_multiline(&sheet.rows))),
        (Format::Metis, metis::recognize(text)),
        (Format::Tgf, tgf::read(text).ok()),
        (Format::Lgl, lgl::recognize(text)),
        (Format::Adjacency, adjacency::recognize(text, sheet)),
    ];
    let reading = |(format, found): (_, Option<_>)| {
        found.map(|(listing, is_sure)| Reading { format, listing, is_sure })
    };
    found.into_iter().filter_map(reading).collect()
}

fn weigh(text: &str, ending: &str) -> Result<Listing> {
    if ending == "graph" && (metis::recognize(text).is_some() || metis::resembles(text)) {
        return metis::read(text);
    }
    let sheet = Sheet::new(text);
    let mut readings = readings(text, sheet.as_ref().ok());
    if readings.iter().any(|reading| reading.is_sure) {
        readings.retain(|reading| reading.is_sure);
    } else {
        if let Ok(sheet) = &sheet
            && counted::resembles(&sheet.rows)
            && let Err(misfit) = counted::read(&sheet.rows)
        {
            bail!("{misfit}; if the first line is not a count, pass --input-format edges");
        }
        let is_named = ["edges", "edgelist", "ncol", "el"].contains(&ending);
        let told = if is_named { Told::Ending } else { Told::Nothing };
        match sheet.and_then(|sheet| edges::read(&sheet, told)) {
            Ok(listing) => {
                readings.insert(0, Reading { format: Format::Edges, listing, is_sure: false })
            }
            Err(error) if readings.is_empty() => return Err(likeliest_fault(text, error)),
            Err(_) => {}
        }
    }
    let first = readings.remove(0);
    match readings.iter().find(|other| !is_same_graph(&first.listing, &other.listing)) {
        None => Ok(first.listing),
        Some(other) => bail!(
            "this reads as {} and as {}; pass --input-format {} or --input-format {}",
            first.describe(),
            other.describe(),
            first.format,
            other.format
        ),
    }
}

/// The fault in the form that a text is most like, when it fits none.
fn likeliest_fault(text: &str, as_edges: Error) -> Error {
    let other = match () {
        _ if adjacency::has_colons(text) => adjacency::read(text).err(),
        _ if metis::resembles(text) => metis::read(text).err().map(|error| error.at("as METIS")),
        _ => None,
    };
    match other {
        Some(other) => Error::new(format_args!("{other}; as edges: {as_edges}")),
        None => as_edges,
    }
}

impl Reading {
    fn describe(&self) -> String {
        let form = match self.format {
            Format::Edges => "a list of edges",
            Format::Counted => "the counts of vertices and edges above a list of edges",
            Format::Adjacency | Format::Multiline => "lists of neighbours",
            Format::Matrix => "an adjacency matrix",
            Format::Metis => "METIS",
            Format::Tgf => "TGF",
            Format::Lgl => "LGL",
            other => other.name(),
        };
        let graph = &self.listing.graph;
        format!("{form} ({} vertices, {} edges)", graph.vertices, graph.edges.len())
    }
}

/// Whether the same names are joined, leaving aside directions, loops and repeats.
fn is_same_graph(one: &Listing, other: &Listing) -> bool {
    let [one, other] = [one, other].map(|listing| &listing.graph);
    let by_name = |graph: &ludograph_graph::Multigraph| {
        let names: Vec<_> =
            (0..graph.vertices).map(|vertex| graph.name(vertex).into_owned()).collect();
        let mut sorted = names.clone();
        sorted.sort_unstable();
        let rank: Vec<_> =
            names.iter().map(|name| sorted.partition_point(|less| less < name)).collect();
        let ends = graph.edges().filter(|(a, b)| a != b).map(|(a, b)| (rank[a], rank[b]));
        let mut edges: Vec<_> = ends.map(|(a, b)| (a.min(b), a.max(b))).collect();
        edges.sort_unstable();
        edges.dedup();
        (sorted, edges)
    };
    one.vertices == other.vertices && by_name(one) == by_name(other)
}
