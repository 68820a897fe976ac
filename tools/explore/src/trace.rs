//! One way through a scene.

use crate::Playback;
use crate::log::Log;
use crate::step::{Hands, Play, World};
use crate::story::{self, Ending, Story};
use kareta::{Faults, Host, Stage};
use std::{fmt, rc::Rc};

/// The player's moves, with the waits and the chances between them. It prints as steps that a designer can follow,
/// each with what it caused.
pub struct Trace<H = ()> {
    pub(crate) hands: Rc<Hands<H>>,
    pub(crate) plays: Rc<[Play]>,
    pub(crate) story: Rc<Story>,
}

impl<H: Host> Trace<H> {
    pub(crate) fn new(hands: Rc<Hands<H>>, plays: Vec<Play>, start: &World<H>, ending: &Ending) -> Self
    where
        H: Clone,
    {
        let story = story::tell(&hands, &plays, start, ending);
        Self { hands, plays: plays.into(), story: story.into() }
    }

    /// Plays all of it at once, on a stage and a host like those that the search was given.
    ///
    /// # Errors
    /// The first faults that a tick had. The rest of the trace was still played.
    pub fn replay(&self, stage: &mut Stage<H>, host: &mut H) -> Result<(), Faults> {
        let mut log = Log::default();
        self.plays.iter().map(|play| self.hands.make(play, stage, host, &mut log)).fold(Ok(()), Result::and)
    }

    /// Plays it frame by frame, to be watched.
    #[must_use]
    pub fn playback(&self) -> Playback<H> {
        Playback::new(self.clone())
    }
}

impl<H> Trace<H> {
    /// The number of the player's moves. Waits are not counted.
    #[must_use]
    pub fn len(&self) -> usize {
        self.plays.iter().filter(|play| play.step.is_move()).count()
    }

    /// Whether the player does nothing but wait.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<H> Clone for Trace<H> {
    fn clone(&self) -> Self {
        Self { hands: self.hands.clone(), plays: self.plays.clone(), story: self.story.clone() }
    }
}

impl<H> fmt::Display for Trace<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.story.text)
    }
}

/// The same as `Display`, so that a failed assertion reads well.
impl<H> fmt::Debug for Trace<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.story.text)
    }
}
