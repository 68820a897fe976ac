//! A puzzle with a dead end, which the explorer finds and shows.

use super::{ART, explored::Explored, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Key;

    st = "dark" {
        alpha { ta=0.15 t=300 }
        wait  { if=light go="seen" }
        if    { id=light obj="lamp" st="on" }
    }
    st = "seen" {
        init  { x=255 y=296 al=1 }
        wait  { if=!light go="missed" }
        if    { id=light obj="lamp" st="on" }
        drag  { x1=50 x2=590 y1=30 y2=300 }
        drop  { obj="well" go="lost" }
        drop  { obj="chest" go="used" }
        drop  { go="seen" }
    }
    st = "missed" {
        move  { tx=255 ty=296 t=300 go="dark" }
    }
    st = "lost" {
        scale { ts=0 t=600 ease=quad_in }
        rot   { da=200 t=600 }
    }
    st = "used" {
        set   { obj="chest" st="open" }
        init  { al=0 }
    }
}

machine! {
    pub struct Chest;

    st = "shut" {}
    st = "open" {
        play  { snd="win" }
        alpha { ta=0 t=600 }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "street");
    stage.spawn(super::lamp::Lamp).name("lamp").at(110.0, 186.0);
    stage.spawn_prop("well").picture("well").at(385.0, 262.0);
    stage.spawn_prop("treasure").picture("treasure").at(545.0, 275.0);
    stage.spawn(Chest).name("chest").picture("chest").at(545.0, 260.0);
    stage.spawn(Key).name("key").picture("key").at(255.0, 296.0).with_param("al", 0.15);
}

pub fn is_solved(stage: &Stage<Media>, _: &Media) -> bool {
    stage.iter::<Chest>().any(|(chest, _)| stage.is_in(chest, ChestState::Open))
}

pub static ENTRY: Entry = Entry {
    name: "well",
    title: "A dead end",
    hint: "Light the lamp, and take the key to the chest. Or let the explorer play: S shows a solution, and D a dead end.",
    source: include_str!("well.rs"),
    art: ART,
    open: |media| Box::new(Explored::new(set_up, is_solved, media)),
};
