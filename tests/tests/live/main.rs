//! Patches under saves, live reloading and scripts.

mod bad_input;
mod edits;
mod memory;
mod patches;
mod refusals;
mod script_edits;
mod script_events;
mod scripts;
mod unchanged;
mod watching;
#[allow(dead_code, reason = "the tests of saves use the rest")]
#[path = "../saves/zoo.rs"]
mod zoo;

/// A source with each of some texts replaced where it first stands, which is in the machines at the top.
#[track_caller]
fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.to_owned(), |source, (old, new)| {
        let machines = &source[..source.find("#[test]").unwrap_or(source.len())];
        assert!(machines.contains(old), "the machines have no `{old}`");
        source.replacen(old, new, 1)
    })
}
