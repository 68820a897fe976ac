//! Two machines: a switch sets a lamp, whose guard reads the switch.

use super::{ART, Cue, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Switch;
    obj "lamp": Pendant;

    st = "off" {
        draw  { res="switch" c=0 }
        set   { obj="lamp" st="dark" }
        click { go="on" }
    }
    st = "on" {
        draw  { res="switch" c=1 }
        play  { snd="click" }
        set   { obj="lamp" st="lit" }
        click { go="off" }
    }
}

machine! {
    pub struct Pendant;
    obj "switch": Switch;

    st = "dark" {
        draw  { res="pendant" c=0 }
        click { if=powered go="lit" }
        if    { id=powered obj="switch" st="on" }
    }
    st = "lit" {
        draw  { res="pendant" c=1 }
        click { go="dark" }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "room");
    stage.spawn(Pendant).name("lamp").at(400.0, 140.0);
    stage.spawn(Switch).name("switch").at(220.0, 200.0);
}

/// What the tour does in it.
pub const SCRIPT: &[(u64, Cue)] = &[
    (500, Cue::Click("lamp")),
    (1000, Cue::Click("switch")),
    (1500, Cue::Click("lamp")),
    (2000, Cue::Click("lamp")),
    (2500, Cue::Click("switch")),
    (3000, Cue::Click("lamp")),
    (3500, Cue::End),
];

pub static ENTRY: Entry = Entry {
    name: "switch",
    title: "Switch and lamp",
    hint: "Click the switch to light the lamp. The lamp takes clicks of its own, but only while the switch is on.",
    source: include_str!("switch.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
