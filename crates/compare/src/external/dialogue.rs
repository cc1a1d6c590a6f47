//! A program that keeps running, and is asked about one record after another through pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};
use ludograph_base::{Budget, Result};

use super::program::{Files, Program, check_status, wait};
use crate::family::End;

/// How often a wait looks whether the comparison has been cancelled.
const POLL: Duration = Duration::from_millis(20);
/// A longer line is cut into several, so that a program gone astray cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 16;

/// Dropping this ends the process.
pub(super) struct Dialogue<'a> {
    program: Program<'a>,
    child: Child,
    files: Files,
    questions: Sender<String>,
    /// Each printed line, with the time at which it arrived.
    lines: Receiver<(Instant, String)>,
}

pub(super) enum Reply {
    Answer(End),
    TimedOut,
    /// The program ended well, but without an answer.
    Left,
}

impl<'a> Dialogue<'a> {
    /// Each pipe has a thread, because a program may stop reading or writing at any time.
    pub(super) fn start(program: Program<'a>, header: &str) -> Result<Self> {
        let (mut command, files) = program.command()?;
        let mut child = program.spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are pipes");
        let ((questions, to_write), (arrived, lines)) = (unbounded::<String>(), bounded(256));
        let _ = questions.send(header.into());
        thread::spawn(move || {
            to_write.iter().try_for_each(|text| input.write_all(text.as_bytes()))
        });
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while let Ok(1..) = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)
                && arrived.send((Instant::now(), String::from_utf8_lossy(&line).into())).is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { program, child, files, questions, lines })
    }

    /// Sends a record, and waits for the first line that `parse` takes for an answer.
    pub(super) fn ask(
        &mut self,
        record: String,
        limit: Duration,
        parse: impl Fn(&str) -> Option<End>,
    ) -> Result<(Reply, Duration)> {
        let (budget, start) =
            (Budget::within(limit).or_until(self.program.context.cancel_flag()), Instant::now());
        // If the program has ended, its output ends too, and that is seen below.
        let _ = self.questions.send(record);
        while budget.check().is_ok() {
            match self.lines.recv_timeout(limit.saturating_sub(start.elapsed()).min(POLL)) {
                Ok((arrived, line)) => match parse(&line) {
                    Some(end) if arrived >= start => {
                        return Ok((Reply::Answer(end), arrived - start));
                    }
                    _ => {}
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let status = wait(&mut self.child, start, &budget)?;
                    check_status(status, &self.files.errors())?;
                    return Ok((status.map_or(Reply::TimedOut, |_| Reply::Left), start.elapsed()));
                }
            }
        }
        Ok((Reply::TimedOut, start.elapsed()))
    }

    /// Leaves the program alone for a while, so that it can start up.
    pub(super) fn settle(&mut self, time: Duration) -> Result<()> {
        self.ask(String::new(), time, |_| None).map(drop)
    }
}

impl Drop for Dialogue<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
