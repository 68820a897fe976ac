//! Machines that disturb each other in every way, and random things for a game to do to them.
//!
//! Left alone they all come to rest or wait for hours, so that a tick of days is quick.

#[path = "menagerie.rs"]
mod menagerie;

use kareta::{Cx, Handle, ObjectId, Pointer, Stage, machine, vec2};
use kareta_tests::{Game, Sheet, ms, note};
use menagerie::{Acrobat, AcrobatState, Pebble};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub type Zoo = ((Beast, Spark, Keeper, Sentry), (Acrobat, Pebble));

fn wild(t: f32) -> f32 {
    if t < 0.3 {
        f32::MAX
    } else if t < 0.6 {
        f32::MIN
    } else {
        f32::NAN
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Beast { pub nanos: u64 = 0, pub sparks: Vec<Handle<Spark>> }
    host Game;
    event Kick(f32);
    event Nap;

    st = "awake" {
        history;
        init  { w=60 h=40 }
        on    { ev=Kick(force) do=(cx.set_velocity([force, -force])) }
        on    { ev=Nap go="asleep" }
        step  { do=(self.nanos += cx.dt().as_nanos() as u64) }
        alpha { ta=0.2 t=700 ease=back_in_out }
        alpha { ta=1 t=900 ease=elastic_out loop=2 }
        apply { obj="rock" st="bumped" do=(note(cx, "bump")) }
        drag  { x1=-500 x2=500 }
        throw { force=3 go="leaping" }
        click { go="roaming" }
        exit  { do=(note(cx, format_args!("{:?}", cx.time_in_state()))) }

        st = "roaming" {
            var   { name="home" par="x" }
            draw  { res="sheet" ft=70 loop=5 do=(note(cx, "drawn")) }
            move  { dx=(cx.random_range(-80.0..80.0)) dy=13 t=333 ease=sine_in_out }
            move  { tx=home v=90 loop=(cx.random_below(3)) p=(cx.random()) go="leaping" }
            rot   { vr=-33 }
            over  { do=(self.spark(cx)) }
        }
        st = "leaping" {
            play  { snd="whoosh" loop volume=0.25 }
            phys  { ay=400 ty=50 }
            phys  { vx=30 t=600 go="squashed" }
            move  { dx=-20 t=450 }
            apply { y2=20 do=(note(cx, "low")) }
        }
        st = "squashed" {
            play  { snd_stop }
            scale { dx=0.5 ty=0 t=260 ease=(wild) }
            scale { tx=1 ty=1 t=260 }
            rot   { vr=200 if=0 go="asleep" }
            if    { par="ang" op=">" val=300 }
        }
    }
    st = "asleep" {
        draw  { res="tile" }
        wait  { t=9000s dt=1000s }
        wait  { if=0&!1 go="awake" }
        if    { obj="keeper" st="calling" }
        if    { obj="./rock" }
        touch_in { go="awake" }
    }
}

impl Beast {
    fn spark(&mut self, cx: &mut Cx<Game>) {
        let id = cx.id();
        self.sparks.push(cx.spawn(Spark).name("rock").parent(id).picture("sheet").id());
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Spark;
    host Game;

    st = "flying" { phys { vx=(cx.random() * 99.0) ax=-50 tvx=0 do=(cx.despawn(cx.id())) } }
    st = "bumped" { draw {} wait { t=400 dt=300 do=(cx.despawn(cx.id())) } }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Keeper;
    host Game;
    obj "beast": Beast;

    st = "idle" {
        draw  { res="tile" }
        wait  { if=0 go="calling" }
        if    { curScr="a" prScr="b" }
        click { go="feeding" }
        drop  { obj="beast" go="calling" }
    }
    st = "calling" { play { mus="call" } wait { t=500 dt=400 if=0 go="feeding" } if { wasScr="c" } }
    st = "feeding" {
        set  { obj="beast" ev=Kick(70.0) }
        set  { obj="beast" par="home" val=5 }
        set  { obj="beast" par="x" val=(cx.random() * 50.0) }
        wait { t=300 do=(cx.pause("beast")) set=3 }
        set  { obj="beast" st="leaping" if=0 }
        wait { t=400 do=(cx.resume("beast")) }
        wait { t=7000s go="idle" }
        if   { obj="beast" st="roaming" }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Sentry;
    host Game;

    st = "patrolling" {
        move { dx=40 t=300 }
        move { ty=9 t=200 }
        move { dx=-40 t=300 loop=3 }
        rot  { da=90 t=250 }
        rot  { ta=0 t=250 }
        wait { if=0 go="alarmed" }
        if   { obj="beast" st="leaping" }
    }
    st = "bumped" {
        if   { Guest="beast" }
        draw { res=(format!("tile{}", cx.random_below(2)).replace('0', "")) }
        wait { t=150 if=0 go="patrolling" }
    }
    st = "alarmed" {
        call { do=(cx.set_screen("c"); cx.signal("beast", "Nap")) }
        wait { t=100 do=(cx.pause(cx.id()); cx.resume("rock")) go="bumped" }
    }
}

/// A `usize` picks one of the objects spawned so far, live or not.
#[derive(Clone, Debug)]
pub enum Act {
    Spawn { kind: u8, parent: Option<usize>, x: f32, y: f32 },
    Despawn(usize),
    Pause(usize),
    Resume(usize),
    Pointer(u8, f32, f32),
    Touch(u64, u8, f32, f32),
    Attach(usize, Option<usize>),
    Kick(usize, f32),
    Signal(usize, &'static str),
    Force(usize, usize),
    Write(usize, &'static str, f32),
    Screen(&'static str),
    Speed(f32),
    Tick(Duration),
}

fn number() -> impl Strategy<Value = f32> + Clone {
    let awkward = [0.0, -0.0, 1e18, -1e18, 3e38, 1e-40, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    prop_oneof![8 => -50f32..50.0, 1 => proptest::sample::select(awkward.to_vec())]
}

pub fn act() -> impl Strategy<Value = Act> {
    let (object, select) =
        (0..64usize, |words: &'static str| proptest::sample::select(Vec::from_iter(words.split(' '))));
    let length = prop_oneof![
        2 => Just(Duration::ZERO),
        8 => (0..400_000_000u64).prop_map(Duration::from_nanos),
        2 => (0..30u64).prop_map(|tenths| ms(tenths * 100)),
        1 => (0..3 * 86_400u64).prop_map(Duration::from_secs),
    ];
    let params =
        select("x y w h px sx sy ang al v vx vy ax ay solid z visible block rate red home heat nothing");
    prop_oneof![
        7 => (0..10u8, proptest::option::weighted(0.3, object.clone()), number(), number())
            .prop_map(|(kind, parent, x, y)| Act::Spawn { kind, parent, x, y }),
        1 => object.clone().prop_map(Act::Despawn),
        2 => object.clone().prop_map(Act::Pause),
        3 => object.clone().prop_map(Act::Resume),
        8 => (0..7u8, number(), number()).prop_map(|(kind, x, y)| Act::Pointer(kind, x, y)),
        3 => (0..2u64, 0..7u8, number(), number()).prop_map(|(finger, kind, x, y)| Act::Touch(finger, kind, x, y)),
        2 => (object.clone(), proptest::option::of(object.clone())).prop_map(|(child, parent)| Act::Attach(child, parent)),
        // JSON cannot hold a payload of the game's own that is not finite.
        2 => (object.clone(), -300f32..300.0).prop_map(|(object, force)| Act::Kick(object, force)),
        2 => (object.clone(), select("Nap Click TouchIn Over")).prop_map(|(object, name)| Act::Signal(object, name)),
        3 => (object.clone(), 0..15usize).prop_map(|(object, state)| Act::Force(object, state)),
        4 => (object, params, number()).prop_map(|(object, name, value)| Act::Write(object, name, value)),
        2 => select("a b c").prop_map(Act::Screen),
        1 => prop_oneof![0.1f32..3.0, Just(f32::NAN), Just(-1.0)].prop_map(Act::Speed),
        14 => length.prop_map(Act::Tick),
    ]
}

#[derive(Clone)]
pub struct Player {
    pub stage: Stage<Game>,
    pub objects: Vec<ObjectId>,
}

impl Player {
    pub fn new(seed: u64) -> Self {
        let mut stage = Stage::with_seed(seed);
        let objects = vec![stage.spawn(Beast::default()).name("beast").id().into()];
        Self { stage, objects }
    }

    /// Does it, and describes all that a game could then see, with every bit of every number.
    pub fn play(&mut self, act: &Act) -> String {
        let (mut game, mut sheet) = (Game::default(), Sheet::default());
        // A search for contacts takes as long as there is motion.
        let seeks = self.stage.iter::<Acrobat>().count() + self.stage.iter::<Pebble>().count() > 0;
        let longest = if seeks { ms(500) } else { Duration::MAX };
        let faults =
            if let Act::Tick(dt) = act { self.stage.tick(longest.min(*dt), &mut game).err() } else { None };
        self.call(act);
        let stage = &self.stage;
        stage.draw(&mut sheet);
        assert_sound(stage);
        let (beasts, playing) = (Vec::from_iter(stage.iter::<Beast>()), Vec::from_iter(stage.playing()));
        let sizes =
            Vec::from_iter(stage.bodies().map(|(id, _)| (stage.param(id, "w"), stage.param(id, "home"))));
        format!("{:?}", (stage.now(), faults, game, stage, sheet, beasts, playing, sizes))
    }

    fn call(&mut self, act: &Act) {
        let (stage, objects) = (&mut self.stage, self.objects.clone());
        let pick = |object: usize| objects[object % objects.len()];
        match *act {
            Act::Spawn { kind, parent, x, y } => {
                macro_rules! place {
                    ($spawn:expr) => {{
                        let spawn = $spawn.at(x, y);
                        if let Some(parent) = parent { spawn.parent(pick(parent)) } else { spawn }.id()
                    }};
                }
                self.objects.push(match kind {
                    0 | 1 => place!(stage.spawn(Beast::default()).name("beast")).into(),
                    2 => place!(stage.spawn(Keeper).name("keeper")).into(),
                    3 => place!(stage.spawn(Sentry).name("rock").size(30.0, 30.0)).into(),
                    4 | 5 => place!(stage.spawn(Acrobat)).into(),
                    6 | 7 => place!(stage.spawn(Pebble).name("rock")).into(),
                    _ => place!(stage.spawn_prop("rock").picture("tile")),
                });
            }
            Act::Despawn(object) => stage.despawn(pick(object)),
            Act::Pause(object) => stage.pause(pick(object)),
            Act::Resume(object) => stage.resume(pick(object)),
            Act::Pointer(kind, x, y) => stage.pointer(input(kind, x, y)),
            Act::Touch(finger, kind, x, y) => stage.touch(finger, input(kind, x, y)),
            Act::Attach(child, Some(parent)) => stage.attach(pick(child), pick(parent)),
            Act::Attach(child, None) => stage.detach(pick(child)),
            Act::Kick(object, force) => {
                stage
                    .handle::<Beast>(pick(object))
                    .into_iter()
                    .for_each(|it| stage.send(it, BeastEvent::Kick(force)));
            }
            Act::Signal(object, name) => stage.signal(pick(object), name),
            Act::Force(object, state) => {
                if let Some(beast) = stage.handle::<Beast>(pick(object)) {
                    stage.set_state(beast, BeastState::ALL[state % 5]);
                } else if let Some(keeper) = stage.handle::<Keeper>(pick(object)) {
                    stage.set_state(keeper, KeeperState::ALL[state % 3]);
                } else if let Some(acrobat) = stage.handle::<Acrobat>(pick(object)) {
                    stage.set_state(acrobat, AcrobatState::ALL[state % 4]);
                }
            }
            Act::Write(object, name, value) => stage.set_param(pick(object), name, value),
            Act::Screen(name) => stage.set_screen(name),
            Act::Speed(speed) => stage.set_speed(speed),
            Act::Tick(_) => {}
        }
    }
}

fn input(kind: u8, x: f32, y: f32) -> Pointer {
    match kind {
        0 | 1 => Pointer::Down(vec2(x, y)),
        2 | 3 => Pointer::Move(vec2(x, y)),
        4 | 5 => Pointer::Up(vec2(x, y)),
        _ => Pointer::Cancel,
    }
}

pub fn assert_sound(stage: &Stage<Game>) {
    for (id, body) in stage.bodies() {
        let pairs = [body.position, body.scale, body.velocity, vec2(body.angle, body.alpha)];
        assert!(
            pairs.iter().all(|pair| pair.is_finite()) && (0.0..=1.0).contains(&body.alpha),
            "{id:?}: {body:?}"
        );
    }
}
