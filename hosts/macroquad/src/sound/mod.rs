//! Keeps track of what is playing, for whom, and how loudly.

#[cfg(feature = "sound")]
mod decode;
#[cfg_attr(not(feature = "sound"), path = "silence.rs")]
mod device;
#[cfg(test)]
mod tests;

use crate::pictures::Missing;
use kareta::{Audio, ObjectId, Sound, SoundKind};
use std::collections::HashMap;

/// How long to wait for a browser to decode a sound. quad-snd does not pass on a failure.
const DECODING_SECONDS: f64 = 60.0;

/// What makes the noise.
pub(crate) trait Speaker: Default {
    type Clip;
    type Playback;

    /// The clip and its length in seconds, or what is wrong with the file.
    fn load(&mut self, bytes: &[u8]) -> Result<(Self::Clip, f64), String>;
    fn play(&mut self, clip: &Self::Clip, looped: bool, volume: f32) -> Self::Playback;
    fn set_volume(&mut self, playback: &Self::Playback, volume: f32);
    fn stop(&mut self, playback: Self::Playback);

    /// A browser decodes in the background, and what is played before it has finished is never heard.
    fn is_decoded(&self, _clip: &Self::Clip) -> bool {
        true
    }

    /// In seconds.
    fn now(&self) -> f64 {
        macroquad::miniquad::date::now()
    }
}

pub(crate) struct Loaded<C> {
    clip: C,
    seconds: f64,
    /// When the speaker was given it.
    since: f64,
}

/// One `play`.
struct Request {
    object: ObjectId,
    kind: SoundKind,
    looped: bool,
    volume: f32,
}

struct Playing<P> {
    request: Request,
    playback: P,
    ends: f64,
}

pub(crate) struct Mixer<S: Speaker = device::Device> {
    speaker: S,
    clips: HashMap<String, Loaded<S::Clip>>,
    /// Requests whose sound is still being decoded, with its name.
    waiting: Vec<(String, Request)>,
    playing: Vec<Playing<S::Playback>>,
    levels: HashMap<SoundKind, f32>,
    missing: Missing,
}

// Deriving it would ask for a default clip.
impl<S: Speaker> Default for Mixer<S> {
    fn default() -> Self {
        let (speaker, clips, waiting, playing, levels, missing) = Default::default();
        Self { speaker, clips, waiting, playing, levels, missing }
    }
}

impl<S: Speaker> Mixer<S> {
    pub(crate) fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.load(bytes).map(|loaded| self.insert(name, loaded))
    }

    pub(crate) fn load(&mut self, bytes: &[u8]) -> Result<Loaded<S::Clip>, String> {
        let (clip, seconds) = self.speaker.load(bytes)?;
        Ok(Loaded { clip, seconds, since: self.speaker.now() })
    }

    pub(crate) fn insert(&mut self, name: &str, loaded: Loaded<S::Clip>) {
        self.clips.insert(name.to_owned(), loaded);
    }

    /// Whether it is worth waiting for a sound, or why it will never play.
    pub(crate) fn is_decoding(&self, loaded: &Loaded<S::Clip>) -> Result<bool, String> {
        let is_decoding = !self.speaker.is_decoded(&loaded.clip);
        if is_decoding && self.speaker.now() - loaded.since > DECODING_SECONDS {
            return Err(format!("the browser did not decode it in {DECODING_SECONDS} seconds"));
        }
        Ok(is_decoding)
    }

    /// Starts each waiting request whose sound is ready.
    pub(crate) fn start_decoded(&mut self) {
        for (name, request) in std::mem::take(&mut self.waiting) {
            self.start(&name, request);
        }
    }

    fn start(&mut self, name: &str, request: Request) {
        let Some(loaded) = self.clips.get(name) else {
            self.missing.report("sound", name);
            return;
        };
        match self.is_decoding(loaded) {
            Ok(false) => {
                let volume = request.volume * self.levels.get(&request.kind).unwrap_or(&1.0);
                let playback = self.speaker.play(&loaded.clip, request.looped, volume);
                let ends = if request.looped { f64::INFINITY } else { self.speaker.now() + loaded.seconds };
                self.playing.push(Playing { request, playback, ends });
            }
            Ok(true) => {
                // An object's repeats of an effect would all start together, as one loud one.
                let Request { object, kind, looped, .. } = request;
                self.waiting.retain(|(other, it)| {
                    (&**other, it.object, it.kind, it.looped) != (name, object, kind, looped)
                });
                self.waiting.push((name.to_owned(), request));
            }
            Err(_) => {
                self.clips.remove(name);
                self.missing.report("sound", name);
            }
        }
    }

    pub(crate) fn set_level(&mut self, kind: SoundKind, level: f32) {
        let level = if level > 0.0 { level.min(1.0) } else { 0.0 };
        self.levels.insert(kind, level);
        for playing in self.playing.iter().filter(|playing| playing.request.kind == kind) {
            self.speaker.set_volume(&playing.playback, playing.request.volume * level);
        }
    }

    fn stop(&mut self, which: impl Fn(&Request) -> bool) {
        self.waiting.retain(|(_, request)| !which(request));
        for playing in self.playing.extract_if(.., |playing| which(&playing.request)) {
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
        self.start(name, Request { object, kind, looped, volume });
    }

    /// Every sound is in memory from its loading on, so only a wrong name is left to find.
    fn preload(&mut self, name: &str) {
        if !self.clips.contains_key(name) {
            self.missing.report("sound", name);
        }
    }

    fn stop_music(&mut self) {
        self.stop(|request| request.kind == SoundKind::Music);
    }

    fn stop_sounds(&mut self, object: ObjectId) {
        self.stop(|request| request.object == object && request.kind != SoundKind::Music);
    }

    fn set_volume(&mut self, object: ObjectId, volume: f32) {
        for (_, request) in self.waiting.iter_mut().filter(|(_, request)| request.object == object) {
            request.volume = volume;
        }
        for Playing { request, playback, .. } in &mut self.playing {
            if request.object == object {
                request.volume = volume;
                self.speaker.set_volume(playback, volume * self.levels.get(&request.kind).unwrap_or(&1.0));
            }
        }
    }
}
