//! `ludograph sudoku hunt`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use ludograph_base::{Budget, Result, bail};
use ludograph_batch as batch;
use ludograph_formats::input::Source;
use ludograph_sudoku::generate::{Hunt, check_enough_clues};
use ludograph_sudoku::logic::{
    Solutions, {self},
};
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Grid, Puzzle, Shape};

use super::finds::{Goal, stream_finds};
use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::{RunArgs, hiding, seconds};
use crate::pages::read_records;
use crate::sources::PUZZLES;

/// Search for minimal 9x9 puzzles with very few clues, no two of them equivalent
#[derive(Args)]
#[command(mut_args(hiding(&["timeout", "shard"])))]
#[command(after_help = "Examples:
  ludograph sudoku hunt --clues 17
  ludograph sudoku hunt --count 100 --seed 1 -o seventeens.csv
  ludograph sudoku hunt --from seventeens.csv --time-limit 60 -o more.csv")]
pub struct HuntArgs {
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
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let budget = Budget::from(self.time_limit);
        check_enough_clues(Shape::CLASSIC, self.clues.into())?;
        let files = if self.from.is_empty() {
            Vec::new()
        } else {
            PUZZLES.files(&self.from, call.context)?
        };
        let mut options = self.run.options(call, &files)?;
        if options.timeout.is_some() {
            bail!("--timeout is for commands that read records; use --time-limit");
        }
        let starts = self.read_starts(call, &files)?;
        let seed = batch::choose_seed(&mut options, self.seed)?;
        options.facts.push(("seed", seed.to_string()));
        let count = self.count.or(self.time_limit.is_none().then_some(1));
        let hunt = Hunt::new(0..=self.clues.into(), seed, starts)?.with_memory(self.run.memory);
        stream_finds(&options, hunt, &Goal { count, budget, recipe: None })
    }

    fn read_starts(&self, call: &Call, files: &[PathBuf]) -> Result<Vec<Grid>> {
        let (mut starts, mut solver) = (Vec::new(), SingleSolver::default());
        for path in files {
            let reader =
                Source::open(path).and_then(|one| self.input.opener(call.context).open(one));
            let mut reader = reader.map_err(|error| error.at(path.display()))?;
            let before = starts.len();
            read_records(&path.to_string_lossy(), &mut *reader, |record, puzzle| {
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
