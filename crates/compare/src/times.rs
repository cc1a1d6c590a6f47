//! `times.csv`: how the time for a record depends on its size or rating. It stands beside
//! `runs.csv`, whose columns are fixed, and a report can do without it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ludograph_base::Result;
use ludograph_batch::{Fields, Row, Status};

use crate::run::{Run, TimeGroup, cell, read_rows};

/// One group of a run's records. The default one serves to name the columns.
#[derive(Default)]
pub(crate) struct TimeRow {
    run: RunKey,
    group: TimeGroup,
}

/// The columns of `runs.csv` that tell one run from another.
#[derive(Default, PartialEq, Eq, Hash)]
struct RunKey {
    family: String,
    corpus: String,
    algorithm: String,
    threads: u32,
    repeat: u32,
    seed: u64,
    task: String,
}

impl RunKey {
    fn of(run: &Run) -> Self {
        let [family, corpus, algorithm, task] =
            [&run.family, &run.corpus, &run.algorithm, &run.task].map(String::clone);
        Self {
            family,
            corpus,
            algorithm,
            task,
            threads: run.threads,
            repeat: run.repeat,
            seed: run.seed,
        }
    }
}

impl Row for TimeRow {
    fn status(&self) -> Status {
        Status::SOLVED
    }

    fn fields(&self, out: &mut impl Fields) {
        let Self { run, group } = self;
        out.field("family", &run.family);
        out.field("corpus", &run.corpus);
        out.field("algorithm", &run.algorithm);
        out.field("threads", &run.threads);
        out.field("repeat", &run.repeat);
        out.field("measure", &group.measure);
        out.field("value", &group.value);
        out.field("finished", &group.finished);
        out.field("mean_seconds", &group.mean_seconds);
        out.field("task", &run.task);
        out.field("seed", &run.seed);
    }
}

pub(crate) fn rows(runs: &[Run]) -> impl Iterator<Item = TimeRow> {
    runs.iter().flat_map(|run| {
        run.time_groups.iter().map(|group| TimeRow { run: RunKey::of(run), group: group.clone() })
    })
}

/// The file that goes with a file of runs: `times-hard.csv` with `runs-hard.csv`.
fn beside(runs: &Path) -> Option<PathBuf> {
    let rest = runs.file_name()?.to_str()?.strip_prefix("runs")?;
    Some(runs.with_file_name(format!("times{rest}"))).filter(|path| path.is_file())
}

/// Gives the runs that were read from `path` their groups, if those were kept too.
pub(crate) fn attach(runs: &mut [Run], path: &Path) -> Result<()> {
    let Some(path) = beside(path) else { return Ok(()) };
    let rows = read_rows(&path, |row| {
        let run = RunKey {
            family: cell(row, "family")?,
            corpus: cell(row, "corpus")?,
            algorithm: cell(row, "algorithm")?,
            threads: cell(row, "threads")?,
            repeat: cell(row, "repeat")?,
            seed: cell(row, "seed")?,
            task: cell(row, "task")?,
        };
        let group = TimeGroup {
            measure: cell(row, "measure")?,
            value: cell(row, "value")?,
            finished: cell(row, "finished")?,
            mean_seconds: cell(row, "mean_seconds")?,
        };
        Ok(TimeRow { run, group })
    })?;
    let mut by_key: HashMap<_, _> = runs.iter_mut().map(|run| (RunKey::of(run), run)).collect();
    for TimeRow { run, group } in rows {
        by_key.get_mut(&run).into_iter().for_each(|run| run.time_groups.push(group.clone()));
    }
    Ok(())
}
