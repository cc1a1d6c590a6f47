//! Files of exact-cover problems, in the text form of Knuth's DLX1.

use ludograph_base::{Result, bail};
use ludograph_graph::cover::Problem;

use crate::input::{Fault, Reader, Source, Text, by_record};

const LINE_BYTES: usize = 64 << 20;
const FILE_BYTES: usize = 512 << 20;

/// Reads a source as one problem.
pub fn open(source: Source) -> Result<Box<dyn Reader<Problem>>> {
    let mut unread = Some(Text::new(source, LINE_BYTES)?);
    Ok(by_record(Vec::new(), move || {
        let Some(mut lines) = unread.take() else { return Ok(None) };
        let mut bytes = Vec::new();
        while let Some(line) = lines.line()? {
            // A comment may be in any encoding. Its line stays, for the numbering.
            if !line.bytes.trim_ascii_start().starts_with(b"|") {
                bytes.extend(line.bytes);
            }
            bytes.push(b'\n');
            if bytes.len() > FILE_BYTES {
                bail!("line {}: a problem may take at most 512 MB", line.number);
            }
        }
        let problem = str::from_utf8(&bytes).map_or_else(
            |error| {
                let line = 1 + memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count();
                bail!("line {line}: not UTF-8; is this a text file?")
            },
            str::parse,
        );
        Ok(Some((problem.map_err(Fault::from), Vec::new())))
    }))
}
