//! Describes a lane's curve in one byte, so that reading many bodies need not call the curves that are powers.

use super::track::{ARRIVED, Easing, Track};
use crate::ease;
use crate::time::Time;
use core::hint::select_unpredictable;

/// For a power, its exponent plus `OUT` or `IN_OUT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form(u8);

const OUT: u8 = 8;
const IN_OUT: u8 = 16;

/// From the second on, each as it eases in, out, and both ways.
static POWERS: [[Easing; 3]; 4] = [
    [ease::quad_in, ease::quad_out, ease::quad_in_out],
    [ease::cubic_in, ease::cubic_out, ease::cubic_in_out],
    [ease::quart_in, ease::quart_out, ease::quart_in_out],
    [ease::quint_in, ease::quint_out, ease::quint_in_out],
];

impl Form {
    pub const LINEAR: Self = Self(0);
    /// Its function must be called. That is right for any curve, so one that is not recognised is only slower.
    pub const CALLED: Self = Self(1);

    #[inline]
    pub fn of(ease: Option<Easing>) -> Self {
        ease.map_or(Self::LINEAR, Self::of_function)
    }

    fn of_function(ease: Easing) -> Self {
        let place = POWERS.as_flattened().iter().position(|&power| core::ptr::fn_addr_eq(power, ease));
        place.map_or(Self::CALLED, |place| Self(place as u8 / 3 + 2 + place as u8 % 3 * OUT))
    }

    /// The curve that it stands for. `called` is read only if it is [`Self::CALLED`].
    #[inline]
    pub fn ease(self, called: &Option<Easing>) -> Option<Easing> {
        match self {
            Self::LINEAR => None,
            Self::CALLED => *called,
            Self(power) => Some(POWERS[usize::from(power % OUT - 2)][usize::from(power / OUT)]),
        }
    }

    /// What [`Track::at`] gives for the curve that this is the form of.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn along(self, track: &Track<2>, now: Time, ease: Option<Easing>) -> [f32; 2] {
        let progress = track.progress(now);
        if self.0 > Self::CALLED.0 && (0.0..ARRIVED).contains(&progress) {
            track.curved(track.change(), self.at(progress as f32))
        } else {
            track.at(now, ease)
        }
    }

    /// For a power: bit for bit what its function gives, from 0 on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at(self, t: f32) -> f32 {
        let t = if t < 1.0 { t } else { 1.0 };
        if self.0 >= IN_OUT {
            let rest = 1.0 - t;
            let half = raised(2.0 * if t < rest { t } else { rest }, self.0 - IN_OUT) / 2.0;
            select_unpredictable(t < 0.5, half, 1.0 - half)
        } else if self.0 >= OUT {
            1.0 - raised(1.0 - t, self.0 - OUT)
        } else {
            raised(t, self.0)
        }
    }
}

#[inline]
fn raised(t: f32, exponent: u8) -> f32 {
    match exponent {
        2 => t * t,
        3 => t * t * t,
        _ => t * t * t * t * if exponent == 4 { 1.0 } else { t },
    }
}

#[cfg(test)]
mod tests {
    use super::{Form, ease};

    #[test]
    fn the_twelve_powers_are_recognised_and_agree_with_their_functions() {
        let mut rng = fastrand::Rng::with_seed(1);
        for &(name, curve) in ease::NAMED {
            let form = Form::of(Some(curve));
            let is_power = ["quad", "cubic", "quart", "quint"].iter().any(|family| name.starts_with(family));
            assert_eq!(form != Form::CALLED, is_power, "{name}");
            assert!(core::ptr::fn_addr_eq(form.ease(&Some(curve)).unwrap(), curve), "{name}");
            let edges = [0.0, 1e-30, 0.5f32.next_down(), 0.5, 0.5f32.next_up(), 1f32.next_down(), 1.0, 1.5];
            for t in edges.into_iter().chain((0..2000).map(|_| rng.f32())).filter(|_| is_power) {
                assert_eq!(form.at(t).to_bits(), curve(t).to_bits(), "{name} at {t}");
            }
        }
    }
}
