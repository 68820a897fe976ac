//! What Kareta adds to a stripped wasm32 build, with one actor and with one stage.

use crate::harness::Harness;
use crate::package::{KARETA, Package};
use crate::report::Report;

const PROFILE: &str = "\
[profile.release]
opt-level = \"s\"
lto = true
codegen-units = 1
panic = \"abort\"
strip = true";

/// Each with the bytes that it may add, and hopes to.
const PROGRAMS: [(&str, &str, usize, usize); 2] = [
    ("actor", include_str!("../programs/actor.rs"), 40_000, 20_000),
    ("stage", include_str!("../programs/stage.rs"), 100_000, 60_000),
];

pub fn run(harness: &mut Harness, report: &mut Report) {
    if !harness.names_something() || !harness.selects("size") {
        return;
    }
    let package = Package::new("size", &format!("{KARETA}\n{PROFILE}"));
    let bytes = |source: &str| {
        package.cargo("build --release --target wasm32-unknown-unknown", source);
        std::fs::read(package.0.join("target/wasm32-unknown-unknown/release/program.wasm")).unwrap().len()
    };
    let empty = bytes("fn main() {}");
    for (name, source, most, aim) in PROGRAMS {
        report.count(
            &format!("size/{name}, bytes over an empty program's {empty}"),
            bytes(source) - empty,
            most,
            aim,
        );
    }
}
