//! Checksums, ids and the list of machines.

use crate::showcase::{self, Ball, Counter, Director, Parcel, Showcase, Walker};
use crate::{FORMATS, Format};
use kareta::{ObjectId, Pointer, SaveError, Stage, machine};
use kareta_tests::{Game, ms};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn any_difference_changes_the_checksum() {
    let changes: [fn(&mut Stage<Game>); 8] = [
        |_| (),
        |stage| stage.data_mut(showcase::cast(stage).walker).unwrap().nanos += 1,
        |stage| stage.set_param(showcase::cast(stage).walker, "x", 0.0),
        |stage| stage.set_param(showcase::cast(stage).walker, "x", -0.0),
        |stage| stage.set_speed(1.0),
        |stage| stage.pointer(Pointer::Cancel),
        |stage| _ = stage.spawn_prop("dust"),
        |stage| drop(stage.tick(ms(0), &mut Game::default())),
    ];
    let sums = changes.map(|change| {
        let mut stage = showcase::stage();
        change(&mut stage);
        stage.checksum::<Showcase>().unwrap()
    });
    assert_eq!(BTreeSet::from(sums).len(), changes.len());
}

#[test]
fn the_checksum_is_the_fnv_1a_of_the_postcard_bytes() {
    let stage = showcase::stage();
    let bytes = Format::Postcard.write(&stage.save::<Showcase>().unwrap());
    let add = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(1_099_511_628_211);
    assert_eq!(stage.checksum::<Showcase>(), Ok(bytes.iter().fold(14_695_981_039_346_656_037, add)));
}

#[test]
fn the_checksum_ignores_the_order_of_the_list_and_how_time_was_cut() {
    let (mut whole, mut cut, game) = (showcase::stage(), showcase::stage(), &mut Game::default());
    drop(whole.tick(ms(700), game));
    (0..100).for_each(|_| drop(cut.tick(ms(7), game)));
    let reordered = cut.checksum::<(Director, (Parcel, Ball, (Counter,)), Walker, Boom)>();
    assert_eq!(whole.checksum::<Showcase>().unwrap(), reordered.unwrap());
}

#[test]
fn an_unlisted_machine_matters_only_while_an_object_runs_it() {
    let (mut stage, game) = (Stage::new(), &mut Game::default());
    let walker = stage.spawn(Walker::default()).id();
    stage.tick(ms(200), game).unwrap();
    assert_eq!(stage.save::<Ball>().unwrap_err(), SaveError::UnlistedMachine("Walker".into()));
    stage.despawn(walker);
    stage.tick(ms(0), game).unwrap();
    let loaded = Format::Json.carry::<Ball, Ball>(&stage).unwrap();
    assert_eq!(loaded.checksum::<Ball>().unwrap(), stage.checksum::<Ball>().unwrap());
}

#[test]
fn json_has_no_number_that_a_double_would_round() {
    fn check(value: &serde_json::Value) {
        match value {
            serde_json::Value::Number(number) => assert!(number.as_f64().unwrap().abs() < 2f64.powi(53)),
            serde_json::Value::Array(items) => items.iter().for_each(check),
            serde_json::Value::Object(fields) => fields.values().for_each(check),
            _ => {}
        }
    }
    check(&serde_json::to_value(showcase::stage().save::<Showcase>().unwrap()).unwrap());
}

#[test]
fn a_zero_keeps_its_sign() {
    let mut stage = Stage::new();
    stage
        .spawn_prop("dot")
        .with_param("y", 1.0)
        .with_param("x", -0.0)
        .with_param("sy", 2.0)
        .with_param("sx", -0.0);
    let json = |stage: &Stage<Game>| serde_json::to_string(&stage.save::<()>().unwrap()).unwrap();
    let loaded = json(&Format::Json.carry::<(), ()>(&stage).unwrap());
    assert!(loaded.contains(r#"{"sx":"-0.0","sy":"2.0","x":"-0.0","y":"1.0"}"#), "{loaded}");
}

#[test]
fn ids_can_be_keys() {
    let mut stage = Stage::<Game>::new();
    let scores = BTreeMap::from([1, 2].map(|score| (stage.spawn_prop("player").id(), score)));
    for format in FORMATS {
        assert_eq!(format.read::<BTreeMap<ObjectId, i32>>(&format.write(&scores)).unwrap(), scores);
    }
}

#[test]
fn faults_past_the_first_thousand_are_still_counted() {
    let mut stage = Stage::new();
    (0..1003).for_each(|_| stage.set_speed(-1.0));
    let mut loaded = Format::Postcard.carry::<(), ()>(&stage).unwrap();
    let faults = loaded.tick(ms(0), &mut Game::default()).unwrap_err();
    assert_eq!(faults.omitted(), 3);
    assert_eq!(Err(faults), stage.tick(ms(0), &mut Game::default()));
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Boom { #[serde(flatten)] extras: BTreeMap<String, u8> = BTreeMap::new() }
    st = "lit" { wait { t=10 do=(assert!(!self.extras.is_empty())) } }
}

#[test]
fn a_stage_whose_tick_panicked_is_not_saved() {
    let mut stage = Stage::new();
    stage.spawn(Boom::default());
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| stage.tick(ms(10), &mut ()))).unwrap_err();
    assert_eq!(stage.save::<Boom>().unwrap_err(), SaveError::Interrupted);
}

#[test]
fn a_flattened_struct_is_saved_but_has_no_checksum() {
    let mut stage = Stage::new();
    stage.spawn(Boom::default());
    assert_eq!(Format::Json.carry::<Boom, Boom>(&stage).unwrap().iter::<Boom>().count(), 1);
    assert_eq!(stage.checksum::<Boom>(), Err(SaveError::Unhashable));
}
