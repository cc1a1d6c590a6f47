//! Matrix Market files, as SuiteSparse and SciPy write them. An entry other than 0 is an edge.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Multigraph, Names};

use super::Listing;
use super::builder::{push_edge, two_sides};
use super::cursor::{Cursor, number, vertex, words};

pub(super) fn next_graph(cursor: &mut Cursor) -> Result<Option<Listing>> {
    let Some(banner) = cursor.line(&[]) else { return Ok(None) };
    let lower = banner.trim_start_matches('%').to_ascii_lowercase();
    let ["matrixmarket", "matrix", layout @ ("coordinate" | "array"), field, symmetry] =
        words(&lower).collect::<Vec<_>>()[..]
    else {
        bail!(
            "expected a line such as `%%MatrixMarket matrix coordinate pattern symmetric`, not {}",
            excerpt(banner)
        );
    };
    let mut sizes = words(cursor.line(&['%']).unwrap_or_default());
    let rows = Graph::check_size(number(sizes.next(), "the number of rows")?)?;
    let columns = Graph::check_size(number(sizes.next(), "the number of columns")?)?;
    let is_general = symmetry == "general";
    if !is_general && rows != columns {
        bail!("a matrix of {rows} rows and {columns} columns cannot be {symmetry}");
    }
    let (mut edges, mut zeros) = (Vec::new(), 0);
    if layout == "coordinate" {
        let promised: u64 = number(sizes.next(), "the number of entries")?;
        for found in 0..promised {
            let Some(line) = cursor.line(&['%']) else {
                bail!(
                    "{promised} entries are promised, but there are {found}; is the file cut short?"
                );
            };
            let mut words = words(line);
            let entry = (vertex(words.next(), rows)?, vertex(words.next(), columns)?);
            match field == "pattern" || is_set(words)? {
                true => push_edge(&mut edges, entry)?,
                false => zeros += 1,
            }
        }
    } else {
        // An array goes down each column, and a symmetric one starts there from the diagonal.
        for column in 0..columns {
            let first =
                if is_general { 0 } else { column + usize::from(symmetry == "skew-symmetric") };
            for row in first..rows {
                if is_set(words(cursor.line(&['%']).unwrap_or_default()))? {
                    push_edge(&mut edges, (row as u32, column as u32))?;
                }
            }
        }
    }
    // Comments may end the file, and a banner begins the next matrix.
    let is_banner = |line: &str| line.starts_with("%%MatrixMarket");
    while let Some(line) = cursor.line_if(&[], |line| !is_banner(line)) {
        if !line.starts_with('%') {
            bail!("there are more entries than were promised");
        }
    }
    let graph = Multigraph { vertices: rows, edges, directed: is_general, names: Names::FromOne };
    let listing = match () {
        _ if rows != columns => two_sides([rows, columns], graph.edges)?,
        _ if is_general => Listing::new(graph).undirected_if_symmetric(),
        _ => Listing::new(graph),
    };
    Ok(Some(listing.with_remark((zeros > 0).then(|| format!("entries of 0 left out: {zeros}")))))
}

/// Whether a real or complex value is other than 0.
fn is_set<'a>(mut parts: impl Iterator<Item = &'a str>) -> Result<bool> {
    let real: f64 = number(parts.next(), "a value")?;
    Ok(real != 0.0 || number::<f64>(parts.next().or(Some("0")), "a value")? != 0.0)
}
