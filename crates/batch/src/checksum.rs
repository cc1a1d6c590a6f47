//! The checksum by which inputs and outputs are known again.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

/// The length and the CRC-32 of some bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksum {
    pub(crate) bytes: u64,
    #[serde(rename = "crc32")]
    pub(crate) crc: u32,
}

impl Checksum {
    pub(crate) fn add(&mut self, bytes: &[u8]) {
        let mut crc = crc32fast::Hasher::new_with_initial(self.crc);
        crc.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc: crc.finalize() };
    }

    pub(crate) fn add_all(&mut self, bytes: impl Read) -> io::Result<()> {
        in_pieces(bytes, |piece| self.add(piece))
    }
}

/// Reads to the end, and gives `take` each piece.
pub(crate) fn in_pieces(mut bytes: impl Read, mut take: impl FnMut(&[u8])) -> io::Result<()> {
    let mut buffer = vec![0; 128 << 10];
    loop {
        match bytes.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(length) => take(&buffer[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
