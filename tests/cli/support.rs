//! Running the command and reading its output.

use std::collections::HashMap;
use std::io::Write;
use std::process::{Command, Stdio};

use sha2::{Digest, Sha256};

pub(crate) type Row = HashMap<String, String>;

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ludograph"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A command that refuses its input need not read it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().expect("the command was killed");
    Run { status, out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    #[track_caller]
    pub(crate) fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.err);
        self
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        parse_csv(&self.out)
    }

    pub(crate) fn column(&self, name: &str) -> Vec<String> {
        self.rows().iter().map(|row| row[name].clone()).collect()
    }
}

pub(crate) fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub(crate) fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A path in the folder of sample inputs.
pub(crate) fn sample(path: &str) -> String {
    format!("{}/tests/inputs/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A path in the folder of reference corpora. A test that calls this is marked as ignored.
pub(crate) fn corpus(path: &str) -> String {
    let folder = std::env::var("LUDOGRAPH_CORPORA");
    format!("{}/{path}", folder.expect("LUDOGRAPH_CORPORA names the reference corpora"))
}

/// One of the Sudoku data sets that come with the project.
pub(crate) fn dataset(name: &str) -> String {
    format!("{}/datasets/sudoku/{name}.txt", env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn read_csv(path: &str) -> Vec<Row> {
    parse_csv(&std::fs::read_to_string(path).unwrap())
}

/// A folder that is removed after the test.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let name = |entry: std::io::Result<std::fs::DirEntry>| entry.unwrap().file_name();
        let names = std::fs::read_dir(&self.0).unwrap().map(name);
        let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }
}
