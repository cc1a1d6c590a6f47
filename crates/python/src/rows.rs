//! A job's result, and its columns as NumPy arrays.

use std::borrow::Cow;
use std::mem::discriminant;

use ludograph_batch::{Captured, Kind, Status};
use ludograph_formats::output::{Nested, TableColumn, WidthRun};
use ludograph_sudoku::grid::{digit_of, symbol};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyCapsule, PyList};

/// How Python is told a column's kind. Pickles hold these names.
const KINDS: [(Kind, &str); 7] = [
    (Kind::Nested(&Nested::Text), "nested"),
    (Kind::Word, "word"),
    (Kind::Grid, "grid"),
    (Kind::Text, "text"),
    (Kind::Integer, "integer"),
    (Kind::Real, "real"),
    (Kind::Flag, "flag"),
];

fn kind_name(kind: Kind) -> &'static str {
    KINDS
        .iter()
        .find(|known| discriminant(&known.0) == discriminant(&kind))
        .map_or("text", |known| known.1)
}

#[pyclass(module = "ludograph._engine")]
pub(crate) struct Rows {
    columns: Vec<Column>,
    /// What the verb has printed, if that is not rows.
    #[pyo3(get)]
    output: Vec<u8>,
    #[pyo3(get)]
    messages: Vec<String>,
    #[pyo3(get)]
    failed: bool,
}

struct Column {
    table: TableColumn,
    /// Set once a column of grids has handed its memory to NumPy, which leaves `table` no text.
    digits: Option<Py<PyArray1<u8>>>,
}

/// A pickled column: its name, kind, text, and runs of width and rows.
type Stored = (String, String, Vec<u8>, Vec<(u32, u32)>);

impl Rows {
    pub(crate) fn new(captured: Captured, messages: Vec<String>, failed: bool) -> Self {
        let columns =
            captured.table.columns.into_iter().map(|table| Column { table, digits: None });
        Self { columns: columns.collect(), output: captured.bytes, messages, failed }
    }

    fn column(&self, place: usize) -> PyResult<&Column> {
        self.columns.get(place).ok_or_else(|| PyIndexError::new_err("no such column"))
    }

    /// For each row, whether it is an error, whose grid columns may hold any text.
    fn errors(&self) -> Option<Vec<bool>> {
        let status = self.columns.iter().find(|column| column.table.name == "status")?;
        Some(status.table.fields().map(|word| word == Some(Status::ERROR.word)).collect())
    }
}

impl Column {
    fn as_text(&self, py: Python) -> PyResult<Cow<'_, TableColumn>> {
        let Some(digits) = &self.digits else { return Ok(Cow::Borrowed(&self.table)) };
        let digits = digits.bind(py).try_readonly()?;
        // The caller may have written anything into the array.
        let text = digits.as_slice()?.iter().map(|&digit| symbol(digit.min(36)));
        Ok(Cow::Owned(TableColumn { text: text.collect(), ..self.table.clone() }))
    }
}

#[pymethods]
impl Rows {
    /// For unpickling.
    #[new]
    fn restore(columns: Vec<Stored>, output: Vec<u8>, messages: Vec<String>, failed: bool) -> Self {
        let column = |(name, kind, text, widths): Stored| {
            let kind = KINDS.iter().find(|known| known.1 == kind).map_or(Kind::Text, |it| it.0);
            let widths = widths.into_iter().map(|(width, rows)| WidthRun { width, rows }).collect();
            Column { table: TableColumn { name, kind, text, widths }, digits: None }
        };
        Self { columns: columns.into_iter().map(column).collect(), output, messages, failed }
    }

    fn __getnewargs__(&self, py: Python) -> PyResult<Py<PyAny>> {
        let stored = |column: &Column| {
            let column = column.as_text(py)?;
            let widths: Vec<_> = column.widths.iter().map(|run| (run.width, run.rows)).collect();
            let text = PyBytes::new(py, &column.text);
            Ok((column.name.clone(), kind_name(column.kind), text, widths))
        };
        let columns = self.columns.iter().map(stored).collect::<PyResult<Vec<_>>>()?;
        (columns, &self.output, &self.messages, self.failed).into_py_any(py)
    }

    fn __len__(&self) -> usize {
        self.columns.first().map_or(0, |column| column.table.rows())
    }

    fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| &*column.table.name).collect()
    }

    /// The place and the kind of the column of this name.
    fn find(&self, name: &str) -> Option<(usize, &'static str)> {
        let place = self.columns.iter().position(|column| column.table.name == name)?;
        Some((place, kind_name(self.columns[place].table.kind)))
    }

    /// A Python string or `None` for each of the first rows.
    fn fields<'py>(
        &self,
        py: Python<'py>,
        place: usize,
        rows: usize,
    ) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.column(place)?.as_text(py)?.fields().take(rows).collect::<Vec<_>>())
    }

    /// For each row, whether its field is empty; `None` if none is.
    fn missing<'py>(
        &self,
        py: Python<'py>,
        place: usize,
    ) -> PyResult<Option<Bound<'py, PyArray1<bool>>>> {
        let column = &self.column(place)?.table;
        let is_any = column.widths.iter().any(|run| run.width == 0);
        Ok(is_any.then(|| PyArray1::from_iter(py, column.each_width().map(|width| width == 0))))
    }

    /// The numbers or flags of a column, with 0, NaN or false for an empty field; `None` if one
    /// does not fit 64 bits.
    fn numbers(&self, py: Python, place: usize) -> PyResult<Option<Py<PyAny>>> {
        let column = &self.column(place)?.table;
        let array = match column.kind {
            Kind::Integer => parse_all(py, column, 0_i64),
            Kind::Flag => parse_all(py, column, false),
            _ => parse_all(py, column, f64::NAN),
        };
        Ok(array.map(Bound::unbind))
    }

    /// The fields as NumPy holds strings: code points, padded to one width, which is given too.
    /// `None` if one long field would make that many times larger than the text.
    fn padded<'py>(
        &self,
        py: Python<'py>,
        place: usize,
    ) -> PyResult<Option<(Bound<'py, PyArray1<u32>>, usize)>> {
        let column = self.column(place)?.as_text(py)?;
        let (rows, widths) = (column.rows(), column.widths.iter().map(|run| run.width as usize));
        let width = widths.max().unwrap_or(0).max(1);
        let is_word = matches!(column.kind, Kind::Word | Kind::Grid) && width <= 81;
        if !is_word && rows * width > 4 * column.text.len() + 8 * rows + 4096 {
            return Ok(None);
        }
        let mut points = vec![0; rows * width];
        for (row, field) in points.chunks_mut(width).zip(column.fields()) {
            let characters = field.unwrap_or_default().chars();
            row.iter_mut().zip(characters).for_each(|(point, one)| *point = one.into());
        }
        Ok(Some((points.into_pyarray(py), width)))
    }

    /// The cells of a column of grids, with zeros where there is no grid, and how many each has.
    /// `cells` is that number if no row has a grid.
    fn digits(
        &mut self,
        py: Python,
        place: usize,
        cells: usize,
    ) -> PyResult<(Py<PyArray1<u8>>, usize)> {
        let column = self.column(place)?;
        if let [WidthRun { width: width @ 1.., .. }] = column.table.widths[..]
            && (column.digits.is_some() || is_grids(&column.table.text, width as usize))
        {
            // With a grid in every row, the text becomes the array where it lies.
            let Column { table, digits } = &mut self.columns[place];
            let digits = digits.get_or_insert_with(|| {
                let mut text = std::mem::take(&mut table.text);
                text.iter_mut().for_each(|byte| *byte = digit_of(*byte));
                text.into_pyarray(py).unbind()
            });
            return Ok((digits.clone_ref(py), width as usize));
        }
        let errors = self.errors().unwrap_or_default();
        let grids = || {
            let fields = column.table.fields().enumerate();
            fields
                .filter_map(|(row, field)| Some((row, field?)))
                .filter(|(row, _)| errors.get(*row) != Some(&true))
        };
        let cells = grids().next().map_or(cells, |(_, grid)| grid.len());
        let mut digits = vec![0; cells * column.table.rows()];
        for (row, grid) in grids() {
            if grid.len() != cells || !is_grids(grid.as_bytes(), cells) {
                let name = &column.table.name;
                return Err(PyValueError::new_err(format!(
                    "{name}: row {row} is no plain grid of the first one's size; pass arrays=False"
                )));
            }
            let row = digits[row * cells..].iter_mut();
            row.zip(grid.bytes()).for_each(|(digit, byte)| *digit = digit_of(byte));
        }
        Ok((digits.into_pyarray(py).unbind(), cells))
    }

    fn arrow_stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let columns = self.columns.iter().map(|column| column.as_text(py));
        let stream = crate::arrow::stream(&columns.collect::<PyResult<Vec<_>>>()?);
        let stream = stream.map_err(|error| PyValueError::new_err(error.to_string()))?;
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }
}

fn parse_all<'py, T>(py: Python<'py>, column: &TableColumn, empty: T) -> Option<Bound<'py, PyAny>>
where
    T: std::str::FromStr + numpy::Element + Copy,
{
    let values = column.fields().map(|field| field.map_or(Some(empty), |text| text.parse().ok()));
    Some(values.collect::<Option<Vec<T>>>()?.into_pyarray(py).into_any())
}

/// Whether fields of this width are plain grids, to judge by the first. Pencil marks, variants and
/// the text of an unreadable record are not.
fn is_grids(text: &[u8], width: usize) -> bool {
    str::from_utf8(&text[..width])
        .is_ok_and(|first| first.parse::<ludograph_sudoku::Grid>().is_ok())
}
