//! Starting another program, and waiting for it. No shell is involved.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use ludograph_base::{Budget, Error, Result, bail};
use ludograph_batch::Context;
use tempfile::TempDir;

use crate::machine::CpuClock;

/// A command line, with what its placeholders and streams need.
#[derive(Clone, Copy)]
pub(super) struct Program<'a> {
    pub(super) words: &'a [String],
    pub(super) file_name: &'a str,
    pub(super) threads: usize,
    pub(super) discards_output: bool,
    pub(super) context: &'a Context,
}

/// The times and the output of one process.
pub(super) struct Exit {
    pub(super) wall: Duration,
    pub(super) cpu: Option<Duration>,
    /// `None` if it ran out of time.
    pub(super) status: Option<ExitStatus>,
    pub(super) answers: String,
    pub(super) errors: String,
}

/// The files of one process, which are removed with this.
pub(super) struct Files {
    _folder: TempDir,
    input: PathBuf,
    output: PathBuf,
    errors: PathBuf,
}

pub(super) fn mentions(words: &[String], placeholder: &str) -> bool {
    words.iter().any(|word| word.contains(placeholder))
}

impl Program<'_> {
    /// Whether its records and answers go through its standard streams.
    pub(super) fn uses_streams(&self) -> bool {
        !self.discards_output
            && !mentions(self.words, "{input}")
            && !mentions(self.words, "{output}")
    }

    /// The command, whose standard input and output are yet to be chosen.
    pub(super) fn command(&self) -> Result<(Command, Files)> {
        let folder = tempfile::Builder::new().prefix("ludograph-").tempdir()?;
        let [input, output, errors] =
            [self.file_name, "answers.txt", "errors.txt"].map(|name| folder.path().join(name));
        let values = [
            ("{input}", input.clone().into()),
            ("{output}", output.clone().into()),
            ("{threads}", self.threads.to_string().into()),
            ("{ludograph}", self.context.program()?.into()),
        ];
        let mut command = Command::new(fill_in(&self.words[0], &values));
        command.args(self.words[1..].iter().map(|word| fill_in(word, &values)));
        command.stderr(File::create(&errors)?);
        Ok((command, Files { _folder: folder, input, output, errors }))
    }

    pub(super) fn spawn(&self, command: &mut Command) -> Result<Child> {
        let cannot_start = |error: io::Error| {
            let program = Path::new(&self.words[0]);
            let is_there = program.components().count() > 1 && program.is_file();
            let cause = match error.kind() {
                io::ErrorKind::NotFound if is_there => Error::new(
                    "the program that its #! line names is missing; has it Windows line ends?",
                ),
                _ => Error::from(error),
            };
            cause.at(format_args!("starting {:?}", self.words[0]))
        };
        command.spawn().map_err(cannot_start)
    }

    /// Gives it all of `text`, and waits for it to end or for the time to run out.
    pub(super) fn run(&self, text: &str, limit: Duration) -> Result<Exit> {
        let (mut command, files) = self.command()?;
        fs::write(&files.input, text)?;
        command.stdin(match mentions(self.words, "{input}") {
            true => Stdio::null(),
            false => File::open(&files.input)?.into(),
        });
        command.stdout(match self.discards_output || mentions(self.words, "{output}") {
            true => Stdio::null(),
            false => File::create(&files.output)?.into(),
        });
        let budget = Budget::within(limit).or_until(self.context.cancel_flag());
        let (cpu, start) = (CpuClock::start(), Instant::now());
        let status = wait(&mut self.spawn(&mut command)?, start, &budget)?;
        let (wall, cpu) = (start.elapsed(), cpu.elapsed());
        Ok(Exit { wall, cpu, status, answers: read_text(&files.output), errors: files.errors() })
    }
}

impl Files {
    pub(super) fn errors(&self) -> String {
        read_text(&self.errors)
    }
}

/// Fails if a process has. By convention, SAT and QBF solvers exit with 10 for true and 20 for false.
pub(super) fn check_status(status: Option<ExitStatus>, errors: &str) -> Result<()> {
    if let Some(status) = status.filter(|status| !matches!(status.code(), Some(0 | 10 | 20))) {
        let last = errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let last: String = last.chars().take(300).collect();
        bail!("the command failed ({status}) and said {last:?}");
    }
    Ok(())
}

/// Replaces placeholders in one pass, so that a path is never searched for more of them.
fn fill_in(mut word: &str, values: &[(&str, OsString)]) -> OsString {
    let mut filled = OsString::new();
    while let Some((at, name, value)) =
        values.iter().filter_map(|(name, value)| Some((word.find(name)?, name, value))).min()
    {
        filled.extend([word[..at].as_ref(), value.as_os_str()]);
        word = &word[at + name.len()..];
    }
    filled.push(word);
    filled
}

/// Ends the child when the budget runs out. Polling adds at most 0.1 ms or 0.2% to its time.
pub(super) fn wait(
    child: &mut Child,
    start: Instant,
    budget: &Budget,
) -> io::Result<Option<ExitStatus>> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        if budget.check().is_err() {
            child.kill()?;
            return child.wait().map(|_| None);
        }
        let pause = start.elapsed() / 500;
        std::thread::sleep(pause.clamp(Duration::from_micros(50), Duration::from_millis(50)));
    }
}

fn read_text(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into()
}

#[test]
fn placeholders_are_filled_once() {
    let values = [("{input}", "a {threads}; b".into()), ("{threads}", "2".into())];
    assert_eq!(fill_in("-j{threads},{input}{other}", &values), "-j2,a {threads}; b{other}");
}
