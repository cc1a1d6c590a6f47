//! `ludograph sudoku generate`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::time::Duration;

use clap::{Args, value_parser};
use ludograph_base::{Budget, Result, bail};
use ludograph_batch as batch;
use ludograph_batch::Input;
use ludograph_formats::input::{Source, Text};
use ludograph_sudoku::{ClueSymmetry, Generator, Rating, Recipe, Shape, Technique};
use ludograph_variants::{Geometry, Style};

use super::finds::{Goal, Made, Request, report_shortfall, stream_finds};
use super::generate_variants;
use super::ranges::{levels, range, rating};
use crate::Call;
use crate::flags::{RunArgs, by_name, hiding, one_of, seconds};

/// After this long without a find, the user is told that the search may be hopeless.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

/// Make puzzles with one solution; by default 9x9 and minimal
#[derive(Args)]
#[command(mut_args(hiding(&["timeout"])))]
#[command(after_help = "Examples:
  ludograph sudoku generate --count 100000 --seed 1 -o puzzles.csv
  ludograph sudoku generate --count 1000 --symmetry rotate180 --rating hard -o hard.csv
  ludograph sudoku generate --count 1000 --variant killer,diagonal -o killers.csv")]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u64).range(..=1 << 48))]
    count: u64,

    /// The same seed gives the same puzzles [default: drawn at random, and printed]
    #[arg(long)]
    seed: Option<u64>,

    /// The side of the grid, from 4 to 25 [default: 9, or that of the pattern]
    #[arg(long, value_name = "SIDE", value_parser = shape)]
    size: Option<Shape>,

    /// How many clues; if A is above a third of the cells, puzzles need not be minimal
    #[arg(long, value_name = "A-B", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,

    /// How the clues lie; rotate180 is the symmetry of newspapers
    #[arg(long, default_value = "none")]
    #[arg(value_parser = by_name::<ClueSymmetry>())]
    symmetry: ClueSymmetry,

    /// Just these cells are clues: a file, or one symbol a cell, with . or 0 for a blank
    #[arg(long)]
    pattern: Option<PathBuf>,

    #[arg(long, alias = "difficulty", value_name = "LEVEL|A-B", value_parser = rating)]
    #[arg(help = format!("How hard: {}; or any range on the scale of `sudoku rate`, up to 11.9", levels()))]
    rating: Option<RangeInclusive<Rating>>,

    /// The technique of each puzzle's hardest step, as `sudoku rate` names it
    #[arg(long, value_name = "NAME", value_parser = by_name::<Technique>())]
    technique: Option<Technique>,

    /// Make variants, as ISS strings; several names are combined
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',', value_parser = one_of(Style::ALL))]
    #[arg(conflicts_with_all = ["clues", "symmetry", "pattern", "rating", "technique"])]
    variant: Vec<Style>,

    /// Stop after this long, and keep what was made
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    run: RunArgs,
}

/// `9` or `9x9`.
fn shape(text: &str) -> Result<Shape> {
    let (side, again) = text.split_once('x').unwrap_or((text, text));
    match side.parse() {
        Ok(number) if side == again => Shape::with_side(number),
        _ => bail!("expected the side of the grid, such as 9 or 16"),
    }
}

/// For each cell whether it is a clue. Spaces and the lines of a drawn grid are passed over.
fn read_pattern(argument: &Path) -> Result<Vec<bool>> {
    const MOST: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;
    let is_text =
        |text: &&str| text.len() >= 16 && !text.contains(['/', '\\']) && !argument.exists();
    let mut cells = Vec::new();
    let mut add = |text: &str| {
        for symbol in text.chars().filter(|&c| !c.is_whitespace() && !"|+-,".contains(c)) {
            match symbol {
                _ if cells.len() == MOST => bail!("more than {MOST} cells"),
                '.' | '0' | '_' => cells.push(false),
                '1'..='9' | 'A'..='Z' | 'x' | '*' | '#' => cells.push(true),
                _ => bail!("{symbol:?} is neither clue nor blank; write x or . (or name a file)"),
            }
        }
        Ok(())
    };
    if let Some(text) = argument.to_str().filter(is_text) {
        add(text)?;
    } else {
        let mut text = Text::new(Source::open(argument)?, 1 << 16)?;
        while let Some(line) = text.line()? {
            let place = format!("line {}", line.number);
            add(&String::from_utf8_lossy(line.bytes)).map_err(|error| error.at(place))?;
        }
    }
    Ok(cells)
}

