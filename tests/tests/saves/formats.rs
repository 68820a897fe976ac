//! Every kind of entry comes back from every format, also through serde's buffer.

use crate::showcase::{self, Ball, Showcase};
use crate::{FORMATS, Format, kinds};
use kareta::{Actor, Handle, ObjectId, Pointer, Save, Stage, machine, vec2};
use kareta_tests::{Game, ms};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;
use std::collections::BTreeMap;
use std::marker::PhantomData;

machine! {
    #[derive(Serialize, Deserialize)]
    struct Spark { maker: Option<ObjectId> = None }
    event Stir;
    event Aim(ObjectId, f32);

    st = "lit" {
        call { do=(self.maker = Some(cx.id())) }
        draw { res="sheet" ft=100 c2=2 loop=3 }
        on   { ev=Stir go="lit" }
        over {}
        throw { flick }
        on   { ev=Aim(_, _) go="lit" }
    }
    st = "lettered" { seq { draw { text="{x}" res="serif" } on { ev=Stir } } }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Moth;

    st = "circling" {
        move  { path=[(9, 0), (9, 9)] smooth orient t=500 ease=spring }
        tween { par=w by=4 t=500 ease=steps(3) yoyo repeat=-1 }
        tint  { color="#f80" t=500 from ease=bezier(0.2, 0, 0.4, 1) }
        alpha { ta=0 t=500 delay=500 }
    }
    st = "darting" { move { path=[(9, 0), (9, 9)] t=500 } }
    st = "hopping" { move { dx=9 arc=3 t=500 ease=quad_in } }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Crate;

    // It rests on the floor, grazes a slab, and is wedged between two bounds.
    st = "stuck" {
        init { w=10 h=10 }
        phys { ay=1000 }
        hit  { obj="slab" bounce=0 }
        hit  { x1=0 x2=0 bounce=1 }
    }
}

type Machines = (Showcase, Crate, Spark, Moth);

/// What the showcase lacks. A new kind of entry needs a use here.
fn rarities() -> Stage<Game> {
    let mut stage = Stage::new();
    let spark = stage.spawn(Spark::default()).with_param("ang", 1e6).with_param("rate", 0.5).id();
    stage.spawn(Spark::default()).state(SparkState::Lettered).at(500.0, 500.0);
    MothState::ALL.iter().for_each(|&state| _ = stage.spawn(Moth).state(state).id());
    let [near, far] = [vec2(1.0, 1.0), vec2(90.0, 90.0)];
    for finger in [7, u64::MAX] {
        stage.touch(finger, Pointer::Down(near));
    }
    let stuck = stage.spawn(Crate).id();
    for x in [0.0, 1.0] {
        stage.spawn_prop("slab").at(x, 9.999).size(50.0, 10.0);
    }
    stage.spawn_prop("slab").at(0.0, -9.999).size(50.0, 10.0);
    stage.tick(ms(50), &mut Game::default()).unwrap();
    stage.set_param(stuck, "vx", 1e6);
    stage.tick(ms(0), &mut Game::default()).unwrap();
    (0..256).fold(spark.id(), |parent, _| stage.spawn_prop("link").parent(parent).id());
    for input in [Pointer::Move(far), Pointer::Up(far), Pointer::Down(near), Pointer::Cancel] {
        stage.touch(7, input);
    }
    stage.attach(spark, spark);
    stage.detach(spark);
    stage.set_speed(f32::NAN);
    stage.set_sampling(Some(ms(10)));
    stage.signal_with(spark, "Stir", 1);
    stage.send(spark, SparkEvent::Stir);
    stage.send(spark, SparkEvent::Aim(spark.id(), 0.1));
    stage
}

/// What only a patch or a script puts in a save.
fn edited(save: &Save<Machines>) -> Save<Machines> {
    let mut save = json!(save);
    let retune = json!({"command": {"state": "lit", "kind": "draw", "number": 0}, "kept": [true, false]});
    let signal = json!(["Knock", [{"number": "0.1"}, {"text": "twice"}]]);
    let messages = [json!({"retune": retune}), json!({"signal": signal})];
    save["stage_v2"]["calls"] =
        json!(messages.map(|it| json!({"to": ["0v0", {"sender": null, "message": it}]})));
    save["stage_v2"]["scripts"] = json!([{"name": "door", "text": "st = \"shut\" {}\n"}]);
    serde_json::from_value(save).unwrap()
}

