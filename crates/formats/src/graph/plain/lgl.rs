//! The Large Graph Layout form, which igraph writes: `# name`, then a neighbour a line, each
//! perhaps with a weight.

use std::collections::HashSet;

use ludograph_base::{Result, bail, excerpt};

use super::fields::{drawn, real};
use crate::graph::Listing;
use crate::graph::builder::Builder;

enum Line<'a> {
    Vertex(&'a str),
    Neighbour { name: &'a str, has_weight: bool },
}

fn lines(text: &str) -> Result<Vec<Line<'_>>> {
    let mut lines = Vec::new();
    for (number, line) in
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    {
        let mut words = line.trim_start_matches('#').split_whitespace();
        lines.push(match (line.starts_with('#'), words.next(), words.next(), words.next()) {
            (true, Some(name), None, _) => Line::Vertex(name),
            (false, Some(name), weight, None)
                if !lines.is_empty() && weight.is_none_or(|w| real(w).is_some()) =>
            {
                Line::Neighbour { name, has_weight: weight.is_some() }
            }
            _ => bail!(
                "line {number}: expected `# name`, or below that a neighbour, not {}",
                excerpt(line)
            ),
        });
    }
    Ok(lines)
}

pub(super) fn read(text: &str) -> Result<Listing> {
    let (mut builder, mut from) = (Builder::default(), 0);
    builder.mark(false)?;
    for line in lines(text)? {
        match line {
            Line::Vertex(name) => from = builder.vertex(name)?,
            Line::Neighbour { name, .. } => {
                let to = builder.vertex(name)?;
                builder.join(from, to)?;
            }
        }
    }
    if builder.names().is_empty() {
        bail!("there is no vertex");
    }
    Ok(builder.finish())
}

/// Whether a name after `#` is a neighbour too, which a comment would hardly be.
pub(super) fn resembles(text: &str) -> bool {
    // The head of a file may stop in the middle of a line.
    let lines = lines(text.rsplit_once('\n').map_or(text, |(whole, _)| whole)).unwrap_or_default();
    let heads: HashSet<_> = lines
        .iter()
        .filter_map(|line| if let Line::Vertex(name) = line { Some(name) } else { None })
        .collect();
    lines.iter().any(|line| matches!(line, Line::Neighbour { name, .. } if heads.contains(name)))
}

/// A graph and whether it is sure. With weights, numbered neighbours look like edges.
pub(super) fn recognize(text: &str) -> Option<(Listing, bool)> {
    let lines = lines(text).ok()?;
    let are_words = lines.iter().all(|line| match line {
        Line::Neighbour { name, has_weight } => !has_weight || real(name).is_none(),
        Line::Vertex(_) => true,
    });
    let are_alike = |line: &Line| match line {
        Line::Vertex(name) => are_words || real(name).is_some(),
        Line::Neighbour { .. } => true,
    };
    // Below a comment of one word, `a,b` and `1-2` are edges.
    let is_edge = |line: &Line| matches!(line, Line::Neighbour { name, .. } if name.contains([',', ';', '|']) || drawn(name).is_some());
    if lines.iter().any(is_edge) {
        return None;
    }
    let resembles = resembles(text);
    (resembles || lines.iter().all(are_alike)).then_some((read(text).ok()?, resembles && are_words))
}
