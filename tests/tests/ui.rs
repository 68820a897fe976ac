//! Every compile error and warning, and the catalogue of them in `docs/errors.md`.
//!
//! After changing a message, run with `TRYBUILD=overwrite` and read the differences.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The folders of `ui/`, in the catalogue's order.
const SECTIONS: [(&str, &str); 10] = [
    ("shape", "The shape of a block"),
    ("names", "Names and numbers"),
    ("values", "Values"),
    ("partners", "Parameters that belong together"),
    ("flow", "Flow"),
    ("machines", "Other machines"),
    ("drivers", "Using a machine from Rust"),
    ("limits", "Limits"),
    ("warnings", "Warnings"),
    ("recovery", "Recovery"),
];
const MARKER: &str = "<!-- tests/tests/ui.rs writes the rest of this page from the cases in tests/ui. -->\n";

#[test]
fn each_mistake_has_its_message_and_its_entry_in_the_catalogue() {
    trybuild::TestCases::new().compile_fail("ui/*/*.rs");

    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = root.join("../docs/errors.md");
    let written = read(&page);
    let (introduction, _) = written.split_once(MARKER).expect("docs/errors.md has lost its marker");
    let current = format!("{introduction}{MARKER}{}", catalogue(&root.join("ui")));
    if env::var_os("TRYBUILD").is_some_and(|mode| mode == "overwrite") {
        fs::write(page, current).unwrap();
    } else {
        assert!(written == current, "docs/errors.md is out of step; run this test with TRYBUILD=overwrite");
    }
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn catalogue(ui: &Path) -> String {
    assert_eq!(entries(ui).len(), SECTIONS.len(), "each folder of ui/ needs a section");
    let mut page = String::new();
    for (folder, heading) in SECTIONS {
        write!(page, "\n## {heading}\n").unwrap();
        for case in entries(&ui.join(folder)).iter().filter(|path| path.extension().unwrap() == "rs") {
            let source = read(case);
            let title = source.lines().next().and_then(|line| line.strip_prefix("//! ")).unwrap();
            let file = case.file_name().unwrap().display();
            let messages = messages(&read(&case.with_extension("stderr")));
            write!(page, "\n[{title}](../tests/ui/{folder}/{file})\n\n```text\n{messages}```\n").unwrap();
        }
    }
    page
}

/// For each error in rustc's output: the line that it blames, the marks under it, and the message.
fn messages(stderr: &str) -> String {
    let lines: Vec<&str> = stderr.lines().collect();
    assert!(!lines.iter().any(|line| line.starts_with("warning")), "a follow-on warning in:\n{stderr}");
    let mut text = String::new();
    for (start, headline) in lines.iter().enumerate().filter(|(_, line)| line.starts_with("error")) {
        let message = headline.split_once(": ").unwrap().1;
        let preamble = ["evaluation panicked: ", "machine_warning`: "];
        let message =
            preamble.iter().find_map(|end| message.split_once(end)).map_or(message, |parts| parts.1);
        let margined: Vec<&str> =
            lines[start + 1..].iter().filter_map(|line| Some(line.split_once(" |")?.1)).collect();
        let is_marks = |line: &&str| line.trim_start_matches([' ', '-']).starts_with('^');
        // An error in generated code is shown by the user's line that it clashes with.
        let clash = || margined.iter().position(|line| line.trim_start().starts_with("--"));
        let blamed = margined.iter().position(is_marks);
        let at = blamed.or_else(clash).unwrap();
        let (code, marks) =
            (margined[at - 1], margined[at].replace('-', if blamed.is_some() { " " } else { "^" }));
        let indent = code.len() - code.trim_start().len();
        let marks = &marks[indent..=marks.rfind('^').unwrap()];
        writeln!(text, "{}\n{marks}\n{message}\n", code.trim_start()).unwrap();
    }
    text.pop();
    text
}
