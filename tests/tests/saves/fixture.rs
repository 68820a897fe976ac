//! Saves of format version 1, which must open for ever. Never write these files again.

use crate::showcase::{
    self, BallState, CounterState, ParcelState, Showcase, Walker, WalkerEvent, WalkerState,
};
use crate::{FORMATS, Format, kinds};
use kareta::{Actor, Body, FaultCause, Save, Stage};
use kareta_tests::{Game, ms, near, near_xy};
use serde::Deserialize;
use serde_json::{Value, json};

pub const STAGES: [&[u8]; 2] =
    [include_bytes!("version_1/stage.json"), include_bytes!("version_1/stage.postcard")];
pub const ACTORS: [&[u8]; 2] =
    [include_bytes!("version_1/actor.json"), include_bytes!("version_1/actor.postcard")];

fn stages() -> [Stage<Game>; 2] {
    [0, 1].map(|n| Stage::load(FORMATS[n].read::<Save<Showcase>>(STAGES[n]).unwrap()).unwrap())
}

/// At 850 ms: 750 ms into "pacing".
fn check_walker(body: Body, frame: u32, walker: &Walker) {
    near(body.position.x, 10.0 + 100.0 * 0.75 * 0.75);
    near(body.angle, 90.0 * 0.85);
    near(body.alpha, 1.0 - 750.0 / 800.0);
    near(body.scale.x, 1.0 + 2.0 * 750.0 / 2000.0);
    assert_eq!((frame, walker.hits, walker.nanos), (7 % 4, 2.5, 850_000_000));
}

pub fn check_future(mut stage: Stage<Game>) {
    let (cast, game) = (showcase::cast(&stage), &mut Game { loading: true, ..Game::default() });
    let playing: Vec<_> = stage.playing().map(|sound| (sound.name, sound.volume)).collect();
    assert_eq!(playing, [("theme", 1.0), ("rustle", 0.5)]);
    assert_eq!((stage.now(), stage.screen(), stage.body(cast.gone)), (ms(500), Some("level"), None));

    let faults = stage.tick(ms(700) - std::time::Duration::from_nanos(1), game).unwrap_err();
    assert_eq!(stage.now(), ms(850));
    assert_eq!(faults.len(), 3);
    assert_eq!(
        (&faults[0].cause, &faults[2].cause),
        (&FaultCause::NoParent, &FaultCause::NoParam("hmoe".into()))
    );
    assert_eq!(faults[1].to_string(), "`Walker`: `x` is inf, which is not a finite number");
    let changes: Vec<_> = game.changes.iter().map(|change| (change.object, &*change.to, change.at)).collect();
    let [counter, hurried, late] = cast.counters.map(Into::into);
    assert_eq!(
        changes,
        [(late, "counting", ms(500)), (hurried, "done", ms(500)), (counter, "done", ms(800))]
    );
    assert_eq!(game.sounds, [""; 0]);

    let frame = stage.sprite(cast.walker).unwrap().frame;
    check_walker(stage.body(cast.walker).unwrap(), frame, stage.data(cast.walker).unwrap());
    assert_eq!([stage.param(cast.walker, "home"), stage.param(cast.walker, "vr")], [Some(7.0), Some(5.0)]);
    near_xy(stage.body(cast.balls[0]).unwrap().position, [40.0 * 0.85, -100.0 * 0.85 + 100.0 * 0.85 * 0.85]);
    near(stage.param(cast.balls[1], "x").unwrap(), 10.0 * 0.85);
    assert_eq!(stage.param(cast.parcels[0], "x"), Some(220.0));
    assert_eq!(stage.data(cast.parcels[0]).unwrap().log, ["on the table", "touched", "over", "dropped"]);
    assert_eq!((stage.screen(), stage.find("hat").count()), (Some("shop"), 0));
    assert_eq!((stage.state_name(cast.door), stage.param(cast.door, "w")), (Some("shut"), Some(40.0)));
    assert!(stage.sprite(cast.sleeper).is_none());

    [cast.sleeper.id(), cast.door, cast.parcels[1].id(), cast.balls[2].id()]
        .into_iter()
        .for_each(|id| stage.resume(id));
    stage.tick(ms(0), game).unwrap();
    assert_eq!(stage.state(cast.sleeper), Some(WalkerState::Pacing));
    assert_eq!(stage.data(cast.sleeper).unwrap().hits, 1.5);
    assert_eq!(stage.state(cast.parcels[1]), Some(ParcelState::Open));
    let states = [BallState::Thrown, BallState::Landed, BallState::Landed];
    assert_eq!(cast.balls.map(|ball| stage.state(ball).unwrap()), states);
    assert_eq!(stage.state(cast.counters[2]), Some(CounterState::Counting));

    let mut unbroken = showcase::stage();
    unbroken.tick(ms(700), &mut Game::default()).unwrap_err();
    let rolls = |stage: &Stage<Game>| cast.counters.map(|counter| stage.data(counter).unwrap().rolls.clone());
    assert_eq!(rolls(&stage), rolls(&unbroken));
    assert_eq!(rolls(&stage).map(|rolls| rolls.len()), [4, 2, 1]);
}

