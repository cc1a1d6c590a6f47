//! What the verbs that write for people, not in rows, have in common.

use std::path::{Path, PathBuf};

use clap::Args;
use ludograph_base::{Result, bail};
use ludograph_batch::{Context, Output};
use ludograph_formats::input::{Reader, Records, Source};

use crate::call::Call;
use crate::memory::{self, Data};
use crate::opener::Opener;
use crate::paths::{check_outputs, check_svg_name, refuse_format_ending};
use crate::sources::Subject;

/// More would make a file that no viewer opens.
const MAX_PICTURES: usize = 1000;

#[derive(Args)]
pub(crate) struct PageArgs {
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
pub(crate) trait Showable {
    type Record: Send + 'static;
    type Picture;
    const SUBJECT: &Subject;
    /// What a heading calls a record.
    const TITLE: &str;

    fn opener(&self, context: &Context) -> Opener<Self::Record>;

    /// Whether an argument that is no file looks like a record.
    fn is_record(text: &str) -> bool;

    fn svg(pictures: &[Self::Picture]) -> String;
}

/// What a verb has to say about one record.
pub(crate) struct Page<P> {
    /// The record's own name, for the heading.
    pub(crate) id: Option<String>,
    pub(crate) text: String,
    pub(crate) pictures: Vec<P>,
}

impl<P> Page<P> {
    pub(crate) fn new(text: String) -> Self {
        Self { id: None, text, pictures: Vec::new() }
    }
}

/// Calls `visit` with the number and content of each record of the source called `name`.
pub(crate) fn read_records<T>(
    name: &str,
    reader: &mut dyn Reader<T>,
    mut visit: impl FnMut(usize, Result<&T>) -> Result<()>,
) -> Result<()> {
    let mut before = 0;
    while let Some(chunk) = reader.read(256).map_err(|error| error.at(name))? {
        let (count, mut records) = (chunk.count(), Records::new(false));
        chunk.parse(&mut records);
        let (mut good, mut faults) = (records.good.iter(), records.faults.iter().peekable());
        for place in 0..count {
            let record = match faults.next_if(|fault| fault.0 == place) {
                Some((_, fault)) => Err(fault.cause.clone().at(name)),
                None => Ok(good.next().expect("a record is good or faulty")),
            };
            visit(before + place + 1, record)?;
        }
        before += count;
    }
    Ok(())
}

fn written_out<S: Showable>(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| S::is_record(text) && !argument.exists())
}

impl PageArgs {
    /// Writes `page(heading, record, wants pictures)` for each record.
    pub(crate) fn run<S: Showable>(
        &self,
        call: &Call,
        family: &S,
        mut page: impl FnMut(&str, &S::Record, bool) -> Page<S::Picture>,
    ) -> Result<()> {
        let (context, inputs) = (call.context, self.inputs::<S>(call)?);
        check_outputs(&[self.output.as_deref(), self.svg.as_deref()], &inputs)?;
        refuse_format_ending(self.output.as_deref(), "-o takes the text, and --svg the pictures")?;
        check_svg_name(self.svg.as_deref())?;
        let to_file = self.output.as_ref().is_some_and(|path| path != "-");
        if to_file {
            // So that the unfinished file can be removed.
            context.catch_interrupts();
        }
        let wants_text = to_file || self.svg.as_ref().is_none_or(|path| path != "-");
        let mut output = Output::create(self.output.as_deref(), context)?;
        let (mut pictures, mut gap) = (Vec::new(), "");
        let mut show = |name: &str, number: usize, record: Result<&S::Record>| {
            let heading = match name {
                "-" | "argument" => format!("{} {number}", S::TITLE),
                _ => format!("{} {number} of {}", S::TITLE, name.replace(char::is_control, "?")),
            };
            let page = record.map(|record| page(&heading, record, self.svg.is_some()));
            context.check()?;
            let Ok(page) = page.inspect_err(|error| context.complain(error)) else { return Ok(()) };
            pictures.extend(page.pictures);
            if pictures.len() > MAX_PICTURES {
                bail!("--svg draws at most {MAX_PICTURES} boards; give it fewer records");
            }
            if wants_text {
                let gap = std::mem::replace(&mut gap, "\n");
                let id = page.id.map(|id| format!(" ({})", id.replace(char::is_control, "?")));
                let id = id.unwrap_or_default();
                output.write(format!("{gap}{heading}{id}\n{}", page.text).as_bytes())?;
            }
            Ok(())
        };

        let opener = family.opener(context);
        if let Some(mut reader) = memory::reader(call.data, &opener)? {
            let name = memory::NAME;
            read_records(name, &mut *reader, |number, record| show(name, number, record))?;
        }
        for path in &inputs {
            let source = match written_out::<S>(path) {
                Some(text) => Source::from_bytes("argument", text),
                None => Source::open(path),
            };
            let source = source.map_err(|error| error.at(path.display()))?;
            let name = source.name.clone();
            let mut reader = opener.open(source).map_err(|error| error.at(&name))?;
            read_records(&name, &mut *reader, |number, record| show(&name, number, record))?;
        }
        if let Some(path) = &self.svg {
            Output::save(Some(path), S::svg(&pictures).as_bytes(), context)?;
        }
        output.finish()
    }

    /// The files to read, and the arguments that are records themselves.
    fn inputs<S: Showable>(&self, call: &Call) -> Result<Vec<PathBuf>> {
        if self.files.is_empty() || !matches!(call.data, Data::Files) {
            return call.files(S::SUBJECT, &self.files);
        }
        let files = self.files.iter().map(|file| match written_out::<S>(file) {
            Some(_) => Ok(vec![file.clone()]),
            None => call.files(S::SUBJECT, std::slice::from_ref(file)),
        });
        Ok(files.collect::<Result<Vec<_>>>()?.concat())
    }
}
