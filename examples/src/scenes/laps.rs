//! Two chains side by side: three laps of a square, while spinning.

use super::{ART, Cue, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Star;

    st = "running" {
        // Two repeats after the first pass make three laps.
        move  { dx=200 t=600 }
        move  { dy=200 t=600 }
        move  { dx=-200 t=600 }
        move  { dy=-200 t=600 loop=2 go="resting" }

        rot   { da=360 t=1200 loop=-1 }
    }
    st = "resting" {
        scale { ts=1.5 t=300 ease=back_out }
        scale { ts=1 t=900 ease=bounce_out }
        wait  { t=2s go="running" }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "constellation");
    stage.spawn(Star).name("star").picture("star").at(220.0, 100.0);
}

/// What the tour does in it.
pub const SCRIPT: &[(u64, Cue)] = &[
    (600, Cue::Look("star")),
    (1200, Cue::Look("star")),
    (1800, Cue::Look("star")),
    (2400, Cue::Look("star")),
    (4800, Cue::Look("star")),
    (7200, Cue::Look("star")),
    (8000, Cue::End),
];

pub static ENTRY: Entry = Entry {
    name: "laps",
    title: "Three laps",
    hint: "Moves make one chain and turns another, and the two run side by side. After three laps the star rests.",
    source: include_str!("laps.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
