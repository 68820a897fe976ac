//! What the action key acts on. Each is named "spot", and the nearest gets the event `Use`.

use super::{Director, hero_body};
use crate::ui::{Bag, Counter};
use kareta::{Cx, Host, ObjectId, Vec2, machine};
use serde::{Deserialize, Serialize};

machine! {
    /// A coin, a heart, or an item for the bag.
    #[derive(Serialize, Deserialize)]
    pub struct Pickup { pub name: String }
    obj "coins": Counter;
    obj "lives": Counter;
    obj "score": Counter;
    obj "bag": Bag;
    event Use;

    st = "lying" {
        draw  { res=(self.name) ft=140 loop=-1 }
        tween { par=y by=-4 t=700 ease=sine_in_out yoyo repeat=-1 }
        on    { ev=Use when=(self.name == "coin") set { obj="coins" ev=Add(1.0) } play { snd="coin" } go="taken" }
        on    { ev=Use when=(self.name == "heart") set { obj="lives" ev=Add(1.0) } play { snd="heart" } go="taken" }
        on    { ev=Use set { obj="bag" ev=Add(self.name.clone()) } go="taken" }
    }
    st = "taken" {
        init  { solid=0 }
        set   { obj="score" ev=Add(50.0) }
        move  { dy=-30 t=400 ease=quad_out }
        alpha { ta=0 t=400 }
        // Despawning would cut its sound short.
        wait  { t=800 despawn {} }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Door { pub room: String, cell: Vec2 }
    obj "director": Director;
    event Use;

    st = "open" { on { ev=Use set { obj="director" ev=Travel(self.room.clone(), self.cell.x, self.cell.y) } } }
}

machine! {
    /// The child of a thing that can be used. Its script takes it out of use by setting its `solid` to 0.
    #[derive(Serialize, Deserialize)]
    pub struct Spot { pub script: String }
    obj "director": Director;
    event Use;

    st = "ready" { on { ev=Use set { obj="director" ev=Request(self.script.clone(), "Use".into()) } } }
}

machine! {
    /// The sign over the spot that the action key would use.
    #[derive(Serialize, Deserialize)]
    pub struct Prompt;

    st = "following" {
        init  { z=6 visible=false }
        draw  { res="prompt" }
        scale { ds=0.12 t=400 ease=sine_in_out yoyo repeat=-1 }
        if    { id=free obj="director" st="free" }
        step  { if=free do=(show_prompt(cx)) }
        step  { if=!free init { visible=false } }
    }
}

const REACH: f32 = 38.0;

/// The nearest spot within reach of a point, and where it is.
#[must_use]
pub fn nearest_spot(cx: &Cx<impl Host>, from: Vec2) -> Option<(ObjectId, Vec2)> {
    let open = cx.find("spot").filter(|&spot| !cx.is_paused(spot) && cx.param(spot, "solid") == Some(1.0));
    let placed = open.filter_map(|spot| Some((spot, cx.to_stage(spot, Vec2::ZERO)?)));
    let near = placed.filter(|(_, at)| at.distance(from) <= REACH);
    near.min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)))
}

fn show_prompt(cx: &mut Cx<impl Host>) {
    let spot = hero_body(cx).and_then(|hero| nearest_spot(cx, hero.position));
    cx.set("visible", spot.is_some().into());
    if let Some((_, at)) = spot {
        cx.set_position([at.x, at.y - 50.0]);
    }
}

impl Pickup {
    #[must_use]
    pub fn new(name: &str) -> Self {
        Self { name: name.into() }
    }
}

impl Door {
    /// One that leads to this cell of that room.
    #[must_use]
    pub fn new(room: &str, cell: Vec2) -> Self {
        Self { room: room.into(), cell }
    }
}

impl Spot {
    #[must_use]
    pub fn new(script: &str) -> Self {
        Self { script: script.into() }
    }
}
