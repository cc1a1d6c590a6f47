//! A file being written, plain or compressed, that a later run can continue after any write.
//!
//! Text is compressed in frames of a fixed size, each on its own. So the bytes do not depend on
//! how the text arrived, and the compressor's whole state is the text that is not yet stored.
//! Frames are compressed by whichever threads of the run are free, and stored in order.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IoSlice, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use flate2::{Compress, FlushCompress};
use serde::{Deserialize, Serialize};

use crate::checksum::Checksum;

const FRAME: usize = 1 << 20;
/// Once a plain file is this long, each write ends at a multiple of `ALIGNMENT`. Linux can then
/// cache the file in large pages, which takes a third less time than writes of odd sizes.
const ALIGNED_FROM: u64 = 4 << 20;
const ALIGNMENT: u64 = 256 << 10;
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
    /// The end of that text, not yet stored.
    #[serde(skip)]
    pub(crate) pending: Vec<u8>,
}

pub(crate) struct FileWriter {
    pub(crate) file: File,
    /// Its pending text comes after that of the frames.
    pub(crate) written: Written,
    pub(crate) is_shard: bool,
    /// Whether the file is seen only once it is whole, so that text may be held back.
    pub(crate) is_hidden: bool,
    /// The whole frames that are not yet stored.
    frames: VecDeque<Arc<Frame>>,
}

struct Frame {
    text: Vec<u8>,
    compression: Compression,
    compressed: OnceLock<io::Result<Vec<u8>>>,
}

impl Compression {
    pub(crate) fn of(path: &Path) -> Self {
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "gz" => Self::Gzip,
            Some(ending) if ending == "zst" => Self::Zstd,
            _ => Self::Plain,
        }
    }

    /// Gzip's frames are blocks of one member, since some readers stop after the first member.
    fn compress(self, text: &[u8], flush: FlushCompress) -> io::Result<Vec<u8>> {
        if self == Self::Zstd {
            let mut zstd = zstd::bulk::Compressor::new(0)?;
            zstd.include_checksum(true)?;
            return zstd.compress(text);
        }
        // More than deflate can need, so one call does it all.
        let mut compressed = Vec::with_capacity(text.len() + text.len() / 4 + 1024);
        let mut deflate = Compress::new(flate2::Compression::new(3), false);
        deflate.compress_vec(text, &mut compressed, flush)?;
        assert!(
            deflate.total_in() == text.len() as u64 && compressed.len() < compressed.capacity()
        );
        Ok(compressed)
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

impl Frame {
    /// Compresses the frame, or waits for the thread that is doing so.
    fn compressed(&self) -> io::Result<&[u8]> {
        let compress = || self.compression.compress(&self.text, FlushCompress::Sync);
        let compressed = self.compressed.get_or_init(compress).as_deref();
        compressed.map_err(|error| io::Error::new(error.kind(), error.to_string()))
    }
}

impl FileWriter {
    pub(crate) fn new(file: File, compression: Compression) -> Self {
        Self::after(file, Written { compression, ..Written::default() })
    }

    pub(crate) fn after(file: File, written: Written) -> Self {
        Self { file, written, is_shard: false, is_hidden: false, frames: VecDeque::new() }
    }

    /// All that another writer needs to go on from here.
    pub(crate) fn snapshot(&self) -> Written {
        let texts = self.frames.iter().map(|frame| &frame.text[..]);
        let pending = texts.chain([&self.written.pending[..]]).collect::<Vec<_>>().concat();
        Written { pending, blocks: self.written.blocks.clone(), ..self.written }
    }

    /// If this fails, the snapshot has none of `bytes`, and the file may be longer than it says.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.written.compression == Compression::Plain {
            let Written { stored, ref pending, .. } = self.written;
            let end = stored + (pending.len() + bytes.len()) as u64;
            let held = if self.is_hidden && stored >= ALIGNED_FROM { end % ALIGNMENT } else { 0 };
            let (due, held) = bytes.split_at(bytes.len().saturating_sub(held as usize));
            if !due.is_empty() {
                self.store_pending(due)?;
            }
            self.written.pending.extend_from_slice(held);
        } else {
            // A frame can wait for each thread of the pool. Outside a pool nobody else would help.
            let most_waiting =
                rayon::current_thread_index().map_or(0, |_| rayon::current_num_threads());
            self.store_frames(most_waiting)?;
            self.add_to_frames(bytes, most_waiting > 0);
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

    /// Stores all the text. A plain file can be written to again afterwards.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        if self.written.compression == Compression::Plain {
            return self.store_pending(&[]);
        }
        self.add_to_frames(&[], false);
        self.store_frames(0)?;
        let Written { compression, stored, text, ref pending, .. } = self.written;
        if compression == Compression::Gzip || stored == 0 || !pending.is_empty() {
            let mut compressed = compression.compress(pending, FlushCompress::Finish)?;
            if compression == Compression::Gzip {
                compressed
                    .extend([text.crc, text.bytes as u32].into_iter().flat_map(u32::to_le_bytes));
            }
            self.store_compressed(&compressed)?;
        }
        self.written.pending.clear();
        Ok(())
    }

    /// Stores the pending text of a plain file, and `more` after it.
    fn store_pending(&mut self, more: &[u8]) -> io::Result<()> {
        self.written.stored += write_both(&self.file, &self.written.pending, more)?;
        self.written.pending.clear();
        Ok(())
    }

    fn store_compressed(&mut self, bytes: &[u8]) -> io::Result<()> {
        let lacks_header =
            self.written.compression == Compression::Gzip && self.written.stored == 0;
        self.written.stored +=
            write_both(&self.file, if lacks_header { &GZIP_HEADER } else { &[] }, bytes)?;
        Ok(())
    }

    /// The pending text may itself be several frames long, if it comes from a snapshot.
    fn add_to_frames(&mut self, bytes: &[u8], has_pool: bool) {
        let Written { pending, compression, .. } = &mut self.written;
        pending.extend_from_slice(bytes);
        let whole = pending.chunks_exact(FRAME);
        let length = whole.len() * FRAME;
        for text in whole {
            let frame =
                Frame { text: text.into(), compression: *compression, compressed: OnceLock::new() };
            let frame = self.frames.push_back_mut(Arc::new(frame)).clone();
            if has_pool {
                rayon::spawn(move || drop(frame.compressed()));
            }
        }
        pending.drain(..length);
    }

    /// Stores the frames that are ready, and more until at most `most_waiting` are left.
    fn store_frames(&mut self, most_waiting: usize) -> io::Result<()> {
        while let Some(frame) = self.frames.front().cloned()
            && (frame.compressed.get().is_some() || self.frames.len() > most_waiting)
        {
            self.store_compressed(frame.compressed()?)?;
            self.frames.pop_front();
        }
        Ok(())
    }
}

