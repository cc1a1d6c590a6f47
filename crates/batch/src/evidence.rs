//! How a run knows that it reads what an earlier run, or another shard, read.

use std::fs::{
    File, {self},
};
use std::io::{
    Read, Seek, SeekFrom, {self},
};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::UNIX_EPOCH;

use ludograph_base::{Error, Result, bail};
use ludograph_formats::input::Source;

use super::order::lock;

/// The length and the CRC-32 of some bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sum {
    pub(super) bytes: u64,
    pub(super) crc: u32,
}

/// What is known of a run's regular files, taken together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    /// CRCs of their sizes and of their modification times.
    pub(super) sizes: u32,
    pub(super) times: u32,
    /// Their content end to end, as far as it has been summed.
    pub(super) content: Sum,
}

/// The regular files of a run. They are summed apart from the workers and a little at a time, so
/// that a quick run does not pay for it.
pub(super) struct Files {
    files: Vec<(PathBuf, Version)>,
    pub(super) stamp: Stamp,
}

/// A file's size, and its modification time in nanoseconds.
type Version = (u64, u128);

/// Sums sources as they are read. A pipe cannot be looked at in any other way.
#[derive(Clone, Default)]
pub(super) struct Tap {
    /// Whether regular files pass through as well.
    takes_files: bool,
    flow: Arc<Mutex<Flow>>,
}

#[derive(Default)]
struct Flow {
    sum: Sum,
    /// What the interrupted run had read, until this one has read the same.
    expected: Option<Sum>,
    /// The source being read, and whether it has given its last byte.
    source: Option<(PathBuf, Tapped)>,
    ended: bool,
    sources: u64,
    records: u64,
}

/// A source's bytes, which the feed can drain after the reader is done with them.
#[derive(Clone)]
struct Tapped(Arc<Mutex<Box<dyn Read + Send>>>);

struct Tapping(Tapped, Tap);

impl Sum {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        let mut crc = crc32fast::Hasher::new_with_initial(self.crc);
        crc.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc: crc.finalize() };
    }

    pub(super) fn add_all(&mut self, bytes: impl Read) -> io::Result<()> {
        in_pieces(bytes, |piece| self.add(piece))
    }
}

fn in_pieces(mut bytes: impl Read, mut take: impl FnMut(&[u8])) -> io::Result<()> {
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

/// `None` for anything but a regular file.
fn version(path: &Path) -> Option<Version> {
    let file = fs::metadata(path).ok().filter(|file| file.is_file() && path != "-")?;
    let time = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some((file.len(), time.unwrap_or_default().as_nanos()))
}

pub(super) fn is_regular(path: &Path) -> bool {
    version(path).is_some()
}

impl Files {
    pub(super) fn new<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        let files: Vec<_> = paths.filter_map(|path| Some((path.clone(), version(path)?))).collect();
        let (mut sizes, mut times) = (Sum::default(), Sum::default());
        for (_, (size, time)) in &files {
            sizes.add(&size.to_le_bytes());
            times.add(&time.to_le_bytes());
        }
        Self { files, stamp: Stamp { sizes: sizes.crc, times: times.crc, content: Sum::default() } }
    }

    /// Extends the sum to the first `bytes` of the content.
    pub(super) fn sum_up_to(&mut self, bytes: u64) -> Result<()> {
        let mut start = 0;
        for (path, known) in &self.files {
            let (mut sum, end) = (self.stamp.content, bytes.min(start + known.0));
            if sum.bytes < end {
                let summed = File::open(path).and_then(|mut file| {
                    file.seek(SeekFrom::Start(sum.bytes - start))?;
                    sum.add_all(file.take(end - sum.bytes))
                });
                summed.map_err(|error| Error::from(error).at(path.display()))?;
                if sum.bytes != end || version(path) != Some(*known) {
                    bail!("{}: it changed during the run", path.display());
                }
                self.stamp.content = sum;
            }
            start += known.0;
        }
        Ok(())
    }

    /// How the files differ from when `old` was taken, if they do. Times count only where the
    /// content cannot tell.
    pub(super) fn change_since(&mut self, old: &Stamp) -> Result<Option<&'static str>> {
        if self.stamp.sizes != old.sizes {
            return Ok(Some("size"));
        }
        self.stamp.content = Sum::default();
        self.sum_up_to(old.content.bytes)?;
        let size: u64 = self.files.iter().map(|(_, (size, _))| size).sum();
        let is_whole = old.content.bytes == size;
        Ok(if self.stamp.content != old.content {
            Some("content")
        } else {
            (!is_whole && self.stamp.times != old.times).then_some("modification time")
        })
    }
}

