//! Lets the `sound` feature link for the web with no flags in the game's own build.
//!
//! quad-snd does not mark its JavaScript functions as imports, and since Rust 1.96 the linker refuses such
//! symbols. `web/libquad_snd_imports.a` is a stub library for wasm-ld: a text that lists symbols to import.

use std::env::{VarError, var};

fn main() -> Result<(), VarError> {
    println!("cargo::rerun-if-changed=web");
    if cfg!(feature = "sound") && var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        println!("cargo::rustc-link-search=native={}/web", var("CARGO_MANIFEST_DIR")?);
        // Unlike a link argument, a library is passed on to the crates that depend on this one.
        println!("cargo::rustc-link-lib=dylib=quad_snd_imports");
    }
    Ok(())
}
