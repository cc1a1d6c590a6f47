//! Finding the puzzles in JSON, whatever a program wrapped them in.

use ludograph_base::{Result, bail};

use super::line::is_solution;
use super::marks::{Look, look, scan};
use super::names::is_puzzle_name;
use super::{Hints, prompt};
use crate::input::json::{
    Child, Columns, Framing, children, each_value, fields, sample, text_of, value_length,
};
use crate::input::{Table, Text, listed};

/// An object that holds the records cannot be streamed, so it is read whole, up to this size.
const DOCUMENT_LIMIT: usize = 256 << 20;
/// No grid is written longer, so longer values are not looked at as one.
const GRID_BYTES: usize = 64 << 10;
const WHOLE: Columns = Columns::Whole("puzzle");

pub(super) enum JsonLayout {
    /// Records that can be read one by one.
    Records(Framing, Columns<'static>),
    /// One object with the records somewhere inside.
    Document,
}

/// How a text holds its records, if it is JSON. `start` is its first line of content.
pub(super) fn detect(text: &Text, start: &[u8]) -> Option<JsonLayout> {
    let is_object = start.starts_with(b"{");
    if !is_object && !start.starts_with(b"[") {
        return None;
    }
    let lines = sample(text, Framing::Lines);
    let is_complete = |line: &&Vec<u8>| {
        matches!(line[..], [b'{' | b'[', ..]) && value_length(line) == Ok(Some(line.len()))
    };
    let complete = lines.iter().filter(is_complete).count();
    let framings = match () {
        _ if lines.len() > 1
            && complete * 2 >= lines.len()
            && complete > 0
            && (is_object || is_complete(&&lines[0]) || complete > 1 && start.len() > 2) =>
        {
            &[Framing::Lines, Framing::Items, Framing::Values][..]
        }
        _ if is_object => &[Framing::Values],
        _ => &[Framing::Items, Framing::Values],
    };
    for &framing in framings.iter().filter(|&&framing| !(is_object && framing == Framing::Items)) {
        let values = sample(text, framing);
        let is_one_pair = matches!(&values[..], [puzzle, full] if is_solution(&scan(full), &scan(puzzle)) && puzzle != full);
        if framing == Framing::Items && is_one_pair {
            continue;
        }
        if let Some(columns) = columns_of(&values) {
            return Some(JsonLayout::Records(framing, columns));
        }
    }
    match start[1..].trim_ascii_start() {
        _ if is_object => Some(JsonLayout::Document),
        [b'{' | b'"', ..] | [b']'] => Some(JsonLayout::Records(Framing::Items, Columns::Children)),
        [] if sample(text, Framing::Items).first().is_some_and(|item| item.starts_with(b"{")) => {
            Some(JsonLayout::Records(Framing::Items, Columns::Children))
        }
        _ => None,
    }
}

/// How a value looks as one grid, and whether it is a grid or has one inside.
fn inspect(value: &[u8]) -> (Look, bool) {
    if is_variant_object(value) {
        return (Look::Open, true);
    }
    if value.len() < 16 {
        return (Look::Other, false);
    }
    if prompt::is_chat(value) && prompt::look_inside(value) == Look::Open {
        return (Look::Open, true);
    }
    let inner = children(value).unwrap_or_default();
    if value.len() > GRID_BYTES
        || value.starts_with(b"{")
        || !inner.is_empty() && value.contains(&b'{')
    {
        return (Look::Other, inner.iter().any(|child| inspect(child.value).1));
    }
    let own = text_of(value).map_or(Look::Other, |text| match look(&text) {
        Look::Other if value.starts_with(b"\"") => prompt::look_inside(&text),
        look => look,
    });
    let inner: Vec<(Look, bool)> = inner.iter().map(|item| inspect(item.value)).collect();
    let holding = inner.iter().filter(|&&(look, holds)| holds && look != Look::Damaged).count();
    // A list of grids is not a damaged grid, nor are sixteen of 4x4 one of 16x16.
    let is_list = holding > 0 && (own < Look::Full || holding * 2 > inner.len());
    (if is_list { Look::Other } else { own }, is_list || own != Look::Other)
}

fn is_grid(value: &[u8]) -> bool {
    is_variant_object(value)
        || value.len() <= GRID_BYTES && !value.starts_with(b"{") && inspect(value).0 != Look::Other
}

fn is_variant_object(value: &[u8]) -> bool {
    value.starts_with(b"{") && ludograph_variants::is_variant(value)
}

fn holds_grids(value: &[u8]) -> bool {
    inspect(value).1
}

/// How to part these values into columns so that most have a puzzle in one, if they are records.
fn columns_of(values: &[Vec<u8>]) -> Option<Columns<'static>> {
    let is_record = |value: &[u8], columns| {
        let fields = fields(value, columns).unwrap_or_default();
        let grids: Vec<&Child> = fields.iter().filter(|field| is_grid(field.value)).collect();
        // An object with many grids and no column's name is a collection, keyed by id or row number.
        let is_named = |field: &&Child| is_puzzle_name(&field.key);
        let is_numbered =
            |field: &&Child| field.key.split('.').any(|part| part.parse::<u64>().is_ok());
        let names = grids.iter().filter(|field| is_named(field)).count();
        match grids.len() {
            0 => false,
            _ if values.len() > 1 => true,
            _ if grids.iter().any(is_numbered) => false,
            count => count <= 2 && names < 2 || names == 1,
        }
    };
    [WHOLE, Columns::Children, Columns::Flattened].into_iter().find(|&columns| {
        let records = values.iter().filter(|value| is_record(value, columns)).count();
        records > 0 && records * 3 >= values.len()
    })
}

