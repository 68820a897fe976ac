//! Curves, a spring that keeps its velocity, and a path.

use super::{ART, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Racer;

    st = "racing" {
        tint { color="#5fdba7" t=1600 yoyo repeat=-1 }

        st = "bezier" {
            move { dx=400 t=1600 yoyo repeat=-1
                   ease=bezier(0.7, -0.3, 0.3, 1.3) }
        }
        st = "steps" {
            move { dx=400 t=1600 yoyo repeat=-1 ease=steps(8) }
        }
        st = "arc" {
            move { dx=400 t=1600 yoyo repeat=-1 arc=36 }
        }
    }
}

machine! {
    pub struct Slider;

    // A click in mid-swing leaves no kink.
    st = "sliding" {
        move  { tx=520 t=2s ease=spring(0.6) }
        move  { tx=120 t=2s ease=spring(0.6) loop=-1 }
        click { move { obj="middle" t=1s ease=spring move=0 }
                scale { ds=0.3 t=90 yoyo } }
    }
}

machine! {
    pub struct Beetle;

    st = "looping" {
        draw { res="beetle" ft=110 loop=-1 }
        move { path=[(430, 268), (520, 310), (430, 352), (320, 310),
                     (210, 268), (120, 310), (210, 352), (320, 310)]
               smooth orient v=150 repeat=-1 }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "course");
    for (state, y) in [(RacerState::Bezier, 36.0), (RacerState::Steps, 72.0), (RacerState::Arc, 136.0)] {
        stage.spawn(Racer).name("racer").state(state).picture("dot").size(22.0, 22.0).at(120.0, y);
    }
    stage.spawn_prop("middle").at(320.0, 198.0);
    stage.spawn(Slider).name("slider").picture("ball").at(120.0, 198.0);
    stage.spawn(Beetle).name("beetle").at(320.0, 310.0).with_param("sx", 0.6).with_param("sy", 0.6);
}

pub static ENTRY: Entry = Entry {
    name: "curves",
    title: "Curves and paths",
    hint: "Three curves race, a ball swings on a spring, and a beetle follows a spline. Click the ball while it moves.",
    source: include_str!("curves.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