#[test]
fn a_version_1_stage_has_the_future_of_the_game_that_wrote_it() {
    check_future(showcase::stage());
    stages().into_iter().for_each(check_future);
}

pub fn check_actor_future(mut actor: Actor<Walker>) {
    actor.send(WalkerEvent::Hit(2.5), &mut ()).unwrap();
    actor.tick(ms(350), &mut ()).unwrap();
    check_walker(actor.body(), actor.sprite().unwrap().frame, actor.data());
}

#[test]
fn a_version_1_actor_goes_on() {
    let loaded = [0, 1].map(|n| FORMATS[n].read::<Actor<Walker>>(ACTORS[n]).unwrap());
    loaded.into_iter().chain([showcase::actor()]).for_each(check_actor_future);
}

#[test]
fn loading_loses_nothing_that_the_files_hold() {
    let read = [0, 1].map(|n| json!(FORMATS[n].read::<Save<Showcase>>(STAGES[n]).unwrap()));
    assert_eq!(read[0], read[1]);
    for stage in stages() {
        let mut saved = json!(stage.save::<Showcase>().unwrap());
        blank_what_patches_need(&mut saved);
        assert_eq!(saved, read[0]);
    }
}

/// Version 1 holds none of this.
fn blank_what_patches_need(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(blank_what_patches_need),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| match name.as_str() {
            "shape" | "digest" | "curve" => *value = Value::Null,
            _ => blank_what_patches_need(value),
        }),
        _ => {}
    }
}

/// The JSON file, and a copy with the few things that it lacks.
fn samples() -> [Value; 2] {
    let file: Value = Format::Json.read(STAGES[0]).unwrap();
    let mut copy = file.clone();
    for (path, value) in [
        ("/stage/faults/listed/0", json!([null, "too_deep"])),
        ("/stage/objects/1/body/traits/0/frames/c1", json!(1)),
        ("/stage/objects/1/body/traits/0/frames/c2", json!(2)),
        ("/stage/objects/1/body/traits/0/frames/repeats", json!(3)),
        ("/stage/pictures/unknown", json!({"size": ["1.0", "2.0"], "frames": 3})),
    ] {
        *copy.pointer_mut(path).unwrap() = value;
    }
    [file, copy]
}

#[test]
fn the_fixture_uses_every_kind_of_entry() {
    assert_eq!(kinds::unused::<Save<Showcase>>(&samples()), [""; 0]);
}

/// Today's format may have more fields, and wraps some options.
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match (new.get("some").unwrap_or(new), old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().for_each(|(key, old)| assert_holds(&new[key], old, &format!("{path}/{key}")));
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            (0..old.len()).for_each(|n| assert_holds(&new[n], &old[n], &format!("{path}/{n}")));
        }
        (new, old) => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn the_migration_keeps_each_value_in_its_place() {
    for old in samples() {
        let new = json!(Save::<Showcase>::deserialize(&old).unwrap());
        assert_eq!(new["version"], 2);
        assert_holds(&new["stage_v2"], &old["stage"], "stage");
    }
    let old: Value = Format::Json.read(ACTORS[0]).unwrap();
    let new = json!(Actor::<Walker>::deserialize(&old).unwrap());
    assert_holds(&new["actor_v2"], &old["actor"], "actor");
}
