//! Whatever the command does, from a program.

use std::ffi::OsString;
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use ludograph_base::{Error, Result, bail};
use ludograph_batch::{Captured, Context, Front, lock};
use ludograph_formats::output::TableColumn;
use ludograph_jobs::{Call, Data, GivenFlags, Verb};

/// The commands that are jobs.
#[derive(Subcommand)]
pub(crate) enum Work {
    #[command(flatten)]
    Verb(Verb),
    /// Time algorithms and other programs against each other, and draw a report
    #[command(subcommand)]
    #[command(
        after_help = "Example:\n  ludograph compare sudoku puzzles.txt --algorithms sliced,dlx,sat"
    )]
    Compare(ludograph_compare::Command),
    Report(ludograph_compare::Report),
}

/// A command of `ludograph` with its flags, ready to run on all cores any number of times.
///
/// It reads every form that the command reads. Its rows come back in a [`Report`], unless `-o`
/// sends them to a file. It prints nothing and sets no signal handler.
///
/// ```
/// use ludograph::{Data, Job};
///
/// let job = Job::new(["sudoku", "count", "--limit", "1000"])?;
/// let report = job.run(Data::Texts(&["................", "12.4.4.221434321"]))?;
/// let counts: Vec<_> = report.column("solutions").unwrap().fields().flatten().collect();
/// assert_eq!(counts, ["288", "1"]);
///
/// let missing = Job::new(["sudoku", "solve", "no-such-file.csv.zip"])?.run(Data::Files);
/// assert!(missing.unwrap_err().to_string().contains("no such file"));
/// # Ok::<(), ludograph::Error>(())
/// ```
pub struct Job {
    work: Work,
    flags: GivenFlags,
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Job").field(&self.flags).finish()
    }
}

impl Job {
    /// Takes the words that follow `ludograph` on a command line, and refuses those that the
    /// command would.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self> {
        let mut root = Self::definitions();
        let matches = root.try_get_matches_from_mut(words.into_iter().map(Into::into));
        matches.and_then(|matches| Self::from_matches(&root, &matches)).map_err(|error| {
            let text = error.to_string();
            let cause = text.split("\n\n").next().unwrap_or_default();
            Error::new(cause.trim_start_matches("error: ").trim_end())
        })
    }

    /// Runs the job to its end.
    pub fn run(&self, data: Data) -> Result<Report> {
        self.run_until(data, &Cancel::default())
    }

    /// Like [`run`](Self::run), but fails soon after another thread has used `cancel`. A job that
    /// writes to a file leaves a checkpoint for `--resume`, as after Ctrl-C.
    ///
    /// ```
    /// use ludograph::{Cancel, Data, Job};
    ///
    /// let (job, cancel) = (Job::new(["hex", "openings", "--size", "11"])?, Cancel::default());
    /// std::thread::scope(|scope| {
    ///     let running = scope.spawn(|| job.run_until(Data::Files, &cancel));
    ///     cancel.cancel();
    ///     assert!(running.join().unwrap().is_err());
    /// });
    /// # Ok::<(), ludograph::Error>(())
    /// ```
    pub fn run_until(&self, data: Data, cancel: &Cancel) -> Result<Report> {
        let messages = Arc::new(Messages::default());
        let context = Context::new(messages.clone(), cancel.0.clone()).capturing();
        self.run_in(&context, data)?;
        context.check()?;
        let messages = std::mem::take(&mut *lock(&messages.0));
        Ok(Report { captured: context.take_captured(), messages, failed: context.has_failed() })
    }

    /// Every job's name, flags and help.
    #[doc(hidden)]
    pub fn definitions() -> Command {
        let root = Command::new("ludograph").no_binary_name(true).subcommand_required(true);
        Work::augment_subcommands(root)
    }

    #[doc(hidden)]
    pub fn from_matches(root: &Command, matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self { work: Work::from_arg_matches(matches)?, flags: GivenFlags::new(root, matches) })
    }

    /// Whether the job is sure to take so little time that no thread should be started for it.
    #[doc(hidden)]
    pub fn is_brief(&self, data: Data) -> bool {
        matches!(&self.work, Work::Verb(verb) if verb.is_brief(data))
    }

    #[doc(hidden)]
    pub fn run_in(&self, context: &Context, data: Data) -> Result<()> {
        let call = Call { context, data, flags: &self.flags, is_brief: self.is_brief(data) };
        match (&self.work, data) {
            (Work::Verb(verb), _) => verb.run(&call),
            (Work::Compare(compare), Data::Files) => compare.run(context),
            (Work::Report(report), Data::Files) => report.run(context),
            _ => bail!("a comparison reads files; name them"),
        }
    }
}

/// Stops the jobs that run with it, or with a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops them. This cannot be undone.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }
}

#[derive(Default)]
struct Messages(Mutex<Vec<String>>);

impl Front for Messages {
    fn tell(&self, message: &str) {
        lock(&self.0).push(message.into());
    }
}

/// What a [`Job`] has found.
#[derive(Debug)]
pub struct Report {
    captured: Captured,
    messages: Vec<String>,
    failed: bool,
}

impl Report {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.captured.table.rows()
    }

    /// The command's columns, in its order. There are none if the rows went to a file, or were
    /// written in a `--format`.
    pub fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        self.captured.table.columns.iter().map(Column)
    }

    /// The column of this name.
    pub fn column(&self, name: &str) -> Option<Column<'_>> {
        self.columns().find(|column| column.name() == name)
    }

    /// What the command would have printed, if that is not columns: a drawing, an explanation, or
    /// rows in a `--format`.
    pub fn output(&self) -> &[u8] {
        &self.captured.bytes
    }

    /// What the command would have said on standard error, such as a seed that it drew.
    pub fn messages(&self) -> &[String] {
        &self.messages
    }

    /// Whether the command would have ended with status 1: a record was unreadable or ran out of
    /// time, a check found a fault, or a target was missed.
    pub fn has_failed(&self) -> bool {
        self.failed
    }
}

/// One column of a [`Report`].
#[derive(Clone, Copy, Debug)]
pub struct Column<'a>(&'a TableColumn);

impl<'a> Column<'a> {
    /// Its heading.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// A field for each row, as the command writes it; `None` where that is empty.
    pub fn fields(self) -> impl Iterator<Item = Option<&'a str>> {
        self.0.fields()
    }
}
