//! Whole searches of scenes of 20 objects, whose situations can be counted by arithmetic.

use std::cell::Cell;
use std::time::Instant;

use kareta::{Stage, machine};
use kareta_explore::Explorer;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region};

use crate::harness::{Harness, Mode};
use crate::report::{Goal, Report};

const OBJECTS: u32 = 20;

machine! {
    struct Dial { notches: u32, notch: u32 }

    st = "set" {
        init  { w=20 h=20 ang=(self.notch * 360 / self.notches) }
        click { do=(self.notch = (self.notch + 1) % self.notches) go="set" }
    }
}

machine! {
    struct Torch;

    st = "burning" {
        alpha { ta=0.6 t=130 }
        alpha { ta=1 t=90 loop=-1 }
    }
}

/// Turns each of so many dials to its last notch, among torches. Gives the seconds and the most bytes in use.
fn search(dials: u32, notches: u32) -> (f64, usize) {
    let mut stage = Stage::new();
    for place in 0..OBJECTS {
        let x = place as f32 * 40.0;
        if place < dials {
            stage.spawn(Dial { notches, notch: 0 }).name(format!("dial {place}")).at(x, 0.0);
        } else {
            stage.spawn(Torch).name("torch").at(x, 0.0);
        }
    }
    let (heap, most, start) = (Region::new(&INSTRUMENTED_SYSTEM), Cell::new(0), Instant::now());
    let is_solved = |stage: &Stage, (): &()| {
        let change = heap.change();
        most.set(most.get().max(change.bytes_allocated.saturating_sub(change.bytes_deallocated)));
        stage.iter::<Dial>().all(|(_, dial)| dial.notch == notches - 1)
    };
    let report = Explorer::new(stage, ()).goal(is_solved).run();
    let seconds = start.elapsed().as_secs_f64();
    report.assert_ok();
    assert_eq!(report.situations(), notches.pow(dials) as usize);
    assert_eq!(report.solution().map(|solution| solution.len() as u32), Some(dials * (notches - 1)));
    (seconds, most.get())
}

pub fn run(harness: &mut Harness, report: &mut Report) {
    let mut measure = |name: &str, dials: u32, notches: u32| {
        let name = format!("explore/{name}");
        if !harness.selects(&name) {
            return None;
        }
        if harness.mode == Mode::Check {
            search(dials / 2, notches);
            println!("{name}: correct");
            return None;
        }
        Some(search(dials, notches))
    };
    let [few, some, many] = [4, 5, 6].map(|dials| measure(&10_u32.pow(dials).to_string(), dials, 10));
    let switches = measure("switches", 17, 2);
    for (name, figures, situations) in [("100000", some, 1e5), ("switches", switches, 131_072.0)] {
        let Some((seconds, bytes)) = figures else { continue };
        let millis = (seconds * 1e3 * 1e5 / situations) as usize;
        report.count(&format!("explore/{name}, ms for 100000 situations"), millis, 10_000, 5_000);
        report.count(&format!("explore/{name}, megabytes"), bytes.div_ceil(1_000_000), 500, 100);
    }
    let [few, some, many] = [few, some, many].map(|figures| figures.map(|(seconds, _)| seconds));
    report.compare("explore/100000, in all: 10000", some, few, Goal::AtMost(15.0, 12.5));
    report.compare("explore/1000000, in all: 100000", many, some, Goal::AtMost(15.0, 12.0));
}
