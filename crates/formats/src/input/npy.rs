//! NumPy's `.npy` arrays.

use std::io::{
    BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom, {self},
};

use ludograph_base::{Error, Result, bail};

use super::source::{Bytes, Source};
use super::{listed, to_text};

const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER: u32 = 1 << 16;
const MAX_ROW_BYTES: u64 = 1 << 20;
/// An array stored column by column is turned round this many bytes at a time.
const BLOCK_BYTES: u64 = 4 << 20;

/// An array whose header has been read. Its elements come in row-major order, however stored.
pub(crate) struct Array {
    pub(crate) shape: Vec<u64>,
    pub(crate) element: Element,
    bytes: Bytes,
}

#[derive(Clone, Copy)]
pub(crate) struct Element {
    /// NumPy's letter: `b`, `i`, `u` or `f` for numbers, `S` or `U` for strings.
    kind: u8,
    pub(crate) size: usize,
    big_endian: bool,
}

impl Source {
    pub(crate) fn is_npy(&self) -> bool {
        self.start().starts_with(MAGIC)
    }
}

impl Array {
    pub(crate) fn open(mut source: Source) -> Result<Self> {
        let cut = |_| Error::new("the .npy header ends early; the file is cut off");
        let (mut start, mut length) = ([0; 8], [0; 4]);
        source.bytes.read_exact(&mut start).map_err(cut)?;
        if !start.starts_with(MAGIC) {
            bail!("not a .npy file");
        }
        let length_bytes = if start[6] == 1 { 2 } else { 4 };
        source.bytes.read_exact(&mut length[..length_bytes]).map_err(cut)?;
        let length = u32::from_le_bytes(length);
        if length > MAX_HEADER {
            bail!("a .npy header of {length} bytes; the limit is {MAX_HEADER}");
        }
        let mut header = vec![0; length as usize];
        source.bytes.read_exact(&mut header).map_err(cut)?;

        let header = to_text(&header);
        let after = |key: &str| match header.split_once(&format!("'{key}':")) {
            Some((_, rest)) => Ok(rest.trim_start()),
            None => bail!("a damaged .npy header: it has no {key}"),
        };
        let element = Element::parse(after("descr")?)?;
        let Some(shape) = parse_shape(after("shape")?) else {
            bail!("a damaged .npy header: its shape is unreadable")
        };
        let row = shape.iter().skip(1).fold(element.size as u64, |size, &n| size.saturating_mul(n));
        if row > MAX_ROW_BYTES {
            bail!(
                "an array of shape {}; the limit for a row is {MAX_ROW_BYTES} bytes",
                listed(&shape)
            );
        }
        let column_major = after("fortran_order")?.starts_with("True");
        let bytes: Bytes = if column_major && shape.len() > 1 && row > 0 {
            Box::new(Transposed::new(
                source,
                8 + length_bytes as u64 + u64::from(length),
                &shape,
                element.size,
                row,
            )?)
        } else {
            Box::new(BufReader::with_capacity(1 << 16, source.bytes))
        };
        Ok(Self { shape, element, bytes })
    }

    /// Appends this many elements, or says that the file is cut off.
    pub(crate) fn read(&mut self, elements: usize, bytes: &mut Vec<u8>) -> Result<()> {
        let start = bytes.len();
        bytes.resize(start + elements * self.element.size, 0);
        self.bytes.read_exact(&mut bytes[start..]).map_err(|error| {
            bytes.truncate(start);
            match error.kind() {
                ErrorKind::UnexpectedEof => Error::new("the array ends early; the file is cut off"),
                _ => error.into(),
            }
        })
    }

    /// Checks that nothing follows the last element.
    pub(crate) fn finish(&mut self) -> Result<()> {
        match self.bytes.read(&mut [0])? {
            0 => Ok(()),
            _ => bail!("more data follows the array; save each array to a file of its own"),
        }
    }
}

fn parse_shape(text: &str) -> Option<Vec<u64>> {
    let (sizes, _) = text.strip_prefix('(')?.split_once(')')?;
    let sizes = sizes.split(',').map(str::trim).filter(|size| !size.is_empty());
    sizes.map(|size| size.trim_end_matches('L').parse().ok()).collect()
}

