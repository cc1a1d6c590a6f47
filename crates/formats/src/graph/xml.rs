//! GraphML and GEXF. Both have a `<graph>` of `<node id>` and `<edge source target>`.

use ludograph_base::{Error, Result, bail};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{XmlVersion, escape};

use super::cursor::Cursor;
use super::declared::Declared;
use super::{Format, Listing};

const CUT_OFF: &str = "the XML ends early; the file is cut off";

/// The form that the root element names.
pub(super) fn format(head: &str) -> Option<Format> {
    let mut events = Events::new(Some(head).filter(|head| head.starts_with('<'))?);
    loop {
        match events.parser.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return root(&tag),
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn root(tag: &BytesStart) -> Option<Format> {
    match tag.local_name().into_inner() {
        "graphml" => Some(Format::GraphMl),
        "gexf" => Some(Format::Gexf),
        _ => None,
    }
}

/// What is remembered from one graph of a file to the next.
pub(super) struct Document {
    format: Format,
    is_open: bool,
    /// The ids of GraphML's keys that hold a node's name or label.
    name_keys: Vec<String>,
}

struct Events<'a> {
    parser: quick_xml::Reader<&'a [u8]>,
}

impl<'a> Events<'a> {
    fn new(text: &'a str) -> Self {
        let mut parser = quick_xml::Reader::from_str(text);
        let config = parser.config_mut();
        // A later graph is read from the middle of the document, where start tags are missing.
        (config.allow_unmatched_ends, config.expand_empty_elements) = (true, true);
        Self { parser }
    }

    fn next(&mut self) -> Result<Event<'a>> {
        self.parser.read_event().map_err(|error| match error {
            quick_xml::Error::Syntax(_) => Error::new(CUT_OFF),
            error => Error::new(error),
        })
    }

    /// Reads to the end of the element that has just begun, and gives the text inside it.
    fn content(&mut self) -> Result<String> {
        let (mut text, mut depth) = (String::new(), 1);
        while depth > 0 {
            match self.next()? {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                Event::Text(piece) => text += &piece,
                Event::CData(piece) => text += &piece,
                Event::GeneralRef(name) => {
                    let written = format!("&{};", &*name);
                    text += &escape::unescape(&written).unwrap_or(written.as_str().into());
                }
                Event::Eof => bail!("{CUT_OFF}"),
                _ => {}
            }
        }
        Ok(text.trim().into())
    }
}

impl Document {
    pub(super) fn new(format: Format) -> Self {
        Self { format, is_open: false, name_keys: Vec::new() }
    }

    pub(super) fn next_graph(&mut self, cursor: &mut Cursor) -> Result<Option<Listing>> {
        let mut events = Events::new(cursor.rest());
        let listing = self.find_graph(&mut events, cursor.at == 0);
        let read = events.parser.buffer_position() as usize;
        cursor.at = cursor.text.floor_char_boundary(cursor.at + read);
        listing
    }

    fn find_graph(&mut self, events: &mut Events, is_first: bool) -> Result<Option<Listing>> {
        loop {
            match events.next()? {
                Event::Start(tag) if !self.is_open => {
                    if root(&tag) != Some(self.format) {
                        bail!("expected <{}>, not <{:.40}>", self.format, tag.name().0);
                    }
                    self.is_open = true;
                }
                Event::Start(tag) if tag.local_name().into_inner() == "graph" => {
                    return self.graph(&tag, events).map(Some);
                }
                Event::Start(tag) => {
                    let name = attribute(&tag, "attr.name")?.unwrap_or_default();
                    let is_label =
                        attribute(&tag, "yfiles.type")?.as_deref() == Some("nodegraphics");
                    if (name == "name" || name == "label" || is_label) && self.name_keys.len() < 8 {
                        self.name_keys.extend(attribute(&tag, "id")?);
                    }
                    events.content()?;
                }
                Event::End(_) => self.is_open = false,
                Event::Eof if self.is_open => bail!("{CUT_OFF}"),
                Event::Eof if is_first => bail!("expected <{}> with a <graph> in it", self.format),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// The nodes and edges of a graph, and of the graphs inside its nodes.
    fn graph(&self, start: &BytesStart, events: &mut Events) -> Result<Listing> {
        let directed = has_arcs(start)?.unwrap_or(false);
        let mut declared = Declared::default();
        // For each open element, whether its edges are arcs, and the node whose name it may hold.
        let mut open: Vec<(bool, Option<usize>)> = vec![(directed, None)];
        while let Some(&(are_arcs, node)) = open.last() {
            let tag = match events.next()? {
                Event::Start(tag) => tag,
                Event::End(_) => {
                    open.pop();
                    continue;
                }
                Event::Eof => bail!("{CUT_OFF}"),
                _ => continue,
            };
            match tag.local_name().into_inner() {
                "graph" | "nodes" | "edges" => {
                    open.push((has_arcs(&tag)?.unwrap_or(are_arcs), None))
                }
                "node" => {
                    let id = required(&tag, "id")?;
                    let place = declared.vertex(&id, attribute(&tag, "label")?)?;
                    // NetworkX writes the names as ids. igraph and yEd make up n0, n1 and so on.
                    let is_made_up = id.strip_prefix('n').is_some_and(|n| n.parse::<u32>().is_ok());
                    open.push((are_arcs, is_made_up.then_some(place)));
                }
                "edge" => {
                    let (source, target) = (required(&tag, "source")?, required(&tag, "target")?);
                    declared.edge(&source, &target, has_arcs(&tag)?.unwrap_or(are_arcs))?;
                    open.push((are_arcs, None));
                }
                "hyperedge" => bail!("a hyperedge; only edges between two vertices can be read"),
                _ => {
                    let content = events.content()?;
                    let is_name =
                        attribute(&tag, "key")?.is_some_and(|k| self.name_keys.contains(&k));
                    if let Some(place) = node.filter(|_| is_name) {
                        declared.set_label(place, content);
                    }
                }
            }
        }
        // `G` is the id that programs give to every graph.
        let name = attribute(start, "id")?.or(attribute(start, "name")?);
        let name = name.filter(|name| !name.is_empty() && name != "G");
        Ok(Listing { name, ..declared.finish(directed)? })
    }
}

/// What a graph or an edge says of directions.
fn has_arcs(tag: &BytesStart) -> Result<Option<bool>> {
    for name in ["edgedefault", "defaultedgetype", "directed", "type"] {
        match attribute(tag, name)?.as_deref() {
            Some("directed" | "true" | "1") => return Ok(Some(true)),
            Some("undirected" | "mutual" | "false" | "0") => return Ok(Some(false)),
            _ => {}
        }
    }
    Ok(None)
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    let Some(found) = tag.try_get_attribute(name).map_err(Error::new)? else { return Ok(None) };
    Ok(Some(found.normalized_value(XmlVersion::Implicit1_0).map_err(Error::new)?.into()))
}

fn required(tag: &BytesStart, name: &str) -> Result<String> {
    let missing = || Error::new(format_args!("<{:.40}> has no {name}", tag.name().0));
    attribute(tag, name)?.ok_or_else(missing)
}
