//! `ludograph sudoku audit`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Mutex;

use clap::Args;
use indicatif::HumanCount;
use ludograph_base::Result;
use ludograph_batch as batch;
use ludograph_batch::{Fields, Pool, Row, Rows, Status, Summary};
use ludograph_formats::sudoku::{Entry, Stated, Want};
use ludograph_sudoku::dataset::{Keys, Minimality};
use ludograph_sudoku::solve::Goal;
use ludograph_sudoku::{Count, Grid, Puzzle, Solver};

use super::against::{AgainstArgs, Earlier, Seen};
use super::input::PuzzleArgs;
use crate::Call;
use crate::flags::{BatchArgs, hiding};
use crate::sources::PUZZLES;

const UNIQUE: Status = Status::answer("unique");
const MULTIPLE: Status = Status::failure("multiple");
const UNSOLVABLE: Status = Status::failure("unsolvable");
/// How many records of each fault the summary names.
const EXAMPLES: usize = 3;
const BAR_WIDTH: u64 = 40;

/// Check a data set: uniqueness, stated solutions, minimality, and duplicates up to symmetry
///
/// The exit status is 1 if any record is unreadable, has no single solution, states a wrong one,
/// repeats an earlier record, or occurs in a file given with --against.
#[derive(Args)]
#[command(mut_args(hiding(&["shard", "resume"])))]
#[command(
    after_help = "Example:\n  ludograph sudoku audit test.csv --against train.csv -o audit.csv"
)]
pub struct Audit {
    #[command(flatten)]
    against: AgainstArgs,

    /// The column of stated solutions, by name or number [default: told from the content]
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    solution_column: Option<String>,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Multiple,
    Unsolvable,
    WrongSolution,
    MissingSolution,
    Duplicate,
    Leak,
}

#[derive(Default)]
struct Audited<'a> {
    puzzle: Option<&'a Puzzle>,
    status: Status,
    clues: Option<usize>,
    minimal: Option<bool>,
    solution_matches: Option<bool>,
    earlier: Earlier,
    /// The sources of the earlier records, which get columns if there are several to choose from.
    sources: Option<[Option<String>; 2]>,
    faults: Vec<(Fault, String)>,
    is_compared: bool,
}

impl Row for Audited<'_> {
    fn status(&self) -> Status {
        self.status
    }

    fn fields(&self, out: &mut impl Fields) {
        out.field("puzzle", &self.puzzle);
        out.status();
        out.field("clues", &self.clues);
        out.field("minimal", &self.minimal);
        out.field("solution_matches", &self.solution_matches);
        out.field("duplicate_of", &self.earlier.own.map(|place| place.record));
        out.field("leaked_from", &self.earlier.other.map(|place| place.record));
        if let Some([own, other]) = &self.sources {
            out.field("duplicate_source", own);
            out.field("leaked_source", other);
        }
        let causes = self.faults.iter().map(|(_, cause)| cause.as_str());
        out.detail(&(!self.faults.is_empty()).then(|| causes.collect::<Vec<_>>().join("; ")));
    }
}

struct Tools {
    solver: Solver,
    minimality: Minimality,
    keys: Keys,
}

