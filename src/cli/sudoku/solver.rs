//! The flags that choose a solver, and what `solve` and `count` say alike.

use clap::Args;
use clap::builder::PossibleValuesParser;
use rayon::prelude::*;

use crate::batch::{Options, Pool, Status};
use crate::bits::Simd;
use crate::cli::options::by_name;
use crate::error::{Result, bail};
use crate::sudoku::grid::Clash;
use crate::sudoku::solve::{Finding, Goal};
use crate::sudoku::{Algorithm, Puzzle, Shape, Solver};

pub(super) const GAVE_UP: Status = Status::failure("gave_up");

#[derive(Args)]
pub(super) struct SolverArgs {
    /// [default: the fastest for the size and number of puzzles]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = by_name::<Algorithm>())]
    algorithm: Option<Algorithm>,

    /// The sliced solver's instruction set
    #[arg(long, default_value = "auto", value_name = "SET")]
    #[arg(value_parser = PossibleValuesParser::new(["auto"].into_iter().chain(Simd::NAMES)))]
    simd: String,
}

/// One solver for each thread.
pub(super) struct Solvers {
    pool: Pool<Solver, Box<dyn Fn() -> Solver + Sync>>,
    sliced: bool,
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

        // Lanes run idle at the end of every chunk, unless one long count can fill them all.
        let sliced = self.algorithm.is_none_or(|algorithm| algorithm == Algorithm::Sliced);
        options.chunk = if sliced && goal.limit() <= 1000 { 256..=8192 } else { 1..=8192 };

        let (algorithm, timeout) = (self.algorithm, options.timeout);
        let timed = options.timings || options.summary.is_some();
        let make = move || {
            let solver = Solver::new().with_algorithm(algorithm).with_timeout(timeout);
            solver.with_simd(simd).timed(timed)
        };
        Ok(Solvers { pool: Pool::new(options.threads, Box::new(make)), sliced, goal })
    }
}

impl Solvers {
    /// Gives `take` each puzzle's index and finding, in order.
    #[inline(always)]
    pub(super) fn search(&self, puzzles: &[Puzzle], mut take: impl FnMut(usize, &Finding)) {
        let whole = self.sliced && puzzles.iter().all(|puzzle| puzzle.shape() == Shape::CLASSIC);
        // Puzzles that are solved one by one may be slow, so idle workers share them.
        let shared = (!whole).then(|| {
            let parts = puzzles.par_chunks(puzzles.len().div_ceil(256).max(1)).with_max_len(1);
            let search = |part| self.with(|solver| solver.search(part, self.goal).to_vec());
            parts.flat_map_iter(search).collect::<Vec<_>>()
        });
        self.with(|solver| {
            let findings = shared.as_deref().unwrap_or_else(|| solver.search(puzzles, self.goal));
            for (index, finding) in findings.iter().enumerate() {
                take(index, finding);
            }
        });
    }

    #[inline(always)]
    pub(super) fn with<R>(&self, work: impl FnOnce(&mut Solver) -> R) -> R {
        self.pool.with(work)
    }
}

/// The reason why a puzzle has no solution, if it is in plain sight.
#[cold]
pub(super) fn clash(puzzle: &Puzzle) -> Option<Clash> {
    match puzzle {
        Puzzle::Givens(grid) => grid.clash(),
        Puzzle::Pencilmarks(_) => None,
    }
}
