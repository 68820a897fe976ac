//! Finds the end of a save that cannot be read, so that the game's own fields after it still can.
//!
//! postcard and bincode cannot pass over a value without its type, and a writer cannot know how long its output
//! will be. Both write a `u8` as itself, though. So in binary formats a save lies between two marks, which every
//! later version must keep: one just after the version, and one last.

use core::fmt;
use serde::Deserializer;
use serde::de::{DeserializeSeed, IgnoredAny, SeqAccess, Visitor};

/// No UTF-8 has the bytes 0xfe or 0xff, so no text in a save can pass for a mark.
pub const BEGIN: [u8; 8] = *b"\xffkareta\xfe";
pub const END: [u8; 8] = *b"\xfeaterak\xff";

/// Passes over the save's remaining fields, and says whether it reached their end.
pub fn skip_rest<'de, A: SeqAccess<'de>>(fields: &mut A, is_marked: bool) -> bool {
    loop {
        match fields.next_element::<IgnoredAny>() {
            Ok(Some(_)) => {}
            Ok(None) => return true,
            // Serde has no other way to ask whether a format can skip. One that cannot has read nothing.
            Err(_) => return is_marked && matches!(fields.next_element_seed(FindEnd), Ok(Some(true))),
        }
    }
}

struct FindEnd;

impl<'de> DeserializeSeed<'de> for FindEnd {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_tuple(usize::MAX, self)
    }
}

impl<'de> Visitor<'de> for FindEnd {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rest of a save")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<bool, A::Error> {
        // A machine's struct may hold a save of its own.
        let (mut latest, mut open_saves) = (0u64, 1u64);
        while let Some(byte) = bytes.next_element::<u8>()? {
            latest = latest << 8 | u64::from(byte);
            match latest.to_be_bytes() {
                BEGIN => open_saves += 1,
                END if open_saves == 1 => return Ok(true),
                END => open_saves -= 1,
                _ => {}
            }
        }
        Ok(false)
    }
}
