//! The sheets of an Excel or OpenDocument workbook as CSV text, so that a sheet is read just as it
//! would be after "Save as CSV".

use std::fs::File;
use std::io::BufReader;

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Xlsx};
use ludograph_base::{Error, Result, bail};

use super::binary::guarded;
use super::source::Source;

const KIND: &str = "workbook";
/// A workbook is read whole, up to this much text.
const TEXT_LIMIT: usize = 1 << 30;
/// The most empty rows or columns that a sheet's stated range may add to the cells in use.
const MAX_MARGIN: u32 = 25;
const USUAL_SIDES: [u32; 6] = [4, 6, 9, 12, 16, 25];

pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) is_hidden: bool,
    pub(crate) csv: Vec<u8>,
}

/// The cells that hold something, by rows, each with its row and column counted from 0.
#[derive(Default)]
struct Cells {
    places: Vec<(u32, u32, usize)>,
    /// Their fields one after another. The third number of a place is where its field ends.
    text: String,
}

impl Source {
    /// The sheets that hold anything.
    pub(crate) fn into_sheets(mut self) -> Result<Vec<Sheet>> {
        let file = self.take_file()?;
        let (size, is_excel) = guarded(KIND, || {
            let mut archive = zip::ZipArchive::new(&file)?;
            let mut size = 0u64;
            for index in 0..archive.len() {
                size = size.saturating_add(archive.by_index_raw(index)?.size());
            }
            Ok::<_, zip::result::ZipError>((size, archive.index_for_name("mimetype").is_none()))
        })?;
        self.gauge.check_expansion(size)?;
        let read = if is_excel { read_excel } else { read_open_document };
        let mut sheets = guarded(KIND, || read(BufReader::new(file)))?;
        sheets.retain(|sheet| !sheet.csv.is_empty());
        Ok(sheets)
    }
}

fn read_excel(file: BufReader<File>) -> Result<Vec<Sheet>> {
    let mut book = Xlsx::new(file).map_err(Error::new)?;
    each_sheet(book.sheets_metadata().to_vec(), |name| {
        let mut reader = book.worksheet_cells_reader(name).map_err(Error::new)?;
        let mut cells = Cells::default();
        while let Some(cell) = reader.next_cell().map_err(Error::new)? {
            cells.push(cell.get_position(), &cell.get_value().clone().into())?;
        }
        cells.into_csv(Some(reader.dimensions()))
    })
}

fn read_open_document(file: BufReader<File>) -> Result<Vec<Sheet>> {
    let mut book = Ods::new(file).map_err(Error::new)?;
    each_sheet(book.sheets_metadata().to_vec(), |name| {
        let range = book.worksheet_range(name).map_err(Error::new)?;
        let ((top, left), mut cells) = (range.start().unwrap_or_default(), Cells::default());
        for (row, column, value) in range.used_cells() {
            cells.push((top + row as u32, left + column as u32), value)?;
        }
        cells.into_csv(None)
    })
}

fn each_sheet(
    mut sheets: Vec<calamine::Sheet>,
    mut read: impl FnMut(&str) -> Result<Vec<u8>>,
) -> Result<Vec<Sheet>> {
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut total = 0;
    let sheet = |sheet: calamine::Sheet| {
        let csv = read(&sheet.name)?;
        total += csv.len();
        check_size(total)?;
        Ok(Sheet { name: sheet.name, is_hidden: sheet.visible != SheetVisible::Visible, csv })
    };
    sheets.into_iter().map(sheet).collect()
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes > TEXT_LIMIT {
        bail!("its sheets pass the limit of {} MiB of text", TEXT_LIMIT >> 20);
    }
    Ok(())
}

