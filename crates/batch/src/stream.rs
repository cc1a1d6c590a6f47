//! Rows that a search finds one by one, with no input to keep in step with.

use ludograph_base::{Result, bail};
use ludograph_formats::input::Kept;

use super::journal::Journal;
use super::layout::Layout;
use super::options::Options;
use super::order::Turnstile;
use super::output::Output;
use super::row::Row;
use super::rows::{Rows, Start};
use super::summary::{Summary, Tally};

/// Writes each row at once. The caller watches [`is_interrupted`](super::is_interrupted) and
/// then calls `finish`, which keeps what was found.
pub struct Stream<'a> {
    options: &'a Options,
    layout: Layout,
    output: Output,
    summary: Summary,
    summary_file: Option<Output>,
    journal: Journal<'a>,
    /// Stands for the position in the input: how often the search has offered its state.
    steps: u64,
}

impl<'a> Stream<'a> {
    /// For a search that cannot be resumed.
    pub fn create(options: &'a Options, sample: &impl Row) -> Result<Self> {
        if options.resume && options.shard.is_none() {
            bail!("this run cannot be resumed: the search keeps no checkpoints");
        }
        Ok(Self::resumable(options, sample)?.0)
    }

    /// Also gives the state that the interrupted run passed to [`checkpoint`](Self::checkpoint).
    pub fn resumable(options: &'a Options, sample: &impl Row) -> Result<(Self, Option<Vec<u8>>)> {
        if options.shard.is_some() {
            bail!(
                "this run cannot be sharded: each find builds on earlier ones; \
                 run it with several seeds, and dedupe the results"
            );
        }
        super::catch_interrupts();
        let layout = Layout::new(options, sample, false);
        let summary_file = Output::for_summary(options)?;
        let mut journal = Journal::plan(options)?;
        let (output, summary) = journal.begin(&layout)?;
        let (steps, state) = (journal.position(), journal.take_search());
        Ok((Self { options, layout, output, summary, summary_file, journal, steps }, state))
    }

    pub fn push(&mut self, row: &impl Row) -> Result<()> {
        let mut rows = Rows {
            layout: &self.layout,
            start: &Start::default(),
            faults: &[],
            kept: &Kept::default(),
            turnstile: &Turnstile::default(),
            faults_written: 0,
            bytes: Vec::new(),
            tally: Tally::default(),
        };
        rows.push(0, row);
        self.output.write(&rows.bytes).map_err(|error| self.journal.explain(error))?;
        self.summary.add(1, rows.tally);
        Ok(())
    }

    /// Call this whenever all rows found so far are pushed, and before `finish` after Ctrl-C.
    /// `state` is asked only if a checkpoint is due.
    pub fn checkpoint(&mut self, state: impl FnOnce() -> Vec<u8>) {
        self.steps += 1;
        let stopping = super::is_interrupted();
        if (stopping || self.journal.is_due())
            && self.journal.capture(self.steps, &self.output, &self.summary)
        {
            self.journal.save(state, !stopping);
        }
    }

    pub fn finish(mut self) -> Result<Summary> {
        let advice = self.journal.advice().filter(|_| super::is_interrupted());
        if advice.is_some() { self.output.finish_copy() } else { self.output.finish() }?;
        self.summary.close(self.options, self.summary_file)?;
        advice.filter(|_| !self.options.quiet).inspect(|advice| super::tell(advice));
        Ok(self.summary)
    }
}
