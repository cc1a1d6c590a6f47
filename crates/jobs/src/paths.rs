//! Checks on the files that a command is about to write.

use std::fs;
use std::path::{Path, PathBuf};

use ludograph_base::{Result, bail};
use ludograph_formats::document::id_and_ending;

/// Endings that promise a format. Any other says nothing, and may stand for any.
const FORMAT_ENDINGS: [&str; 21] = [
    "csv", "tsv", "json", "jsonl", "parquet", "xlsx", "xls", "ods", "npy", "npz", "xml", "html",
    "sgf", "s6", "gml", "graphml", "svg", "png", "jpg", "jpeg", "pdf",
];

/// Refuses a name whose ending promises a format, for a file that will not be in it.
pub(crate) fn refuse_format_ending(output: Option<&Path>, advice: &str) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    let ending = id_and_ending(&output.to_string_lossy()).1;
    if FORMAT_ENDINGS.contains(&&*ending) {
        bail!("{}: this command does not write .{ending}; {advice}", output.display());
    }
    Ok(())
}

pub(crate) fn check_svg_name(svg: Option<&Path>) -> Result<()> {
    let other = svg.filter(|path| id_and_ending(&path.to_string_lossy()).1 != "svg");
    refuse_format_ending(other, "end the name in .svg")
}

/// Refuses, before any work, outputs that cannot or must not be written.
pub(crate) fn check_outputs(outputs: &[Option<&Path>], inputs: &[PathBuf]) -> Result<()> {
    for output in outputs.iter().flatten().filter(|&&path| path != "-") {
        let name = output.display();
        if output.is_dir() {
            bail!("{name}: that is a folder; name a file in it");
        }
        // `sudoku split` fills in the braces, and then checks again.
        let is_named = |folder: &&Path| *folder != "" && !folder.to_string_lossy().contains("{}");
        if let Some(folder) = output.parent().filter(is_named)
            && matches!(folder.try_exists(), Ok(false))
        {
            bail!("{name}: there is no folder {}; make it first", folder.display());
        }
        if let Some(ending @ ("xz" | "bz2" | "zip")) = output.extension().and_then(|e| e.to_str()) {
            bail!("{name}: .{ending} is read but not written; compress with .gz or .zst");
        }
    }
    refuse_overwriting(outputs, inputs)
}

/// Refuses an output that is an input, or another output, under any name.
pub fn refuse_overwriting(outputs: &[Option<&Path>], inputs: &[PathBuf]) -> Result<()> {
    let outputs: Vec<&Path> =
        outputs.iter().flatten().copied().filter(|&path| path != "-").collect();
    for (place, output) in outputs.iter().enumerate() {
        let Some(target) = resolve(output) else { continue };
        let is_target = |path: &Path| resolve(path).is_some_and(|path| path == target);
        if inputs.iter().any(|input| is_target(input)) {
            bail!("{}: it is also an input; write to another file", output.display());
        }
        if outputs[..place].iter().any(|other| is_target(other)) {
            bail!("{}: two outputs cannot share one file", output.display());
        }
    }
    Ok(())
}

/// The full path of a regular file, or of one that is yet to be made.
fn resolve(path: &Path) -> Option<PathBuf> {
    let path = if path == "-" { Path::new("/dev/stdin") } else { path };
    match fs::canonicalize(path) {
        Ok(path) => path.is_file().then_some(path),
        Err(_) => {
            let path = std::path::absolute(path).ok()?;
            Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
        }
    }
}

/// Creates the picture that `--svg` asks for beside a run's rows. It is done before the run, so that
/// a wrong path is not found out only after the search. `reason` says why it needs the whole run.
pub(crate) fn open_svg(
    svg: Option<&Path>,
    options: &mut ludograph_batch::Options,
    reason: &'static str,
) -> Result<Option<ludograph_batch::Output>> {
    let Some(svg) = svg else { return Ok(None) };
    options.needs_whole_input(reason)?;
    let output = options.output.as_deref();
    check_outputs(&[output, options.summary.as_deref(), Some(svg)], &options.inputs)?;
    check_svg_name(Some(svg))?;
    if svg == "-" && output.is_none_or(|path| path == "-") {
        bail!("the rows and the picture cannot both go to standard output; use -o for the rows");
    }
    ludograph_batch::Output::create(Some(svg), &options.context).map(Some)
}
