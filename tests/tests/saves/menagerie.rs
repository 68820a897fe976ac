//! The zoo's machines that use springs, tweens, sequences, texts, families and contacts.

use super::Beast;
use kareta::machine;
use kareta_tests::{Game, note};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Acrobat;
    host Game;
    obj "beast": Beast;
    event Nap;

    st = "warming" {
        init  { w=30 h=30 }
        var   { name="heat" }
        draw  { text="{heat:.1} {x}" }
        tween { par=heat by=5 t=700 ease=steps(3) }
        tween { par=y by=-6 t=150 yoyo repeat=3 delay=40 }
        tint  { color="#f80" t=450 from }
        move  { tx=40 t=900 ease=spring(0.4) }
        wait  { if=0 go="springing" }
        if    { par="heat" op=">" val=3 }
        click { scale { ds=0.3 t=120 yoyo } despawn { obj="./rock" } }
    }
    st = "springing" {
        move  { tx=-20 t=500 ease=spring }
        move  { path=[(20, 0), (20, 30)] relative smooth orient v=150 go="performing" }
        throw { flick go="performing" }
        part  { obj="rock" do=(note(cx, "off the rock")) }
    }
    st = "performing" {
        seq {
            move  { dx=25 arc=15 t=300 ease=bezier(0.3, 0, 0.2, 1) }
            rot   { ta=350 short t=200 with }
            on    { ev=Nap }
            alpha { ta=0.4 t=250 delay=100 }
            call  { do=(cx.set("rate", 0.7)) }
            wait  { t=300 }
            call  { go="calling" }
        }
        hit { obj="rock" st="bumped" do=(note(cx, format_args!("{:?}", cx.normal()))) }
    }
    st = "calling" {
        wait  { obj="beast" ev=Nap until="asleep" }
        wait  { t=8000s go="warming" }
        click { attach { obj="keeper" } go="warming" }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Pebble;
    host Game;

    st = "loose" {
        init { w=12 h=12 }
        phys { vx=(cx.random_range(-90.0..90.0)) ay=500 t=1500 go="bumped" }
        hit  { obj="rock" bounce=0.5 do=(note(cx, format_args!("{:?}", (cx.now(), cx.impact())))) }
        hit  { obj="beast" rm=5 bounce=0 }
        hit  { x1=-60 x2=60 y2=55 bounce=0.3 }
        part { obj="rock" do=(note(cx, format_args!("parted {:?}", cx.now()))) }
        drag {}
    }
    st = "bumped" { draw { res="tile" } touch_in { go="loose" } }
}
