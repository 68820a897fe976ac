//! Faults that the game's calls have caused, and that the next tick is to return.

use super::error::{Checked, damaged};
use super::exact::Exact;
use super::format::{Fault, Faults, Maybe, owned};
use crate::body::Param;
use crate::fault::{Culprit, FaultLog};
use crate::time::Time;
use crate::{FaultCause, Graph, ObjectId};

pub fn capture(log: &FaultLog) -> Faults {
    let listed = log.pending().into_iter().flatten().filter_map(|fault| {
        let cause = match &fault.cause {
            FaultCause::NoParam(name) => Fault::NoParam(owned(name)),
            // The bits of a computed NaN differ between platforms.
            FaultCause::BadValue { name, value } => {
                Fault::BadValue((*name).into(), Exact(if value.is_nan() { f64::NAN } else { *value }))
            }
            FaultCause::NoParent => Fault::NoParent,
            FaultCause::TooDeep => Fault::TooDeep,
            FaultCause::WrongPayload(name) => Fault::WrongPayload(owned(name)),
            // The others arise only within a call that returns them.
            _ => return None,
        };
        Some((fault.object.into(), cause))
    });
    Faults { listed: listed.collect(), omitted: Exact(log.pending().map_or(0, crate::Faults::omitted)) }
}

pub fn restore(
    saved: &Faults,
    now: Time,
    graph_of: impl Fn(ObjectId) -> Option<&'static Graph>,
) -> Checked<FaultLog> {
    let mut log = FaultLog::default();
    for (Maybe { some: object }, fault) in &saved.listed {
        let graph = object.and_then(&graph_of);
        let cause = match fault {
            Fault::NoParam(name) => FaultCause::NoParam(name.as_ref().into()),
            Fault::BadValue(name, value) => {
                let others =
                    ["speed", "sampling", "pointer"].iter().chain(graph.map_or(&[][..], Graph::vars));
                let known =
                    Param::named(name).map(Param::name).or(others.copied().find(|known| known == name));
                known.map_or(FaultCause::NoParam(name.as_ref().into()), |name| FaultCause::bad(name, value.0))
            }
            Fault::NoParent => FaultCause::NoParent,
            Fault::TooDeep => FaultCause::TooDeep,
            Fault::WrongPayload(name) => FaultCause::WrongPayload(name.as_ref().into()),
        };
        log.report(Culprit { object: *object, graph, command: None }, now, cause);
    }
    match saved.omitted.within(0..=u64::MAX / 2, "the number of omitted faults")? {
        1.. if saved.listed.is_empty() => return Err(damaged("faults are omitted, and none is listed")),
        omitted => log.omit(omitted),
    }
    Ok(log)
}
