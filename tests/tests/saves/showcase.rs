//! The game that wrote the version 1 fixture, and a part of version 2's. Its machines must never change, or their states would restart.

use kareta::{Actor, Handle, ObjectId, Pointer, Stage, machine, vec2};
use kareta_tests::{Game, ms};
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub type Showcase = ((Walker, Counter, Ball), (Parcel, Director));

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Walker { pub hits: f32 = 0.0, pub nanos: u64 }
    event Hit(f32);
    event Nap;
    event Wake;

    st = "out" {
        history;
        on   { ev=Hit(n) do=(self.hits += n) }
        on   { ev=Nap go="asleep" }
        step { do=(self.nanos += cx.dt().as_nanos() as u64) }
        rot  { vr=90 }
        st = "still" { wait { t=100 go="pacing" } }
        st = "pacing" {
            var   { name="home" par="x" }
            draw  { res="sheet" ft=100 loop=-1 }
            move  { dx=100 t=1000 ease=quad_in }
            alpha { ta=0 t=800 }
            scale { tx=3 t=2000 }
        }
    }
    st = "asleep" { draw {} on { ev=Wake go="out" } }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Counter { pub laps: u32 = 3, pub luck: f32 = 1.0, pub rolls: Vec<u32> }

    st = "counting" {
        wait { t=200 do=(self.rolls.push(cx.random_below(1000))) loop=(self.laps) p=(self.luck) go="done" }
    }
    st = "done" {}
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Ball;

    st = "thrown" { phys { vx=40 vy=-100 ay=200 ty=0 go="landed" } }
    st = "rolling" { phys { vx=10 if=0 go="landed" } if { obj="door" st="open" } }
    st = "frozen" { call { do=(cx.pause(cx.id())) } rot { vr=10 when=(true) go="landed" } }
    st = "landed" {}
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Parcel { pub log: Vec<String> }

    st = "wrapped" {}
    st = "open" {
        if       { Guest="director" }
        play     { snd="rustle" loop volume=0.5 }
        drag     { x1=0 }
        drop     { if=0 do=(self.log.push("dropped".into())) }
        over     { do=(self.log.push("over".into())) }
        touch_in { do=(self.log.push("touched".into())) }
        apply    { obj="table" do=(self.log.push("on the table".into())) }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Director { pub cast: Option<Cast> = None }

    st = "opening" { play { mus="theme" loop } wait { t=100 go="cueing" } }
    st = "cueing" { set { obj="parcel" st="open" } set { obj="door" st="open" } }
}

/// Handles kept in a struct, as a game keeps them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cast {
    pub walker: Handle<Walker>,
    pub sleeper: Handle<Walker>,
    pub counters: [Handle<Counter>; 3],
    pub balls: [Handle<Ball>; 3],
    pub parcels: [Handle<Parcel>; 2],
    pub door: ObjectId,
    pub gone: ObjectId,
}

pub fn cast(stage: &Stage<Game>) -> Cast {
    stage.iter::<Director>().next().unwrap().1.cast.unwrap()
}

/// At 500 ms, at half speed, with calls and faults that wait for the next tick.
pub fn stage() -> Stage<Game> {
    let (mut stage, game) = (Stage::with_seed(u64::MAX - 1), &mut Game::default());
    let director = stage.spawn(Director::default()).name("director").id();
    let [walker, sleeper] = [10.0, 0.0].map(|x| stage.spawn(Walker::default()).at(x, 0.0).id());
    let [counter, hurried] = [(); 2].map(|()| stage.spawn(Counter::default()).id());
    let balls =
        [BallState::Thrown, BallState::Rolling, BallState::Frozen].map(|s| stage.spawn(Ball).state(s).id());
    let parcels = [200.0, 900.0]
        .map(|x| stage.spawn(Parcel { log: Vec::new() }).name("parcel").at(x, 200.0).size(20.0, 20.0).id());
    stage.spawn_prop("table").at(200.0, 200.0).size(100.0, 100.0).picture("unknown").with_param("z", -1.0);
    let door = stage.spawn_prop("door").state("shut").picture("tile").id();
    stage.spawn_prop("hat").parent(walker).with_param("px", 3.0);
    let [gone, also_gone] = [(); 2].map(|()| stage.spawn_prop("smoke").id());
    stage.despawn("smoke");
    stage.pause(door);
    stage.pause(parcels[1]);
    stage.set_screen("title");
    stage.tick(ms(200), game).unwrap();

    stage.send(sleeper, WalkerEvent::Nap);
    stage.pause(sleeper);
    stage.send(sleeper, WalkerEvent::Wake);
    stage.send(sleeper, WalkerEvent::Hit(1.5));
    stage.set_screen("menu");
    stage.set_screen("level");
    stage.pointer(Pointer::Down(vec2(205.0, 200.0)));
    stage.pointer(Pointer::Move(vec2(215.0, 200.0)));
    stage.tick(ms(300), game).unwrap();
    stage.set_speed(0.5);
    stage.tick(Duration::from_nanos(1), game).unwrap();

    let late = stage.spawn(Counter::default()).parent(also_gone).id();
    stage.send(walker, WalkerEvent::Hit(2.5));
    stage.set_param(walker, "home", 7.0);
    stage.set_param(walker, "vr", 5.0);
    stage.set_param(walker, "x", f32::INFINITY);
    stage.set_param(walker, "hmoe", 1.0);
    stage.go(hurried, counter::Counting::go_done);
    stage.pause(counter);
    stage.resume(counter);
    stage.despawn("hat");
    stage.set_screen("shop");
    let far = vec2(500.0, 500.0);
    for input in [
        Pointer::Move(vec2(220.0, 200.0)),
        Pointer::Up(vec2(225.0, 200.0)),
        Pointer::Down(far),
        Pointer::Cancel,
    ] {
        stage.pointer(input);
    }
    let cast = Cast { walker, sleeper, counters: [counter, hurried, late], balls, parcels, door, gone };
    stage.data_mut(director).unwrap().cast = Some(cast);
    stage
}

/// At 500 ms, like the stage's first walker.
pub fn actor() -> Actor<Walker> {
    let mut actor = Actor::new(Walker::default()).at(10.0, 0.0);
    actor.tick(ms(500), &mut Game::default()).unwrap();
    actor
}
