//! Opening files, and taking compression off a source.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use flate2::bufread::GzDecoder;
use ludograph_base::{Error, Result, bail};

use super::{Bytes, Gauge, Source};

/// How many compressions and archives may lie one inside another.
const MAX_LAYERS: usize = 4;
/// A stream may unpack to this many bytes, plus `MAX_RATIO` times its stored size.
const FREE_BYTES: u64 = 256 << 20;
const MAX_RATIO: u64 = 500;
const XZ_MEMORY_KIB: u32 = 256 << 10;

/// gzip members one after another. Like the gzip tool, this lets zeros pad the end.
struct Gzip(Option<GzDecoder<BufReader<Bytes>>>);

/// A decompressor that is held to the limit on expansion, and is named in its errors.
struct Unpacking {
    kind: &'static str,
    bytes: Bytes,
    gauge: Arc<Gauge>,
    unpacked: u64,
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        if name == "-" {
            return Self::new(name, io::stdin(), None, None);
        }
        let file = File::open(path)?;
        match file.metadata().ok().filter(|file| file.is_file()) {
            Some(regular) => Self::new(name, file.try_clone()?, Some(regular.len()), Some(file)),
            None => Self::new(name, file, None, None),
        }
    }

    /// This source with one layer of packing taken off by `unpack`, and any compression below.
    pub(super) fn unwrap_layer(
        mut self,
        kind: &'static str,
        unpack: impl FnOnce(Bytes) -> Result<Bytes>,
    ) -> Result<Self> {
        if self.layers == MAX_LAYERS {
            bail!("packed more than {MAX_LAYERS} layers deep; unpack it first");
        }
        self.layers += 1;
        let gauge = self.gauge.clone();
        self.map(|bytes| {
            Ok(Box::new(Unpacking { kind, bytes: unpack(bytes)?, gauge, unpacked: 0 }))
        })?
        .decompress()
    }

    pub(super) fn decompress(self) -> Result<Self> {
        match self.start[..] {
            [0x1f, 0x8b, ..] => self.unwrap_layer("gzip", |bytes| {
                Ok(Box::new(Gzip(Some(GzDecoder::new(BufReader::with_capacity(1 << 16, bytes))))))
            }),
            // pzstd begins its files with a skippable frame, which is the second pattern.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                self.unwrap_layer("zstd", |bytes| Ok(Box::new(zstd::Decoder::new(bytes)?)))
            }
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => self.unwrap_layer("xz", |bytes| {
                let bytes = BufReader::new(bytes);
                Ok(Box::new(lzma_rust2::XzReader::new_mem_limit(bytes, true, XZ_MEMORY_KIB)))
            }),
            [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => self
                .unwrap_layer("bzip2", |bytes| {
                    Ok(Box::new(bzip2::read::MultiBzDecoder::new(bytes)))
                }),
            _ => Ok(self),
        }
    }

    pub(crate) fn is_file(&self) -> bool {
        self.file.is_some()
    }

    /// The content for formats that need to seek. A stream is first copied to a temporary file.
    pub(crate) fn take_file(&mut self) -> Result<File> {
        let mut file = match self.file.take() {
            Some(file) => file,
            None => {
                let temporary = tempfile::tempfile();
                let mut file =
                    temporary.map_err(|error| Error::from(error).at("temporary file"))?;
                io::copy(&mut self.bytes, &mut file)?;
                file
            }
        };
        file.rewind()?;
        self.gauge.fetched.fetch_max(self.gauge.stored.unwrap_or(0), Relaxed);
        Ok(file)
    }
}

impl Gauge {
    /// Refuses a size that is out of all proportion to the bytes it was unpacked from.
    pub(crate) fn check_expansion(&self, unpacked: u64) -> Result<()> {
        if unpacked > FREE_BYTES + self.fetched.load(Relaxed).saturating_mul(MAX_RATIO) {
            bail!(
                "it unpacks past the limit of {} MiB plus {MAX_RATIO} times its own size; \
                 if that is right, unpack it first",
                FREE_BYTES >> 20
            );
        }
        Ok(())
    }
}

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

impl Read for Unpacking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let kind = self.kind;
        let length = self.bytes.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::Interrupted => error,
            // A layer further out has named the cause already.
            _ if error.get_ref().is_some_and(|cause| cause.is::<Error>()) => error,
            ErrorKind::UnexpectedEof => io::Error::other(Error::new(format_args!(
                "the {kind} stream ends early; the file is cut off"
            ))),
            _ => io::Error::other(Error::new(error).at(format_args!("damaged {kind} stream"))),
        })?;
        self.unpacked += length as u64;
        self.gauge.check_expansion(self.unpacked).map_err(io::Error::other)?;
        Ok(length)
    }
}
