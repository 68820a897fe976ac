//! Lets one script at a time have the player's attention, and takes the hero from room to room.

use super::{Room, RoomState, feet};
use crate::ui::{Bag, CLOSE};
use kareta::{Cx, Handle, Host, Vec2, machine, vec2};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

machine! {
    /// A script runs from the event that it is given until it is in its state "idle" again.
    #[derive(Serialize, Deserialize)]
    pub struct Director {
        home: (String, Vec2),
        /// Each script that waits for its turn, with the event that it is to get.
        requests: VecDeque<(String, String)> = VecDeque::new(),
        /// The one whose turn it is.
        script: String,
        opens_bag: bool,
        journey: Option<(String, Vec2)>,
    }
    obj "bag": Bag;
    /// A script's name, and the event to run it with.
    event Request(String, String);
    /// From a script that is being used.
    event KeepBagShut;
    /// A room, a column and a row.
    event Travel(String, f32, f32);
    event GoHome;
    /// The hero has lost her last life.
    event Faint;
    event Browse;
    event Chosen(String);
    sealed;

    st = "free" {
        call { do=(self.script.clear(); self.opens_bag = false) }
        call { when=(!self.requests.is_empty()) go="running" }
        call { when=(self.journey.is_some()) go="leaving" }
        on   { ev=Request(script, event) do=(self.requests.push_back((script, event))) go="running" }
        on   { ev=Travel(room, x, y) do=(self.journey = Some((room, vec2(x, y)))) go="leaving" }
        on   { ev=GoHome do=(self.journey = Some(self.home.clone())) go="leaving" }
        on   { ev=Faint do=(self.journey = Some(self.home.clone())) go="fainting" }
        on   { ev=Browse go="choosing" }
    }
    st = "busy" {
        on { ev=Request(script, event) when=(queues(cx)) do=(self.requests.push_back((script, event))) }
        on { ev=Travel(room, x, y) do=(self.journey = Some((room, vec2(x, y)))) }

        st = "running" {
            call { do=(self.run_next(cx)) }
            wait { obj=(self.script) until="idle" go="ended" }
            on   { ev=KeepBagShut do=(self.opens_bag = false) }
        }
        st = "ended" {
            call { when=(self.opens_bag) go="choosing" }
            call { go="free" }
        }
        st = "choosing" {
            set { obj="bag" ev=Open }
            on  { ev=Chosen(item) when=(item == CLOSE || self.script.is_empty()) go="free" }
            on  { ev=Chosen(item) do=(cx.signal_with(&self.script, "Offer", item)) go="offering" }
        }
        st = "offering" {
            // A script that has no handler for the item is idle at once.
            wait {
                obj=(self.script) until="idle"
                call { when=(cx.time_in_state().is_zero()) go="shrugging" }
                call { go="free" }
            }
        }
        st = "fainting" {
            call { do=(cx.signal_with("speech", "Say", "Pip: That's enough bumps. Home for a plaster, and I'll try again.")) }
            wait { obj="speech" until="closed" go="free" }
        }
        st = "shrugging" {
            call { do=(cx.signal_with("speech", "Say", "Pip: I don't think that will help here.")) }
            wait { obj="speech" until="closed" go="free" }
        }
    }
    st = "leaving" {
        call { do=(cx.signal("curtain", "Close")) }
        wait { obj="curtain" until="shut" do=(self.arrive(cx)) go="free" }
    }
}

/// The room that the hero is in.
fn here<'a>(cx: &'a Cx<impl Host>) -> Option<(Handle<Room>, &'a Room)> {
    cx.iter::<Room>().find(|&(room, _)| cx.is_in(room, RoomState::Here))
}

fn queues(cx: &Cx<impl Host>) -> bool {
    here(cx).is_some_and(|(_, room)| room.queues)
}

impl Director {
    /// `home` is the room and the cell where the hero starts, and wakes after her last life.
    #[must_use]
    pub fn new(home: (String, Vec2)) -> Self {
        Self { home, ..Self::default() }
    }

    fn run_next(&mut self, cx: &mut Cx<impl Host>) {
        let (script, event) = self.requests.pop_front().unwrap_or_default();
        cx.signal(&script, &event);
        (self.script, self.opens_bag) = (script, event == "Use");
    }

    fn arrive(&mut self, cx: &mut Cx<impl Host>) {
        cx.signal("curtain", "Open");
        let Some((name, cell)) = self.journey.take() else { return };
        let goal = cx.iter::<Room>().find(|(_, room)| room.name == name);
        let Some(((new, room), (old, left))) = goal.zip(here(cx)) else { return };
        let (title, from, at) = (room.title.clone(), left.name.clone(), feet(cell));
        cx.signal_with("hero", "Place", (at.x, at.y));
        if new != old {
            cx.set_state(old, RoomState::Away);
            cx.resume(new);
        }
        cx.set_state(new, RoomState::Here);
        cx.signal_with("toast", "Show", title);
        cx.signal_with(&format!("{name}_story"), "Arrive", from);
    }
}
