//! Tells the titles and the header of a list of edges from its first edges.
//!
//! A row whose names are vertices further down is never a header. Any other row near the top is
//! one if it has the usual names for two ends, words above numbers, or words such as `name`.

use ludograph_base::{Result, bail};

use super::fields::{Fields, is_number, real, whole};

/// How many rows the titles and the header may take.
const MAX_ROWS: usize = 6;

/// Names that leave no doubt, and so need no remark.
const USUAL_ENDS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["tail", "head"],
    ["start", "end"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

/// What tells two names apart that are otherwise the same, as in `from_id` and `to_id`.
const PAIRED: &str = "source/target from/to src/dst src/dest src/tgt src/trg tail/head start/end \
    source/destination source/dest source/sink origin/destination origin/dest parent/child \
    sender/receiver sender/recipient follower/followee follower/followed citing/cited ego/alter \
    first/second left/right one/two row/col row/column 1/2 0/1 a/b u/v x/y i/j";

/// Words that name a column more often than a vertex.
const COLUMN_WORDS: &str = "actor airport author borders category character child city column \
    country dest destination edge edges end friend from gene id index item key label link member \
    name neighbor neighbour node nodes origin page parent person player protein region source \
    start state station target to town user value vertex vertices weight word";

/// What is known of the text apart from its content.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Told {
    Nothing,
    /// The file's ending says that it is a list of edges.
    Ending,
    /// The user says so.
    Edges,
    /// The user says that the edges are below a header.
    Header,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// It names columns, but nothing says that they are the ends of edges.
    Columns,
    /// Two of its names are a pair.
    Paired,
    Usual,
}

pub(super) struct Header {
    /// The row that names the columns.
    pub(super) row: usize,
    /// The first row below the titles and headers.
    pub(super) body: usize,
    pub(super) ends: [usize; 2],
    pub(super) evidence: Evidence,
}

pub(super) fn find(rows: &[Fields], told: Told) -> Result<Option<Header>> {
    let mut found: Option<Header> = None;
    for (place, row) in rows.iter().enumerate().take(MAX_ROWS) {
        let below = &rows[place + 1..];
        match judge(row, below, told) {
            Some((ends, evidence)) if found.as_ref().is_none_or(|old| old.evidence <= evidence) => {
                found = Some(Header { row: place, body: place + 1, ends, evidence });
            }
            // A second row of the header, such as one of units, comes straight after the first.
            Some(_) if let Some(header) = found.as_mut().filter(|header| header.body == place) => {
                header.body += 1;
            }
            None if found.is_none() && may_be_title(row, below) => {}
            _ => break,
        }
    }
    match (&found, rows.first()) {
        (None, Some(first)) if told == Told::Header => {
            if first.numbers().is_some()
                || first.arrow.is_some()
                || recurs(first, [0, 1], &rows[1..])
            {
                bail!("line {}: expected a header, not the edge {}", first.line, first.quoted());
            }
            Ok(Some(Header { row: 0, body: 1, ends: [0, 1], evidence: Evidence::Paired }))
        }
        _ => Ok(found),
    }
}

/// The number of rows of words above edges that are all between numbers.
pub(super) fn titles_above_numbers(rows: &[Fields]) -> usize {
    let is_numeric = |row: &Fields| row.words.iter().take(2).all(|word| whole(word).is_some());
    let is_title = |row: &Fields| row.words.len() != 2 && !is_numeric(row);
    let titles = rows.iter().take(MAX_ROWS).take_while(|row| is_title(row)).count();
    let (above, below) = rows.split_at(titles);
    // `s 1 0.5` has a weight, and so may be an edge from a vertex with a name.
    let is_edge = |row: &Fields| row.words.len() == 3 && real(row.word(2)).is_some();
    let is_sound = below.len() > 1 && below.iter().all(is_numeric) && !above.iter().any(is_edge);
    if is_sound { titles } else { 0 }
}

/// The columns of the two ends, if `row` names columns.
fn judge(row: &Fields, below: &[Fields], told: Told) -> Option<([usize; 2], Evidence)> {
    if row.arrow.is_some() || row.has_data || row.words.len() < 2 {
        return None;
    }
    if let Some(ends) = usual_columns(row) {
        // Vertices too may be called `start` or `node1`.
        let is_edge = recurs(row, ends, below) || is_like_the_rest(row, ends, below);
        return (!is_edge).then_some((ends, Evidence::Usual));
    }
    // pandas and R leave the column of row numbers without a name.
    let first = usize::from(row.word(0).is_empty() && row.words.len() > 2);
    // Columns that were given no names are numbered by pandas.
    if row.words == ["", "0", "1"] || row.words == ["", "0", "1", "2"] {
        return Some(([1, 2], Evidence::Paired));
    }
    let paired = paired_columns(row).filter(|&ends| {
        // Names such as `left_arm` and `right_arm` may come in pairs all the way down.
        let is_paired = |other: &Fields| {
            other.words != row.words
                && other.word(ends[0]).len() > 3
                && paired_columns(other) == Some(ends)
        };
        let has_edges = below.iter().any(|other| other.words.len() > 1);
        let name = row.word(ends[0]);
        let is_word = name.starts_with(char::is_alphabetic);
        (has_edges && (is_word || name.len() == 1) || is_word && name.len() > 3)
            && !below.iter().skip(1).take(20).any(is_paired)
    });
    let ends = paired.unwrap_or([first, first + 1]);
    if recurs(row, ends, below) || is_like_the_rest(row, ends, below) {
        return None;
    }
    // The next row may be a second row of the header, and a later one the header of another file.
    let is_data = |other: &&Fields| other.words != row.words && usual_columns(other).is_none();
    let data = || below.iter().skip(1).chain(below.last()).filter(is_data);
    let is_above_numbers = |column: usize| {
        let values = || data().map(|other| other.word(column)).filter(|word| !word.is_empty());
        let name = row.word(column);
        !name.is_empty()
            && real(name).is_none()
            && values().next().is_some()
            && values().all(|word| real(word).is_some())
    };
    let has_number = ends.iter().any(|&end| real(row.word(end)).is_some());
    let is_column_word = |&end: &usize| {
        parts(row.word(end)).iter().any(|part| COLUMN_WORDS.split(' ').any(|word| word == part))
    };
    let is_generic = || match told {
        Told::Edges | Told::Ending => false,
        // Among names such as `New Town` and `Old Station`, such a word says nothing.
        _ => ends.iter().all(is_column_word) && !below.is_empty(),
    };
    match () {
        _ if paired.is_some() => Some((ends, Evidence::Paired)),
        _ if has_number => None,
        _ if ends.iter().all(|&end| is_above_numbers(end)) => Some((ends, Evidence::Columns)),
        _ if (1..row.words.len().min(64)).any(is_above_numbers) && told != Told::Edges => {
            Some((ends, Evidence::Columns))
        }
        _ => is_generic().then_some((ends, Evidence::Columns)),
    }
}

