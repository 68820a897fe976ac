//! What a `play` changes among the sounds that are remembered.

use super::sounds::Playing;
use super::{ObjectIndex, Scene};
use crate::value::Name;

#[derive(Clone, Copy)]
pub struct Play<'a> {
    pub snd: Option<Name<'a>>,
    pub voice: Option<Name<'a>>,
    pub mus: Option<Name<'a>>,
    pub volume: Option<f64>,
    pub preload: bool,
    pub r#loop: bool,
    pub mus_stop: bool,
    pub snd_stop: bool,
}

impl Play<'_> {
    pub const NONE: Self = Self {
        snd: None,
        voice: None,
        mus: None,
        volume: None,
        preload: false,
        r#loop: false,
        mus_stop: false,
        snd_stop: false,
    };
}

impl Scene {
    /// Follows a `play` whose values have been checked.
    pub fn note_sounds(&mut self, index: ObjectIndex, play: &Play<'_>) {
        let object = self.id(index);
        let volume = play.volume.map_or(self.tree.details(index).volume, |volume| volume as f32);
        if play.snd_stop {
            self.sounds.silence(&mut self.tree, &mut self.names, index);
        }
        if play.volume.is_some() {
            self.sounds.set_volume(&self.tree, index, volume);
        }
        let started = |scene: &mut Self, name: Option<Name<'_>>| {
            let name = scene.retain_name(index, name.filter(|_| !play.preload)?);
            Some(Playing { object, name, looped: play.r#loop, volume })
        };
        let music = started(self, play.mus);
        if music.is_some() || play.mus_stop {
            self.sounds.set_music(&mut self.names, music);
        }
        if let Some(new) = started(self, play.snd.filter(|_| play.r#loop)) {
            if self.sounds.is_looping(&self.tree, index, new.name) {
                self.names.release(new.name);
            } else {
                self.sounds.add_loop(&mut self.tree, new);
            }
        }
        if !play.preload && (play.snd.is_some() || play.voice.is_some()) {
            self.tree.details_mut(index).sounding = true;
        }
    }
}
