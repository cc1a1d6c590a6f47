//! KONECT's lists of edges. The first comment gives their kind, as in `% bip unweighted`, and a
//! second may give the numbers of edges and of vertices on each side.

use ludograph_base::{Result, bail};
use ludograph_graph::{Graph, Multigraph, Names};

use crate::graph::Listing;
use crate::graph::builder::{push_edge, two_sides};
use crate::graph::cursor::{number, vertex};

/// None if the text is not from KONECT.
pub(super) fn read(text: &str) -> Option<Result<Listing>> {
    let mut comments = text.trim_start().lines().map_while(|line| line.strip_prefix('%'));
    let kind = comments.next()?.split_whitespace().next()?;
    let counts =
        comments.next().unwrap_or_default().split_whitespace().map(|word| word.parse().ok());
    let counts = counts.collect::<Option<Vec<u64>>>().and_then(|counts| counts.try_into().ok());
    ["sym", "asym", "bip"].contains(&kind).then(|| listed(text, kind, counts))
}

fn listed(text: &str, kind: &str, counts: Option<[u64; 3]>) -> Result<Listing> {
    let limits = match counts {
        Some([_, left, right]) => [Graph::check_size(left)?, Graph::check_size(right)?],
        None => [Graph::MAX_VERTICES; 2],
    };
    let mut edges = Vec::new();
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        let mut words = content.split_whitespace();
        let mut add = || {
            let edge = (vertex(words.next(), limits[0])?, vertex(words.next(), limits[1])?);
            words.try_for_each(|word| number::<f64>(Some(word), "a weight or a time").map(drop))?;
            push_edge(&mut edges, edge)
        };
        if !content.is_empty() && !content.starts_with(['%', '#']) {
            add().map_err(|error| error.at(format_args!("line {line}")))?;
        }
    }
    let highest =
        |end: fn(&(u32, u32)) -> u32| edges.iter().map(end).max().map_or(0, |top| top as usize + 1);
    let sides =
        if counts.is_some() { limits } else { [highest(|edge| edge.0), highest(|edge| edge.1)] };
    if let Some([promised, ..]) = counts.filter(|counts| counts[0] > edges.len() as u64) {
        bail!(
            "{promised} edges are promised, but there are {}; is the file cut short?",
            edges.len()
        );
    }
    if kind == "bip" {
        return two_sides(sides, edges);
    }
    let vertices = sides[0].max(sides[1]);
    let graph = Multigraph { vertices, edges, directed: kind == "asym", names: Names::FromOne };
    Ok(Listing { arrows: false, ..Listing::new(graph) })
}
