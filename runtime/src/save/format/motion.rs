//! How a running command and its motion are saved.

use super::{Exact, Maybe, Moment, Pair, Real, Text};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

structs! {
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
}

data! {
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
}
