//! Finds the objects that an `obj` means.

use super::{Group, NameId, ObjectIndex, Scene};
use crate::FaultCause;
use crate::operand::{Name, Obj, Par};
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

    /// What a `par` in a command of `asker` means for `target`.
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
        let first = self.named(index, obj).next().ok_or_else(|| self.nobody(index, obj))?;
        Ok(self.read(first, self.resolve(index, first, par)?))
    }
}
