//! The game that wrote the version 2 fixture, with what the showcase lacks. Its machines must never change.

use kareta::{Actor, Handle, ObjectId, Pointer, Stage, machine, vec2};
use kareta_live::Script;
use kareta_tests::{Game, ms};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub type Pageant = (Cast, Fan);
type Cast = ((Spark, Moth, Crate), (Usher, Script));

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Spark { pub maker: Option<ObjectId> = None, pub aimed: Option<(ObjectId, f32)> = None }
    event Stir;
    event Aim(ObjectId, f32);

    st = "lit" {
        call  { do=(self.maker = Some(cx.id())) }
        draw  { res="sheet" ft=100 c1=1 c2=2 loop=9 }
        rot   { da=40 t=1000 }
        over  {}
        throw { flick }
        on    { ev=Aim(target, force) do=(self.aimed = Some((target, force))) }
    }
    st = "lettered" {
        var { name="count" }
        seq {
            draw  { text="{count:.1}" res="serif" size=20 align=right }
            tween { par=count to=10 t=1000 }
            on    { ev=Stir with }
            call  { go="lit" }
        }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Moth;

    st = "circling" {
        move  { path=[(90, 0), (90, 90)] smooth orient t=1000 ease=spring(0.2) }
        tween { par=w by=40 t=400 ease=steps(4) yoyo repeat=-1 }
        tint  { color="#f00" t=1200 from ease=bezier(0.2, 0.2, 0.8, 0.8) }
        alpha { ta=0 t=400 delay=500 }
    }
    st = "darting" { move { path=[(60, 0), (60, 40)] relative v=100 } rot { ta=350 short t=1000 } }
    st = "hopping" { move { dx=100 arc=50 t=1000 ease=quad_in } scale { ds=1 t=200 repeat=3 } }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Crate { pub bounces: u32 = 0 }

    // It rests on one slab, grazes two more, and is wedged between the bounds.
    st = "stuck" {
        init { w=10 h=10 }
        phys { ay=1000 }
        hit  { obj="slab" bounce=0 }
        hit  { x1=0 x2=0 bounce=1 }
    }
    st = "sliding" {
        init { w=10 h=10 }
        phys { vx=100 ay=1000 }
        hit  { obj="slab" bounce=0 }
        part { obj="slab" go="rebounding" }
    }
    st = "rebounding" { phys { ay=0 } hit { x2=0 bounce=0.5 do=(self.bounces += 1) } }
    st = "stopping" {
        hit { x2=0 bounce=0 go="stopped" }
        st = "drifting" { phys { vy=1 } }
        st = "stopped" {}
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Usher;

    st = "calling" {
        init { block=1 visible=0 }
        wait { obj="door" until="open" attach { obj="door" } despawn { obj="link" } go="seated" }
    }
    st = "seated" {}
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Fan { pub restarted: bool = false }

    st = "spinning" { draw { res="sheet" ft=100 loop=-1 } rot { vr=200 } }
    st = "starting" { call { do=(self.restarted = cx.restarted()) } wait { t=9s } }
    st = "falling" { phys { vy=20 } hit { y2=10 go="starting" } step {} }
}

/// Before the patch whose work is still to be done in the fixture.
mod draft {
    kareta::machine! {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct Fan { pub restarted: bool = false }

        st = "spinning" { draw { res="sheet" ft=100 loop=-1 } rot { vr=100 } }
        st = "starting" { wait { t=9s } }
        st = "falling" { phys { vy=10 } hit { y2=10 go="starting" } step {} }
    }
}

const DOOR: &str = r#"
event Knock(f32, String);
st = "shut" { on { ev=Knock(force, "twice") var { name="force" val=(force) } go="opening" } }
st = "opening" { move { dy=-64 t=200 go="open" } }
st = "open" {}
"#;

pub const FINGERS: [u64; 2] = [7, u64::MAX];

pub fn named(stage: &Stage<Game>, name: &str) -> ObjectId {
    stage.find(name).next().unwrap_or_else(|| panic!("{name}"))
}

/// At 300 ms, just patched, with calls and faults that wait for the next tick.
pub fn stage() -> Stage<Game> {
    let (mut stage, game) = (Stage::new(), &mut Game::default());
    stage.set_sampling(Some(ms(10)));
    let spark = stage.spawn(Spark::default()).name("spark").at(0.0, -500.0);
    let spark = spark.with_param("ang", 1e6).with_param("rate", 0.5).id();
    let sign = stage.spawn(Spark::default()).name("sign").state(SparkState::Lettered).at(500.0, 500.0).id();
    for (&state, name) in MothState::ALL.iter().zip(["circling", "darting", "hopping"]) {
        stage.spawn(Moth).name(name).state(state);
    }
    let crates = [(CrateState::Stuck, "stuck", 0.0), (CrateState::Sliding, "sliding", -220.0)];
    let [stuck, _] =
        crates.map(|(state, name, x)| stage.spawn(Crate::default()).name(name).state(state).at(x, 0.0).id());
    let pucks = [(CrateState::Rebounding, "puck"), (CrateState::Stopping, "stopping")]
        .map(|(state, name)| stage.spawn(Crate::default()).name(name).state(state).id());
    for [x, y] in [[0.0, 9.999], [1.0, 9.999], [0.0, -9.999], [-200.0, 9.999]] {
        stage.spawn_prop("slab").at(x, y).size(50.0, 10.0);
    }
    Script::parse("door", DOOR).unwrap().spawn(&mut stage).name("door").at(0.0, 900.0);
    stage.spawn(Usher).name("usher");
    stage.spawn(draft::Fan::default()).name("spinning");
    stage.spawn(draft::Fan::default()).name("starting").state(draft::FanState::Starting);
    let [near, far] = [vec2(1.0, -499.0), vec2(90.0, -590.0)];
    FINGERS.into_iter().for_each(|finger| stage.touch(finger, Pointer::Down(near)));
    stage.tick(ms(300), game).unwrap();
    stage.set_param(stuck, "vx", 1e6);
    pucks.into_iter().for_each(|puck| stage.set_param(puck, "vx", 100.0));
    stage.tick(ms(0), game).unwrap();

    let patched = serde_json::from_value(json!(stage.save::<(Cast, draft::Fan)>().unwrap())).unwrap();
    let mut stage: Stage<Game> = Stage::load::<Pageant>(patched).unwrap();
    let last = (0..256).fold(spark.id(), |parent, _| stage.spawn_prop("link").parent(parent).id());
    let finger = 9;
    for input in
        [Pointer::Down(far), Pointer::Move(far), Pointer::Up(far), Pointer::Down(far), Pointer::Cancel]
    {
        stage.touch(finger, input);
    }
    stage.attach(last, sign);
    stage.detach(last);
    stage.signal_with(spark, "Stir", 1);
    stage.signal_with("door", "Knock", (0.5, "twice"));
    let [spark, sign]: [Handle<Spark>; 2] = [spark, sign].map(|it| stage.handle(it.id()).unwrap());
    stage.send(sign, SparkEvent::Stir);
    stage.send(spark, SparkEvent::Aim(sign.id(), 0.1));
    stage
}

/// At 300 ms, just patched and then moved.
pub fn actor() -> Actor<Fan> {
    let mut draft = Actor::new(draft::Fan::default());
    draft.set_sampling(Some(ms(10)));
    draft.set_state(draft::FanState::Falling, &mut ()).unwrap();
    draft.tick(ms(300), &mut ()).unwrap();
    let mut actor: Actor<Fan> = serde_json::from_value(json!(draft)).unwrap();
    actor.set_param("x", 5.0);
    actor
}
