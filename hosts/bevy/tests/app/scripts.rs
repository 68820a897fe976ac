use std::path::Path;
use std::time::{Duration, Instant};

use bevy::asset::AssetLoadFailedEvent;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use kareta_bevy::{Faulted, KaretaPlugin, MachineStage, ScriptAsset, Scripts};

/// An app whose assets are in memory, and whose time stands still.
struct Studio {
    app: App,
    files: Dir,
    server: AssetServer,
}

impl Studio {
    fn new() -> Self {
        let (files, mut app) = (Dir::default(), App::new());
        let root = files.clone();
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((MinimalPlugins, AssetPlugin::default(), KaretaPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let server = app.world().resource::<AssetServer>().clone();
        Self { app, files, server }
    }

    fn add(&self, path: &'static str, text: impl AsRef<[u8]>) -> Handle<ScriptAsset> {
        self.files.insert_asset(Path::new(path), text.as_ref().to_vec());
        self.server.load(path)
    }

    /// Returns why the edit was refused, if it was.
    fn edit(&mut self, path: &'static str, text: impl AsRef<[u8]>) -> Option<String> {
        self.files.insert_asset(Path::new(path), text.as_ref().to_vec());
        self.app.world_mut().resource_mut::<Messages<AssetEvent<ScriptAsset>>>().clear();
        self.server.reload(path);
        let mut refusal = None;
        self.run_until(|world| {
            let mut failures = world.resource_mut::<Messages<AssetLoadFailedEvent<ScriptAsset>>>();
            refusal = failures.drain().next().map(|failure| failure.error.to_string());
            let mut events = world.resource_mut::<Messages<AssetEvent<ScriptAsset>>>();
            refusal.is_some() || events.drain().any(|event| matches!(event, AssetEvent::Modified { .. }))
        });
        refusal
    }

    /// Assets load on other threads.
    fn run_until(&mut self, mut is_done: impl FnMut(&mut World) -> bool) {
        let start = Instant::now();
        while !is_done(self.app.world_mut()) {
            assert!(start.elapsed().as_secs() < 60, "the scripts have not loaded");
            self.app.update();
        }
        self.app.update();
    }

    fn start(&mut self, scripts: Scripts) -> Entity {
        let stage = self.app.world_mut().spawn(scripts).id();
        self.run_until(|world| world.get::<MachineStage>(stage).unwrap().bodies().count() > 0);
        stage
    }

    fn frame(&mut self, millis: u64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis))).update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    /// Its state, and the x and the y of its entity.
    fn look_at(&self, stage: Entity, name: &str) -> (&str, f32, f32) {
        let stage = self.app.world().get::<MachineStage>(stage).unwrap();
        let object = stage.find(name).next().unwrap();
        let place = self.app.world().get::<Transform>(stage.entity(object).unwrap()).unwrap().translation;
        (stage.state_name(object).unwrap(), place.x, place.y)
    }
}

fn door(height: u32) -> String {
    format!(
        r#"st = "shut" {{ wait {{ t=50 go="open" }} }} st = "open" {{ init {{ y=-{height} }} move {{ dx=64 t=256 }} }}"#
    )
}

#[test]
fn an_edit_reaches_only_its_own_objects_in_the_middle_of_their_motion() {
    let mut studio = Studio::new();
    let scripts = Scripts::default()
        .with(studio.add("cellar/door.kareta", door(1)), |door| door.name("low"))
        .with(studio.add("attic/door.kareta", door(9)), |door| door.name("high"));
    let stage = studio.start(scripts);
    studio.frame(50 + 64);
    assert_eq!(studio.look_at(stage, "low"), ("open", 16.0, 1.0));

    assert_eq!(studio.edit("cellar/door.kareta", door(2)), None);
    studio.frame(64);
    assert_eq!(
        ["low", "high"].map(|name| studio.look_at(stage, name)),
        [("open", 32.0, 2.0), ("open", 32.0, 9.0)]
    );
}

#[test]
fn a_bad_edit_names_its_cause_and_changes_nothing() {
    let mut studio = Studio::new();
    let scripts = Scripts::default().with(studio.add("door.kareta", door(1)), |door| door.name("door"));
    let stage = studio.start(scripts);
    let misspelt = door(2).replace(r#"go="open""#, r#"go="opne""#);
    for (text, cause) in [(misspelt.as_bytes(), r#"no state "opne""#), (b"\xff\xfes\0t\0", "not UTF-8")] {
        let refusal = studio.edit("door.kareta", text).unwrap();
        assert!(refusal.contains(cause) && refusal.contains("door.kareta"), "{refusal}");
    }
    studio.frame(50);
    assert_eq!(studio.look_at(stage, "door"), ("open", 0.0, 1.0));
}

#[test]
fn scripts_start_together_and_one_that_is_refused_joins_once_it_is_mended() {
    let mut studio = Studio::new();
    let lever = "\u{feff}st = \"down\" {\r\n set { obj=\"door\" st=\"open\" }\r\n}";
    let scripts = Scripts::default()
        .with(studio.add("lever.kareta", lever), |lever| lever)
        .with(studio.add("late.kareta", "st = {"), |late| late.name("late"))
        .with(studio.add("door.kareta", door(1)), |door| door.name("door"));
    let stage = studio.start(scripts);
    assert_eq!(studio.look_at(stage, "door"), ("open", 0.0, 1.0));
    assert!(studio.app.world().resource::<Messages<Faulted>>().is_empty());

    studio.files.insert_asset_text(Path::new("late.kareta"), &door(1));
    studio.server.reload("late.kareta");
    studio.run_until(|world| world.get::<MachineStage>(stage).unwrap().bodies().count() == 3);
    assert_eq!(studio.look_at(stage, "late"), ("shut", 0.0, 0.0));
}
