//! Makes the copy of `watched.rs` that the test compiles and edits.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/watched.rs");
    fs::copy("src/watched.rs", Path::new(&env::var_os("OUT_DIR").unwrap()).join("watched.rs")).map(drop)
}
