//! A file being written, plain or compressed, that a later run can continue after any write.
//!
//! Text is compressed in frames of a fixed size, each on its own. So the bytes do not depend on
//! how the text arrived, and the compressor's whole state is the text of the unfinished frame.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flate2::{Compress, FlushCompress};
use serde::{Deserialize, Serialize};

use crate::checksum::Checksum;

const FRAME: usize = 1 << 20;
/// Deflate, with no name, time or system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Compression {
    #[default]
    #[serde(rename = "none")]
    Plain,
    Gzip,
    Zstd,
}

/// How much of a file has been written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Written {
    /// For a shard, the bytes of text in each round so far. What comes before is the header.
    pub(crate) blocks: Vec<u64>,
    pub(crate) compression: Compression,
    /// The file's length.
    pub(crate) stored: u64,
    /// The text before compression. Its CRC is kept only for gzip and for shards.
    pub(crate) text: Checksum,
    /// The end of that text, not yet compressed.
    #[serde(skip)]
    pub(crate) pending: Vec<u8>,
}

pub(crate) struct FileWriter {
    pub(crate) file: File,
    pub(crate) written: Written,
    pub(crate) is_shard: bool,
}

impl Compression {
    pub(crate) fn of(path: &Path) -> Self {
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "gz" => Self::Gzip,
            Some(ending) if ending == "zst" => Self::Zstd,
            _ => Self::Plain,
        }
    }

    fn decompress(self, stored: impl BufRead + 'static) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::Plain => Box::new(stored),
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(stored)),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(stored)?),
        })
    }
}

impl Written {
    /// Reads back the text of the file that this describes.
    pub(crate) fn read(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        self.compression.decompress(BufReader::with_capacity(64 << 10, Reopened(path.into(), 0)))
    }

    /// Whether the file holds this very text.
    pub(crate) fn is_in(&self, path: &Path) -> bool {
        let mut sum = Checksum::default();
        self.read(path).and_then(|text| sum.add_all(text)).is_ok() && sum == self.text
    }
}

/// A file that is open only during a read, as there may be more shards than a process may open.
struct Reopened(PathBuf, u64);

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.0)?;
        file.seek(SeekFrom::Start(self.1))?;
        file.read(buffer).inspect(|&length| self.1 += length as u64)
    }
}

impl FileWriter {
    pub(crate) fn new(file: File, compression: Compression) -> Self {
        Self { file, written: Written { compression, ..Written::default() }, is_shard: false }
    }

    /// If this fails, `written` is as it was, and the file may have more bytes than that says.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.written.compression == Compression::Plain {
            self.store(bytes)?;
        } else {
            let before = self.written.pending.len();
            self.written.pending.extend_from_slice(bytes);
            self.store_whole_frames().inspect_err(|_| self.written.pending.truncate(before))?;
        }
        let Written { compression, text, blocks, .. } = &mut self.written;
        if self.is_shard || *compression == Compression::Gzip {
            text.add(bytes);
        } else {
            text.bytes += bytes.len() as u64;
        }
        if let Some(block) = blocks.last_mut() {
            *block += bytes.len() as u64;
        }
        Ok(())
    }

    pub(crate) fn finish(&mut self) -> io::Result<()> {
        let Written { compression, stored, text, ref pending, .. } = self.written;
        let mut compressed = Vec::new();
        if compression == Compression::Gzip {
            self.compress(pending, FlushCompress::Finish, &mut compressed)?;
            compressed.extend([text.crc, text.bytes as u32].into_iter().flat_map(u32::to_le_bytes));
        } else if compression == Compression::Zstd && (stored == 0 || !pending.is_empty()) {
            self.compress(pending, FlushCompress::Finish, &mut compressed)?;
        }
        self.store(&compressed)?;
        self.written.pending.clear();
        Ok(())
    }

    fn store(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.written.stored += bytes.len() as u64;
        Ok(())
    }

    fn store_whole_frames(&mut self) -> io::Result<()> {
        let (mut compressed, frames) = (Vec::new(), self.written.pending.chunks_exact(FRAME));
        let whole = frames.len() * FRAME;
        for frame in frames {
            self.compress(frame, FlushCompress::Sync, &mut compressed)?;
        }
        self.store(&compressed)?;
        self.written.pending.drain(..whole);
        Ok(())
    }

    /// Gzip's frames are blocks of one member, since some readers stop after the first member.
    fn compress(&self, text: &[u8], flush: FlushCompress, out: &mut Vec<u8>) -> io::Result<()> {
        if self.written.compression == Compression::Zstd {
            let mut zstd = zstd::bulk::Compressor::new(0)?;
            zstd.include_checksum(true)?;
            out.extend(zstd.compress(text)?);
            return Ok(());
        }
        if self.written.stored == 0 && out.is_empty() {
            out.extend(GZIP_HEADER);
        }
        // More than deflate can need, so one call does it all.
        let mut compressed = Vec::with_capacity(text.len() + text.len() / 4 + 1024);
        let mut deflate = Compress::new(flate2::Compression::new(3), false);
        deflate.compress_vec(text, &mut compressed, flush)?;
        assert!(
            deflate.total_in() == text.len() as u64 && compressed.len() < compressed.capacity()
        );
        out.extend(compressed);
        Ok(())
    }
}

#[test]
fn the_bytes_depend_on_the_text_alone_and_read_back() {
    let mut random = ludograph_base::Random::new(1);
    // Noise is the worst case for the size of a frame.
    let text: Vec<u8> = (0..2 * FRAME + 5).map(|_| random.bits() as u8).collect();
    for compression in [Compression::Plain, Compression::Gzip, Compression::Zstd] {
        for text in [&text[..0], &text[..FRAME], &text] {
            let [whole, pieces] = [usize::MAX, 70_001].map(|piece| {
                let mut writer = FileWriter::new(tempfile::tempfile().unwrap(), compression);
                text.chunks(piece).for_each(|piece| writer.write(piece).unwrap());
                writer.finish().unwrap();
                writer.file.rewind().unwrap();
                let mut stored = Vec::new();
                writer.file.read_to_end(&mut stored).unwrap();
                assert_eq!(stored.len() as u64, writer.written.stored);
                stored
            });
            assert!(whole == pieces);
            let mut back = Vec::new();
            compression.decompress(io::Cursor::new(whole)).unwrap().read_to_end(&mut back).unwrap();
            assert!(back == text);
        }
    }
}
