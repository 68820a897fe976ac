//! How long users wait for the compiler. The two sides take turns, three times.

use crate::harness::{Harness, Mode};
use crate::package::{KARETA, Package, STATIG};
use crate::report::{Goal, Report};

/// A program of so many machines, each a ring of ten states with a picture, motions and an input.
fn many_machines(count: usize) -> String {
    let mut source = String::new();
    for machine in 0..count {
        source += &format!("kareta::machine! {{\n    pub struct Machine{machine};\n");
        for state in 0..10 {
            let next = (state + 1) % 10;
            source += &format!(
                r#"    st = "s{state}" {{
        draw  {{ res="picture{state}" }}
        move  {{ dx={machine} t=200 go="s{next}" }}
        rot   {{ da=90 t=100 }}
        click {{ go="s0" }}
    }}
"#
            );
        }
        source += "}\n";
    }
    source + "fn main() {}\n"
}

fn rounds(mode: Mode) -> usize {
    if mode == Mode::Measure { 3 } else { 0 }
}

fn clean_builds(mode: Mode, report: &mut Report) {
    let sides = [
        (Package::new("kareta", KARETA), include_str!("../programs/kareta.rs")),
        (Package::new("statig", STATIG), include_str!("../programs/statig.rs")),
    ];
    for _ in 0..rounds(mode) {
        let [kareta, statig] = sides.each_ref().map(|(package, source)| {
            package.cargo("clean", source);
            Some(package.cargo("build", source))
        });
        report.compare("build/clean, one machine: statig", kareta, statig, Goal::AtMost(1.5, 1.0));
    }
    for (package, source) in &sides {
        package.cargo("run", source);
    }
}

fn checks(mode: Mode, report: &mut Report) {
    let package = Package::new("kareta", KARETA);
    // This also builds the dependencies, which would otherwise hide how the time grows.
    package.cargo("check", &many_machines(2));
    for _ in 0..rounds(mode) {
        let [many, few] = [200, 20].map(|count| Some(package.cargo("check", &many_machines(count))));
        report.compare("build/check, 200 machines: 20", many, few, Goal::AtMost(12.0, 10.0));
    }
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    for (name, workload) in [("build/clean", clean_builds as fn(Mode, &mut Report)), ("build/check", checks)]
    {
        if harness.selects(name) {
            println!("{name}: running cargo");
            workload(harness.mode, report);
        }
    }
}
