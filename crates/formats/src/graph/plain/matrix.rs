//! Adjacency matrices. The rows and columns may have labels, or the size may come first.

use std::borrow::Cow;

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Multigraph, Names};

use super::fields::{Fields, Sheet, real, whole};
use crate::graph::Listing;
use crate::graph::builder::push_edge;
use crate::graph::declared::from_labels;

struct Matrix {
    listing: Listing,
    /// Whether the rows have labels, which are those of the columns.
    has_row_labels: bool,
    has_header: bool,
    has_weights: bool,
    has_diagonal: bool,
}

pub(super) fn read(sheet: &Sheet) -> Result<Listing> {
    parse(&sheet.rows).map(|matrix| matrix.listing)
}

/// A matrix and whether it is sure. Three columns of numbers may as well be edges with weights.
pub(super) fn recognize(sheet: &Sheet) -> Option<(Listing, bool)> {
    // A title is a line of words that does not fit.
    let is_title =
        |row: &&Fields| row.numbers().is_none() && row.words.iter().all(|w| w.len() != 1);
    let titles = sheet.rows.iter().take(4).take_while(is_title).count();
    let (skipped, matrix) =
        (0..=titles).find_map(|skip| Some((skip, parse(&sheet.rows[skip..]).ok()?)))?;
    let Matrix { listing, has_row_labels, has_header, has_weights, has_diagonal } = matrix;
    let size = listing.graph.vertices;
    let is_sure = match size {
        _ if has_row_labels && (size > 3 || size > 1 && !(has_weights && has_diagonal)) => true,
        ..2 => return None,
        2 if has_header || has_diagonal || skipped > 0 => return None,
        _ if has_weights && has_diagonal => return None,
        _ => size > 3 || size == 3 && !has_weights,
    };
    let remark = (skipped > 0).then(|| "first line taken as a title".into());
    Some((listing.with_remark(remark), is_sure))
}

/// A row's entries. Those of zeros and ones need nothing between them.
fn entries<'a>(row: &'a Fields, size: usize) -> Cow<'a, [Cow<'a, str>]> {
    match &row.words[..] {
        [word]
            if size > 2 && word.len() == size && word.bytes().all(|byte| b"01".contains(&byte)) =>
        {
            (0..size).map(|at| Cow::from(&word[at..=at])).collect()
        }
        words => words.into(),
    }
}

fn parse(rows: &[Fields]) -> Result<Matrix> {
    let Some((first, below)) = rows.split_first() else { bail!("the matrix has no rows") };
    let has_size = matches!(first.numbers().as_deref(), Some([size] | [size, _]) if *size == below.len() as u64)
        && first.words.iter().all(|word| whole(word) == Some(below.len() as u64))
        && below.len() > 2;
    // The labels of the columns may follow an empty or named corner.
    let labels =
        first.words.len().checked_sub(below.len()).filter(|&corner| corner < 2 && !has_size);
    let labels = labels.map(|corner| &first.words[corner..]).filter(|labels| !labels.is_empty());
    let has_row_labels = labels.is_some_and(|labels| {
        labels.iter().zip(below).all(|(label, row)| label == row.word(0))
            && (first.word(0).is_empty()
                || first.words.len() == below.len()
                || real(first.word(0)).is_none())
            && below.iter().any(|row| row.words.len() > below.len() || first.word(0).is_empty())
    });
    let labels = labels.filter(|labels| has_row_labels || labels.len() == first.words.len());
    let body = if has_size || labels.is_some() { below } else { rows };
    let size = Graph::check_size(body.len() as u64)?;
    let names = match labels {
        None => Names::FromZero,
        Some(labels) => match from_labels(labels.iter().map(|label| Some(label.to_string()))) {
            // Other numbers above the rows are more likely a row themselves.
            Some(Names::Listed(_))
                if !has_row_labels && labels.iter().any(|l| real(l).is_some()) =>
            {
                bail!("line {}: the matrix has {} rows and {size} columns", first.line, size + 1)
            }
            Some(names) => names,
            None => {
                bail!("line {}: the matrix is not square, or two columns have one name", first.line)
            }
        },
    };
    let (mut edges, mut has_weights) = (Vec::new(), false);
    for (from, row) in body.iter().enumerate() {
        let entries = entries(row, size);
        let entries = &entries[usize::from(has_row_labels)..];
        // A spreadsheet with labels may leave the zeros empty.
        if row.arrow.is_some() || entries.len() > size || entries.len() < size && !has_row_labels {
            bail!("line {}: {} entries, but the matrix has {size} rows", row.line, entries.len());
        }
        for (to, entry) in entries.iter().enumerate() {
            let value = match &**entry {
                "" | "False" | "FALSE" | "false" => 0.0,
                "True" | "TRUE" | "true" => 1.0,
                _ if let Some(value) = real(entry).filter(|value| value.is_finite()) => value,
                _ => bail!("line {}: {} is not an entry of a matrix", row.line, excerpt(entry)),
            };
            if value != 0.0 {
                push_edge(&mut edges, (from as u32, to as u32))?;
                has_weights |= value != 1.0;
            }
        }
    }
    let has_diagonal = edges.iter().any(|(a, b)| a == b);
    let listing = Listing::new(Multigraph { vertices: size, edges, directed: true, names });
    let remark = has_weights.then(|| "every entry other than 0 read as one edge".into());
    let listing = listing.undirected_if_symmetric().with_remark(remark);
    Ok(Matrix { listing, has_row_labels, has_header: labels.is_some(), has_weights, has_diagonal })
}
