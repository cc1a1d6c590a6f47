//! `ludograph compare`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, Args, Subcommand, value_parser};
use ludograph_base::{Named, Result, bail};
use ludograph_batch::Context;
use ludograph_formats::graph::Output;
use ludograph_games::geography::Rule;
use ludograph_graph as graph;
use ludograph_jobs::flags::{by_name, seconds};
use ludograph_jobs::paths::refuse_overwriting;
use ludograph_jobs::sources::{FORMULAS, GRAPHS, POSITIONS, PROBLEMS, PUZZLES, Subject};
use ludograph_jobs::{GraphArgs, KaylesArgs, PositionArgs, PuzzleArgs, ShannonArgs};

use crate::corpus::MAX_RECORDS;
use crate::external::External;
use crate::families;
use crate::family::Family;
use crate::plan::{Input, Plan, Stop};
use crate::publish::{DERIVED_FILES, MEASURED_FILES};
use crate::session::compare;

/// The graphs named by one `--family` are held in memory, as at most this much graph6.
const MADE_BYTES: usize = 256 << 20;

#[derive(Subcommand)]
pub enum Command {
    /// Compare Sudoku solvers
    #[command(after_help = "Examples:\n  \
        ludograph compare sudoku puzzles.txt --algorithms bitcover,dlx --threads 1,2\n  \
        ludograph compare sudoku puzzles.txt --external 'other=./solver {input}'")]
    #[command(mut_arg("algorithms", listing::<ludograph_sudoku::Algorithm>))]
    Sudoku {
        #[command(flatten)]
        common: Common,

        /// Find one solution, without deciding whether it is the only one
        #[arg(long, conflicts_with = "limit")]
        first: bool,

        /// Count solutions up to this many
        #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u64).range(1..))]
        limit: u64,

        #[command(flatten)]
        input: PuzzleArgs,
    },

    /// Compare exact-cover solvers
    #[command(after_help = "Example:\n  ludograph compare cover queens.dlx --threads 1,2")]
    #[command(mut_arg("algorithms", listing::<ludograph_graph::cover::Algorithm>))]
    Cover {
        #[command(flatten)]
        common: Common,

        /// Stop at this many solutions [default: count all]
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
        limit: Option<u64>,
    },

    /// Compare Hex solvers
    #[command(after_help = "Example:\n  ludograph compare hex positions.csv --algorithms dfpn,dfs")]
    #[command(mut_arg("algorithms", listing::<ludograph_games::hex::Algorithm>))]
    Hex {
        #[command(flatten)]
        common: Common,

        #[command(flatten)]
        input: PositionArgs,
    },

    /// Compare solvers of the Shannon switching game
    #[command(after_help = "Example:\n  ludograph compare shannon --family grid:3x4 --first cut")]
    #[command(mut_arg("algorithms", listing::<ludograph_games::shannon::Algorithm>))]
    Shannon {
        #[command(flatten)]
        common: Common,

        #[command(flatten)]
        game: ShannonArgs,

        #[command(flatten)]
        input: GraphArgs,
    },

    /// Compare Kayles solvers
    #[command(
        after_help = "Example:\n  ludograph compare kayles --family queen:8 --family grid:3x12"
    )]
    #[command(mut_arg("algorithms", listing::<ludograph_games::kayles::Algorithm>))]
    Kayles {
        #[command(flatten)]
        common: Common,

        #[command(flatten)]
        game: KaylesArgs,

        #[command(flatten)]
        input: GraphArgs,
    },

    /// Compare Geography solvers
    #[command(after_help = "Example:\n  ludograph compare geography games.csv --rule vertex")]
    #[command(mut_arg("algorithms", listing::<ludograph_games::geography::Algorithm>))]
    Geography {
        #[command(flatten)]
        common: Common,

        /// What a move uses up
        #[arg(long, default_value = "edge", value_parser = by_name::<Rule>())]
        rule: Rule,

        /// Let every edge be followed either way
        #[arg(long)]
        undirected: bool,

        #[command(flatten)]
        input: GraphArgs,
    },

    /// Compare the routes to a quantified formula's truth
    #[command(after_help = "Example:\n  ludograph compare qbf formulas/")]
    #[command(mut_arg("algorithms", listing::<ludograph_games::qbf::Algorithm>))]
    Qbf(Common),

    /// Compare exact colouring algorithms
    #[command(
        after_help = "Example:\n  ludograph compare color instances/ --timeout 10 --time-limit 600"
    )]
    #[command(mut_arg("algorithms", listing::<ludograph_graph::color::Algorithm>))]
    Color {
        #[command(flatten)]
        common: Common,

        #[command(flatten)]
        input: GraphArgs,
    },
}

