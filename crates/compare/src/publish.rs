//! The files that a comparison leaves in its folder.

use std::path::Path;
use std::sync::Arc;

use ludograph_base::{Error, Result};
use ludograph_batch::{Context, Options, Output, Row, Stream};

use crate::run::Run;
use crate::{report, summary, terminal};

pub(crate) const RUNS_FILE: &str = "runs.csv";
pub(crate) const RECORDS_FILE: &str = "records.csv";
pub(crate) const SUMMARY_FILE: &str = "summary.csv";
pub(crate) const REPORT_FILE: &str = "report.html";

/// Writes the summary and the report of some runs, and prints their table.
pub(crate) fn publish(
    runs: &[Run],
    folder: &Path,
    save_runs: bool,
    quiet: bool,
    context: &Context,
) -> Result<()> {
    let comparisons = summary::comparisons(runs)?;
    make_folder(folder)?;
    if save_runs {
        write_csv(folder, RUNS_FILE, runs)?;
    }
    let lines: Vec<_> = comparisons.iter().flat_map(|comparison| &comparison.lines).collect();
    write_csv(folder, SUMMARY_FILE, &lines)?;
    Output::save(Some(&folder.join(REPORT_FILE)), report::page(&comparisons).as_bytes(), context)?;
    Output::save(None, terminal::table(&comparisons).as_bytes(), context)?;
    if !quiet {
        context.tell(format_args!("open {} for the charts", folder.join(REPORT_FILE).display()));
    }
    Ok(())
}

pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| Error::from(error).at(folder.display()))
}

pub(crate) fn csv_options(folder: &Path, name: &str) -> Options {
    // A time-out is a finding here, so these rows must not fail the comparison's own context.
    let context = &Context::new(Arc::new(()), Arc::default());
    Options { output: Some(folder.join(name)), quiet: true, ..Options::new(context, 1) }
}

/// Writes some rows, of which there must be at least one.
fn write_csv(folder: &Path, name: &str, rows: &[impl Row]) -> Result<()> {
    let options = csv_options(folder, name);
    let mut stream = Stream::create(&options, &rows[0])?;
    rows.iter().try_for_each(|row| stream.push(row))?;
    stream.finish().map(drop)
}
