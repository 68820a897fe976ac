//! Kareta beside hand-written Rust and other libraries, as ratios within one run.

mod builds;
mod buttons;
mod collisions;
mod contacts;
mod dispatch;
mod eased;
mod explore;
mod fair;
mod families;
mod growth;
mod guards;
mod harness;
mod idle;
mod memory;
mod package;
mod patrol;
mod report;
mod size;
mod spawning;

use std::num::NonZeroU32;
use std::process::ExitCode;

use harness::{Harness, Mode};
use report::Report;

const USAGE: &str = "\
Usage: cargo run --release [--features rapier] -- [OPTION]... [NAME]...

With no NAME, every workload runs. A NAME selects all that is below it:
  patrol  patrol/100000  patrol/100000/kareta  patrol/100000/tuned
  fair  eased  eased/poses  eased/sprites  hidden  clicks  growth  growth/queue
  idle  nothing-due  dispatch  collisions  contacts  families  guards  spawning  memory
  explore  explore/100000  explore/switches
  build  build/clean  build/check
  size   (needs the target wasm32-unknown-unknown, so it runs only when it is named)

  --rounds=N       measure everything N times over (builds always take 3)
  --check          check the results of each workload, and time nothing
  --profile        repeat each workload for five seconds, for a profiler
  --features rapier  add rapier2d to the contacts";

fn main() -> ExitCode {
    let mut mode = Mode::Measure;
    let mut rounds = NonZeroU32::MIN;
    let mut names = Vec::new();
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "--check" => mode = Mode::Check,
            "--profile" => mode = Mode::Profile,
            "--help" | "-h" => {
                println!("{USAGE}");
                return ExitCode::SUCCESS;
            }
            option if let Some(count) = option.strip_prefix("--rounds=") => match count.parse() {
                Ok(count) => rounds = count,
                Err(_) => return refuse(&format!("{count:?} is not a number of rounds")),
            },
            option if option.starts_with('-') => return refuse(&format!("there is no option {option}")),
            name => names.push(name.trim_end_matches('/').to_owned()),
        }
    }
    if cfg!(debug_assertions) && mode != Mode::Check {
        return refuse("the times of a debug build mean nothing; add --release");
    }

    let mut harness = Harness::new(mode, names);
    let mut report = Report::default();
    for _ in 0..rounds.get() {
        for workloads in [
            patrol::run,
            fair::run,
            eased::run,
            buttons::run,
            growth::run,
            idle::run,
            dispatch::run,
            collisions::run,
            contacts::run,
            families::run,
            guards::run,
            spawning::run,
        ] {
            workloads(&mut harness, &mut report);
        }
    }
    builds::run(&mut harness, &mut report);
    size::run(&mut harness, &mut report);
    explore::run(&mut harness, &mut report);
    memory::run(&mut harness, &mut report);
    print!("{report}");
    match harness.unmatched_name() {
        Some(name) => refuse(&format!("no workload is called {name}")),
        None => ExitCode::SUCCESS,
    }
}

fn refuse(reason: &str) -> ExitCode {
    eprintln!("error: {reason}\n\n{USAGE}");
    ExitCode::FAILURE
}
