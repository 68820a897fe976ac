//! Keeps a running glide on the curve that it began on, whatever its command says after a patch.
//!
//! A function's address differs from build to build, so a curve is known by a few of its values.

use super::body::restore_motion;
use super::error::Checked;
use super::exact::Exact;
use super::format::{Glide, Motion, Progress};
use crate::body::{BodyMut, BodyView, Channel, Ease, Lane};
use crate::ease::NAMED;
use crate::graph::{CommandInfo, Graph};
use crate::time::{NEVER, Time};

type Easing = fn(f32) -> f32;

/// 0 for none.
fn mark(curve: Option<Easing>) -> u32 {
    let Some(curve) = curve else { return 0 };
    // The bits of a NaN differ between platforms.
    let bits = [0.07, 0.29, 0.53, 0.71, 0.94]
        .map(curve)
        .map(|value| if value.is_nan() { 0 } else { value.to_bits() });
    bits.into_iter()
        .fold(0x811c_9dc5, |hash: u32, bits| (hash ^ bits).wrapping_mul(0x0100_0193).rotate_left(13))
        | 1
}

/// The curve of what the current command is doing to the body.
pub fn capture(view: &BodyView<'_>, command: &CommandInfo) -> u32 {
    let styled = Channel::of(command).and_then(|channel| view.effect(channel)?.styled);
    mark(match styled.map(|styled| styled.style.ease) {
        Some(Ease::Function(ease)) => Some(ease),
        _ => Lane::of(command.kind).and_then(|lane| view.motion(lane).curve).map(|curve| curve.ease),
    })
}

/// Sets the motion of a command going again. `is_edited` says that its state has changed since the save.
pub fn restore(
    graph: &Graph,
    (command, is_edited): (&CommandInfo, bool),
    progress: &Progress,
    due: Time,
    body: &mut BodyMut<'_>,
) -> Checked {
    let Some(motion) = &progress.motion else { return Ok(()) };
    let Some(saved) = progress.curve.filter(|&saved| saved != mark(command.ease)) else {
        return restore_motion(motion, command, due, body);
    };
    let named = NAMED.iter().map(|&(_, curve)| Some(curve));
    let mut known = [None].into_iter().chain(named).chain(graph.commands.iter().map(|other| other.ease));
    match (known.find(|&curve| mark(curve) == saved), motion, Lane::of(command.kind)) {
        (Some(ease), ..) => restore_motion(motion, &CommandInfo { ease, ..command.clone() }, due, body),
        (None, Motion::Glide(glide), Some(lane)) if (is_edited || command.ease.is_none()) && due != NEVER => {
            let [x, y, ..] = body.view().motion(lane).track.from;
            let (start, rate) = (Exact(body.now), Exact(1.0 / (due - body.now).max(1) as f64));
            let rest = Motion::Glide(Glide {
                start,
                rate,
                from: [Exact(x), Exact(y)],
                eased: None,
                ..glide.clone()
            });
            restore_motion(&rest, &CommandInfo { ease: None, ..command.clone() }, due, body)
        }
        // Only the body of its function has changed.
        _ => restore_motion(motion, command, due, body),
    }
}
