//! Version 1 of the save format, which is frozen: no name, type or order here may change.
//!
//! Each type becomes its namesake in `format`, part by part. `format` says what its added fields are in such a
//! save, so nothing here follows its growth.

use super::exact::Exact;
use super::format;
use super::upgrade::Upgrade;
use crate::ObjectId;
use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};
use serde::Deserialize;

pub const VERSION: u32 = 1;

type Text = Cow<'static, str>;
type Real = Exact<f32>;
type Pair = [Real; 2];
type Moment = Exact<u64>;

macro_rules! structs {
    ($($name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($field: $type),* }

        impl Upgrade<format::$name> for $name {
            fn upgrade(self) -> format::$name {
                format::$name::from_version_1($(self.$field.upgrade()),*)
            }
        }
    )*};
}

/// The parts of a tuple variant have names, which are not saved, for the pattern to bind.
macro_rules! enums {
    ($($name:ident {$(
        $variant:ident $(($($part:ident: $part_type:ty),*))? $({ $($field:ident: $type:ty),* })?,
    )*})*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        enum $name { $($variant $(($($part_type),*))? $({ $($field: $type),* })?),* }

        impl Upgrade<format::$name> for $name {
            fn upgrade(self) -> format::$name {
                match self {$(
                    Self::$variant $(($($part),*))? $({ $($field),* })? => {
                        format::$name::$variant $(($($part.upgrade()),*))? $({ $($field: $field.upgrade()),* })?
                    }
                )*}
            }
        }
    )*};
}

structs! {
    Stage {
        now: Moment,
        speed: Real,
        carry: u32,
        seed: Exact<u64>,
        spawned: Exact<u64>,
        machines: Vec<Text>,
        objects: Vec<Object>,
        vacant: Vec<ObjectId>,
        pictures: BTreeMap<Text, Option<Picture>>,
        screens: Screens,
        music: Option<Sound>,
        loops: Vec<Sound>,
        pointer: Option<Pair>,
        press: Option<Press>,
        calls: Vec<Call>,
        faults: Faults,
    }
    Actor {
        now: Moment,
        stream: Exact<u64>,
        body: Body,
        picture: Option<Picture>,
        machine: Machine,
        faults: Faults,
    }
    Object {
        id: ObjectId,
        place: Exact<u64>,
        name: Option<Text>,
        parent: Option<ObjectId>,
        stream: Exact<u64>,
        body: Body,
        role: Role,
        pause: Option<Pause>,
    }
    Pause { since: Moment, held: Vec<Delivery> }
    Body { params: BTreeMap<Text, Real>, res: Option<Text>, traits: Vec<Trait> }
    Frames { start: Moment, ft: Exact<u64>, c: u32, c1: u32, c2: Option<u32>, repeats: Option<u32> }
    Picture { size: Pair, frames: u32 }
    Machine {
        name: Text,
        states: Vec<State>,
        entering: Option<Text>,
        history: BTreeMap<Text, Text>,
        vars: BTreeMap<Text, Real>,
    }
    State {
        name: Text,
        fingerprint: Exact<u64>,
        entered: Option<Moment>,
        greeted: bool,
        commands: Vec<Command>,
    }
    Command { kind: Text, number: u16, fact: Fact }
    Progress { phase: Phase, length: Real, motion: Option<Motion> }
    Glide { start: Moment, rate: Exact<f64>, from: Pair, to: Pair, eased: Option<Eased> }
    Eased { done: Real, change: Pair }
    Flight {
        start: Moment,
        end: Option<Moment>,
        origin: Pair,
        velocity: [Exact<f64>; 2],
        timed: bool,
        aim: Targets,
        landing: Targets,
    }
    Targets { position: [Option<Real>; 2], velocity: [Option<Real>; 2] }
    Screens { current: Option<Text>, previous: Option<Text>, shown: Vec<Text> }
    Sound { object: ObjectId, name: Text, looped: bool, volume: Real }
    Press { object: ObjectId, origin: Pair, grab: Option<[Pair; 2]>, dragged: bool }
    Delivery { sender: Option<ObjectId>, message: Message }
    Faults { listed: Vec<(Option<ObjectId>, Fault)>, omitted: Exact<u64> }
}

enums! {
    Role { Prop(state: Option<Text>), Machine(machine: Machine), }
    Trait { Hidden, Frames(frames: Frames), Volume(volume: Real), Sounding, Touched, }
    Fact {
        Current(progress: Progress),
        Passes(passes: u32),
        Loop(repeats: u32),
        P(chance: Real),
        Fired(at: Moment),
        Holds,
        Touching(others: Vec<ObjectId>),
    }
    Phase { Until(end: Moment), ForEver, Untried, Waiting, }
    Call {
        To(target: ObjectId, delivery: Delivery),
        PointerDown(at: Pair),
        PointerMove(at: Pair),
        PointerUp(at: Pair),
        PointerCancel,
        Screen(name: Text),
    }
    Message {
        State { name: Text, guest: Option<Text> },
        Param(name: Text, value: Real),
        Var(name: Text, value: Real),
        Event(name: Text),
        Go { from: Text, to: Text },
        Pause,
        Resume,
        Despawn,
    }
    Fault { NoParam(name: Text), BadValue(name: Text, value: Exact<f64>), NoParent, TooDeep, }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Motion {
    Glide(Glide),
    Spin { start: Moment, from: Real, speed: Real },
    Flight(Flight),
}

impl Upgrade<format::Motion> for Motion {
    fn upgrade(self) -> format::Motion {
        match self {
            Self::Glide(glide) => format::Motion::Glide(glide.upgrade()),
            Self::Spin { start, from, speed } => {
                format::Motion::Spin(format::Spin::from_version_1(start, from, speed))
            }
            Self::Flight(flight) => format::Motion::Flight(flight.upgrade()),
        }
    }
}
