//! Text in any encoding as UTF-8, and the files that are not text at all.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use ludograph_base::{Result, bail};

use super::source::{Bytes, Source, from_pieces};

/// Line ends from mainframes and word processors.
const OTHER_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// The signatures of files that are given by mistake, each with what to do about it.
const NOT_DATA: [(&[u8], &str); 18] = [
    (b"version https://git-lfs", "a Git LFS pointer, not the data; fetch it with `git lfs pull`"),
    (b"<!doctype html", "an HTML page, not the data; download the raw file"),
    (b"<html", "an HTML page, not the data; download the raw file"),
    (b"{\\rtf", "a rich-text document; save it as plain text"),
    (b"%PDF-", "a PDF document; copy its text into a plain file"),
    (b"\x89PNG", "a picture, not text"),
    (b"\xff\xd8\xff", "a picture, not text"),
    (b"\xd0\xcf\x11\xe0", "a workbook or office document; save the sheet as CSV"),
    (b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (b"Rar!\x1a", "a RAR archive; unpack it first"),
    (b"\x04\x22\x4d\x18", "an LZ4 stream; unpack it first"),
    (b"\x1f\x8b", "a gzip stream; unpack it first"),
    (b"PK\x03\x04", "a zip archive; unpack it first"),
    (b"ARROW1\0", "an Arrow file, which is not read here; convert it to CSV"),
    (b"FEA1", "a Feather file of version 1; save it again as version 2, which is the default"),
    (b"\x89HDF", "an HDF5 file; convert it to Parquet or CSV"),
    (b"SQLite format", "an SQLite database; export its table as CSV"),
    (b"PAR1\x15", "a Parquet file, which is not read here; convert it to CSV"),
];

/// A field as text. What is not UTF-8 is taken for Windows-1252, which old spreadsheets write.
pub(crate) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

impl Source {
    /// The source as UTF-8, from the encoding that the user named.
    pub(crate) fn decode_from(self, label: &str) -> Result<Self> {
        match Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => self.map(|raw| Ok(decoded(raw, encoding))),
            None => bail!("no encoding {label:?}; try utf-16le, windows-1251, shift_jis or gbk"),
        }
    }

    /// The source as UTF-8 if it is UTF-16 or UTF-32, with or without a byte-order mark. Other
    /// text keeps its bytes.
    pub(super) fn decode(self) -> Result<Self> {
        // Without a mark, the zero bytes of digits and dots give the encoding away.
        let (units, _) = self.start().as_chunks::<4>();
        let mostly = |zeros: [bool; 4]| {
            units.iter().filter(|unit| unit.map(|byte| byte == 0) == zeros).count() * 2
                > units.len()
        };
        let decode: fn(Bytes) -> Bytes = match *self.start() {
            [0xff, 0xfe, 0, 0, ..] => |raw| utf32(raw, u32::from_le_bytes),
            [0, 0, 0xfe, 0xff, ..] => |raw| utf32(raw, u32::from_be_bytes),
            // The decoder takes the byte order from the mark.
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => |raw| decoded(raw, UTF_16LE),
            _ if mostly([false, true, true, true]) => |raw| utf32(raw, u32::from_le_bytes),
            _ if mostly([true, true, true, false]) => |raw| utf32(raw, u32::from_be_bytes),
            _ if mostly([false, true, false, true]) => |raw| decoded(raw, UTF_16LE),
            _ if mostly([true, false, true, false]) => |raw| decoded(raw, UTF_16BE),
            _ => return self.with_usual_line_ends(),
        };
        self.map(|raw| Ok(decode(raw)))?.with_usual_line_ends()
    }

    fn with_usual_line_ends(self) -> Result<Self> {
        let start = String::from_utf8_lossy(self.start());
        // JSON strings and quoted fields may hold such characters as data.
        if !start.contains(OTHER_LINE_ENDS) || start.contains(['\n', '\r', '"']) {
            return Ok(self);
        }
        self.map(|mut raw| {
            Ok(from_pieces(move || {
                let mut piece = read_piece(&mut raw)?;
                // A character that the piece cuts in two lacks at most three bytes.
                for _ in 0..3 {
                    if str::from_utf8(&piece).is_err() {
                        raw.by_ref().take(1).read_to_end(&mut piece)?;
                    }
                }
                Ok(String::from_utf8_lossy(&piece).replace(OTHER_LINE_ENDS, "\n").into())
            }))
        })
    }
}

/// A stream as UTF-8. A byte-order mark overrules `encoding`.
pub(super) fn decoded(raw: Bytes, encoding: &'static Encoding) -> Bytes {
    let mut decoder = DecodeReaderBytesBuilder::new();
    Box::new(decoder.encoding(Some(encoding)).bom_override(true).strip_bom(true).build(raw))
}

/// UTF-32 as UTF-8, which the library leaves out because browsers do.
fn utf32(mut raw: Bytes, number: fn([u8; 4]) -> u32) -> Bytes {
    let character = move |unit: &[u8]| char::from_u32(number(unit.try_into().ok()?));
    from_pieces(move || {
        let piece = read_piece(&mut raw)?;
        let text = piece.chunks(4).map(|unit| character(unit).unwrap_or('\u{fffd}'));
        Ok(text.collect::<String>().into())
    })
}

fn read_piece(raw: &mut Bytes) -> std::io::Result<Vec<u8>> {
    let mut piece = Vec::new();
    raw.take(1 << 16).read_to_end(&mut piece).map(|_| piece)
}

/// Refuses the start of a file that is not the text it should be.
pub(super) fn check_is_text(start: &[u8]) -> Result<()> {
    let text = start.trim_ascii_start();
    for (magic, cause) in NOT_DATA {
        if text.get(..magic.len()).is_some_and(|text| text.eq_ignore_ascii_case(magic)) {
            bail!("{cause}");
        }
    }
    match start {
        [0x80, 2..=5, ..] => bail!("a Python pickle; save the data as .npy, Parquet or CSV"),
        // A single zero byte may be damage to one field, which is reported with its row.
        _ if start.iter().filter(|&&byte| byte == 0).count() > 1 => {
            bail!("not text: it holds zero bytes")
        }
        _ => Ok(()),
    }
}
