//! `ludograph report`.

use std::path::{Path, PathBuf};

use clap::Args;
use ludograph_base::Result;
use ludograph_batch::Context;
use ludograph_jobs::paths::refuse_overwriting;

use crate::publish::{REPORT_FILE, RUNS_FILE, SUMMARY_FILE, publish};
use crate::run::read_runs;

/// Draw the table, summary and charts of a saved comparison
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph report comparison/runs.csv")]
pub struct Report {
    /// The runs.csv that `compare` wrote, or its folder; several make one report
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The folder for summary.csv and report.html, and for several files' joined runs.csv
    /// [default: that of the first FILE]
    #[arg(short, long, value_name = "DIR")]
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
            runs.extend(read_runs(file)?);
        }
        let folder = self.out.as_deref().or(files[0].parent()).unwrap_or(Path::new(""));
        refuse_overwriting(
            &[Some(&folder.join(SUMMARY_FILE)), Some(&folder.join(REPORT_FILE))],
            &files,
        )?;
        let joined = self.out.is_some()
            && files.len() > 1
            && refuse_overwriting(&[Some(&folder.join(RUNS_FILE))], &files).is_ok();
        publish(&runs, folder, joined, self.quiet, context)
    }
}
