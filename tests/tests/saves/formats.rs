//! Every kind of entry comes back from every format, also through serde's buffer.

use crate::pageant::{self, Pageant, Spark};
use crate::showcase::{self, Ball, Showcase};
use crate::{FORMATS, Format};
use kareta::{Actor, Handle, ObjectId, Save, Stage, machine};
use kareta_tests::{Game, ms};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;
use std::collections::BTreeMap;
use std::marker::PhantomData;

fn saves() -> [Save<(Showcase, Pageant)>; 3] {
    [showcase::stage(), pageant::stage(), Stage::new()].map(|stage| stage.save().unwrap())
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
    assert_comes_back_from_everywhere(&pageant::actor());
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
