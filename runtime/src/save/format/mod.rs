//! Version 2 of the save format, which docs/save-format.md describes.
//!
//! Binary formats store fields and variants by position, and every field is always written. So a new kind of entry
//! is a variant at the end of its enum, and a new field needs a new version. An `added` block has the fields that
//! version 1 lacks, each with its value in such a save.
//!
//! TOML has no null: an `Option` must be a struct's field, and elsewhere is a [`Maybe`]. A float or a 64-bit number
//! is an [`Exact`].

use super::exact::Exact;
use crate::ObjectId;
use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};
use serde::{Deserialize, Serialize};

pub use super::senses::format::Senses;

pub const VERSION: u32 = 2;

pub type Text = Cow<'static, str>;
pub type Real = Exact<f32>;
pub type Pair = [Real; 2];
/// Nanoseconds on the driver's clock or, within an object that has a [`Clock`], on that.
pub type Moment = Exact<u64>;
/// Hashes of a command's values, and of its `vx` and `vy` alone.
pub type Digest = [u32; 3];

/// An `Option` in a list, a map or a variant. As a field it can be left out by a format that has no null.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maybe<T> {
    pub some: Option<T>,
}

impl<T> From<Option<T>> for Maybe<T> {
    fn from(some: Option<T>) -> Self {
        Self { some }
    }
}

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        $item
    )*};
}

