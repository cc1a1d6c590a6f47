//! Standard output, or a file that appears whole or not at all.

mod compress;
mod partial;

use std::fs::File;
use std::io::{self, IsTerminal, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use ludograph_base::{Error, Result, bail};
use ludograph_formats::output::{Format, ParquetWriter, Schema, Table};

pub(crate) use self::compress::Written;
use self::compress::{Compression, FileWriter};
pub(crate) use self::partial::{PartialFile, Paths, remove};
use crate::context::{Captured, Context};
use crate::options::Options;
use crate::pool::lock;
use crate::system::{is_standard_output_closed, widen_pipe};

/// Makes a shard's manifest, from what its file holds and, if there are several, which it is.
pub(crate) type Manifest<'a> = &'a dyn Fn(Written, Option<usize>) -> Vec<u8>;

pub struct Output {
    name: String,
    target: Target,
    /// Where a regular file is written until it is whole.
    partial: Option<PartialFile>,
}

enum Target {
    Standard(io::Stdout),
    /// Standard output of a run that captures it.
    Bytes(Arc<Mutex<Captured>>),
    Table(Arc<Mutex<Captured>>),
    File(FileWriter),
    Parquet(Box<ParquetWriter>),
    /// Takes rows that [`frame_part`] has framed.
    Parts(Vec<Output>),
}

impl Output {
    /// `None` and `-` are standard output. A name ending in `.gz` or `.zst` compresses.
    pub fn create(path: Option<&Path>, context: &Context) -> Result<Self> {
        let target = match (path.filter(|&path| path != "-"), &context.captured) {
            (Some(path), _) => return Self::file(path).map_err(|error| error.at(path.display())),
            (None, Some(captured)) => Target::Bytes(captured.clone()),
            (None, None) => {
                widen_pipe(io::stdout());
                Target::Standard(io::stdout())
            }
        };
        Ok(Self { name: "standard output".into(), target, partial: None })
    }

    fn file(path: &Path) -> Result<Self> {
        let Some(paths) = Paths::of(path) else {
            let writer =
                FileWriter::new(File::options().write(true).open(path)?, Compression::of(path));
            let name = path.display().to_string();
            return Ok(Self { name, target: Target::File(writer), partial: None });
        };
        let partial = PartialFile::claim(paths)?;
        partial.clear()?;
        Self::in_partial(path, partial, None, false)
    }

    /// Goes on after what is `written`, or from the start.
    pub(crate) fn in_partial(
        path: &Path,
        partial: PartialFile,
        written: Option<Written>,
        is_shard: bool,
    ) -> Result<Self> {
        let fresh = Written { compression: Compression::of(path), ..Written::default() };
        let mut writer = FileWriter::after(partial.file.try_clone()?, written.unwrap_or(fresh));
        (writer.is_shard, writer.is_hidden) = (is_shard, true);
        let name = path.display().to_string();
        Ok(Self { name, target: Target::File(writer), partial: Some(partial) })
    }

    /// The `--summary` file. Opened before the work, so that a bad name costs nothing.
    pub(crate) fn for_summary(options: &Options) -> Result<Option<Self>> {
        options
            .summary
            .as_deref()
            .map(|path| Self::create(Some(path), &options.context))
            .transpose()
    }

    /// Where the rows of a run go, with their header written.
    pub(crate) fn for_rows(options: &Options, schema: &Schema) -> Result<Self> {
        let create = |path| Self::with_header(path, schema, options);
        if options.parts.is_empty() {
            return create(options.output.as_deref());
        }
        let parts = options.parts.iter().map(|path| create(Some(path)));
        let target = Target::Parts(parts.collect::<Result<_>>()?);
        Ok(Self { name: String::new(), target, partial: None })
    }

    fn with_header(path: Option<&Path>, schema: &Schema, options: &Options) -> Result<Self> {
        let mut output = Self::create(path, &options.context)?;
        match (&mut output.target, schema.format) {
            (_, Format::Parquet) => return output.into_parquet(schema),
            (Target::Bytes(captured), Format::Table) => {
                lock(captured).table = Table::new(schema.columns());
                output.target = Target::Table(captured.clone());
            }
            (Target::File(writer), _) => writer.is_shard = options.shard.is_some(),
            _ => {}
        }
        output.write(&schema.header())?;
        Ok(output)
    }

    fn into_parquet(self, schema: &Schema) -> Result<Self> {
        let sink: Box<dyn Write + Send> = match self.target {
            Target::File(plain) if plain.written.compression == Compression::Plain => {
                Box::new(plain.file)
            }
            Target::Standard(target) if !target.is_terminal() => Box::new(target),
            Target::Standard(_) => bail!("Parquet is not for a terminal; name a file with -o"),
            Target::Bytes(_) => bail!("Parquet is written to a file; name one as the output"),
            _ => bail!("{}: Parquet compresses itself; end the name in .parquet", self.name),
        };
        let writer = ParquetWriter::new(sink, schema.columns());
        Ok(Self { target: Target::Parquet(Box::new(writer)), ..self })
    }

    /// Writes a small file, such as a picture, in one go.
    pub fn save(path: Option<&Path>, bytes: &[u8], context: &Context) -> Result<()> {
        let mut output = Self::create(path, context)?;
        output.write(bytes)?;
        output.finish()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.target {
            Target::Standard(target) => target.write_all(bytes),
            Target::Bytes(captured) => lock(captured).bytes.write_all(bytes),
            Target::Table(captured) => {
                lock(captured).add_rows(bytes);
                Ok(())
            }
            Target::File(writer) => writer.write(bytes),
            Target::Parquet(writer) => writer.write(bytes),
            Target::Parts(parts) => return write_parts(parts, bytes),
        };
        written.map_err(|error| Error::from(error).at(&self.name))
    }

    /// Writes over the first bytes of a plain file, such as a header that counts the rows after it.
    pub fn rewrite_start(&mut self, bytes: &[u8]) -> Result<()> {
        let (Target::File(writer), Some(_)) = (&self.target, &self.partial) else {
            bail!("{}: this must be a regular file", self.name);
        };
        let mut file = &writer.file;
        let written = file.rewind().and_then(|()| file.write_all(bytes));
        let at_end = written.and_then(|()| file.seek(SeekFrom::End(0)));
        at_end.map(drop).map_err(|error| Error::from(error).at(&self.name))
    }

    /// Fails as a write would if nobody reads on, so that a slow search need not run to its row.
    pub(crate) fn check_reader(&self) -> Result<()> {
        match self.target {
            Target::Standard(_) if is_standard_output_closed() => {
                Err(io::Error::from(io::ErrorKind::BrokenPipe).into())
            }
            _ => Ok(()),
        }
    }

    /// Counts what a shard writes from here on towards this round.
    pub(crate) fn enter_round(&mut self, round: usize) {
        match &mut self.target {
            Target::File(writer) => writer.written.blocks.resize(round + 1, 0),
            Target::Parts(parts) => parts.iter_mut().for_each(|part| part.enter_round(round)),
            _ => {}
        }
    }

    /// How far a regular file of text has come.
    pub(crate) fn written(&self) -> Option<Written> {
        self.regular_file().map(FileWriter::snapshot)
    }

    fn regular_file(&self) -> Option<&FileWriter> {
        match (&self.target, &self.partial) {
            (Target::File(writer), Some(_)) => Some(writer),
            _ => None,
        }
    }

    pub(crate) fn can_be_merged(&self) -> bool {
        match &self.target {
            Target::Parts(parts) => parts.iter().all(Self::can_be_merged),
            _ => self.regular_file().is_some(),
        }
    }

    /// Cuts off what a failed write left.
    pub(crate) fn drop_excess(&self) {
        if let (Some(writer), Some(partial)) = (self.regular_file(), &self.partial) {
            let _ = partial.cut_to(writer.written.stored);
        }
    }

    /// Makes the file appear. Without this call it is discarded, or kept for its checkpoint.
    pub fn finish(self) -> Result<()> {
        self.finish_with(None)
    }

    /// Like `finish`, and leaves a shard's manifest beside the file.
    pub(crate) fn finish_with(self, manifest: Option<Manifest>) -> Result<()> {
        let finished = match self.target {
            Target::Standard(mut target) => target.flush(),
            Target::Bytes(_) | Target::Table(_) => Ok(()),
            Target::File(mut writer) => writer.finish().and_then(|()| {
                let (Some(manifest), Some(PartialFile { paths, .. })) = (manifest, &self.partial)
                else {
                    return Ok(());
                };
                // The manifest goes first: until the rows follow, the run can still be resumed.
                let bytes = manifest(writer.written, None);
                paths.replace(&paths.manifest, &bytes, paths.synced.exists())
            }),
            Target::Parquet(writer) => writer.finish(),
            Target::Parts(parts) => {
                return (1..).zip(parts).try_for_each(|(number, part)| match manifest {
                    Some(make) => part.finish_with(Some(&|written, _| make(written, Some(number)))),
                    None => part.finish(),
                });
            }
        };
        let published = finished.and_then(|()| self.partial.map_or(Ok(()), PartialFile::publish));
        published.map_err(|error| Error::from(error).at(self.name))
    }

    /// Makes a copy appear, and keeps the partial file for its checkpoint.
    pub(crate) fn finish_copy(self) -> Result<()> {
        let (Some(written), Some(partial)) = (self.written(), &self.partial) else {
            return self.finish();
        };
        let copied = partial.paths.replace_with(&partial.paths.target, |copy| {
            partial.copy_to(copy)?;
            FileWriter::after(copy.try_clone()?, written).finish()
        });
        copied.map_err(|error| Error::from(error).at(&self.name))
    }
}

/// Puts the part and the length, four bytes each, before the row at `rows[start..]`.
pub(crate) fn frame_part(rows: &mut Vec<u8>, start: usize, part: usize) {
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
