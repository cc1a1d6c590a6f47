//! A list of edges, one a line. Almost any text has two words on a line, so the list must also
//! look like a graph: prose and tables of other things are refused.

use std::collections::HashSet;

use ludograph_base::{Error, Result, bail, excerpt};

use super::fields::{Fields, Sheet, is_hashtag, real, whole};
use super::header::{self, Evidence, Header, Told};
use crate::document::is_total;
use crate::graph::builder::Builder;
use crate::graph::{Listing, join_remarks};

/// The most columns in a list without a header. A wider table is more likely something else.
const MAX_COLUMNS: usize = 6;
/// The fewest cells of a Sudoku grid that could not as well be a user's number.
const GRID_CELLS: usize = 36;

/// The rows below the titles and the header.
struct Body<'a> {
    rows: Vec<&'a Fields<'a>>,
    ends: [usize; 2],
    header: Option<Header>,
    builder: Builder,
    degrees: Vec<usize>,
}

pub(super) fn read(sheet: &Sheet, told: Told) -> Result<Listing> {
    let header = header::find(&sheet.rows, told)?;
    let skipped = match &header {
        Some(header) => header.body,
        None if told == Told::Edges => 0,
        None => header::titles_above_numbers(&sheet.rows),
    };
    // Files that were joined repeat their header.
    let names = header.as_ref().map(|header| &sheet.rows[header.row].words);
    let rows = sheet.rows[skipped..].iter().filter(|row| Some(&row.words) != names).collect();
    let ends = header.as_ref().map_or([0, 1], |header| header.ends);
    let mut body = Body { rows, ends, header, builder: Builder::default(), degrees: Vec::new() };
    if body.rows.is_empty() && body.header.as_ref().is_some_and(|h| h.evidence != Evidence::Usual) {
        bail!("there are no edges below what looks like a header");
    }
    body.build()?;
    if body.header.is_none() {
        body.check_further_columns(told)?;
    }
    let mut apart = None;
    if matches!(told, Told::Nothing | Told::Ending) {
        body.check_is_no_matrix(sheet)?;
        body.check_is_a_graph()?;
        body.check_stray_rows(sheet)?;
        if told == Told::Nothing && skipped == 0 {
            apart = body.check_first_row(sheet)?;
        }
    }
    let passed = match (skipped, body.header.as_ref().map(|header| header.evidence)) {
        (0, _) | (1, Some(Evidence::Usual)) => None,
        (1, Some(_)) => Some("first line taken as a header".into()),
        (1, None) => Some("first line taken as a title".into()),
        (rows, _) => Some(format!("first {rows} lines taken as titles and headers")),
    };
    // A title or a total would be read as such a vertex, so the first is shown.
    let stray = body.rows.iter().find(|row| body.degrees_of(row) == [0, 0]).map(|row| {
        format!("line {}: {} read as a vertex without edges", row.line, excerpt(row.word(ends[0])))
    });
    let remark = join_remarks([passed, apart, stray, body.builder.near_namesakes()]);
    let mut listing = Listing { remark, ..body.builder.finish() };
    // Gephi's tables say of each edge whether it is directed.
    let kind =
        names.and_then(|names| names.iter().position(|name| name.eq_ignore_ascii_case("type")));
    let is_undirected = |row: &&Fields, kind| row.word(kind).eq_ignore_ascii_case("undirected");
    if kind.is_some_and(|kind| body.rows.iter().all(|row| is_undirected(row, kind))) {
        listing.graph.directed = false;
    }
    Ok(listing)
}

