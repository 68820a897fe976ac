//! Parents and children: the wheels turn and the smoke runs only while the cart drives.

use super::{ART, Cue, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Cart;
    obj "wheel": Wheel;

    st = "parked" {
        set   { obj="wheel" st="still" }
        set   { obj="smoke" st="off" }
        click { go="driving" }
        wait  { t=2s go="driving" }
    }
    st = "driving" {
        set   { obj="wheel" st="turning" }
        set   { obj="smoke" st="on" }

        st = "leaving" {
            move { tx=780 v=200 go="returning" }
        }
        st = "returning" {
            init { x=-140 }
            move { tx=320 v=200 go="parked" }
        }
    }
}

machine! {
    pub struct Wheel;

    st = "still" {}
    st = "turning" { rot { vr=440 } }
}

machine! {
    pub struct Puff { delay: u32 }

    st = "idle" {
        init  { al=0 }
        wait  { if=0 }
        wait  { t=(self.delay) go="rising" }
        if    { obj="smoke" st="on" }
    }
    st = "rising" {
        call  { if=0 go="idle" }
        if    { obj="smoke" st="off" }
        init  { x=0 y=0 sx=0.3 sy=0.3 al=0.9 }
        move  { dx=-90 t=800 }
        phys  { vy=-150 ay=170 }
        scale { ts=1.3 t=800 }
        alpha { ta=0 t=800 ease=quad_in go="rising" }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "street");
    let cart = stage.spawn(Cart).name("cart").picture("cart").at(320.0, 242.0).id();
    for x in [-56.0, 56.0] {
        stage.spawn(Wheel).name("wheel").parent(cart).picture("wheel").at(x, 52.0);
    }
    let smoke = stage.spawn_prop("smoke").parent(cart).at(60.0, -66.0).id();
    for delay in [0, 200, 400, 600] {
        stage.spawn(Puff { delay }).parent(smoke).picture("puff");
    }
}

/// What the tour does in it.
pub const SCRIPT: &[(u64, Cue)] = &[
    (1000, Cue::Click("cart")),
    (2000, Cue::Look("cart")),
    (2000, Cue::Look("wheel")),
    (2000, Cue::Look("smoke")),
    (4000, Cue::Look("cart")),
    (6000, Cue::Look("cart")),
    (6000, Cue::Look("smoke")),
    (6000, Cue::End),
];

pub static ENTRY: Entry = Entry {
    name: "cart",
    title: "Cart",
    hint: "The cart drives off one side and comes back from the other. Its wheels and its smoke are children, which it sets by name.",
    source: include_str!("cart.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
