//! Turns each text that a stage uses into a number, once: names of objects, pictures, states and screens.

use super::index::NameId;
use crate::caption::Caption;
use crate::slab::Slab;
use crate::{Host, Picture};
use alloc::{string::String, vec::Vec};
use core::hash::BuildHasher;
use hashbrown::{DefaultHashBuilder, HashTable};

#[derive(Debug, Default)]
struct Entry {
    text: String,
    /// Counted, so that a stream of unique names does not pile up.
    users: u32,
    picture: Option<Picture>,
    is_picture: bool,
    /// Where it is in `Names::unknown`.
    listed: Option<u32>,
    /// It keeps its id even with no users. See [`Names::pin`].
    pinned: bool,
}

clone_reusing_memory!(Entry { text, users, picture, is_picture, listed, pinned });

#[derive(Debug, Default)]
pub struct Names {
    /// An entry is freed when its last user releases it, and its id is then used again.
    entries: Slab<Entry>,
    /// The entries that have users, by the hash of their text.
    table: HashTable<NameId>,
    hasher: DefaultHashBuilder,
    /// Pictures that the host has not described yet.
    unknown: Vec<NameId>,
    /// How many of those it has been asked for in this tick.
    asked: usize,
    resized: Option<Vec<NameId>>,
    revision: u64,
}

clone_reusing_memory!(Names { entries, table, hasher, unknown, asked, revision, resized });

impl Names {
    /// `NONE` if nothing uses this text.
    pub fn find(&self, text: &str) -> NameId {
        self.table
            .find(self.hasher.hash_one(text), |&id| self.entries[id.raw()].text == text)
            .map_or(NameId::NONE, |&id| id)
    }

    /// The id of a text, with one more user.
    pub fn intern(&mut self, text: &str) -> NameId {
        let mut id = self.find(text);
        if id.is_none() {
            let Self { entries, table, hasher, .. } = self;
            id = NameId::new(entries.recycle().unwrap_or_else(|| entries.insert(Entry::default())));
            entries[id.raw()].text.replace_range(.., text);
            table.insert_unique(hasher.hash_one(text), id, |&id| {
                hasher.hash_one(entries[id.raw()].text.as_str())
            });
        }
        self.retain(id)
    }

    /// Gives a text an id for good, as a literal has, so that guards can count and watch by it. That is not a use,
    /// so a save does not depend on which guards have been tried.
    pub fn pin(&mut self, text: &str) {
        let id = self.intern(text);
        self.entries[id.raw()].pinned = true;
        self.release(id);
    }

    pub fn retain(&mut self, id: NameId) -> NameId {
        self.entries[id.raw()].users += 1;
        id
    }

    pub fn release(&mut self, id: NameId) {
        if id.is_none() {
            return;
        }
        let entry = &mut self.entries[id.raw()];
        entry.users -= 1;
        if entry.users == 0 {
            (entry.picture, entry.is_picture) = (None, false);
        }
        if entry.users == 0 && !entry.pinned {
            if let Ok(found) =
                self.table.find_entry(self.hasher.hash_one(entry.text.as_str()), |&other| other == id)
            {
                found.remove();
            }
            self.entries.free(id.raw());
        }
    }

    pub fn text(&self, id: NameId) -> Option<&str> {
        (!id.is_none()).then(|| self.entries[id.raw()].text.as_str())
    }

    #[inline]
    pub fn picture(&self, id: NameId) -> Option<Picture> {
        if id.is_none() { None } else { self.entries[id.raw()].picture }
    }

    #[inline]
    pub fn text_and_picture(&self, id: NameId) -> Option<(&str, Option<Picture>)> {
        let entry = &self.entries[id.some()?.raw()];
        Some((&entry.text, entry.picture))
    }

    pub fn want_picture(&mut self, id: NameId) {
        let entry = &mut self.entries[id.raw()];
        if Caption::is_packed_in(&entry.text) {
            return;
        }
        let is_new = !core::mem::replace(&mut entry.is_picture, true);
        match entry.listed.map(|place| place as usize) {
            None if entry.picture.is_none() => {
                entry.listed = Some(self.unknown.len() as u32);
                self.unknown.push(id);
            }
            // The entry has been recycled since the host was asked.
            Some(place) if is_new && place < self.asked => {
                self.asked -= 1;
                self.swap_unknown(place, self.asked);
            }
            _ => {}
        }
    }

    fn swap_unknown(&mut self, one: usize, other: usize) {
        self.unknown.swap(one, other);
        for place in [one, other] {
            self.entries[self.unknown[place].raw()].listed = Some(place as u32);
        }
    }

