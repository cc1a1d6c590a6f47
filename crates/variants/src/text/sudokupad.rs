//! SudokuPad's own JSON, which has digits, regions and cages. All else in it is a drawing that does
//! not say which rule it stands for, so a puzzle with any is refused.

use ludograph_base::{Result, bail, excerpt};
use serde_json::Value;

use super::values::{Object, flag, grid, is_blank, list, number, numbers, quote};
use crate::geometry::{Cell, Geometry};
use crate::rule::{Kind, Mark};
use crate::variant::Variant;

pub(super) const ONLY_DRAWINGS: &str =
    "SudokuPad's own format holds drawings, not rules; use the puzzle's f-puzzles link";

pub(super) fn read(puzzle: &Object) -> Result<Variant> {
    let (cells, side) = grid(&puzzle["cells"])?;
    let geometry = Geometry::new(side)?;
    let mut variant = Variant::new(geometry);
    for (cell, entry) in geometry.cells().zip(cells) {
        if let Some(digit) = number(&entry["value"])? {
            variant.restrict(cell, geometry.mask_of([digit])?);
        }
    }
    let regions = list(puzzle.get("regions").unwrap_or(&Value::Null))?.iter();
    variant
        .set_regions(regions.map(|region| cells_of(geometry, region)).collect::<Result<_>>()?)?;
    for (key, value) in puzzle.iter().filter(|(_, value)| !is_blank(value)) {
        match key.as_str() {
            "id" | "cells" | "cellSize" | "regions" | "settings" | "foglight" => {}
            "metadata" | "metaData" => metadata(&mut variant, value)?,
            "cages" => list(value)?.iter().try_for_each(|entry| cage(&mut variant, entry))?,
            "lines" | "arrows" | "overlays" | "underlays" => bail!("{ONLY_DRAWINGS}"),
            _ => bail!("the rule {} is not supported", excerpt(key)),
        }
    }
    Ok(variant)
}

fn metadata(variant: &mut Variant, metadata: &Value) -> Result<()> {
    let rules = [
        ("antiknight", Kind::AntiKnight),
        ("antiking", Kind::AntiKing),
        ("nonconsecutive", Kind::Unmarked(vec![Mark::WHITE])),
    ];
    for (key, kind) in rules {
        if flag(&metadata[key])? {
            variant.add(kind, Vec::new())?;
        }
    }
    if flag(&metadata["norowcol"])? {
        bail!("the rule \"norowcol\" is not supported");
    }
    if !is_blank(&metadata["rules"]) {
        variant.note_prose();
    }
    Ok(())
}

/// A cage without cells holds the title, the rules or the like.
fn cage(variant: &mut Variant, cage: &Value) -> Result<()> {
    let (cells, label) = (cells_of(variant.geometry(), &cage["cells"])?, &cage["value"]);
    if cells.is_empty() {
        if label.as_str().is_some_and(|label| label.starts_with("rules:")) {
            variant.note_prose();
        }
        return Ok(());
    }
    match (number(label), cage["unique"].as_bool()) {
        (Ok(total), Some(true)) => variant.add(Kind::Cage(total), cells),
        _ => bail!("a cage is not marked as a killer cage; {ONLY_DRAWINGS}"),
    }
}

/// A cell is `[row, column]`, counted from 0.
fn cells_of(geometry: Geometry, cells: &Value) -> Result<Vec<Cell>> {
    let cell = |place: &Value| match numbers(place)?[..] {
        [row @ 0..16, column @ 0..16]
            if let Some(cell) = geometry.cell(row as usize, column as usize) =>
        {
            Ok(cell)
        }
        _ => bail!("{} is no cell of the grid", quote(place)),
    };
    list(cells)?.iter().map(cell).collect()
}