/// Writes two slices in one call where it can, and gives their length.
fn write_both(mut file: &File, first: &[u8], second: &[u8]) -> io::Result<u64> {
    let mut slices = &mut [first, second].map(IoSlice::new)[..];
    IoSlice::advance_slices(&mut slices, 0);
    while !slices.is_empty() {
        match file.write_vectored(slices) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(length) => IoSlice::advance_slices(&mut slices, length),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok((first.len() + second.len()) as u64)
}

#[test]
fn a_snapshot_goes_on_to_the_same_bytes_on_any_threads() {
    let text: Vec<u8> = (0..7 * FRAME + 5).map(|index| (index / 1000 % 251) as u8).collect();
    let pool = crate::pool::thread_pool(3).unwrap();
    for compression in [Compression::Plain, Compression::Gzip, Compression::Zstd] {
        let write = |(before, after): (&[u8], &[u8]), piece: usize| {
            let mut writer = FileWriter::new(tempfile::tempfile().unwrap(), compression);
            for text in [before, after] {
                let written = writer.snapshot();
                writer = FileWriter { is_hidden: true, ..FileWriter::after(writer.file, written) };
                text.chunks(piece).for_each(|piece| writer.write(piece).unwrap());
            }
            writer.finish().unwrap();
            writer.file.rewind().unwrap();
            let mut stored = Vec::new();
            writer.file.read_to_end(&mut stored).map(|_| stored).unwrap()
        };
        let whole = write((&[], &text), usize::MAX);
        assert!(compression != Compression::Plain || whole == text);
        for (cut, piece) in [(6 * FRAME + 9, 70_001), (3 * FRAME, 3 * FRAME), (text.len(), 300_000)]
        {
            assert!(pool.install(|| write(text.split_at(cut), piece)) == whole, "{compression:?}");
        }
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
