//! `ludograph graph convert`, and the flags of verbs that write graphs.

use std::path::PathBuf;

use clap::Args;
use ludograph_base::Result;
use ludograph_batch::{Fields, Format, Kind, Options, Row, Status, Value};
use ludograph_formats::document::id_and_ending;
use ludograph_formats::graph::Output;

use super::input::GraphArgs;
use crate::Call;
use crate::flags::by_name;
use crate::paths::{check_outputs, refuse_format_ending};
use crate::sources::{GRAPHS, Subject};

verbs!(Verb {
    Convert(Convert),
});

/// Write graphs, from files or families, as graph6, DIMACS or DOT
#[derive(Args)]
#[command(after_help = "Examples:\n  ludograph graph convert --family queen:8 -o queen8.col\n  \
    ludograph graph convert friends.txt --format graph6")]
pub struct Convert {
    #[command(flatten)]
    input: GraphArgs,

    #[command(flatten)]
    write: WriteArgs,
}

#[derive(Args)]
pub(super) struct WriteArgs {
    /// Files or folders to read; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write to this file, whole or not at all; .gz and .zst compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Only DOT keeps the vertices' names [default: by the ending of -o, else dot]
    #[arg(long, value_parser = by_name::<Output>(), help_heading = "Output")]
    format: Option<Output>,

    /// No progress bar and no closing summary
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,
}

impl WriteArgs {
    pub(super) fn options(&self, call: &Call, subject: &Subject) -> Result<(Options, Output)> {
        let inputs = call.files(subject, &self.files)?;
        check_outputs(&[self.output.as_deref()], &inputs)?;
        let by_ending =
            |path: &PathBuf| Output::for_ending(&id_and_ending(&path.to_string_lossy()).1);
        let format = self.format.or(self.output.as_ref().and_then(by_ending));
        if format.is_none() {
            let advice = "end the name in .dot, .g6 or .col, or give --format";
            refuse_format_ending(self.output.as_deref(), advice)?;
        }
        let format = format.unwrap_or(Output::Dot);
        let (output, quiet) = (self.output.clone(), self.quiet);
        Ok((
            Options {
                inputs,
                output,
                quiet,
                format: Format::Lines,
                error_rows: false,
                ..Options::new(call.context, 1)
            },
            format,
        ))
    }
}

/// A graph's text. One that cannot be written is reported and left out, so the output stays valid.
#[derive(Default)]
pub(super) struct Written(Option<String>);

impl Written {
    pub(super) fn new(call: &Call, id: &str, text: Result<String>) -> Self {
        Self(text.inspect_err(|error| call.context.complain(format_args!("{id}: {error}"))).ok())
    }
}

impl Value for Written {
    /// The text is in its final form, line ends included.
    const KIND: Kind = Kind::Word;

    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}

impl Row for Written {
    fn status(&self) -> Status {
        if self.0.is_some() { Status::answer("written") } else { Status::ERROR }
    }

    fn fields(&self, out: &mut impl Fields) {
        out.status();
        out.answer("graph", self);
        out.detail("");
    }
}

impl Convert {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let Self { input, write } = self;
        let (options, format) = write.options(call, &GRAPHS)?;
        let summary = input.run_with_notes(
            call,
            &options,
            &Written::default(),
            || (),
            |(), record, _| {
                let mut graph = record.multigraph().into_owned();
                graph.directed = record.has_arrows();
                Written::new(call, &record.id, format.write(&record.id, &graph))
            },
            |record| format.note(record),
        );
        summary.map(drop)
    }
}
