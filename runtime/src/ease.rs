//! The curves that `ease=` names: Robert Penner's, with his constants.
//!
//! Each maps progress in time, from 0 to 1, to progress in value. A custom curve can build on them:
//!
//! ```
//! fn there_in_half_the_time(t: f32) -> f32 {
//!     kareta::ease::quad_out((t * 2.0).min(1.0))
//! }
//!
//! kareta::machine! {
//!     struct Door;
//!     st = "opening" { move { dx=64 t=400 ease=(there_in_half_the_time) } }
//! }
//! ```

use core::f32::consts::{FRAC_PI_2, TAU};
use core::hint::select_unpredictable;

/// Constant speed.
#[must_use]
pub fn linear(t: f32) -> f32 {
    t
}

/// Pins both ends, which some of the formulas only come near.
fn accelerate(shape: impl Fn(f32) -> f32, t: f32) -> f32 {
    if t <= 0.0 || t >= 1.0 { t.clamp(0.0, 1.0) } else { shape(t) }
}

// Never inlined, each curve has one address, by which a body knows it.
macro_rules! families {
    ($($about:literal: $in:ident $out:ident $in_out:ident = $shape:expr, $half:expr;)*) => {
        /// Each curve with its name.
        #[doc(hidden)]
        pub const NAMED: &[(&str, fn(f32) -> f32)] =
            &[$((stringify!($in), $in), (stringify!($out), $out), (stringify!($in_out), $in_out)),*];
    $(
        #[doc = concat!($about, ", at the start.")]
        #[must_use]
        #[inline(never)]
        pub fn $in(t: f32) -> f32 {
            accelerate($shape, t)
        }

        #[doc = concat!($about, ", at the end.")]
        #[must_use]
        #[inline(never)]
        pub fn $out(t: f32) -> f32 {
            1.0 - accelerate($shape, 1.0 - t)
        }

        #[doc = concat!($about, ", at both ends.")]
        #[must_use]
        #[inline(never)]
        pub fn $in_out(t: f32) -> f32 {
            // Among many objects, a branch on the half would be a coin toss.
            let half = accelerate($half, 2.0 * select_unpredictable(t < 1.0 - t, t, 1.0 - t)) / 2.0;
            select_unpredictable(t < 0.5, half, 1.0 - half)
        }
    )*};
}

families! {
    "Slow by a quarter of a sine wave": sine_in sine_out sine_in_out =
        |t| 1.0 - libm::cosf(t * FRAC_PI_2), sine_in;
    "Slow by the second power": quad_in quad_out quad_in_out = |t| t * t, quad_in;
    "Slow by the third power": cubic_in cubic_out cubic_in_out = |t| t * t * t, cubic_in;
    "Slow by the fourth power": quart_in quart_out quart_in_out = |t| t * t * t * t, quart_in;
    "Slow by the fifth power": quint_in quint_out quint_in_out = |t| t * t * t * t * t, quint_in;
    "Exponentially slow": expo_in expo_out expo_in_out = doubling, doubling;
    "Slow by a quarter of a circle": circ_in circ_out circ_in_out =
        |t| 1.0 - libm::sqrtf(1.0 - t * t), circ_in;
    "Overshoots by a tenth": back_in back_out back_in_out =
        |t| back(t, OVERSHOOT), |t| back(t, OVERSHOOT * 1.525);
    "Swings like a spring": elastic_in elastic_out elastic_in_out =
        |t| elastic(t, 0.3), |t| elastic(t, 0.45);
    "Bounces like a ball": bounce_in bounce_out bounce_in_out = |t| 1.0 - bounces(1.0 - t), bounce_in;
}

const OVERSHOOT: f32 = 1.70158;

fn doubling(t: f32) -> f32 {
    libm::exp2f(10.0 * (t - 1.0))
}

fn back(t: f32, overshoot: f32) -> f32 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}

fn elastic(t: f32, period: f32) -> f32 {
    doubling(t) * libm::cosf((t - 1.0) * TAU / period)
}

/// A fall and three arcs, each half as long as the one before.
fn bounces(t: f32) -> f32 {
    let t = t * 2.75;
    let (middle, top) = match t {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984_375),
    };
    (t - middle) * (t - middle) + top
}
