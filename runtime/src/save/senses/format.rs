//! The part of the save format that holds contacts.

use crate::ObjectId;
use crate::save::exact::Exact;
use crate::save::format::{Digest, Moment, Pair, Real, Text};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

type Direction = [Exact<f64>; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub struct Senses {
    /// In the order that they are tried.
    pub sensors: Vec<Sensor>,
    pub rests: Vec<Rest>,
    /// The acceleration that its rests leave to its flight.
    pub pull: Option<Pair>,
    pub wedge: Option<Wedge>,
    /// What it has bounced off at this very moment.
    pub bounced: Option<Other>,
}

/// The `obj` or one bound of a `hit` or a `part`, with the values that were computed on entry.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub struct Sensor {
    pub state: Text,
    pub kind: Text,
    pub number: u16,
    /// By this, an edited state knows the command.
    pub digest: Digest,
    pub sought: Sought,
    pub radii: Pair,
    pub bounce: Option<Real>,
    pub touches: Vec<Touch>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Sought {
    /// With whether it was written with `./`.
    Named(Text, bool),
    Only(Other),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Other {
    /// With its place in spawn order.
    Object(ObjectId, Exact<u64>),
    /// Which of `x1`, `x2`, `y1` and `y2` it is, and its value.
    Bound(u32, Real),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub struct Touch {
    pub other: Other,
    pub from: Moment,
    /// If they only graze, how deep they may overlap before a bounce.
    pub graze: Option<Exact<f64>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub struct Rest {
    pub on: Other,
    pub normal: Direction,
    pub gap: Exact<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub struct Wedge {
    pub since: Moment,
    pub bounces: u32,
    pub line: Option<Direction>,
}
