//! Joins shards into the output of an unsharded run. Rows are copied, never parsed: each manifest
//! says how many bytes its shard wrote in each round.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use ludograph_base::{Error, Result, bail};
use ludograph_formats::output::Format;

use crate::checkpoint::{MANIFEST, State, difference};
use crate::checksum::Checksum;
use crate::context::Context;
use crate::options::{Options, name_all};
use crate::output::{Output, Paths};
use crate::shard::{Block, Shard};
use crate::summary::Summary;

const COPY_BYTES: usize = 256 << 10;

/// All the shards of one run, in order.
pub struct Shards(Vec<ShardFile>);

struct ShardFile {
    path: PathBuf,
    shard: Shard,
    manifest: State,
}

/// A shard's text, summed as it is read.
struct ShardText<'a> {
    part: &'a ShardFile,
    bytes: Box<dyn Read>,
    sum: Checksum,
}

impl ShardFile {
    fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        let Some(paths) = Paths::of(path) else { bail!("{name}: a shard must be a file") };
        if !paths.manifest.exists() {
            bail!(
                "{name}: there is no {}; a shard is written with --shard I/N -o FILE, \
                 and its manifest must stay beside it",
                paths.manifest.display()
            );
        }
        let manifest = State::load(&paths.manifest, MANIFEST)?;
        let Some(shard) = manifest.shard else { bail!("{name}: its manifest names no shard") };
        let length = fs::metadata(path).map_err(|error| Error::from(error).at(&name))?.len();
        let part = Self { path: path.into(), shard, manifest };
        let stored = part.manifest.written.stored;
        if length != stored {
            let fault = if length < stored { "is cut off" } else { "has grown" };
            return Err(part.unsound(format_args!("{fault}: {length} bytes, {stored} expected")));
        }
        Ok(part)
    }

    fn header_bytes(&self) -> u64 {
        let written = &self.manifest.written;
        written.text.bytes - written.blocks.iter().sum::<u64>()
    }

    fn unsound(&self, fault: impl std::fmt::Display) -> Error {
        let (name, shard) = (self.path.display(), self.shard);
        Error::new(format_args!("{name}: shard {shard} {fault}; run it again"))
    }

    fn check_same_run(&self, first: &Self) -> Result<()> {
        let (here, there) = (&self.manifest, &first.manifest);
        let cause = if let Some([name, here, there]) = difference(&here.settings, &there.settings) {
            format!("{name} is {here} in this one, and {there} in that")
        } else if self.shard.count != first.shard.count {
            format!("this is shard {}, and that is shard {}", self.shard, first.shard)
        } else if here.program != there.program {
            format!("this is by ludograph {}, and that by {}", here.program, there.program)
        } else if here.read != there.read || here.columns != there.columns {
            "their inputs differ".into()
        } else if here.position != there.position {
            format!("this saw {} records, and that {}", here.position, there.position)
        } else if self.header_bytes() != first.header_bytes() {
            "their headers differ, or a manifest is damaged".into()
        } else {
            return Ok(());
        };
        bail!(
            "{}: it is not of the same run as {}: {cause}",
            self.path.display(),
            first.path.display()
        )
    }
}

impl Shards {
    /// Refuses all but a whole set. A path may also be that of a shard's manifest.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let given: std::collections::HashSet<_> = paths.iter().collect();
        let mut parts = Vec::new();
        for path in paths {
            let is_manifest = path.extension().is_some_and(|ending| ending == "manifest");
            let rows = if is_manifest { path.with_extension("") } else { path.clone() };
            if !(is_manifest && given.contains(&rows)) {
                parts.push(ShardFile::open(&rows)?);
            }
        }
        let Some(first) = parts.first() else { bail!("there is no shard to merge") };
        parts.iter().try_for_each(|part| part.check_same_run(first))?;
        let count = first.shard.count;

