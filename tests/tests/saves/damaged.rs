//! A damaged save is refused with its cause or, if it could be genuine, runs soundly.

use crate::fixture::{ACTORS, STAGES};
use crate::fixture_2::PAGEANT;
use crate::pageant::Pageant;
use crate::showcase::{self, Showcase, Walker, WalkerEvent};
use crate::zoo::{Player, Zoo, act, assert_sound};
use crate::{FORMATS, Format};
use kareta::{Actor, MachinesOn, Pointer, Save, SaveError, Stage, vec2};
use kareta_tests::{Game, Sheet, ms, seeded};
use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::{Value, json};

fn edited(path: &str, value: Value) -> Result<Stage<Game>, SaveError> {
    let mut save: Value = Format::Json.read(STAGES[0]).unwrap();
    *save.pointer_mut(path).unwrap_or_else(|| panic!("{path}")) = value;
    Stage::load(serde_json::from_value::<Save<Showcase>>(save).unwrap())
}

#[test]
fn each_kind_of_damage_is_named() {
    let pacing = "/stage/objects/1/role/machine/states/1";
    let moving = format!("{pacing}/commands/0/fact/current");
    let cases = [
        ("/version", json!(3), "format version 3, and this game reads versions 1 to 2"),
        ("/stage/now", json!(u64::MAX), "the clock is 18446744073709551615"),
        ("/stage/now", json!(0), "an animation's start is 100000000"),
        ("/stage/objects/2/pause/since", json!(600_000_000), "the start of its pause is 600000000"),
        ("/stage/speed", json!("NaN"), "the speed is NaN"),
        ("/stage/spawned", json!(3), "place in spawn order"),
        ("/stage/spawned", json!(u64::MAX), "the number of spawns"),
        (
            "/stage/vacant/0",
            json!("4000000000v0"),
            "#4000000000v0: its index is used twice, or is not below 15",
        ),
        ("/stage/vacant/0", json!("1v1"), "#1v1: its index is used twice"),
        ("/stage/objects/1/parent", json!("12v0"), "in a cycle"),
        ("/stage/objects/1/parent", json!("1v0"), "in a cycle"),
        ("/stage/objects/1/body/params/x", json!("NaN"), "#1v0: x is NaN"),
        ("/stage/objects/1/body/params", json!({"why": 1}), "\"why\" is not a body parameter"),
        ("/stage/objects/1/role/machine/vars/home", json!("inf"), "home is inf"),
        ("/stage/objects/1/role/machine/name", json!("Runner"), "runs `Runner`, which is not among"),
        ("/stage/objects/1/role/machine/states", json!([]), "in no state"),
        ("/stage/objects/1/role", json!({"prop": null}), "the structs of `Walker` do not match"),
        (&format!("{pacing}/name"), json!("racing"), "`Walker` has no state \"racing\""),
        (
            &format!("{pacing}/commands/0/number"),
            json!(7),
            "state \"pacing\", `move` 7: there is no such command",
        ),
        (&format!("{pacing}/commands/0/kind"), json!("var"), "it cannot be running"),
        (&format!("{pacing}/commands/0/fact"), json!({"passes": 1}), "it keeps nothing like"),
        (&format!("{moving}/phase"), json!({"until": 1}), "its end is 1, outside 500000000 to"),
        (&format!("{moving}/phase"), json!("waiting"), "no guard to wait for"),
        (&format!("{moving}/phase"), json!("for_ever"), "has no end"),
        (&format!("{moving}/motion/glide/rate"), json!(1e300), "rate is 1e300"),
        (&format!("{moving}/motion/glide/start"), json!(500_000_001), "start is 500000001"),
        (&format!("{moving}/motion/glide/eased"), json!(null), "disagree about `ease`"),
        (
            "/stage/objects/1/role/machine/states/0/commands/1/fact/current/phase",
            json!({"until": 600_000_000}),
            "an endless turn has an end",
        ),
        ("/stage/pictures/sheet/frames", json!(0), "number of frames is 0"),
        ("/stage/screens/current", json!("credits"), "\"credits\" is not among those shown"),
        ("/stage/press/object", json!("2v0"), "both paused and pressed"),
        ("/stage/loops/0/object", json!("13v0"), "no object is playing the loop \"rustle\""),
        ("/stage/calls/0/to/0", json!("1v9"), "#1v9: a call is for it"),
        ("/stage/calls/0/to/1/message/event", json!("Nap"), "`Nap` is not among the data"),
        ("/stage/calls/0/to/1/message/event", json!("Jump"), "`Walker` has no event \"Jump\""),
        ("/stage/calls", json!([]), "an event that is sent to nobody"),
    ];
    let wrong = cases.into_iter().filter_map(|(path, value, cause)| {
        let error = edited(path, value).err().map(|error| error.to_string());
        (!error.as_ref().is_some_and(|error| error.contains(cause))).then(|| format!("{path}: {error:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_bare_number_is_as_good_as_its_string() {
    let stage = edited("/stage/speed", json!(0.1)).unwrap();
    assert_eq!(stage.speed(), 0.1);
}

#[test]
fn a_later_version_is_named_whatever_follows_it() {
    let texts: [&[u8]; 2] =
        [br#"{"version": 3, "stage": [1], "data": 0}"#, br#"{"stage_v3": [1], "actor_v3": 0, "version": 3}"#];
    let bytes: &[u8] = b"\x03\xffkareta\xfe anything \xfeaterak\xff";
    for (format, save) in [(Format::Json, texts[0]), (Format::Json, texts[1]), (Format::Postcard, bytes)] {
        let loaded = Stage::<Game>::load(format.read::<Save<Showcase>>(save).unwrap());
        assert_eq!(loaded.unwrap_err(), SaveError::Version(3));
    }
    for text in texts {
        assert!(Format::Json.read::<Actor<Walker>>(text).unwrap_err().contains("format version 3"));
    }
}

#[test]
fn no_part_of_a_save_passes_for_a_whole_one() {
    let save = showcase::stage().save::<Showcase>().unwrap();
    // TOML has no closing bracket, so a part of it can be whole.
    let today = FORMATS.into_iter().filter(|format| !matches!(format, Format::Toml));
    let today = today.map(|format| (format, format.write(&save)));
    for (format, bytes) in FORMATS.into_iter().zip(STAGES.map(Vec::from)).chain(today) {
        let bytes = bytes.trim_ascii_end();
        for end in (0..bytes.len()).rev().step_by(bytes.len() / 300) {
            assert!(format.read::<Save<Showcase>>(&bytes[..end]).is_err(), "{format:?} {end}");
        }
    }
}

#[test]
fn a_huge_count_of_unit_structs_ends_with_the_input() {
    let mut bytes = STAGES[1].to_vec();
    let count = bytes.windows(4).rposition(|name| name == b"Ball").unwrap() + 4;
    bytes.splice(count..=count, postcard::to_allocvec(&(usize::MAX / 2)).unwrap());
    assert!(Format::Postcard.read::<Save<Showcase>>(&bytes).is_err());
}

/// Whatever loads must run, and must give a save that loads.
fn exercise<L: MachinesOn<Game>>(save: Save<L>) -> bool {
    let Ok(mut stage) = Stage::load(save) else { return false };
    for step in 0..4 {
        assert_sound(&stage);
        stage.draw(&mut Sheet::default());
        for (id, _) in stage.bodies().collect::<Vec<_>>() {
            drop(stage.inspect(id).map(|inspection| format!("{inspection:?}")));
            match step {
                1 => stage.resume(id),
                2 => ["x", "vy", "ang", "al"].iter().for_each(|name| stage.set_param(id, name, 1.0)),
                3 => stage.despawn(id),
                _ => {}
            }
        }
        stage.pointer([Pointer::Move, Pointer::Up, Pointer::Down, Pointer::Up][step](vec2(210.0, 200.0)));
        drop(stage.tick(ms([0, 120, 700, 1][step]), &mut Game::default()));
        if step == 1 {
            Stage::<Game>::load(stage.save::<L>().unwrap()).unwrap();
        }
    }
    true
}

fn exercise_actor(mut actor: Actor<Walker>) {
    for event in [WalkerEvent::Hit(1.0), WalkerEvent::Nap, WalkerEvent::Wake] {
        drop(actor.tick(ms(300), &mut ()));
        let body = actor.body();
        assert!(body.position.is_finite() && body.scale.is_finite() && (body.angle + body.alpha).is_finite());
        actor.draw(&mut Sheet::default());
        drop(actor.send(event, &mut ()));
    }
}

pub fn paths(value: &Value, path: &str, found: &mut Vec<String>) {
    found.push(path.into());
    match value {
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(item, n)| paths(item, &format!("{path}/{n}"), found))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| paths(item, &format!("{path}/{key}"), found))
        }
        _ => {}
    }
}

/// Edits that keep a value's shape, since the others never get past the parser. The users' structs are
/// left alone: their own Rust may overflow.
fn mutate(save: &Value, edits: &[(Index, Index)]) -> Value {
    let (mut all, mut mutant) = (Vec::new(), save.clone());
    paths(save, "", &mut all);
    all.retain(|path| !path.starts_with("/data"));
    let numbers = "0 1 -1 2 255 65535 1e-40 1e-12 2e18 -2e18 1e30 NaN inf 499999999 500000000 4294967295 \
        4611686018427387904 18446744073709551615";
    for (place, choice) in edits {
        let path = place.get(&all);
        let field = path.rsplit('/').next().unwrap();
        let peers = all.iter().filter(|other| other.ends_with(&format!("/{field}")));
        let mut options: Vec<Value> = peers.map(|other| save.pointer(other).unwrap().clone()).collect();
        let Some(value) = mutant.pointer_mut(path) else { continue };
        match value {
            Value::String(text) if text.parse::<f64>().is_ok() => {
                options = numbers.split_whitespace().map(Value::from).collect()
            }
            Value::Number(_) => options = [0, 1, 2, 65_535, u32::MAX].map(Value::from).into(),
            Value::Array(items) if !items.is_empty() && choice.index(2) == 0 => {
                let lists = [
                    items[1..].to_vec(),
                    [&items[..], &items[..1]].concat(),
                    items.iter().rev().cloned().collect(),
                ];
                options = lists.map(Value::from).into();
            }
            _ => options.push(Value::Null),
        }
        *value = choice.get(&options).clone();
    }
    mutant
}

fn run_seeded<T: std::fmt::Debug>(cases: u32, strategy: impl Strategy<Value = T>, loads: impl Fn(T) -> bool) {
    let loaded = std::cell::Cell::new(0);
    let mut runner = proptest::test_runner::TestRunner::new(seeded(cases));
    let outcome = runner.run(&strategy, |case| {
        loaded.set(loaded.get() + u32::from(loads(case)));
        Ok(())
    });
    outcome.unwrap();
    let (loaded, tenth) = (loaded.get(), cases / 10);
    assert!(loaded > tenth && cases - loaded > tenth, "{loaded} of {cases} loaded, which tests too little");
}

fn edits() -> impl Strategy<Value = Vec<(Index, Index)>> {
    vec(any::<(Index, Index)>(), 1..3)
}

#[test]
fn mutated_json_is_refused_or_runs() {
    let save: Value = Format::Json.read(STAGES[0]).unwrap();
    run_seeded(1500, edits(), |edits| {
        serde_json::from_value::<Save<Showcase>>(mutate(&save, &edits)).is_ok_and(exercise)
    });
}

#[test]
fn a_mutated_pageant_is_refused_or_runs() {
    let mut save: Value = Format::Json.read(PAGEANT[0]).unwrap();
    // The links are all alike, and would take most of the edits.
    let stage = &mut save["stage_v2"];
    let objects = stage["objects"].as_array_mut().unwrap();
    let links =
        Vec::from_iter(objects.extract_if(.., |it| it["name"] == "link").map(|link| link["id"].clone()));
    for list in ["calls", "stirred"] {
        stage[list].as_array_mut().unwrap().retain(|it| !links.contains(it.pointer("/to/0").unwrap_or(it)));
    }
    stage["vacant"].as_array_mut().unwrap().extend(links);
    run_seeded(700, edits(), |edits| {
        serde_json::from_value::<Save<Pageant>>(mutate(&save, &edits)).is_ok_and(exercise)
    });
}

#[test]
fn mutated_saves_of_random_games_are_refused_or_run() {
    run_seeded(400, (vec(act(), 25), edits()), |(acts, edits)| {
        let mut player = Player::new(0);
        acts.iter().for_each(|act| drop(player.play(act)));
        let save = serde_json::to_value(player.stage.save::<Zoo>().unwrap()).unwrap();
        serde_json::from_value::<Save<Zoo>>(mutate(&save, &edits)).is_ok_and(exercise)
    });
}

#[test]
fn mutated_bytes_are_refused_or_run() {
    let today = Format::Postcard.write(&showcase::stage().save::<Showcase>().unwrap());
    run_seeded(3000, (any::<bool>(), vec(any::<(Index, u8)>(), 1..3)), |(is_old, edits)| {
        let mut bytes = if is_old { STAGES[1].to_vec() } else { today.clone() };
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        Format::Postcard.read::<Save<Showcase>>(&bytes).is_ok_and(exercise)
    });
}

#[test]
fn a_mutated_actor_is_refused_or_runs() {
    let save: Value = Format::Json.read(ACTORS[0]).unwrap();
    run_seeded(1500, edits(), |edits| {
        serde_json::from_value(mutate(&save, &edits)).map(exercise_actor).is_ok()
    });
}