impl Cells {
    fn push(&mut self, (row, column): (u32, u32), value: &Data) -> Result<()> {
        let field = match value {
            Data::String(text) if text.contains([',', ';', '\t', '|', '"', '\n', '\r']) => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            // A spreadsheet keeps 15 digits, so more must not pass for the cells of a grid.
            Data::Float(number) if number.abs() >= 1e15 => format!("{number:E}"),
            Data::DateTime(moment) if moment.is_datetime() => match moment.to_ymd_hms_milli() {
                (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                }
            },
            value => value.to_string(),
        };
        if !field.trim().is_empty() {
            if self.places.last().is_some_and(|last| (last.0, last.1) >= (row, column)) {
                bail!("the cells of row {} are out of order", row.saturating_add(1));
            }
            self.text += &field;
            self.places.push((row, column, self.text.len()));
        }
        check_size(self.text.len())
    }

    /// The part of the sheet to write. Empty rows and columns at the edge may be the blanks of a
    /// grid, so they are left out only round a square, or beside cells that are too long for that.
    fn extent(&self, stated: Option<Dimensions>) -> Option<Dimensions> {
        let columns = || self.places.iter().map(|place| place.1);
        let start = (self.places.first()?.0, columns().min()?);
        let end = (self.places.last()?.0, columns().max()?);
        if self.text.len() > 4 * self.places.len() {
            return Some(Dimensions { start, end });
        }
        let is_near = |inner: (u32, u32), outer: (u32, u32)| {
            let margins = [outer.0.checked_sub(inner.0), outer.1.checked_sub(inner.1)];
            margins.iter().all(|margin| margin.is_some_and(|margin| margin <= MAX_MARGIN))
        };
        let stated = stated.filter(|range| is_near(range.start, start) && is_near(end, range.end));
        let is_square = |range: &Dimensions| {
            let side = range.end.0 - range.start.0;
            side == range.end.1 - range.start.1 && USUAL_SIDES.contains(&side.saturating_add(1))
        };
        // A sheet does not store the empty last row or column of a grid in its corner.
        let (last, other_last) = (end.0.max(end.1), end.0.min(end.1));
        let spans_side = start.0 == 0 && end.0 == last || start.1 == 0 && end.1 == last;
        let corner = Dimensions { start: (0, 0), end: (last, last) };
        let corner = Some(corner).filter(|_| spans_side && last - other_last == 1);
        let whole = Dimensions { start: (0, 0), end: stated.map_or(end, |range| range.end) };
        [Some(Dimensions { start, end }), stated, corner]
            .into_iter()
            .flatten()
            .find(is_square)
            .or(Some(whole))
    }

    /// Rows above the extent become blank lines, so that a line's number is its row's.
    fn into_csv(self, stated: Option<Dimensions>) -> Result<Vec<u8>> {
        let Some(Dimensions { start, end }) = self.extent(stated) else { return Ok(Vec::new()) };
        let (rows, width) = (end.0 as usize + 1, (end.1 - start.1) as usize + 1);
        check_size(rows.saturating_mul(width))?;
        let (mut csv, mut from) = (vec![b'\n'; start.0 as usize], 0);
        let mut places = self.places.iter().peekable();
        for row in start.0..=end.0 {
            for column in start.1..=end.1 {
                if let Some(&(.., to)) = places.next_if(|place| (place.0, place.1) == (row, column))
                {
                    csv.extend_from_slice(&self.text.as_bytes()[from..to]);
                    from = to;
                }
                csv.push(if column == end.1 { b'\n' } else { b',' });
            }
        }
        Ok(csv)
    }
}

#[test]
fn a_grid_keeps_its_empty_edges_and_loses_its_margins() {
    let csv = |places: &[(u32, u32)], stated| {
        let mut cells = Cells::default();
        places.iter().for_each(|&place| cells.push(place, &Data::Float(1.)).unwrap());
        String::from_utf8(cells.into_csv(stated).unwrap()).unwrap()
    };
    assert_eq!(csv(&[(1, 2), (4, 5)], None), "\n1,,,\n,,,\n,,,\n,,,1\n");
    assert_eq!(csv(&[(0, 0), (3, 2)], None), "1,,,\n,,,\n,,,\n,,1,\n");
    let framed = Dimensions { start: (1, 1), end: (4, 4) };
    assert_eq!(csv(&[(2, 2)], Some(framed)), "\n,,,\n,1,,\n,,,\n,,,\n");
}
