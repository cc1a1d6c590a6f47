//! NumPy's `.npy` arrays.

use std::io::{BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::sync::Arc;

use ludograph_base::{Error, Result, bail};
use npyz::half::f16;
use npyz::{DType, Deserialize, NpyHeader, Order, TypeChar, TypeRead};

use super::source::{Bytes, Source, from_pieces};
use super::{listed, to_text};

const MAGIC: &[u8] = b"\x93NUMPY";
const NOT_PLAIN: &str = "the array holds neither plain numbers nor strings";
const MAX_HEADER: u32 = 1 << 16;
const MAX_ROW_BYTES: u64 = 1 << 20;
/// An array stored column by column is turned round this many bytes at a time.
const BLOCK_BYTES: u64 = 4 << 20;

/// An array whose header has been read. Its elements come in row-major order, however stored.
pub(crate) struct Array {
    pub(crate) shape: Vec<u64>,
    pub(crate) element: Element,
    /// The bytes of one element.
    pub(crate) size: usize,
    bytes: Bytes,
}

/// How to read one element of an array from its bytes.
#[derive(Clone)]
pub(crate) enum Element {
    Number(Decode<f64>),
    /// Strings of at most this many characters.
    String(usize, Decode<String>),
}

type Decode<T> = Arc<dyn Fn(&[u8]) -> Option<T> + Send + Sync>;

impl Source {
    pub(crate) fn is_npy(&self) -> bool {
        self.start().starts_with(MAGIC)
    }
}

impl Array {
    pub(crate) fn open(mut source: Source) -> Result<Self> {
        let (header, header_bytes) = read_header(&mut source)?;
        let (shape, dtype) = (header.shape().to_vec(), header.dtype());
        let (element, size) = (Element::of(&dtype)?, dtype.num_bytes().unwrap_or(0));
        let row = shape.iter().skip(1).fold(size as u64, |size, &n| size.saturating_mul(n));
        if row > MAX_ROW_BYTES {
            bail!(
                "an array of shape {}; the limit for a row is {MAX_ROW_BYTES} bytes",
                listed(&shape)
            );
        }
        let bytes = if header.order() == Order::Fortran && shape.len() > 1 && row > 0 {
            transposed(source, header_bytes, &shape, size)?
        } else {
            Box::new(BufReader::with_capacity(1 << 16, source.bytes))
        };
        Ok(Self { shape, element, size, bytes })
    }

    /// Appends this many elements, or says that the file is cut off.
    pub(crate) fn read(&mut self, elements: usize, bytes: &mut Vec<u8>) -> Result<()> {
        let start = bytes.len();
        bytes.resize(start + elements * self.size, 0);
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

/// The header and its length. The library trusts both its length and its nesting, so they are
/// checked first.
fn read_header(source: &mut Source) -> Result<(NpyHeader, u64)> {
    let (start, length) = match *source.start() {
        _ if !source.is_npy() => bail!("not a .npy file"),
        [_, _, _, _, _, _, 1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [_, _, _, _, _, _, _, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => (12, 0),
    };
    if length > MAX_HEADER {
        bail!("a .npy header of {length} bytes; the limit is {MAX_HEADER}");
    }
    let mut header = vec![0; start + length as usize];
    if source.bytes.read_exact(&mut header).is_err() {
        bail!("the .npy header ends early; the file is cut off");
    }
    if header[start..].iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        bail!("{NOT_PLAIN}");
    }
    // Python 2 wrote sizes as `81L`.
    header[start..].iter_mut().filter(|byte| **byte == b'L').for_each(|byte| *byte = b' ');
    match NpyHeader::from_reader(&header[..]) {
        Ok(parsed) => Ok((parsed, header.len() as u64)),
        Err(error) => bail!("a damaged .npy header: {}", listed([error])),
    }
}

impl Element {
    fn of(dtype: &DType) -> Result<Self> {
        fn decode<T, V>(
            dtype: &DType,
            convert: impl Fn(T) -> V + Send + Sync + 'static,
        ) -> Option<Decode<V>>
        where
            T: Deserialize<TypeReader: Send + Sync + 'static>,
        {
            let reader = T::reader(dtype).ok()?;
            Some(Arc::new(move |bytes| reader.read_one(bytes).ok().map(&convert)))
        }
        macro_rules! first_of {
            ($($number:ty),*) => { None$(.or_else(|| decode(dtype, |n: $number| n as f64)))* };
        }

        let DType::Plain(plain) = dtype else { bail!("{NOT_PLAIN}") };
        let string = |decode| Self::String(plain.size_field() as usize, decode);
        let element = match (plain.type_char(), plain.size_field()) {
            (TypeChar::Object, _) => {
                bail!("an array of Python objects; save it with `.astype(str)` or `.astype(int)`")
            }
            (TypeChar::ByteStr, 1..65536) => {
                decode(dtype, |bytes: Vec<u8>| to_text(&bytes).into_owned()).map(string)
            }
            (TypeChar::UnicodeStr, 1..65536) => decode(dtype, |text: String| text).map(string),
            (TypeChar::Bool, _) => decode::<bool, _>(dtype, f64::from).map(Self::Number),
            (TypeChar::Float, 2) => decode(dtype, f16::to_f64).map(Self::Number),
            (TypeChar::Int | TypeChar::Uint | TypeChar::Float, _) => {
                first_of!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64).map(Self::Number)
            }
            _ => None,
        };
        element.ok_or_else(|| Error::new(NOT_PLAIN))
    }
}

/// An array in Fortran's order, as a stream in C's. pandas and transposed arrays are saved so.
fn transposed(mut source: Source, header: u64, shape: &[u64], size: usize) -> Result<Bytes> {
    // A copy of a stream lacks the header, which has been read.
    let header = if source.is_file() { header } else { 0 };
    let mut file = source.take_file()?;
    let data = shape.iter().fold(size as u64, |bytes, &length| bytes.saturating_mul(length));
    if file.metadata()?.len() != data.saturating_add(header) {
        bail!("the array's size and the file's disagree; the file is cut off or damaged");
    }
    // For each element of a row, this is where its column starts in the file.
    let (mut columns, mut stride) = (vec![header], shape[0] * size as u64);
    for &length in &shape[1..] {
        columns =
            columns.iter().flat_map(|start| (0..length).map(move |i| start + i * stride)).collect();
        stride *= length;
    }
    let (row_bytes, mut unread) = (columns.len() * size, 0..shape[0]);
    Ok(from_pieces(move || {
        let rows = (unread.end - unread.start).min(BLOCK_BYTES / row_bytes as u64) as usize;
        let (mut block, mut column) = (vec![0; rows * row_bytes], vec![0; rows * size]);
        for (place, start) in columns.iter().enumerate() {
            file.seek(SeekFrom::Start(start + unread.start * size as u64))?;
            file.read_exact(&mut column)?;
            for (row, element) in block.chunks_mut(row_bytes).zip(column.chunks(size)) {
                row[place * size..][..size].copy_from_slice(element);
            }
        }
        unread.start += rows as u64;
        Ok(block)
    }))
}
