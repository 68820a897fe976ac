//! The feature `live`, on a copy of `watched.rs`.

#![cfg(test)]

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::PrimaryWindow;
use kareta_bevy::{KaretaPlugin, MachineStage, StateMachine};

include!(concat!(env!("OUT_DIR"), "/watched.rs"));

const SOURCE: &str = include_str!("watched.rs");

/// The copy. It is put back in the end, since the next build compiles it.
struct File;

impl File {
    fn save(&self, text: &str) {
        let path = concat!(env!("OUT_DIR"), "/watched.rs");
        std::fs::write(format!("{path}.new"), text).unwrap();
        std::fs::rename(format!("{path}.new"), path).unwrap();
    }
}

impl Drop for File {
    fn drop(&mut self) {
        self.save(SOURCE);
    }
}

fn frame(app: &mut App, millis: u64) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis))).update();
}

/// In frames of no length.
#[track_caller]
fn wait_until(app: &mut App, holds: impl Fn(&World) -> bool) {
    let start = Instant::now();
    while !holds(app.world()) {
        assert!(start.elapsed().as_secs() < 30, "the edit has not arrived");
        std::thread::sleep(Duration::from_millis(2));
        frame(app, 0);
    }
}

#[test]
fn a_saved_file_reaches_entities_and_stages_and_a_bad_one_reaches_the_title_bar() {
    let (file, mut app) = (File, App::new());
    app.add_plugins((MinimalPlugins, KaretaPlugin));
    let window = app.world_mut().spawn((Window { title: "Mill".into(), ..default() }, PrimaryWindow)).id();
    let belt = app.world_mut().spawn(StateMachine::new(Belt)).id();
    let hatch = app.world_mut().spawn(StateMachine::new(Hatch)).id();
    let mut stage = MachineStage::default();
    let staged = stage.spawn(Belt).id();
    let root = app.world_mut().spawn(stage).id();
    frame(&mut app, 0);
    let belts = [belt, app.world().get::<MachineStage>(root).unwrap().entity(staged).unwrap()];
    let place = |world: &World, entity| world.get::<Transform>(entity).unwrap().translation.x;
    let speeds = |app: &mut App| {
        // The move that is under way ends first.
        (0..4).for_each(|_| frame(app, 250));
        let before = belts.map(|belt| place(app.world(), belt));
        frame(app, 250);
        [0, 1].map(|n| ((place(app.world(), belts[n]) - before[n]) * 4.0).round())
    };
    assert_eq!(speeds(&mut app), [10.0; 2]);

    let edited = SOURCE.replace("dx=10", "dx=40").replace("wait { t=3600s", "init { x=7 } wait { t=3600s");
    file.save(&edited);
    wait_until(&mut app, |world| place(world, hatch) == 7.0);
    assert_eq!(speeds(&mut app), [40.0; 2]);

    let title = |world: &World| world.get::<Window>(window).unwrap().title.clone();
    file.save(&edited.replace("go=\"open\"", "go=\"opne\""));
    wait_until(&mut app, |world| title(world).contains("opne"));
    assert_eq!(speeds(&mut app), [40.0; 2]);
    file.save(&edited);
    wait_until(&mut app, |world| title(world) == "Mill");
}
