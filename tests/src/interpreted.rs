//! Runs a test target a second time, with every machine interpreted.
//!
//! With `KARETA_INTERPRET=1` in the environment, any target that links this crate runs that way.

use std::process::Command;

const SWITCH: &str = "KARETA_INTERPRET";

/// Whether this run interprets every machine.
pub fn is_interpreted() -> bool {
    cfg!(feature = "interpreted") && std::env::var_os(SWITCH).is_some()
}

/// Tests make their own stages and actors, so this must be in place before the first of them.
#[cfg(feature = "interpreted")]
#[ctor::ctor]
fn before_main() {
    if is_interpreted() {
        kareta_live::interpret_all();
    }
}

/// Adds a test that runs all the others of its target again, interpreted.
#[macro_export]
macro_rules! also_interpreted {
    () => {
        #[cfg(feature = "interpreted")]
        #[test]
        fn every_test_again_interpreted() {
            $crate::run_again_interpreted();
        }
    };
}

#[doc(hidden)]
pub fn run_again_interpreted() {
    if is_interpreted() {
        kareta::machine! { struct Probe; st = "only" {} }
        let graph = kareta::Actor::new(Probe).inspect().graph.expect("an actor has a graph");
        return assert!(!std::ptr::eq(graph, Probe::GRAPH), "machines still run compiled");
    }
    let tests = std::env::current_exe().expect("the test binary has a path");
    let output = Command::new(tests).env(SWITCH, "1").arg("--quiet").output().expect("the tests start");
    let [report, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "with {SWITCH}=1:\n{report}{errors}");
}
