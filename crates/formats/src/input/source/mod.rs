//! Where bytes come from: memory, or with the feature `files` a file or standard input.

#[cfg(feature = "files")]
mod ahead;
#[cfg(feature = "files")]
mod archive;
#[cfg(feature = "files")]
mod file;

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(feature = "files")]
pub(super) use archive::OFFICE_DOCUMENT;
use ludograph_base::Result;

/// Enough of a stream's start to tell its kind; tar is known only at byte 257.
const PEEK: u64 = 512;

pub(super) type Bytes = Box<dyn Read + Send>;

/// Is shown bytes in their order.
pub(super) type Observer = Box<dyn FnMut(&[u8]) + Send>;

/// One input, after decompression.
pub struct Source {
    /// The path as the user gave it, or `-`.
    pub name: String,
    pub bytes: Bytes,
    pub gauge: Arc<Gauge>,
    /// Whether it is opened only to learn its columns, so that its reader should keep quiet.
    pub is_trial: bool,
    /// Whether unpacking may take a thread of its own.
    pub has_spare_thread: bool,
    /// Is shown the text that is read straight from the file, and so does not come from `bytes`.
    pub observer: Option<Observer>,
    /// The first bytes, which `bytes` still gives.
    start: Vec<u8>,
    /// A regular file that holds just what `bytes` gives.
    pub(super) file: Option<std::fs::File>,
    /// How many compressions and archives have been taken off.
    layers: usize,
}

/// How far into a source its reader has come.
#[derive(Default)]
pub struct Gauge {
    stored: Option<u64>,
    /// How many of the `stored` bytes have been read.
    fetched: AtomicU64,
    /// Text that was decoded, and the part of it that became records. The rest is read-ahead.
    pub(super) decoded: AtomicU64,
    used: AtomicU64,
    /// Text that another thread has unpacked, and that is not yet counted as decoded.
    ahead: AtomicU64,
    whole: AtomicU64,
}

/// A stream that adds what it reads to a gauge.
struct Counted<R>(R, Arc<Gauge>);

impl Source {
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let bytes = bytes.into();
        let size = bytes.len() as u64;
        Self::new(name.into(), Cursor::new(bytes), Some(size), None)
    }

    fn new(
        name: String,
        raw: impl Read + Send + 'static,
        stored: Option<u64>,
        file: Option<std::fs::File>,
    ) -> Result<Self> {
        let gauge = Arc::new(Gauge { stored, ..Gauge::default() });
        let (start, bytes) = peek(Box::new(Counted(raw, gauge.clone())))?;
        let source = Self {
            name,
            bytes,
            gauge,
            start,
            file,
            layers: 0,
            is_trial: false,
            has_spare_thread: false,
            observer: None,
        };
        #[cfg(feature = "files")]
        let source = source.decompress()?;
        Ok(source)
    }

    /// The first 512 bytes.
    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// This source with its bytes passed through `change`.
    pub(super) fn map(self, change: impl FnOnce(Bytes) -> Result<Bytes>) -> Result<Self> {
        let (start, bytes) = peek(change(self.bytes)?)?;
        Ok(Self { bytes, start, file: None, ..self })
    }
}

/// The start of a stream, and the whole of it.
fn peek(mut bytes: Bytes) -> Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    match bytes.by_ref().take(PEEK).read_to_end(&mut start) {
        Ok(length) if (length as u64) < PEEK => Ok((start.clone(), Box::new(Cursor::new(start)))),
        Ok(_) => Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes)))),
        Err(error) => Err(error.into()),
    }
}

impl Gauge {
    /// An estimate of the share that has become records. A pipe has none.
    pub fn fraction(&self) -> Option<f64> {
        let fetched = self.fetched.load(Relaxed) as f64 / self.stored?.max(1) as f64;
        let used = self.used.load(Relaxed) as f64;
        match self.decoded.load(Relaxed).max(self.whole.load(Relaxed)) {
            0 => Some(fetched),
            decoded => Some(fetched * used / (decoded + self.ahead.load(Relaxed)) as f64),
        }
    }

    /// Sets the total that `add_used` counts towards, for formats that are not read front to back.
    pub(super) fn expect(&self, whole: u64) {
        self.whole.store(whole, Relaxed);
    }

    /// Counts text that was read straight from the file.
    pub(super) fn add_read(&self, amount: u64) {
        self.fetched.fetch_add(amount, Relaxed);
        self.decoded.fetch_add(amount, Relaxed);
    }

    /// Only the one thread that reads calls this.
    #[inline]
    pub(super) fn add_used(&self, amount: u64) {
        self.used.store(self.used.load(Relaxed) + amount, Relaxed);
    }
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetched.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}

/// The stream of the pieces that `next` gives. An empty piece ends it.
pub(super) fn from_pieces(next: impl FnMut() -> io::Result<Vec<u8>> + Send + 'static) -> Bytes {
    Box::new(Pieces(next, Cursor::default()))
}

struct Pieces<F>(F, Cursor<Vec<u8>>);

impl<F: FnMut() -> io::Result<Vec<u8>>> Read for Pieces<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.position() == self.1.get_ref().len() as u64 {
            self.1 = Cursor::new(self.0()?);
        }
        self.1.read(buffer)
    }
}
