//! The Trivial Graph Format: an id and a label a line, a line `#`, then the edges by id.

use std::collections::HashSet;

use ludograph_base::{Result, bail};

use crate::graph::Listing;
use crate::graph::declared::Declared;

/// The graph, and whether it is sure: there are edges, and the lines above could not be more.
pub(super) fn read(text: &str) -> Result<(Listing, bool)> {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let Some(rule) = lines.clone().position(|(_, line)| line == "#").filter(|&rule| rule > 0)
    else {
        bail!("expected the vertices, a line `#`, and the edges");
    };
    let (mut declared, mut ids, mut labels) = (Declared::default(), HashSet::new(), Vec::new());
    for (number, line) in lines.clone().take(rule).filter(|(_, line)| !line.starts_with('#')) {
        let (id, label) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let added = declared.vertex(id, Some(label.trim().into()));
        added.map_err(|error| error.at(format_args!("line {number}")))?;
        ids.insert(id);
        labels.push((id, label.trim()));
    }
    for (number, line) in lines.skip(rule + 1).filter(|(_, line)| !line.starts_with('#')) {
        let mut ends = line.split_whitespace().map(|id| ids.get(id));
        let (Some(Some(from)), Some(Some(to))) = (ends.next(), ends.next()) else {
            bail!("line {number}: expected the ids of two vertices that are listed above the `#`");
        };
        declared.edge(from, to, true)?;
    }
    if ids.is_empty() {
        bail!("there is no vertex above the line `#`");
    }
    // As in a list of edges, the file does not say whether they are directed.
    let listing = Listing { arrows: false, ..declared.finish(true)? };
    let names_another = |&(id, label): &(&str, &str)| {
        label.split_whitespace().next().is_some_and(|first| first != id && ids.contains(first))
    };
    let is_sure = !listing.graph.edges.is_empty() && !labels.iter().any(names_another);
    Ok((listing, is_sure))
}
