//! From the paths that a user names to the sources that a command reads.

use std::collections::HashSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use ludograph_base::{Error, Result, bail};
use ludograph_batch::Context;
use ludograph_formats::document::id_and_ending;
use ludograph_formats::input::{Records, Source, dataset_metadata, listed};
use ludograph_formats::{dlx, graph, hex, qdimacs};
use ludograph_graph::GraphFamily;

use crate::opener::{Opened, Opener};

/// What a verb reads.
pub struct Subject {
    noun: &'static str,
    /// Endings that mean this subject and no other. Where a folder has them, the rest is passed over.
    endings: &'static [&'static str],
    /// Whether a table holds something else. One that lies in a folder above or beside files with
    /// those endings is then passed over too.
    is_foreign: fn(Source) -> bool,
}

/// Sudoku and names mostly come as `.txt` and `.csv`, which could hold anything.
pub const PUZZLES: Subject = Subject { noun: "puzzles", endings: &[], is_foreign: |_| false };
pub(crate) const NAMES: Subject = Subject { noun: "names", ..PUZZLES };
pub const POSITIONS: Subject = Subject {
    noun: "positions",
    endings: &["sgf", "hsgf"],
    // Rows that would need `--size` or `--to-move` are positions all the same.
    is_foreign: |source| {
        let (size, to_move) = ("19".parse().ok(), Some(hex::Color::Black));
        has_no_record(hex::open(source, &hex::Hints { size, to_move, ..hex::Hints::default() }))
    },
};
pub const PROBLEMS: Subject = Subject {
    noun: "problems",
    endings: &["dlx"],
    is_foreign: |source| has_no_record(dlx::open(source)),
};
pub const FORMULAS: Subject = Subject {
    noun: "formulas",
    endings: &["qdimacs", "cnf", "dimacs"],
    is_foreign: |source| has_no_record(qdimacs::open(source)),
};
pub const GRAPHS: Subject = Subject {
    noun: "graphs",
    endings: &[
        "g6", "s6", "d6", "col", "clq", "dimacs", "b", "dot", "gv", "edges", "edgelist", "graphml",
        "gexf", "gml", "mtx", "net",
    ],
    is_foreign: |source| has_no_record(graph::open(source, &graph::Hints::default())),
};

const TABLE_ENDINGS: [&str; 6] = ["csv", "tsv", "xlsx", "json", "jsonl", "parquet"];
/// The names and the endings of files that lie beside data, and are none.
const OTHER_NAMES: [&str; 8] =
    ["readme", "license", "licence", "copying", "notice", "citation", "thumbs", "desktop"];
const OTHER_ENDINGS: [&str; 14] = [
    "md", "rst", "html", "pdf", "png", "jpg", "jpeg", "gif", "svg", "py", "ipynb", "sh", "log",
    "manifest",
];

impl Subject {
    /// Puts in each folder's place those of its files that may hold this subject.
    pub fn files(&self, given: &[PathBuf], context: &Context) -> Result<Vec<PathBuf>> {
        if given.is_empty() {
            if io::stdin().is_terminal() {
                context.tell(format_args!(
                    "reading {} from standard input; end with Ctrl-D",
                    self.noun
                ));
            }
            return Ok(vec!["-".into()]);
        }
        let mut files = Vec::new();
        for (place, path) in given.iter().enumerate() {
            if path != "-" && matches!(path.try_exists(), Ok(false)) {
                let is_last = place > 0 && place + 1 == given.len();
                bail!("{}: no such file or folder; {}", path.display(), advice(path, is_last));
            }
            let found = files_of(path)?;
            files.extend(if found == [path.as_path()] {
                found
            } else {
                self.select(path, found, context)?
            });
        }
        Ok(files)
    }

    fn select(
        &self,
        folder: &Path,
        found: Vec<PathBuf>,
        context: &Context,
    ) -> Result<Vec<PathBuf>> {
        let name_and_ending = |file: &Path| id_and_ending(&file.to_string_lossy().to_lowercase());
        let is_own = |file: &Path| self.endings.contains(&&*name_and_ending(file).1);
        let with_own: HashSet<_> =
            found.iter().filter(|file| is_own(file)).map(|file| file.parent()).collect();
        let is_metadata = dataset_metadata(folder, &found);
        let is_other = |file: &Path| {
            let (name, ending) = name_and_ending(file);
            with_own.contains(&file.parent())
                || is_metadata(file)
                || OTHER_NAMES.contains(&&*name)
                || OTHER_ENDINGS.contains(&&*ending)
                || !with_own.is_empty()
                    && TABLE_ENDINGS.contains(&&*ending)
                    && file.is_file()
                    && Source::open(file).is_ok_and(self.is_foreign)
        };
        let is_empty = |file: &Path| fs::metadata(file).is_ok_and(|f| f.is_file() && f.len() == 0);
        let (kept, passed): (Vec<_>, Vec<_>) = found
            .iter()
            .cloned()
            .partition(|file| !is_empty(file) && (is_own(file) || !is_other(file)));
        let names = passed.iter().map(|file| {
            let name = file.strip_prefix(folder).unwrap_or(file).display();
            format!("{name}{}", if is_empty(file) { " (empty)" } else { "" })
        });
        let (folder, names) = (folder.display(), listed(names));
        if kept.is_empty() {
            bail!("{folder}: no {} in the folder, only {names}; name a file to read it", self.noun);
        }
        if !passed.is_empty() {
            context.tell(format_args!(
                "ludograph: {folder}: note: passed over {names}; name a file to read it"
            ));
        }
        Ok(kept)
    }

    /// How to read this subject, given the function that tells a source's form.
    pub fn opener<T>(
        &self,
        open: impl Fn(Source) -> Opened<T> + Send + Sync + 'static,
    ) -> Opener<T> {
        Opener::new(self.noun, open)
    }
}

/// Whether a source is refused, or its first records are all faults.
fn has_no_record<T>(opened: Opened<T>) -> bool {
    let Ok(Some(chunk)) = opened.and_then(|mut reader| reader.read(100)) else { return true };
    let mut records = Records::new(false);
    chunk.parse(&mut records);
    records.good.is_empty()
}

/// What was likely meant by an argument that is no file.
fn advice(argument: &Path, is_last_of_several: bool) -> String {
    let text = argument.to_string_lossy();
    let is_grid = text.len() >= 16 && text.bytes().all(|byte| b".0123456789".contains(&byte));
    let is_game = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains('.');
    if text.parse::<GraphFamily>().is_ok() {
        format!("for that family of graphs, write --family {text}")
    } else if is_grid || is_game && text.contains(' ') || text.contains("://") {
        "to give a record itself, pipe it in: echo '...' | ludograph ...".into()
    } else if is_last_of_several {
        "check the name, or put -o before it to write there".into()
    } else {
        "check the name".into()
    }
}

/// A file itself, or all that are in a folder and below it, by name, hidden ones aside.
pub(crate) fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    add_files(path, &mut files).map_err(|error| Error::from(error).at(path.display()))?;
    if files.is_empty() {
        bail!("{}: the folder holds no files", path.display());
    }
    Ok(files)
}

fn add_files(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if path == "-" || !fs::metadata(path)?.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        // Links to folders are not followed, as they may form a loop.
        if entry.file_type()?.is_dir() {
            add_files(&entry.path(), files)?;
        } else if !entry.path().is_dir() {
            files.push(entry.path());
        }
    }
    Ok(())
}
