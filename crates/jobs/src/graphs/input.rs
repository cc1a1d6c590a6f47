//! The flags that say where graphs come from.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use ludograph_base::{Budget, Result};
use ludograph_batch as batch;
use ludograph_batch::{Input, Options, Row, Summary};
use ludograph_formats::graph as formats;
use ludograph_formats::graph::{Format, Hints, Record};
use ludograph_graph::{GraphFamily, Member};

use crate::Call;
use crate::flags::by_name;
use crate::sources::GRAPHS;

/// How many graphs get a note of their own on standard error.
const MAX_NOTES: u64 = 10;

#[derive(Args, Clone, Debug)]
pub struct GraphArgs {
    /// Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be repeated
    ///
    /// One number: path, cycle, complete, hypercube, mycielski. Rows and columns, or one side:
    /// grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and petersen:NxK is GP(N,K).
    /// sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
    #[arg(long, value_name = "NAME:SIZE", conflicts_with = "files", help_heading = "Input")]
    pub family: Vec<GraphFamily>,

    /// The form of the files [default: told from the content and the ending]
    ///
    /// `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an edge a
    /// line; `edge-table` has a header above that, and `counted` the numbers of vertices and edges.
    /// `adjacency` is a vertex and its neighbours a line.
    #[arg(long, value_name = "FORMAT", value_parser = by_name::<Format>(), help_heading = "Input")]
    #[arg(conflicts_with = "family")]
    input_format: Option<Format>,

    /// The CSV column that holds the graphs or names, by name or by number from 1
    #[arg(long, conflicts_with = "family", help_heading = "Input")]
    column: Option<String>,
}

impl GraphArgs {
    pub fn hints(&self) -> Hints {
        Hints { format: self.input_format, column: self.column.clone(), most_edges: None }
    }

    /// Answers every graph of the files or families.
    pub(super) fn run<S: Send, R: Row + Send>(
        &self,
        call: &Call,
        options: &Options,
        sample: &R,
        make_state: impl Fn() -> S + Sync,
        answer: impl Fn(&mut S, &Record, &Budget) -> R + Sync,
    ) -> Result<Summary> {
        self.run_with_notes(call, options, sample, make_state, answer, Record::warning)
    }

    /// Like [`run`](Self::run). Bare answers have no column `detail`, so with them what `note`
    /// says of a graph goes to standard error.
    pub(super) fn run_with_notes<S: Send, R: Row + Send>(
        &self,
        call: &Call,
        options: &Options,
        sample: &R,
        make_state: impl Fn() -> S + Sync,
        answer: impl Fn(&mut S, &Record, &Budget) -> R + Sync,
        note: impl Fn(&Record) -> Option<String> + Sync,
    ) -> Result<Summary> {
        if self.family.is_empty() {
            let hints = self.hints();
            let input = call.input(GRAPHS.opener(move |source| formats::open(source, &hints)))?;
            let (is_bare, notes) = (options.format == batch::Format::Lines, AtomicU64::new(0));
            let summary =
                batch::run_each(options, input, sample, make_state, |state, record, budget| {
                    if is_bare
                        && let Some(note) = note(record)
                        && notes.fetch_add(1, Relaxed) < MAX_NOTES
                    {
                        let place =
                            if record.id.is_empty() { "".into() } else { record.id.clone() + ": " };
                        call.context.tell(format_args!("ludograph: {place}note: {note}"));
                    }
                    answer(state, record, budget)
                });
            if let more @ 1.. = notes.into_inner().saturating_sub(MAX_NOTES) {
                call.context
                    .tell(format_args!("ludograph: note: {more} more graphs have such notes"));
            }
            return summary;
        }
        let members = || self.family.clone().into_iter().flat_map(|family| family.members());
        let input = Input::made(Some("family"), members().count() as u64, members());
        batch::run_each(options, input, sample, make_state, |state, member: &Member, budget| {
            answer(state, &Record::new(member.to_string(), member.graph()), budget)
        })
    }
}
