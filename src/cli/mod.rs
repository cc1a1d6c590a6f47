//! The command line. The verbs themselves are in the crates `jobs` and `compare`.

mod help;
mod serve;
mod terminal;
mod usage;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use ludograph_base::{Error, Result};
use ludograph_batch::{Context, STACK_BYTES, spare_address_space};
use ludograph_jobs::Data;

use self::terminal::Terminal;
use crate::job::{Job, Work};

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
    #[command(flatten)]
    Job(Box<Work>),
    Serve(serve::Serve),
    Completions(help::Completions),
    Man(help::Man),
}

type Task = Box<dyn FnOnce(&Context) -> Result<()> + Send>;

fn parse(words: &[OsString]) -> Result<Task, clap::Error> {
    let mut root = Arguments::command();
    let matches = root.try_get_matches_from_mut(words)?;
    Ok(match Arguments::from_arg_matches(&matches)?.command {
        Command::Job(_) => {
            let job = Job::from_matches(&root, &matches)?;
            Box::new(move |context| job.run_in(context, Data::Files))
        }
        Command::Serve(serve) => Box::new(move |context| serve.run(context)),
        Command::Completions(completions) => Box::new(move |context| completions.run(context)),
        Command::Man(man) => Box::new(move |context| man.run(context)),
    })
}

/// Runs the `ludograph` command on this process's arguments. It is no part of the library.
pub fn run_command_line() -> ExitCode {
    run_words(&std::env::args_os().collect::<Vec<_>>(), None).into()
}

/// Runs a command line, the program's name first, and gives its exit status. The caller should
/// then end the process: after Ctrl-C or a failed write, a thread may still be blocked on a pipe.
/// `program` is the command's file, if that is not this process's own.
pub fn run_words(words: &[OsString], program: Option<PathBuf>) -> u8 {
    let task = match parse(words) {
        Ok(task) => task,
        Err(error) => {
            let error = usage::with_tip(error, words);
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    spare_address_space();
    let (sender, ends) = crossbeam_channel::unbounded();
    let terminal = Arc::new(Terminal::new(sender, program));
    let front = terminal.clone();
    let started = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let context = Context::new(front.clone(), front.cancel.clone());
        let end = catch_unwind(AssertUnwindSafe(|| task(&context)));
        let end = end.unwrap_or_else(|_| Err(Error::new("stopped by a bug; please report it")));
        front.end(end.map(|()| context.has_failed()));
    });
    let end = started.map_err(Error::from).and_then(|_| ends.recv().map_err(Error::new)?);
    terminal.exit_status(end)
}
