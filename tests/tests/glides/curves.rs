//! `bezier`, `steps` and `spring`.

use crate::{click, passes};
use CurveState::*;
use kareta::machine;
use kareta_tests::Rig;

const SPRING: fn(f32) -> f32 = |t| t * t;

machine! {
    struct Curve;
    st = "cubic" { move { dx=100 t=100 ease=bezier(0.333333, 0, 0.666667, 0) } }
    st = "stepping" { move { dx=100 t=100 ease="steps(4)" } }
    st = "constant" { move { dx=100 t=100 ease=SPRING } }
    st = "springing" { move { tx=100 t=1s ease=spring } move { tx=-50 t=500 ease=spring(0.6) } click { move=1 } }
    st = "leaving" { move { tx=100 t=1s ease=spring } click { go="returning" } }
    st = "returning" { tween { par=x to=-50 t=500 ease=spring(.6) } }
    st = "resting" { move { tx=100 t=1s ease=spring } click { go="still" } }
    st = "still" { move { break } move { tx=-50 t=500 ease=spring(0.6) } wait { move=1 } }
    st = "swinging" { move { tx=100 t=1s ease=spring } move { tx=-50 t=500 ease=spring(0.6) repeat=1 } click { move=1 } }
}

/// The value of a spring, by its formula, so many seconds after its start.
fn spring(bounce: f64, [from, target]: [f64; 2], velocity: f64, length: f64, seconds: f64) -> f64 {
    let (k, u) = (10.0 * (1.0 - (1.0 - bounce).powi(2)).sqrt() / (1.0 - bounce), seconds / length);
    let (decay, sine) = ((-10.0 * u).exp(), (k * u).sin() / k);
    target - (target - from) * decay * ((k * u).cos() + 10.0 * sine) + velocity * length * decay * sine
}

#[test]
fn curves_follow_their_formulas_and_a_constant_stays_one() {
    for (state, points) in [(Cubic, [12.5, 51.2]), (Stepping, [50.0, 75.0]), (Constant, [25.0, 64.0])] {
        let (mut rig, it) = Rig::solo(Curve, state);
        passes(&mut rig, it, "x", &[(50, points[0]), (80, points[1]), (100, 100.0)]);
    }
}

#[test]
fn a_spring_takes_the_velocity_only_of_one_that_its_own_start_has_cut() {
    let first = |seconds| spring(0.3, [0.0, 100.0], 0.0, 1.0, seconds);
    let velocity = (first(0.100_001) - first(0.099_999)) / 2e-6;
    for (state, velocity) in [(Springing, velocity), (Leaving, velocity), (Resting, 0.0), (Swinging, 0.0)] {
        let (mut rig, it) = Rig::solo(Curve, state);
        passes(&mut rig, it, "x", &[(100, first(0.1) as f32)]);
        let second = |seconds| spring(0.6, [first(0.1), -50.0], velocity, 0.5, seconds) as f32;
        passes(click(&mut rig, it), it, "x", &[(110, second(0.01)), (300, second(0.2))]);
        assert_eq!(rig.run(900).xy(it), [-50.0, 0.0]);
    }
}
