//! The manual's commands work as they are written.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{Folder, run};

/// Whether `printed` is what `shown` says, where `...` stands for anything.
fn is_shown(printed: &str, shown: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return printed == shown };
    // A puzzle's own dots are matched here too, as `...` may stand for itself.
    let Some(mut printed) = printed.strip_prefix(start) else { return false };
    let (middle, end) = rest.rsplit_once("...").unwrap_or(("", rest));
    for piece in middle.split("...") {
        let Some((_, after)) = printed.split_once(piece) else { return false };
        printed = after;
    }
    printed.ends_with(end)
}

/// Runs a page's blocks in order, in one folder, and returns how many there are. An `sh` block must
/// succeed, and each `$` line of a `console` block must print what follows it. Blocks fenced
/// `sh no-run` need files or programs of the reader's own, or much time.
fn run_page(root: &Path, page: &Path) -> usize {
    let folder = Folder::new();
    std::os::unix::fs::symlink(root.join("datasets"), folder.path("datasets")).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_ludograph")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let shell = |script: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!("exec 2>&1\n{script}")]).current_dir(folder.path(""));
        let output = shell.env("PATH", &path).stdin(Stdio::null()).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stdout).into_owned())
    };
    let (text, page, mut blocks) = (fs::read_to_string(page).unwrap(), page.display(), 0);
    for block in text.split("```").skip(1).step_by(2) {
        if let Some(script) = block.strip_prefix("sh\n") {
            // This test is itself `cargo test`, and the command has been built.
            let script = script.replace("cargo run --release --", "ludograph");
            let (succeeded, printed) = shell(&script.replace("cargo ", ": "));
            assert!(succeeded, "{page}:\n{block}{printed}");
            blocks += 1;
        } else if let Some(session) = block.strip_prefix("console") {
            for step in session.replace("\\\n", "").split("\n$ ").skip(1) {
                let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                let printed = shell(line).1;
                assert!(
                    is_shown(printed.trim_end(), shown.trim_end()),
                    "{page}:\n$ {line}\n{printed}"
                );
            }
            blocks += 1;
        }
    }
    blocks
}

#[test]
fn dots_stand_for_anything_and_the_rest_must_match() {
    assert!(is_shown("3 records in 0.1 s: 3 unique", "3 records in ...: 3 unique"));
    assert!(is_shown("1....2..3", "1....2..3"));
    assert!(!is_shown("3 records in 0.1 s: 2 unique", "3 records in ...: 3 unique"));
    assert!(!is_shown("a c", "a...b...c") && !is_shown("a\nb", "a"));
}

#[test]
fn the_manuals_commands_succeed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    assert!(run_page(root, &root.join("README.md")) > 0);
    let folders = ["docs", "docs/tutorials"].map(|folder| fs::read_dir(root.join(folder)));
    for page in folders.into_iter().flatten().flatten().map(|entry| entry.unwrap().path()) {
        if page.extension().is_some_and(|ending| ending == "md") {
            let name = page.strip_prefix(root).unwrap().display();
            assert!(readme.contains(&format!("({name})")), "the README lacks {name}");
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