/// Whether a name of `row` is a vertex below it. The header of a second file does not count.
pub(super) fn recurs(row: &Fields, ends: [usize; 2], below: &[Fields]) -> bool {
    let names = ends.map(|end| row.word(end));
    let is_own = |word: &str| !word.is_empty() && names.contains(&word);
    let has_own = |other: &Fields| ends.iter().any(|&end| is_own(other.word(end)));
    below.iter().any(|other| has_own(other) && other.words != row.words)
}

/// Whether the names of `row` are built like those below: a single letter, a number, or one stem
/// with a number.
pub(super) fn is_like_the_rest(row: &Fields, ends: [usize; 2], below: &[Fields]) -> bool {
    let pattern = |word: &str| {
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        match word.chars().count() {
            _ if whole(word).is_some() => Some("0".into()),
            1 => Some(if word.starts_with(char::is_uppercase) { "A" } else { "a" }.into()),
            _ if stem.len() < word.len() && stem.chars().count() == 1 => Some("a0".into()),
            _ if stem.len() < word.len() => Some(format!("{stem}0")),
            _ => None,
        }
    };
    let others = || below.iter().filter(|other| other.words != row.words).take(100);
    ends.iter().all(|&end| {
        let own: Option<String> = pattern(row.word(end));
        let is_alike = |other: &Fields| ends.iter().any(|&end| pattern(other.word(end)) == own);
        own.is_some() && others().any(is_alike)
    })
}

fn may_be_title(row: &Fields, below: &[Fields]) -> bool {
    // A title fills one cell. With spaces for a delimiter, it seldom has as many words as a row.
    let is_one_cell = row.words.iter().filter(|word| !word.is_empty()).count() == 1;
    let is_numeric = |row: &Fields| row.words.iter().take(2).all(|word| whole(word).is_some());
    let is_unlike_a_row = is_one_cell
        || row.lacks_delimiter
        || below.last().is_some_and(|last| {
            last.words.len() != row.words.len() || is_numeric(last) || row.word(0).ends_with(':')
        });
    is_unlike_a_row
        && !is_numeric(row)
        && !row.has_data
        && !row.words.iter().take(2).any(|word| {
            !is_number(word)
                && below.iter().any(|other| other.words.iter().take(2).any(|o| o == word))
        })
}

fn usual_columns(row: &Fields) -> Option<[usize; 2]> {
    let column = |name: &str| row.words.iter().position(|word| word.eq_ignore_ascii_case(name));
    USUAL_ENDS.iter().find_map(|[from, to]| Some([column(from)?, column(to)?]))
}

/// The first two columns whose names differ only by a pair such as `1` and `2`.
fn paired_columns(row: &Fields) -> Option<[usize; 2]> {
    let names: Vec<_> = row.words.iter().take(16).map(|word| parts(word)).collect();
    let is_pair = |&[a, b]: &[usize; 2]| {
        let mut differing = names[a].iter().zip(&names[b]).filter(|(one, other)| one != other);
        match (differing.next(), differing.next()) {
            (Some((one, other)), None) if names[a].len() == names[b].len() => {
                PAIRED.split(' ').any(|pair| pair.split_once('/') == Some((one, other)))
            }
            _ => false,
        }
    };
    (0..names.len()).flat_map(|a| (0..names.len()).map(move |b| [a, b])).find(is_pair)
}

/// The words and numbers in a name, in lower case: `FromNode_1` gives `from`, `node` and `1`.
fn parts(name: &str) -> Vec<String> {
    let (mut parts, mut last) = (Vec::<String>::new(), ' ');
    for character in name.chars().take(64) {
        let begins = !last.is_alphanumeric()
            || last.is_numeric() != character.is_numeric()
            || last.is_lowercase() && character.is_uppercase();
        if character.is_alphanumeric() {
            parts.extend(begins.then(String::new));
            parts.last_mut().into_iter().for_each(|part| part.extend(character.to_lowercase()));
        }
        last = character;
    }
    parts
}
