//! Tweens, tints, delays, plays, curves and paths.

mod colour;
mod curves;
mod plays;
mod random;
mod restarts;
mod tweens;
mod ways;

kareta_tests::also_interpreted!();

use kareta::{Handle, Machine, ObjectId};
use kareta_tests::{Rig, near};

/// Runs on to each of these milliseconds, and checks a parameter or var there.
#[track_caller]
fn passes(rig: &mut Rig, object: impl Into<ObjectId> + Copy, name: &str, points: &[(u64, f32)]) {
    for &(at, expected) in points {
        let now = rig.now().as_millis() as u64;
        near(rig.run(at - now).get(object, name), expected);
    }
}

fn click<M: Machine>(rig: &mut Rig, object: Handle<M>) -> &mut Rig {
    rig.signal(object, "Click");
    rig.run(0)
}