impl Element {
    fn parse(text: &str) -> Result<Self> {
        let name = text.strip_prefix('\'').and_then(|text| text.split('\'').next()).unwrap_or("");
        let size = name.get(2..).and_then(|size| size.parse::<u16>().ok()).map(usize::from);
        let (kind, size) = match (name.as_bytes().get(1), size) {
            (Some(&kind @ (b'b' | b'i' | b'u')), Some(size @ (1 | 2 | 4 | 8)))
            | (Some(&kind @ b'f'), Some(size @ (2 | 4 | 8)))
            | (Some(&kind @ b'S'), Some(size @ 1..)) => (kind, size),
            (Some(b'U'), Some(length @ 1..)) => (b'U', 4 * length),
            (Some(b'O'), _) => {
                bail!("an array of Python objects; save it with `.astype(str)` or `.astype(int)`")
            }
            _ => bail!("the array holds neither plain numbers nor strings"),
        };
        Ok(Self { kind, size, big_endian: name.starts_with('>') })
    }

    pub(crate) fn is_string(self) -> bool {
        self.kind.is_ascii_uppercase()
    }

    pub(crate) fn characters(self) -> usize {
        if self.kind == b'U' { self.size / 4 } else { self.size }
    }

    #[inline]
    fn bits(self, bytes: &[u8]) -> u64 {
        let shift_in = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.big_endian {
            bytes.iter().fold(0, shift_in)
        } else {
            bytes.iter().rfold(0, shift_in)
        }
    }

    #[inline]
    pub(crate) fn number(self, bytes: &[u8]) -> f64 {
        let (bits, unused) = (self.bits(bytes), 64 - 8 * self.size);
        match (self.kind, self.size) {
            (b'f', 8) => f64::from_bits(bits),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => half_float(bits),
            (b'i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }

    pub(crate) fn string(self, bytes: &[u8]) -> String {
        let character = |unit: &[u8]| char::from_u32(self.bits(unit) as u32).unwrap_or('\u{fffd}');
        let mut text: String = match self.kind {
            b'U' => bytes.chunks(4).map(character).collect(),
            _ => to_text(bytes).into(),
        };
        text.truncate(text.trim_end_matches('\0').len());
        text
    }
}

/// ```text
/// sign | 5 bits of exponent | 10 bits of fraction
/// ```
fn half_float(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64 / 1024.);
    let size = match exponent {
        0 => fraction * 2f64.powi(-14),
        31 if fraction == 0. => f64::INFINITY,
        31 => f64::NAN,
        _ => (1. + fraction) * 2f64.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// An array in Fortran's order, as a stream in C's. pandas and transposed arrays are saved so.
struct Transposed {
    file: std::fs::File,
    /// For each element of a row, where its column starts in the file.
    columns: Vec<u64>,
    size: usize,
    rows: std::ops::Range<u64>,
    block: Cursor<Vec<u8>>,
}

impl Transposed {
    fn new(
        mut source: Source,
        header: u64,
        shape: &[u64],
        size: usize,
        row_bytes: u64,
    ) -> Result<Self> {
        // A copy of a stream lacks the header, which has been read.
        let header = if source.is_file() { header } else { 0 };
        let file = source.take_file()?;
        let data = shape[0].saturating_mul(row_bytes);
        if file.metadata()?.len() != data.saturating_add(header) {
            bail!("the array's size and the file's disagree; the file is cut off or damaged");
        }
        let mut columns = vec![header];
        let mut stride = shape[0] * size as u64;
        for &length in &shape[1..] {
            columns = columns
                .iter()
                .flat_map(|start| (0..length).map(move |i| start + i * stride))
                .collect();
            stride *= length;
        }
        Ok(Self { file, columns, size, rows: 0..shape[0], block: Cursor::default() })
    }
}

impl Read for Transposed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 {
            let row_bytes = self.columns.len() * self.size;
            let rows =
                (self.rows.end - self.rows.start).min(BLOCK_BYTES / row_bytes as u64) as usize;
            let (mut block, mut column) = (vec![0; rows * row_bytes], vec![0; rows * self.size]);
            for (place, start) in self.columns.iter().enumerate() {
                self.file.seek(SeekFrom::Start(start + self.rows.start * self.size as u64))?;
                self.file.read_exact(&mut column)?;
                for (row, element) in block.chunks_mut(row_bytes).zip(column.chunks(self.size)) {
                    row[place * self.size..][..self.size].copy_from_slice(element);
                }
            }
            self.rows.start += rows as u64;
            self.block = Cursor::new(block);
        }
        self.block.read(buffer)
    }
}