#[derive(Args)]
pub struct Common {
    /// Corpora: each a file, a folder, or - for standard input. NAME=FILE names it in the report
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[arg(long, alias = "algorithm", value_name = "A,B", value_delimiter = ',')]
    algorithms: Option<Vec<String>>,

    /// Time another program too. No shell runs it; {input}, {output}, {threads} and {ludograph}
    /// are filled in. Without the first two it reads and writes the standard streams
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,

    /// Throw the programs' standard output away, so that no disk is timed; answers printed there
    /// go unchecked
    #[arg(long, requires = "external")]
    discard_output: bool,

    /// Give the programs one record at a time: each is timed and has --timeout, after which the
    /// program is started again
    #[arg(long, requires = "external")]
    one_at_a_time: bool,

    /// The algorithm or program that ratios refer to [default: the classic one, else the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,

    /// Thread counts to run each algorithm on
    #[arg(long, value_name = "N,M", value_delimiter = ',', default_value = "1")]
    #[arg(value_parser = value_parser!(u16).range(1..=4096))]
    threads: Vec<u16>,

    /// Timed runs of each algorithm on each corpus and thread count
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=10_000))]
    repeat: u32,

    /// Sample or repeat each corpus to this many records
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_RECORDS as i64))]
    records: Option<u32>,

    /// Seed for sampling, order and symmetries [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Pose the records as given: in order, and without symmetries
    #[arg(long)]
    verbatim: bool,

    /// Give up on a record after this long, and count a time-out
    #[arg(long, value_name = "SECS", default_value = "30", value_parser = seconds, help_heading = "Limits")]
    timeout: Duration,

    /// Begin no more records once a run has taken this long
    #[arg(long, value_name = "SECS", default_value = "5", value_parser = seconds, help_heading = "Limits")]
    time_limit: Duration,

    /// End an external program that takes longer than this on a whole corpus
    #[arg(long, value_name = "SECS", default_value = "600", value_parser = seconds, help_heading = "Limits")]
    process_timeout: Duration,

    /// Bound a run's search tables, where it has any
    #[arg(long = "memory", value_name = "MB", default_value_t = 1024, help_heading = "Limits")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 24))]
    memory_mb: usize,

    /// The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and Markdown
    #[arg(short, long, value_name = "DIR", default_value = "comparison", help_heading = "Output")]
    out: PathBuf,

    /// Also write records.csv, with a row for each record of each run
    #[arg(long, help_heading = "Output")]
    per_record: bool,

    /// No progress bar and no remarks
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,
}

/// Gives `--algorithms` its help, with the family's names.
fn listing<T: Named>(flag: Arg) -> Arg {
    flag.help(format!("Any of {}; or `none` [default: all]", T::names().join(", ")))
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<()> {
        match *self {
            Self::Sudoku { ref common, first, limit, ref input } => {
                let (opener, limit) =
                    (input.with_variants().opener(context), if first { 1 } else { limit });
                let family = families::Sudoku { open: &|source| opener.open(source), limit };
                common.run(context, &PUZZLES, &[], &family)
            }
            Self::Cover { ref common, limit } => {
                common.run(context, &PROBLEMS, &[], &families::Cover { limit })
            }
            Self::Hex { ref common, ref input } => {
                let family = families::Hex { hints: input.hints(), memory_mb: common.memory_mb };
                common.run(context, &POSITIONS, &[], &family)
            }
            Self::Shannon { ref common, ref game, ref input } => {
                let family =
                    families::Shannon { hints: input.hints(), game, memory_mb: common.memory_mb };
                common.run(context, &GRAPHS, &input.family, &family)
            }
            Self::Kayles { ref common, ref game, ref input } => {
                let (hints, memory_mb) = (input.hints(), common.memory_mb);
                let family =
                    families::Kayles { hints, game: game.options(Default::default()), memory_mb };
                common.run(context, &GRAPHS, &input.family, &family)
            }
            Self::Geography { ref common, rule, undirected, ref input } => {
                let (hints, memory_mb) = (input.hints(), common.memory_mb);
                let family = families::Geography { hints, rule, undirected, memory_mb };
                common.run(context, &GRAPHS, &input.family, &family)
            }
            Self::Qbf(ref common) => {
                common.run(context, &FORMULAS, &[], &families::Qbf { memory_mb: common.memory_mb })
            }
            Self::Color { ref common, ref input } => {
                let family = families::Color { hints: input.hints() };
                common.run(context, &GRAPHS, &input.family, &family)
            }
        }
    }
}