    /// It changes whenever the host describes a picture, which may give objects another size.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Each name that is used as a picture, with its number of users.
    #[cfg(feature = "serde")]
    pub fn pictures(&self) -> impl Iterator<Item = (NameId, u32)> {
        self.table
            .iter()
            .filter(|&&id| self.entries[id.raw()].is_picture)
            .map(|&id| (id, self.entries[id.raw()].users))
    }

    /// Takes what a save knew of a picture, until the host describes it, which a patch may have changed.
    #[cfg(feature = "serde")]
    pub fn recall_picture(&mut self, res: &str, picture: Option<Picture>) {
        let id = self.find(res);
        if !id.is_none() {
            self.want_picture(id);
            self.entries[id.raw()].picture = picture;
        }
    }

    /// From now on, lists the pictures that the host gives a new size.
    pub fn track_sizes(&mut self) {
        self.resized.get_or_insert_default();
    }

    pub fn has_resized(&self) -> bool {
        self.resized.as_ref().is_some_and(|resized| !resized.is_empty())
    }

    pub fn take_resized(&mut self) -> Option<NameId> {
        self.resized.as_mut()?.pop()
    }

    /// Asks again for every picture that is still unknown.
    #[inline]
    pub fn ask_for_pictures(&mut self, host: &dyn Host) {
        self.asked = 0;
        self.ask_for_new_pictures(host);
    }

    #[inline]
    pub fn ask_for_new_pictures(&mut self, host: &dyn Host) {
        if self.asked < self.unknown.len() {
            self.ask_for_the_rest(host);
        }
    }

    fn ask_for_the_rest(&mut self, host: &dyn Host) {
        while let Some(&id) = self.unknown.get(self.asked) {
            let entry = &mut self.entries[id.raw()];
            let answer = if entry.is_picture { Picture::ask(host, &entry.text) } else { None };
            if answer.is_some_and(|new| entry.picture.is_none_or(|old| old.size != new.size)) {
                self.resized.iter_mut().for_each(|resized| resized.push(id));
            }
            entry.picture = answer.or(entry.picture);
            self.revision += u64::from(answer.is_some());
            if entry.is_picture && answer.is_none() {
                self.asked += 1;
            } else {
                self.swap_unknown(self.asked, self.unknown.len() - 1);
                self.unknown.pop();
                self.entries[id.raw()].listed = None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Host, NameId, Names, Picture};
    use core::cell::Cell;

    #[derive(Default)]
    struct Loading {
        picture: Option<Picture>,
        questions: Cell<u32>,
    }

    impl Host for Loading {
        fn picture(&self, _: &str) -> Option<Picture> {
            self.questions.set(self.questions.get() + 1);
            self.picture
        }
    }

    #[test]
    fn a_text_keeps_its_id_until_its_last_user_releases_it() {
        let mut names = Names::default();
        let id = names.intern("door");
        assert_eq!(names.intern("door"), id);
        names.release(id);
        assert_eq!((names.find("door"), names.text(id)), (id, Some("door")));
        names.release(id);
        assert_eq!(names.find("door"), NameId::NONE);
        assert_eq!((names.intern("key"), names.text(id)), (id, Some("key")));
    }

    #[test]
    fn a_new_name_in_a_recycled_entry_is_the_only_one_asked_for() {
        let (mut names, host) = (Names::default(), Loading::default());
        let ids = ["a", "b", "c"].map(|text| names.intern(text));
        ids.iter().for_each(|&id| names.want_picture(id));
        names.ask_for_pictures(&host);
        names.release(ids[0]);
        assert_eq!(names.intern("d"), ids[0]);
        names.want_picture(ids[0]);
        let knowing = Loading { picture: Some(Picture::new([4.0, 8.0], 1)), ..Loading::default() };
        names.ask_for_new_pictures(&knowing);
        assert_eq!(ids.map(|id| names.picture(id)), [knowing.picture, None, None]);
        names.ask_for_pictures(&knowing);
        assert_eq!((knowing.questions.get(), ids.map(|id| names.picture(id))), (3, [knowing.picture; 3]));
    }

    #[test]
    fn the_host_is_asked_for_a_picture_once_a_tick_until_it_knows() {
        let (mut names, mut host) = (Names::default(), Loading::default());
        let id = names.intern("door");
        names.want_picture(id);
        names.ask_for_pictures(&host);
        names.ask_for_new_pictures(&host);
        assert_eq!((host.questions.get(), names.picture(id)), (1, None));
        host.picture = Some(Picture::new([4.0, 8.0], 1));
        names.ask_for_pictures(&host);
        names.ask_for_pictures(&host);
        assert_eq!((host.questions.get(), names.picture(id)), (2, host.picture));
        names.release(id);
        assert_eq!((names.intern("key"), names.picture(id)), (id, None));
    }
}
