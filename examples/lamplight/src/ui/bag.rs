//! The inventory.

use super::Chooser;
use crate::world::Director;
use crate::{Key, VIEW};
use kareta::{Cx, Host, ObjectId, Stage, machine};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Bag { pub items: Vec<String> = vec!["biscuit".into()] }
    obj "chooser": Chooser;
    obj "director": Director;
    event Add(String);
    event Remove(String);
    event Open;
    event Down(Key);
    event Pointed(String);
    event Chosen(String);

    st = "carried" {
        init { block=true w=(VIEW.x) h=(VIEW.y) }
        on   { ev=Add(item) do=(self.take(cx, item)) play { snd="found" } }
        on   { ev=Remove(item) do=(self.items.retain(|own| *own != item)) }

        st = "shut" { init { visible=false al=0 } on { ev=Open go="open" } }
        st = "open" {
            init  { visible=true }
            alpha { ta=1 t=120 }
            call  { do=(self.show(cx)) }
            exit  { despawn { obj="./chooser" } do=(cx.signal("caption", "Hide")) }
            on    { ev=Down(Key::Bag | Key::Menu) set { ev=Chosen(CLOSE.into()) } }
            on    { ev=Down(key) set { obj="./chooser" ev=Down(key) } }
            on    { ev=Pointed(item) do=(cx.signal_with("caption", "Describe", item)) }
            on    { ev=Chosen(item) set { obj="director" ev=Chosen(item) } go="shut" }
        }
    }
}

/// The first slot, which is no item.
pub const CLOSE: &str = "close";

impl Bag {
    pub(super) fn add<H: Host>(stage: &mut Stage<H>, hud: ObjectId) {
        let bag = stage.spawn(Self::default()).name("bag").parent(hud).id();
        stage.spawn_prop("panel").parent(bag).picture("panel").at(0.0, -94.0);
    }

    fn take(&mut self, cx: &mut Cx<impl Host>, item: String) {
        cx.signal_with("toast", "Show", format!("In your bag: {item}"));
        self.items.push(item);
        self.items.sort();
    }

    fn show(&self, cx: &mut Cx<impl Host>) {
        let (bag, slots) = (cx.id(), [CLOSE.into()].into_iter().chain(self.items.iter().cloned()));
        cx.spawn(Chooser::row(slots.collect())).name("chooser").parent(bag).at(0.0, -105.0);
    }
}
