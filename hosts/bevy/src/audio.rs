//! Plays [`SoundRequest`]s through `bevy_audio`.

use std::collections::HashMap;

use bevy::audio::Volume;
use bevy::prelude::*;
use kareta::{ObjectId, SoundKind};

use crate::pictures::load;
use crate::{SoundAction, SoundRequest};

/// The sounds that `play` names. A name that is not here when it is first played is loaded as an asset path.
#[derive(Resource, Clone, Debug, Default)]
pub struct Sounds(HashMap<String, Handle<AudioSource>>);

impl Sounds {
    /// Names a sound.
    pub fn insert(&mut self, name: impl Into<String>, sound: Handle<AudioSource>) {
        self.0.insert(name.into(), sound);
    }
}

/// Marks the entity, with an [`AudioPlayer`], of a sound that `play` has started.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayingSound {
    /// The entity with the [`StateMachine`](crate::StateMachine) or [`MachineStage`](crate::MachineStage).
    pub source: Entity,
    /// On a stage, the object that played it.
    pub object: Option<ObjectId>,
    /// Its channel.
    pub kind: SoundKind,
}

pub(crate) fn play_requests(app: &mut App) {
    let read = |mut requests: MessageReader<SoundRequest>, mut commands: Commands| {
        // One after another, so that a stop finds the sound that was started just before it.
        for request in requests.read().cloned() {
            commands.queue(move |world: &mut World| carry_out(request, world));
        }
    };
    let can_play = resource_exists::<Assets<AudioSource>>;
    // Bevy starts new sounds once transforms have been propagated.
    app.init_resource::<Sounds>()
        .add_systems(PostUpdate, read.run_if(can_play).before(TransformSystems::Propagate));
}

fn carry_out(SoundRequest { entity: source, object, action }: SoundRequest, world: &mut World) {
    let is_own = |sound: &PlayingSound| (sound.source, sound.object) == (source, object);
    let is_music = |sound: &PlayingSound| sound.kind == SoundKind::Music;
    match action {
        SoundAction::Play { name, kind, looped, volume } => {
            if kind == SoundKind::Music {
                stop(world, is_music);
            }
            let settings = if looped { PlaybackSettings::LOOP } else { PlaybackSettings::DESPAWN };
            let player = AudioPlayer(find(name, world));
            world.spawn((
                player,
                settings.with_volume(Volume::Linear(volume)),
                PlayingSound { source, object, kind },
            ));
        }
        SoundAction::Preload(name) => drop(find(name, world)),
        SoundAction::StopMusic => stop(world, is_music),
        SoundAction::StopSounds => stop(world, |sound| is_own(sound) && !is_music(sound)),
        SoundAction::SetVolume(volume) => {
            let overall =
                world.get_resource::<GlobalVolume>().map_or(Volume::Linear(1.0), |global| global.volume);
            let mut sounds = world.query::<(&PlayingSound, &mut PlaybackSettings, Option<&mut AudioSink>)>();
            for (_, mut settings, sink) in sounds.iter_mut(world).filter(|(sound, ..)| is_own(sound)) {
                settings.volume = Volume::Linear(volume);
                if let Some(mut sink) = sink {
                    sink.set_volume(settings.volume * overall);
                }
            }
        }
    }
}

fn find(name: String, world: &mut World) -> Handle<AudioSource> {
    let sound = world.resource::<Sounds>().0.get(&name).cloned().unwrap_or_else(|| load(&name, world));
    world.resource_mut::<Sounds>().0.entry(name).or_insert(sound).clone()
}

fn stop(world: &mut World, is_meant: impl Fn(&PlayingSound) -> bool) {
    let mut sounds = world.query::<(Entity, &PlayingSound)>();
    let meant =
        Vec::from_iter(sounds.iter(world).filter(|(_, sound)| is_meant(sound)).map(|(entity, _)| entity));
    for entity in meant {
        world.despawn(entity);
    }
}
