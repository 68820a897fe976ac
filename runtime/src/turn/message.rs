//! `init`, `var` and `set`: writes to the object itself, and messages to others.

use super::{OnStage, Turn};
use crate::graph::CommandId;
use crate::operand::{Lookup, Obj, Operands, Par, Value};
use crate::scene::Message;
use crate::words::{Key, Param};

impl Turn<'_> {
    pub fn init(&mut self, command: CommandId, operands: &Operands<'_>) {
        let (mut values, mut count) = ([(Param::X, 0.0); Param::ALL.len()], 0);
        for &(key, value) in operands {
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

    /// Without `obj`, a parameter is the object's own, and a state or an event is for the object that was hit.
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
        if let Some(Value::Event(parcel)) = operands.value(Key::Ev) {
            self.tell(command, obj, Message::Event(parcel));
        }
    }

    fn tell(&mut self, command: CommandId, obj: Option<Obj<'_>>, message: Message<'_>) {
        let told = self.object.tell(obj, self.moment.hit, message);
        self.or_fault(command, told);
    }
}
