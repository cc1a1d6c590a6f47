//! The checksum of what a run reads, taken as it reads. A pipe can be known again in no other way.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ludograph_base::{Error, Result, bail};
use ludograph_formats::input::Source;

use super::fingerprint::is_regular;
use crate::checksum::{Checksum, in_pieces};
use crate::pool::lock;

/// Sums the sources that are attached to it. Clones share the sum.
#[derive(Clone, Default)]
pub(crate) struct ReadChecksum {
    /// Whether regular files pass through as well.
    takes_files: bool,
    progress: Arc<Mutex<Progress>>,
}

#[derive(Default)]
struct Progress {
    sum: Checksum,
    /// What the interrupted run had read, until this one has read the same.
    expected: Option<Checksum>,
    /// The source being read, and whether it has given its last byte.
    source: Option<(PathBuf, SharedBytes)>,
    ended: bool,
    sources: u64,
    records: u64,
}

/// A source's bytes, which the feed can drain after the reader is done with them.
#[derive(Clone)]
struct SharedBytes(Arc<Mutex<Box<dyn Read + Send>>>);

/// Adds to the checksum whatever is read through it.
struct Summing(SharedBytes, ReadChecksum);

impl Progress {
    fn add(&mut self, mut bytes: &[u8]) {
        if let Some(expected) = self.expected
            && let Some(left) = expected.bytes.checked_sub(self.sum.bytes)
            && let Some(last) = bytes.split_off(..usize::try_from(left).unwrap_or(usize::MAX))
        {
            self.sum.add(last);
            self.expected.take_if(|expected| *expected == self.sum);
        }
        self.sum.add(bytes);
    }
}

impl ReadChecksum {
    pub(crate) fn new(takes_files: bool, expected: Option<Checksum>) -> Self {
        let expected = expected.filter(|sum| sum.bytes > 0);
        Self {
            takes_files,
            progress: Arc::new(Mutex::new(Progress { expected, ..Progress::default() })),
        }
    }

    pub(crate) fn attach(&self, path: &Path, source: &mut Source) {
        let mut progress = lock(&self.progress);
        // Marks where the last source ended.
        if progress.sources > 0 {
            progress.add(&[0]);
        }
        (progress.sources, progress.ended) = (progress.sources + 1, false);
        if self.takes_files || !is_regular(path) {
            let bytes = std::mem::replace(&mut source.bytes, Box::new(io::empty()));
            let shared = SharedBytes(Arc::new(Mutex::new(bytes)));
            source.bytes = Box::new(Summing(shared.clone(), self.clone()));
            let sum = self.clone();
            source.observer = Some(Box::new(move |bytes| lock(&sum.progress).add(bytes)));
            progress.source = Some((path.into(), shared));
        }
    }

    /// Sums what the reader left out: it may have stopped early, or gone to the file itself.
    pub(crate) fn detach(&self) -> Result<()> {
        let mut progress = lock(&self.progress);
        let (source, ended) = (progress.source.take(), progress.ended);
        drop(progress);
        let Some((path, shared)) = source.filter(|_| !ended) else { return Ok(()) };
        let drained = match is_regular(&path) {
            true => File::open(&path)
                .and_then(|file| in_pieces(file, |piece| lock(&self.progress).add(piece))),
            false => in_pieces(Summing(shared, self.clone()), |_| {}),
        };
        drained.map_err(|error| Error::from(error).at(path.display()))
    }

    /// Notes how many records have been read. Fails once it is clear that the input is not the
    /// interrupted run's.
    pub(crate) fn check(&self, records: u64, is_last: bool) -> Result<()> {
        let mut progress = lock(&self.progress);
        progress.records = records;
        if progress.expected.is_some_and(|expected| is_last || progress.sum.bytes >= expected.bytes)
        {
            bail!(
                "cannot resume: the input has changed since the interrupted run; \
                 give it the same input, or leave out --resume to start again"
            );
        }
        Ok(())
    }

    /// What has been read, if the first `records` are safe to build on. They are not before the
    /// input has proved to be the same, nor if the last of them ends the input: Ctrl-C also stops
    /// the writer of a pipe, perhaps in the middle of that record.
    pub(crate) fn trusted_up_to(&self, records: u64) -> Option<Checksum> {
        let progress = lock(&self.progress);
        let may_be_cut = progress.ended && records >= progress.records;
        (progress.expected.is_none() && !may_be_cut).then_some(progress.sum)
    }

    pub(crate) fn totals(&self) -> (u64, Checksum) {
        let progress = lock(&self.progress);
        (progress.records, progress.sum)
    }
}

impl Read for Summing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = lock(&self.0.0).read(buffer)?;
        let mut progress = lock(&self.1.progress);
        progress.add(&buffer[..length]);
        progress.ended |= length == 0 && !buffer.is_empty();
        Ok(length)
    }
}
