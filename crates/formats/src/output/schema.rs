//! The columns of a run, learnt from a sample row.

use crate::input::{Fault, Holds, Typed};
use ludograph_base::{Result, bail};

use super::encode::{Csv, Encoder, Format, Line};
use super::row::{Fields, Kind, Row, Status, Value};

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    /// The finer type of a kept column, which Parquet output keeps.
    pub typed: Option<Typed>,
}

/// Left to right: `source,record`, the command's own columns, `seconds`, the input's columns.
pub struct Schema {
    pub format: Format,
    pub timings: bool,
    /// Whether rows begin with `source,record`.
    pub sourced: bool,
    own: Vec<Column>,
    /// The kept columns, as the output and as the inputs name them.
    pub kept: Vec<(String, Holds)>,
    kept_from: Vec<String>,
}

/// The row of an unreadable record: empty but for its label, status and detail.
pub struct ErrorRow<'a>(pub &'a Schema, pub &'a Fault);

impl Schema {
    pub fn new(sample: &impl Row, format: Format, timings: bool, sourced: bool) -> Self {
        let (own, kept, kept_from) = Default::default();
        let mut schema = Self { format, timings, sourced, own, kept, kept_from };
        sample.fields(&mut schema);
        schema
    }

    /// Adds those of an input's columns that no earlier input has, and widens the types of the
    /// others. One whose name is taken gets `input_` before it.
    /// Text that spells numbers or flags stays text unless it is to be `typed`.
    pub fn keep(&mut self, columns: &[String], holds: &[Holds], typed: bool) {
        let places = self.places(columns);
        for (place, column) in columns.iter().enumerate() {
            let holds =
                holds.get(place).filter(|holds| typed || !matches!(holds, Holds::TextLike(_)));
            let holds = holds.copied().unwrap_or(Holds::Text);
            if let Some(kept) = places.iter().position(|&known| known == Some(place)) {
                self.kept[kept].1 = self.kept[kept].1.union(holds);
                continue;
            }
            let (mut name, taken) = (column.clone(), self.columns());
            while taken.iter().any(|taken| taken.name.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "input_");
            }
            self.kept.push((name, holds));
            self.kept_from.push(column.clone());
        }
    }

    /// For each kept column, where a source with these columns holds it. A name may occur twice, and
    /// is sought in any case if it is not found as it is.
    fn places(&self, columns: &[String]) -> Vec<Option<usize>> {
        let mut places = vec![None; self.kept.len()];
        let mut unplaced: Vec<usize> = (0..columns.len()).collect();
        for same in [str::eq, str::eq_ignore_ascii_case] {
            unplaced.retain(|&place| {
                let free = |&kept: &usize| {
                    places[kept].is_none() && same(&self.kept_from[kept], &columns[place])
                };
                (0..places.len()).find(free).inspect(|&kept| places[kept] = Some(place)).is_none()
            });
        }
        places
    }

    /// Like `places`, but refuses a source with a column that is not kept.
    pub fn match_kept(&self, columns: &[String]) -> Result<Vec<Option<usize>>> {
        let places = self.places(columns);
        if let Some(lost) = (0..columns.len()).find(|&place| !places.contains(&Some(place))) {
            bail!(
                "column {:?} is in no other input, and a pipe cannot be read ahead; \
                 put the pipe first, or save it as a file",
                columns[lost]
            );
        }
        Ok(places)
    }

    pub fn columns(&self) -> Vec<Column> {
        let column = |name: &str, kind| Column { name: name.into(), kind, typed: None };
        let mut columns = Vec::new();
        if self.sourced {
            columns.extend([column("source", Kind::Text), column("record", Kind::Integer)]);
        }
        columns.extend(self.own.iter().cloned());
        columns.extend(self.timings.then(|| column("seconds", Kind::Real)));
        columns.extend(self.kept.iter().map(|(name, holds)| {
            let kind = match holds.plain() {
                Holds::Integer => Kind::Integer,
                Holds::Real => Kind::Real,
                Holds::Flag => Kind::Flag,
                _ => Kind::Text,
            };
            let typed = if let Holds::Typed(typed) = *holds { Some(typed) } else { None };
            Column { typed, ..column(name, kind) }
        }));
        columns
    }

    pub fn header(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.format == Format::Csv {
            let mut csv =
                Csv::begin(Line { out: &mut out, status: Status::SOLVED, timings: false });
            self.columns().iter().for_each(|column| csv.field("", &column.name));
            csv.end();
        }
        out
    }
}

impl Fields for Schema {
    fn field<V: Value + ?Sized>(&mut self, name: &str, _: &V) {
        self.own.push(Column { name: name.into(), kind: V::KIND, typed: None });
    }

    fn effort<V: Value + ?Sized>(&mut self, name: &str, value: &V) {
        if self.timings {
            self.field(name, value);
        }
    }

    fn status(&mut self) {
        self.field("status", &Status::SOLVED);
    }
}

impl Row for ErrorRow<'_> {
    fn status(&self) -> Status {
        Status::ERROR
    }

    fn fields(&self, out: &mut impl Fields) {
        let Self(schema, fault) = self;
        for (place, column) in schema.own.iter().enumerate() {
            let holds_label =
                place == 0 && matches!(column.kind, Kind::Word | Kind::Grid | Kind::Text);
            match column.name.as_str() {
                "status" => out.status(),
                "detail" => out.detail(&fault.cause.to_string()),
                name => out.field(name, &fault.label.as_ref().filter(|_| holds_label)),
            }
        }
    }
}