impl Flow {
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

impl Tap {
    pub(super) fn new(takes_files: bool, expected: Option<Sum>) -> Self {
        let expected = expected.filter(|sum| sum.bytes > 0);
        Self { takes_files, flow: Arc::new(Mutex::new(Flow { expected, ..Flow::default() })) }
    }

    pub(super) fn attach(&self, path: &Path, source: &mut Source) {
        let mut flow = lock(&self.flow);
        // Marks where the last source ended.
        if flow.sources > 0 {
            flow.add(&[0]);
        }
        (flow.sources, flow.ended) = (flow.sources + 1, false);
        if self.takes_files || !is_regular(path) {
            let bytes = std::mem::replace(&mut source.bytes, Box::new(io::empty()));
            let tapped = Tapped(Arc::new(Mutex::new(bytes)));
            source.bytes = Box::new(Tapping(tapped.clone(), self.clone()));
            flow.source = Some((path.into(), tapped));
        }
    }

    /// Sums what the reader left out: it may have stopped early, or gone to the file itself.
    pub(super) fn detach(&self) -> Result<()> {
        let mut flow = lock(&self.flow);
        let (source, ended) = (flow.source.take(), flow.ended);
        drop(flow);
        let Some((path, tapped)) = source.filter(|_| !ended) else { return Ok(()) };
        let drained = match is_regular(&path) {
            true => File::open(&path)
                .and_then(|file| in_pieces(file, |piece| lock(&self.flow).add(piece))),
            false => in_pieces(Tapping(tapped, self.clone()), |_| {}),
        };
        drained.map_err(|error| Error::from(error).at(path.display()))
    }

    /// Notes how many records have been read. Fails once it is clear that the input is not the
    /// interrupted run's.
    pub(super) fn check(&self, records: u64, is_last: bool) -> Result<()> {
        let mut flow = lock(&self.flow);
        flow.records = records;
        if flow.expected.is_some_and(|expected| is_last || flow.sum.bytes >= expected.bytes) {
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
    pub(super) fn vouch_for(&self, records: u64) -> Option<Sum> {
        let flow = lock(&self.flow);
        let may_be_cut = flow.ended && records >= flow.records;
        (flow.expected.is_none() && !may_be_cut).then_some(flow.sum)
    }

    pub(super) fn totals(&self) -> (u64, Sum) {
        let flow = lock(&self.flow);
        (flow.records, flow.sum)
    }
}

impl Read for Tapping {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = lock(&self.0.0).read(buffer)?;
        let mut flow = lock(&self.1.flow);
        flow.add(&buffer[..length]);
        flow.ended |= length == 0 && !buffer.is_empty();
        Ok(length)
    }
}

#[test]
fn the_time_of_a_file_counts_only_until_it_is_summed_whole() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a", "b"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| fs::write(path, "12345").unwrap());
    let mut files = Files::new(paths.iter());
    let [part, whole] = [7, 99].map(|bytes| files.sum_up_to(bytes).map(|()| files.stamp).unwrap());
    let changes = || [part, whole].map(|old| Files::new(paths.iter()).change_since(&old).unwrap());
    assert_eq!(changes(), [None, None]);
    for (text, expected) in [
        ("12345", [Some("modification time"), None]),
        ("12x45", [Some("modification time"), Some("content")]),
        ("1x345", [Some("content"); 2]),
        ("123456", [Some("size"); 2]),
    ] {
        fs::write(&paths[1], text).unwrap();
        File::options().write(true).open(&paths[1]).unwrap().set_modified(UNIX_EPOCH).unwrap();
        assert_eq!(changes(), expected, "{text}");
    }
}
