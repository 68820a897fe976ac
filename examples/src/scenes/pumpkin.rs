//! Throwing and collisions: a shell bursts a pumpkin, and returns when it hits the ground.

use super::{ART, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Cx, Host, Stage, machine, vec2};

machine! {
    pub struct Shell;
    obj "pumpkin": Pumpkin;

    st = "ready" {
        init  { x=110 y=262 sx=0 sy=0 }
        scale { ts=1 t=250 ease=back_out }
        press { go="aiming" }
    }
    st = "aiming" {
        init    { sx=1 sy=1 }
        step    { do=(plot_arc(cx)) }
        exit    { do=(cx.despawn("dot")) }
        throw   { force=FORCE go="flying" }
        release { go="ready" }
    }
    st = "flying" {
        phys  { ay=GRAVITY }
        rot   { vr=540 }
        apply { obj="pumpkin" rm=16 ro=44 ev=Hit }
        apply { y2=304 x1=-20 x2=660 go="ready" }
    }
}

machine! {
    pub struct Pumpkin;
    event Hit;

    st = "whole" {
        draw { res="pumpkin" }
        on   { ev=Hit go="burst" }
    }
    st = "burst" {
        draw { res="pulp" ft=60 }
        play { snd="pop" }
    }
}

const FORCE: f32 = 3.0;
const GRAVITY: f32 = 600.0;

/// Lays dots along the path that a release would give.
fn plot_arc(cx: &mut Cx<impl Host>) {
    cx.despawn("dot");
    let (Some(pointer), start) = (cx.pointer(), cx.body().position) else { return };
    for step in 1..=10 {
        let time = step as f32 * 0.07;
        let at = start + (pointer - start) * FORCE * time + vec2(0.0, GRAVITY * time * time / 2.0);
        cx.spawn_prop("dot").picture("dot").at(at.x, at.y).with_param("al", 1.0 - time);
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "field");
    stage.spawn(Pumpkin).name("pumpkin").at(500.0, 282.0);
    stage.spawn(Shell).name("shell").picture("shell");
}

pub static ENTRY: Entry = Entry {
    name: "pumpkin",
    title: "Shell and pumpkin",
    hint: "Press the shell, drag the way it should fly, and let go. The pumpkin bursts only once: restart for another.",
    source: include_str!("pumpkin.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
