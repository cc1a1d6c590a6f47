//! The flags that choose a solver, and what `solve` and `count` say alike.

use clap::Args;
use clap::builder::PossibleValuesParser;
use ludograph_base::bits::Simd;
use ludograph_base::{Result, bail};
use ludograph_batch::{Options, ParsedChunk, Pool, Rows, Status, Worker};
use ludograph_sudoku::solve::{Finding, Goal};
use ludograph_sudoku::stream::{BATCH, BatchSource};
use ludograph_sudoku::{Algorithm, Puzzle, Solver};

use crate::flags::by_name;

pub(super) const GAVE_UP: Status = Status::failure("gave_up");

#[derive(Args)]
pub(super) struct SolverArgs {
    /// How to search [default: the fastest for the size and number of puzzles]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = by_name::<Algorithm>())]
    pub(super) algorithm: Option<Algorithm>,

    /// The sliced solver's instruction set
    #[arg(long, default_value = "auto", value_name = "SET")]
    #[arg(value_parser = PossibleValuesParser::new(["auto"].into_iter().chain(Simd::NAMES)))]
    simd: String,
}

type WriteRows<'a> = &'a dyn Fn(&[Puzzle], &[Finding], &mut Rows);

/// One solver for each thread.
pub(super) struct Solvers {
    pool: Pool<Solver, Box<dyn Fn() -> Solver + Sync>>,
    goal: Goal,
}

impl SolverArgs {
    /// Also tells `options` what suits the solvers.
    pub(super) fn solvers(&self, goal: Goal, options: &mut Options) -> Result<Solvers> {
        let chosen = |simd: &Simd| self.simd == "auto" || self.simd == simd.name();
        let Some(simd) = Simd::available().find(chosen) else {
            let names: Vec<_> = Simd::available().map(Simd::name).collect();
            bail!("this processor has no {}; --simd may be {}", self.simd, names.join(", "));
        };
        options.facts.push(("algorithm", self.algorithm.map_or("auto", Algorithm::name).into()));
        options.facts.push(("instruction_set", simd.name().into()));

        let sliced = self.algorithm.is_none_or(|algorithm| algorithm == Algorithm::Sliced);
        options.chunk = if sliced && !is_long(goal) { 64..=BATCH } else { 1..=BATCH };

        let (algorithm, timeout) = (self.algorithm, options.timeout);
        let (timed, cancel) = (options.is_timed(), options.context.cancel_flag().clone());
        let make = move || {
            let solver = Solver::new().with_algorithm(algorithm).with_timeout(timeout);
            solver.with_simd(simd).timed(timed).with_cancel_flag(cancel.clone())
        };
        Ok(Solvers { pool: Pool::new(options.threads, Box::new(make)), goal })
    }
}

impl Solvers {
    /// Answers a worker's chunks. `write` gets each one's puzzles with their findings.
    pub(super) fn work(&self, worker: &mut Worker<Puzzle>, write: WriteRows) {
        let mut chunks = Chunks { solvers: self, worker, write, first: None };
        while let Some(chunk) = chunks.worker.take(0) {
            if self.with(|solver| solver.is_sliced(chunk.as_ref(), self.goal)) {
                chunks.first = Some(chunk);
                self.with(|solver| solver.search_stream(&mut chunks, self.goal));
            } else {
                let findings = self
                    .pool
                    .map(chunk.as_ref(), |solver, one| solver.search_alone(one, self.goal));
                chunks.answer(chunk, &findings);
            }
        }
    }

    #[inline(always)]
    pub(super) fn with<R>(&self, work: impl FnOnce(&mut Solver) -> R) -> R {
        self.pool.with(work)
    }
}

/// A worker's chunks, as the sliced solver takes them.
struct Chunks<'a, 'b> {
    solvers: &'a Solvers,
    worker: &'a mut Worker<'b, Puzzle>,
    write: WriteRows<'a>,
    first: Option<ParsedChunk<Puzzle>>,
}

impl Chunks<'_, '_> {
    fn answer(&mut self, chunk: ParsedChunk<Puzzle>, findings: &[Finding]) {
        self.worker.answer(chunk, |puzzles, rows| {
            (self.write)(puzzles, findings, rows);
            Ok(())
        });
    }
}

impl BatchSource<ParsedChunk<Puzzle>> for Chunks<'_, '_> {
    fn take(&mut self, unanswered: usize) -> Option<ParsedChunk<Puzzle>> {
        if unanswered > 0 && is_long(self.solvers.goal) {
            return None;
        }
        self.first.take().or_else(|| self.worker.take(unanswered))
    }

    fn give(&mut self, chunk: ParsedChunk<Puzzle>, findings: &mut [Finding], left: &[usize]) {
        let (Solvers { pool, goal }, puzzles) = (self.solvers, chunk.as_ref());
        let late = pool.map(left, |solver, &index| {
            solver.search_leftover(&puzzles[index], *goal, &findings[index])
        });
        left.iter().zip(late).for_each(|(&index, finding)| findings[index] = finding);
        self.answer(chunk, findings);
    }
}

/// Lanes want many puzzles at once, unless one long count can fill them all.
fn is_long(goal: Goal) -> bool {
    goal.limit() > 1000
}
