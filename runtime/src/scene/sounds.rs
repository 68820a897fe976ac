//! Remembers the music and the loops, so that a host can start them again after a load or a rollback.

use super::groups::{Key, Lists, WHOLE_STAGE};
use super::index::{NameId, ObjectIndex, OwnLinks};
use super::names::Names;
use super::tree::Tree;
use crate::{ObjectId, Sound, SoundKind};

#[derive(Clone, Copy, Debug)]
pub struct Playing {
    pub object: ObjectId,
    /// It holds a reference to the name.
    pub name: NameId,
    pub looped: bool,
    pub volume: f32,
}

#[derive(Debug, Default)]
pub struct Sounds {
    /// It outlives the object that started it.
    music: Option<Playing>,
    /// One list, `ALL_LOOPS`. Each loop's object is alive and `sounding`, and reaches its own loops without
    /// a search.
    loops: Lists<Playing>,
}

clone_reusing_memory!(Sounds { music, loops });

const ALL_LOOPS: Key = Key::new(NameId::NONE, WHOLE_STAGE);

fn own_loops(tree: &Tree, index: ObjectIndex) -> OwnLinks {
    OwnLinks::new(tree.details(index).loops)
}

impl Sounds {
    #[cfg(feature = "serde")]
    pub fn music(&self) -> Option<Playing> {
        self.music
    }

    /// In the order that they began.
    pub fn loops(&self) -> impl Iterator<Item = &Playing> {
        self.loops.iter(ALL_LOOPS)
    }

    /// The music, then the loops.
    pub fn playing<'a>(&'a self, names: &'a Names) -> impl Iterator<Item = Sound<'a>> {
        let music = self.music.iter().map(|playing| (playing, SoundKind::Music));
        music.chain(self.loops().map(|playing| (playing, SoundKind::Effect))).map(|(playing, kind)| {
            let Playing { object, name, looped, volume } = *playing;
            Sound { object, name: names.text(name).unwrap_or_default(), kind, looped, volume }
        })
    }

    /// Replaces or stops the music.
    pub fn set_music(&mut self, names: &mut Names, music: Option<Playing>) {
        if let Some(old) = core::mem::replace(&mut self.music, music) {
            names.release(old.name);
        }
    }

    pub(super) fn is_looping(&self, tree: &Tree, index: ObjectIndex, name: NameId) -> bool {
        self.loops.own_items(own_loops(tree, index)).any(|playing| playing.name == name)
    }

    /// For an object that is alive.
    pub fn add_loop(&mut self, tree: &mut Tree, playing: Playing) {
        let index = ObjectIndex::new(playing.object.index);
        let mut own = own_loops(tree, index);
        self.loops.join(ALL_LOOPS, playing, &mut own);
        let details = tree.details_mut(index);
        (details.loops, details.sounding) = (own.raw(), true);
    }

    /// Of an object's loops, and of the music if the object started it.
    pub(super) fn set_volume(&mut self, tree: &Tree, index: ObjectIndex, volume: f32) {
        self.loops.change_own_items(own_loops(tree, index), |playing| playing.volume = volume);
        if let Some(music) = self.music.as_mut().filter(|music| music.object == tree.id(index)) {
            music.volume = volume;
        }
    }

    /// Forgets an object's loops. Returns whether it may have anything playing.
    pub fn silence(&mut self, tree: &mut Tree, names: &mut Names, index: ObjectIndex) -> bool {
        if !tree.details(index).sounding {
            return false;
        }
        let mut own = own_loops(tree, index);
        self.loops.own_items(own).for_each(|playing| names.release(playing.name));
        self.loops.leave(&mut own);
        let details = tree.details_mut(index);
        (details.loops, details.sounding) = (own.raw(), false);
        true
    }
}
