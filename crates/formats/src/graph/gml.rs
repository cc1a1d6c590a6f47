//! The Graph Modelling Language: keys with values, which may be lists in brackets.

use ludograph_base::{Result, bail, excerpt};

use super::Listing;
use super::cursor::Cursor;
use super::declared::Declared;

/// Whether a few keys such as `Creator` are followed by `graph [`.
pub(super) fn looks_like(head: &str) -> bool {
    let mut cursor = Cursor { text: head, at: 0 };
    let mut pairs = std::iter::from_fn(|| pair(&mut cursor).ok()?).take(8);
    pairs.any(|(key, value)| key.eq_ignore_ascii_case("graph") && value == "[")
}

pub(super) fn next_graph(cursor: &mut Cursor) -> Result<Option<Listing>> {
    let is_first = cursor.at == 0;
    while let Some((key, value)) = pair(cursor)? {
        if key.eq_ignore_ascii_case("graph") && value == "[" {
            return graph(cursor).map(Some);
        }
        skip(cursor, value)?;
    }
    if is_first || !cursor.rest().is_empty() {
        bail!("expected `graph [`");
    }
    Ok(None)
}

fn graph(cursor: &mut Cursor) -> Result<Listing> {
    let (mut declared, mut directed, mut name) = (Declared::default(), false, None);
    while let Some((key, value)) = pair_in_list(cursor)? {
        match (key, value) {
            ("node", "[") => {
                let [id, label, name] = values(cursor, ["id", "label", "name"])?;
                let Some(id) = id else { bail!("a node has no id") };
                declared.vertex(&id, label.or(name))?;
            }
            ("edge", "[") => match values(cursor, ["source", "target"])? {
                [Some(source), Some(target)] => declared.edge(&source, &target, false)?,
                _ => bail!("an edge lacks its source or its target"),
            },
            (_, "[") => skip(cursor, value)?,
            ("directed", _) => directed = text(value) != "0",
            ("name" | "label", _) => name = Some(text(value)).filter(|name| !name.is_empty()),
            _ => {}
        }
    }
    // `directed` may come after the edges.
    let mut graph = declared.finish(false)?.graph;
    graph.directed = directed;
    Ok(Listing { name, ..Listing::new(graph) })
}

/// Reads to the end of a list, and gives the values of some of its keys.
fn values<const N: usize>(cursor: &mut Cursor, keys: [&str; N]) -> Result<[Option<String>; N]> {
    let mut found = [const { None }; N];
    while let Some((key, value)) = pair_in_list(cursor)? {
        match keys.iter().position(|&wanted| wanted == key) {
            Some(place) if value != "[" => found[place] = Some(text(value)),
            _ => skip(cursor, value)?,
        }
    }
    Ok(found)
}

/// Reads past the list that `value` opens, if it opens one.
fn skip(cursor: &mut Cursor, value: &str) -> Result<()> {
    let mut depth = usize::from(value == "[");
    while depth > 0 {
        match pair_in_list(cursor)? {
            Some((_, value)) => depth += usize::from(value == "["),
            None => depth -= 1,
        }
    }
    Ok(())
}

/// The next key and value, or none once the list's `]` has been read.
fn pair_in_list<'a>(cursor: &mut Cursor<'a>) -> Result<Option<(&'a str, &'a str)>> {
    let pair = pair(cursor)?;
    if pair.is_none() && token(cursor)? != "]" {
        bail!("expected `]`, not the end of the file");
    }
    Ok(pair)
}

/// The next key and value, or none before a `]` and at the end.
fn pair<'a>(cursor: &mut Cursor<'a>) -> Result<Option<(&'a str, &'a str)>> {
    let key = token(cursor)?;
    if key.is_empty() || key == "]" {
        cursor.at -= key.len();
        return Ok(None);
    }
    if !key.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        bail!("expected a key, not {}", excerpt(key));
    }
    match token(cursor)? {
        "" | "]" => bail!("{} has no value", excerpt(key)),
        value => Ok(Some((key, value))),
    }
}

/// A bracket, a word or a string with its quotes. It is empty at the end.
fn token<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str> {
    let mut rest = cursor.rest().trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n').map_or("", |(_, after)| after.trim_start());
    }
    let length = match rest.as_bytes() {
        [b'[' | b']', ..] => 1,
        [b'"', ..] if let Some(length) = rest[1..].find('"') => length + 2,
        [b'"', ..] => bail!("no closing quote"),
        _ => rest.find(|c: char| c.is_whitespace() || "[]\"".contains(c)).unwrap_or(rest.len()),
    };
    cursor.at = cursor.text.len() - rest.len() + length;
    Ok(&rest[..length])
}

/// A value without its quotes. Strings hold entities such as `&#38;`, and some a bare `&`.
fn text(value: &str) -> String {
    let inner = value.trim_matches('"');
    quick_xml::escape::unescape(inner).unwrap_or(inner.into()).into()
}
