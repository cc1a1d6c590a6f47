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
    /// Most columns have one width throughout, so widths are run-length encoded.
    pub widths: Vec<WidthRun>,
}

/// Consecutive fields of one width in bytes.
#[derive(Clone, Copy, Debug)]
pub struct WidthRun {
    pub width: u32,
    pub rows: u32,
}

impl Table {
    pub fn new(columns: Vec<Column>) -> Self {
        let empty =
            |Column { name, kind, .. }| TableColumn { name, kind, text: vec![], widths: vec![] };
        Self { columns: columns.into_iter().map(empty).collect() }
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, TableColumn::rows)
    }

    /// Makes room for this many rows in the columns whose grids so far are all of one width.
    /// Growing them step by step would copy them, and touch twice the memory.
    pub fn reserve_grids(&mut self, rows: usize) {
        for TableColumn { kind, text, widths, .. } in &mut self.columns {
            if let (Kind::Grid, [run]) = (kind, &widths[..]) {
                let wanted = rows.saturating_mul(run.width as usize);
                // The room is only a guess, so a refusal is no fault.
                _ = text.try_reserve_exact(wanted.saturating_sub(text.len()));
            }
        }
    }

    /// Adds whole rows in the packed encoding.
    pub fn extend(&mut self, mut packed: &[u8]) {
        while !packed.is_empty() {
            for column in &mut self.columns {
                column.push(unpack_field(&mut packed).unwrap_or_default());
            }
        }
    }
}

impl TableColumn {
    #[inline(always)]
    fn push(&mut self, field: &[u8]) {
        let width = field.len() as u32;
        self.text.extend_from_slice(field);
        match self.widths.last_mut() {
            Some(run) if run.width == width && run.rows < u32::MAX => run.rows += 1,
            _ => self.widths.push(WidthRun { width, rows: 1 }),
        }
    }

    pub fn rows(&self) -> usize {
        self.widths.iter().map(|run| run.rows as usize).sum()
    }

    /// The width of each row's field.
    pub fn each_width(&self) -> impl Iterator<Item = usize> {
        self.widths
            .iter()
            .flat_map(|run| std::iter::repeat_n(run.width as usize, run.rows as usize))
    }

    /// The field of each row, or `None` where it is empty.
    pub fn fields(&self) -> impl Iterator<Item = Option<&str>> {
        let mut rest = str::from_utf8(&self.text).expect("values are written as UTF-8");
        self.each_width().map(move |width| {
            let field;
            (field, rest) = rest.split_at(width);
            Some(field).filter(|field| !field.is_empty())
        })
    }
}
