//! `init`, `var`, `set` and `despawn`: writes to the object itself, and messages to others.

use super::{OnStage, Turn};
use crate::graph::CommandId;
use crate::operand::{Lookup, Obj, Operands, Par, Value};
use crate::scene::{Action, Message};
use crate::used;
use crate::value::colour;
use crate::words::{Key, Kind, Param};

impl Turn<'_> {
    pub fn init(&mut self, command: CommandId, operands: &Operands<'_>) {
        let (mut values, mut count) = ([(Param::X, 0.0); Param::ALL.len() + Param::COLOURS.len()], 0);
        for &(key, value) in operands {
            if key == Key::Color {
                let Some(colour) = self.or_fault(command, colour(value)) else { return };
                for value in Param::COLOURS.into_iter().zip(colour.into_iter().flatten()) {
                    values[count] = value;
                    count += 1;
                }
            }
            let (Some(param), Value::Number(value)) = (key.param(), value) else { continue };
            let Some(value) = self.or_fault(command, Par::Body(param).checked(param.name(), value)) else {
                return;
            };
            values[count] = (param, value);
            count += 1;
        }
        if count > 0 {
            self.object.write_body(&values[..count]);
        }
    }

    /// Gives a var a value, or copies a parameter: its own, or that of the first object named `obj`.
    pub fn var(&mut self, command: CommandId, operands: &Operands<'_>) {
        let Some(var) = operands.par(Key::Name) else { return };
        let value = match (operands.par(Key::Par), self.obj(operands).zip(self.on_stage())) {
            (Some(par), Some((obj, OnStage { scene, index }))) => scene.read_first(index, obj, par),
            (Some(par), None) => Ok(self.object.read(par)),
            (None, _) => return self.assign(command, var, operands),
        };
        if let Some(value) = self.or_fault(command, value) {
            self.object.write(var, value);
        }
    }

    /// Writes `val` to one of the object's own parameters.
    fn assign(&mut self, command: CommandId, par: Par, operands: &Operands<'_>) {
        if let Some(value) = self.val(command, par, operands) {
            self.object.write(par, value);
        }
    }

    fn val(&mut self, command: CommandId, par: Par, operands: &Operands<'_>) -> Option<f32> {
        self.or_fault(command, par.checked("val", operands.number(Key::Val)?))
    }

    /// Without `obj`, a parameter is the object's own, and a state or an event is for the object that an `apply`
    /// has hit. A `set` sends its event to the object itself.
    pub fn set(&mut self, command: CommandId, operands: &Operands<'_>) {
        let obj = self.obj(operands);
        if let Some(state) = operands.name(Key::St) {
            self.tell(command, obj, Message::State(state));
        }
        match operands.par(Key::Par) {
            Some(par) if obj.is_none() => self.assign(command, par, operands),
            Some(par) => {
                let value = self.val(command, par, operands);
                value.into_iter().for_each(|value| self.tell(command, obj, Message::Param(par, value)));
            }
            None => {}
        }
        self.send_event(command, operands);
    }

    pub(super) fn send_event(&mut self, command: CommandId, operands: &Operands<'_>) {
        match operands.value(Key::Ev) {
            Some(Value::Event(parcel)) => self.tell(command, self.obj(operands), Message::Event(parcel)),
            #[cfg(feature = "live")]
            Some(Value::Signal(signal)) => self.send_signal(command, self.obj(operands), signal),
            _ => {}
        }
    }

    /// Queues the removal of this object, or of those named `obj`.
    pub fn despawn(&mut self, command: CommandId, operands: &Operands<'_>) {
        let (info, obj) = (self.info(command), self.obj(operands));
        // Like `set { break }`, a bare `despawn { break }` only keeps the rest of its list for starts.
        let leads_a_list =
            info.number == 0 && info.breaks && info.next.is_some() && info.guard_text.is_empty();
        if leads_a_list && operands.is_empty() {
            return;
        }
        let Some(OnStage { scene, index }) = self.on_stage() else { return };
        let mut doomed = core::mem::take(&mut scene.spare.receivers);
        doomed.clear();
        match obj {
            Some(obj) => doomed.extend(scene.named(index, obj)),
            None => doomed.extend(operands.is_empty().then_some(index)),
        }
        doomed.iter().for_each(|&other| scene.post_to(scene.id(other), Some(index), Action::Despawn));
        scene.spare.receivers = doomed;
    }

    fn tell(&mut self, command: CommandId, obj: Option<Obj<'_>>, message: Message<'_>) {
        used::MESSAGES.note();
        let is_set = self.info(command).kind == Kind::Set;
        let otherwise = if is_set { Some(self.object.id()) } else { self.moment.hit };
        let told = self.object.tell(obj, otherwise, message);
        self.or_fault(command, told);
    }
}