/// Everything that can be said of a chunk's records without looking at others.
fn examine<'a>(tools: &mut Tools, entries: &'a [Entry]) -> Vec<Audited<'a>> {
    let puzzles: Vec<Puzzle> = entries.iter().map(|entry| entry.puzzle.clone()).collect();
    let findings = tools.solver.search(&puzzles, Goal::Unique);
    let mut audited: Vec<Audited> = entries
        .iter()
        .zip(findings)
        .map(|(entry, finding)| {
            let mut row = Audited {
                puzzle: Some(&entry.puzzle),
                clues: entry.puzzle.givens().map(Grid::clues),
                ..Audited::default()
            };
            row.status = match finding.count() {
                Count::Exact(0) => UNSOLVABLE,
                Count::Exact(1) => UNIQUE,
                Count::Exact(_) | Count::AtLeast(_) => MULTIPLE,
                _ => Status::TIMEOUT,
            };
            if row.status == MULTIPLE {
                row.faults.push((Fault::Multiple, "more than one solution".into()));
            } else if row.status == UNSOLVABLE {
                let cause =
                    entry.puzzle.clash().map_or("no solution".into(), |clash| clash.to_string());
                row.faults.push((Fault::Unsolvable, cause));
            }
            row.check_stated(entry, (row.status == UNIQUE).then_some(&finding.solution));
            row
        })
        .collect();

    let grid = |row: &Audited<'a>| row.puzzle?.givens().filter(|_| row.status == UNIQUE);
    let grids: Vec<&Grid> = audited.iter().filter_map(grid).collect();
    let unique = audited.iter_mut().filter(|row| grid(row).is_some());
    for (row, minimal) in unique.zip(tools.minimality.check(&grids)) {
        (row.minimal, row.status) =
            (minimal, if minimal.is_some() { UNIQUE } else { Status::TIMEOUT });
    }
    tools.keys.find(puzzles.iter());
    audited
}

impl Audited<'_> {
    fn check_stated(&mut self, entry: &Entry, only_solution: Option<&Grid>) {
        let flaw = match &entry.stated {
            Stated::Absent | Stated::Digits(_) => return,
            Stated::Missing => {
                return self
                    .faults
                    .push((Fault::MissingSolution, "the stated solution is missing".into()));
            }
            Stated::Unreadable(cause) => Some(format!("is unreadable: {cause}")),
            Stated::Grid(stated) if Some(stated) == only_solution => None,
            Stated::Grid(stated) => entry.puzzle.flaw_in(stated),
        };
        self.solution_matches = Some(flaw.is_none());
        self.faults
            .extend(flaw.map(|flaw| (Fault::WrongSolution, format!("the stated solution {flaw}"))));
    }

    fn note_earlier(&mut self, earlier: Earlier, seen: &Seen, source: &str, names_sources: bool) {
        let own = earlier.own.map(|place| seen.with_own(|own| own.source(place).to_owned()));
        let other = earlier.other.map(|place| seen.others.source(place).to_owned());
        if let (Some(place), Some(name)) = (earlier.own, &own) {
            let file = if name == source { String::new() } else { format!(" of {name}") };
            self.faults
                .push((Fault::Duplicate, format!("duplicate of record {}{file}", place.record)));
        }
        if let (Some(place), Some(name)) = (earlier.other, &other) {
            self.faults
                .push((Fault::Leak, format!("leaked from record {} of {name}", place.record)));
        }
        (self.earlier, self.sources) = (earlier, names_sources.then_some([own, other]));
    }
}

/// What the closing summary says.
#[derive(Default)]
struct Report {
    clues: BTreeMap<usize, u64>,
    minimal: u64,
    unique: u64,
    stated: u64,
    uncompared: u64,
    /// How often each fault occurs, and its first records by their place in the run.
    faults: BTreeMap<Fault, (u64, BTreeMap<u64, String>)>,
}

impl Report {
    fn add(&mut self, audited: &[Audited], rows: &Rows, names_sources: bool) {
        for (index, row) in audited.iter().enumerate() {
            row.clues.inspect(|&clues| *self.clues.entry(clues).or_default() += 1);
            self.minimal += u64::from(row.minimal == Some(true));
            self.unique += u64::from(row.minimal.is_some());
            self.stated += u64::from(row.solution_matches.is_some());
            self.uncompared += u64::from(!row.is_compared);
            for (fault, cause) in &row.faults {
                let ((count, first), ordinal) =
                    (self.faults.entry(*fault).or_default(), rows.ordinal(index));
                *count += 1;
                if first.len() < EXAMPLES
                    || first.last_key_value().is_some_and(|last| ordinal < *last.0)
                {
                    let source =
                        if names_sources { format!("{}: ", rows.source()) } else { String::new() };
                    first
                        .insert(ordinal, format!("{source}record {}: {cause}", rows.record(index)));
                    if first.len() > EXAMPLES {
                        first.pop_last();
                    }
                }
            }
        }
    }

