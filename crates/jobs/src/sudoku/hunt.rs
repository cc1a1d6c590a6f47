//! `ludograph sudoku hunt`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate::IsPresent;
use clap::{Args, value_parser};
use ludograph_base::{Budget, Result, bail};
use ludograph_batch as batch;
use ludograph_formats::input::Source;
use ludograph_sudoku::generate::{self, Hardness, check_enough_clues, check_hunted_ratings};
use ludograph_sudoku::logic::{self, Solutions};
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Grid, Puzzle, Rating, Shape};

use super::finds::{Goal, Request, stream_finds};
use super::input::PuzzleArgs;
use super::ranges::rating;
use crate::Call;
use crate::flags::{RunArgs, hiding, seconds};
use crate::pages::read_records;
use crate::sources::PUZZLES;

/// Search for minimal 9x9 puzzles with very few clues, or very hard ones, no two of them equivalent
#[derive(Args)]
#[command(mut_args(hiding(&["timeout", "shard"])))]
#[command(after_help = "Examples:
  ludograph sudoku hunt --clues 17
  ludograph sudoku hunt --count 100 --seed 1 -o seventeens.csv
  ludograph sudoku hunt --from seventeens.csv --time-limit 60 -o more.csv
  ludograph sudoku hunt --depth 2 --count 100 -o deep.csv
  ludograph sudoku hunt --rating 10-11.9 --time-limit 600 -o hardest.csv")]
pub struct Hunt {
    /// The most clues that a find may have; with --depth or --rating, any number unless given
    #[arg(long, value_name = "N", default_value_t = 17, value_parser = value_parser!(u8).range(..=81))]
    #[arg(default_value_ifs = [("depth", IsPresent, "81"), ("rating", IsPresent, "81")])]
    clues: u8,

    /// Find puzzles of this trial-and-error depth, as `sudoku classify` gives it
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=3))]
    depth: Option<u8>,

    /// Find puzzles in this range of Sudoku Explainer's scale, as `sudoku rate --deep` gives it
    #[arg(long, value_name = "A-B", value_parser = rating, conflicts_with = "depth")]
    rating: Option<RangeInclusive<Rating>>,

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

impl Hunt {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let budget = Budget::from(self.time_limit);
        check_enough_clues(Shape::CLASSIC, self.clues.into())?;
        self.rating.as_ref().map_or(Ok(()), check_hunted_ratings)?;
        let depth = self.depth.map(|depth| Hardness::Depth(depth.into()));
        let hardness = depth.or(self.rating.clone().map(Hardness::Rating));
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
        let mut hunt =
            generate::Hunt::new(0..=self.clues.into(), seed, starts)?.with_memory(self.run.memory);
        if let Some(hardness) = &hardness {
            if hardness == &Hardness::Depth(3) && self.from.is_empty() {
                options
                    .remark("depth 3 may never be reached from nothing; start --from such puzzles");
            }
            hunt = hunt.with_hardness(hardness.clone());
        }
        stream_finds(
            &options,
            hunt,
            &Goal { count, budget, request: Request::Hunt(hardness.as_ref()) },
        )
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
