//! Workbooks, Parquet and Arrow. A table there is read as it would be from CSV.

use ludograph_base::{Result, bail};

use super::{Hints, Record, rows};
use crate::document::WHOLE_LIMIT;
use crate::input::{Reader, Records, Source, Table, listed, to_text};

pub(super) enum Opened {
    /// A table with a graph in each row.
    Rows(Box<dyn Reader<Record>>),
    /// Any other table as CSV, or a source that was no table.
    Text(Source),
}

pub(super) fn open(source: Source, hints: &Hints) -> Result<Opened> {
    let name = source.name.clone();
    let table = match () {
        _ if source.is_workbook() => {
            return Source::from_bytes(&name, sheet(source)?).map(Opened::Text);
        }
        _ if source.is_parquet() => Table::parquet(source)?,
        _ if source.is_arrow() => Table::arrow(source)?,
        _ => return Ok(Opened::Text(source)),
    };
    if hints.column.is_some() || rows::usual_column(&table).is_some() {
        return rows::from_table(table, hints.column.as_deref()).map(Opened::Rows);
    }
    Source::from_bytes(&name, csv(table)?).map(Opened::Text)
}

fn sheet(source: Source) -> Result<Vec<u8>> {
    let mut sheets = source.into_sheets()?;
    sheets.retain(|sheet| !sheet.is_hidden);
    if sheets.len() != 1 {
        let names = listed(sheets.iter().map(|sheet| &sheet.name));
        bail!("the workbook's sheets are {names}; save the one with the graph as CSV");
    }
    Ok(sheets.remove(0).csv)
}

fn csv(table: Table) -> Result<String> {
    fn line(fields: impl Iterator<Item = impl AsRef<str>>) -> String {
        let quoted = fields.map(|field| format!("\"{}\"", field.as_ref().replace('"', "\"\"")));
        quoted.collect::<Vec<_>>().join(",") + "\n"
    }
    let (mut text, width) = (line(table.names()), table.given_names().len());
    let all: Vec<_> = (0..width).collect();
    let mut reader =
        table.reader(&all, move |row| Ok(line((0..width).map(|at| to_text(row.get(at))))));
    while let Some(chunk) = reader.read(1 << 12)? {
        let mut records = Records::new(false);
        chunk.parse(&mut records);
        if let Some((_, fault)) = records.faults.into_iter().next() {
            return Err(fault.cause);
        }
        text.extend(records.good);
        if text.len() > WHOLE_LIMIT {
            bail!("longer than the limit of {} MB for one graph", WHOLE_LIMIT >> 20);
        }
    }
    Ok(text)
}
