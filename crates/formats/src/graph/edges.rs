//! One graph as a list of edges, a line each, or as an adjacency matrix.

use ludograph_base::{Result, bail, excerpt};
use ludograph_graph::{Graph, Multigraph};

use super::builder::Builder;
use super::{Listing, join_remarks};
use crate::input::Table;

const HEADERS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["tail", "head"],
    ["start", "end"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

/// A line's fields, and whether it drew an arrow or a line between the first two.
pub(crate) struct Fields<'a> {
    pub(crate) line: usize,
    pub(crate) words: Vec<std::borrow::Cow<'a, str>>,
    arrow: Option<bool>,
}

/// The lines that hold anything, split at the file's delimiter or else at spaces.
pub(crate) fn split_lines(text: &str) -> Result<Vec<Fields<'_>>> {
    let blank = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;|".contains(c));
    let comment =
        |line: &str| line.trim_start().starts_with(['#', '%']) || line.starts_with("sep=");
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !blank(line) && !comment(line));
    let delimiter =
        lines.clone().take(100).find_map(|(_, line)| Table::delimiter_of(bare(line).as_bytes()));
    let fields = |(number, line)| {
        split(number, line, delimiter.map(char::from))
            .map_err(|error| error.at(format_args!("line {number}")))
    };
    lines.map(fields).collect()
}

/// With `certain`, the user has named the format, and the first line is not second-guessed.
pub(super) fn read(text: &str, certain: bool) -> Result<Listing> {
    let rows = split_lines(text)?;
    if !certain && let Some(matrix) = matrix(&rows)? {
        return Ok(matrix);
    }
    if !certain && starts_with_counts(&rows) {
        bail!(
            "line {}: is this an edge, or the counts of vertices and edges? \
            Delete it, or pass --input-format edges",
            rows[0].line
        );
    }
    let header = header(&rows);
    let body = &rows[usize::from(header.is_some())..];
    let [from, to] = header.unwrap_or([0, 1]);
    let width = body.iter().map(|row| row.words.len()).find(|&width| width > 1);
    let (mut builder, mut alone) = (Builder::default(), Vec::new());
    for row in body {
        let mut add = || {
            let word = |column: usize| row.words.get(column).map_or("", |word| word);
            let weight_only =
                row.words.len() == 2 || row.words.len() == 3 && word(2).parse::<f64>().is_ok();
            if word(to).is_empty() && (header.is_some() || row.words.len() == 1) {
                return builder.vertex(word(from)).map(|vertex| alone.push((vertex, row)));
            }
            let holds_edge =
                |word: &str| word.ends_with(':') || word.contains("->") || word.contains(" -- ");
            if header.is_none() && holds_edge(word(from)) {
                bail!("{} begins a list of neighbours; write one edge a line", excerpt(word(from)));
            }
            if header.is_none() && !(weight_only && Some(row.words.len()) == width) {
                bail!(
                    "expected two vertices, and a weight on every line or none, not {}",
                    excerpt(&row.words.join(" "))
                );
            }
            row.arrow.map_or(Ok(()), |arrow| builder.mark(arrow))?;
            builder.edge(word(from), word(to))
        };
        add().map_err(|error| error.at(format_args!("line {}", row.line)))?;
    }
    let guessed = header.is_some() && named_columns(&rows[0]).is_none();
    // A title or a total would be read as such a vertex, so the first is shown.
    let joined = builder.joined();
    let stray = alone.iter().find(|(vertex, _)| !joined[*vertex as usize]).map(|(_, row)| {
        format!("line {}: {} read as a vertex without edges", row.line, excerpt(&row.words[from]))
    });
    let guessed = guessed.then(|| "first line taken as a header".into());
    Ok(Listing {
        remark: join_remarks([guessed, stray, builder.near_namesakes()]),
        ..builder.finish()
    })
}

/// Without a comment, the dictionary that NetworkX writes, or the brackets of `(1, 2),`.
fn bare(line: &str) -> &str {
    let starts = [" {", "\t{", ",{", " # "].into_iter().filter_map(|start| line.find(start));
    let line = line[..starts.min().unwrap_or(line.len())].trim_end().trim_end_matches(';');
    let inner = line
        .trim_start()
        .strip_prefix('(')
        .and_then(|line| line.trim_end_matches(',').strip_suffix(')'));
    inner.filter(|inner| !inner.contains(['(', ')'])).unwrap_or(line)
}

