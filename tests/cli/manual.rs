//! The manual's commands work as they are written.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{Folder, run};

/// Runs a page's `sh` blocks in order. Those fenced `sh no-run` need files or programs of the
/// reader's own, or much time. Returns how many blocks ran.
fn run_page(root: &Path, page: &Path) -> usize {
    let folder = Folder::new();
    std::os::unix::fs::symlink(root.join("datasets"), folder.path("datasets")).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_ludograph")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let text = fs::read_to_string(page).unwrap();
    let blocks: Vec<_> = text.split("```").filter_map(|block| block.strip_prefix("sh\n")).collect();
    for block in &blocks {
        // This test is itself `cargo test`, and the command has been built.
        let script = block.replace("cargo run --release --", "ludograph").replace("cargo ", ": ");
        let mut shell = Command::new("sh");
        shell.args(["-ec", &script]).current_dir(folder.path("")).env("PATH", &path);
        let output = shell.stdin(Stdio::null()).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}:\n{block}{errors}", page.display());
    }
    blocks.len()
}

#[test]
fn the_manuals_commands_succeed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    assert!(run_page(root, &root.join("README.md")) > 0);
    for page in fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()) {
        if page.extension().is_some_and(|ending| ending == "md") {
            let name = page.file_name().unwrap().to_str().unwrap();
            assert!(readme.contains(&format!("(docs/{name})")), "the README lacks {name}");
            run_page(root, &page);
        }
    }
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    assert!(run(&["completions", "zsh"], "").expect(0).out.contains("--keep-columns"));
    let folder = Folder::new();
    run(&["man", "--out", &folder.path("")], "").expect(0);
    assert!(folder.read("ludograph-sudoku-solve.1").contains(r"\-\-simd"));
}
