//! Finds the objects that an `obj` means.

use super::{Group, NameId, ObjectIndex, Pool, Scene};
use crate::FaultCause;
use crate::operand::{Name, Obj, Par};
use crate::words::Param;
use alloc::string::String;

impl Scene {
    /// The id of a name that a command of this object uses; `NONE` if nothing on the stage has it.
    #[inline]
    pub fn name_id(&self, index: ObjectIndex, name: Name<'_>) -> NameId {
        match name {
            Name::Listed(listed) => {
                self.pool(index).map_or(NameId::NONE, |pool| pool.listed.ids[usize::from(listed)])
            }
            Name::Computed(text) => self.names.find(text),
        }
    }

    /// Like `name_id`, with a reference that the caller must release.
    pub fn retain_name(&mut self, index: ObjectIndex, name: Name<'_>) -> NameId {
        match name {
            Name::Listed(_) => self.names.retain(self.name_id(index, name)),
            Name::Computed(text) => self.names.intern(text),
        }
    }

    pub fn name_text(&self, index: ObjectIndex, name: Name<'_>) -> String {
        match name {
            Name::Listed(_) => self.names.text(self.name_id(index, name)).unwrap_or_default().into(),
            Name::Computed(text) => text.into(),
        }
    }

    /// What `obj` means to this object. With nobody, it is the widest scope that was searched.
    pub fn group(&self, index: ObjectIndex, obj: Obj<'_>) -> Group {
        self.groups.nearest(&self.tree, index, self.name_id(index, obj.name), obj.inner)
    }

    /// In spawn order.
    pub fn members_of(&self, group: Group) -> impl Iterator<Item = ObjectIndex> + Clone {
        self.groups.members(group)
    }

    pub fn named(
        &self,
        index: ObjectIndex,
        obj: Obj<'_>,
    ) -> impl Iterator<Item = ObjectIndex> + Clone + use<'_> {
        self.members_of(self.group(index, obj))
    }

    /// Every object of this name, in spawn order.
    pub fn find(&self, name: &str) -> impl Iterator<Item = ObjectIndex> + use<'_> {
        self.groups.members(Group::everywhere(self.names.find(name)))
    }

    /// Whether an object is in the state with this name id, or in one nested in it.
    pub fn is_in_named(&self, index: ObjectIndex, state: NameId) -> bool {
        let node = self.node(index);
        match self.pool(index) {
            Some(pool) => pool
                .graph
                .outwards(node.entered_state())
                .any(|own| pool.states.ids[usize::from(own.0)] == state),
            None => !state.is_none() && node.prop_state() == state,
        }
    }

    /// What a `par` in a command of `asker` means in a group: a body parameter that gives way to vars is meant only
    /// if no member has that var.
    pub fn meaning_in(&self, asker: ObjectIndex, group: Group, par: Par) -> Par {
        let (Par::Foreign(listed), Some(own)) = (par, self.pool(asker)) else { return par };
        let Some(param) = Param::named(own.graph.names[usize::from(listed)]) else { return par };
        if self.has_var(group, own.listed.ids[usize::from(listed)]) { par } else { Par::Body(param) }
    }

    /// Whether any of a group has a var of this name.
    pub fn has_var(&self, group: Group, name: NameId) -> bool {
        let has_it = |pool: &Pool| pool.var_names.position(name).is_some();
        self.pools.iter().any(has_it)
            && self.members_of(group).any(|member| self.pool(member).is_some_and(has_it))
    }

    /// What a `par` that `meaning_in` gave means for `target`.
    pub fn resolve(&self, asker: ObjectIndex, target: ObjectIndex, par: Par) -> Result<Par, FaultCause> {
        let Par::Foreign(listed) = par else { return Ok(par) };
        let name = Name::Listed(listed);
        let var = self.pool(target).and_then(|pool| pool.var_names.position(self.name_id(asker, name)));
        var.map(Par::Var).ok_or_else(|| FaultCause::NoParam(self.name_text(asker, name)))
    }

    pub fn nobody(&self, index: ObjectIndex, obj: Obj<'_>) -> FaultCause {
        let prefix = if obj.inner { "./" } else { "" };
        FaultCause::NoObject(alloc::format!("{prefix}{}", self.name_text(index, obj.name)))
    }

    /// What a `var` reads.
    pub fn read_first(&self, index: ObjectIndex, obj: Obj<'_>, par: Par) -> Result<f32, FaultCause> {
        let group = self.group(index, obj);
        let first = self.members_of(group).next().ok_or_else(|| self.nobody(index, obj))?;
        Ok(self.read(first, self.resolve(index, first, self.meaning_in(index, group, par))?))
    }
}
