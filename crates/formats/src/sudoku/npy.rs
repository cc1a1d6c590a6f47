//! Puzzles in a NumPy array, alone or each with its solution.

use ludograph_base::{Result, bail};
use ludograph_sudoku::Shape;

use super::marks::{Look, Mark, look_at, scan, side_for};
use super::notation::Notation;
use super::{Hints, MadeColumns, Record, Stated, Want};
use crate::input::npy::{Array, Element};
use crate::input::{Reader, SAMPLE_RECORDS, Source, by_item};

/// How an array's elements make records.
#[derive(Clone, Copy)]
struct ArrayLayout {
    records: u64,
    /// 2 if each puzzle is followed by its solution.
    grids: usize,
    /// How many elements one grid has: one for each cell, or a single string.
    elements: usize,
}

impl ArrayLayout {
    fn of(shape: &[u64], element: &Element, hints: &Hints) -> Option<Self> {
        let layout = |records, grids, elements| {
            Some(Self { records, grids, elements: usize::try_from(elements).ok()? })
        };
        let is_side =
            |side: u64| usize::try_from(side).is_ok_and(|side| Shape::with_side(side).is_ok());
        let is_flat = |cells: u64| usize::try_from(cells).ok().and_then(side_for).is_some();
        let is_tiny = hints.shape.is_some_and(|shape| shape.side() == 4);
        // Longer strings hold a grid each. Shorter ones hold a cell each, as numbers do.
        if matches!(element, Element::String(4.., _)) {
            return match *shape {
                [] => layout(1, 1, 1),
                [records] | [records, 1] => layout(records, 1, 1),
                [records, 2] => layout(records, 2, 1),
                _ => None,
            };
        }
        match *shape {
            [cells] if is_flat(cells) => layout(1, 1, cells),
            [16, 16] if is_tiny => layout(16, 1, 16),
            [rows, columns] if rows == columns && is_side(rows) => layout(1, 1, rows * rows),
            [records, cells] | [records, 1, cells] | [records, cells, 1] if is_flat(cells) => {
                layout(records, 1, cells)
            }
            [records, 2, cells] if is_flat(cells) => layout(records, 2, cells),
            [records, cells] if cells % 2 == 0 && is_flat(cells / 2) => {
                layout(records, 2, cells / 2)
            }
            [records, rows, columns]
            | [records, 1, rows, columns]
            | [records, rows, columns, 1]
                if rows == columns && is_side(rows) =>
            {
                layout(records, 1, rows * rows)
            }
            [records, 2, rows, columns] if rows == columns && is_side(rows) => {
                layout(records, 2, rows * rows)
            }
            _ => None,
        }
    }

    fn marks(self, element: &Element, record: &[u8], grid: usize) -> Vec<Mark> {
        let size = record.len() / self.grids;
        let bytes = &record[grid * size..][..size];
        let mark = |cell: &[u8]| match element {
            Element::String(_, decode) => Mark::of_token(decode(cell)?.trim()),
            Element::Number(decode) => Mark::of_number(decode(cell)?),
        };
        match (self.elements, element) {
            (1, Element::String(_, decode)) => scan(decode(bytes).unwrap_or_default().as_bytes()),
            _ => bytes
                .chunks(size / self.elements)
                .map(|cell| mark(cell).unwrap_or(Mark::UNREADABLE))
                .collect(),
        }
    }
}

pub(super) fn open<T: Record>(
    source: Source,
    hints: &Hints,
    want: Want,
) -> Result<Box<dyn Reader<T>>> {
    let mut array = Array::open(source)?;
    let (element, element_size) = (array.element.clone(), array.size);
    let Some(mut layout) = ArrayLayout::of(&array.shape, &element, hints) else {
        bail!(
            "an array of shape {:?} holds no grids; save one of shape (N, 81) or (N, 9, 9) with a \
             digit a cell, not one-hot",
            array.shape
        );
    };
    let mut ahead = Vec::new();
    let size = layout.grids * layout.elements;
    for _ in 0..layout.records.min(SAMPLE_RECORDS as u64) {
        array.read(size, &mut ahead)?;
    }
    let marks = |layout: ArrayLayout, grid| {
        let records = ahead.chunks(layout.grids * layout.elements * element_size);
        records.map(|record| layout.marks(&element, record, grid)).collect::<Vec<_>>()
    };
    // Sixteen rows with no digit above 4 are sixteen small grids.
    let is_small = |mark: &Mark| matches!(mark, Mark::Blank | Mark::Number(..=5));
    if array.shape == [16, 16]
        && hints.shape.is_none()
        && marks(layout, 0).concat().iter().all(is_small)
    {
        layout = ArrayLayout { records: 16, grids: 1, elements: 16 };
    }
    let notation = Notation::learn(&marks(layout, 0), false, hints);
    if layout.grids == 2
        && want != Want::Answers
        && marks(layout, 1).iter().all(|second| look_at(second) == Look::Open)
    {
        bail!("each row of the array holds two puzzles, not a puzzle and its solution; reshape it");
    }

    let size = layout.grids * layout.elements;
    let (mut read, ahead_records) = (0, (ahead.len() / (size * element_size)) as u64);
    let next = move |bytes: &mut Vec<u8>| {
        if read == layout.records {
            return array.finish().map(|()| None);
        } else if read < ahead_records {
            bytes.extend_from_slice(
                &ahead[read as usize * size * element_size..][..size * element_size],
            );
        } else {
            array.read(size, bytes).map_err(|error| error.at(format_args!("row {}", read + 1)))?;
        }
        read += 1;
        Ok(Some(read))
    };
    let columns = MadeColumns::new(want, layout.grids == 2, None)?;
    Ok(by_item(columns.names.clone(), next, move |row, kept| {
        let grid = |grid| notation.puzzle(&layout.marks(&element, row.bytes, grid));
        let puzzle = grid(0);
        let wanted = layout.grids == 2 && (want.solutions() || kept.wanted());
        let stated = if wanted { Stated::of(grid(1)) } else { Stated::Absent };
        if kept.wanted() {
            columns.keep(puzzle.as_ref().ok(), &stated, kept);
        }
        Ok(T::new(puzzle?, |_| stated, &columns.plan))
    }))
}
