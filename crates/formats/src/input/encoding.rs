//! Text in any encoding as UTF-8, and the files that are not text at all.

use std::borrow::Cow;
use std::io::{
    BufRead, BufReader, Cursor, Read, {self},
};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use ludograph_base::{Result, bail};

use super::source::{Bytes, Source};

/// Line ends from mainframes and word processors.
const OTHER_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// How files begin that people may hold in place of the data, and what to do about each.
const NOT_DATA: [(&[u8], &str); 15] = [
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
    (b"ARROW1\0", "an Arrow file; convert it to Parquet or CSV"),
    (b"\x89HDF", "an HDF5 file; convert it to Parquet or CSV"),
    (b"SQLite format", "an SQLite database; export its table as CSV"),
    (b"PAR1\x15", "a Parquet file, which is not read here; convert it to CSV"),
];

enum Scheme {
    Known(Decoder),
    /// UTF-8 whose lines end in none of the usual ways.
    LineEnds(Decoder),
    /// The first bytes of a character may be left over from the last read.
    Utf32 {
        big_endian: bool,
        bytes: Vec<u8>,
    },
}

struct Transcoded {
    raw: BufReader<Bytes>,
    scheme: Scheme,
    text: Cursor<Vec<u8>>,
    ended: bool,
}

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
            Some(encoding) => self.transcode(Scheme::Known(encoding.new_decoder())),
            None => bail!("no encoding {label:?}; try utf-16le, windows-1251, shift_jis or gbk"),
        }
    }

    /// The source as UTF-8 if it is UTF-16 or UTF-32, with or without a byte-order mark. Other
    /// text keeps its bytes.
    pub(super) fn decode(self) -> Result<Self> {
        let utf32 = |big_endian| Scheme::Utf32 { big_endian, bytes: Vec::new() };
        let known = |encoding: &'static Encoding| Scheme::Known(encoding.new_decoder());
        // Without a mark, the zero bytes of digits and dots give the encoding away.
        let (units, _) = self.start().as_chunks::<4>();
        let mostly = |zeros: [bool; 4]| {
            units.iter().filter(|unit| unit.map(|byte| byte == 0) == zeros).count() * 2
                > units.len()
        };
        let scheme = match *self.start() {
            [0xff, 0xfe, 0, 0, ..] => utf32(false),
            [0, 0, 0xfe, 0xff, ..] => utf32(true),
            [0xff, 0xfe, ..] => known(UTF_16LE),
            [0xfe, 0xff, ..] => known(UTF_16BE),
            _ if mostly([false, true, true, true]) => utf32(false),
            _ if mostly([true, true, true, false]) => utf32(true),
            _ if mostly([false, true, false, true]) => known(UTF_16LE),
            _ if mostly([true, false, true, false]) => known(UTF_16BE),
            _ => return self.mend_line_ends(),
        };
        self.transcode(scheme)?.mend_line_ends()
    }

    fn mend_line_ends(self) -> Result<Self> {
        let start = String::from_utf8_lossy(self.start());
        // JSON strings and quoted fields may hold such characters as data.
        if start.contains(OTHER_LINE_ENDS) && !start.contains(['\n', '\r', '"']) {
            return self.transcode(Scheme::LineEnds(UTF_8.new_decoder()));
        }
        Ok(self)
    }

    fn transcode(self, scheme: Scheme) -> Result<Self> {
        self.map(|raw| {
            let raw = BufReader::with_capacity(1 << 16, raw);
            Ok(Box::new(Transcoded { raw, scheme, text: Cursor::default(), ended: false }))
        })
    }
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
        // One may have strayed into a field.
        _ if start.iter().filter(|&&byte| byte == 0).count() > 1 => {
            bail!("not text: it holds zero bytes")
        }
        _ => Ok(()),
    }
}

impl Transcoded {
    fn refill(&mut self) -> io::Result<()> {
        let raw = self.raw.fill_buf()?;
        self.ended = raw.is_empty();
        let mut text = String::with_capacity(4 * raw.len() + 32);
        let taken = match &mut self.scheme {
            Scheme::Known(decoder) | Scheme::LineEnds(decoder) => {
                decoder.decode_to_string(raw, &mut text, self.ended).1
            }
            Scheme::Utf32 { big_endian, bytes } => {
                bytes.extend_from_slice(raw);
                let (units, rest) = bytes.as_chunks();
                let number = if *big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
                text.extend(
                    units.iter().map(|&unit| char::from_u32(number(unit)).unwrap_or('\u{fffd}')),
                );
                text.extend((self.ended && !rest.is_empty()).then_some('\u{fffd}'));
                *bytes = rest.to_vec();
                raw.len()
            }
        };
        self.raw.consume(taken);
        if let Scheme::LineEnds(_) = self.scheme {
            text = text.replace(OTHER_LINE_ENDS, "\n");
        }
        self.text = Cursor::new(text.into());
        Ok(())
    }
}

impl Read for Transcoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.fill_buf()?.is_empty() && !self.ended {
            self.refill()?;
        }
        self.text.read(buffer)
    }
}
