//! Choosing the sheet of a workbook that holds the puzzles.

use ludograph_base::{Result, bail};
use ludograph_sudoku::Puzzle;

use super::detect::open_text;
use super::marks::Look;
use super::{Hints, Want};
use crate::input::{Records, SAMPLE_RECORDS, Source, listed};

/// How much of a sheet is read to see whether it holds puzzles.
const TRIAL_BYTES: usize = 256 << 10;

/// The sheet that `--member` names, or else the only one with puzzles, as CSV.
pub(super) fn sheet(source: Source, hints: &Hints) -> Result<Source> {
    let mut sheets = source.into_sheets()?;
    let all = listed(sheets.iter().map(|sheet| &sheet.name));
    if let Some(wanted) = &hints.member {
        sheets.retain(|sheet| sheet.name == *wanted);
        if sheets.is_empty() {
            bail!("the workbook has no sheet {wanted:?} with anything in it; it has {all}");
        }
    } else if sheets.len() > 1 {
        let rank: Vec<_> = sheets.iter().map(|s| (look(&s.csv, hints), !s.is_hidden)).collect();
        let (best, mut rank) = (rank.iter().max().copied(), rank.into_iter());
        sheets.retain(|_| rank.next() == best);
        let names = listed(sheets.iter().map(|sheet| &sheet.name));
        match best {
            Some((Look::Other, _)) => bail!("no puzzles in sheets {all}; name one with --member"),
            _ if sheets.len() > 1 => bail!("sheets {names} hold puzzles; choose one with --member"),
            _ => {
                hints.note(format_args!("of sheets {all}, {names} is read; --member names another"))
            }
        }
    }
    match sheets.pop() {
        Some(sheet) => Source::from_bytes("sheet.csv", sheet.csv),
        None => bail!("the workbook is empty"),
    }
}

/// The best that the first records of a sheet look.
fn look(csv: &[u8], hints: &Hints) -> Look {
    let hints = Hints { listener: None, ..hints.clone() };
    let mut records = Records::<Puzzle>::new(false);
    let start = Source::from_bytes("sheet.csv", &csv[..csv.len().min(TRIAL_BYTES)]);
    let reader = start.and_then(|start| open_text(start, &hints, Want::Puzzles));
    if let Ok(Some(chunk)) = reader.and_then(|mut reader| reader.read(SAMPLE_RECORDS)) {
        chunk.parse(&mut records);
    }
    let look = |puzzle: &Puzzle| match puzzle.givens() {
        Some(grid) if !grid.cells().contains(&0) => Look::Full,
        _ => Look::Open,
    };
    let faults = records.faults.iter().map(|_| Look::Damaged);
    records.good.iter().map(look).chain(faults).max().unwrap_or(Look::Other)
}
