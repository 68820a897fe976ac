//! The mouse and the fingers, turned into keys.

use crate::flow::{Flow, FlowEvent};
use crate::{Key, VIEW};
use kareta::{Cx, Host, Vec2, machine};
use serde::{Deserialize, Serialize};

machine! {
    /// A key on the screen. Each finger can hold one.
    #[derive(Serialize, Deserialize)]
    pub struct Pad { key: Key }
    obj "flow": Flow;

    st = "shown" {
        init    { al=0.7 }
        draw    { res="pad" c=(self.key as u8) }
        press   { set { obj="flow" ev=Down(self.key) } init { al=1 } }
        release { set { obj="flow" ev=Up(self.key) } init { al=0.7 } }
    }
}

machine! {
    /// The whole view. A press walks towards itself, jumps if it is high up, and on a prompt is the action key.
    #[derive(Serialize, Deserialize)]
    pub struct Touchpad { held: Vec<Key> = Vec::new() }

    st = "ready" {
        init    { w=(VIEW.x) h=(VIEW.y) }
        press   { do=(self.held = keys_for(cx); self.send(cx, FlowEvent::Down)) }
        release { do=(self.send(cx, FlowEvent::Up)) }
    }
}

fn keys_for(cx: &Cx<impl Host>) -> Vec<Key> {
    let way_from = |name| {
        let object = cx.find(name).next().filter(|&object| cx.param(object, "visible") == Some(1.0))?;
        Some(cx.pointer()? - cx.body_of(object)?.position)
    };
    // The prompt floats above its spot, and a press on either will do.
    if way_from("prompt").is_some_and(|way| way.x.abs() < 26.0 && (-16.0..70.0).contains(&way.y)) {
        return vec![Key::Action];
    }
    let way = way_from("hero").unwrap_or(Vec2::ZERO);
    let keys = [(Key::Left, way.x < -14.0), (Key::Right, way.x > 14.0), (Key::Jump, way.y < -40.0)];
    keys.into_iter().filter_map(|(key, is_meant)| is_meant.then_some(key)).collect()
}

impl Pad {
    #[must_use]
    pub fn new(key: Key) -> Self {
        Self { key }
    }
}

impl Touchpad {
    fn send(&self, cx: &mut Cx<impl Host>, event: fn(Key) -> FlowEvent) {
        let Some((flow, _)) = cx.iter::<Flow>().next() else { return };
        self.held.iter().for_each(|&key| cx.send(flow, event(key)));
    }
}
