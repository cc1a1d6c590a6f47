//! The files that a comparison leaves in its folder.

use std::path::Path;
use std::sync::Arc;

use ludograph_base::{Error, Result};
use ludograph_batch::{Context, Options, Output, Row, Stream};

use crate::run::{Run, WithStartup};
use crate::summary::{self, Comparison};
use crate::times::{self, TimeRow};
use crate::{paper, report, terminal};

pub(crate) const RUNS_FILE: &str = "runs.csv";
pub(crate) const RECORDS_FILE: &str = "records.csv";
const TIMES_FILE: &str = "times.csv";
const SUMMARY_FILE: &str = "summary.csv";
const REPORT_FILE: &str = "report.html";
const CHARTS_FOLDER: &str = "charts";

/// The files that `compare` writes from its measurements, and `report` only when it joins several.
pub(crate) const MEASURED_FILES: [&str; 3] = [RUNS_FILE, RECORDS_FILE, TIMES_FILE];
/// The files that follow from those.
pub(crate) const DERIVED_FILES: [&str; 4] =
    [SUMMARY_FILE, REPORT_FILE, "summary.tex", "summary.md"];

/// The function that writes the kind of document that a name's ending promises, if there is one.
pub(crate) fn document_for(path: &Path) -> Option<fn(&[Comparison]) -> String> {
    match &*path.extension()?.to_str()?.to_ascii_lowercase() {
        "tex" => Some(paper::latex),
        "md" => Some(paper::markdown),
        "html" => Some(report::page),
        _ => None,
    }
}

/// Writes the summaries, the report and the charts of some runs, and prints their table.
pub(crate) fn publish(
    runs: &[Run],
    folder: &Path,
    save_runs: bool,
    quiet: bool,
    context: &Context,
) -> Result<()> {
    let comparisons = summary::comparisons(runs)?;
    let has_startup = runs.iter().any(|run| run.startup_seconds.is_some());
    make_folder(folder)?;
    if save_runs {
        let row = |run: &Run| has_startup.then_some((run.startup_seconds, run.startup_counted));
        let rows = runs.iter().map(|run| WithStartup(run, row(run)));
        write_csv(folder, RUNS_FILE, &WithStartup(&runs[0], row(&runs[0])), rows)?;
        write_csv(folder, TIMES_FILE, &TimeRow::default(), times::rows(runs))?;
    }
    let lines = comparisons.iter().flat_map(|comparison| &comparison.lines).map(|line| {
        let startup = (line.median(|run| run.startup_seconds), line.runs[0].startup_counted);
        WithStartup(line, has_startup.then_some(startup))
    });
    let first = lines.clone().next().expect("there are runs");
    write_csv(folder, SUMMARY_FILE, &first, lines)?;
    for path in DERIVED_FILES.map(|name| folder.join(name)) {
        if let Some(document) = document_for(&path) {
            Output::save(Some(&path), document(&comparisons).as_bytes(), context)?;
        }
    }
    let charts = folder.join(CHARTS_FOLDER);
    make_folder(&charts)?;
    for (name, svg) in report::chart_files(&comparisons) {
        Output::save(Some(&charts.join(name)), svg.as_bytes(), context)?;
    }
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

/// `sample` names the columns.
fn write_csv<R: Row>(
    folder: &Path,
    name: &str,
    sample: &R,
    mut rows: impl Iterator<Item = R>,
) -> Result<()> {
    let options = csv_options(folder, name);
    let mut stream = Stream::create(&options, sample)?;
    rows.try_for_each(|row| stream.push(&row))?;
    stream.finish().map(drop)
}
