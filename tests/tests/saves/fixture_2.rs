//! Saves of format version 2, which must open for ever. Never write these files again.

use crate::pageant::{self, Crate, CrateState, Fan, FanState, Pageant, Spark, named};
use crate::showcase::{Showcase, Walker};
use crate::{FORMATS, Format, fixture, kinds};
use kareta::{Actor, FaultCause, MachinesOn, Save, Stage};
use kareta_tests::{Game, ms, near, near_xy};
use serde_json::{Value, json};

/// In JSON and in postcard.
macro_rules! files {
    ($name:literal) => {
        [
            include_bytes!(concat!("version_2/", $name, ".json")),
            include_bytes!(concat!("version_2/", $name, ".postcard")),
        ]
    };
}

type Files = [&'static [u8]; 2];

const SHOWCASE: Files = files!("showcase");
const WALKER: Files = files!("walker");
pub const PAGEANT: Files = files!("pageant");
const FAN: Files = files!("fan");

fn stages<L: MachinesOn<Game>>(files: Files) -> [Stage<Game>; 2] {
    [0, 1].map(|n| Stage::load(FORMATS[n].read::<Save<L>>(files[n]).unwrap()).unwrap())
}

fn json([text, _]: Files) -> Value {
    Format::Json.read(text).unwrap()
}

#[test]
fn the_showcase_goes_on() {
    stages::<Showcase>(SHOWCASE).into_iter().for_each(fixture::check_future);
    [0, 1].into_iter().for_each(|n| fixture::check_actor_future(FORMATS[n].read(WALKER[n]).unwrap()));
}

/// At 600 ms.
fn check_motions(stage: &Stage<Game>) {
    let param = |object, name| stage.param(named(stage, object), name).unwrap();
    let position = |object| stage.body(named(stage, object)).unwrap().position;
    // Halfway back through its four steps, and halfway from red to white along a straight Bézier curve.
    near(param("circling", "w"), 20.0);
    near(param("circling", "green"), 0.5);
    near(param("circling", "al"), 1.0 - 100.0 / 400.0);
    near_xy(position("darting"), [60.0, 0.0]);
    near(param("darting", "ang"), -10.0 * 0.6);
    near_xy(position("hopping"), [100.0 * 0.36, -4.0 * 50.0 * 0.36 * (1.0 - 0.36)]);
    near(param("sign", "count"), 6.0);
    assert_eq!(param("spark", "ang"), 1e6 + 40.0 * 0.3);
    near(param("spinning", "ang"), 100.0 * 0.3 + 200.0 * 0.3);
    near(param("puck", "x"), -50.0 * 0.3);
    near_xy(position("stopping"), [0.0, 0.3]);
    near_xy(position("stuck"), [0.0, 0.0]);
    near_xy(position("door"), [0.0, 900.0 - 64.0]);
}

fn check_future(mut stage: Stage<Game>) {
    let game = &mut Game::default();
    let [spark, sign, sliding, puck, door, usher, starting] =
        ["spark", "sign", "sliding", "puck", "door", "usher", "starting"].map(|name| named(&stage, name));
    assert_eq!(Vec::from_iter(stage.restarts()), [(starting, "starting")]);

    let faults = stage.tick(ms(300), game).unwrap_err();
    let causes = Vec::from_iter(faults.iter().map(|fault| &fault.cause));
    assert!(matches!(causes[..], [FaultCause::TooDeep, FaultCause::WrongPayload(_)]), "{causes:?}");
    check_motions(&stage);
    let changes = game.changes.iter().map(|change| (change.object, &*change.to, change.at.as_micros()));
    // Its tail passes the slab's end at x = -175.
    let off_the_slab = (220 - 175 + 5) * 10_000;
    let mut changes = Vec::from_iter(changes);
    let parted = changes.remove(changes.iter().position(|change| change.0 == sliding).unwrap());
    assert!(parted.1 == "rebounding" && parted.2.abs_diff(off_the_slab) <= 2, "{parted:?}");
    assert_eq!(
        changes,
        [
            (starting, "starting", 300_000),
            (door, "opening", 300_000),
            (door, "open", 500_000),
            (usher, "seated", 500_000)
        ]
    );
    assert_eq!((stage.parent(usher), stage.find("link").count()), (Some(door), 0));
    assert_eq!(stage.param(door, "force"), Some(0.5));
    assert_eq!(stage.data(stage.handle::<Spark>(spark).unwrap()).unwrap().aimed, Some((sign, 0.1)));
    assert!(stage.data(stage.handle::<Fan>(starting).unwrap()).unwrap().restarted);
    let puck = stage.handle::<Crate>(puck).unwrap();
    assert_eq!((stage.state(puck), stage.data(puck).unwrap().bounces), (Some(CrateState::Rebounding), 1));

    stage.tick(ms(400), game).unwrap();
    near_xy(stage.body(named(&stage, "circling")).unwrap().position, [90.0, 90.0]);
    assert_eq!(stage.state_name(sign), Some("lit"));
}

#[test]
fn the_pageant_has_the_future_of_the_game_that_wrote_it() {
    check_future(pageant::stage());
    stages::<Pageant>(PAGEANT).into_iter().for_each(check_future);
}

#[test]
fn a_patched_actor_goes_on() {
    let loaded = [0, 1].map(|n| FORMATS[n].read::<Actor<Fan>>(FAN[n]).unwrap());
    for mut fan in loaded.into_iter().chain([pageant::actor()]) {
        // It has 7 of the 10 pixels left to fall, at the patch's speed.
        fan.tick(ms(349), &mut ()).unwrap();
        assert_eq!(fan.state(), FanState::Falling);
        fan.tick(ms(2), &mut ()).unwrap();
        assert_eq!(fan.state(), FanState::Starting);
        near_xy(fan.body().position, [5.0, 10.0]);
    }
}

/// This also holds every fingerprint, shape and digest to its meaning, since a load takes up any that has changed.
#[test]
fn loading_loses_nothing_that_the_files_hold() {
    fn check<L: MachinesOn<Game>>(files: Files) {
        let read = json!(Format::Json.read::<Save<L>>(files[0]).unwrap());
        stages::<L>(files).iter().for_each(|stage| assert_eq!(json!(stage.save::<L>().unwrap()), read));
    }
    check::<Showcase>(SHOWCASE);
    check::<Pageant>(PAGEANT);
    for n in [0, 1] {
        assert_eq!(json!(FORMATS[n].read::<Actor<Walker>>(WALKER[n]).unwrap()), json(WALKER));
        assert_eq!(json!(FORMATS[n].read::<Actor<Fan>>(FAN[n]).unwrap()), json(FAN));
    }
}

#[test]
fn the_files_use_every_kind_of_entry() {
    assert_eq!(kinds::unused::<Save<(Showcase, Pageant)>>(&[SHOWCASE, PAGEANT].map(json)), [""; 0]);
    // The rest of an actor is made of a stage's types.
    let actors = [WALKER, FAN].map(|files| json(files)["actor_v2"].clone());
    let is_empty =
        |key: &&String| actors.iter().all(|it| [json!(null), json!([]), json!(false)].contains(&it[key]));
    assert_eq!(Vec::from_iter(actors[0].as_object().unwrap().keys().filter(is_empty)), [""; 0]);
}
