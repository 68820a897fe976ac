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

#[cfg(test)]
mod tests {
    use super::{Names, ObjectIndex, Playing, Sounds, Tree};
    use alloc::vec::Vec;

    /// The first object plays the music and two loops, and the second a loop that began between them.
    fn band() -> (Sounds, Names, Tree, [ObjectIndex; 2]) {
        let (mut sounds, mut names) = (Sounds::default(), Names::default());
        let (mut tree, [first, second]) = Tree::of_props();
        let [hum, rain, buzz, theme] =
            [(first, "hum"), (second, "rain"), (first, "buzz"), (first, "theme")].map(|(index, name)| {
                Playing { object: tree.id(index), name: names.intern(name), looped: true, volume: 1.0 }
            });
        [hum, rain, buzz].into_iter().for_each(|playing| sounds.add_loop(&mut tree, playing));
        sounds.set_music(&mut names, Some(theme));
        (sounds, names, tree, [first, second])
    }

    fn heard<'a>(sounds: &'a Sounds, names: &'a Names) -> Vec<(&'a str, f32)> {
        sounds.playing(names).map(|sound| (sound.name, sound.volume)).collect()
    }

    #[test]
    fn a_volume_reaches_only_what_that_object_started() {
        let (mut sounds, names, tree, [first, second]) = band();
        sounds.set_volume(&tree, first, 0.5);
        sounds.set_volume(&tree, second, 0.25);
        assert_eq!(heard(&sounds, &names), [("theme", 0.5), ("hum", 0.5), ("rain", 0.25), ("buzz", 0.5)]);
    }

    #[test]
    fn silencing_an_object_leaves_the_music_and_gives_back_the_names() {
        let (mut sounds, mut names, mut tree, [first, _]) = band();
        assert_eq!([(); 2].map(|()| sounds.silence(&mut tree, &mut names, first)), [true, false]);
        assert_eq!(heard(&sounds, &names), [("theme", 1.0), ("rain", 1.0)]);
        sounds.set_music(&mut names, None);
        assert!(["hum", "buzz", "theme"].iter().all(|name| names.find(name).is_none()));
    }
}
