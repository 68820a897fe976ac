//! Physics with a target: a ball falls, squashes, and rebounds to a chosen height.

use super::{ART, Cue, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Ball;

    st = "falling" {
        phys  { vy=0 ay=1440 ty=320 go="squashing" }
    }
    st = "squashing" {
        scale { tx=1.4 ty=0.6 t=70 ease=quad_out yoyo go="rising" }
    }
    st = "rising" {
        // No speed is given: `phys` finds the one that
        // comes to rest at this height.
        phys  { ty=140 tvy=0 go="falling" }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "street");
    stage.spawn_prop("mark").picture("mark").at(320.0, 140.0);
    // With its pivot at the bottom, it squashes against the ground.
    stage.spawn(Ball).name("ball").picture("ball").at(320.0, 75.0).with_param("py", 56.0);
}

/// What the tour does in it.
pub const SCRIPT: &[(u64, Cue)] =
    &[(650, Cue::Look("ball")), (1223, Cue::Look("ball")), (2363, Cue::Look("ball")), (2400, Cue::End)];

pub static ENTRY: Entry = Entry {
    name: "ball",
    title: "Bouncing ball",
    hint: "The ball falls, squashes and rebounds to the dotted line. The machine names the height, and the speed is worked out for it.",
    source: include_str!("ball.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