impl Common {
    fn run<F: Family>(
        &self,
        context: &Context,
        subject: &Subject,
        graphs: &[graph::GraphFamily],
        family: &F,
    ) -> Result<()> {
        let is_algorithm = |file: &&PathBuf| {
            !file.exists() && F::Algorithm::names().iter().any(|name| file.as_os_str() == *name)
        };
        if let (Some(first), Some(stray)) = (&self.algorithms, self.files.iter().find(is_algorithm))
        {
            let (first, stray) = (first.join(","), stray.display());
            bail!("part the algorithms with commas alone: --algorithms {first},{stray}");
        }
        match compare(family, &self.plan(context, subject, graphs)?, &self.external) {
            Ok(0) => {}
            Ok(unreadable) => {
                context.complain(format_args!("unreadable records left out: {unreadable}"))
            }
            Err(Stop::Wrong(error)) => {
                context.complain(format_args!("{error}\nno results were written"))
            }
            Err(Stop::Interrupted) => context.check()?,
            Err(Stop::Refused(error)) => return Err(error),
        }
        Ok(())
    }

    fn plan(
        &self,
        context: &Context,
        subject: &Subject,
        graphs: &[graph::GraphFamily],
    ) -> Result<Plan> {
        let named = graphs.iter().map(made_input);
        let inputs = self
            .files
            .iter()
            .map(|file| file_input(context, subject, file, &self.files))
            .chain(named);
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        if inputs.is_empty() {
            bail!("name a file to compare on, or - for standard input");
        }
        for (place, input) in inputs.iter().enumerate() {
            if inputs[..place].iter().any(|other| other.name == input.name) {
                bail!("the corpus {:?} is named twice", input.name);
            }
        }
        let files: Vec<_> = inputs.iter().flat_map(|input| input.files.clone()).collect();
        for name in MEASURED_FILES.iter().chain(&DERIVED_FILES) {
            refuse_overwriting(&[Some(&self.out.join(name))], &files)?;
        }

        let mut threads: Vec<usize> = self.threads.iter().map(|&threads| threads.into()).collect();
        threads.sort_unstable();
        threads.dedup();
        // Small enough to survive a spreadsheet.
        let seed = self.seed.unwrap_or_else(|| context.draw_seed() % 1_000_000_000);
        if self.seed.is_none() && !self.quiet {
            context.tell(format_args!("seed {seed}"));
        }
        Ok(Plan {
            context: context.clone(),
            inputs,
            algorithms: self.algorithms.clone(),
            discard_output: self.discard_output,
            one_at_a_time: self.one_at_a_time,
            baseline: self.baseline.clone(),
            threads,
            repeats: self.repeat,
            records: self.records.map(|records| records as usize),
            seed,
            verbatim: self.verbatim,
            timeout: self.timeout,
            time_limit: self.time_limit,
            process_timeout: self.process_timeout,
            per_record: self.per_record,
            folder: self.out.clone(),
            quiet: self.quiet,
        })
    }
}

/// A corpus goes by the name given, or its file's name, or its whole path if that is not enough.
fn file_input(
    context: &Context,
    subject: &Subject,
    argument: &Path,
    all: &[PathBuf],
) -> Result<Input> {
    let named =
        argument.to_str().filter(|_| !argument.exists()).and_then(|text| text.split_once('='));
    let namesakes = all.iter().filter(|other| other.file_name() == argument.file_name());
    let (name, path) = match (named, argument.file_name()) {
        (Some((name, path)), _) if !name.is_empty() => (name.into(), Path::new(path)),
        (_, Some(name)) if namesakes.count() == 1 => (name.display().to_string(), argument),
        _ => (argument.display().to_string(), argument),
    };
    Ok(Input { name, files: subject.files(&[path.into()], context)?, made: None })
}

fn made_input(family: &graph::GraphFamily) -> Result<Input> {
    let mut ends = [family.members().next(), family.members().last()]
        .into_iter()
        .flatten()
        .map(|end| end.to_string())
        .collect::<Vec<_>>();
    ends.dedup();
    let (name, mut text) = (ends.join(" to "), String::new());
    for member in family.members() {
        text += &(Output::Graph6.write("", &(&member.graph()).into())? + "\n");
        if text.len() > MADE_BYTES {
            bail!("{name}: too many large graphs to hold in memory; name fewer");
        }
    }
    Ok(Input { files: vec![name.clone().into()], name, made: Some(text) })
}
