//! The witness of one step: it notes what happens, and decides the rolls.

use kareta::explore::{self, Question, Roll, Sighting, Witness};
use kareta::graph::StateId;
use kareta::{Graph, ObjectId, Stage};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::{any::Any, time::Duration};

/// How often one command's roll is steered in one step. A command that rolls until it wins would else never end.
pub const MOST_ROLLS: usize = 12;

#[derive(Debug)]
pub enum Event {
    Entry {
        object: ObjectId,
        name: Option<String>,
        graph: &'static Graph,
        from: Option<StateId>,
        to: StateId,
    },
    Roll(Roll, bool),
}

/// Its notes are boxed, so that lending them to a stage for each tick costs nothing.
#[derive(Default)]
pub struct Log(Option<Box<Notes>>);

#[derive(Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "they have nothing to do with each other")]
pub struct Notes {
    /// The way of each roll. It grows by `false` when it runs out.
    luck: Vec<bool>,
    rolls: Vec<Roll>,
    /// Sorted.
    ignored: Vec<ObjectId>,
    pub events: Vec<Event>,
    /// Entries are to have their objects' names.
    pub takes_names: bool,
    /// The objects that have run or been sent anything, sorted.
    touched: Vec<ObjectId>,
    /// Something was done to a whole family.
    pub is_sweeping: bool,
    /// The objects in which an input has fired.
    pub prompted: Vec<ObjectId>,
    /// The first moment at which something happened to an object that counts, other than that its time was up.
    pub stirred_at: Option<Duration>,
    /// A bit for each `Question`.
    asked: AtomicU8,
    pub has_skipped_repeats: bool,
    pub has_skipped_ignored: bool,
}

impl Log {
    /// Witnesses what `tick` does to a stage.
    pub fn watch<H, T>(&mut self, stage: &mut Stage<H>, tick: impl FnOnce(&mut Stage<H>) -> T) -> T {
        explore::seat(stage, Some(self.0.take().unwrap_or_default()));
        let outcome = tick(stage);
        self.0 = explore::seat(stage, None).and_then(|witness| (witness as Box<dyn Any>).downcast().ok());
        outcome
    }
}

impl Deref for Log {
    type Target = Notes;

    fn deref(&self) -> &Notes {
        self.0.as_ref().expect("a log is begun before it is read")
    }
}

impl DerefMut for Log {
    fn deref_mut(&mut self) -> &mut Notes {
        self.0.get_or_insert_default()
    }
}

impl Notes {
    pub fn begin(&mut self, luck: &[bool], ignored: &[ObjectId]) {
        luck.clone_into(&mut self.luck);
        ignored.clone_into(&mut self.ignored);
        self.rolls.clear();
        self.events.clear();
        self.touched.clear();
        self.prompted.clear();
        (self.is_sweeping, self.stirred_at) = (false, None);
    }

    /// The way that each roll went.
    pub fn luck(&self) -> &[bool] {
        &self.luck[..self.rolls.len()]
    }

    /// Turns `luck` into the next that has not been tried. Returns whether there is one.
    pub fn next_luck(&self, luck: &mut Vec<bool>) -> bool {
        let Some(last) = self.luck().iter().rposition(|&way| !way) else { return false };
        self.luck[..last].clone_into(luck);
        luck.push(true);
        true
    }

    pub fn has_touched(&self, object: ObjectId) -> bool {
        self.touched.binary_search(&object).is_ok()
    }

    /// What the user's Rust has asked since the last call.
    pub fn take_questions(&mut self) -> Questions {
        Questions(std::mem::take(self.asked.get_mut()))
    }

    fn is_ignored(&self, object: ObjectId) -> bool {
        self.ignored.binary_search(&object).is_ok()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Questions(u8);

impl Questions {
    pub fn has(self, question: Question) -> bool {
        self.0 >> question as u8 & 1 != 0
    }

    pub fn add(&mut self, more: Self) {
        self.0 |= more.0;
    }
}

impl Witness for Notes {
    fn see(&mut self, at: Duration, sighting: Sighting<'_>) {
        let (object, stirs) = match sighting {
            Sighting::Turn { object, is_prompted } => {
                if is_prompted && self.prompted.last() != Some(&object) {
                    self.prompted.push(object);
                }
                (object, is_prompted)
            }
            Sighting::Delivery { object, is_for_family } => {
                self.is_sweeping |= is_for_family;
                (object, true)
            }
            Sighting::Entry { object, name, graph, from, to } => {
                let name = name.filter(|_| self.takes_names).map(String::from);
                self.events.push(Event::Entry { object, name, graph, from, to });
                (object, true)
            }
        };
        if let Err(place) = self.touched.binary_search(&object) {
            self.touched.insert(place, object);
        }
        if stirs && !self.is_ignored(object) {
            self.stirred_at.get_or_insert(at);
        }
    }

    fn hear(&self, question: Question) {
        self.asked.fetch_or(1 << question as u8, Relaxed);
    }

    fn steer(&mut self, roll: Roll) -> Option<bool> {
        if roll.graph.commands[usize::from(roll.command.0)].idles.is_some() {
            return None;
        }
        if self.is_ignored(roll.object) {
            self.has_skipped_ignored = true;
            return None;
        }
        let is_same = |other: &&Roll| (other.object, other.command) == (roll.object, roll.command);
        if self.rolls.iter().filter(is_same).count() == MOST_ROLLS {
            self.has_skipped_repeats = true;
            return None;
        }
        if self.luck.len() == self.rolls.len() {
            self.luck.push(false);
        }
        let way = self.luck[self.rolls.len()];
        self.rolls.push(roll);
        self.events.push(Event::Roll(roll, way));
        Some(way)
    }
}
