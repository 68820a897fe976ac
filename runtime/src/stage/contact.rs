//! Finds the next turn on a stage whose objects have `hit` or `part`.

use super::Stage;
use super::handover::next_turn;
use super::runner::Job;
use crate::Host;
use crate::scene::ObjectIndex;
use crate::time::Time;

impl<H: Host> Stage<H> {
    /// The next deadline or contact up to `end`, and whether it is a contact. It may move the clock towards that.
    ///
    /// The contacts of a moment come after its deadlines, so each is judged once all else has settled.
    #[inline(never)]
    pub(super) fn next_turn_or_contact(&mut self, end: Time) -> (Option<(Time, ObjectIndex)>, bool) {
        let Self { scene, runners, .. } = self;
        let mut stop = scene.now();
        loop {
            let next = next_turn(scene, runners, stop.min(end));
            if next.is_some() || stop > end {
                return (next, false);
            }
            scene.advance_to(stop);
            stop = scene.forecast(end);
            if stop == scene.now() {
                return (scene.take_contact().map(|index| (stop, index)), true);
            }
        }
    }

    /// Does a contact's task, and those that it hands on.
    #[inline(never)]
    pub(super) fn meet(&mut self, host: &mut H, index: ObjectIndex) {
        let mut next = Some(index);
        while let Some(index) = next {
            self.run(host, index, Job::Meet);
            next = self.scene.next_task();
        }
    }
}
