//! Drag and drop: a key, held within limits, opens a chest.

use super::{ART, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Key;
    obj "chest": Chest;

    st = "ready" {
        scale { ts=1 t=400 ease=back_out }
        drag  { x1=70 x2=570 y1=130 y2=300 }
        drop  { obj="chest" go="used" }
        drop  { go="missed" }
    }
    st = "missed" {
        move  { tx=130 ty=210 t=400 go="ready" }
    }
    st = "used" {
        set   { obj="chest" st="fading" }
        scale { ts=0.5 t=800 }
        move  { tx=130 ty=210 t=800 ease=cubic_in_out }
        wait  { t=3s go="ready" }
    }
}

machine! {
    pub struct Chest;

    st = "shut" {
        alpha { ta=1 t=400 }
    }
    st = "fading" {
        play  { snd="win" }
        alpha { ta=0 t=800 go="gone" }
    }
    st = "gone" {
        wait  { t=2s go="shut" }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "vault");
    stage.spawn_prop("treasure").picture("treasure").at(460.0, 275.0);
    stage.spawn(Chest).name("chest").picture("chest").at(460.0, 260.0);
    stage.spawn(Key).name("key").picture("key").at(130.0, 210.0);
}

pub static ENTRY: Entry = Entry {
    name: "key",
    title: "Key and chest",
    hint: "Drag the key onto the chest. It cannot leave the dotted frame, and it comes home wherever you drop it.",
    source: include_str!("key.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
