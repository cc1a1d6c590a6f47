//! Pajek's networks: `*Vertices`, then sections such as `*Edges` and `*Arcslist`.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Names};

use super::Listing;
use super::cursor::{Cursor, number, vertex, words};
use super::declared::{Links, from_labels};

const COMMENTS: &[char] = &['%', '#'];
/// Sections of a project file that hold values for the vertices, under a `*Vertices` of their own.
const VALUES: [&str; 5] = ["*partition", "*vector", "*permutation", "*cluster", "*hierarchy"];

pub(super) fn looks_like(head: &str) -> bool {
    let first = Cursor { text: head, at: 0 }.line(COMMENTS);
    first.is_some_and(|line| ["*vertices", "*network"].contains(&&*keyword(line)))
}

fn keyword(line: &str) -> String {
    words(line).next().unwrap_or_default().to_ascii_lowercase()
}

/// The next line of the present section.
fn entry<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.line_if(COMMENTS, |line| !line.starts_with('*'))
}

pub(super) fn next_graph(cursor: &mut Cursor) -> Result<Option<Listing>> {
    let Some(mut line) = cursor.line(COMMENTS) else { return Ok(None) };
    let mut name = None;
    if keyword(line) == "*network" {
        name = line.split_once(char::is_whitespace).map(|(_, name)| name.trim().to_owned());
        line = cursor.line(COMMENTS).unwrap_or_default();
    }
    if keyword(line) != "*vertices" {
        bail!("expected `*Vertices`, not {}", excerpt(line));
    }
    let mut sizes = words(line).skip(1);
    let vertices = Graph::check_size(number(sizes.next(), "the number of vertices")?)?;
    // A two-mode network says how many of its vertices are of the first kind.
    let first_kind =
        sizes.next().and_then(|size| size.parse().ok()).filter(|&size| size < vertices);
    let mut labels = Vec::new();
    while let Some(line) = entry(cursor) {
        let mut words = words(line);
        let place = vertex(words.next(), vertices)? as usize;
        labels.resize(labels.len().max(place + 1), None);
        labels[place] = words.next().map(String::from);
    }
    let (mut links, mut directed) = (Links::default(), false);
    let begins_network = |line: &str| ["*network", "*vertices"].contains(&&*keyword(line));
    while let Some(line) = cursor.line_if(COMMENTS, |line| !begins_network(line)) {
        let section = keyword(line);
        directed = section.starts_with("*arcs");
        match &*section {
            "*edges" | "*arcs" | "*edgeslist" | "*arcslist" => {
                // In the plain sections, a weight and a colour may follow the two ends.
                let most = if section.ends_with("list") { usize::MAX } else { 1 };
                while let Some(line) = entry(cursor) {
                    // A minus sign only hides a vertex of a list from view.
                    let mut words = words(line).map(|word| word.trim_start_matches('-'));
                    let from = vertex(words.next(), vertices)?;
                    let first = words.next();
                    if first.is_some() || most == 1 {
                        for to in [first].into_iter().chain(words.map(Some)).take(most) {
                            links.push(from, vertex(to, vertices)?, directed)?;
                        }
                    }
                }
            }
            "*matrix" => matrix(cursor, vertices, first_kind, &mut links)?,
            _ if VALUES.contains(&&*section) => {
                cursor.line_if(COMMENTS, |line| keyword(line) == "*vertices");
                while entry(cursor).is_some() {}
            }
            _ => bail!("{} is not a section of Pajek that can be read", excerpt(line)),
        }
    }
    let names = if labels.len() == vertices { from_labels(labels) } else { None };
    Ok(Some(Listing { name, ..links.finish(vertices, names.unwrap_or(Names::FromOne), directed) }))
}

/// In a two-mode network the rows are the vertices of the first kind, and the columns the rest.
fn matrix(
    cursor: &mut Cursor,
    vertices: usize,
    first_kind: Option<usize>,
    links: &mut Links,
) -> Result<()> {
    let mut values = std::iter::from_fn(|| entry(cursor)).flat_map(words);
    for row in 0..first_kind.unwrap_or(vertices) {
        for column in first_kind.unwrap_or(0)..vertices {
            if number::<f64>(values.next(), "an entry of the matrix")? != 0.0 {
                links.push(row as u32, column as u32, first_kind.is_none())?;
            }
        }
    }
    if values.next().is_some() {
        bail!("the matrix has too many entries for {vertices} vertices");
    }
    Ok(())
}
