//! What a `play` changes among the sounds that are remembered.

use super::sounds::Playing;
use super::{ObjectIndex, Scene};
use crate::operand::{Lookup, Name, Operands};
use crate::words::Key;

impl Scene {
    /// Follows a `play` whose values have been checked.
    pub fn note_sounds(&mut self, index: ObjectIndex, play: &Operands<'_>) {
        let object = self.id(index);
        let volume = play.number(Key::Volume).map_or(self.tree.details(index).volume, |volume| volume as f32);
        if play.flag(Key::SndStop) {
            self.sounds.silence(&mut self.tree, &mut self.names, index);
        }
        if play.number(Key::Volume).is_some() {
            self.sounds.set_volume(&self.tree, index, volume);
        }
        let started = |scene: &mut Self, name: Option<Name<'_>>| {
            let name = scene.retain_name(index, name.filter(|_| !play.flag(Key::Preload))?);
            Some(Playing { object, name, looped: play.flag(Key::Loop), volume })
        };
        let music = started(self, play.name(Key::Mus));
        if music.is_some() || play.flag(Key::MusStop) {
            self.sounds.set_music(&mut self.names, music);
        }
        if let Some(new) = started(self, play.name(Key::Snd).filter(|_| play.flag(Key::Loop))) {
            if self.sounds.is_looping(&self.tree, index, new.name) {
                self.names.release(new.name);
            } else {
                self.sounds.add_loop(&mut self.tree, new);
            }
        }
        if !play.flag(Key::Preload) && (play.name(Key::Snd).is_some() || play.name(Key::Voice).is_some()) {
            self.tree.details_mut(index).sounding = true;
        }
    }
}
