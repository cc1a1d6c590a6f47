//! The flags that choose a solver, and what `solve` and `count` say alike.

use std::collections::BTreeMap;
use std::time::Duration;

use clap::Args;
use clap::builder::PossibleValuesParser;
use ludograph_base::bits::Simd;
use ludograph_base::{Instant, Result, bail};
use ludograph_batch::{Context, Options, ParsedChunk, Pool, Rows, Status, Worker};
use ludograph_sudoku::solve::{Finding, Goal};
use ludograph_sudoku::solvers::End;
use ludograph_sudoku::stream::{BATCH, BatchSource};
use ludograph_sudoku::{Algorithm, Count, Puzzle, Solver};
use ludograph_variants::{Search, Solution, Variant};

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

/// Gets puzzles, their findings, and the solutions of the variants among them.
type WriteRows<'a> = &'a dyn Fn(&[Puzzle], &[Finding], &VariantSolutions, &mut Rows);

/// A finding cannot hold the solution of a variant, whose grid may be 5x5 or 7x7. These are by the
/// puzzle's index, which costs nothing in a chunk without variants.
pub(super) type VariantSolutions = BTreeMap<usize, Solution>;

/// One solver for each thread.
pub(super) struct Solvers {
    pool: Pool<Solver, Box<dyn Fn() -> Solver + Sync>>,
    goal: Goal,
    context: Context,
    timeout: Option<Duration>,
    timed: bool,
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
        let context = options.context.clone();
        Ok(Solvers {
            pool: Pool::new(options.threads, Box::new(make)),
            goal,
            context,
            timeout,
            timed,
        })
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
                let search = |solver: &mut Solver, one: &Puzzle| match Variant::of(one) {
                    Some(variant) => self.search_variant(variant, self.goal.limit(), None),
                    None => (solver.search_alone(one, self.goal), None),
                };
                let (findings, solutions): (Vec<_>, Vec<_>) =
                    self.pool.map(chunk.as_ref(), search).into_iter().unzip();
                let solutions = solutions.into_iter().enumerate();
                chunks.answer(
                    chunk,
                    &findings,
                    &solutions.filter_map(|(index, one)| Some((index, one?))).collect(),
                );
            }
        }
    }

    /// A variant has one solver, whatever the algorithm. `visitor` is shown every solution.
    pub(super) fn search_variant(
        &self,
        variant: &Variant,
        limit: u64,
        visitor: Option<&mut dyn FnMut(Solution)>,
    ) -> (Finding, Option<Solution>) {
        let started = self.timed.then(Instant::now);
        let search = Search::new(limit, self.context.budget(self.timeout));
        let outcome = search.visit(variant, visitor);
        let (end, solutions) = match outcome.count {
            Count::Exact(count) => (End::Exhausted, count),
            Count::AtLeast(count) => (End::Limit, count),
            Count::OutOfBudget(count) => (End::OutOfBudget, count),
            _ => (End::GaveUp, 0),
        };
        let (guesses, nodes) = (outcome.guesses, Some(outcome.nodes));
        let time = started.map(|started| started.elapsed());
        (Finding { end, solutions, guesses, nodes, time, ..Finding::blank() }, outcome.solution)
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
    fn answer(
        &mut self,
        chunk: ParsedChunk<Puzzle>,
        findings: &[Finding],
        solutions: &VariantSolutions,
    ) {
        self.worker.answer(chunk, |puzzles, rows| {
            (self.write)(puzzles, findings, solutions, rows);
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
        let (Solvers { pool, goal, .. }, puzzles) = (self.solvers, chunk.as_ref());
        let solvers = self.solvers;
        let late = pool.map(left, |solver, &index| match Variant::of(&puzzles[index]) {
            Some(variant) => solvers.search_variant(variant, goal.limit(), None),
            None => (solver.search_leftover(&puzzles[index], *goal, &findings[index]), None),
        });
        let mut solutions = VariantSolutions::new();
        for (&index, (finding, solution)) in left.iter().zip(late) {
            findings[index] = finding;
            solutions.extend(solution.map(|solution| (index, solution)));
        }
        self.answer(chunk, findings, &solutions);
    }
}

/// Lanes want many puzzles at once, unless one long count can fill them all.
fn is_long(goal: Goal) -> bool {
    goal.limit() > 1000
}

/// A row's detail, followed by what the reader left out if the puzzle is a variant.
pub(super) fn with_notes(detail: Option<String>, puzzle: Option<&Puzzle>) -> Option<String> {
    match (detail, puzzle.and_then(Variant::of).and_then(Variant::notes)) {
        (Some(detail), Some(notes)) => Some(format!("{detail}; {notes}")),
        (detail, notes) => detail.or(notes),
    }
}
