//! Another program as a contender: how it gets its records, and which of its lines are answers.

mod dialogue;
mod program;

use std::ops::Range;
use std::str::FromStr;
use std::sync::OnceLock;
use std::time::Duration;

use ludograph_base::{Error, Result, bail};

use self::dialogue::{Dialogue, Reply};
use self::program::{Exit, Program, check_status, mentions};
use crate::corpus::Corpus;
use crate::family::End;
use crate::machine::CpuClock;
use crate::measure::{Limits, Measured, Sample, Startup};
use crate::plan::{Plan, Stop};

/// How many records are tried to learn whether a program answers at once, and how much longer than
/// a whole process on that record it may then take.
const PROBES: usize = 3;
const PROBE_ALLOWANCE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub(crate) struct External {
    pub(crate) name: String,
    pub(crate) command: String,
    words: Vec<String>,
    /// Whether it prints each answer before its input ends, once that is known.
    answers_at_once: OnceLock<bool>,
}

impl FromStr for External {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((name, command)) =
            text.split_once('=').filter(|(name, _)| !name.trim().is_empty())
        else {
            bail!("expected NAME=COMMAND, such as 'other=./solver {{input}}'");
        };
        let Some(words) = split_words(command) else { bail!("the command has an open quote") };
        if words.is_empty() {
            bail!("no command after the `=`");
        }
        let is_shell = |word: &&String| ["|", "<", ">", ">>", "2>", "&&", ";"].contains(&&word[..]);
        if let Some(word) = words.iter().find(is_shell) {
            bail!(
                "no shell runs the command, so `{word}` means nothing; use {{input}} and {{output}}, or a script"
            );
        }
        let (name, command) = (name.trim().into(), command.trim().into());
        Ok(Self { name, command, words, answers_at_once: OnceLock::new() })
    }
}

