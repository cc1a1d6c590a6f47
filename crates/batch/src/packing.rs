//! A file being written, plain or compressed, that can be taken up again after any write.
//!
//! Text is compressed in frames of a fixed size, each on its own. So the bytes do not depend on
//! how the text arrived, and the compressor's whole state is the text of the unfinished frame.

use std::fs::File;
use std::io::{
    BufRead, Read, Write, {self},
};
use std::path::Path;

use flate2::{Compress, Compression, FlushCompress};

use super::evidence::Sum;

const FRAME: usize = 1 << 20;
/// Deflate, with no name, time or system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Packing {
    #[default]
    Plain,
    Gzip,
    Zstd,
}

/// How far a file has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Written {
    pub(super) packing: Packing,
    /// The file's length.
    pub(super) stored: u64,
    /// The text before compression. Its CRC is kept only for gzip and for shards.
    pub(super) text: Sum,
    /// The end of that text, not yet compressed.
    pub(super) pending: Vec<u8>,
    /// For a shard, the bytes of text in each round so far. What comes before is the header.
    pub(super) blocks: Vec<u64>,
}

pub(super) struct Packer {
    pub(super) file: File,
    pub(super) written: Written,
    pub(super) is_shard: bool,
}

impl Packing {
    pub(super) const NAMED: [(&str, Self); 3] =
        [("none", Self::Plain), ("gzip", Self::Gzip), ("zstd", Self::Zstd)];

    pub(super) fn of(path: &Path) -> Self {
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "gz" => Self::Gzip,
            Some(ending) if ending == "zst" => Self::Zstd,
            _ => Self::Plain,
        }
    }

    pub(super) fn unpack(self, stored: impl BufRead + 'static) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::Plain => Box::new(stored),
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(stored)),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(stored)?),
        })
    }
}

impl Packer {
    pub(super) fn new(file: File, packing: Packing) -> Self {
        Self { file, written: Written { packing, ..Written::default() }, is_shard: false }
    }

    /// If this fails, `written` is as it was, and the file may have more bytes than that says.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.written.packing == Packing::Plain {
            self.store(bytes)?;
        } else {
            let before = self.written.pending.len();
            self.written.pending.extend_from_slice(bytes);
            self.store_whole_frames().inspect_err(|_| self.written.pending.truncate(before))?;
        }
        let Written { packing, text, blocks, .. } = &mut self.written;
        if self.is_shard || *packing == Packing::Gzip {
            text.add(bytes);
        } else {
            text.bytes += bytes.len() as u64;
        }
        if let Some(block) = blocks.last_mut() {
            *block += bytes.len() as u64;
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        let Written { packing, stored, text, ref pending, .. } = self.written;
        let mut packed = Vec::new();
        if packing == Packing::Gzip {
            self.pack(pending, FlushCompress::Finish, &mut packed)?;
            packed.extend([text.crc, text.bytes as u32].into_iter().flat_map(u32::to_le_bytes));
        } else if packing == Packing::Zstd && (stored == 0 || !pending.is_empty()) {
            self.pack(pending, FlushCompress::Finish, &mut packed)?;
        }
        self.store(&packed)?;
        self.written.pending.clear();
        Ok(())
    }

    fn store(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.written.stored += bytes.len() as u64;
        Ok(())
    }

    fn store_whole_frames(&mut self) -> io::Result<()> {
        let (mut packed, frames) = (Vec::new(), self.written.pending.chunks_exact(FRAME));
        let whole = frames.len() * FRAME;
        for frame in frames {
            self.pack(frame, FlushCompress::Sync, &mut packed)?;
        }
        self.store(&packed)?;
        self.written.pending.drain(..whole);
        Ok(())
    }

    /// Gzip's frames are blocks of one member, since some readers stop after the first member.
    fn pack(&self, text: &[u8], flush: FlushCompress, out: &mut Vec<u8>) -> io::Result<()> {
        if self.written.packing == Packing::Zstd {
            let mut zstd = zstd::bulk::Compressor::new(0)?;
            zstd.include_checksum(true)?;
            out.extend(zstd.compress(text)?);
            return Ok(());
        }
        if self.written.stored == 0 && out.is_empty() {
            out.extend(GZIP_HEADER);
        }
        // More than deflate can need, so one call does it all.
        let mut packed = Vec::with_capacity(text.len() + text.len() / 4 + 1024);
        let mut deflate = Compress::new(Compression::new(3), false);
        deflate.compress_vec(text, &mut packed, flush)?;
        assert!(deflate.total_in() == text.len() as u64 && packed.len() < packed.capacity());
        out.extend(packed);
        Ok(())
    }
}

#[test]
fn the_bytes_depend_on_the_text_alone_and_read_back() {
    use std::io::Seek;

    let mut random = ludograph_base::Random::new(1);
    // Noise is the worst case for the size of a frame.
    let text: Vec<u8> = (0..2 * FRAME + 5).map(|_| random.bits() as u8).collect();
    for (_, packing) in Packing::NAMED {
        for text in [&text[..0], &text[..FRAME], &text] {
            let [whole, pieces] = [usize::MAX, 70_001].map(|piece| {
                let mut packer = Packer::new(tempfile::tempfile().unwrap(), packing);
                text.chunks(piece).for_each(|piece| packer.write(piece).unwrap());
                packer.finish().unwrap();
                packer.file.rewind().unwrap();
                let mut stored = Vec::new();
                packer.file.read_to_end(&mut stored).unwrap();
                assert_eq!(stored.len() as u64, packer.written.stored);
                stored
            });
            assert!(whole == pieces);
            let mut back = Vec::new();
            packing.unpack(io::Cursor::new(whole)).unwrap().read_to_end(&mut back).unwrap();
            assert!(back == text);
        }
    }
}