impl Generate {
    fn recipe(&self) -> Result<Recipe> {
        let read = |path: &Path| read_pattern(path).map_err(|error| error.at("--pattern"));
        let pattern = self.pattern.as_deref().map(read).transpose()?;
        let of_pattern = pattern.as_ref().and_then(|cells| {
            Shape::with_side(cells.len().isqrt()).ok().filter(|shape| shape.cells() == cells.len())
        });
        let mut recipe = Recipe::default();
        recipe.shape = self.size.or(of_pattern).unwrap_or(Shape::CLASSIC);
        recipe.clues = self.clues.clone();
        recipe.symmetry = self.symmetry;
        recipe.pattern = pattern;
        recipe.rating = self.rating.clone();
        recipe.technique = self.technique;
        Ok(recipe)
    }

    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut options = self.run.options(call, self.pattern.as_slice())?;
        if options.timeout.is_some() {
            bail!("--timeout is for commands that read records; use --time-limit");
        }
        let recipe = self.recipe()?;
        recipe.check()?;
        recipe.note_on_clues().inspect(|note| options.remark(note));
        let variants = (!self.variant.is_empty()).then(|| {
            ludograph_variants::Generator::new(Geometry::new(recipe.shape.side())?, &self.variant)
        });
        let variants = variants.transpose()?;
        let seed = batch::choose_seed(&mut options, self.seed)?;
        options.facts.push(("seed", seed.to_string()));
        if let Some(generator) = variants {
            return generate_variants::run(
                options,
                &generator,
                (self.count, seed),
                self.time_limit,
            );
        }
        let mut generator = Generator::new(recipe.clone(), seed)?;
        let budget = Budget::from(self.time_limit);

        if let Some(hunt) = generator.hunt() {
            let goal = Goal { count: Some(self.count), budget, request: Request::Recipe(&recipe) };
            return stream_finds(&options, hunt.with_memory(self.run.memory), &goal);
        }

        // A second is enough to meet nearly every 4x4 puzzle there is.
        let stall_limit = Duration::from_secs(if recipe.shape.side() == 4 { 2 } else { 60 });
        if self.time_limit.is_none() {
            generator = generator.with_stall_limit(stall_limit);
        } else {
            options.needs_whole_input("--time-limit leaves out the puzzles that take longest")?;
        }
        options.counts_rows = true;
        let is_choosy =
            recipe.clues.is_some() || recipe.ratings().is_some() || recipe.pattern.is_some();
        options.chunk =
            generator.batch().div_ceil(if is_choosy { 64 } else { 1 })..=generator.batch();
        let generator = Arc::new(generator);
        let numbers = (0..self.count).take_while({
            let generator = generator.clone();
            move |number| {
                number % generator.batch() as u64 != 0
                    || budget.check().is_ok() && !generator.has_given_up()
            }
        });
        let sample = Made::sample();
        let sample = Made(&sample, Request::Recipe(&recipe));
        let input = Input::made(None, self.count, numbers);
        let cancellable = budget.or_until(call.context.cancel_flag());
        let told = Once::new();
        let missed = || {
            if generator.idle_time().is_some_and(|idle| idle >= LONGEST_SILENCE) {
                told.call_once(|| {
                    options.remark(format_args!(
                        "nothing has fitted for {} s; such puzzles are rare or do not exist, and \
                         the search gives up after {} s",
                        LONGEST_SILENCE.as_secs(),
                        stall_limit.as_secs()
                    ));
                });
            }
        };
        let summary = batch::run_chunks(&options, input, &sample, &|numbers, rows| {
            for (index, made) in
                generator.make_and_tell(numbers, &cancellable, &missed).iter().enumerate()
            {
                if let Some(made) = made {
                    rows.push(index, &Made(made, Request::Recipe(&recipe)));
                }
            }
            Ok(())
        })?;
        let made = summary.rows();
        let wanted = if options.shard.is_some() { summary.records } else { self.count };
        if made < wanted && (budget.check().is_err() || generator.has_given_up()) {
            let cause = match self.time_limit {
                Some(_) => "the time limit ran out".into(),
                None => format!(
                    "nothing fitted for {} s; ask for less, or set a --time-limit to go on longer",
                    stall_limit.as_secs()
                ),
            };
            report_shortfall(&options, made, wanted, &cause);
        }
        Ok(())
    }
}