impl Body<'_> {
    fn build(&mut self) -> Result<()> {
        let (has_header, [from, to]) = (self.header.is_some(), self.ends);
        let width = self.width();
        for row in &self.rows {
            let mut add = || {
                if row.word(to).is_empty() && (has_header || row.words.len() == 1) {
                    return self.builder.cell(row.word(from)).map(drop);
                }
                let first = row.word(from);
                if !has_header
                    && (first.ends_with(':') || first.contains("->") || first.contains(" -- "))
                {
                    bail!("{} begins a list of neighbours; write one edge a line", excerpt(first));
                }
                if !has_header && row.words.len() != width {
                    bail!(
                        "expected two vertices, and as many columns on every line, not {}; \
                         for lists of neighbours, pass --input-format adjacency",
                        row.quoted()
                    );
                }
                row.arrow.map_or(Ok(()), |arrow| self.builder.mark(arrow))?;
                self.builder.edge(first, row.word(to))
            };
            add().map_err(|error| row.place(error))?;
        }
        self.degrees = self.builder.degrees();
        Ok(())
    }

    fn width(&self) -> usize {
        self.rows.iter().map(|row| row.words.len()).find(|&width| width > 1).unwrap_or(1)
    }

    fn vertex(&self, name: &str) -> Option<usize> {
        self.builder.find(&ludograph_graph::without_decimals(name)).map(|vertex| vertex as usize)
    }

    fn degrees_of(&self, row: &Fields) -> [usize; 2] {
        self.ends.map(|end| self.vertex(row.word(end)).map_or(0, |vertex| self.degrees[vertex]))
    }

    /// Whether the row's names are on no other edge.
    fn is_apart(&self, row: &Fields) -> bool {
        let own = usize::from(!row.word(self.ends[1]).is_empty());
        self.degrees_of(row) == [own, own]
    }

    /// Whether some vertex is in both columns.
    fn columns_meet(&self) -> bool {
        let tails: HashSet<_> = self.builder.edges().iter().map(|&(from, _)| from).collect();
        self.builder.edges().iter().any(|(from, to)| from != to && tails.contains(to))
    }

    /// Whether no name is twice in the first column, as in a table with a row for each thing.
    fn is_keyed(&self) -> bool {
        let mut seen = HashSet::new();
        self.builder.edges().iter().all(|&(from, _)| seen.insert(from))
    }

    /// A weight may follow each edge. Other columns need signs that the first two are edges.
    fn check_further_columns(&self, told: Told) -> Result<()> {
        let (width, mut rows) = (self.width(), self.rows.iter().filter(|row| row.words.len() > 1));
        let further =
            |row: &Fields| row.words[2..].iter().map(|word| real(word)).collect::<Vec<_>>();
        let Some(first) = rows.clone().next().filter(|_| width > 2) else { return Ok(()) };
        if width == 3 && rows.clone().all(|row| real(row.word(2)).is_some()) {
            return Ok(());
        }
        let names_a_vertex = |row: &&&Fields| {
            row.words[2..].iter().any(|word| real(word).is_none() && self.vertex(word).is_some())
        };
        let is_square = rows.clone().count() == width && !further(first).contains(&None);
        let is_measured =
            self.builder.names().iter().any(|name| whole(name).is_none() && real(name).is_some());
        let is_told = told == Told::Edges;
        let are_numbers = rows.clone().all(|row| !further(row).contains(&None));
        // Among numbers, any shared vertex will do. Words might be names with spaces in them.
        let is_linked =
            if are_numbers { !self.is_keyed() || self.columns_meet() } else { self.columns_meet() };
        let is_sound = is_told || width <= MAX_COLUMNS && !is_square && !is_measured && is_linked;
        let advice = match is_told {
            true => "do names have spaces?",
            false => "if this is a graph, pass --input-format edges, adjacency or matrix",
        };
        match rows.find(|row| !is_sound || row.has_data || names_a_vertex(row)) {
            None => Ok(()),
            Some(row) => Err(row.place(Error::new(format_args!(
                "expected two vertices and perhaps weights, not {}; {advice}",
                row.quoted()
            )))),
        }
    }

    /// A matrix that is not square, or whose labels do not match, would give a tiny graph.
    fn check_is_no_matrix(&self, sheet: &Sheet) -> Result<()> {
        let header = self.header.as_ref();
        if self.rows.len() < 3
            || self.width() < 3
            || header.is_some_and(|h| h.evidence == Evidence::Usual)
        {
            return Ok(());
        }
        let labels = sheet.rows[0]
            .words
            .iter()
            .filter(|word| word.len() < 100)
            .map(|word| word.to_lowercase());
        let labels: HashSet<_> = labels.filter(|_| header.is_some()).collect();
        let labelled = self.rows.iter().filter(|row| labels.contains(&row.word(0).to_lowercase()));
        let is_bit = |name: &String| name == "0" || name == "1";
        if self.builder.names().iter().all(is_bit)
            || labels.len() > 3 && 2 * labelled.count() > self.rows.len()
        {
            bail!(
                "line {}: this looks like a matrix, but it is not a square of numbers with the same \
                 labels on its rows and columns. If these are edges, pass --input-format edges",
                sheet.rows[0].line
            );
        }
        Ok(())
    }

    fn check_is_a_graph(&self) -> Result<()> {
        let evidence = self.header.as_ref().map(|header| header.evidence);
        let Some(first) = self.rows.first().filter(|_| evidence < Some(Evidence::Paired)) else {
            return Ok(());
        };
        let (names, shares_a_vertex) = (self.builder.names(), self.degrees.iter().any(|&d| d > 1));
        let is_grid = |name: &str| {
            name.len() >= if shares_a_vertex { GRID_CELLS } else { 16 }
                && name.len().isqrt().pow(2) == name.len()
                && name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        };
        let is_phrase = |name: &str| name.split_whitespace().nth(3).is_some();
        // Two full stops are those of initials, as in `Washington D.C.`
        let ends_sentence = |row: &Fields| {
            row.words
                .last()
                .is_some_and(|w| w.ends_with(['.', '!', '?']) && w.matches('.').count() != 2)
        };
        let sentences = self.rows.iter().filter(|row| ends_sentence(row)).count();
        let phrases =
            self.rows.iter().filter(|row| row.words.iter().take(2).any(|w| is_phrase(w))).count();
        let is_prose = match shares_a_vertex {
            true => 2 * sentences.min(phrases) > self.rows.len() && !self.columns_meet(),
            false => sentences + phrases > 0,
        };
        let is_table =
            evidence.is_some() && self.is_keyed() && (!self.columns_meet() || self.width() > 3);
        let flag = if evidence.is_some() { "edge-table" } else { "edges" };
        let kind = match () {
            _ if names.iter().any(|name| is_grid(name))
                || first.words.iter().any(|word| word.len() >= GRID_CELLS && is_grid(word)) =>
            {
                "Sudoku grids; use `ludograph sudoku`"
            }
            _ if is_prose && evidence.is_none() => "prose",
            _ if is_table => "a table with a row for each thing",
            _ => return Ok(()),
        };
        bail!(
            "line {}: not a graph: {} looks like {kind}. If these are edges, pass --input-format {flag}",
            first.line,
            first.quoted()
        )
    }

    /// Refuses the rows that may be edges, or may be comments, notes and totals.
    fn check_stray_rows(&self, sheet: &Sheet) -> Result<()> {
        let is_sum = |row: &Fields| is_total(row.word(0).as_bytes());
        let last = self.rows.last().filter(|row| is_sum(row) && real(row.word(1)).is_some());
        let last = last.filter(|row| self.degrees_of(row)[0] == 1 && self.rows.len() > 2);
        let is_note =
            |row: &&&Fields| row.lacks_delimiter && row.words.len() > 1 && self.is_apart(row);
        if let Some(row) = self.rows.iter().find(is_note).or(last) {
            bail!(
                "line {}: is {} an edge, or a note? Delete it, or pass --input-format edges",
                row.line,
                row.quoted()
            );
        }
        let Some(header) = self.header.as_ref().map(|header| &sheet.rows[header.row]) else {
            return Ok(());
        };
        // Below a header, `#go,chess` may be an edge. If `go` is a vertex, it is one left out.
        let lines =
            (1..).zip(sheet.text.lines()).skip(header.line).filter(|(_, line)| is_hashtag(line));
        for row in lines.filter_map(|(number, line)| sheet.split(number, line).ok()) {
            let name = row.word(0);
            let is_known = self.vertex(name).or(self.vertex(&name[1..])).is_some()
                || whole(&name[1..]).is_some();
            if !is_known
                && !row.lacks_delimiter
                && row.words.len() == header.words.len()
                && !name.contains(' ')
            {
                bail!(
                    "line {}: is {} a name, or does it begin a comment? Put the name in quotes, or a space after the #",
                    row.line,
                    excerpt(name)
                );
            }
        }
        Ok(())
    }

    /// A first row that has nothing to do with the others may be a title or a header. It is
    /// refused, or if it looks like them, kept with a remark.
    fn check_first_row(&self, sheet: &Sheet) -> Result<Option<String>> {
        let [first, _, _, ..] = self.rows[..] else { return Ok(None) };
        let below = &sheet.rows[1..];
        let is_numeric = |row: &Fields| row.words.iter().take(2).all(|word| whole(word).is_some());
        // `Graph 1` or `n 5` above numbers shares a name with the rest, but not its word.
        let is_label =
            |word: &str| whole(word).is_none() && (word.len() > 3 || word == "n" || word == "m");
        let is_caption = first.words.iter().take(2).any(|word| is_label(word))
            && below.iter().skip(1).all(is_numeric)
            && self.degrees_of(first).contains(&1);
        let apart = self.rows.iter().filter(|row| self.is_apart(row)).count();
        let has_weight = first.words.iter().skip(2).any(|word| real(word).is_some());
        let stands_out = self.is_apart(first)
            && !has_weight
            && 3 * apart <= self.rows.len()
            && !header::is_like_the_rest(first, [0, usize::from(first.words.len() > 1)], below);
        if first.has_data || first.arrow.is_some() || !is_caption && !stands_out {
            return Ok(None);
        }
        let shape = |word: &str| {
            (
                word.starts_with(char::is_uppercase),
                word.contains(|c: char| c.is_ascii_digit()),
                word.len() == 1,
            )
        };
        let shapes: HashSet<_> =
            below.iter().flat_map(|row| row.words.iter().take(2)).map(|w| shape(w)).collect();
        let blends_in = first.words.iter().take(2).all(|word| shapes.contains(&shape(word)));
        match first.words.len() {
            _ if is_caption || !blends_in || sheet.delimiter.is_some() => bail!(
                "line {}: is {} part of the graph, or a header or title? \
                 Pass --input-format edges to keep it, or --input-format edge-table to skip it",
                first.line,
                first.quoted()
            ),
            1 => Ok(None),
            _ => Ok(Some(format!(
                "line {}: {} read as an edge, not a header",
                first.line,
                first.quoted()
            ))),
        }
    }
}