macro_rules! structs {
    ($(
        $(#[$doc:meta])*
        pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $type:ty,)* }
        $(added { $($(#[$added_doc:meta])* pub $added:ident: $added_type:ty = $in_version_1:expr,)* })?
    )*) => {$(
        data! {
            $(#[$doc])*
            pub struct $name {
                $($(#[$field_doc])* pub $field: $type,)*
                $($($(#[$added_doc])* pub $added: $added_type,)*)?
            }
        }

        impl $name {
            #[allow(dead_code, clippy::too_many_arguments, reason = "one for each struct, with each field")]
            pub(in crate::save) fn from_version_1($($field: $type),*) -> Self {
                $($(let $added = $in_version_1;)*)?
                Self { $($field,)* $($($added,)*)? }
            }
        }
    )*};
}

mod input;
mod motion;

pub use input::*;
pub use motion::*;

structs! {
    pub struct Stage {
        pub now: Moment,
        pub speed: Real,
        /// Nanoseconds that the speed has left over, in units of 2^-32.
        pub carry: u32,
        pub seed: Exact<u64>,
        pub spawned: Exact<u64>,
        /// Each listed machine that has been spawned at some time, sorted.
        pub machines: Vec<Text>,
        /// In spawn order.
        pub objects: Vec<Object>,
        /// The ids of future objects, the next one last.
        pub vacant: Vec<ObjectId>,
        pub pictures: BTreeMap<Text, Maybe<Picture>>,
        pub screens: Screens,
        pub music: Option<Sound>,
        pub loops: Vec<Sound>,
        pub pointer: Option<Pair>,
        pub press: Option<Press>,
        pub calls: Vec<Call>,
        pub faults: Faults,
    } added {
        /// The period, in nanoseconds.
        pub sampling: Option<Exact<u64>> = None,
        pub touch: Option<Touch> = None,
        /// Sorted. The objects of number 0 have the machine `script 0`.
        pub scripts: Vec<Script> = Vec::new(),
        /// The objects that have been added since the last tick, if any command looks for contacts.
        pub stirred: Vec<ObjectId> = Vec::new(),
    }

    pub struct Actor {
        pub now: Moment,
        pub stream: Exact<u64>,
        pub body: Body,
        pub picture: Option<Picture>,
        pub machine: Machine,
        pub faults: Faults,
    } added {
        /// The period, in nanoseconds.
        pub sampling: Option<Exact<u64>> = None,
        pub retunes: Vec<Retune> = Vec::new(),
        pub senses: Option<Senses> = None,
        /// It has been written to since its bounds were last looked at.
        pub stirred: bool = false,
    }

    pub struct Object {
        pub id: ObjectId,
        pub place: Exact<u64>,
        pub name: Option<Text>,
        pub parent: Option<ObjectId>,
        pub stream: Exact<u64>,
        pub body: Body,
        pub role: Role,
        pub pause: Option<Pause>,
    } added {
        pub senses: Option<Senses> = None,
    }

    pub struct Pause {
        pub since: Moment,
        pub held: Vec<Delivery>,
    }

    pub struct Body {
        /// As of the save, and only those that are not at their default.
        pub params: BTreeMap<Text, Real>,
        pub res: Option<Text>,
        pub traits: Vec<Trait>,
    }

    /// An object's own, once a `rate` has reached it.
    pub struct Clock {
        /// On the driver's clock, the last change of rate.
        pub since: Moment,
        /// Its own time then.
        pub reading: Moment,
        pub rate: Exact<f64>,
    }

    pub struct Frames {
        pub start: Moment,
        pub ft: Exact<u64>,
        pub c: u32,
        pub c1: u32,
        pub c2: Option<u32>,
        /// `None` is for ever.
        pub repeats: Option<u32>,
    }

    pub struct Picture {
        pub size: Pair,
        pub frames: u32,
    }

    pub struct Machine {
        pub name: Text,
        /// The outermost first.
        pub states: Vec<State>,
        /// The state that it has yet to enter.
        pub entering: Option<Text>,
        /// The child that each state was last left in.
        pub history: BTreeMap<Text, Text>,
        /// Only those that are not 0.
        pub vars: BTreeMap<Text, Real>,
    } added {
        /// An edit of the machine has caused the entry that is to come.
        pub restarting: bool = false,
        /// The `draw` whose animation loops for ever, with its digest.
        pub looping: Option<(Place, Digest)> = None,
    }

    /// One command of a machine.
    pub struct Place {
        pub state: Text,
        pub kind: Text,
        pub number: u16,
    }

    /// A command with no end that a patch has changed, and that is to begin again.
    pub struct Retune {
        pub command: Place,
        /// Whether `vx` and `vy` stay as they are.
        pub kept: [bool; 2],
    }

    pub struct Script {
        pub name: Text,
        pub text: Text,
    }

    pub struct State {
        pub name: Text,
        pub fingerprint: Exact<u64>,
        /// Only where a command can ask for it.
        pub entered: Option<Moment>,
        /// It has had its `over` since the pointer came.
        pub greeted: bool,
        pub commands: Vec<Command>,
    } added {
        pub shape: Option<Exact<u64>> = None,
    }

    /// One fact about one command.
    pub struct Command {
        pub kind: Text,
        pub number: u16,
        pub fact: Fact,
    } added {
        /// Of an input, a condition, or a running command with no end.
        pub digest: Option<Digest> = None,
    }

    pub struct Caption {
        pub text: Text,
        /// Its braces name no values.
        pub plain: bool,
        pub font: Option<Text>,
        pub size: Real,
        /// 0 is left, 1 the centre and 2 right.
        pub align: u8,
    }

    pub struct Screens {
        pub current: Option<Text>,
        pub previous: Option<Text>,
        /// Sorted.
        pub shown: Vec<Text>,
    }

    pub struct Sound {
        pub object: ObjectId,
        pub name: Text,
        pub looped: bool,
        pub volume: Real,
    }
}

data! {
    pub enum Role {
        /// With its state.
        Prop(Maybe<Text>),
        Machine(Machine),
    }

    /// What few bodies have.
    pub enum Trait {
        Hidden,
        Frames(Frames),
        Volume(Real),
        /// It has started a sound since its sounds were last stopped.
        Sounding,
        /// The pointer was in its box at the last sample.
        Touched,
        /// The whole turns that `ang` and the angle's motion leave out.
        Turns(i32),
        Clock(Clock),
        /// It shows this in place of a picture.
        Caption(Caption),
    }

    pub enum Fact {
        Current(Progress),
        /// How many repeats of its `loop` it has used.
        Passes(u32),
        /// Its computed `loop`; the largest value is for ever.
        Loop(u32),
        /// Its computed `p`.
        P(Real),
        /// When a `step` last fired.
        Fired(Moment),
        /// An `apply` held at its last check, a `Guest` holds, or a member of a `seq` listens.
        Holds,
        /// What an `apply` overlaps, sorted.
        Touching(Vec<ObjectId>),
        /// How many members of a running `seq` have begun.
        Members(u16),
    }
}

/// Copies a name that the stage owns.
pub fn owned(text: &str) -> Text {
    Cow::Owned(text.into())
}
