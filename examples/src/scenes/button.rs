//! A button: a look for hovering, a look for being pressed, and a sound for a click.

use super::{ART, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Button;

    st = "up" {
        press { go="pressed" }

        st = "idle" {
            draw      { res="button" c=0 }
            scale     { ts=1 t=150 }
            over      { go="hover" }
        }
        st = "hover" {
            draw      { res="button" c=1 }
            scale     { ts=1.1 t=250 ease=back_out }
            touch_out { go="idle" }
        }
        st = "clicked" {
            draw      { res="button" c=1 }
            play      { snd="click" }
            scale     { ts=1.2 t=90 go="idle" }
        }
    }
    st = "pressed" {
        draw    { res="button" c=2 }
        click   { go="clicked" }
        release { go="idle" }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "spotlight");
    stage.spawn(Button).name("button").at(320.0, 200.0);
}

pub static ENTRY: Entry = Entry {
    name: "button",
    title: "Button",
    hint: "Hover, press and let go. Slide off before you let go, and it is no click.",
    source: include_str!("button.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
