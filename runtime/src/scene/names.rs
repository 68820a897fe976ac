//! Turns each text that a stage uses into a number, once: names of objects, pictures, states and screens.

use crate::slab::{NIL, Slab};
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
    /// It is in `Names::unknown`.
    listed: bool,
}

clone_reusing_memory!(Entry { text, users, picture, is_picture, listed });

#[derive(Debug, Default)]
pub struct Names {
    entries: Slab<Entry>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Pictures that the host has not described yet.
    unknown: Vec<u32>,
    /// How many of those it has been asked for in this tick.
    asked: usize,
}

clone_reusing_memory!(Names { entries, table, hasher, unknown, asked });

impl Names {
    /// `NIL` if nothing uses this text.
    pub fn find(&self, text: &str) -> u32 {
        self.table.find(self.hasher.hash_one(text), |&id| self.entries[id].text == text).map_or(NIL, |&id| id)
    }

    /// The id of a text, with one more user.
    pub fn intern(&mut self, text: &str) -> u32 {
        let mut id = self.find(text);
        if id == NIL {
            let Self { entries, table, hasher, .. } = self;
            id = entries.recycle().unwrap_or_else(|| entries.insert(Entry::default()));
            entries[id].text.replace_range(.., text);
            table.insert_unique(hasher.hash_one(text), id, |&id| hasher.hash_one(entries[id].text.as_str()));
        }
        self.retain(id)
    }

    pub fn retain(&mut self, id: u32) -> u32 {
        self.entries[id].users += 1;
        id
    }

    pub fn release(&mut self, id: u32) {
        if id == NIL {
            return;
        }
        let entry = &mut self.entries[id];
        entry.users -= 1;
        if entry.users == 0 {
            (entry.picture, entry.is_picture) = (None, false);
            if let Ok(found) =
                self.table.find_entry(self.hasher.hash_one(entry.text.as_str()), |&other| other == id)
            {
                found.remove();
            }
            self.entries.free(id);
        }
    }

    /// Moves a retained id into `place`, and releases the one that was there.
    pub fn replace(&mut self, place: &mut u32, id: u32) {
        self.release(core::mem::replace(place, id));
    }

    pub fn text(&self, id: u32) -> Option<&str> {
        (id != NIL).then(|| self.entries[id].text.as_str())
    }

    #[inline]
    pub fn picture(&self, id: u32) -> Option<Picture> {
        if id == NIL { None } else { self.entries[id].picture }
    }

    pub fn want_picture(&mut self, id: u32) {
        let entry = &mut self.entries[id];
        let is_new = !core::mem::replace(&mut entry.is_picture, true);
        if entry.picture.is_none() && !core::mem::replace(&mut entry.listed, true) {
            self.unknown.push(id);
        } else if is_new {
            // The entry has been recycled since the host was asked.
            self.asked = 0;
        }
    }

    /// Each name that is used as a picture, with its number of users.
    #[cfg(feature = "serde")]
    pub fn pictures(&self) -> impl Iterator<Item = (u32, u32)> {
        self.table.iter().filter(|&&id| self.entries[id].is_picture).map(|&id| (id, self.entries[id].users))
    }

    /// Takes what a save knew of a picture, until the host describes it, which a patch may have changed.
    #[cfg(feature = "serde")]
    pub fn recall_picture(&mut self, res: &str, picture: Option<Picture>) {
        let id = self.find(res);
        if id != NIL {
            self.want_picture(id);
            self.entries[id].picture = picture;
        }
    }

    /// Asks again for every picture that is still unknown.
    #[inline]
    pub fn ask_for_pictures(&mut self, host: &impl Host) {
        self.asked = 0;
        self.ask_for_new_pictures(host);
    }

    #[inline]
    pub fn ask_for_new_pictures(&mut self, host: &impl Host) {
        while let Some(&id) = self.unknown.get(self.asked) {
            let entry = &mut self.entries[id];
            let answer = if entry.is_picture { Picture::ask(host, &entry.text) } else { None };
            entry.picture = answer.or(entry.picture);
            entry.listed = entry.is_picture && answer.is_none();
            if entry.listed {
                self.asked += 1;
            } else {
                self.unknown.swap_remove(self.asked);
            }
        }
    }
}

/// The screens that the game has shown, by name id.
#[derive(Debug, Default)]
pub struct Screens {
    pub current: Option<u32>,
    pub previous: Option<u32>,
    /// Sorted. It holds one reference to each name.
    pub shown: Vec<u32>,
}

clone_reusing_memory!(Screens { current, previous, shown });

impl Screens {
    /// Takes over a reference to the name.
    pub fn show(&mut self, screen: u32, names: &mut Names) {
        match self.shown.binary_search(&screen) {
            Ok(_) => names.release(screen),
            Err(place) => self.shown.insert(place, screen),
        }
        if self.current != Some(screen) {
            self.previous = self.current.replace(screen);
        }
    }

    pub fn has_shown(&self, screen: u32) -> bool {
        self.shown.binary_search(&screen).is_ok()
    }
}
