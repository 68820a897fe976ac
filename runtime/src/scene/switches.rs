//! What follows from a write to `visible`, `block` or `rate`, for the object and its descendants.

use super::{Action, ObjectIndex, Scene};
use crate::body::Param;
use alloc::vec::Vec;

impl Scene {
    /// Like a plain write, for values of which some `affects_scene`. The caller gives the object a turn, unless it
    /// is in one or has not entered a state.
    #[cold]
    pub fn write_switches(&mut self, index: ObjectIndex, values: &[(Param, f32)]) {
        let rate = self.tree.details(index).rate;
        self.body_mut(index).write(values);
        self.tree.note_switches(index);
        if self.tree.details(index).rate != rate {
            self.update_clocks(index);
        }
        self.end_hidden_presses();
    }

    /// Must follow a change to an object's rate or ancestors. Its own deadline is left to the caller.
    pub fn update_clocks(&mut self, root: ObjectIndex) {
        if !self.tree.has_rates() {
            return;
        }
        let mut changed = core::mem::take(&mut self.spare.receivers);
        changed.clear();
        self.tree.update_clocks(root, self.now, &mut |index| changed.push(index));
        for &index in &changed {
            if index != root && self.node(index).has_entered() && !self.is_paused(index) {
                // Its turn gives it its deadline again.
                self.rouse(index);
            }
        }
        self.spare.receivers = changed;
    }

    /// A hidden object ignores the pointer, so its press must end.
    pub(super) fn end_hidden_presses(&mut self) {
        let pressed = self.pointer.presses().map(|press| press.object);
        let hidden: Vec<_> = pressed
            .filter(|&object| self.index(object).is_some_and(|index| !self.tree.is_visible(index)))
            .collect();
        hidden.into_iter().for_each(|object| self.post_to(object, None, Action::EndPress));
    }
}
