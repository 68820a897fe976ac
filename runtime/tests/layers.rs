//! Each module of the runtime uses only modules that come before it here, so there is no cycle among them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[rustfmt::skip]
const ORDER: &[&str] = &[
    // Values
    "reuse", "slab", "sort", "used", "time", "random", "limits", "id", "words", "payload", "operand", "graph", "registers",
    "process", "fault", "value", "pace", "ease", "host", "caption", "logging", "peer_check",
    "body",
    "scene",
    "turn",
    // Drivers
    "actor", "stage", "embedding",
    // Views
    "save", "inspect", "diagram", "explore",
];

/// `kareta::graph::Diagram` is a released path, so the graph's module passes that type on.
const PASSED_ON: &str = "pub use crate::diagram::Diagram;";

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

fn code(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//") && *line != PASSED_ON).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first segment of each path that starts with `crate::`, with braces opened.
fn roots(code: &str) -> Vec<&str> {
    let mut roots = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let paths = rest.strip_prefix('{').map_or(vec![rest], |list| {
            let mut depth = 0;
            let is_separator = |c: char| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                c == ',' && depth == 0
            };
            list.split(';').next().unwrap().split(is_separator).collect()
        });
        roots.extend(paths.into_iter().filter_map(|path| words(path).next()));
    }
    roots
}

#[test]
fn paths_are_followed_to_their_first_segment() {
    let code = "use crate::{Graph, run::{A, B}, scene::C}; fn f() { crate::time::g(1, 2) }";
    assert_eq!(roots(code), ["Graph", "run", "scene", "time"]);
}

#[test]
fn no_module_uses_a_later_one() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&src.join("lib.rs"));
    let mut exporters = BTreeMap::new();
    for export in root.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let module = words(export).next().unwrap();
        exporters.extend(words(export).filter(|_| module != "crate").map(|name| (name, module)));
    }
    let mut upward = Vec::new();
    for file in sources(&src).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let path = file.strip_prefix(&src).unwrap();
        let module = words(path.to_str().unwrap()).next().unwrap();
        let rank = ORDER.iter().position(|&name| name == module);
        let rank = rank.unwrap_or_else(|| panic!("give `{module}` its place in the order"));
        for name in roots(&code(&file)) {
            if ORDER[rank + 1..].contains(exporters.get(name).unwrap_or(&name)) {
                upward.push(format!("{} uses `{name}`", path.display()));
            }
        }
    }
    assert_eq!(upward, [""; 0]);
}
