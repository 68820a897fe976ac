//! How pointers, and whatever waits for the next tick, are saved.

use super::{Exact, Maybe, Moment, Pair, Real, Retune, Text};
use crate::ObjectId;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

structs! {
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