        parts.sort_by_key(|part| part.shard.number);
        if let Some([a, b]) = parts.array_windows().find(|[a, b]| a.shard == b.shard) {
            let (shard, a, b) = (a.shard, a.path.display(), b.path.display());
            bail!("shard {shard} is given twice: as {a} and as {b}");
        }
        let is_here = |number: &u64| parts.binary_search_by_key(number, |p| p.shard.number).is_ok();
        let missing = (1..=count).filter(|number| !is_here(number));
        let missing: Vec<_> = missing.map(|number| Shard { number, count }.to_string()).collect();
        match &missing[..] {
            [] => Ok(Self(parts)),
            [shard] => bail!("shard {shard} is missing"),
            shards => bail!("shards {} are missing", name_all(shards.iter())),
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        let both =
            |part: &ShardFile| [part.path.clone(), part.path.with_added_extension("manifest")];
        self.0.iter().flat_map(both).collect()
    }

    pub fn format(&self) -> Option<Format> {
        let name = self.0[0].manifest.settings.get("--format")?;
        Format::FOR_FILES.into_iter().find(|format| format.name() == name)
    }

    /// Writes `options.output`, and the summary of all shards together.
    pub fn merge(&self, options: &Options) -> Result<()> {
        let (summary_file, context) = (Output::for_summary(options)?, &options.context);
        // A write to a pipe may block for good, so there Ctrl-C keeps its usual effect.
        if options.output.as_deref().and_then(Paths::of).is_some() {
            context.catch_interrupts();
        }
        let mut output = Output::create(options.output.as_deref(), context)?;
        let bar = context.progress_bar(Some(self.0[0].manifest.position), options.quiet);
        let copied = self.copy(&mut output, context, &|ordinal| bar.set_position(ordinal));
        bar.finish_and_clear();
        copied?;
        output.finish()?;
        let mut summary = Summary::default();
        self.0.iter().for_each(|part| summary.add_shard(&part.manifest.summary));
        summary.close(options, summary_file)
    }

    fn copy(&self, output: &mut Output, context: &Context, show: &dyn Fn(u64)) -> Result<()> {
        let mut texts = self.0.iter().map(ShardText::open).collect::<Result<Vec<_>>>()?;
        let (mut buffer, mut filled) = (vec![0; COPY_BYTES], 0);
        let mut copy = |text: &mut ShardText, mut length: u64, keep: bool| {
            while length > 0 {
                context.check()?;
                let piece = length.min((COPY_BYTES - filled) as u64) as usize;
                text.read(&mut buffer[filled..filled + piece])?;
                length -= piece as u64;
                filled += if keep { piece } else { 0 };
                if filled == COPY_BYTES {
                    output.write(&buffer)?;
                    filled = 0;
                }
            }
            Ok::<(), Error>(())
        };
        for (place, text) in texts.iter_mut().enumerate() {
            copy(text, text.part.header_bytes(), place == 0)?;
        }
        let mut ordinal = 0;
        while ordinal < self.0[0].manifest.position {
            let block = Block::around(ordinal, self.0.len() as u64);
            let text = &mut texts[block.shard as usize - 1];
            let Some(&length) = text.part.manifest.written.blocks.get(block.round) else {
                return Err(text.part.unsound("lacks some of its records"));
            };
            copy(text, length, true)?;
            ordinal = block.end;
            show(ordinal);
        }
        if let Some(text) = texts.iter().find(|text| text.sum != text.part.manifest.written.text) {
            return Err(text.part.unsound("is damaged: its checksum is not its manifest's"));
        }
        output.write(&buffer[..filled])
    }
}

impl<'a> ShardText<'a> {
    fn open(part: &'a ShardFile) -> Result<Self> {
        Ok(Self { part, bytes: part.manifest.written.read(&part.path)?, sum: Checksum::default() })
    }

    fn read(&mut self, buffer: &mut [u8]) -> Result<()> {
        let read = self.bytes.read_exact(buffer);
        read.map_err(|error| self.part.unsound(format_args!("is unreadable: {error}")))?;
        self.sum.add(buffer);
        Ok(())
    }
}
