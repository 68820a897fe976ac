//! A save that cannot be loaded leaves the game's own fields after it intact, or fails the whole read.

use crate::fixture::STAGES;
use crate::showcase::{self, Ball, Showcase, Walker};
use crate::{FORMATS, Format};
use kareta::{MachinesOn, Save, SaveError, Stage, machine};
use kareta_tests::Game;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Profile<S> {
    level: S,
    score: u32,
    name: String,
}

fn profile<L: MachinesOn<Game>>(stage: &Stage<Game>) -> Profile<Save<L>> {
    Profile { level: stage.save().unwrap(), score: 4200, name: "last".into() }
}

/// Why the level does not load, once the other fields are seen to be intact.
#[track_caller]
fn refusal<L: MachinesOn<Game>>(format: Format, bytes: &[u8]) -> SaveError {
    let read: Profile<Save<L>> = format.read(bytes).unwrap_or_else(|error| panic!("{format:?}: {error}"));
    assert_eq!((read.score, &*read.name), (4200, "last"), "{format:?}");
    Stage::<Game>::load(read.level).unwrap_err()
}

#[test]
fn fields_after_a_save_that_the_list_does_not_fit_are_intact() {
    for format in FORMATS {
        let bytes = format.write(&profile::<Showcase>(&showcase::stage()));
        assert_eq!(refusal::<Ball>(format, &bytes), SaveError::UnlistedMachine("Director".into()));
        assert_eq!(refusal::<(Showcase, Walker)>(format, &bytes), SaveError::DuplicateMachine("Walker"));
    }
}

#[test]
fn fields_after_a_save_of_a_later_version_are_intact() {
    for format in FORMATS {
        let mut bytes = format.write(&profile::<Showcase>(&showcase::stage()));
        let (two, three) = if matches!(format, Format::Json | Format::Toml) { (b'2', b'3') } else { (2, 3) };
        // The version is the first 2 after its name, or after the start where fields have no names.
        let name = bytes.windows(7).position(|name| name == b"version").unwrap_or(0);
        *bytes[name..].iter_mut().find(|byte| **byte == two).unwrap() = three;
        assert_eq!(refusal::<Showcase>(format, &bytes), SaveError::Version(3));
    }
}

mod before {
    kareta::machine! {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct Chest { coins: u8 = 1, gems: u8 = 0 }
        event Knock(u8);
        st = "shut" { on { ev=Knock(_) go="shut" } }
    }
}

mod after {
    kareta::machine! {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct Chest { coins: u8 = 1 }
        st = "shut" {}
    }
}

#[test]
fn fields_after_a_save_with_a_removed_event_are_intact() {
    let mut stage = Stage::new();
    let chest = stage.spawn(before::Chest::default()).id();
    stage.send(chest, before::ChestEvent::Knock(3));
    for format in FORMATS {
        let error = refusal::<after::Chest>(format, &format.write(&profile::<before::Chest>(&stage)));
        assert_eq!(error.to_string(), "`Chest` has no event \"Knock\", which the save needs");
    }
}

#[test]
fn a_struct_that_has_lost_a_field_does_not_shift_the_fields_after_the_save() {
    let mut stage = Stage::<Game>::new();
    stage.spawn(before::Chest::default());
    for format in [Format::Postcard, Format::Bincode] {
        let bytes = format.write(&(stage.save::<before::Chest>().unwrap(), 42u8));
        assert_eq!(format.read::<(Save<before::Chest>, u8)>(&bytes).unwrap().1, 42);
        assert!(format.read::<(Save<after::Chest>, u8)>(&bytes).is_err(), "{format:?}");
    }
}

#[test]
fn a_save_inside_a_skipped_save_does_not_end_it() {
    machine! {
        #[derive(Serialize, Deserialize)]
        struct Checkpoint { kept: Vec<Save<()>> }
        st = "idle" {}
    }
    let mut stage = Stage::new();
    stage.spawn(Checkpoint { kept: vec![stage.save().unwrap(); 2] });
    for format in FORMATS {
        let bytes = format.write(&profile::<Checkpoint>(&stage));
        assert_eq!(refusal::<()>(format, &bytes), SaveError::UnlistedMachine("Checkpoint".into()));
    }
}

#[test]
fn a_skipped_save_that_is_cut_short_fails_the_read() {
    for format in [Format::Postcard, Format::Bincode, Format::CompactMessagePack] {
        let bytes = format.write(&showcase::stage().save::<Showcase>().unwrap());
        assert!(format.read::<Save<Ball>>(&bytes).is_ok(), "{format:?}");
        assert!(format.read::<Save<Ball>>(&bytes[..bytes.len() - 1]).is_err(), "{format:?}");
    }
}

#[test]
fn a_version_1_save_that_cannot_be_skipped_fails_the_read() {
    let bytes = [STAGES[1], &[42]].concat();
    assert_eq!(Format::Postcard.read::<(Save<Showcase>, u8)>(&bytes).unwrap().1, 42);
    assert!(Format::Postcard.read::<(Save<Ball>, u8)>(&bytes).is_err());
}
