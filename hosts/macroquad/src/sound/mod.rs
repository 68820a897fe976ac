//! Keeps track of what is playing, for whom, and how loudly.

#[cfg_attr(not(feature = "sound"), path = "silence.rs")]
mod device;
#[cfg(test)]
mod tests;

use crate::pictures::Missing;
use kareta::{Audio, ObjectId, Sound, SoundKind};
use std::collections::HashMap;

/// What makes the noise.
pub(crate) trait Speaker: Default {
    type Clip;
    type Playback;

    /// The clip and its length in seconds, or what is wrong with the file.
    fn load(&mut self, bytes: &[u8]) -> Result<(Self::Clip, f64), String>;
    fn play(&mut self, clip: &Self::Clip, looped: bool, volume: f32) -> Self::Playback;
    fn set_volume(&mut self, playback: &Self::Playback, volume: f32);
    fn stop(&mut self, playback: Self::Playback);

    /// In seconds.
    fn now(&self) -> f64 {
        macroquad::miniquad::date::now()
    }
}

struct Playing<P> {
    playback: P,
    object: ObjectId,
    kind: SoundKind,
    volume: f32,
    ends: f64,
}

pub(crate) struct Mixer<S: Speaker = device::Device> {
    speaker: S,
    clips: HashMap<String, (S::Clip, f64)>,
    playing: Vec<Playing<S::Playback>>,
    levels: HashMap<SoundKind, f32>,
    missing: Missing,
}

// Deriving it would ask for a default clip.
impl<S: Speaker> Default for Mixer<S> {
    fn default() -> Self {
        let (speaker, clips, playing, levels, missing) = Default::default();
        Self { speaker, clips, playing, levels, missing }
    }
}

impl<S: Speaker> Mixer<S> {
    pub(crate) fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.clips.insert(name.to_owned(), self.speaker.load(bytes)?);
        Ok(())
    }

    pub(crate) fn set_level(&mut self, kind: SoundKind, level: f32) {
        let level = if level > 0.0 { level.min(1.0) } else { 0.0 };
        self.levels.insert(kind, level);
        for playing in self.playing.iter().filter(|playing| playing.kind == kind) {
            self.speaker.set_volume(&playing.playback, playing.volume * level);
        }
    }

    fn stop(&mut self, which: impl Fn(&Playing<S::Playback>) -> bool) {
        for playing in self.playing.extract_if(.., |playing| which(playing)) {
            self.speaker.stop(playing.playback);
        }
    }
}

impl<S: Speaker> Audio for Mixer<S> {
    fn play(&mut self, sound: &Sound<'_>) {
        let &Sound { object, name, kind, looped, volume, .. } = sound;
        if kind == SoundKind::Music {
            self.stop_music();
        }
        let now = self.speaker.now();
        self.playing.retain(|playing| playing.ends > now);
        let Some((clip, seconds)) = self.clips.get(name) else {
            self.missing.report("sound", name);
            return;
        };
        let playback = self.speaker.play(clip, looped, volume * self.levels.get(&kind).unwrap_or(&1.0));
        let ends = if looped { f64::INFINITY } else { now + seconds };
        self.playing.push(Playing { playback, object, kind, volume, ends });
    }

    /// Every sound is in memory from its loading on, so only a wrong name is left to find.
    fn preload(&mut self, name: &str) {
        if !self.clips.contains_key(name) {
            self.missing.report("sound", name);
        }
    }

    fn stop_music(&mut self) {
        self.stop(|playing| playing.kind == SoundKind::Music);
    }

    fn stop_sounds(&mut self, object: ObjectId) {
        self.stop(|playing| playing.object == object && playing.kind != SoundKind::Music);
    }

    fn set_volume(&mut self, object: ObjectId, volume: f32) {
        for playing in self.playing.iter_mut().filter(|playing| playing.object == object) {
            playing.volume = volume;
            self.speaker
                .set_volume(&playing.playback, volume * self.levels.get(&playing.kind).unwrap_or(&1.0));
        }
    }
}
