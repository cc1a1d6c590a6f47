//! Tells which form a text has, and opens it with that form's reader.

use ludograph_base::{Result, bail};

use super::{
    Format, Hints, LINE_LIMIT, Record, Want, blocks, forum, json, latex, line, rows, sheet, table,
    xml,
};
use crate::input::{Reader, Source, Table, Text, content_lines};

pub(super) fn open_text<T: Record>(
    mut source: Source,
    hints: &Hints,
    want: Want,
) -> Result<Box<dyn Reader<T>>> {
    let name = source.name.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let is_sdx = name.contains(".sdx");
    let is_csv =
        name.contains(".csv") || name.contains(".tsv") || hints.format == Some(Format::Csv);
    if let Some(encoding) = &hints.encoding {
        source = source.decode_from(encoding)?;
    }
    // These are the names that Spark, PyArrow and DuckDB give to the parts of a table.
    let is_part = name.starts_with("part") || name.starts_with("data_");
    let path = if is_part { source.name.clone() } else { String::new() };
    let open_table = |table: Table| table::open(table.with_partitions(&path), hints, want);

    let text = Text::new(source, LINE_LIMIT)?;
    if str::from_utf8(text.head()).is_err_and(|error| error.error_len().is_some()) {
        hints.note("not UTF-8, so taken to be Windows-1252; --encoding says otherwise");
    }
    if text.ends_in_mid_line() && text.head().ends_with("\u{fffd}".as_bytes()) {
        hints.note("the text ends in a broken character, so a byte may be lost or added");
    }
    let text = without_markup(text, hints, is_csv)?;
    let start = first_content(&text);
    let format = hints.format.filter(|&format| format != Format::Latex);
    let format = format.or(start.starts_with(b"<").then_some(Format::OpenSudoku));
    if format.is_none_or(|format| format == Format::Json)
        && let Some(layout) = json::detect(&text, start)
    {
        return open_table(layout.table(text, hints)?);
    }
    let names_column = hints.column.is_some() || hints.second_column.is_some();
    let sheet = || sheet::CsvLayout::find(&text, hints, is_csv);
    let rows = || rows::RowLayout::learn(&text, hints.shape);
    match format {
        Some(Format::OpenSudoku) => xml::open(text, hints, want),
        Some(Format::Json) => bail!("no puzzles in JSON were found"),
        Some(Format::Csv) => open_table(sheet().into_table(text, hints)?),
        Some(Format::Blocks) => blocks::open(rows(), text, hints, want, is_sdx),
        Some(Format::Sdx) => blocks::open(rows(), text, hints, want, true),
        Some(
            Format::Lines
            | Format::Latex
            | Format::Parquet
            | Format::Npy
            | Format::Arrow
            | Format::Workbook,
        ) => line::open(text, hints, want),
        None => {
            let sheet = sheet();
            let has_low_rows = || rows::may_be_rows_of_16(&text) && rows().has_low_rows;
            let has_rows = (!sheet.is_full_of_puzzles() || has_low_rows()) && rows().is_likely();
            let has_pairs = || !sheet.is_table_of_puzzles() && line::has_labelled_solutions(&text);
            if !names_column && (has_rows || has_pairs()) || line::alternates(&text) {
                blocks::open(rows(), text, hints, want, is_sdx)
            } else if names_column || sheet.is_regular() {
                open_table(sheet.into_table(text, hints)?)
            } else {
                line::open(text, hints, want)
            }
        }
    }
}

fn first_content(text: &Text) -> &[u8] {
    content_lines(text.head()).next().unwrap_or_default().trim_ascii_start()
}

/// A LaTeX document or a forum post as plain text. Markup in the fields of a table stays.
fn without_markup(text: Text, hints: &Hints, is_csv: bool) -> Result<Text> {
    let start = first_content(&text);
    let is_in_fields = || {
        matches!(start, [b'{' | b'[' | b'<', ..])
            || sheet::CsvLayout::find(&text, hints, is_csv).is_table_of_puzzles()
    };
    match hints.format {
        Some(Format::Latex) => latex::plain(text),
        Some(Format::Json | Format::OpenSudoku) => Ok(text),
        None if latex::is_latex(&text) && (start.starts_with(b"\\") || !is_in_fields()) => {
            latex::plain(text)
        }
        _ if forum::is_post(&text) && (forum::begins_marked(start) || !is_in_fields()) => {
            forum::unmarked(text)
        }
        _ => Ok(text),
    }
}
