//! Rows gathered into columns in memory.

use super::encode::unpack_field;
use super::row::Kind;
use super::schema::Column;

/// The rows of a run, column by column.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: Vec<TableColumn>,
}

/// A column's fields as text, end to end, so that no field needs an allocation of its own.
#[derive(Clone, Debug)]
pub struct TableColumn {
    pub name: String,
    pub kind: Kind,
    pub text: Vec<u8>,
    /// Where each field ends in `text`.
    pub ends: Vec<usize>,
}

impl Table {
    pub fn new(columns: Vec<Column>) -> Self {
        let empty = |Column { name, kind }| TableColumn { name, kind, text: vec![], ends: vec![] };
        Self { columns: columns.into_iter().map(empty).collect() }
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.ends.len())
    }

    /// Adds whole rows in the packed encoding.
    pub fn extend(&mut self, mut packed: &[u8]) {
        while !packed.is_empty() {
            for column in &mut self.columns {
                column.text.extend_from_slice(unpack_field(&mut packed).unwrap_or_default());
                column.ends.push(column.text.len());
            }
        }
    }
}

impl TableColumn {
    /// The field of a row, or `None` if it is empty. Panics if there is no such row.
    #[inline]
    pub fn get(&self, row: usize) -> Option<&str> {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        let field = str::from_utf8(&self.text[start..self.ends[row]]);
        Some(field.expect("values are written as UTF-8")).filter(|field| !field.is_empty())
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = Option<&str>> {
        (0..self.ends.len()).map(|row| self.get(row))
    }
}
