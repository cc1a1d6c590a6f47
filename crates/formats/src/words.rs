//! Lists of names for Geography: one a line, or a column of a table.

use ludograph_base::{Result, bail};
use ludograph_games::geography::Words;

use crate::document::{id_and_ending, one_record, read_list};
use crate::input::{Reader, Records, Source, Table, Text, is_content, listed, to_text};

/// The usual names of the column, the likeliest first.
const COLUMNS: [&str; 10] =
    ["name", "names", "word", "words", "city", "capital", "town", "place", "country", "state"];
/// Of several such columns, only the first few of `COLUMNS` are taken without being asked for.
const PLAIN_COLUMNS: usize = 4;
/// How many lines may stand above the header.
const TITLE_LINES: usize = 4;

/// Reads a source as one list, with the name of its file.
pub fn open(source: Source, column: Option<&str>) -> Result<Box<dyn Reader<(String, Words)>>> {
    let (id, ending) = id_and_ending(&source.name);
    let text = read_list(source)?;
    let names = names(text, column, ["csv", "tsv"].contains(&&*ending))?;
    Ok(one_record(Some(Words::parse(&names).map(|words| (id.clone(), words))), &id))
}

/// The names, one a line.
fn names(text: String, chosen: Option<&str>, is_named_as_table: bool) -> Result<String> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| is_content(line.as_bytes()));
    let has_fields = |line: &str| Table::delimiter_of(line.as_bytes()).is_some();
    let is_header = |line: &str| {
        let mut fields =
            line.split([',', ';', '\t', '|']).map(|field| field.trim_matches([' ', '"']));
        let is_sought = |field: &str| {
            chosen
                .map_or(&COLUMNS[..], |_| &[])
                .iter()
                .chain(&chosen)
                .any(|name| name.eq_ignore_ascii_case(field))
        };
        // In a plain list, `city` alone is one of the words.
        (is_named_as_table || chosen.is_some() || has_fields(line)) && fields.any(is_sought)
    };
    let near_top = lines().take(1 + TITLE_LINES).enumerate();
    let mut headers =
        near_top.filter(|(place, (_, line))| is_header(line) && (*place == 0 || has_fields(line)));
    let header = headers.next().map(|(_, (number, _))| number);
    // A name such as `Washington, D.C.` may have a comma, but not every name of a list.
    let is_table = lines().count() > 1 && lines().all(|(_, line)| has_fields(line));
    if header.is_none() && chosen.is_none() && !is_table {
        if let [(number, only)] = lines().take(2).collect::<Vec<_>>()[..]
            && only.matches([',', ';', '\t']).count() > 1
        {
            bail!("line {number}: the only line holds a whole list; put one name on each line");
        }
        return Ok(text);
    }
    let mut lines = Text::from_utf8(text.clone().into());
    lines.skip_to(header.unwrap_or(0))?;
    let mut table = Table::new(lines)?;
    let is_unquoted_list =
        table.sample().iter().all(|row| row.iter().skip(1).all(|field| field.trim().is_empty()));
    if header.is_some() {
        table.take_header()?;
    }
    let known: Vec<_> = COLUMNS.iter().map(|name| table.find(name)).collect();
    let column = match (chosen, known.iter().flatten().collect::<Vec<_>>().as_slice()) {
        (Some(chosen), _) => table.chosen(chosen)?,
        (None, _) if let Some(&column) = known[..PLAIN_COLUMNS].iter().flatten().next() => column,
        (None, [only]) => **only,
        (None, []) if is_unquoted_list => 0,
        _ => bail!(
            "this is a table, whose first row is {}; choose the names with --column, by name or number",
            listed(if header.is_some() { table.given_names() } else { table.first_row() })
        ),
    };
    let mut reader =
        table.reader(&[], move |row| Ok(to_text(row.get(column)).replace(['\r', '\n'], " ")));
    let mut records = Records::new(false);
    while let Some(chunk) = reader.read(1 << 12)? {
        chunk.parse(&mut records);
    }
    match records.faults.into_iter().next() {
        Some((_, fault)) => Err(fault.cause),
        None => Ok(records.good.join("\n")),
    }
}

#[test]
fn a_table_gives_its_column_of_names_or_asks_for_it() {
    let read =
        |text: &str, column, is_csv| names(text.into(), column, is_csv).map_err(|e| e.to_string());
    for (text, column, is_csv, expected) in [
        ("Oslo\nWashington, D.C.\n", None, true, "Oslo\nWashington, D.C.\n"),
        ("city\nyak\n", None, false, "city\nyak\n"),
        ("City\nOslo\n", None, true, "Oslo"),
        (
            "country;Name\nPeru;Lima\n;\nUSA;\"Washington; D.C.\"",
            None,
            false,
            "Lima\nWashington; D.C.",
        ),
        ("Capitals,\nrank,capital\n1,Lima\n", None, true, "Lima"),
        ("city,country\nLima,Peru\n", Some("country"), true, "Peru"),
        ("Lima,Peru\nOslo,Norway\n", Some("1"), true, "Lima\nOslo"),
        ("Lima,\nOslo,\n", None, false, "Lima\nOslo"),
    ] {
        assert_eq!(read(text, column, is_csv).as_deref(), Ok(expected), "{text}");
    }
    for text in ["city,country\nLima,Peru\n", "Lima,Peru\nOslo,Norway\n"] {
        assert!(read(text, None, true).unwrap_err().contains("--column"), "{text}");
    }
    assert!(read("Oslo, Ottawa, Athens\n", None, false).unwrap_err().contains("on each line"));
}