    fn to_text(&self, summary: &Summary, classes: usize, has_others: bool) -> String {
        let mut text = String::from("\nclues\n");
        let tallest = self.clues.values().copied().max().unwrap_or(1);
        for (clues, &count) in &self.clues {
            let bar = "#".repeat((count * BAR_WIDTH).div_ceil(tallest) as usize);
            _ = writeln!(text, "  {clues:>3} {:>14}  {bar}", HumanCount(count).to_string());
        }
        let line =
            |name: &str, count: u64| format!("{name:<28}{:>14}\n", HumanCount(count).to_string());
        text += &format!("\n{}", line("classes", classes as u64));
        text += &line(&format!("minimal, of {} unique", HumanCount(self.unique)), self.minimal);
        text += &line("stated solutions checked", self.stated);
        if self.uncompared > 0 {
            text += &line("compared only as written", self.uncompared);
        }
        text += &format!("\n{}", line("unreadable", summary.rows_with(Status::ERROR)));
        if summary.rows_with(Status::TIMEOUT) > 0 {
            text += &line("out of time", summary.rows_with(Status::TIMEOUT));
        }
        let has_solutions = self.stated > 0 || self.faults.contains_key(&Fault::MissingSolution);
        for (fault, name, was_checked) in [
            (Fault::Multiple, "several solutions", true),
            (Fault::Unsolvable, "no solution", true),
            (Fault::WrongSolution, "wrong stated solutions", has_solutions),
            (Fault::MissingSolution, "missing stated solutions", has_solutions),
            (Fault::Duplicate, "duplicates", true),
            (Fault::Leak, "leaked", has_others),
        ] {
            let (count, first) = self.faults.get(&fault).cloned().unwrap_or_default();
            text.extend(was_checked.then(|| line(name, count)));
            text.extend(first.values().map(|example| format!("  {example}\n")));
        }
        text
    }
}

impl Audit {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let others = self.against.files(call)?;
        self.batch.run.options(call, &others)?;
        let mut options = self.batch.options(call, &PUZZLES)?;
        options.needs_whole_input("audit compares each record with all earlier ones")?;
        options.chunk = 16..=4096;
        let seen =
            self.against.read(others.clone(), &self.input, &options, self.batch.run.memory)?;
        let names_sources = options.inputs.len() > 1 || others.len() > 1;

        let cancel = options.context.cancel_flag();
        let tools = Pool::new(options.threads, || Tools {
            solver: Solver::new().with_timeout(options.timeout).with_cancel_flag(cancel.clone()),
            minimality: Minimality::new(options.timeout).with_cancel_flag(cancel.clone()),
            keys: self.against.same.keys(&options).for_matching(),
        });
        let report = Mutex::new(Report::default());
        let job = |entries: &[Entry], rows: &mut Rows| {
            tools.with(|tools| {
                let mut audited = examine(tools, entries);
                for (index, earlier) in
                    seen.add(&tools.keys, entries.len(), rows)?.into_iter().enumerate()
                {
                    audited[index].is_compared = tools.keys.failure(index).is_none();
                    audited[index].note_earlier(earlier, &seen, rows.source(), names_sources);
                }
                report.lock().expect("a worker that panics ends the run").add(
                    &audited,
                    rows,
                    options.inputs.len() > 1,
                );
                audited.iter().enumerate().for_each(|(index, row)| rows.push(index, row));
                Ok(())
            })
        };
        let input = self.input.entries(call, Want::Solutions, self.solution_column.as_deref())?;
        let sample =
            Audited { sources: names_sources.then_some([None, None]), ..Audited::default() };
        let summary = batch::run_chunks(&options, input, &sample, &job)?;

        let report = report.into_inner().expect("a worker that panics ends the run");
        if !report.faults.is_empty() {
            call.context.fail();
        }
        let text = report.to_text(&summary, seen.with_own(|own| own.count()), !others.is_empty());
        let verdict = if call.context.has_failed() { "faults" } else { "no fault" };
        options.remark(format_args!("{text}\nThe audit found {verdict}."));
        Ok(())
    }
}
