//! The `log` feature: reports transitions and faults.

use crate::{Fault, Transition};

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

pub fn fault(fault: &Fault) {
    const TARGET: &str = "kareta::fault";
    match fault.object {
        Some(object) => log::warn!(target: TARGET, "{:?} {object:?}: {fault}", fault.at),
        None => log::warn!(target: TARGET, "{:?}: {fault}", fault.at),
    }
}
