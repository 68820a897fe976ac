//! Lets time pass, until just after the next moment at which a command finishes or fires.

use crate::player::{Origin, Player, Taken};
use crate::step::{Beat, FRAME, Step, World};
use kareta::explore::{Outlook, Question};
use kareta::{Host, Stage};
use std::{fmt::Debug, time::Duration};

fn until_sample<H>(stage: &Stage<H>) -> Duration {
    let Some(period) = stage.sampling() else { return FRAME };
    let since = u64::try_from(stage.now().as_nanos() % period.as_nanos()).unwrap_or_default();
    period.saturating_sub(Duration::from_nanos(since))
}

impl<H: Host + Clone + Debug> Player<'_, H> {
    /// `None` if there is no such moment.
    pub(crate) fn wait(&mut self, origin: &Origin<'_, H>, outlook: Outlook) -> Option<Taken> {
        let (start, has_period) = (origin.world.stage.now(), origin.world.stage.sampling().is_some());
        let longest = outlook.next.unwrap_or(self.rules.patience);
        let (mut frames, mut length, mut is_sampling) = (0, Duration::ZERO, outlook.is_sampled);
        let mut is_moving = outlook.is_moving;
        loop {
            let (World { stage, host }, left) = (&mut self.world, longest.saturating_sub(length));
            let tick = if is_sampling { until_sample(stage).min(left) } else { left };
            let has_fault = self.hands.beat(Beat::Time(tick), stage, host, &mut self.log).is_err();
            let ends_first_frame = length < FRAME && length + tick >= FRAME;
            length += tick;
            frames += u32::from(is_sampling && !has_period);
            let (step, asked) = (Step::Wait { frames, length }, self.caveats.hear(&mut self.log));
            match self.log.stirred_at.take().map(|at| at.saturating_sub(start)) {
                Some(sooner) if sooner < length => {
                    let luck = self.log.luck().to_vec();
                    self.go_back(origin, &luck);
                    return Some(self.take(Step::Wait { frames, length: sooner }));
                }
                // Rust that watches the clock may fire in vain for a long time.
                Some(_) if asked.has(Question::Clock) && !has_fault && self.is_still_at(origin, step) => {}
                Some(_) => return Some(Taken { step, has_fault }),
                None => {}
            }
            if has_fault || Some(length) == outlook.next {
                return Some(Taken { step, has_fault });
            }
            if length == longest {
                self.caveats.has_lost_patience = true;
                return (!is_moving).then_some(Taken { step, has_fault });
            }
            // A `phys` may be at rest.
            is_moving = is_moving && !(ends_first_frame && self.is_still_at(origin, step));
            // Otherwise each further sample would find what this one found.
            is_sampling = is_moving
                || outlook.has_ignored_deadline
                || asked.has(Question::Clock)
                || asked.has(Question::Dt);
            if !is_sampling && outlook.next.is_none() {
                return None;
            }
        }
    }

    fn is_still_at(&mut self, origin: &Origin<'_, H>, step: Step) -> bool {
        self.log.luck().is_empty() && self.print(origin, step).0.hash == origin.hash
    }
}
