//! Keeps a run's checkpoints, resumes from them, and leaves a shard's manifest.
//!
//! A checkpoint costs next to nothing because it does not wait for the disk; that is enough for a
//! process that is killed. Once a minute one is also synced, for a machine that goes down.

use std::fs::{
    File, {self},
};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration};
use ludograph_base::{Error, Result, bail};

use super::draft::{Draft, Names, remove};
use super::encode::Format;
use super::evidence::{Files, Tap, is_regular};
use super::layout::Layout;
use super::options::Options;
use super::order::{Order, Sink};
use super::output::Output;
use super::stored::{CHECKPOINT, MANIFEST, State, difference};
use super::summary::Summary;
use super::{merge, tell};

const INTERVAL: Duration = Duration::from_millis(250);
const SYNC_INTERVAL: Duration = Duration::from_secs(60);
/// After a slow checkpoint the next waits this many times as long, but not past a sync.
const REST: u32 = 100;
/// How much of the input files is summed at first, and then in each second of the run.
const SUMMED_BYTES: f64 = (32 << 20) as f64;
/// So much work is not thrown away just because `--resume` was forgotten.
const PRECIOUS: Duration = Duration::from_secs(600);

pub(super) struct Journal<'a> {
    options: &'a Options,
    /// Where checkpoints go, if the run has any.
    names: Option<Names>,
    /// The draft, to sync it while the workers write.
    draft: Option<File>,
    files: Files,
    tap: Tap,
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
fn boot() -> String {
    fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().into()
}

