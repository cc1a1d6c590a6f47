//! Keeps a run's checkpoints, resumes from them, and leaves a shard's manifest.
//!
//! A checkpoint costs next to nothing because it does not wait for the disk; that is enough for a
//! process that is killed. Once a minute one is also synced, for a machine that goes down.

mod fingerprint;
mod reading;
mod state;

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration};
use ludograph_base::{Error, Result, bail};
use ludograph_formats::output::{Format, Schema};

use self::fingerprint::{InputFiles, is_regular};
pub(crate) use self::reading::ReadChecksum;
use self::state::CHECKPOINT;
pub(crate) use self::state::{MANIFEST, State, difference};
use crate::options::{Options, name_all};
use crate::output::{Output, PartialFile, Paths, Written, remove};
use crate::summary::Summary;

const INTERVAL: Duration = Duration::from_millis(250);
const SYNC_INTERVAL: Duration = Duration::from_secs(60);
/// After a slow checkpoint the next waits this many times as long, but not past a sync.
const PAUSE_FACTOR: u32 = 100;
/// How much of the input files is summed at first, and then in each second of the run.
const SUMMED_BYTES: f64 = (32 << 20) as f64;
/// So much work is not thrown away just because `--resume` was forgotten.
const WORTH_KEEPING: Duration = Duration::from_secs(600);

pub(crate) struct Checkpointer<'a> {
    options: &'a Options,
    /// Where checkpoints go, if the run has any.
    paths: Option<Paths>,
    /// The partial file, to sync it while the workers write.
    partial: Option<File>,
    files: InputFiles,
    read: ReadChecksum,
    /// The latest checkpoint, or the start of the run.
    state: State,
    is_resumed: bool,
    /// How much of the files an earlier run had summed.
    summed_before: u64,
    started: Instant,
    due: Instant,
    sync_due: Instant,
}

/// Changes when the machine restarts. Where the system does not say, it never does.
fn boot_id() -> String {
    fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().into()
}

/// The latest checkpoint whose rows are sure to be in the partial file.
fn last_checkpoint(paths: &Paths) -> Result<Option<State>> {
    let Ok(partial) = fs::metadata(&paths.partial) else { return Ok(None) };
    let mut unreadable = None;
    for path in [&paths.checkpoint, &paths.synced].into_iter().filter(|path| path.exists()) {
        match State::load(path, CHECKPOINT) {
            Ok(state) if state.boot.as_ref().is_some_and(|then| *then != boot_id()) => {}
            Ok(state) if state.written.stored > partial.len() => {}
            Ok(state) => return Ok(Some(state)),
            Err(error) => unreadable = unreadable.or(Some(error)),
        }
    }
    unreadable.map_or(Ok(None), |error| Err(cannot_resume(error)))
}

fn cannot_resume(cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("cannot resume: {cause}; to start again, leave out --resume"))
}

/// Where the run's checkpoints go, or why it has none.
fn checkpoint_paths(options: &Options) -> Result<Paths, &str> {
    match options.output.as_deref().and_then(Paths::of) {
        _ if let Some(reason) = options.whole_input => Err(reason),
        _ if !options.parts.is_empty() => Err("the run writes several files"),
        _ if options.format == Format::Parquet => Err("Parquet cannot be taken up half written"),
        paths => paths.ok_or("it needs -o FILE, beside which the checkpoint is kept"),
    }
}

/// The seed given; or that of the run being resumed; or a new one. The user is told the last two.
pub fn choose_seed(options: &mut Options, given: Option<u64>) -> Result<u64> {
    if given.is_none() && options.shard.is_some() {
        bail!("--shard needs --seed, so that all shards are parts of one run");
    }
    let resumed = || {
        let paths = Paths::of(options.output.as_deref().filter(|_| options.resume)?)?;
        last_checkpoint(&paths).ok()??.settings.get("--seed")?.parse().ok()
    };
    let seed = given.unwrap_or_else(|| {
        let seed = resumed().unwrap_or_else(|| options.context.draw_seed() >> 16);
        options.context.tell(format_args!("seed {seed}"));
        seed
    });
    options.settings.insert("--seed".into(), seed.to_string());
    Ok(seed)
}

impl<'a> Checkpointer<'a> {
    /// Looks at the inputs and at what an earlier run left. Writes nothing.
    pub(crate) fn plan(options: &'a Options) -> Result<Self> {
        let paths = match checkpoint_paths(options) {
            Err(reason) if options.resume => bail!("cannot use --resume: {reason}"),
            paths => paths.ok(),
        };
        let now = Instant::now();
        let mut checkpointer = Self {
            options,
            paths,
            partial: None,
            files: InputFiles::new(options.inputs.iter().chain(&options.other_inputs)),
            read: ReadChecksum::default(),
            state: State {
                program: env!("CARGO_PKG_VERSION").into(),
                settings: options.all_settings(),
                shard: options.shard,
                ..State::default()
            },
            is_resumed: false,
            summed_before: 0,
            started: now,
            due: now + INTERVAL,
            sync_due: now + SYNC_INTERVAL,
        };
        if let Some(paths) = checkpointer.paths.as_ref().filter(|_| options.resume)
            && let Some(old) = last_checkpoint(paths)?
        {
            checkpointer.check_same_run(&old).map_err(cannot_resume)?;
            if old.program != checkpointer.state.program {
                options.context.tell(format_args!(
                    "ludograph: the rows so far are by version {}",
                    old.program
                ));
            }
            (checkpointer.is_resumed, checkpointer.summed_before) = (true, old.files.content.bytes);
            checkpointer.state = State { program: checkpointer.state.program, ..old };
        }
        checkpointer.read =
            ReadChecksum::new(options.shard.is_some(), Some(checkpointer.state.read));
        Ok(checkpointer)
    }

