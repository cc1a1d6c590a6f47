//! The hidden file in which an output grows until it is whole, and the files that go with it.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ludograph_base::{Error, Result, bail};

/// Most file systems take names of 255 bytes, and ours add to the output's.
const LONGEST_NAME: usize = 200;

/// For `out.csv`: `.out.csv.partial` and so on.
#[derive(Clone)]
pub(crate) struct Paths {
    pub(crate) target: PathBuf,
    pub(crate) partial: PathBuf,
    /// The latest checkpoint, and the latest that is known to have reached the disk.
    pub(crate) checkpoint: PathBuf,
    pub(crate) synced: PathBuf,
    pub(crate) manifest: PathBuf,
    /// Where each small file is written before it gets its name.
    scratch: PathBuf,
}

/// The partial file, locked against other runs. When dropped it is removed, unless it has been
/// published or a checkpoint refers to it.
pub(crate) struct PartialFile {
    pub(crate) paths: Paths,
    pub(crate) file: File,
    /// False on a file system without locks, where each run has a partial file of its own instead.
    pub(crate) is_locked: bool,
    is_published: bool,
}

impl Paths {
    /// `None` for standard output, a device or a pipe, which cannot be replaced.
    pub(crate) fn of(output: &Path) -> Option<Self> {
        if output == "-" || fs::metadata(output).is_ok_and(|old| !old.is_file()) {
            return None;
        }
        Some(Self::marked(fs::canonicalize(output).unwrap_or_else(|_| output.into()), ""))
    }

    fn marked(target: PathBuf, mark: &str) -> Self {
        let name = target.file_name().unwrap_or_default();
        let stem = match name.to_str() {
            Some(name) if name.len() <= LONGEST_NAME => name.into(),
            _ => format!("ludograph-{:08x}", crc32fast::hash(name.as_encoded_bytes())),
        };
        let hidden = |ending| target.with_file_name(format!(".{stem}{mark}.{ending}"));
        Self {
            partial: hidden("partial"),
            checkpoint: hidden("checkpoint"),
            synced: hidden("synced"),
            scratch: hidden("new"),
            manifest: target.with_added_extension("manifest"),
            target,
        }
    }

    pub(crate) fn has_checkpoint(&self) -> bool {
        self.checkpoint.exists() || self.synced.exists()
    }

    /// Puts `bytes` in `path`, whole or not at all. Only the holder of the partial file may call this.
    pub(crate) fn replace(&self, path: &Path, bytes: &[u8], sync: bool) -> io::Result<()> {
        self.replace_with(path, |file| {
            file.write_all(bytes)?;
            if sync { file.sync_data() } else { Ok(()) }
        })
    }

    pub(crate) fn replace_with(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        remove(&self.scratch)?;
        let replaced = File::create_new(&self.scratch).and_then(|mut file| {
            // It may hold rows, so it is as private as they are.
            let _ =
                fs::metadata(&self.partial).and_then(|of| file.set_permissions(of.permissions()));
            fill(&mut file)?;
            fs::rename(&self.scratch, path)
        });
        replaced.inspect_err(|_| drop(remove(&self.scratch)))
    }

    fn remove_checkpoints(&self) -> io::Result<()> {
        [&self.checkpoint, &self.synced, &self.scratch]
            .into_iter()
            .try_for_each(|path| remove(path))
    }
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| match error.kind() {
        ErrorKind::NotFound => Ok(()),
        _ => Err(error),
    })
}

/// Whether `path` still names this very file, and is no link to it.
fn is_named(file: &File, path: &Path) -> bool {
    let (Ok(_opened), Ok(named)) = (file.metadata(), fs::symlink_metadata(path)) else {
        return false;
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if (_opened.dev(), _opened.ino()) != (named.dev(), named.ino()) {
            return false;
        }
    }
    named.is_file()
}

impl PartialFile {
    /// Takes over what an earlier run left, or makes an empty partial file. Changes no content.
    pub(crate) fn claim(paths: Paths) -> Result<Self> {
        let open =
            |path: &Path, new| File::options().read(true).write(true).create_new(new).open(path);
        loop {
            let old = fs::symlink_metadata(&paths.partial).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                bail!("{} is in the way; remove it", paths.partial.display());
            }
            let file = match open(&paths.partial, old.is_none()) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                Err(error) if error.kind() == ErrorKind::NotFound && old.is_some() => continue,
                Err(error) if old.is_some() => Err(Error::from(error).at(paths.partial.display()))?,
                opened => opened?,
            };
            match file.try_lock() {
                Ok(()) if is_named(&file, &paths.partial) => return Self::new(paths, file, true),
                // Its run ended, and renamed it, between our opening and our locking it.
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    bail!("another run is writing it; wait for that one, or name another file")
                }
                Err(TryLockError::Error(_)) => {
                    if old.is_none() {
                        remove(&paths.partial)?;
                    }
                    let own = Paths::marked(
                        paths.target,
                        &format!(".{:x}", RandomState::new().hash_one(())),
                    );
                    return Self::new(own.clone(), open(&own.partial, true)?, false);
                }
            }
        }
    }

    fn new(paths: Paths, file: File, is_locked: bool) -> Result<Self> {
        let partial = Self { paths, file, is_locked, is_published: false };
        #[cfg(unix)]
        if let Ok(old) = fs::metadata(&partial.paths.target) {
            use std::os::unix::fs::PermissionsExt;
            // As private as the file it replaces, but open to the run that resumes.
            partial
                .file
                .set_permissions(PermissionsExt::from_mode(old.permissions().mode() | 0o600))?;
        }
        Ok(partial)
    }

    /// Forgets the earlier run.
    pub(crate) fn clear(&self) -> io::Result<()> {
        self.paths.remove_checkpoints()?;
        self.cut_to(0)
    }

    /// Drops what was written after a checkpoint, and goes on from there.
    pub(crate) fn cut_to(&self, length: u64) -> io::Result<()> {
        // Cutting a file to nothing makes ext4 write it out when it is closed.
        if self.file.metadata()?.len() != length {
            self.file.set_len(length)?;
        }
        (&self.file).seek(SeekFrom::Start(length)).map(drop)
    }

    pub(crate) fn copy_to(&self, copy: &mut File) -> io::Result<()> {
        let length = (&self.file).stream_position()?;
        (&self.file).rewind()?;
        io::copy(&mut (&self.file).take(length), copy).map(drop)
    }

    /// Makes the partial file the output.
    pub(crate) fn publish(mut self) -> io::Result<()> {
        // A long run must not trade a checkpoint on the disk for an output that is only in memory.
        if self.paths.synced.exists() {
            self.file.sync_data()?;
        }
        if let Ok(old) = fs::metadata(&self.paths.target) {
            self.file.set_permissions(old.permissions())?;
        }
        fs::rename(&self.paths.partial, &self.paths.target)?;
        self.is_published = true;
        self.paths.remove_checkpoints()
    }
}

impl Drop for PartialFile {
    fn drop(&mut self) {
        if !self.is_published && !self.paths.has_checkpoint() {
            let _ = remove(&self.paths.partial);
        }
    }
}