/// The latest checkpoint whose rows are sure to be in the draft.
pub(super) fn last_checkpoint(names: &Names) -> Result<Option<State>> {
    let Ok(draft) = fs::metadata(&names.partial) else { return Ok(None) };
    let mut unreadable = None;
    for path in [&names.checkpoint, &names.synced].into_iter().filter(|path| path.exists()) {
        match State::load(path, CHECKPOINT) {
            Ok(state) if state.boot.as_ref().is_some_and(|then| *then != boot()) => {}
            Ok(state) if state.written.stored > draft.len() => {}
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
fn checkpoint_names(options: &Options) -> Result<Names, &str> {
    match options.output.as_deref().and_then(Names::of) {
        _ if let Some(reason) = options.whole_input => Err(reason),
        _ if !options.parts.is_empty() => Err("the run writes several files"),
        _ if options.format == Format::Parquet => Err("Parquet cannot be taken up half written"),
        names => names.ok_or("it needs -o FILE, beside which the checkpoint is kept"),
    }
}

impl<'a> Journal<'a> {
    /// Looks at the inputs and at what an earlier run left. Writes nothing.
    pub(super) fn plan(options: &'a Options) -> Result<Self> {
        let names = match checkpoint_names(options) {
            Err(reason) if options.resume => bail!("cannot use --resume: {reason}"),
            names => names.ok(),
        };
        let now = Instant::now();
        let mut journal = Self {
            options,
            names,
            draft: None,
            files: Files::new(options.inputs.iter().chain(&options.other_inputs)),
            tap: Tap::default(),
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
        if let Some(names) = journal.names.as_ref().filter(|_| options.resume)
            && let Some(old) = last_checkpoint(names)?
        {
            journal.check_same_run(&old).map_err(cannot_resume)?;
            if old.program != journal.state.program {
                tell(format_args!("ludograph: the rows so far are by version {}", old.program));
            }
            (journal.is_resumed, journal.summed_before) = (true, old.files.content.bytes);
            journal.state = State { program: journal.state.program, ..old };
        }
        journal.tap = Tap::new(options.shard.is_some(), Some(journal.state.read));
        Ok(journal)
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
            let names = super::options::name_all(inputs.filter(|path| is_regular(path)));
            bail!("the input has changed: the {change} of {names} is not what it was");
        }
        Ok(())
    }

    /// What the sources must pass through, if the run needs to know what it reads.
    pub(super) fn tap(&self) -> Option<Tap> {
        (self.names.is_some() || self.options.shard.is_some()).then(|| self.tap.clone())
    }

    /// How many records of the input were behind the latest checkpoint.
    pub(super) fn position(&self) -> u64 {
        self.state.position
    }

    pub(super) fn take_search(&mut self) -> Option<Vec<u8>> {
        self.is_resumed.then(|| std::mem::take(&mut self.state.search))
    }

    /// The summary of this very shard, if `--resume` finds it finished and sound.
    pub(super) fn finished_shard(&mut self) -> Result<Option<Summary>> {
        let options = self.options;
        let asked = options.resume && options.shard.is_some() && !self.is_resumed;
        let Some(names) = self.names.clone().filter(|_| asked) else { return Ok(None) };
        let Ok(mut old) = State::load(&names.manifest, MANIFEST) else { return Ok(None) };
        if old.program != self.state.program
            || !options.inputs.iter().all(|path| is_regular(path))
            || self.check_same_run(&old).is_err()
            || !merge::is_sound(&names.target, &old.written)
        {
            return Ok(None);
        }
        // A run may have been killed just as it tidied up.
        if names.has_checkpoint() {
            Draft::claim(names)?.clear()?;
        }
        self.note("this shard is finished already");
        old.summary.close(options, Output::for_summary(options)?)?;
        Ok(Some(old.summary))
    }

    /// Opens the output where the checkpoint left it, or afresh.
    pub(super) fn begin(&mut self, layout: &Layout) -> Result<(Output, Summary)> {
        let columns: Vec<_> = layout.columns().into_iter().map(|column| column.name).collect();
        if self.is_resumed && columns != self.state.columns {
            return Err(cannot_resume("the columns have changed"));
        }
        self.state.columns = columns;
        let output = match (self.names.clone(), self.options.output.as_deref()) {
            (Some(names), Some(path)) => {
                self.open(names, path, layout).map_err(|error| error.at(path.display()))?
            }
            _ => Output::for_rows(self.options, layout)?,
        };
        if self.options.shard.is_some() && !output.can_be_merged() {
            tell("ludograph: this shard cannot be merged; that needs -o FILE, and not Parquet");
        }
        Ok((output, self.state.summary.clone().started(self.options.threads)))
    }

    fn open(&mut self, names: Names, path: &Path, layout: &Layout) -> Result<Output> {
        let (had_draft, is_shard) = (names.partial.exists(), self.options.shard.is_some());
        let draft = Draft::claim(names)?;
        let names = draft.names.clone();
        (self.names, self.draft) = (None, Some(draft.file.try_clone()?));
        if draft.is_locked {
            self.names = Some(names.clone());
        } else if self.options.resume {
            tell("ludograph: this file system has no locks, so the run keeps no checkpoints");
        }
        let old = last_checkpoint(&names).unwrap_or_default().filter(|_| had_draft);
        if self.is_resumed {
            if old.is_none_or(|old| old.written != self.state.written) {
                bail!("another run has just changed its checkpoint; try again");
            }
            if self.state.boot.is_none() && names.synced.exists() {
                remove(&names.checkpoint)?;
            }
            draft.cut_to(self.state.written.stored)?;
            let records = HumanCount(self.state.summary.records);
            self.note(format_args!("resuming after {records} records"));
            return Output::in_draft(path, draft, Some(self.state.written.clone()), is_shard);
        }
        if let Some(old) = old.filter(|old| old.summary.elapsed() >= PRECIOUS) {
            bail!(
                "an unfinished run has put {} into it; add --resume to go on, or remove {}",
                HumanDuration(old.summary.elapsed()),
                names.partial.display()
            );
        }
        if self.options.resume {
            self.note("there is no checkpoint, so the run starts from the beginning");
        }
        draft.clear()?;
        let mut output = Output::in_draft(path, draft, None, is_shard)?;
        output.write(&layout.header())?;
        Ok(output)
    }

    fn note(&self, message: impl std::fmt::Display) {
        if !self.options.quiet {
            tell(message);
        }
    }

    pub(super) fn is_due(&self) -> bool {
        self.names.is_some() && Instant::now() >= self.due
    }

    pub(super) fn has_checkpoint(&self) -> bool {
        self.names.as_ref().is_some_and(Names::has_checkpoint)
    }

    /// Notes how far the run has come, while nothing writes. False if a checkpoint would add
    /// nothing, or could not be trusted.
    pub(super) fn capture(&mut self, position: u64, output: &Output, summary: &Summary) -> bool {
        let has_work = self.names.is_some() && position > 0;
        let (true, Some(read), Some(written)) =
            (has_work, self.tap.vouch_for(position), output.written())
        else {
            return false;
        };
        let is_synced = self.state.boot.is_none();
        if position == self.state.position && (is_synced || Instant::now() < self.sync_due) {
            return false;
        }
        let state = &mut self.state;
        (state.position, state.read) = (position, read);
        (state.written, state.summary) = (written.clone(), summary.clone().stopped());
        true
    }

    /// Writes what was captured. If that fails the last checkpoint stands, and the run goes on:
    /// a full disk will stop it soon enough.
    pub(super) fn save(&mut self, search: impl FnOnce() -> Vec<u8>, may_sync: bool) {
        let began = Instant::now();
        self.sum_files();
        let Some(names) = &self.names else { return };
        (self.state.boot, self.state.search) = (Some(boot()), search());
        let _ = names.replace(&names.checkpoint, &self.state.to_bytes(CHECKPOINT), false);
        self.due = Instant::now() + (began.elapsed() * REST).clamp(INTERVAL, SYNC_INTERVAL);
        if may_sync && began >= self.sync_due {
            if self.draft.as_ref().is_some_and(|draft| draft.sync_data().is_ok()) {
                self.state.boot = None;
                let _ = names.replace(&names.synced, &self.state.to_bytes(CHECKPOINT), true);
            }
            self.sync_due = Instant::now() + SYNC_INTERVAL;
        }
        self.state.search = Vec::new();
    }

    /// Whatever stays unsummed is vouched for by the files' times.
    fn sum_files(&mut self) {
        let allowed = SUMMED_BYTES * (1. + self.started.elapsed().as_secs_f64());
        let _ = self.files.sum_up_to(self.summed_before + allowed as u64);
        self.state.files = self.files.stamp;
    }

    /// Saves a checkpoint of the workers' progress, if one is due.
    pub(super) fn follow(&mut self, order: &Order) {
        let is_due = self.is_due();
        let capture = |sink: &Sink| {
            let output = sink.output.as_ref();
            output.is_some_and(|output| self.capture(sink.position, output, &sink.summary))
        };
        if is_due && order.with_sink(capture) {
            self.save(Vec::new, true);
        }
    }

    /// Saves what a run that cannot go on has done, and closes its output.
    pub(super) fn stop(&mut self, sink: &mut Sink) {
        let Some(output) = sink.output.take() else { return };
        // On a full disk, this frees what the failed write took.
        output.drop_excess();
        if self.capture(sink.position, &output, &sink.summary) {
            self.save(Vec::new, false);
        }
    }

    /// Adds to the cause of a stop how to go on, if that is possible.
    pub(super) fn explain(&self, error: Error) -> Error {
        self.advice().map_or(error.clone(), |advice| Error::new(format_args!("{error}\n{advice}")))
    }

    pub(super) fn advice(&self) -> Option<String> {
        let names = self.names.as_ref().filter(|names| names.has_checkpoint())?;
        let draft = names.partial.display();
        Some(format!("the rows so far are kept in {draft}; add --resume to go on"))
    }

    /// Makes the output appear, a shard with its manifest.
    pub(super) fn finish(&mut self, output: Output, summary: &Summary) -> Result<()> {
        if self.options.shard.is_none() {
            return output.finish();
        }
        self.sum_files();
        let (position, mut read) = self.tap.totals();
        for path in self.options.other_inputs.iter().filter(|path| is_regular(path)) {
            let summed = File::open(path).and_then(|file| read.add_all(file));
            summed.map_err(|error| Error::from(error).at(path.display()))?;
        }
        let summary = summary.clone().stopped();
        let manifest = State { position, read, summary, boot: None, ..self.state.clone() };
        output.finish_with(Some(&manifest))
    }
}
