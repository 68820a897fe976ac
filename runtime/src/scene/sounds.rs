//! Remembers the music and the loops, so that a host can start them again after a load or a rollback.

use super::Scene;
use super::groups::{Groups, Key, WHOLE_STAGE};
use crate::run::Play;
use crate::slab::{NIL, Slab};
use crate::value::Name;
use crate::{ObjectId, Sound, SoundKind};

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
    loops: Slab<Playing>,
    /// One list of the indices into `loops`, so that an object can reach its own without a search.
    order: Groups,
}

clone_reusing_memory!(Sounds { music, loops, order });

const ALL_LOOPS: Key = Key::new(NIL, WHOLE_STAGE);

impl Sounds {
    /// In the order that they began.
    pub fn loops(&self) -> impl Iterator<Item = &Playing> {
        self.order.iter(ALL_LOOPS).map(|entry| &self.loops[entry])
    }
}

impl Scene {
    /// Follows a `play` whose values have been checked.
    pub fn note_sounds(&mut self, index: u32, play: &Play<'_>) {
        let object = self.id(index);
        let volume = play.volume.map_or(self.extra(index).volume, |volume| volume as f32);
        if play.snd_stop {
            self.silence(index);
        }
        if play.volume.is_some() {
            let own = self.extra(index).loops;
            let Sounds { music, loops, order } = &mut self.sounds;
            order.entries(own).for_each(|entry| loops[entry].volume = volume);
            music.iter_mut().filter(|music| music.object == object).for_each(|music| music.volume = volume);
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
            let Sounds { loops, order, .. } = &self.sounds;
            if order.entries(self.extra(index).loops).any(|old| loops[old].name == new.name) {
                self.names.release(new.name);
            } else {
                self.add_loop(new);
            }
        }
        if !play.preload && (play.snd.is_some() || play.voice.is_some()) {
            self.extra_mut(index).sounding = true;
        }
    }

    /// For an object that is alive.
    pub fn add_loop(&mut self, playing: Playing) {
        let (entry, mut own) = (self.sounds.loops.insert(playing), self.extra(playing.object.index).loops);
        self.sounds.order.join(ALL_LOOPS, entry, &mut own);
        self.extra_mut(playing.object.index).loops = own;
    }

    /// Forgets an object's loops. Returns whether it may have anything playing.
    pub fn silence(&mut self, index: u32) -> bool {
        if !self.extra(index).sounding {
            return false;
        }
        let extra = self.extra_mut(index);
        extra.sounding = false;
        let mut own = core::mem::replace(&mut extra.loops, NIL);
        let Sounds { loops, order, .. } = &mut self.sounds;
        for entry in order.entries(own) {
            self.names.release(loops[entry].name);
            loops.free(entry);
        }
        order.leave(&mut own);
        true
    }

    pub fn playing(&self) -> impl Iterator<Item = Sound<'_>> {
        let music = self.sounds.music.iter().map(|playing| (playing, SoundKind::Music));
        music.chain(self.sounds.loops().map(|playing| (playing, SoundKind::Effect))).map(|(playing, kind)| {
            let Playing { object, name, looped, volume } = *playing;
            Sound { object, name: self.names.text(name).unwrap_or_default(), kind, looped, volume }
        })
    }
}
