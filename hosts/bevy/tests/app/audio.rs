use bevy::audio::{PlaybackMode, Volume};
use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{PlayingSound, Sounds, StateMachine};

use crate::game::Game;

machine! {
    struct Radio;

    st = "first" { play { mus="waltz" } play { snd="hum" loop } wait { t=100 go="second" } }
    st = "second" { play { mus="polka" volume=0.5 } }
}

#[test]
fn music_replaces_music_and_effects_stop_with_their_entity() {
    let mut game = Game::new();
    game.app.init_asset::<AudioSource>();
    let names = ["waltz", "hum", "polka"];
    let handles = names.map(|_| game.resource::<Assets<AudioSource>>().reserve_handle());
    names
        .iter()
        .zip(&handles)
        .for_each(|(&name, sound)| game.resource_mut::<Sounds>().insert(name, sound.clone()));
    let playing = |game: &mut Game| {
        let mut sounds = game.query_filtered::<(&AudioPlayer, &PlaybackSettings), With<PlayingSound>>();
        let describe = |(player, settings): (&AudioPlayer, &PlaybackSettings)| {
            let name = names[handles.iter().position(|handle| *handle == player.0).unwrap()];
            (name, matches!(settings.mode, PlaybackMode::Loop), settings.volume == Volume::Linear(0.5))
        };
        let mut sounds = Vec::from_iter(sounds.iter(game).map(describe));
        sounds.sort();
        sounds
    };

    let radio = game.spawn(StateMachine::new(Radio)).id();
    game.frame(0);
    assert_eq!(playing(&mut game), [("hum", true, false), ("waltz", false, false)]);
    game.frame(100);
    assert_eq!(playing(&mut game), [("hum", true, true), ("polka", false, true)]);
    game.despawn(radio);
    game.frame(0);
    assert_eq!(playing(&mut game), [("polka", false, true)]);
}
