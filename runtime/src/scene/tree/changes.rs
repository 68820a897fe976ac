//! Lists the objects that have changed, for the caches that are kept of them. With no reader it lists nothing.

use crate::scene::index::ObjectIndex;
use alloc::vec::Vec;

#[derive(Clone, Copy)]
pub enum Reader {
    Drawing,
    Pointer,
    Polls,
}

impl Reader {
    pub const ALL: u8 = 0b111;

    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A clone has no readers, since the caches are not copied either.
#[derive(Debug, Default)]
pub struct Changes {
    /// A bit for each.
    readers: u8,
    /// By index, the bits of the lists that it is in.
    listed: Vec<u8>,
    lists: [Vec<ObjectIndex>; 3],
}

impl Clone for Changes {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.readers = 0;
        self.listed.clear();
        self.lists.iter_mut().for_each(Vec::clear);
    }
}

impl Changes {
    /// `readers` are the bits of those that the change may concern.
    #[inline]
    pub fn note(&mut self, index: ObjectIndex, readers: u8) {
        if self.readers & readers != 0 {
            self.list(index, self.readers & readers);
        }
    }

    #[inline(never)]
    fn list(&mut self, index: ObjectIndex, readers: u8) {
        if self.listed.len() <= index.get() {
            self.listed.resize(index.get() + 1, 0);
        }
        let new = readers & !self.listed[index.get()];
        self.listed[index.get()] |= new;
        for (bit, list) in self.lists.iter_mut().enumerate() {
            if new >> bit & 1 != 0 {
                list.push(index);
            }
        }
    }

    #[inline]
    pub fn is_read_by(&self, reader: Reader) -> bool {
        self.readers & reader.bit() != 0
    }

    /// Returns whether the reader is new, and so must look at everything.
    pub fn begin(&mut self, reader: Reader) -> bool {
        let is_new = !self.is_read_by(reader);
        self.readers |= reader.bit();
        is_new
    }

    pub fn end(&mut self, reader: Reader) {
        while self.take(reader).is_some() {}
        self.readers &= !reader.bit();
    }

    /// What `take` would give; `None` if the reader has not begun.
    pub fn waiting_for(&self, reader: Reader) -> Option<&[ObjectIndex]> {
        self.is_read_by(reader).then(|| &self.lists[reader as usize][..])
    }

    /// An index that has changed since it was last taken. It may be vacant, or have passed to a newer object.
    pub fn take(&mut self, reader: Reader) -> Option<ObjectIndex> {
        let index = self.lists[reader as usize].pop()?;
        self.listed[index.get()] &= !reader.bit();
        Some(index)
    }
}
