//! Standard output, or a file that appears whole or not at all.

use std::fs::File;
use std::io::{
    IsTerminal, Write, {self},
};
use std::path::Path;

use ludograph_base::{Error, Result, bail};

use super::draft::{Draft, Names};
use super::encode::Format;
use super::layout::Layout;
use super::options::Options;
use super::packing::{Packer, Packing, Written};
use super::parquet::ParquetWriter;
use super::stored::{MANIFEST, State};

pub struct Output {
    name: String,
    stream: Stream,
    /// Where a regular file is written until it is whole.
    draft: Option<Draft>,
}

enum Stream {
    Standard(io::Stdout),
    File(Packer),
    Parquet(Box<ParquetWriter>),
    /// Takes rows that [`frame_part`] has framed.
    Parts(Vec<Output>),
}

impl Output {
    /// `None` and `-` are standard output. A name ending in `.gz` or `.zst` compresses.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        match path.filter(|&path| path != "-") {
            Some(path) => Self::file(path).map_err(|error| error.at(path.display())),
            None => {
                let stream = Stream::Standard(io::stdout());
                Ok(Self { name: "standard output".into(), stream, draft: None })
            }
        }
    }

    fn file(path: &Path) -> Result<Self> {
        let Some(names) = Names::of(path) else {
            let packer = Packer::new(File::options().write(true).open(path)?, Packing::of(path));
            let name = path.display().to_string();
            return Ok(Self { name, stream: Stream::File(packer), draft: None });
        };
        let draft = Draft::claim(names)?;
        draft.clear()?;
        Self::in_draft(path, draft, None, false)
    }

    /// Goes on after what is `written`, or from the start.
    pub(super) fn in_draft(
        path: &Path,
        draft: Draft,
        written: Option<Written>,
        is_shard: bool,
    ) -> Result<Self> {
        let fresh = Packer::new(draft.file.try_clone()?, Packing::of(path));
        let packer = Packer { written: written.unwrap_or(fresh.written), is_shard, ..fresh };
        let name = path.display().to_string();
        Ok(Self { name, stream: Stream::File(packer), draft: Some(draft) })
    }

    /// The `--summary` file. Opened before the work, so that a bad name costs nothing.
    pub(super) fn for_summary(options: &Options) -> Result<Option<Self>> {
        options.summary.as_deref().map(|path| Self::create(Some(path))).transpose()
    }

    /// Where the rows of a run go, with their header written.
    pub(super) fn for_rows(options: &Options, layout: &Layout) -> Result<Self> {
        let create = |path| Self::with_header(path, layout, options.shard.is_some());
        if options.parts.is_empty() {
            return create(options.output.as_deref());
        }
        let parts = options.parts.iter().map(|path| create(Some(path)));
        let stream = Stream::Parts(parts.collect::<Result<_>>()?);
        Ok(Self { name: String::new(), stream, draft: None })
    }

    fn with_header(path: Option<&Path>, layout: &Layout, is_shard: bool) -> Result<Self> {
        let mut output = Self::create(path)?;
        if layout.format != Format::Parquet {
            if let Stream::File(packer) = &mut output.stream {
                packer.is_shard = is_shard;
            }
            output.write(&layout.header())?;
            return Ok(output);
        }
        let sink: Box<dyn Write + Send> = match output.stream {
            Stream::File(plain) if plain.written.packing == Packing::Plain => Box::new(plain.file),
            Stream::Standard(stream) if !stream.is_terminal() => Box::new(stream),
            Stream::Standard(_) => bail!("Parquet is not for a terminal; name a file with -o"),
            _ => bail!("{}: Parquet compresses itself; end the name in .parquet", output.name),
        };
        let writer = ParquetWriter::new(sink, layout.columns());
        Ok(Self { stream: Stream::Parquet(Box::new(writer)), ..output })
    }

    /// Writes a small file, such as a picture, in one go.
    pub fn save(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
        let mut output = Self::create(path)?;
        output.write(bytes)?;
        output.finish()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.stream {
            Stream::Standard(stream) => stream.write_all(bytes),
            Stream::File(packer) => packer.write(bytes),
            Stream::Parquet(writer) => writer.write(bytes),
            Stream::Parts(parts) => return write_parts(parts, bytes),
        };
        written.map_err(|error| Error::from(error).at(&self.name))
    }

    /// Counts what a shard writes from here on towards this round.
    pub(super) fn enter_round(&mut self, round: usize) {
        match &mut self.stream {
            Stream::File(packer) => packer.written.blocks.resize(round + 1, 0),
            Stream::Parts(parts) => parts.iter_mut().for_each(|part| part.enter_round(round)),
            Stream::Standard(_) | Stream::Parquet(_) => {}
        }
    }

    /// How far a regular file of text has come.
    pub(super) fn written(&self) -> Option<&Written> {
        match (&self.stream, &self.draft) {
            (Stream::File(packer), Some(_)) => Some(&packer.written),
            _ => None,
        }
    }

    pub(super) fn can_be_merged(&self) -> bool {
        match &self.stream {
            Stream::Parts(parts) => parts.iter().all(Self::can_be_merged),
            _ => self.written().is_some(),
        }
    }

    /// Cuts off what a failed write left.
    pub(super) fn drop_excess(&self) {
        if let (Some(written), Some(draft)) = (self.written(), &self.draft) {
            let _ = draft.cut_to(written.stored);
        }
    }

    /// Makes the file appear. Without this call it is discarded, or kept for its checkpoint.
    pub fn finish(self) -> Result<()> {
        self.finish_with(None)
    }

    /// Like `finish`, and leaves a shard's manifest, completed with what the file holds.
    pub(super) fn finish_with(self, manifest: Option<&State>) -> Result<()> {
        let finished = match self.stream {
            Stream::Standard(mut stream) => stream.flush(),
            Stream::File(mut packer) => packer.finish().and_then(|()| {
                let (Some(manifest), Some(Draft { names, .. })) = (manifest, &self.draft) else {
                    return Ok(());
                };
                // The manifest goes first: until the rows follow, the run can still be resumed.
                let bytes =
                    State { written: packer.written, ..manifest.clone() }.to_bytes(MANIFEST);
                names.replace(&names.manifest, &bytes, names.synced.exists())
            }),
            Stream::Parquet(writer) => writer.finish(),
            Stream::Parts(parts) => {
                return parts.into_iter().enumerate().try_for_each(|(place, part)| {
                    let mut manifest = manifest.cloned();
                    if let Some(manifest) = &mut manifest {
                        manifest.settings.insert("part".into(), (place + 1).to_string());
                    }
                    part.finish_with(manifest.as_ref())
                });
            }
        };
        let published = finished.and_then(|()| self.draft.map_or(Ok(()), Draft::publish));
        published.map_err(|error| Error::from(error).at(self.name))
    }

    /// Makes a copy appear, and keeps the draft for its checkpoint.
    pub(super) fn finish_copy(self) -> Result<()> {
        let (Some(written), Some(draft)) = (self.written().cloned(), &self.draft) else {
            return self.finish();
        };
        let copied = draft.names.replace_with(&draft.names.target, |copy| {
            draft.copy_to(copy)?;
            Packer { file: copy.try_clone()?, written, is_shard: false }.finish()
        });
        copied.map_err(|error| Error::from(error).at(&self.name))
    }
}

/// Puts the part and the length, four bytes each, before the row at `rows[start..]`.
pub(super) fn frame_part(rows: &mut Vec<u8>, start: usize, part: usize) {
    let frame = [part, rows.len() - start].map(|number| (number as u32).to_le_bytes());
    rows.splice(start..start, frame.into_iter().flatten());
}

fn write_parts(parts: &mut [Output], mut framed: &[u8]) -> Result<()> {
    let mut sorted = vec![Vec::new(); parts.len()];
    while let ([part, length, ..], _) = framed.as_chunks() {
        let [part, length] = [part, length].map(|bytes| u32::from_le_bytes(*bytes) as usize);
        sorted[part].extend_from_slice(&framed[8..8 + length]);
        framed = &framed[8 + length..];
    }
    parts.iter_mut().zip(sorted).try_for_each(|(part, rows)| part.write(&rows))
}
