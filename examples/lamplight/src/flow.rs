//! The title, the game, the pause menu and the credits, and which of them gets a key.

use crate::content::Content;
use crate::ui::{Bag, Chooser, Label, Speech};
use crate::world::{Director, Hero};
use crate::{Key, VIEW};
use kareta::{Cx, Host, ObjectId, Stage, machine};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Flow { pub wish: Option<Wish>, has_save: bool }
    obj "chooser": Chooser;
    obj "bag": Bag;
    obj "speech": Speech;
    obj "hero": Hero;
    obj "director": Director;
    event Down(Key);
    event Up(Key);
    event Chosen(String);
    event Credits;

    st = "running" {
        on { ev=Up(key) set { obj="hero" ev=Up(key) } }
        on { ev=Credits go="credits" }

        st = "menu" {
            init { visible=true block=true w=(VIEW.x) h=(VIEW.y) }
            on   { ev=Chosen(choice) when=(choice == QUIT) go="credits" }
            on   { ev=Down(key) set { obj="./chooser" ev=Down(key) } }
            exit { despawn { obj="./chooser" } despawn { obj="./heading" } }

            st = "title" {
                set  { obj="hud" par="visible" val=0 }
                call { do=(self.show_title(cx)) }
                on   { ev=Chosen(choice) when=(choice == CONTINUE) do=(self.wish = Some(Wish::Continue)) }
                on   { ev=Chosen(choice) when=(choice == NEW_GAME) set { obj="director" ev=GoHome } go="playing" }
            }
            st = "paused" {
                set  { obj="world" par="rate" val=0 }
                set  { obj="hud" par="rate" val=0 }
                call { do=(show_pause(cx)) }
                exit { set { obj="world" par="rate" val=1 } set { obj="hud" par="rate" val=1 } }
                on   { ev=Down(Key::Menu) go="playing" }
                on   { ev=Chosen(choice) when=(choice != QUIT) do=(self.wish = wish_for(&choice)) go="playing" }
            }
        }
        st = "playing" {
            init { visible=false }
            set  { obj="hud" par="visible" val=1 }
            if   { id=choosing obj="bag" st="open" }
            if   { id=talking obj="speech" st="open" }
            on   { ev=Down(key) if=choosing set { obj="bag" ev=Down(key) } }
            on   { ev=Down(Key::Menu) go="paused" }
            on   { ev=Down(Key::Action | Key::Jump) if=talking set { obj="speech" ev=Next } }
            on   { ev=Down(Key::Bag) set { obj="director" ev=Browse } }
            on   { ev=Down(key) set { obj="hero" ev=Down(key) } }
        }
    }
    st = "credits" {
        init { visible=true }
        set  { obj="hud" par="visible" val=0 }
        set  { obj="world" par="visible" val=0 }
        call { do=(cx.signal("credits", "Roll")) }
        wait { obj="credits" until="done" go="over" }
        // Whoever was skipping through the last words should not skip these too.
        seq  { wait { t=1500 } click { go="over" } }
        on   { ev=Down(_) when=(cx.time_in_state().as_millis() >= 1500) go="over" }
    }
    st = "over" { play { mus_stop } call { do=(self.wish = Some(Wish::Quit)) } }
}

/// What only the program around the stage can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    Save,
    SaveAndLeave,
    Continue,
    Quit,
}

const CONTINUE: &str = "Continue";
const NEW_GAME: &str = "New game";
const RESUME: &str = "Resume";
const SAVE: &str = "Save";
const SAVE_AND_QUIT: &str = "Save and quit";
const QUIT: &str = "Quit";
const KEYS: &str =
    "Arrows: walk     Space: jump     E: take, use, talk     I: bag     Esc: menu     F5: save";

fn wish_for(choice: &str) -> Option<Wish> {
    [(SAVE, Wish::Save), (SAVE_AND_QUIT, Wish::SaveAndLeave)].iter().find(|it| it.0 == choice).map(|it| it.1)
}

impl Flow {
    pub(crate) fn add<H: Host>(stage: &mut Stage<H>, camera: ObjectId, content: &Content, has_save: bool) {
        let flow = stage.spawn(Self { wish: None, has_save }).name("flow").parent(camera).id();
        stage.spawn_prop("veil").parent(flow).picture("veil").size(VIEW.x, VIEW.y);
        if let Some(file) = &content.credits {
            content.scripts[file].spawn(stage).name("credits").parent(flow);
        }
    }

    fn show_title(&self, cx: &mut Cx<impl Host>) {
        let (flow, first) = (cx.id(), usize::from(!self.has_save));
        cx.spawn_prop("heading").parent(flow).picture("logo").at(0.0, -118.0);
        show_menu(cx, "Lamplight", -52.0, &[CONTINUE, NEW_GAME, QUIT][first..]);
    }
}

fn show_pause(cx: &mut Cx<impl Host>) {
    show_menu(cx, "Paused", -70.0, &[RESUME, SAVE, SAVE_AND_QUIT, QUIT]);
}

fn show_menu(cx: &mut Cx<impl Host>, heading: &str, y: f32, options: &[&str]) {
    let flow = cx.id();
    cx.spawn(Label::centred(heading, 48.0)).name("heading").parent(flow).at(0.0, y);
    cx.spawn(Label::centred(KEYS, 12.0)).name("heading").parent(flow).at(0.0, 164.0);
    cx.spawn(Chooser::column(options)).name("chooser").parent(flow).at(0.0, 52.0);
}
