//! The rules of docs/architecture.md that the compiler does not keep.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The `src` folder of the package and of each crate.
fn source_folders() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    crates.chain([root.into()]).map(|folder| folder.join("src")).collect()
}

/// Each file's module path, such as `["logic", "chains"]`, and its code without comments or tests.
fn modules(folder: &Path, above: &[String]) -> Vec<(Vec<String>, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_string();
        let is_index = ["mod", "lib", "main"].contains(&&*name);
        let module =
            [above, std::slice::from_ref(&name).split_at(usize::from(is_index)).1].concat();
        if name == "tests" {
            continue;
        } else if path.is_dir() {
            found.extend(modules(&path, &module));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let starts_tests = |pair: &[&str]| {
                pair[0] == "#[test]" || pair[0] == "#[cfg(test)]" && pair[1].ends_with("tests {")
            };
            let lines: Vec<_> = text.lines().chain([""]).collect();
            let code = lines.windows(2).take_while(|pair| !starts_tests(pair)).map(|pair| pair[0]);
            let code: Vec<_> = code.map(|line| line.split("//").next().unwrap()).collect();
            found.push((module, code.join("\n")));
        }
    }
    found
}

/// The paths that a module's code names through `crate::` or `super::`, from the crate's root.
fn imports(module: &[String], code: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for (start, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if code[..start].ends_with("::") {
            continue;
        }
        // `groups` holds the path before each open brace of `crate::a::{b, c::{d, e}}`.
        let (mut path, mut groups, mut word) = (module.to_vec(), Vec::new(), String::new());
        for symbol in code[start..].chars() {
            if symbol.is_alphanumeric() || symbol == '_' {
                word.push(symbol);
                continue;
            }
            match &*std::mem::take(&mut word) {
                "" => {}
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                name => path.push(name.into()),
            }
            match symbol {
                ':' => continue,
                '{' => groups.push(path.clone()),
                ',' | '}' if !groups.is_empty() => {
                    paths.push(std::mem::replace(&mut path, groups.last().unwrap().clone()));
                    groups.truncate(groups.len() - usize::from(symbol == '}'));
                }
                _ if groups.is_empty() => break,
                _ => {}
            }
        }
        paths.push(path);
    }
    paths
}

/// The imports between siblings that lie on a cycle, or between two cycles.
fn cycles(modules: &[(Vec<String>, String)]) -> BTreeSet<(String, String)> {
    let mut edges = BTreeSet::new();
    for (module, code) in modules {
        for path in imports(module, code) {
            // Siblings are where the two paths part.
            if let Some(fork) = module.iter().zip(&path).position(|(own, other)| own != other) {
                edges.insert((module[..=fork].join("::"), path[..=fork].join("::")));
            }
        }
    }
    loop {
        let before = edges.clone();
        let goes_on = |name: &String| before.iter().any(|edge| edge.0 == *name);
        let is_reached = |name: &String| before.iter().any(|edge| edge.1 == *name);
        edges.retain(|(from, to)| is_reached(from) && goes_on(to));
        if edges == before {
            return edges;
        }
    }
}

#[test]
fn no_import_cycle_joins_sibling_files() {
    let file = |name: &str, code: &str| (name.split("::").map(String::from).collect(), code.into());
    let ring = [file("a::b", "use super::{c::X, d};"), file("a::c", "let x = crate::a::b::f();")];
    assert_eq!(cycles(&ring).len(), 2);

    let found = source_folders().into_iter().map(|folder| (cycles(&modules(&folder, &[])), folder));
    let found: BTreeMap<_, _> = found.filter(|(cycles, _)| !cycles.is_empty()).collect();
    assert!(found.is_empty(), "{found:?}");
}

#[test]
fn no_crate_ends_the_process_or_keeps_mutable_global_state() {
    let mut faults = Vec::new();
    for folder in source_folders() {
        for (module, code) in modules(&folder, &[]) {
            for line in code.lines().map(str::trim) {
                let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
                let is_static = line.split(' ').take(2).any(|word| word == "static");
                if has(&[
                    "process::exit",
                    "process::abort",
                    "set_hook",
                    "thread_local!",
                    "Box::leak",
                ]) || is_static && has(&["mut ", "Atomic", "Mutex", "RwLock", "Cell"])
                {
                    faults.push(format!("{} {module:?}: {line}", folder.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
