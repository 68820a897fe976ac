//! Machines from text files, as assets.

use std::fmt;

use bevy::asset::io::Reader;
use bevy::asset::{AssetEventSystems, AssetLoader, LoadContext};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use kareta::Spawn;
use kareta_live::{Script, Scripted};

use crate::MachineStage;
use crate::pace::{EachFrame, Pace, Step};

/// A [`Script`] from a `.kareta` file, with the asset's path as its name. Bevy logs the mistakes of a file that is
/// refused.
///
/// When the asset changes, each [`MachineStage`] is given the new version, as by [`Script::reload`].
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct ScriptAsset(Script);

impl From<Script> for ScriptAsset {
    fn from(script: Script) -> Self {
        Self(script)
    }
}

/// Gives the [`MachineStage`] of this entity an object for each of these scripts, and keeps their assets loaded.
///
/// It waits until none is still loading, so the objects can name each other, and start together and in order.
#[derive(Component, Default)]
#[require(MachineStage)]
pub struct Scripts(Vec<Role>);

type SetUp = Box<dyn for<'a> Fn(Spawn<'a, Scripted>) -> Spawn<'a, Scripted> + Send + Sync>;

struct Role {
    handle: Handle<ScriptAsset>,
    /// Until its object has been spawned.
    set_up: Option<SetUp>,
}

impl Scripts {
    /// Adds one object. `set_up` gives it its name, place and the like.
    #[must_use]
    pub fn with(
        mut self,
        script: Handle<ScriptAsset>,
        set_up: impl for<'a> Fn(Spawn<'a, Scripted>) -> Spawn<'a, Scripted> + Send + Sync + 'static,
    ) -> Self {
        self.0.push(Role { handle: script, set_up: Some(Box::new(set_up)) });
        self
    }
}

impl fmt::Debug for Scripts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scripts").field(&Vec::from_iter(self.0.iter().map(|role| &role.handle))).finish()
    }
}

pub(crate) fn prepare(app: &mut App, schedule: InternedScheduleLabel) {
    add_loader(app);
    let has_assets = resource_exists::<Assets<ScriptAsset>>;
    app.add_systems(schedule, cast.run_if(has_assets).in_set(Step::Read(EachFrame::INDEX)))
        // Outside `KaretaSystems`, so that an edit is not missed while a condition holds that back.
        .add_systems(PostUpdate, reload.run_if(has_assets).after(AssetEventSystems));
}

pub(crate) fn add_loader(app: &mut App) {
    if app.world().contains_resource::<AssetServer>()
        && !app.world().contains_resource::<Assets<ScriptAsset>>()
    {
        app.init_asset::<ScriptAsset>().register_asset_loader(Loader);
    }
}

fn cast(
    mut stages: Query<(&mut MachineStage, &mut Scripts)>,
    assets: Res<Assets<ScriptAsset>>,
    server: Res<AssetServer>,
) {
    let is_loading = |role: &Role| role.set_up.is_some() && server.load_state(&role.handle).is_loading();
    for (mut stage, mut scripts) in stages.iter_mut().filter(|(_, scripts)| !scripts.0.iter().any(is_loading))
    {
        for role in &mut scripts.bypass_change_detection().0 {
            if let Some(script) = assets.get(&role.handle)
                && let Some(set_up) = role.set_up.take()
            {
                set_up(script.spawn(&mut **stage)).id();
            }
        }
    }
}

fn reload(
    mut events: MessageReader<AssetEvent<ScriptAsset>>,
    mut stages: Query<(Entity, &mut MachineStage), Allow<Disabled>>,
    assets: Res<Assets<ScriptAsset>>,
) {
    for event in events.read() {
        let AssetEvent::Modified { id } = event else { continue };
        let Some(script) = assets.get(*id) else { continue };
        for (entity, mut stage) in &mut stages {
            if let Err(rejected) = script.reload(&mut **stage) {
                error!("{entity}: {rejected}");
            }
        }
    }
}

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = ScriptAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ScriptAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let text = String::from_utf8(bytes).map_err(|_| "the file is not UTF-8; save it in that encoding")?;
        Ok(Script::parse(&context.path().to_string(), &text)?.into())
    }

    fn extensions(&self) -> &[&str] {
        &["kareta"]
    }
}
