//! Version 2 of the save format, which docs/save-format.md describes.
//!
//! - A new kind of entry is a variant at the end of its enum. It takes no bytes in a save that lacks it.
//! - A new field goes in an `added` block after its struct, with its value in a save of version 1, which may be
//!   worked out from the other fields: `pub struct Spin { … } added { pub turns: i32 = 0, }`.
//! - A new struct needs no such block.
//!
//! Binary formats store fields by position, so every field is always written, and once this version is released
//! a new field needs a new version. TOML has no null: an `Option` must be a struct's field, and elsewhere is a
//! [`Maybe`]. A float or a 64-bit number is an [`Exact`].

use super::exact::Exact;
use crate::ObjectId;
use alloc::{borrow::Cow, boxed::Box, collections::BTreeMap, vec::Vec};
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
            pub(super) fn from_version_1($($field: $type),*) -> Self {
                $($(let $added = $in_version_1;)*)?
                Self { $($field,)* $($($added,)*)? }
            }
        }
    )*};
}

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

    pub struct Progress {
        pub phase: Phase,
        /// Its whole length in nanoseconds, only to show progress.
        pub length: Real,
        pub motion: Option<Motion>,
    } added {
        /// Tells the curve that the motion began on, which a patch may since have changed. 0 is none.
        pub curve: Option<u32> = None,
    }

    /// An angle or an opacity is on the first axis.
    pub struct Glide {
        pub start: Moment,
        /// Progress a nanosecond.
        pub rate: Exact<f64>,
        pub from: Pair,
        pub to: Pair,
        pub eased: Option<Eased>,
    }

    pub struct Eased {
        /// The eased progress at which the value was `from`.
        pub done: Real,
        pub change: Pair,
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

    /// A glide with a style. It has three values, of which a channel with fewer uses the first.
    pub struct Styled {
        /// After any delay.
        pub start: Moment,
        /// Of one way.
        pub length: Exact<u64>,
        /// `None` is for ever.
        pub repeats: Option<u32>,
        pub yoyo: bool,
        pub from: bool,
        pub ease: Ease,
        pub way: Trail,
        pub span: Span,
        /// Its own values as of the save, by which a state that restarts takes back a `from` or a `yoyo`.
        pub reached: [Real; 3],
        /// What a tween moves.
        pub par: Option<Text>,
        pub change: [Exact<f64>; 3],
        /// A spring's first velocity times the length.
        pub first_slope: [Exact<f64>; 3],
        /// What a tween of a body parameter adds to.
        pub base: Option<Real>,
        /// The angle that follows a `move`.
        pub orient: Option<Span>,
    }

    pub struct Span {
        pub from: [Real; 3],
        pub to: [Real; 3],
        /// What the glide had added when the values were `from`.
        pub done: [Exact<f64>; 3],
    }

    pub struct Spin {
        pub start: Moment,
        pub from: Real,
        pub speed: Real,
    }

    pub struct Flight {
        pub start: Moment,
        pub end: Option<Moment>,
        /// The position that the way flown is added to.
        pub origin: Pair,
        pub velocity: [Exact<f64>; 2],
        pub timed: bool,
        pub aim: Targets,
        pub landing: Targets,
    }

    pub struct Targets {
        pub position: [Maybe<Real>; 2],
        pub velocity: [Maybe<Real>; 2],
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

    pub struct Press {
        pub object: ObjectId,
        pub origin: Pair,
        /// The object's position and the pointer's when the hold began.
        pub grab: Option<[Pair; 2]>,
        pub dragged: bool,
    } added {
        /// Where the pointer has lately been, and when, if the object can be thrown. The oldest first.
        pub trail: Vec<(Moment, Pair)> = Vec::new(),
    }

    /// What fingers add to the stage's `pointer` and `press`, which are the mouse's.
    pub struct Touch {
        /// In the order that they came down.
        pub fingers: Vec<Finger>,
        /// The position of the pointer that was heard from last.
        pub latest: Option<Pair>,
        /// The mouse came down on an object that a finger was pressing.
        pub swallowed: bool,
        /// The objects that a finger was in at their last sample, each with that finger. Sorted.
        pub hovers: Vec<(ObjectId, Exact<u64>)>,
    }

    pub struct Finger {
        pub id: Exact<u64>,
        pub position: Pair,
        pub press: Option<Press>,
        /// It came down on an object that another pointer was pressing.
        pub swallowed: bool,
    }

    pub struct Delivery {
        pub sender: Option<ObjectId>,
        pub message: Message,
    }

    /// What the game's calls have caused since the last tick.
    pub struct Faults {
        pub listed: Vec<(Maybe<ObjectId>, Fault)>,
        pub omitted: Exact<u64>,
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

    pub enum Phase {
        Until(Moment),
        ForEver,
        /// It has no end but its guard, which has not been tried yet.
        Untried,
        /// It waits for its guard.
        Waiting,
        /// Its `delay` is over then.
        Delayed(Moment),
    }

    pub enum Motion {
        Glide(Glide),
        Spin(Spin),
        Flight(Flight),
        Styled(Box<Styled>),
    }

    pub enum Ease {
        /// The curve that its command names, if any.
        Named,
        Bezier([Real; 4]),
        Steps(u32),
        Spring(Real),
    }

    /// A path's points begin with its start.
    pub enum Trail {
        Straight,
        Arc(Real),
        Legs(Vec<Pair>),
        Spline(Vec<Pair>),
    }

    pub enum Call {
        To(ObjectId, Delivery),
        PointerDown(Pair),
        PointerMove(Pair),
        PointerUp(Pair),
        PointerCancel,
        Screen(Text),
        FingerDown(Exact<u64>, Pair),
        FingerMove(Exact<u64>, Pair),
        FingerUp(Exact<u64>, Pair),
        FingerCancel(Exact<u64>),
    }

    pub enum Message {
        State { name: Text, guest: Option<Text> },
        Param(Text, Real),
        Var(Text, Real),
        /// The payload is the machine's next one, among the structs.
        Event(Text),
        Go { from: Text, to: Text },
        Pause,
        Resume,
        Despawn,
        Attach(ObjectId),
        Detach,
        Retune(Retune),
        /// A script's event that has a payload.
        Signal(Text, Vec<Datum>),
    }

    pub enum Datum {
        Number(Exact<f64>),
        Text(Text),
    }

    pub enum Fault {
        NoParam(Text),
        BadValue(Text, Exact<f64>),
        NoParent,
        TooDeep,
        WrongPayload(Text),
    }
}

/// Copies a name that the stage owns.
pub fn owned(text: &str) -> Text {
    Cow::Owned(text.into())
}
