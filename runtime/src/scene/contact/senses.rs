//! What an object's current `hit` and `part` commands look for, and what they remember.

use crate::ObjectId;
use crate::graph::CommandId;
use crate::scene::NameId;
use crate::time::{NEVER, Time};
use alloc::vec::Vec;
use core::ops::Range;
use glam::DVec2;

/// What an object can meet. They sort as the contacts of one moment are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Other {
    /// With its place in spawn order. It may have been despawned.
    Object(u64, ObjectId),
    /// Which of `x1`, `x2`, `y1` and `y2` it is, and the bits of its value.
    Bound(u8, u32),
}

impl Other {
    pub fn id(self) -> Option<ObjectId> {
        if let Self::Object(_, id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sought {
    /// The sensor holds a reference to the name.
    Group {
        name: NameId,
        inner: bool,
    },
    Bound(Other),
}

/// `rm` and `ro`.
pub type Form = [f32; 2];

/// One command's `obj`, or one of its bounds.
#[derive(Clone, Copy, Debug)]
pub struct Sensor {
    pub command: CommandId,
    pub is_part: bool,
    pub sought: Sought,
    pub form: Form,
    pub bounce: Option<f32>,
    /// Only while a contact is handled: when it would overlap what it closes on.
    pub entering: Option<Time>,
}

impl Sensor {
    /// The bounds of one command share its touches, so each must keep to its own.
    pub fn concerns(&self, other: Other) -> bool {
        match self.sought {
            Sought::Bound(bound) => bound == other,
            Sought::Group { .. } => matches!(other, Other::Object(..)),
        }
    }

    pub fn name(&self) -> Option<NameId> {
        if let Sought::Group { name, .. } = self.sought { Some(name) } else { None }
    }
}

/// What a command remembers of something that it is not clear of.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub other: Other,
    pub command: CommandId,
    /// It is not looked at before this.
    pub from: Time,
    /// For a command that bounces, and only grazes the other: how deep they may overlap.
    pub graze: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Rest {
    pub other: Other,
    /// What the other is called, to compare with once it is gone. The rest holds no reference to it.
    pub name: NameId,
    pub normal: DVec2,
    /// The distance that it keeps.
    pub gap: f64,
}

/// The latest bounces, which have come within a millisecond, and the stops that have followed them.
#[derive(Clone, Copy, Debug)]
pub struct Wedge {
    /// The first bounce or, once it is wedged, the last stop.
    pub since: Time,
    pub bounces: u32,
    /// The first one's normal, or `None` once their normals are not all along one line.
    pub line: Option<DVec2>,
}

impl Wedge {
    pub const LENGTH: Time = 1_000_000;
    pub const BOUNCES: u32 = 16;
    /// After this many, it enters an object that bounces too, as in a heap.
    pub const JOSTLED: u32 = 64;
    /// After this many, it is pulled too hard to be kept out of anything.
    pub const HOPELESS: u32 = 256;
}

/// What `cx.normal()` and `cx.impact()` give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact {
    pub normal: DVec2,
    pub speed: f64,
}

/// A bounce whose guards have held.
#[derive(Clone, Copy, Debug)]
pub struct Bounce {
    pub command: CommandId,
    pub other: Other,
    pub impact: Impact,
    /// The command's `bounce`.
    pub spring: f32,
    /// What it adds to the velocity, on the stage.
    pub change: DVec2,
}

/// What an object is to do about its contacts, in a turn. They sort as they are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// Find out what it rests on now.
    Review,
    Meet(Other),
    /// Say whether it bounces off an object that has bounced off it.
    Answer,
    /// Make the bounce that has been decided.
    Rebound,
}

#[derive(Debug)]
pub struct Senses {
    /// Any of the machine's `hit` or `part` commands. Its probe leads to the code for contacts.
    pub door: CommandId,
    /// In the order that they are tried.
    pub sensors: Vec<Sensor>,
    /// Sorted by the other, then by the command.
    pub touches: Vec<Touch>,
    pub rests: Vec<Rest>,
    pub wedge: Option<Wedge>,
    /// What it last bounced off alone, and when, until that is seen to have turned it back. It enters otherwise.
    pub last_bounce: Option<(Other, Time)>,
    /// For an actor: something has changed, so its bounds are to be looked at.
    pub is_stirred: bool,
    pub passing: Passing,
}

clone_reusing_memory!(Senses { door, sensors, touches, rests, wedge, last_bounce, is_stirred, passing });

/// What a save need not hold, since it lasts only for an instant or can be worked out again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passing {
    pub felt: Impact,
    /// What it has just bounced off, and may come to rest on.
    pub landing: Option<(Other, DVec2)>,
    /// Its own velocity on the stage after that bounce, unless it was wedged.
    pub rebound: Option<DVec2>,
    /// For `Task::Answer` and `Task::Rebound`.
    pub bounce: Option<Bounce>,
    /// When it last parted from something, until it next meets something.
    pub parted: Option<Time>,
    pub last_met: Option<(Other, Time)>,
    /// What a runaway has met twice running. That is the end of it for this instant.
    pub spent: Option<(Other, Time)>,
    /// An instant, and how often its rests have been reviewed in it.
    pub reviews: (Time, u32),
    /// For an actor: its rests have been reviewed since it was last stirred.
    pub is_reviewed: bool,
    /// For an actor: its next task or, without one, how far it has searched.
    pub next: (Time, Option<Task>),
}

