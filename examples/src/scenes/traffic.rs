//! A controller with no picture runs two lights, and a car obeys one of them.

use super::{ART, Cue, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Controller;
    obj "road": Light;
    obj "crossing": Light;

    st = "drive" {
        set  { obj="road" st="green" }
        wait { t=3s go="slow" }
    }
    st = "slow" {
        set  { obj="road" st="amber" }
        wait { t=1s go="walk" }
    }
    st = "walk" {
        set  { obj="road" st="red" }
        set  { obj="crossing" st="green" }
        wait { t=2s go="clear" }
    }
    st = "clear" {
        set  { obj="crossing" st="red" }
        wait { t=1s go="drive" }
    }
}

machine! {
    pub struct Light;

    st = "red"   { draw { c=0 } }
    st = "amber" { draw { c=1 } }
    st = "green" { draw { c=2 } }
}

machine! {
    pub struct Car;
    obj "road": Light;

    st = "arriving" {
        init { x=-80 }
        move { tx=230 t=2s ease=quad_out if=0 go="leaving" }
        if   { obj="road" st="green" }
    }
    st = "leaving" {
        move { tx=720 t=1.8s ease=quad_in go="arriving" }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "street");
    stage.spawn_prop("zebra").picture("zebra").at(410.0, 360.0);
    stage.spawn(Light).name("road").picture("road_light").at(330.0, 210.0);
    stage.spawn(Light).name("crossing").picture("crossing_light").at(490.0, 235.0);
    stage.spawn(Controller).name("controller");
    stage.spawn(Car).name("car").picture("car").at(0.0, 338.0);
}

/// What the tour does in it.
pub const SCRIPT: &[(u64, Cue)] = &[(7500, Cue::End)];

pub static ENTRY: Entry = Entry {
    name: "traffic",
    title: "Traffic lights",
    hint: "A controller with no picture runs both lights. The car waits at the end of its move until its guard sees green.",
    source: include_str!("traffic.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
