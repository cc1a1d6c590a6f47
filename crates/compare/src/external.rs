//! Another program, timed as a whole process. No shell is involved.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ludograph_base::{Budget, Error, Result, bail};

use super::corpus::Corpus;
use super::family::End;
use super::machine::CpuClock;
use super::measure::{Limits, Measured, Sample};
use super::plan::Stop;

#[derive(Clone, Debug)]
pub(crate) struct External {
    pub(super) name: String,
    pub(super) command: String,
    words: Vec<String>,
}

impl FromStr for External {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((name, command)) =
            text.split_once('=').filter(|(name, _)| !name.trim().is_empty())
        else {
            bail!("expected NAME=COMMAND, such as 'other=./solver {{input}}'");
        };
        let Some(words) = shlex::split(command) else { bail!("the command has an open quote") };
        if words.is_empty() {
            bail!("no command after the `=`");
        }
        let is_shell = |word: &&String| ["|", "<", ">", ">>", "2>", "&&", ";"].contains(&&word[..]);
        if let Some(word) = words.iter().find(is_shell) {
            bail!(
                "no shell runs the command, so `{word}` means nothing; use {{input}} and {{output}}, or a script"
            );
        }
        Ok(Self { name: name.trim().into(), command: command.trim().into(), words })
    }
}

/// The times and the output of one process.
struct Exit {
    wall: Duration,
    cpu: Option<Duration>,
    /// Its answers and its standard error, or `None` if it ran out of time.
    printed: Option<[String; 2]>,
}

impl External {
    pub(super) fn takes_threads(&self) -> bool {
        self.mentions("{threads}")
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    /// Runs the program on the whole corpus, or once for each record if a file holds only one.
    pub(super) fn run(
        &self,
        corpus: &dyn Corpus,
        threads: usize,
        limits: Limits,
        discard_output: bool,
    ) -> Result<Measured, Stop> {
        let (file_name, file_per_record) = corpus.file_form();
        let records = corpus.records().min(limits.records);
        let (step, limit) = match file_per_record {
            true => (1, limits.timeout),
            false => (records, limits.process_timeout),
        };
        let at = |error: Error| error.at(format_args!("{} on {}", self.name, corpus.name()));
        let mut measured =
            Measured { cpu: Some(Duration::ZERO), checked: true, ..Measured::default() };
        for indices in (0..records).step_by(step).map(|first| first..first + step) {
            let text = corpus.file_text(indices.clone());
            let budget = || Budget::within(limit).or_until(limits.cancel);
            let exit = self.process(file_name, text, threads, &budget, discard_output);
            if limits.cancel.load(Relaxed) {
                return Err(Stop::Interrupted);
            }
            let exit = exit.map_err(at)?;
            let ends = match &exit.printed {
                None => Some(vec![End::Timeout; step]),
                Some(printed) if file_per_record => {
                    let mut lines = printed.iter().rev().flat_map(|text| text.lines()).rev();
                    lines
                        .find_map(|line| parse_line(corpus, indices.start, line))
                        .map(|end| vec![end])
                }
                Some([answers, _]) => match_answers(corpus, indices.clone(), answers)
                    .map_err(|error| Stop::Wrong(at(error)))?,
            };
            measured.checked &= ends.is_some();
            let ends = ends.unwrap_or_else(|| vec![End::Finished(None); step]);
            let time = file_per_record.then_some(exit.wall);
            let sample = |(index, end)| Sample { index, end, time, nodes: None, effort: None };
            measured.samples.extend(indices.zip(ends).map(sample));
            measured.wall += exit.wall;
            measured.cpu = measured.cpu.zip(exit.cpu).map(|(sum, cpu)| sum + cpu);
            if measured.wall > limits.run {
                break;
            }
        }
        Ok(measured)
    }

    fn process<'a>(
        &self,
        file_name: &str,
        text: String,
        threads: usize,
        budget: &dyn Fn() -> Budget<'a>,
        discard_output: bool,
    ) -> Result<Exit> {
        let folder = tempfile::Builder::new().prefix("ludograph-").tempdir()?;
        let [input, output, errors] =
            [file_name, "answers.txt", "errors.txt"].map(|name| folder.path().join(name));
        fs::write(&input, text)?;
        let values = [
            ("{input}", input.clone().into()),
            ("{output}", output.clone().into()),
            ("{threads}", threads.to_string().into()),
            ("{ludograph}", std::env::current_exe()?.into()),
        ];
        let mut command = Command::new(fill_in(&self.words[0], &values));
        command.args(self.words[1..].iter().map(|word| fill_in(word, &values)));
        command.stdin(if self.mentions("{input}") {
            Stdio::null()
        } else {
            File::open(&input)?.into()
        });
        command.stdout(if discard_output || self.mentions("{output}") {
            Stdio::null()
        } else {
            File::create(&output)?.into()
        });
        command.stderr(File::create(&errors)?);

        let (budget, cpu, start) = (budget(), CpuClock::start(), Instant::now());
        let cannot_start =
            |error| Error::from(error).at(format_args!("starting {:?}", self.words[0]));
        let status = wait(command.spawn().map_err(cannot_start)?, start, &budget)?;
        let (wall, cpu) = (start.elapsed(), cpu.elapsed());
        let printed = status.map(|_| [read_text(&output), read_text(&errors)]);
        // By convention, SAT and QBF solvers exit with 10 for true and 20 for false.
        if let (Some(status), Some([_, errors])) = (status, &printed)
            && !matches!(status.code(), Some(0 | 10 | 20))
        {
            let last = errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
            bail!(
                "the command failed ({status}) and said {:?}",
                last.chars().take(300).collect::<String>()
            );
        }
        Ok(Exit { wall, cpu, printed })
    }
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
fn wait(mut child: Child, start: Instant, budget: &Budget) -> io::Result<Option<ExitStatus>> {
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

fn parse_line(corpus: &dyn Corpus, index: usize, line: &str) -> Option<End> {
    match line.trim() {
        "timeout" => Some(End::Timeout),
        "gave_up" => Some(End::GaveUp),
        line => corpus.parse_answer(index, line),
    }
}

/// Pairs printed lines with records: one line each, or one answer each amid other lines. Gives
/// `None` if no line is an answer.
fn match_answers(
    corpus: &dyn Corpus,
    indices: Range<usize>,
    text: &str,
) -> Result<Option<Vec<End>>> {
    let mut ends = Vec::with_capacity(indices.len());
    if text.lines().count() == indices.len() {
        let parsed: Vec<_> =
            indices.zip(text.lines()).map(|(at, line)| parse_line(corpus, at, line)).collect();
        ends.extend(parsed.iter().map(|end| end.unwrap_or(End::GaveUp)));
        return Ok(parsed.iter().any(Option::is_some).then_some(ends));
    }
    for line in text.lines() {
        ends.extend(parse_line(corpus, indices.start + ends.len(), line));
        if ends.len() == indices.len() {
            return Ok(Some(ends));
        }
    }
    match ends.len() {
        0 => Ok(None),
        answers => bail!("it printed {answers} answers for {} records", indices.len()),
    }
}

#[test]
fn placeholders_are_filled_once() {
    let values = [("{input}", "a {threads}; b".into()), ("{threads}", "2".into())];
    assert_eq!(fill_in("-j{threads},{input}{other}", &values), "-j2,a {threads}; b{other}");
}
