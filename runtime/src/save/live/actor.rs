//! Reloads an actor.

use super::{Change, Reloadable, Running, add_retune, carry_notes, rehome};
use crate::registers::{Room, Storage};
use crate::save::SaveError;
use crate::save::actor::restore_parts;
use crate::turn::{ActorCore, InActor, Opening, Turn, WithoutRust, interpret};
use crate::{Actor, Machine};
use alloc::{vec, vec::Vec};

impl<M: Machine> Reloadable for Actor<M> {
    const IS_ACTOR: bool = true;

    fn running(&self) -> Vec<Running> {
        vec![Running { built: M::GRAPH, revision: self.core.program.clone().map(|program| program as _) }]
    }

    fn revise(&mut self, changes: &[Change]) -> Result<(), SaveError> {
        let Some(change) = changes.iter().find(|change| change.is_for(M::GRAPH)) else { return Ok(()) };
        let (graph, mut saved) = (change.program.graph(), self.capture());
        rehome(graph, &mut saved.machine);
        let core = ActorCore { program: Some(change.program.clone()), ..ActorCore::new(graph) };
        let (mut room, mut core) = restore_parts::<M::__Registers>(saved, (Room::fresh_for(graph), core))?;
        let (mut registers, vars) = room.parts_mut();
        let old = (self.core.graph, self.registers.parts().0);
        carry_notes(old, self.core.state.unwrap_or(self.core.start), graph, &mut registers);

        let mut all = Vec::new();
        change.reapply(registers.view(), core.state, &mut all);
        let later = all.iter().filter(|it| it.in_next_turn).map(|it| it.retune);
        let mut retunes = Vec::new();
        core.retunes.iter().copied().chain(later).for_each(|retune| add_retune(&mut retunes, retune));
        core.retunes = retunes.into();
        let (now, at, state) = (core.now, core.driver_time(), core.state);
        let opening =
            Opening { graph, uses: graph.uses, code: interpret, registers, now, at, state, work: 0 };
        let (mut object, mut game) = (InActor { core: &mut core, vars }, WithoutRust(()));
        let mut turn = Turn::new(opening, &mut object, &mut game);
        turn.program = Some(&*change.program);
        all.iter().filter(|it| it.at_once).for_each(|it| turn.retune(it.retune));
        (self.registers, self.core) = (room, core);
        Ok(())
    }
}