    fn check_same_run(&mut self, old: &State) -> Result<()> {
        let [old_settings, settings] = [old, &self.state].map(|state| {
            let shard = state.shard.map(|shard| ("--shard".into(), shard.to_string()));
            state.settings.clone().into_iter().chain(shard).collect()
        });
        if let Some([name, then, now]) = difference(&old_settings, &settings) {
            bail!("the options have changed: {name} was {then}, and is now {now}");
        }
        if let Some(change) = self.files.change_since(&old.files)? {
            let inputs = self.options.inputs.iter().chain(&self.options.other_inputs);
            let files = name_all(inputs.filter(|path| is_regular(path)));
            bail!("the input has changed: the {change} of {files} is not what it was");
        }
        Ok(())
    }

    /// What the sources must pass through, if the run needs to know what it reads.
    pub(crate) fn read_checksum(&self) -> Option<ReadChecksum> {
        (self.paths.is_some() || self.options.shard.is_some()).then(|| self.read.clone())
    }

    /// How many records of the input were behind the latest checkpoint.
    pub(crate) fn position(&self) -> u64 {
        self.state.position
    }

    pub(crate) fn take_search(&mut self) -> Option<Vec<u8>> {
        self.is_resumed.then(|| std::mem::take(&mut self.state.search))
    }

    /// The summary of this very shard, if `--resume` finds it finished and sound.
    pub(crate) fn finished_shard(&mut self) -> Result<Option<Summary>> {
        let options = self.options;
        let asked = options.resume && options.shard.is_some() && !self.is_resumed;
        let Some(paths) = self.paths.clone().filter(|_| asked) else { return Ok(None) };
        let Ok(mut old) = State::load(&paths.manifest, MANIFEST) else { return Ok(None) };
        if old.program != self.state.program
            || !options.inputs.iter().all(|path| is_regular(path))
            || self.check_same_run(&old).is_err()
            || !old.written.is_in(&paths.target)
        {
            return Ok(None);
        }
        // A run may have been killed just as it tidied up.
        if paths.has_checkpoint() {
            PartialFile::claim(paths)?.clear()?;
        }
        self.options.remark("this shard is finished already");
        old.summary.close(options, Output::for_summary(options)?)?;
        Ok(Some(old.summary))
    }

    /// Opens the output where the checkpoint left it, or afresh.
    pub(crate) fn begin(&mut self, schema: &Schema) -> Result<(Output, Summary)> {
        let columns: Vec<_> = schema.columns().into_iter().map(|column| column.name).collect();
        if self.is_resumed && columns != self.state.columns {
            return Err(cannot_resume("the columns have changed"));
        }
        self.state.columns = columns;
        let output = match (self.paths.clone(), self.options.output.as_deref()) {
            (Some(paths), Some(path)) => {
                self.open(paths, path, schema).map_err(|error| error.at(path.display()))?
            }
            _ => Output::for_rows(self.options, schema)?,
        };
        if self.options.shard.is_some() && !output.can_be_merged() {
            self.options.context.tell(
                "ludograph: this shard cannot be merged; that needs -o FILE, and not Parquet",
            );
        }
        Ok((output, self.state.summary.clone().started(self.options.threads)))
    }

    fn open(&mut self, paths: Paths, path: &Path, schema: &Schema) -> Result<Output> {
        let (had_partial, is_shard) = (paths.partial.exists(), self.options.shard.is_some());
        let partial = PartialFile::claim(paths)?;
        let paths = partial.paths.clone();
        (self.paths, self.partial) = (None, Some(partial.file.try_clone()?));
        if partial.is_locked {
            self.paths = Some(paths.clone());
        } else if self.options.resume {
            self.options
                .context
                .tell("ludograph: this file system has no locks, so the run keeps no checkpoints");
        }
        let old = last_checkpoint(&paths).unwrap_or_default().filter(|_| had_partial);
        if self.is_resumed {
            if old.is_none_or(|old| old.written != self.state.written) {
                bail!("another run has just changed its checkpoint; try again");
            }
            if self.state.boot.is_none() && paths.synced.exists() {
                remove(&paths.checkpoint)?;
            }
            partial.cut_to(self.state.written.stored)?;
            let records = HumanCount(self.state.summary.records);
            self.options.remark(format_args!("resuming after {records} records"));
            return Output::in_partial(path, partial, Some(self.state.written.clone()), is_shard);
        }
        if let Some(old) = old.filter(|old| old.summary.elapsed() >= WORTH_KEEPING) {
            bail!(
                "an unfinished run has put {} into it; add --resume to go on, or remove {}",
                HumanDuration(old.summary.elapsed()),
                paths.partial.display()
            );
        }
        if self.options.resume {
            let replaces = if path.exists() { ", and will replace the file" } else { "" };
            self.options.remark(format_args!(
                "there is no checkpoint, so the run starts from the beginning{replaces}"
            ));
        }
        partial.clear()?;
        let mut output = Output::in_partial(path, partial, None, is_shard)?;
        output.write(&schema.header())?;
        Ok(output)
    }

