//! `ludograph report`.

use std::path::{Path, PathBuf};

use clap::Args;
use ludograph_base::Result;
use ludograph_batch::{Context, Output};
use ludograph_jobs::paths::refuse_overwriting;

use crate::publish::{DERIVED_FILES, RUNS_FILE, document_for, publish};
use crate::run::read_runs;
use crate::{summary, times};

/// Draw the table, summary and charts of a saved comparison
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ludograph report comparison/runs.csv\n  ludograph report comparison -o table.tex"
)]
pub struct Report {
    /// The runs.csv that `compare` wrote, or its folder; several make one report
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The folder for the summaries, report.html, the charts and several files' joined runs.csv;
    /// or one .tex, .md or .html file to write alone [default: the folder of the first FILE]
    #[arg(short, long, value_name = "DIR|FILE")]
    out: Option<PathBuf>,

    /// No remarks
    #[arg(short, long)]
    quiet: bool,
}

impl Report {
    pub fn run(&self, context: &Context) -> Result<()> {
        let file = |path: &PathBuf| if path.is_dir() { path.join(RUNS_FILE) } else { path.clone() };
        let files: Vec<PathBuf> = self.files.iter().map(file).collect();
        let mut runs = Vec::new();
        for file in &files {
            let mut read = read_runs(file)?;
            // The runs are whole without these, so a damaged file must not keep them from opening.
            if let Err(error) = times::attach(&mut read, file) {
                context.tell(format_args!("ludograph: note: some charts are left out: {error}"));
            }
            runs.extend(read);
        }
        if let Some(path) = self.out.as_deref().filter(|path| !path.is_dir())
            && let Some(document) = document_for(path)
        {
            refuse_overwriting(&[Some(path)], &files)?;
            let text = document(&summary::comparisons(&runs)?);
            return Output::save(Some(path), text.as_bytes(), context);
        }
        let folder = self.out.as_deref().or(files[0].parent()).unwrap_or(Path::new(""));
        for name in DERIVED_FILES {
            refuse_overwriting(&[Some(&folder.join(name))], &files)?;
        }
        let joined = self.out.is_some()
            && files.len() > 1
            && refuse_overwriting(&[Some(&folder.join(RUNS_FILE))], &files).is_ok();
        publish(&runs, folder, joined, self.quiet, context)
    }
}
