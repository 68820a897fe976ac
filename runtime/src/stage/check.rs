//! Looks for names that do not resolve, before a command runs into them.

use super::Stage;
use crate::fault::{Culprit, FaultLog};
use crate::graph::Reference;
use crate::operand::{Name, Par};
use crate::scene::{Group, ObjectIndex, Scene};
use crate::words::Kind;
use crate::{FaultCause, Faults, Graph};
use hashbrown::HashMap;

impl<H> Stage<H> {
    /// Checks every literal `obj`, `st`, `par` and `ev`, in every state of every object, against the stage
    /// as it is now. Call it when a scene has been built, to find a misspelt name at once.
    ///
    /// # Errors
    /// One fault for each command of each object that has a name that does not resolve.
    pub fn check(&self) -> Result<(), Faults> {
        let (scene, mut faults) = (&self.scene, FaultLog::default());
        // Many objects of one machine may name the same large group.
        let mut verdicts = HashMap::new();
        for index in scene.tree.indices() {
            let Some(graph) = scene.graph(index) else { continue };
            for (number, reference) in graph.references.iter().enumerate() {
                let group = scene.group(index, reference.obj());
                let verdict = verdicts
                    .entry((scene.node(index).pool(), number, group))
                    .or_insert_with(|| scene.check(index, graph, reference, group));
                if let Err(cause) = verdict.clone() {
                    let culprit = Culprit {
                        object: Some(scene.id(index)),
                        graph: Some(graph),
                        command: Some(reference.command),
                    };
                    faults.report(culprit, scene.now(), cause);
                }
            }
        }
        faults.take()
    }
}

impl Scene {
    fn check(
        &self,
        index: ObjectIndex,
        graph: &Graph,
        reference: &Reference,
        group: Group,
    ) -> Result<(), FaultCause> {
        let (Reference { command, st, par, event, receiver, .. }, obj) = (*reference, reference.obj());
        let mut targets = self.members_of(group).peekable();
        targets.peek().ok_or_else(|| self.nobody(index, obj))?;
        // A script's event goes by name, and in play an object that lacks it just ignores it.
        let takes_event = |target| self.graph(target).is_some_and(|graph| graph.events.contains(&event));
        if !event.is_empty() && receiver.is_none() && !self.members_of(group).any(takes_event) {
            return Err(FaultCause::NoEvent(event.into()));
        }
        let is_var = !par.is_empty() && self.has_var(group, self.names.find(par));
        let is_meant = |par: Par| !(is_var && matches!(par, Par::Body(param) if param.yields()));
        // The members of a large group mostly share one machine.
        let mut last = None;
        for target in
            targets.filter(|&target| last.replace(self.node(target).pool()) != Some(self.node(target).pool()))
        {
            let pool = self.pool(target);
            if !par.is_empty()
                && Par::named(par, self.graph(target).map_or(&[], Graph::vars))
                    .is_none_or(|par| !is_meant(par))
            {
                return Err(FaultCause::NoParam(par.into()));
            }
            if receiver.is_some_and(|machine| pool.is_none_or(|pool| pool.machine != machine())) {
                return Err(FaultCause::WrongMachine(self.name_text(index, obj.name)));
            }
            let Some((pool, st)) = pool.zip(st) else { continue };
            if pool.graph.sealed && !matches!(graph.command(command).kind, Kind::If | Kind::Wait) {
                return Err(FaultCause::Sealed(pool.graph.name));
            }
            if pool.states.position(self.name_id(index, Name::Listed(st))).is_none() {
                return Err(FaultCause::NoState(self.name_text(index, Name::Listed(st))));
            }
        }
        Ok(())
    }
}
