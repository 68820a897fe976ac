//! A timer: the lamp goes out 3 s after a click.

use super::{ART, Cue, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Lamp;

    st = "off" {
        draw  { res="lamp" c=0 }
        click { go="on" }
    }
    st = "on" {
        draw  { res="lamp" c=1 }
        play  { snd="click" }
        wait  { t=3s go="off" }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "street");
    stage.spawn(Lamp).name("lamp").at(320.0, 186.0);
}

/// What the tour does in it.
pub const SCRIPT: &[(u64, Cue)] = &[(500, Cue::Click("lamp")), (2000, Cue::Click("lamp")), (4000, Cue::End)];

pub static ENTRY: Entry = Entry {
    name: "lamp",
    title: "Lamp",
    hint: "Click the lamp. It goes out by itself, exactly three seconds later.",
    source: include_str!("lamp.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
