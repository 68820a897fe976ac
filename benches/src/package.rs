//! A throwaway package, for measuring what the compiler makes of a program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const BENCHES: &str = env!("CARGO_MANIFEST_DIR");
pub const KARETA: &str = r#"kareta = { path = "../../../../runtime" }"#;
pub const STATIG: &str = r#"statig = "0.4""#;

/// A package with one dependency and its own target directory.
pub struct Package(pub PathBuf);

impl Package {
    pub fn new(name: &str, dependency: &str) -> Self {
        let root = Path::new(BENCHES).join("target/builds").join(name);
        let manifest = format!(
            "[package]\nname = \"program\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n{dependency}\n"
        );
        fs::create_dir_all(root.join("src")).unwrap();
        fs::write(root.join("Cargo.toml"), manifest).unwrap();
        // The same versions as this program's, which are therefore downloaded already.
        fs::copy(Path::new(BENCHES).join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
        Self(root)
    }

    /// Runs a cargo command on this source, and returns the seconds that it took.
    pub fn cargo(&self, command: &str, source: &str) -> f64 {
        fs::write(self.0.join("src/main.rs"), source).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(command.split(' ')).args(["--offline", "--target-dir", "target"]).current_dir(&self.0);
        // Either cache would spare the compiler the work that is being timed.
        cargo.env("CARGO_INCREMENTAL", "0").env("RUSTC_WRAPPER", "");
        let start = Instant::now();
        let output = cargo.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        start.elapsed().as_secs_f64()
    }
}
