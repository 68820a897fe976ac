//! `play`: sounds and music.

use super::Turn;
use crate::fault::FaultCause;
use crate::graph::CommandId;
use crate::host::{Sound, SoundKind};
use crate::operand::{Lookup, Operands};
use crate::used;
use crate::words::Key;

impl Turn<'_> {
    pub fn play(&mut self, command: CommandId, operands: &Operands<'_>) {
        let new_volume = operands.number(Key::Volume);
        if let Some(volume) = new_volume.filter(|volume| !(0.0..=1.0).contains(volume)) {
            return self.fault(command, FaultCause::bad("volume", volume));
        }
        if operands.is_empty() {
            return;
        }
        used::SOUNDS.note();
        self.object.note_sounds(operands);
        if let Some(volume) = new_volume {
            self.object.body_mut().details().volume = volume as f32;
        }
        let (object, volume) = (self.object.id(), self.object.view().details.volume);
        let Some(audio) = self.game.host().audio() else { return };
        if operands.flag(Key::SndStop) {
            audio.stop_sounds(object);
        }
        if operands.flag(Key::MusStop) {
            audio.stop_music();
        }
        if new_volume.is_some() {
            audio.set_volume(object, volume);
        }
        for (key, kind) in
            [(Key::Snd, SoundKind::Effect), (Key::Voice, SoundKind::Voice), (Key::Mus, SoundKind::Music)]
        {
            let looped = operands.flag(Key::Loop) && kind != SoundKind::Voice;
            match operands.name(key).map(|name| self.graph.text(name)) {
                Some(name) if operands.flag(Key::Preload) => audio.preload(name),
                Some(name) => audio.play(&Sound { object, name, kind, looped, volume }),
                None => {}
            }
        }
    }
}
