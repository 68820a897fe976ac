//! Finds the objects that an `obj` means.

use super::Scene;
use super::groups::{Key, WHOLE_STAGE};
use crate::FaultCause;
use crate::slab::NIL;
use crate::value::{Name, Obj, Par};
use alloc::string::String;

/// The objects of one name in the nearest scope that has any.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Group {
    pub key: Key,
    /// The scope's own object, if it has the name too.
    pub head: Option<u32>,
}

impl Scene {
    /// The id of a name that a command of this object uses; `NIL` if nothing on the stage has it.
    #[inline]
    pub fn name_id(&self, index: u32, name: Name<'_>) -> u32 {
        match name {
            Name::Listed(listed) => {
                self.troupe(index).map_or(NIL, |troupe| troupe.listed.ids[usize::from(listed)])
            }
            Name::Computed(text) => self.names.find(text),
        }
    }

    /// Like `name_id`, with a reference that the caller must release.
    pub fn retain_name(&mut self, index: u32, name: Name<'_>) -> u32 {
        match name {
            Name::Listed(_) => self.names.retain(self.name_id(index, name)),
            Name::Computed(text) => self.names.intern(text),
        }
    }

    pub fn name_text(&self, index: u32, name: Name<'_>) -> String {
        match name {
            Name::Listed(_) => self.names.text(self.name_id(index, name)).unwrap_or_default().into(),
            Name::Computed(text) => text.into(),
        }
    }

    /// What `obj` means to this object. With nobody, it is the widest scope that was searched.
    pub fn group(&self, index: u32, obj: Obj<'_>) -> Group {
        let name = self.name_id(index, obj.name);
        let own = Key::new(name, index);
        let whole = Group { key: Key::new(name, WHOLE_STAGE), head: None };
        if name == NIL {
            return whole;
        }
        if obj.inner || (self.node(index).first_child != NIL && self.members.contains(own)) {
            return Group { key: own, head: None };
        }
        let around = self.lineage(self.node(index).parent).map(|scope| Group {
            key: Key::new(name, scope),
            head: (self.node(scope).name == name).then_some(scope),
        });
        around
            .into_iter()
            .find(|group| group.head.is_some() || self.members.contains(group.key))
            .unwrap_or(whole)
    }

    /// In spawn order.
    pub fn members_of(&self, group: Group) -> impl Iterator<Item = u32> + Clone {
        group.head.into_iter().chain(self.members.iter(group.key))
    }

    pub fn named(&self, index: u32, obj: Obj<'_>) -> impl Iterator<Item = u32> + Clone + use<'_> {
        self.members_of(self.group(index, obj))
    }

    /// Every object of this name, in spawn order.
    pub fn find(&self, name: &str) -> impl Iterator<Item = u32> + use<'_> {
        self.members.iter(Key::new(self.names.find(name), WHOLE_STAGE))
    }

    /// Whether an object is in the state with this name id, or in one nested in it.
    pub fn is_in_named(&self, index: u32, state: u32) -> bool {
        let node = self.node(index);
        match self.troupe(index) {
            Some(troupe) => troupe
                .graph
                .outwards(node.entered_state())
                .any(|own| troupe.states.ids[usize::from(own)] == state),
            None => state != NIL && node.slot == state,
        }
    }

    /// What a `par` in a command of `asker` means for `target`.
    pub fn resolve(&self, asker: u32, target: u32, par: Par) -> Result<Par, FaultCause> {
        let Par::Foreign(listed) = par else { return Ok(par) };
        let name = Name::Listed(listed);
        let var = self.troupe(target).and_then(|troupe| troupe.var_names.position(self.name_id(asker, name)));
        var.map(Par::Var).ok_or_else(|| FaultCause::NoParam(self.name_text(asker, name)))
    }

    pub fn nobody(&self, index: u32, obj: Obj<'_>) -> FaultCause {
        let prefix = if obj.inner { "./" } else { "" };
        FaultCause::NoObject(alloc::format!("{prefix}{}", self.name_text(index, obj.name)))
    }

    /// What a `var` reads.
    pub fn read_first(&self, index: u32, obj: Obj<'_>, par: Par) -> Result<f32, FaultCause> {
        let first = self.named(index, obj).next().ok_or_else(|| self.nobody(index, obj))?;
        Ok(self.read(first, self.resolve(index, first, par)?))
    }

    /// Lists a named object in each scope around it.
    pub fn file(&mut self, index: u32) {
        let name = self.node(index).name;
        if name == NIL {
            return;
        }
        let (mut scope, mut is_first) = (index, false);
        while scope != WHOLE_STAGE {
            scope = self.node(scope).parent;
            is_first |=
                self.members.join(Key::new(name, scope), index, &mut self.nodes[index as usize].memberships);
        }
        self.note_member(index, true, is_first);
        self.collisions.grids.note_moved(index);
    }

    pub fn unfile(&mut self, index: u32) {
        if self.node(index).memberships != NIL {
            let was_last = self.members.leave(&mut self.nodes[index as usize].memberships);
            self.note_member(index, false, was_last);
        }
    }
}
