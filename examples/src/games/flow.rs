//! A whole game's flow as one machine: intro, menu, game and credits, with play, inventory and pause
//! nested in the game.
//!
//! In each state `call` is the set-up, `step` the work of each tick, `exit` the clean-up, and `on` says what
//! a key means there.

use super::walker::Walker;
use crate::exhibit::Key;
use kareta::{Cx, Host, machine, vec2};
use serde::{Deserialize, Serialize};
use std::time::Duration;

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Flow {
        pub level: u32 = 0,
        pub score: u32,
        pub sparks: u32,
        pub playing: Duration,
        pub resting: Duration,
        pub browsing: Duration,
    }
    event Key(Key);
    event Caught;
    sealed;

    st = "intro" {
        call { do=(open_page(cx)) }
        step { do=(self.browsing += cx.dt()) }
        exit { despawn { obj="page" } }
        wait { t=3s go="menu" }
        on   { ev=Key(_) go="menu" }
    }
    st = "menu" {
        call { do=(open_page(cx)) }
        step { do=(self.browsing += cx.dt()) }
        exit { despawn { obj="page" } }
        on   { ev=Key(Key::Enter) go="game" }
        on   { ev=Key(Key::Space) go="credits" }
    }
    st = "game" {
        call { do=(self.build_world(cx)) }
        exit { despawn { obj="world" } }
        on   { ev=Caught do=(self.score += 10; self.sparks += 1) }

        st = "next_level" {
            call { when=(self.level == LEVELS) go="credits" }
            call { do=(self.fill_level(cx)) go="play" }
        }
        st = "running" {
            history;
            on { ev=Key(Key::Char('p')) go="pause" }

            st = "play" {
                call { do=(cx.resume("world")) }
                step { do=(self.playing += cx.dt()) }
                exit { do=(cx.pause("world")) }
                on   { ev=Key(Key::Space) go="inventory" }
                if   { id=sparks_left obj="spark" }
                wait { if=!sparks_left go="next_level" }
            }
            st = "inventory" {
                call { do=(open_page(cx)) }
                step { do=(self.resting += cx.dt()) }
                exit { despawn { obj="page" } }
                on   { ev=Key(Key::Enter) when=(self.sparks >= 3) do=(self.sparks -= 3; self.score += 50) }
                on   { ev=Key(Key::Space) go="play" }
            }
        }
        st = "pause" {
            call { do=(open_page(cx)) }
            step { do=(self.resting += cx.dt()) }
            exit { despawn { obj="page" } }
            on   { ev=Key(Key::Char('p') | Key::Space) go="running" }
            on   { ev=Key(Key::Enter) go="menu" }
        }
    }
    st = "credits" {
        call { do=(open_page(cx)) }
        step { do=(self.browsing += cx.dt()) }
        exit { despawn { obj="page" } }
        on   { ev=Key(Key::Enter | Key::Space) go="menu" }
    }
}

machine! {
    /// What a menu is written on. It is no child of the world, so it keeps moving during a pause.
    #[derive(Serialize, Deserialize)]
    pub struct Page;

    st = "opening" {
        init  { x=320 y=250 al=0 z=1 }
        draw  { res="flow_page" }
        alpha { ta=1 t=200 }
        move  { ty=200 t=400 ease=back_out go="floating" }
    }
    st = "floating" {
        move { dy=6 t=1.2s ease=sine_in_out }
        move { dy=-6 t=1.2s ease=sine_in_out loop=-1 }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Spark { sway: f32 }
    obj "flow": Flow;

    st = "drifting" {
        draw  { res="flow_spark" ft=140 loop=-1 }
        move  { dx=(self.sway) dy=-12 t=1.5s ease=sine_in_out }
        move  { dx=(-self.sway) dy=12 t=1.5s ease=sine_in_out loop=-1 }
        apply { obj="moth" rm=10 ro=16 go="caught" }
    }
    st = "caught" {
        set   { obj="flow" ev=Caught }
        play  { snd="coin" }
        scale { tx=2.5 ty=2.5 t=250 ease=quad_out }
        alpha { ta=0 t=250 despawn {} }
    }
}

/// All that a save of this game can hold.
pub type Machines = (Flow, Page, Spark, Walker);

pub const LEVELS: u32 = 3;

fn open_page(cx: &mut Cx<impl Host>) {
    cx.spawn(Page).name("page");
}

impl Flow {
    fn build_world(&mut self, cx: &mut Cx<impl Host>) {
        (self.level, self.score, self.sparks) = (0, 0, 0);
        let world = cx.spawn_prop("world").id();
        let moth = Walker::new(220.0, [vec2(24.0, 60.0), vec2(616.0, 370.0)]);
        cx.spawn(moth).name("moth").parent(world).picture("flow_moth").at(320.0, 370.0).with_param("z", 1.0);
    }

    fn fill_level(&mut self, cx: &mut Cx<impl Host>) {
        self.level += 1;
        let Some(world) = cx.find("world").next() else { return };
        for _ in 0..2 + self.level {
            let (x, y) = (cx.random_range(90.0..550.0), cx.random_range(90.0..300.0));
            let sway = cx.random_range(-20.0..20.0) * self.level as f32;
            cx.spawn(Spark { sway }).name("spark").parent(world).at(x, y);
        }
    }
}
