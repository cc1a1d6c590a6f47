//! What the commands that write for people, not in rows, have in common.

use std::path::{Path, PathBuf};

use clap::Args;
use ludograph_base::{Result, bail};
use ludograph_batch as batch;
use ludograph_batch::Output;
use ludograph_formats::input::{Reader, Records, Source};

use super::Outcome;
use super::paths::{check_outputs, check_svg_name, refuse_format_ending};
use super::sources::Subject;

/// More would make a file that no viewer opens.
const MOST_PICTURES: usize = 1000;

#[derive(Args)]
pub(super) struct PageArgs {
    /// Files or folders to read, or records written out; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write the text to this file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Also draw pictures, in this file; with -, in place of the text
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

/// A family whose records can be shown.
pub(super) trait Shows {
    type Record;
    type Picture;
    const SUBJECT: &Subject;
    /// What a heading calls a record.
    const TITLE: &str;

    fn open(&self, source: Source) -> Result<Box<dyn Reader<Self::Record>>>;

    /// Whether an argument that is no file looks like a record.
    fn is_record(text: &str) -> bool;

    fn svg(pictures: &[Self::Picture]) -> String;
}

/// What a command has to say about one record.
pub(super) struct Page<P> {
    /// The record's own name, for the heading.
    pub(super) id: Option<String>,
    pub(super) text: String,
    pub(super) pictures: Vec<P>,
    pub(super) failed: bool,
}

impl<P> Page<P> {
    pub(super) fn new(text: String) -> Self {
        Self { id: None, text, pictures: Vec::new(), failed: false }
    }
}

/// Calls `visit` with the number and content of each record of a source.
pub(super) fn read_records<S: Shows>(
    input: &S,
    source: Source,
    mut visit: impl FnMut(usize, Result<&S::Record>) -> Result<()>,
) -> Result<()> {
    let name = source.name.clone();
    let mut reader = input.open(source).map_err(|error| error.at(&name))?;
    let mut before = 0;
    while let Some(chunk) = reader.read(256).map_err(|error| error.at(&name))? {
        let (count, mut records) = (chunk.count(), Records::new(false));
        chunk.parse(&mut records);
        let (mut good, mut faults) = (records.good.iter(), records.faults.iter().peekable());
        for place in 0..count {
            let record = match faults.next_if(|fault| fault.0 == place) {
                Some((_, fault)) => Err(fault.cause.clone().at(&name)),
                None => Ok(good.next().expect("a record is good or faulty")),
            };
            visit(before + place + 1, record)?;
        }
        before += count;
    }
    Ok(())
}

fn written_out<S: Shows>(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| S::is_record(text) && !argument.exists())
}

impl PageArgs {
    /// Writes `page(heading, record, wants pictures)` for each record.
    pub(super) fn run<S: Shows>(
        &self,
        input: &S,
        mut page: impl FnMut(&str, &S::Record, bool) -> Page<S::Picture>,
    ) -> Result<Outcome> {
        let mut inputs = if self.files.is_empty() { S::SUBJECT.files(&[])? } else { Vec::new() };
        for file in &self.files {
            match written_out::<S>(file) {
                Some(_) => inputs.push(file.clone()),
                None => inputs.extend(S::SUBJECT.files(std::slice::from_ref(file))?),
            }
        }
        check_outputs(&[self.output.as_deref(), self.svg.as_deref()], &inputs)?;
        refuse_format_ending(self.output.as_deref(), "-o takes the text, and --svg the pictures")?;
        check_svg_name(self.svg.as_deref())?;
        let to_file = self.output.as_ref().is_some_and(|path| path != "-");
        if to_file {
            // So that the unfinished file can be removed.
            batch::catch_interrupts();
        }
        let wants_text = to_file || self.svg.as_ref().is_none_or(|path| path != "-");
        let mut output = Output::create(self.output.as_deref())?;
        let (mut pictures, mut failed, mut gap) = (Vec::new(), false, "");
        let read = inputs.iter().try_for_each(|path| {
            let source = match written_out::<S>(path) {
                Some(text) => Source::from_bytes("argument", text),
                None => Source::open(path),
            };
            let source = source.map_err(|error| error.at(path.display()))?;
            let name = source.name.replace(char::is_control, "?");
            read_records(input, source, |number, record| {
                if batch::is_interrupted() {
                    bail!("interrupted");
                }
                let heading = match name.as_str() {
                    "-" | "argument" => format!("{} {number}", S::TITLE),
                    _ => format!("{} {number} of {name}", S::TITLE),
                };
                let page = match record {
                    Ok(record) => page(&heading, record, self.svg.is_some()),
                    Err(error) => {
                        failed = true;
                        batch::tell(format_args!("ludograph: {error}"));
                        return Ok(());
                    }
                };
                failed |= page.failed;
                pictures.extend(page.pictures);
                if pictures.len() > MOST_PICTURES {
                    bail!("--svg draws at most {MOST_PICTURES} boards; give it fewer records");
                }
                if wants_text {
                    let gap = std::mem::replace(&mut gap, "\n");
                    let id = page.id.map(|id| format!(" ({})", id.replace(char::is_control, "?")));
                    let id = id.unwrap_or_default();
                    output.write(format!("{gap}{heading}{id}\n{}", page.text).as_bytes())?;
                }
                Ok(())
            })
        });
        if batch::is_interrupted() {
            return Ok(Outcome::Interrupted);
        }
        read?;
        if let Some(path) = &self.svg {
            Output::save(Some(path), S::svg(&pictures).as_bytes())?;
        }
        output.finish()?;
        Ok(if failed { Outcome::Failed } else { Outcome::Success })
    }
}
