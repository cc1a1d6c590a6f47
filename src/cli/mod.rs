//! The command line: one file a command, from flags to one library call.

mod compare;
mod cover;
mod graphs;
mod help;
mod hex;
mod merge;
mod options;
mod paths;
mod report;
mod serve;
mod sudoku;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::batch::{self, Summary};
use crate::error::Result;

/// A high-throughput batch engine for puzzles and games on graphs
#[derive(Parser)]
#[command(name = "ludograph", version, max_term_width = 100)]
#[command(after_help = "Example:\n  ludograph sudoku solve puzzles.txt -o solved.csv")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve, generate, rate and audit Sudoku puzzles
    #[command(subcommand)]
    Sudoku(sudoku::Command),
    /// Solve, draw and play Hex
    #[command(subcommand)]
    Hex(hex::Command),
    /// Solve Node Kayles on any graph
    #[command(subcommand)]
    Kayles(graphs::kayles::Command),
    /// Solve Geography on any graph or list of names
    #[command(subcommand)]
    Geography(graphs::geography::Command),
    /// Decide quantified Boolean formulas, and turn them into games
    #[command(subcommand)]
    Qbf(graphs::qbf::Command),
    /// Colour graphs and count their colourings
    #[command(subcommand)]
    Color(graphs::color::Command),
    /// Convert graphs between formats
    #[command(subcommand)]
    Graph(graphs::convert::Command),
    Merge(merge::Merge),
    /// Solve exact-cover problems
    #[command(subcommand)]
    Cover(cover::Command),
    /// Time algorithms and other programs against each other, and draw a report
    #[command(subcommand)]
    Compare(compare::Command),
    Report(report::Report),
    Completions(help::Completions),
    Man(help::Man),
    Serve(serve::Serve),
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

/// Runs the `ludograph` command on this process's arguments. It may end the process. It is public
/// only for `main`, and no part of the library.
pub fn run_command_line() -> ExitCode {
    ExitCode::from(match Arguments::parse().command.run() {
        Ok(Outcome::Success) if sudoku::found_damage() => batch::FAILED,
        Ok(Outcome::Success) => 0,
        Ok(Outcome::Failed) => batch::FAILED,
        Ok(Outcome::Interrupted) => batch::INTERRUPTED,
        Err(error) => batch::report(&error),
    })
}
