use super::{Mixer, Speaker};
use kareta::{Audio, Handle, Host, SoundKind, Stage, machine};
use std::{collections::BTreeMap, time::Duration};

/// Every clip lasts a second, and its bytes are its name.
#[derive(Default)]
struct Recorder {
    now: f64,
    decoded_at: f64,
    started: u32,
    heard: BTreeMap<u32, (String, f32)>,
}

impl Speaker for Recorder {
    type Clip = String;
    type Playback = u32;

    fn load(&mut self, bytes: &[u8]) -> Result<(String, f64), String> {
        Ok((String::from_utf8_lossy(bytes).into(), 1.0))
    }

    fn play(&mut self, clip: &String, _looped: bool, volume: f32) -> u32 {
        self.started += 1;
        self.heard.insert(self.started, (clip.clone(), volume));
        self.started
    }

    fn set_volume(&mut self, playback: &u32, volume: f32) {
        self.heard.get_mut(playback).unwrap().1 = volume;
    }

    fn stop(&mut self, playback: u32) {
        self.heard.remove(&playback);
    }

    fn is_decoded(&self, _clip: &String) -> bool {
        self.now >= self.decoded_at
    }

    fn now(&self) -> f64 {
        self.now
    }
}

impl Host for Mixer<Recorder> {
    fn audio(&mut self) -> Option<&mut dyn Audio> {
        Some(self)
    }
}

machine! {
    struct Radio;
    st = "off" {}
    st = "hum" { play { snd="hum" loop } }
    st = "talk" { play { voice="talk" } }
    st = "jig" { play { mus="jig" } }
    st = "reel" { play { mus="reel" } }
    st = "typo" { play { snd="hmu" } }
    st = "soft" { play { volume=0.5 } }
    st = "hush" { play { snd_stop } }
}
use RadioState::{Hum, Hush, Jig, Reel, Soft, Talk, Typo};

struct Room {
    stage: Stage<Mixer<Recorder>>,
    mixer: Mixer<Recorder>,
    radios: [Handle<Radio>; 2],
}

impl Room {
    fn new() -> Self {
        let (mut stage, mut mixer) = (Stage::new(), Mixer::default());
        for name in ["hum", "talk", "jig", "reel"] {
            mixer.add(name, name.as_bytes()).unwrap();
        }
        Self { radios: [(); 2].map(|()| stage.spawn(Radio).id()), stage, mixer }
    }

    fn hears(&mut self, steps: &[(usize, RadioState)]) -> Vec<(&str, f32)> {
        for &(radio, state) in steps {
            self.stage.set_state(self.radios[radio], state);
        }
        self.mixer.start_decoded();
        self.stage.tick(Duration::ZERO, &mut self.mixer).unwrap();
        self.mixer.speaker.heard.values().map(|(name, volume)| (name.as_str(), *volume)).collect()
    }
}

#[test]
fn music_replaces_music_and_an_unknown_name_is_silent() {
    assert_eq!(Room::new().hears(&[(0, Jig), (0, Hum), (1, Reel), (1, Typo)]), [("hum", 1.0), ("reel", 1.0)]);
}

#[test]
fn an_object_stops_its_own_sounds_but_not_the_music() {
    let steps = [(0, Hum), (0, Jig), (1, Soft), (1, Hum), (0, Hush)];
    assert_eq!(Room::new().hears(&steps), [("jig", 1.0), ("hum", 0.5)]);
}

#[test]
fn the_volumes_of_an_object_and_of_a_kind_multiply() {
    let mut room = Room::new();
    room.mixer.set_level(SoundKind::Voice, 0.5);
    assert_eq!(room.hears(&[(0, Hum), (0, Talk)]), [("hum", 1.0), ("talk", 0.5)]);
    assert_eq!(room.hears(&[(0, Soft)]), [("hum", 0.5), ("talk", 0.25)]);
    room.mixer.set_level(SoundKind::Effect, f32::NAN);
    assert_eq!(room.hears(&[]), [("hum", 0.0), ("talk", 0.25)]);
}

#[test]
fn ended_sounds_are_forgotten_and_loops_are_not() {
    let mut room = Room::new();
    room.hears(&[(0, Hum)]);
    for _ in 0..100 {
        room.mixer.speaker.now += 2.0;
        room.hears(&[(0, Talk)]);
    }
    assert_eq!(room.mixer.playing.len(), 2);
}

#[test]
fn what_is_played_while_it_is_decoded_starts_afterwards_as_later_commands_left_it() {
    let mut room = Room::new();
    room.mixer.speaker.decoded_at = 1.0;
    let steps = [(0, Jig), (0, Hum), (1, Reel), (1, Talk), (1, Talk), (1, Soft), (0, Hush)];
    assert_eq!(room.hears(&steps), []);
    assert_eq!(room.hears(&[]), []);
    room.mixer.speaker.now = 1.0;
    assert_eq!(room.hears(&[]), [("reel", 0.5), ("talk", 0.5)]);
}

#[test]
fn a_sound_that_is_never_decoded_is_given_up_after_a_minute() {
    let mut room = Room::new();
    room.mixer.speaker.decoded_at = f64::INFINITY;
    let loaded = room.mixer.load(b"late").unwrap();
    room.hears(&[(0, Jig)]);
    room.mixer.speaker.now = 60.0;
    assert_eq!(room.mixer.is_decoding(&loaded), Ok(true));
    room.mixer.speaker.now = 61.0;
    assert_eq!(room.mixer.is_decoding(&loaded), Err("the browser did not decode it in 60 seconds".into()));
    assert_eq!(room.hears(&[]), []);
    assert!(room.mixer.waiting.is_empty());
}
