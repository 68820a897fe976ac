//! Remembers the music and the loops, so that a host can start them again after a load or a rollback.

use super::Scene;
use crate::run::Play;
use crate::value::Name;
use crate::{ObjectId, Sound, SoundKind};
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug)]
pub struct Playing {
    pub object: ObjectId,
    /// It holds a reference to the name.
    pub name: u32,
    pub looped: bool,
    pub volume: f32,
}

#[derive(Debug, Default)]
pub struct Sounds {
    /// It outlives the object that started it.
    pub music: Option<Playing>,
    pub loops: Vec<Playing>,
}

clone_reusing_memory!(Sounds { music, loops });

impl Scene {
    /// Follows a `play` whose values have been checked.
    pub fn note_sounds(&mut self, index: u32, play: &Play<'_>) {
        let object = self.id(index);
        let volume = play.volume.map_or(self.extra(index).volume, |volume| volume as f32);
        if play.snd_stop {
            self.silence(index);
        }
        if play.volume.is_some() {
            let all = self.sounds.loops.iter_mut().chain(&mut self.sounds.music);
            all.filter(|playing| playing.object == object).for_each(|playing| playing.volume = volume);
        }
        let started = |scene: &mut Self, name: Option<Name<'_>>| {
            let name = scene.retain_name(index, name.filter(|_| !play.preload)?);
            Some(Playing { object, name, looped: play.r#loop, volume })
        };
        let music = started(self, play.mus);
        if (music.is_some() || play.mus_stop)
            && let Some(old) = core::mem::replace(&mut self.sounds.music, music)
        {
            self.names.release(old.name);
        }
        if let Some(new) = started(self, play.snd.filter(|_| play.r#loop)) {
            if self.sounds.loops.iter().any(|old| (old.object, old.name) == (object, new.name)) {
                self.names.release(new.name);
            } else {
                self.sounds.loops.push(new);
            }
        }
        if !play.preload && (play.snd.is_some() || play.voice.is_some()) {
            self.extra_mut(index).sounding = true;
        }
    }

    /// Forgets an object's loops. Returns whether it may have anything playing.
    pub fn silence(&mut self, index: u32) -> bool {
        if !self.extra(index).sounding {
            return false;
        }
        self.extra_mut(index).sounding = false;
        let object = self.id(index);
        for playing in self.sounds.loops.extract_if(.., |playing| playing.object == object) {
            self.names.release(playing.name);
        }
        true
    }

    pub fn playing(&self) -> impl Iterator<Item = Sound<'_>> {
        let music = self.sounds.music.iter().map(|playing| (playing, SoundKind::Music));
        music.chain(self.sounds.loops.iter().map(|playing| (playing, SoundKind::Effect))).map(
            |(playing, kind)| {
                let Playing { object, name, looped, volume } = *playing;
                Sound { object, name: self.names.text(name).unwrap_or_default(), kind, looped, volume }
            },
        )
    }
}
