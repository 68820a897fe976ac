//! What an `if` can ask.

use super::{OnStage, Turn};
use crate::graph::CommandId;
use crate::operand::{Lookup, Op, Operands, Value};
use crate::scene::{NameId, Screens};
use crate::used;
use crate::value::checked;
use crate::words::Key;

impl Turn<'_> {
    /// Whether some one object named `obj` is in the state and passes the comparison. With no `obj`, it compares
    /// one of the object's own parameters.
    pub fn finds(&mut self, command: CommandId, operands: &Operands<'_>) -> bool {
        let mut test = None;
        if let Some(par) = operands.par(Key::Par)
            && let Some(value) = operands.number(Key::Val)
        {
            let op = if let Some(Value::Compare(op)) = operands.value(Key::Op) { op } else { Op::Eq };
            let Some(value) = self.or_fault(command, checked("val", value)) else { return false };
            test = Some((par, op, value));
        }
        let Some(obj) = self.obj(operands) else {
            return test.is_none_or(|(par, op, value)| op.holds(self.object.read(par), value));
        };
        let (graph, watching, st) = (self.graph, self.watching, operands.name(Key::St));
        let Some(OnStage { scene, index }) = self.on_stage() else { return false };
        used::GUARDS.note();
        let mut is_fixed = true;
        for (key, name) in [(Key::Obj, Some(obj.name)), (Key::St, st)] {
            match operands.value(key).zip(name) {
                Some((Value::Constant(_), name)) => scene.names.pin(graph.text(name)),
                Some((Value::Computed(_), _)) => is_fixed = false,
                _ => {}
            }
        }
        let (group, state) = (scene.group(index, obj), st.map(|st| scene.name_id(index, st)));
        let test = test.map(|(par, op, value)| (scene.meaning_in(index, group, par), op, value));
        let found = match (state, test) {
            (Some(state), None) if is_fixed => scene.is_any_in(group, state),
            (None, None) => scene.members_of(group).next().is_some(),
            _ => scene.poll(index, group, state, test),
        };
        if watching {
            scene.watch(index, group, state.unwrap_or(NameId::NONE));
        }
        found
    }

    /// What `note_guest` noted on entry.
    pub fn guest(&mut self, command: CommandId, _: &Operands<'_>) -> bool {
        *self.register(command) != 0
    }

    pub fn cur_scr(&mut self, _: CommandId, operands: &Operands<'_>) -> bool {
        self.asks_screens(operands, Key::CurScr, |screens, screen| screens.current() == Some(screen))
    }

    pub fn pr_scr(&mut self, _: CommandId, operands: &Operands<'_>) -> bool {
        self.asks_screens(operands, Key::PrScr, |screens, screen| screens.previous() == Some(screen))
    }

    pub fn was_scr(&mut self, _: CommandId, operands: &Operands<'_>) -> bool {
        self.asks_screens(operands, Key::WasScr, Screens::has_shown)
    }

    fn asks_screens(
        &mut self,
        operands: &Operands<'_>,
        key: Key,
        test: fn(&Screens, NameId) -> bool,
    ) -> bool {
        let asked = self.on_stage().zip(operands.name(key));
        asked.is_some_and(|(OnStage { scene, index }, screen)| {
            test(&scene.screens, scene.name_id(index, screen))
        })
    }

    pub fn buy(&mut self, _: CommandId, operands: &Operands<'_>) -> bool {
        operands.name(Key::Buy).is_some_and(|product| self.game.host().purchased(self.graph.text(product)))
    }
}
