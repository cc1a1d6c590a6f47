//! How a run knows that its input files are those of an earlier run.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use ludograph_base::{Error, Result, bail};
use serde::{Deserialize, Serialize};

use crate::checksum::Checksum;

/// What is known of a run's regular files, taken together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    /// Their content end to end, as far as it has been summed.
    pub(crate) content: Checksum,
    /// CRCs of their sizes and of their modification times.
    sizes: u32,
    times: u32,
}

/// The regular files of a run. They are summed apart from the workers and a little at a time, so
/// that a quick run does not pay for it.
pub(crate) struct InputFiles {
    files: Vec<(PathBuf, Version)>,
    pub(crate) fingerprint: Fingerprint,
}

/// A file's size, and its modification time in nanoseconds.
type Version = (u64, u128);

/// `None` for anything but a regular file.
fn version(path: &Path) -> Option<Version> {
    let file = fs::metadata(path).ok().filter(|file| file.is_file() && path != "-")?;
    let time = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some((file.len(), time.unwrap_or_default().as_nanos()))
}

pub(crate) fn is_regular(path: &Path) -> bool {
    version(path).is_some()
}

impl InputFiles {
    pub(crate) fn new<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        let files: Vec<_> = paths.filter_map(|path| Some((path.clone(), version(path)?))).collect();
        let (mut sizes, mut times) = (Checksum::default(), Checksum::default());
        for (_, (size, time)) in &files {
            sizes.add(&size.to_le_bytes());
            times.add(&time.to_le_bytes());
        }
        Self {
            files,
            fingerprint: Fingerprint {
                sizes: sizes.crc,
                times: times.crc,
                content: Checksum::default(),
            },
        }
    }

    /// Extends the sum to the first `bytes` of the content.
    pub(crate) fn sum_up_to(&mut self, bytes: u64) -> Result<()> {
        let mut start = 0;
        for (path, known) in &self.files {
            let (mut sum, end) = (self.fingerprint.content, bytes.min(start + known.0));
            if sum.bytes < end {
                let summed = File::open(path).and_then(|mut file| {
                    file.seek(SeekFrom::Start(sum.bytes - start))?;
                    sum.add_all(file.take(end - sum.bytes))
                });
                summed.map_err(|error| Error::from(error).at(path.display()))?;
                if sum.bytes != end || version(path) != Some(*known) {
                    bail!("{}: it changed during the run", path.display());
                }
                self.fingerprint.content = sum;
            }
            start += known.0;
        }
        Ok(())
    }

    /// How the files differ from when `old` was taken, if they do. Times count only where the
    /// content cannot tell.
    pub(crate) fn change_since(&mut self, old: &Fingerprint) -> Result<Option<&'static str>> {
        if self.fingerprint.sizes != old.sizes {
            return Ok(Some("size"));
        }
        self.fingerprint.content = Checksum::default();
        self.sum_up_to(old.content.bytes)?;
        let size: u64 = self.files.iter().map(|(_, (size, _))| size).sum();
        let is_whole = old.content.bytes == size;
        Ok(if self.fingerprint.content != old.content {
            Some("content")
        } else {
            (!is_whole && self.fingerprint.times != old.times).then_some("modification time")
        })
    }
}

#[test]
fn the_time_of_a_file_counts_only_until_it_is_summed_whole() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a", "b"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| fs::write(path, "12345").unwrap());
    let mut files = InputFiles::new(paths.iter());
    let [part, whole] =
        [7, 99].map(|bytes| files.sum_up_to(bytes).map(|()| files.fingerprint).unwrap());
    let changes =
        || [part, whole].map(|old| InputFiles::new(paths.iter()).change_since(&old).unwrap());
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