/// The ends of an edge drawn as `a->b`, `a>b`, `a--b`, `a - b` or, between numbers, `1-2`.
pub(super) fn drawn(text: &str) -> Option<(&str, &str, bool)> {
    let marks =
        [("<->", false), ("->", true), ("→", true), (">", true), ("--", false), (" - ", false)];
    let marked =
        marks.iter().find_map(|&(mark, arrow)| text.split_once(mark).map(|(a, b)| (a, b, arrow)));
    let numbers = text.split_once('-').filter(|(a, b)| is_number(a) && is_number(b));
    marked.or(numbers.map(|(a, b)| (a, b, false))).map(|(a, b, arrow)| (a.trim(), b.trim(), arrow))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn split(number: usize, line: &str, delimiter: Option<char>) -> Result<Fields<'_>> {
    let mut rest = bare(line);
    let mut fields = Fields { line: number, words: Vec::new(), arrow: None };
    let delimiter = delimiter.filter(|&delimiter| rest.contains(delimiter));
    if let Some((from, to, arrow)) =
        drawn(rest.trim()).filter(|_| delimiter.is_none_or(|d| d == '\t'))
    {
        if drawn(to).is_some() || is_number(from) && to.contains(' ') {
            bail!("expected one edge and nothing more, not {}", excerpt(line));
        }
        fields.words = [from, to].map(|name| name.trim_matches('"').into()).into();
        return Ok(Fields { arrow: Some(arrow), ..fields });
    }
    let parts = |character: char| {
        delimiter.map_or(character.is_whitespace(), |delimiter| character == delimiter)
    };
    while !rest.is_empty() {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() && Some(c) != delimiter);
        let mut quoted = false;
        let end = rest.find(|character| {
            quoted ^= character == '"';
            !quoted && parts(character)
        });
        if quoted {
            bail!("no closing quote in {}", excerpt(line));
        }
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        let inner = word.trim().strip_prefix('"').and_then(|word| word.strip_suffix('"'));
        fields
            .words
            .push(inner.map_or(word.trim().into(), |inner| inner.replace("\"\"", "\"").into()));
        rest = after.strip_prefix(parts).unwrap_or(after);
    }
    while fields.words.pop_if(|word| word.is_empty()).is_some() {}
    if fields.words.is_empty() {
        bail!("a vertex has no name");
    }
    Ok(fields)
}

fn named_columns(first: &Fields) -> Option<[usize; 2]> {
    let find = |name: &str| first.words.iter().position(|word| word.eq_ignore_ascii_case(name));
    HEADERS.iter().find_map(|[from, to]| Some([find(from)?, find(to)?]))
}

/// The columns of the two ends, if the first row names columns: by a usual pair of names, or by
/// being words above numbers.
fn header(rows: &[Fields]) -> Option<[usize; 2]> {
    let (first, rest) =
        rows.split_first().filter(|(first, _)| first.arrow.is_none() && first.words.len() > 1)?;
    let mut names_below = rest.iter().flat_map(|row| row.words.iter().take(2));
    if let Some(columns) = named_columns(first) {
        // Vertices too may be called `start` or `node1`.
        let repeated = rest.iter().all(|row| row.words != first.words)
            && names_below.any(|name| first.words.contains(name));
        return (!repeated).then_some(columns);
    }
    let words_above = first.words.iter().all(|word| !word.is_empty() && !is_number(word));
    (words_above && !rest.is_empty() && names_below.all(|name| is_number(name))).then_some([0, 1])
}

/// Whether the first line could be `VERTICES EDGES`, or a count of either.
fn starts_with_counts(rows: &[Fields]) -> bool {
    let numbers = |row: &Fields| {
        row.words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>()
    };
    let Some((first, rest)) =
        rows.split_first().filter(|(first, rest)| first.arrow.is_none() && !rest.is_empty())
    else {
        return false;
    };
    let within = |most: usize| {
        rest.iter().all(|row| {
            numbers(row).is_some_and(|ends| ends.len() > 1 && ends[0].max(ends[1]) <= most)
        })
    };
    match numbers(first).as_deref() {
        Some(&[vertices, edges]) => edges == rest.len() && within(vertices),
        Some(&[count]) => within(count) || count == rest.len() && within(usize::MAX),
        _ => false,
    }
}

/// A square of zeros and ones, from 3 by 3 up.
fn matrix(rows: &[Fields]) -> Result<Option<Listing>> {
    let size = rows.len();
    let fits = |row: &Fields| {
        row.words.len() == size && row.words.iter().all(|word| word == "0" || word == "1")
    };
    if size < 3 || !rows.iter().all(fits) {
        return Ok(None);
    }
    Graph::check_size(size as u64)?;
    let set = |(a, b): (usize, usize)| rows[a].words[b] == "1";
    let arcs = (0..size).flat_map(|a| (0..size).map(move |b| (a, b))).filter(|&arc| set(arc));
    let mut graph = Multigraph::from_arcs(size, arcs.clone())?;
    if arcs.clone().all(|(a, b)| set((b, a))) {
        graph.directed = false;
        graph.drop_repeats();
    }
    Ok(Some(Listing::new(graph)))
}
