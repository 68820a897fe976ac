//! An object that lives on a stage.

use super::object::{Home, Object};
use crate::body::{BodyMut, BodyView};
use crate::caption::Caption;
use crate::fault::{Culprit, FaultCause};
use crate::graph::{CommandId, Graph, StateId};
use crate::host::Host;
use crate::id::ObjectId;
use crate::operand::{Name, Obj, Operands, Par};
use crate::random::Stream;
use crate::scene::{Message, ObjectIndex, Roll, Scene};
use crate::used;
use crate::words::{Kind, Param};

pub struct OnStage<'a> {
    pub scene: &'a mut Scene,
    pub index: ObjectIndex,
}

impl Object for OnStage<'_> {
    #[inline]
    fn home(&mut self) -> Home<'_> {
        Home::Stage(OnStage { scene: self.scene, index: self.index })
    }

    fn id(&self) -> ObjectId {
        self.scene.id(self.index)
    }

    fn graph(&self) -> Option<&'static Graph> {
        self.scene.graph(self.index)
    }

    fn view(&self) -> BodyView<'_> {
        self.scene.view(self.index)
    }

    fn body_mut(&mut self) -> BodyMut<'_> {
        self.scene.body_mut(self.index)
    }

    fn body_and_vars(&mut self) -> (BodyMut<'_>, &mut [f32]) {
        self.scene.body_and_vars(self.index)
    }

    fn stream(&mut self) -> &mut Stream {
        self.scene.tree.stream_mut(self.index)
    }

    fn steer(&mut self, command: CommandId, is_for_length: bool) -> Option<bool> {
        let (object, graph) = (self.id(), self.graph()?);
        self.scene.witness.steer(Roll { object, graph, command, is_for_length })
    }

    fn read(&self, par: Par) -> f32 {
        self.scene.read(self.index, par)
    }

    fn write_body(&mut self, values: &[(Param, f32)]) {
        if values.iter().any(|(param, _)| matches!(param, Param::X | Param::Y) || param.steers_flight()) {
            self.anchor();
        }
        if values.iter().any(|(param, _)| param.affects_scene()) {
            return self.scene.write_switches(self.index, values);
        }
        self.body_mut().write(values);
    }

    fn write_var(&mut self, var: u16, value: f32) {
        self.scene.write_var(self.index, var, value);
    }

    fn set_state(&mut self, state: StateId) {
        self.scene.set_state(self.index, state);
    }

    fn is_restarting(&self) -> bool {
        self.scene.node(self.index).is_restarting()
    }

    fn end_restart(&mut self) {
        self.scene.tree.set_restarting(self.index, false);
    }

    fn show(&mut self, res: Name<'_>, host: &dyn Host) {
        self.scene.set_picture(self.index, res);
        self.scene.names.ask_for_new_pictures(host);
    }

    fn show_text(&mut self, caption: &Caption<'_>) {
        if !used::TEXTS.is_noted() {
            return;
        }
        let mut packed = core::mem::take(&mut self.scene.spare.text);
        caption.pack_into(&mut packed);
        self.scene.set_picture(self.index, Name::Computed(&packed));
        self.scene.spare.text = packed;
    }

    fn report(&mut self, command: Option<CommandId>, cause: FaultCause) {
        let culprit = Culprit { object: Some(self.id()), graph: self.graph(), command };
        self.scene.faults.report(culprit, self.scene.now(), cause);
    }

    fn keep_renewed_watches(&mut self) {
        self.scene.keep_renewed_watches(self.index);
    }

    fn anchor(&mut self) {
        self.scene.anchor(self.index);
    }

    fn is_held(&self) -> bool {
        self.scene.is_held(self.index)
    }

    fn let_go(&mut self) {
        self.scene.let_go(self.index);
    }

    fn forget_contacts(&mut self, state: StateId) {
        if let Some(graph) = self.graph() {
            self.scene.contacts.forget(&mut self.scene.tree, self.index, graph.state(state).commands.clone());
            if graph.state(state).kinds & Kind::CONTACTS != 0 && used::CONTACTS.is_noted() {
                self.scene.forget_sensors(self.index, &graph.state(state).commands);
            }
        }
    }

    fn tell(
        &mut self,
        obj: Option<Obj<'_>>,
        hit: Option<ObjectId>,
        message: Message<'_>,
    ) -> Result<(), FaultCause> {
        debug_assert!(used::MESSAGES.is_noted());
        if used::MESSAGES.is_noted() { self.scene.tell(self.index, obj, hit, message) } else { Ok(()) }
    }

    fn note_sounds(&mut self, play: &Operands<'_>) {
        debug_assert!(used::SOUNDS.is_noted());
        if used::SOUNDS.is_noted() {
            self.scene.note_sounds(self.index, play);
        }
    }
}
