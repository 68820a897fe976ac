use crate::{read, root};
use std::path::{Path, PathBuf};

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = root().join("docs").read_dir().unwrap().map(|file| file.unwrap().file_name());
    let pages = files.map(|name| Path::new("docs").join(name));
    pages.filter(|path| path.extension().is_some_and(|it| it == "md")).chain(["README.md".into()])
}

/// The text outside blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("\n```").step_by(2).collect()
}

/// What each link in the text points at.
pub fn targets(text: &str) -> impl Iterator<Item = &str> {
    text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0)
}

/// The names under which GitHub publishes the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let (mut broken, mut count) = (Vec::new(), 0);
    for page in pages() {
        for target in targets(&prose(&page)).filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let has_anchor = || anchor.is_empty() || anchors(&file).iter().any(|it| it == anchor);
            if !(root().join(&file).exists() && has_anchor()) {
                broken.push(format!("{}: {target}", page.display()));
            }
            count += 1;
        }
    }
    assert!(count > 100 && broken.is_empty(), "of {count} links, these are broken: {broken:#?}");
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let includers = ["tests/src/manual.rs", "hosts/macroquad/src/lib.rs", "hosts/bevy/src/lib.rs"];
    let includers = includers.map(read).concat();
    for page in pages().filter(|page| read(page).contains("```rust")) {
        let name = page.file_name().unwrap().display();
        let is_included = ['/', '"'].iter().any(|before| includers.contains(&format!("{before}{name}\"")));
        assert!(is_included, "nothing compiles the Rust of {name}");
    }
}