impl Senses {
    pub fn new(door: CommandId) -> Self {
        let (sensors, touches, rests) = Default::default();
        let passing = Passing::default();
        Self { door, sensors, touches, rests, wedge: None, last_bounce: None, is_stirred: false, passing }
    }

    /// Like `new`, in the same memory. It has no sensors left.
    pub(super) fn reset(&mut self, door: CommandId) {
        self.touches.clear();
        self.rests.clear();
        (self.door, self.wedge, self.last_bounce, self.passing) = (door, None, None, Passing::default());
    }

    pub fn stir(&mut self) {
        (self.is_stirred, self.passing.is_reviewed) = (true, false);
    }

    /// When an actor next needs a turn.
    pub fn due(&self) -> Time {
        if self.sensors.is_empty() { NEVER } else { self.passing.next.0 }
    }

    /// Adds a sensor of the state with these commands. An inner state's come later in the graph, and are tried first.
    pub fn add(&mut self, sensor: Sensor, state: &Range<u16>) {
        if self.sensors.is_empty() {
            self.sensors.reserve_exact(1);
        }
        let is_earlier = |it: u16| it >= state.end || (state.start..=sensor.command.0).contains(&it);
        let place = self.sensors.iter().take_while(|older| is_earlier(older.command.0)).count();
        self.sensors.insert(place, sensor);
    }

    /// Forgets these commands, and returns their sensors.
    pub fn forget(&mut self, commands: &Range<u16>) -> impl Iterator<Item = Sensor> {
        self.touches.retain(|touch| !commands.contains(&touch.command.0));
        self.sensors.extract_if(.., |sensor| commands.contains(&sensor.command.0))
    }

    fn find(&self, other: Other, command: CommandId) -> Result<usize, usize> {
        self.touches.binary_search_by_key(&(other, command), |touch| (touch.other, touch.command))
    }

    pub fn touch(&self, other: Other, command: CommandId) -> Option<Touch> {
        self.find(other, command).ok().map(|place| self.touches[place])
    }

    pub fn set_touch(&mut self, touch: Touch) {
        match self.find(touch.other, touch.command) {
            Ok(place) => self.touches[place] = touch,
            Err(place) => self.touches.insert(place, touch),
        }
    }

    pub(super) fn clear_touch(&mut self, other: Other, command: CommandId) {
        if let Ok(place) = self.find(other, command) {
            self.touches.remove(place);
        }
    }

    pub(super) fn rest_on(&self, other: Other) -> Option<&Rest> {
        self.rests.iter().find(|rest| rest.other == other)
    }

    /// Its bounds, and whatever it touches or rests on, perhaps more than once.
    pub(super) fn known(&self) -> impl Iterator<Item = Other> {
        let bounds = self.sensors.iter().filter_map(|sensor| match sensor.sought {
            Sought::Bound(bound) => Some(bound),
            Sought::Group { .. } => None,
        });
        bounds
            .chain(self.touches.iter().map(|touch| touch.other))
            .chain(self.rests.iter().map(|rest| rest.other))
    }

    /// The bounces that still count towards being wedged.
    pub fn wedge_at(&self, now: Time) -> Option<Wedge> {
        self.wedge.filter(|wedge| now - wedge.since < Wedge::LENGTH)
    }

    pub fn is_wedged(&self, now: Time) -> bool {
        self.wedge_at(now).is_some_and(|wedge| wedge.bounces > Wedge::BOUNCES)
    }

    /// Counts a bounce. If the object is wedged instead, returns the line that it is wedged along, if it has one.
    pub fn count_bounce(&mut self, now: Time, normal: DVec2) -> Result<(), Option<DVec2>> {
        let old = self.wedge_at(now).unwrap_or(Wedge { since: now, bounces: 0, line: Some(normal) });
        let line = old.line.filter(|line| line.perp_dot(normal).abs() < 1e-6);
        let since = if old.bounces < Wedge::BOUNCES { old.since } else { now };
        self.wedge = Some(Wedge { since, bounces: (old.bounces + 1).min(Wedge::HOPELESS), line });
        if old.bounces < Wedge::BOUNCES { Ok(()) } else { Err(line) }
    }
}
