//! The command line: one file a command, from flags to one library call.

mod compare;
mod cover;
mod graphs;
mod help;
mod hex;
mod merge;
mod options;
mod pages;
mod paths;
mod report;
mod serve;
mod sources;
mod sudoku;
mod usage;

use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::Summary;

/// A high-throughput batch engine for puzzles and games on graphs
#[derive(Parser)]
#[command(name = "ludograph", version, max_term_width = 100)]
#[command(after_help = "Examples:
  ludograph sudoku solve puzzles.txt -o solved.csv
  ludograph sudoku generate --count 1000 --symmetry rotate180 --rating hard -o hard.csv
  ludograph compare sudoku hard.csv --algorithms sliced,dlx,sat
  ludograph hex solve games/ --timeout 10
  geng 8 | ludograph kayles solve

Exit status:
  0    Every record was answered
  1    A record was unreadable or ran out of time, a check found a fault, or a target was missed
  2    Wrong usage, a refused file, or a failure to read or write
  130  Interrupted")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve, generate, rate and audit Sudoku puzzles
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph sudoku solve puzzles.txt -o solved.csv")]
    Sudoku(sudoku::Command),
    /// Solve, draw and play Hex
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph hex solve games/ --timeout 10")]
    Hex(hex::Command),
    /// Solve Node Kayles on any graph
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph kayles solve --family queen:1..9")]
    Kayles(graphs::kayles::Command),
    /// Solve Geography on any graph or list of names
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph geography solve --words capitals.txt")]
    Geography(graphs::geography::Command),
    /// Decide quantified Boolean formulas, and turn them into games
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph qbf solve formula.qdimacs")]
    Qbf(graphs::qbf::Command),
    /// Colour graphs and count their colourings
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph color solve --family queen:6")]
    Color(graphs::color::Command),
    /// Convert graphs between formats
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph graph convert edges.txt -o graph.dot")]
    Graph(graphs::convert::Command),
    /// Solve exact-cover problems
    #[command(subcommand)]
    #[command(after_help = "Example:\n  ludograph cover solve queens.dlx")]
    Cover(cover::Command),
    /// Time algorithms and other programs against each other, and draw a report
    #[command(subcommand)]
    #[command(
        after_help = "Example:\n  ludograph compare sudoku puzzles.txt --algorithms sliced,dlx,sat"
    )]
    Compare(compare::Command),
    Report(report::Report),
    Merge(merge::Merge),
    Serve(serve::Serve),
    Completions(help::Completions),
    Man(help::Man),
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Success,
    /// A record went unanswered, a check found a fault, or a target was missed.
    Failed,
    Interrupted,
}

impl From<Summary> for Outcome {
    fn from(summary: Summary) -> Self {
        match summary.failed() {
            _ if batch::is_interrupted() => Self::Interrupted,
            true => Self::Failed,
            false => Self::Success,
        }
    }
}

impl Command {
    fn run(self) -> Result<Outcome> {
        match self {
            Self::Sudoku(command) => command.run(),
            Self::Hex(command) => command.run(),
            Self::Kayles(command) => command.run(),
            Self::Geography(command) => command.run(),
            Self::Qbf(command) => command.run(),
            Self::Color(command) => command.run(),
            Self::Graph(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Cover(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
            Self::Serve(command) => command.run(),
        }
    }
}

/// The commands' definitions, and what this process's arguments matched.
static PARSED: OnceLock<(clap::Command, ArgMatches)> = OnceLock::new();

fn parse() -> Result<Arguments, clap::Error> {
    let mut root = Arguments::command();
    let matches = root.try_get_matches_from_mut(std::env::args_os())?;
    Arguments::from_arg_matches(&PARSED.get_or_init(|| (root, matches)).1)
}

/// Runs the `ludograph` command on this process's arguments. It may end the process. It is public
/// only for `main`, and no part of the library.
pub fn run_command_line() -> ExitCode {
    let arguments = parse().unwrap_or_else(|error| usage::with_tip(error).exit());
    ExitCode::from(match arguments.command.run() {
        Ok(Outcome::Success) if sudoku::found_damage() => batch::FAILED,
        Ok(Outcome::Success) => 0,
        Ok(Outcome::Failed) => batch::FAILED,
        Ok(Outcome::Interrupted) => batch::INTERRUPTED,
        Err(error) => batch::report(&error),
    })
}
