//! A sequence: move, turn, move back, turn.

use super::{ART, Cue, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Beetle;

    st = "patrolling" {
        draw { res="beetle" ft=90 loop=-1 }

        seq {
            move { dx=360 t=2s }
            rot  { da=180 t=500 ease=sine_in_out }
            move { dx=-360 t=2s }
            rot  { da=180 t=500 ease=sine_in_out }
            loop=-1
        }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "garden");
    stage.spawn(Beetle).name("beetle").at(140.0, 200.0);
}

/// What the tour does in it.
pub const SCRIPT: &[(u64, Cue)] = &[
    (1000, Cue::Look("beetle")),
    (2000, Cue::Look("beetle")),
    (2500, Cue::Look("beetle")),
    (4500, Cue::Look("beetle")),
    (5000, Cue::Look("beetle")),
    (5000, Cue::End),
];

pub static ENTRY: Entry = Entry {
    name: "patrol",
    title: "Patrol",
    hint: "Move, turn, move back, turn: all in one state. A sequence runs commands of any kinds in turn.",
    source: include_str!("patrol.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
