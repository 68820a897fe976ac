//! One object calls another: it sends an event with data, and waits until the other has done its part.

use super::{Cx, OnStage, Target, Turn};
use crate::fault::FaultCause;
use crate::graph::{CommandId, Waits};
use crate::operand::{Lookup, Operands, Value};
use crate::payload::Payload;
use crate::used;
use crate::words::Key;
use alloc::vec::Vec;

impl<H> Cx<'_, H> {
    /// Like [`signal`](Self::signal), for an event with a payload. An object that has no event of this name
    /// ignores it, and data that does not fit the payload is a fault.
    pub fn signal_with(&mut self, target: impl Target, event: &str, data: impl Payload) {
        let posted = self.staged("signal_with").map(|(scene, index)| {
            let mut targets = Vec::new();
            target.each(scene, Some(index), |_, id| targets.push(id));
            scene.post_signals(&targets, Some(index), event, &data.data())
        });
        self.report(posted.unwrap_or(Ok(())));
    }
}

impl Turn<'_> {
    /// The `until` of a `wait`: whether, with all that was sent delivered, the object is in that state or gone.
    pub fn awaits(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        used::AWAITS.note();
        let (Some(obj), Some(name), Some(until), Some(state)) = (
            self.obj(operands),
            operands.value(Key::Obj),
            operands.value(Key::Until),
            operands.name(Key::Until),
        ) else {
            return true;
        };
        // Only a name that is kept for good can be watched.
        let is_watched = self.info(command).waits == Some(Waits::Watched);
        let [name, until] = [name, until].map(|value| match value {
            Value::Computed(text) if is_watched => Value::Constant(text),
            value => value,
        });
        let Some(OnStage { scene, index }) = self.on_stage() else { return true };
        if scene.queue.has_deliveries() {
            self.is_early = true;
            return false;
        }
        let (group, id) = (scene.group(index, obj), scene.name_id(index, state));
        let first = scene.members_of(group).next().and_then(|first| scene.pool(first));
        if first.is_some_and(|pool| pool.states.position(id).is_none()) {
            let cause = FaultCause::NoState(scene.name_text(index, state));
            self.fault(command, cause);
            return true;
        }
        let is_held = scene.is_held_for(index, group);
        let is_there = self.finds(command, &[(Key::Obj, name)]);
        !is_there || (self.finds(command, &[(Key::Obj, name), (Key::St, until)]) && !is_held)
    }

    /// The `ev` of a script, which knows its receivers only by name.
    #[cfg(feature = "live")]
    pub(super) fn send_signal(
        &mut self,
        command: CommandId,
        obj: Option<crate::operand::Obj<'_>>,
        signal: &crate::payload::Signal,
    ) {
        let is_set = self.info(command).kind == crate::words::Kind::Set;
        let otherwise = if is_set { Some(self.object.id()) } else { self.moment.hit };
        let Some(OnStage { scene, index }) = self.on_stage() else { return };
        let targets: Vec<_> = match obj {
            Some(obj) => scene.named(index, obj).map(|target| scene.id(target)).collect(),
            None => otherwise.into_iter().collect(),
        };
        let posted = match obj {
            Some(obj) if targets.is_empty() => Err(scene.nobody(index, obj)),
            _ => scene.post_signals(&targets, Some(index), signal.name, &signal.data),
        };
        self.or_fault(command, posted);
    }
}
