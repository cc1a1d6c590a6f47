//! `ludograph sudoku hunt`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use ludograph_base::{Budget, Result, bail};
use ludograph_batch as batch;
use ludograph_batch::{Options, Stream};
use ludograph_formats::input::Source;
use ludograph_sudoku::generate::{Hunt, check_enough_clues};
use ludograph_sudoku::logic::{
    Solutions, {self},
};
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Grid, Puzzle, Recipe, Shape};

use super::generate::Made;
use super::input::PuzzleArgs;
use crate::cli::Outcome;
use crate::cli::options::{RunArgs, hiding, seconds};
use crate::cli::pages::read_records;
use crate::cli::sources::PUZZLES;

/// Search for minimal 9x9 puzzles with very few clues, no two of them equivalent
#[derive(Args)]
#[command(mut_args(hiding(&["timeout", "shard"])))]
#[command(after_help = "Examples:
  ludograph sudoku hunt --clues 17
  ludograph sudoku hunt --count 100 --seed 1 -o seventeens.csv
  ludograph sudoku hunt --from seventeens.csv --time-limit 60 -o more.csv")]
pub(crate) struct HuntArgs {
    /// The most clues that a find may have
    #[arg(long, value_name = "N", default_value_t = 17, value_parser = value_parser!(u8).range(..=81))]
    clues: u8,

    /// Stop after so many finds [default: 1, or with --time-limit as many as there is time for]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,

    /// The same seed gives the same finds [default: drawn at random, and printed]
    #[arg(long)]
    seed: Option<u64>,

    /// Stop after this long, and keep what was found
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Start from these puzzles, which do not count as finds; may be repeated
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    run: RunArgs,
}

impl HuntArgs {
    pub(super) fn run(self) -> Result<Outcome> {
        let budget = Budget::from(self.time_limit);
        check_enough_clues(Shape::CLASSIC, self.clues.into())?;
        let files = if self.from.is_empty() { Vec::new() } else { PUZZLES.files(&self.from)? };
        let mut options = self.run.options_reading(&files)?;
        if options.timeout.is_some() {
            bail!("--timeout is for commands that read records; use --time-limit");
        }
        let starts = self.read_starts(&files)?;
        let seed = options.seed(self.seed)?;
        options.facts.push(("seed", seed.to_string()));
        let count = self.count.or(self.time_limit.is_none().then_some(1));
        let hunt = Hunt::new(0..=self.clues.into(), seed, starts)?.with_memory(self.run.memory);
        stream_finds(&options, hunt, &Goal { count, budget, recipe: None })
    }

    fn read_starts(&self, files: &[PathBuf]) -> Result<Vec<Grid>> {
        let (mut starts, mut solver) = (Vec::new(), SingleSolver::default());
        for path in files {
            let source = Source::open(path).map_err(|error| error.at(path.display()))?;
            let before = starts.len();
            read_records(&self.input, source, |record, puzzle| {
                let fault = match puzzle? {
                    puzzle @ Puzzle::Givens(grid) if grid.shape() == Shape::CLASSIC => {
                        match logic::solutions(&mut solver, puzzle, &Budget::unlimited()) {
                            Ok(Solutions::One(_)) => {
                                starts.push(grid.clone());
                                return Ok(());
                            }
                            Ok(Solutions::None) => "has no solution",
                            _ => "has more than one solution",
                        }
                    }
                    _ => "is not a 9x9 grid of givens",
                };
                bail!("{}: record {record} {fault}; a hunt cannot start from it", path.display())
            })?;
            if starts.len() == before {
                bail!("{}: it holds no puzzle to start from", path.display());
            }
        }
        Ok(starts)
    }
}

pub(super) struct Goal<'a> {
    pub(super) count: Option<u64>,
    pub(super) budget: Budget<'static>,
    pub(super) recipe: Option<&'a Recipe>,
}

/// Writes each find, until the goal is met or the run is stopped.
pub(super) fn stream_finds(options: &Options, mut hunt: Hunt, goal: &Goal) -> Result<Outcome> {
    let (mut stream, saved) = Stream::resumable(options, &Made(&Made::sample(), goal.recipe))?;
    let threads = batch::thread_pool(options.threads)?;
    let bar = batch::progress_bar(goal.count, options.quiet);
    let wanted = goal.count.unwrap_or(u64::MAX);
    let mut found = saved.map_or(Ok(0), |state| hunt.restore(&state))?;
    while found < wanted && goal.budget.check().is_ok() {
        let is_stopping = batch::is_interrupted();
        stream.checkpoint(|| hunt.save(found));
        if is_stopping {
            break;
        }
        let finds = threads.install(|| hunt.step(&goal.budget));
        bar.suspend(|| {
            let left = usize::try_from(wanted - found).unwrap_or(usize::MAX);
            finds.into_iter().take(left).try_for_each(|find| {
                found += 1;
                stream.push(&Made(&find, goal.recipe))
            })
        })?;
        let met = hunt.met.iter().enumerate().filter(|(_, count)| **count > 0).take(2);
        let met: Vec<_> = met.map(|(clues, count)| format!("{count} with {clues} clues")).collect();
        bar.set_message(format!("(met {})", met.join(", ")));
        bar.set_position(found);
    }
    bar.finish_and_clear();
    let outcome = stream.finish()?.into();
    let least = goal.count.unwrap_or(1);
    Ok(match outcome {
        Outcome::Success if found < least => {
            report_shortfall(found, least, "the time limit ran out")
        }
        other => other,
    })
}

pub(super) fn report_shortfall(found: u64, wanted: u64, cause: &str) -> Outcome {
    let short = wanted - found;
    batch::tell(format_args!(
        "ludograph: found {found} of {wanted} puzzles, {short} short: {cause}"
    ));
    Outcome::Failed
}
