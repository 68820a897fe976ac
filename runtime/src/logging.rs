//! The `log` feature: reports transitions.

use crate::Transition;

#[inline]
pub fn transition(transition: &Transition<'_>) {
    const TARGET: &str = "kareta::transition";
    let Transition { object, machine, from, to, at, cause } = transition;
    match from {
        Some(from) => {
            log::debug!(target: TARGET, "{at:?} {machine} {object:?}: {from:?} -> {to:?} by {cause}")
        }
        None => log::debug!(target: TARGET, "{at:?} {machine} {object:?}: starts in {to:?}"),
    }
}
