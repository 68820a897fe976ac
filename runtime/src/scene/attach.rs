//! Moves an object with its descendants to another parent, in each part that knows of the tree.

use super::groups::KeyMap;
use super::{Action, Grab, ObjectIndex, Scene};
use crate::FaultCause;
use crate::body::SpaceChange;
use alloc::vec::Vec;

impl Scene {
    /// For an object that is not paused; `parent` is `NONE` for the stage. The caller gives the object a turn, unless
    /// it is in one.
    pub fn attach(&mut self, index: ObjectIndex, parent: ObjectIndex) -> Result<(), FaultCause> {
        self.tree.check_move(index, parent)?;
        let old_parent = self.node(index).parent();
        let [old, new] = [old_parent, parent].map(|space| self.layout().own_to_stage(space));
        let change = SpaceChange::new(old, new).ok_or(FaultCause::FlatParent)?;
        if parent == old_parent {
            return Ok(());
        }
        self.carry(index, change);
        self.regroup(index, parent);
        self.update_clocks(index);
        self.end_hidden_presses();
        if parent.some().is_some_and(|parent| self.is_paused(parent)) {
            self.post_to(self.id(index), None, Action::PauseWithParent);
        }
        Ok(())
    }

    /// Rewrites an object's body, and its hold, for another space.
    fn carry(&mut self, index: ObjectIndex, change: SpaceChange) {
        self.anchor(index);
        self.body_mut(index).carry(change);
        let id = self.id(index);
        if let Some((Grab { object, pointer }, _)) = self.pointer.hold_of(|| id) {
            self.pointer
                .set_grab(id, Some(Grab { object: change.point(object), pointer: change.point(pointer) }));
        }
    }

    /// Changes the parent, and with it the groups that the family is in and the ones that its guards mean.
    fn regroup(&mut self, root: ObjectIndex, parent: ObjectIndex) {
        let old_parent = self.node(root).parent();
        let scopes_only_of = |one: ObjectIndex, other: ObjectIndex| -> Vec<ObjectIndex> {
            self.tree.lineage(one).take_while(|&scope| !self.tree.is_within(other, scope)).collect()
        };
        let (left, joined) = (scopes_only_of(old_parent, parent), scopes_only_of(parent, old_parent));
        let mut family = core::mem::take(&mut self.spare.receivers);
        self.tree.collect_family(root, &mut family);
        for &index in &family {
            if !self.node(index).name().is_none() {
                let was_last = self.groups.leave_scopes(&mut self.tree, index, &left);
                self.note_member(index, false, was_last);
                if was_last {
                    self.note_rescoped(index);
                }
            }
        }
        self.tree.set_parent(root, parent);
        let mut hints = KeyMap::default();
        for &index in family.iter().rev() {
            if !self.node(index).name().is_none() {
                let is_first = self.groups.join_scopes(&mut self.tree, index, &joined, &mut hints);
                self.note_member(index, true, is_first);
                if is_first {
                    self.note_rescoped(index);
                }
                self.space.note_regrouped(index);
            }
            if !self.node(index).watches.is_none() && !self.is_paused(index) {
                self.rouse(index);
            }
        }
        self.spare.receivers = family;
    }
}