    pub(crate) fn is_due(&self) -> bool {
        self.paths.is_some() && Instant::now() >= self.due
    }

    pub(crate) fn has_checkpoint(&self) -> bool {
        self.paths.as_ref().is_some_and(Paths::has_checkpoint)
    }

    /// Notes how far the run has come, while nothing writes. False if a checkpoint would add
    /// nothing, or could not be trusted.
    pub(crate) fn capture(&mut self, position: u64, output: &Output, summary: &Summary) -> bool {
        let has_work = self.paths.is_some() && position > 0;
        let (true, Some(read), Some(written)) =
            (has_work, self.read.trusted_up_to(position), output.written())
        else {
            return false;
        };
        let is_synced = self.state.boot.is_none();
        if position == self.state.position && (is_synced || Instant::now() < self.sync_due) {
            return false;
        }
        let state = &mut self.state;
        (state.position, state.read) = (position, read);
        (state.written, state.summary) = (written, summary.clone().stopped());
        true
    }

    /// Writes what was captured. If that fails the last checkpoint stands, and the run goes on:
    /// a full disk will stop it soon enough.
    pub(crate) fn save(&mut self, search: impl FnOnce() -> Vec<u8>, may_sync: bool) {
        let began = Instant::now();
        self.sum_files();
        let Some(paths) = &self.paths else { return };
        (self.state.boot, self.state.search) = (Some(boot_id()), search());
        let _ = paths.replace(&paths.checkpoint, &self.state.to_bytes(CHECKPOINT), false);
        self.due = Instant::now() + (began.elapsed() * PAUSE_FACTOR).clamp(INTERVAL, SYNC_INTERVAL);
        if may_sync && began >= self.sync_due {
            if self.partial.as_ref().is_some_and(|partial| partial.sync_data().is_ok()) {
                self.state.boot = None;
                let _ = paths.replace(&paths.synced, &self.state.to_bytes(CHECKPOINT), true);
            }
            self.sync_due = Instant::now() + SYNC_INTERVAL;
        }
        self.state.search = Vec::new();
    }

    /// Sums some more of the input files. For the part not yet summed, their modification times
    /// stand in.
    fn sum_files(&mut self) {
        let allowed = SUMMED_BYTES * (1. + self.started.elapsed().as_secs_f64());
        let _ = self.files.sum_up_to(self.summed_before + allowed as u64);
        self.state.files = self.files.fingerprint;
    }

    /// Saves what a run that cannot go on has done, and closes its output.
    pub(crate) fn stop(&mut self, position: u64, output: Output, summary: &Summary) {
        // On a full disk, this frees what the failed write took.
        output.drop_excess();
        if self.capture(position, &output, summary) {
            self.save(Vec::new, false);
        }
    }

    /// Adds to the cause of a stop how to go on, if that is possible.
    pub(crate) fn with_advice(&self, error: Error) -> Error {
        self.advice().map_or(error.clone(), |advice| Error::new(format_args!("{error}\n{advice}")))
    }

    pub(crate) fn advice(&self) -> Option<String> {
        let paths = self.paths.as_ref().filter(|paths| paths.has_checkpoint())?;
        let partial = paths.partial.display();
        Some(format!("the rows so far are kept in {partial}; add --resume to go on"))
    }

    /// Makes the output appear, a shard with its manifest.
    pub(crate) fn finish(&mut self, output: Output, summary: &Summary) -> Result<()> {
        if self.options.shard.is_none() {
            return output.finish();
        }
        self.sum_files();
        let (position, mut read) = self.read.totals();
        for path in self.options.other_inputs.iter().filter(|path| is_regular(path)) {
            let summed = File::open(path).and_then(|file| read.add_all(file));
            summed.map_err(|error| Error::from(error).at(path.display()))?;
        }
        let summary = summary.clone().stopped();
        let manifest = State { position, read, summary, boot: None, ..self.state.clone() };
        output.finish_with(Some(&|written: Written, part| {
            let mut manifest = State { written, ..manifest.clone() };
            manifest.settings.extend(part.map(|part| ("part".into(), part.to_string())));
            manifest.to_bytes(MANIFEST)
        }))
    }
}
