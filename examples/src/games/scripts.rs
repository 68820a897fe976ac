//! Scripts for an adventure game, as machines.
//!
//! The engine knows only the names of its verbs: `stage.signal(object, "Talk")` reaches the object's own
//! handler if it has one, and is ignored if not. A dialogue is an object too, so while it waits for a key or
//! a pause, the rest of the game goes on.

use kareta::{Cx, Host, ObjectId, Stage, machine};

machine! {
    pub struct Script { pub speaker: ObjectId, pub lines: &'static [Line] }
    obj "script": Script;
    obj "rule": Rule;
    event Key;
    sealed;

    // Guards are tried in spawn order, so those that wait here form a queue.
    st = "queued" {
        if   { id=busy obj="script" st="running" }
        if   { id=strict obj="rule" st="one_at_a_time" }
        wait { if=!(busy&strict) go="running" }
    }
    st = "running" {
        init  { al=0 }
        alpha { ta=1 t=150 }

        st = "reading" {
            call { when=(self.lines.is_empty()) go="done" }
            call { when=(self.lines[0].pause.is_some()) go="pausing" }
            call { go="awaiting_key" }
        }
        st = "pausing" {
            wait { t=(self.lines[0].pause.unwrap_or(0)) do=(self.lines = &self.lines[1..]) go="reading" }
        }
        st = "awaiting_key" {
            on { ev=Key do=(self.lines = &self.lines[1..]) go="reading" }
        }
    }
    st = "done" {
        despawn {}
    }
}

machine! {
    pub struct Rule;
    event Switch;

    st = "one_at_a_time" { on { ev=Switch go="several_at_once" } }
    st = "several_at_once" { on { ev=Switch go="one_at_a_time" } }
}

machine! {
    pub struct Keeper;
    event Look;
    event Talk;

    st = "waiting" {
        draw { res="keeper" ft=600 loop=-1 }
        on   { ev=Look do=(say(cx, const { &[pause("He has been up since dusk.", 2000)] })) }
        on   { ev=Talk do=(say(cx, GREETING)) }
    }
}

machine! {
    pub struct Cat;
    event Talk;
    event Use;

    st = "about" {
        draw { res="cat" ft=180 loop=-1 }
        move { tx=400 v=30 do=(cx.set("sx", -1.0)) }
        move { tx=280 v=30 do=(cx.set("sx", 1.0)) loop=-1 }
        on   { ev=Talk do=(say(cx, const { &[pause("Mrrp?", 1500), pause("Mrrrow.", 1500)] })) }
        on   { ev=Use do=(say(cx, const { &[key("One does not use a cat.")] })) }
    }
}

machine! {
    pub struct Lantern;
    event Look;
    event Use;

    st = "dark" {
        draw { res="lantern" c=0 }
        on   { ev=Look do=(say(cx, const { &[pause("Cold, but full of oil.", 2000)] })) }
        on   { ev=Use go="lit" }
    }
    st = "lit" {
        draw { res="lantern" c1=1 c2=2 ft=220 loop=-1 }
        on   { ev=Use go="dark" }
    }
}

/// The engine's events.
pub const VERBS: [&str; 3] = ["Talk", "Look", "Use"];

const GREETING: &[Line] = &[
    key("Evening, traveller."),
    pause("Now, what was it...", 1500),
    key("Ah! Would you light the lantern?"),
];

/// One line of a dialogue.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub text: &'static str,
    /// How many milliseconds it stays; without that, it waits for a key.
    pub pause: Option<u32>,
}

const fn key(text: &'static str) -> Line {
    Line { text, pause: None }
}

const fn pause(text: &'static str, milliseconds: u32) -> Line {
    Line { text, pause: Some(milliseconds) }
}

/// Starts a dialogue, unless this object is in one already.
fn say(cx: &mut Cx<impl Host>, lines: &'static [Line]) {
    let speaker = cx.id();
    if !cx.iter::<Script>().any(|(_, script)| script.speaker == speaker) {
        cx.spawn(Script { speaker, lines }).name("script");
    }
}

/// A yard with three things that have handlers, and a well that has none.
#[must_use]
pub fn yard<H: Host>() -> Stage<H> {
    let mut stage = Stage::new();
    stage.spawn(Rule).name("rule");
    stage.spawn(Keeper).name("keeper").at(160.0, 272.0);
    stage.spawn(Lantern).name("lantern").at(460.0, 232.0);
    stage.spawn_prop("well").picture("well").at(566.0, 270.0);
    stage.spawn(Cat).name("cat").at(280.0, 316.0);
    stage
}