fn saves() -> [Save<Machines>; 4] {
    let [showcase, rarities, empty] =
        [showcase::stage(), rarities(), Stage::new()].map(|it| it.save().unwrap());
    [edited(&empty), showcase, rarities, empty]
}

#[test]
fn the_samples_use_every_kind_of_entry() {
    assert_eq!(kinds::unused::<Save<Machines>>(&saves().map(|save| json!(save))), [""; 0]);
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Field { inner: T },
    Newtype(T),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Score { score: u32 },
    Game(T),
}

#[derive(Serialize, Deserialize)]
struct Flattened<T> {
    score: u32,
    #[serde(flatten)]
    inner: T,
}

#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned>(format: Format, place: &str, value: &T) {
    let back: T = format.read(&format.write(value)).unwrap_or_else(|e| panic!("{format:?}, {place}: {e}"));
    assert_eq!(json!(back), json!(value), "{format:?}, {place}");
}

fn assert_comes_back_from_everywhere<T: Serialize + DeserializeOwned + Clone>(value: &T) {
    for format in FORMATS {
        assert_comes_back(format, "alone", value);
        // Serde's buffer needs a format that describes itself.
        if !matches!(format, Format::Postcard | Format::Bincode) {
            assert_comes_back(format, "tagged field", &Tagged::Field { inner: value.clone() });
            assert_comes_back(format, "tagged newtype", &Tagged::Newtype(value.clone()));
            assert_comes_back(format, "untagged", &Untagged::Game(value.clone()));
            assert_comes_back(format, "flattened", &Flattened { score: 7, inner: value.clone() });
        }
    }
}

#[test]
fn a_save_comes_back() {
    saves().iter().for_each(assert_comes_back_from_everywhere);
}

#[test]
fn an_actor_comes_back() {
    let (mut spark, mut ball) = (Actor::new(Spark::default()), Actor::new(Flyer));
    spark.tick(ms(50), &mut Game::default()).unwrap();
    ball.tick(ms(50), &mut ()).unwrap();
    ball.set_param("x", f32::NAN);
    assert_comes_back_from_everywhere(&spark);
    assert_comes_back_from_everywhere(&ball);
    assert_comes_back_from_everywhere(&showcase::actor());
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Flyer;
    st = "thrown" { phys { vx=30 ay=100 ty=400 } }
}

#[test]
fn ids_and_handles_come_back_in_the_game_s_own_data() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Team {
        ball: Handle<Ball>,
        bench: Vec<ObjectId>,
        scores: BTreeMap<ObjectId, u8>,
    }
    let cast = showcase::cast(&showcase::stage());
    let scores = BTreeMap::from([(cast.door, 1), (cast.counters[2].id(), 2)]);
    assert_comes_back_from_everywhere(&Team { ball: cast.balls[1], bench: vec![cast.gone], scores });
}

#[test]
fn a_struct_of_no_size_with_fields_is_not_taken_for_a_unit() {
    machine! {
        #[derive(Serialize, Deserialize)]
        struct Ghost { marker: PhantomData<u8> = PhantomData }
        st = "idle" {}
    }
    let ghost = Actor::new(Ghost::default());
    assert_eq!(json!(ghost)["data"], json!({"marker": null}));
    assert_comes_back(Format::Json, "alone", &ghost);
}

#[test]
fn a_version_1_save_opens_through_serde_s_buffer() {
    let mut file: serde_json::Value = Format::Json.read(crate::fixture::STAGES[0]).unwrap();
    let alone = Save::<Showcase>::deserialize(&file).unwrap();
    file["score"] = json!(7);
    let flattened = Flattened::<Save<Showcase>>::deserialize(&file).unwrap();
    assert_eq!(json!(flattened.inner), json!(alone));
}