/// Splits a command as a shell does, but keeps the backslashes of Windows paths: one before a
/// name, where a shell would have nothing to escape, and the two that begin `\\server\share`.
fn split_words(command: &str) -> Option<Vec<String>> {
    // No argument can hold a zero byte, so one stands in for each backslash to be kept.
    let begins_name =
        |text: &str| text.starts_with(|c: char| c.is_alphanumeric() || "._{".contains(c));
    let (mut masked, mut rest) = (String::new(), command);
    while let Some((before, after)) = rest.split_once('\\') {
        masked += before;
        let begins_word = masked.is_empty() || masked.ends_with([' ', '"', '\'', '=']);
        let is_server = |path: &str| {
            begins_word
                && begins_name(path)
                && path.split(' ').next().is_some_and(|word| word.contains('\\'))
        };
        let backslashes;
        (backslashes, rest) = match after.strip_prefix('\\') {
            Some(path) if is_server(path) => ("\0\0", path),
            Some(escaped) => (r"\\", escaped),
            None if begins_name(after) => ("\0", after),
            None => (r"\", after),
        };
        masked += backslashes;
    }
    Some(shlex::split(&(masked + rest))?.iter().map(|word| word.replace('\0', r"\")).collect())
}

impl External {
    pub(crate) fn takes_threads(&self) -> bool {
        mentions(&self.words, "{threads}")
    }

    pub(crate) fn run(
        &self,
        corpus: &dyn Corpus,
        threads: usize,
        limits: Limits,
        plan: &Plan,
    ) -> Result<Measured, Stop> {
        let (file_name, file_per_record) = corpus.file_form();
        let (discards_output, context) = (plan.discard_output, &plan.context);
        let program = Program { words: &self.words, file_name, threads, discards_output, context };
        let trial = Trial { program, corpus, limits };
        let measured = match plan.one_at_a_time {
            true => trial.one_at_a_time(&self.answers_at_once),
            false if file_per_record => trial.process_for_each().map_err(Stop::from),
            false => trial.whole_corpus(),
        };
        let at = |error: Error| error.at(format_args!("{} on {}", self.name, corpus.name()));
        match measured {
            _ if context.is_cancelled() => Err(Stop::Interrupted),
            Err(Stop::Wrong(error)) => Err(Stop::Wrong(at(error))),
            Err(Stop::Refused(error)) => Err(Stop::Refused(at(error))),
            measured => measured,
        }
    }
}

/// One run of a program on a corpus.
struct Trial<'a> {
    program: Program<'a>,
    corpus: &'a dyn Corpus,
    limits: Limits<'a>,
}

fn sample(index: usize, end: End, time: Option<Duration>) -> Sample {
    Sample { index, end, time, nodes: None, effort: None }
}

impl Trial<'_> {
    fn indices(&self) -> Range<usize> {
        0..self.corpus.records().min(self.limits.records)
    }

    fn is_over(&self, measured: &Measured) -> bool {
        measured.wall > self.limits.run || self.program.context.is_cancelled()
    }

    fn process(&self, indices: Range<usize>, limit: Duration) -> Result<Exit> {
        let text = self.corpus.file_header().to_owned() + &self.corpus.file_text(indices);
        let exit = self.program.run(&text, limit)?;
        check_status(exit.status, &exit.errors)?;
        Ok(exit)
    }

    /// One process gets all the records. If it runs out of time, the answers that it had printed
    /// count, and the other records have timed out.
    fn whole_corpus(&self) -> Result<Measured, Stop> {
        let indices = self.indices();
        let Exit { wall, cpu, status, answers, .. } =
            self.process(indices.clone(), self.limits.process_timeout)?;
        // A process that was ended may have been in the middle of a line.
        let length =
            if status.is_some() { answers.len() } else { answers.rfind('\n').unwrap_or(0) };
        let mut ends =
            match_answers(self.corpus, indices.len(), &answers[..length], status.is_some());
        let checked = status.is_none() || !ends.is_empty();
        if status.is_some() && (1..indices.len()).contains(&ends.len()) {
            let cause = format!("it printed {} answers for {} records", ends.len(), indices.len());
            return Err(Stop::Wrong(Error::new(cause)));
        }
        ends.resize(indices.len(), status.map_or(End::Timeout, |_| End::Finished(None)));
        let samples = indices.zip(ends).map(|(index, end)| sample(index, end, None)).collect();
        Ok(Measured { wall, cpu, samples, checked, startup: None })
    }

    /// The last answer that a process for one record printed, on either stream.
    fn last_answer(&self, index: usize, exit: &Exit) -> Option<End> {
        let mut lines = exit.errors.lines().chain(exit.answers.lines()).rev();
        exit.status.map_or(Some(End::Timeout), |_| {
            lines.find_map(|line| parse_line(self.corpus, index, line))
        })
    }

    fn process_for_each(&self) -> Result<Measured> {
        let mut measured =
            Measured { cpu: Some(Duration::ZERO), checked: true, ..Measured::default() };
        for index in self.indices() {
            let exit = self.process(index..index + 1, self.limits.timeout)?;
            let end = self.last_answer(index, &exit);
            measured.checked &= end.is_some();
            measured.samples.push(sample(
                index,
                end.unwrap_or(End::Finished(None)),
                Some(exit.wall),
            ));
            measured.wall += exit.wall;
            measured.cpu = measured.cpu.zip(exit.cpu).map(|(sum, cpu)| sum + cpu);
            if self.is_over(&measured) {
                break;
            }
        }
        Ok(measured)
    }

    fn one_at_a_time(&self, answers_at_once: &OnceLock<bool>) -> Result<Measured, Stop> {
        // Many programs refuse an empty input, and have started up all the same.
        let idle = self.program.run(self.corpus.file_header(), self.limits.timeout)?;
        let time = idle.status.map(|_| idle.wall);
        if answers_at_once.get().is_none()
            && let Some(found) = self.probe()?
        {
            answers_at_once.get_or_init(|| found);
        }
        let is_counted = answers_at_once.get() != Some(&true);
        let measured = if is_counted {
            self.process_for_each()
        } else {
            self.converse(time.unwrap_or_default())
        }?;
        Ok(Measured { startup: time.map(|time| Startup { time, is_counted }), ..measured })
    }

    /// Whether the program answers record after record while its input stays open. One that holds
    /// its answers back would otherwise seem to time out on all of them.
    fn probe(&self) -> Result<Option<bool>> {
        if self.corpus.file_form().1 || !self.program.uses_streams() {
            return Ok(Some(false));
        }
        for index in self.indices().take(PROBES) {
            let exit = self.process(index..index + 1, self.limits.timeout)?;
            if exit.status.is_some() {
                let mut dialogue = Dialogue::start(self.program, self.corpus.file_header())?;
                let limit = 2 * exit.wall + PROBE_ALLOWANCE;
                let answers =
                    |_| matches!(self.ask(&mut dialogue, index, limit), Ok((Reply::Answer(_), _)));
                return Ok(Some((0..2).all(answers)));
            }
        }
        Ok(None)
    }

    fn ask(
        &self,
        dialogue: &mut Dialogue,
        index: usize,
        limit: Duration,
    ) -> Result<(Reply, Duration)> {
        let record = self.corpus.file_text(index..index + 1);
        dialogue.ask(record, limit, |line| parse_line(self.corpus, index, line))
    }

    /// One process answers until it times out, and then a new one takes over.
    fn converse(&self, startup: Duration) -> Result<Measured> {
        let (mut measured, cpu) =
            (Measured { checked: true, ..Measured::default() }, CpuClock::start());
        let mut running = None;
        for index in self.indices() {
            let mut dialogue = match running.take() {
                Some(dialogue) => dialogue,
                None => {
                    let mut dialogue = Dialogue::start(self.program, self.corpus.file_header())?;
                    // Start-up varies, so it gets half as long again as it took before.
                    dialogue.settle(startup * 3 / 2)?;
                    dialogue
                }
            };
            let (reply, time) = self.ask(&mut dialogue, index, self.limits.timeout)?;
            let end = match reply {
                Reply::Answer(end) => {
                    running = Some(dialogue);
                    end
                }
                Reply::TimedOut => End::Timeout,
                Reply::Left => End::GaveUp,
            };
            measured.samples.push(sample(index, end, Some(time)));
            measured.wall += time;
            if self.is_over(&measured) {
                break;
            }
        }
        // A process's time is counted only once it has ended.
        drop(running);
        Ok(Measured { cpu: cpu.elapsed(), ..measured })
    }
}

fn parse_line(corpus: &dyn Corpus, index: usize, line: &str) -> Option<End> {
    match line.trim() {
        "timeout" => Some(End::Timeout),
        "gave_up" => Some(End::GaveUp),
        line => corpus.parse_answer(index, line),
    }
}

/// Pairs printed lines with the first records: one line each, or one answer each amid other lines.
fn match_answers(corpus: &dyn Corpus, records: usize, text: &str, has_ended: bool) -> Vec<End> {
    if has_ended && text.lines().count() == records {
        let lines = text.lines().enumerate();
        let parsed: Vec<_> = lines.map(|(index, line)| parse_line(corpus, index, line)).collect();
        if parsed.iter().any(Option::is_some) {
            return parsed.into_iter().map(|end| end.unwrap_or(End::GaveUp)).collect();
        }
    }
    let mut ends = Vec::with_capacity(records);
    for line in text.lines() {
        if ends.len() < records {
            ends.extend(parse_line(corpus, ends.len(), line));
        }
    }
    ends
}

#[test]
fn windows_paths_keep_their_backslashes() {
    for (command, words) in [
        (r"C:\tools\solve.exe ..\in\{input}", [r"C:\tools\solve.exe", r"..\in\{input}"]),
        (r#""C:\Program Files\a.exe" 'b\c'"#, [r"C:\Program Files\a.exe", r"b\c"]),
        (r"\\server\share\a.exe C:\\b", [r"\\server\share\a.exe", r"C:\b"]),
        (r#"my\ solver \"x\;"#, ["my solver", "\"x;"]),
    ] {
        assert_eq!(split_words(command).unwrap(), words);
    }
}
