//! Rows that a search finds one by one, with no input to keep in step with.

use ludograph_base::{Result, bail};
use ludograph_formats::input::Kept;
use ludograph_formats::output::{Row, Schema};

use crate::checkpoint::Checkpointer;
use crate::options::Options;
use crate::output::Output;
use crate::rows::{ChunkStart, Rows};
use crate::summary::{ChunkStats, Summary};
use crate::turns::Turns;

/// Writes each row at once. If the run is cancelled, the caller still calls `finish`, which keeps
/// what was found.
pub struct Stream<'a> {
    options: &'a Options,
    schema: Schema,
    output: Output,
    summary: Summary,
    summary_file: Option<Output>,
    checkpointer: Checkpointer<'a>,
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
        options.context.catch_interrupts();
        let schema = Schema::new(sample, options.format, options.timings, false);
        let summary_file = Output::for_summary(options)?;
        let mut checkpointer = Checkpointer::plan(options)?;
        let (output, summary) = checkpointer.begin(&schema)?;
        let (steps, state) = (checkpointer.position(), checkpointer.take_search());
        Ok((Self { options, schema, output, summary, summary_file, checkpointer, steps }, state))
    }

    pub fn push(&mut self, row: &impl Row) -> Result<()> {
        let mut rows = Rows {
            options: self.options,
            schema: &self.schema,
            start: &ChunkStart::default(),
            faults: &[],
            kept: &Kept::default(),
            turns: &Turns::default(),
            faults_written: 0,
            bytes: Vec::new(),
            stats: ChunkStats::default(),
        };
        rows.push(0, row);
        self.output.write(&rows.bytes).map_err(|error| self.checkpointer.with_advice(error))?;
        self.summary.add(1, rows.stats);
        Ok(())
    }

    /// Call this whenever all rows found so far are pushed, and before `finish` in a cancelled run.
    /// `state` is asked only if a checkpoint is due.
    pub fn checkpoint(&mut self, state: impl FnOnce() -> Vec<u8>) {
        self.steps += 1;
        let stopping = self.options.context.is_cancelled();
        if (stopping || self.checkpointer.is_due())
            && self.checkpointer.capture(self.steps, &self.output, &self.summary)
        {
            self.checkpointer.save(state, !stopping);
        }
    }

    /// Fails if the rows go to a pipe that has been closed. Call it while finds are far between.
    pub fn check_reader(&self) -> Result<()> {
        self.output.check_reader()
    }

    pub fn finish(mut self) -> Result<Summary> {
        let advice = self.checkpointer.advice().filter(|_| self.options.context.is_cancelled());
        if advice.is_some() { self.output.finish_copy() } else { self.output.finish() }?;
        self.summary.close(self.options, self.summary_file)?;
        advice.inspect(|advice| self.options.remark(advice));
        Ok(self.summary)
    }
}
