//! Gives the watcher's test a source file that it may write to.

use std::{env, fs, path::Path};

fn main() {
    let original = "tests/live/watched.rs";
    println!("cargo::rerun-if-changed={original}");
    fs::copy(original, Path::new(&env::var_os("OUT_DIR").unwrap()).join("watched.rs")).unwrap();
}
