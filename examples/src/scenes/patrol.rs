//! Chains that take turns, through `break` and starts: move, turn, move back, turn.

use super::{ART, Cue, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Beetle;

    st = "patrolling" {
        draw { res="beetle" ft=90 loop=-1 }

        // Each move starts a turn, and stops its own chain.
        move { dx=360 t=2s rot=1 break }
        move { dx=-360 t=2s rot=2 break }

        // Turn 0 does nothing, so the beetle walks first.
        rot  { break }
        rot  { da=180 t=500 ease=sine_in_out move=1 break }
        rot  { da=180 t=500 ease=sine_in_out move=0 break }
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
    hint: "Move, turn, move back, turn: all in one state. Each command stops its own chain and starts the other.",
    source: include_str!("patrol.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
