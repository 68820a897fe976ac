//! A menu in sequence: its lines slide in, and a click counts the score up.

use super::{ART, OnStage, scenery};
use crate::exhibit::{Entry, Media};
use kareta::{Stage, machine};

machine! {
    pub struct Choice { label: &'static str, coins: f32, turn: u32 }
    obj "score": Score;

    st = "shown" {
        init { x=200 w=260 h=40 al=0 }
        draw { text=(self.label) size=32 }
        seq {
            wait  { t=(self.turn * 150) }
            move  { tx=320 t=400 ease=back_out }
            alpha { ta=1 t=250 with }
        }
        touch_in  { scale { ts=1.15 t=150 ease=back_out } }
        touch_out { scale { ts=1 t=150 } }
        click {
            play { snd="click" }
            set  { obj="score" ev=Won(self.coins) }
        }
    }
}

machine! {
    pub struct Score;
    event Won(f32);

    st = "shown" {
        var  { name="shown" }
        draw { text="{shown} coins" size=56 }
        on {
            ev=Won(coins)
            var { name="total" val=(total + coins) }
            seq {
                tween { par=shown to=total t=800 ease=quad_out }
                tint  { color="#fc0" t=150 with }
                tint  { color="#fff" t=300 }
            }
        }
    }
}

pub fn set_up(stage: &mut Stage<Media>) {
    scenery(stage, "spotlight");
    stage.spawn(Score).name("score").at(320.0, 90.0);
    for (turn, (label, coins)) in (0..).zip([("A purse", 25.0), ("A chest", 250.0), ("A hoard", 2500.0)]) {
        stage.spawn(Choice { label, coins, turn }).name(label).at(0.0, 190.0 + 55.0 * turn as f32);
    }
}

pub static ENTRY: Entry = Entry {
    name: "reward",
    title: "Menu and score",
    hint: "Click a line, and the score counts up. Click again before it has finished, and nothing is lost.",
    source: include_str!("reward.rs"),
    art: ART,
    open: |media| Box::new(OnStage::new(set_up, media)),
};