impl JsonLayout {
    pub(super) fn table(self, text: Text, hints: &Hints) -> Result<Table> {
        if let Self::Records(framing, columns) = self {
            return Table::json(text, framing, columns, true);
        }
        let (mut records, mut first) = (Vec::new(), true);
        each_value(text, DOCUMENT_LIMIT, |document| {
            let members = children(document)?;
            let chosen = match &hints.member {
                Some(key) => Some(find(document, key).ok_or_else(|| {
                    ludograph_base::Error::new(format_args!("no member {key:?}"))
                })?),
                None => None,
            };
            match chosen.or(holds_grids(document).then_some(document)) {
                Some(collection) => write_records(collection, &mut records),
                None if first => bail!(
                    "no puzzles found in {}",
                    listed(members.iter().map(|member| &member.key))
                ),
                None => bail!("no puzzles found"),
            }
            .inspect(|()| first = false)
        })?;
        let text = Text::from_utf8(records);
        let columns = columns_of(&sample(&text, Framing::Values)).unwrap_or(Columns::Children);
        Table::json(text, Framing::Values, columns, false)
    }
}

/// The first member called `key`, at any depth of objects.
fn find<'a>(value: &'a [u8], key: &str) -> Option<&'a [u8]> {
    let members = children(value).ok().filter(|_| value.starts_with(b"{"))?;
    let own = members.iter().find(|member| member.key == key).map(|member| member.value);
    own.or_else(|| members.iter().find_map(|member| find(member.value, key)))
}

/// Writes the records inside `value`, one a line.
fn write_records(value: &[u8], out: &mut Vec<u8>) -> Result<()> {
    if is_grid(value) {
        out.extend([value, b"\n"].concat());
        return Ok(());
    }
    let members = children(value)?;
    if value.starts_with(b"[") {
        members.iter().for_each(|item| out.extend([item.value, b"\n"].concat()));
        return Ok(());
    }
    let holders: Vec<&Child> = members.iter().filter(|member| holds_grids(member.value)).collect();
    let member =
        |key: &str| members.iter().find(|member| member.key == key).map(|member| member.value);
    let is_column = |holder: &&Child| {
        let cells = children(holder.value).unwrap_or_default();
        let is_indexed = holder.value.starts_with(b"[")
            || is_puzzle_name(&holder.key)
            || cells.iter().all(|cell| cell.key.parse::<u64>().is_ok());
        !is_grid(holder.value) && is_indexed && cells.iter().any(|cell| is_grid(cell.value))
    };
    if let (Some(names), Some(rows)) = (member("columns"), member("data")) {
        // pandas calls this `split`.
        let names = children(names)?
            .into_iter()
            .map(|name| text_of(name.value))
            .collect::<Result<Vec<_>>>()?;
        let names: Vec<_> = names.iter().map(|name| String::from_utf8_lossy(name)).collect();
        for row in children(rows)? {
            write_record(
                names
                    .iter()
                    .map(|name| &**name)
                    .zip(children(row.value)?.iter().map(|cell| cell.value)),
                out,
            );
        }
    } else if !holders.is_empty() && holders.iter().all(is_column) {
        write_columns(&members, &holders, out)?;
    } else if let [only] = holders[..]
        && !is_grid(only.value)
        && (only.value.starts_with(b"[")
            || members.len() > 1
            || columns_of(&[only.value.into()]).is_none())
    {
        write_records(only.value, out)?;
    } else if holders.iter().any(|holder| holder.value.starts_with(b"[") && !is_grid(holder.value))
    {
        bail!(
            "{} hold puzzles; choose one with --member",
            listed(holders.iter().map(|holder| &holder.key))
        );
    } else if holders.iter().any(|holder| is_grid(holder.value) && is_puzzle_name(&holder.key)) {
        out.extend([value, b"\n"].concat());
    } else {
        // Each member is a record, and its key an id.
        for member in &members {
            let key = serde_json::Value::from(&*member.key).to_string();
            let own = children(member.value).ok().filter(|_| member.value.starts_with(b"{"));
            let own =
                own.unwrap_or_else(|| vec![Child { key: "puzzle".into(), value: member.value }]);
            write_record(
                [("key", key.as_bytes())]
                    .into_iter()
                    .chain(own.iter().map(|field| (&*field.key, field.value))),
                out,
            );
        }
    }
    Ok(())
}

/// A list or an object for each column, as pandas and Hugging Face write by default.
fn write_columns(members: &[Child], holders: &[&Child], out: &mut Vec<u8>) -> Result<()> {
    fn keys(value: &[u8]) -> Result<Vec<std::borrow::Cow<'_, str>>> {
        Ok(children(value)?.into_iter().map(|cell| cell.key).collect())
    }

    let rows = keys(holders[0].value)?;
    let is_column = |member: &&Child| keys(member.value).is_ok_and(|keys| keys == rows);
    if !holders.iter().all(is_column) {
        bail!(
            "{} hold puzzles; choose one with --member",
            listed(holders.iter().map(|holder| &holder.key))
        );
    }
    let columns =
        members.iter().filter(is_column).map(|column| Ok((&*column.key, children(column.value)?)));
    let columns = columns.collect::<Result<Vec<_>>>()?;
    for row in 0..rows.len() {
        write_record(columns.iter().map(|(name, cells)| (*name, cells[row].value)), out);
    }
    Ok(())
}

fn write_record<'a>(fields: impl Iterator<Item = (&'a str, &'a [u8])>, out: &mut Vec<u8>) {
    out.push(b'{');
    for (place, (key, value)) in fields.enumerate() {
        out.extend((place > 0).then_some(b','));
        serde_json::to_writer(&mut *out, key).expect("text is valid JSON");
        out.extend([b":", value].into_iter().flatten());
    }
    out.extend(b"}\n");
}
