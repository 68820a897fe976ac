//! Reads the top level of a stage's or an actor's save, in any version.

use super::error::Checked;
use super::format::VERSION;
use super::upgrade::Upgrade;
use super::{SaveError, version_1};
use core::fmt;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Each version has its own name for the contents, since a format that sorts keys gives `version` last.
pub struct Fields {
    /// Today's in their order, then `old`.
    pub all: &'static [&'static str],
    /// The contents in version 1.
    pub old: &'static str,
    /// The contents today.
    pub new: &'static str,
}

/// The outer error is the format's. The inner is a version that cannot be read.
type Read<T, E> = Result<Checked<T>, E>;

pub fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
    name: &'static str,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| Error::missing_field(name))
}

impl Fields {
    /// Reads nothing if the version is unknown.
    pub fn next_contents<'de, Old, New, A>(&self, fields: &mut A, version: u32) -> Read<New, A::Error>
    where
        Old: Deserialize<'de> + Upgrade<New>,
        New: Deserialize<'de>,
        A: SeqAccess<'de>,
    {
        Ok(match version {
            version_1::VERSION => Ok(next::<Old, A>(fields, self.old)?.upgrade()),
            VERSION => Ok(next(fields, self.new)?),
            other => Err(SaveError::Version(other)),
        })
    }

    /// Gives the contents and the user's data. It reads the whole map, whatever the version.
    pub fn read_map<'de, Old, New, Seed, A>(
        &self,
        mut fields: A,
        data_reader: impl Fn() -> Seed,
    ) -> Read<(New, Seed::Value), A::Error>
    where
        Old: Deserialize<'de> + Upgrade<New>,
        New: Deserialize<'de>,
        Seed: DeserializeSeed<'de>,
        A: MapAccess<'de>,
    {
        let (mut version, mut old, mut new, mut data) = (None, None::<Old>, None, None);
        let old_names = ["version", self.old, "data"];
        let names = |version| if version == Some(version_1::VERSION) { &old_names } else { self.all };
        while let Some(name) = fields.next_key_seed(Name(names(version)))? {
            let is_readable = matches!(version, None | Some(version_1::VERSION | VERSION));
            match name.filter(|_| is_readable) {
                Some("version") => version = Some(fields.next_value()?),
                Some("data") => data = Some(fields.next_value_seed(data_reader())?),
                Some(name) if name == self.old => old = Some(fields.next_value()?),
                Some(name) if name == self.new => new = Some(fields.next_value()?),
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        let contents = match version.ok_or_else(|| Error::missing_field("version"))? {
            version_1::VERSION => old.ok_or_else(|| Error::missing_field(self.old))?.upgrade(),
            VERSION => new.ok_or_else(|| Error::missing_field(self.new))?,
            other => return Ok(Err(SaveError::Version(other))),
        };
        Ok(Ok((contents, data.ok_or_else(|| Error::missing_field("data"))?)))
    }
}

/// Finds a key among these names. As with a derived reader, it may be text, bytes or a position.
struct Name<'a>(&'a [&'static str]);

impl<'de> DeserializeSeed<'de> for Name<'_> {
    type Value = Option<&'static str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Name<'_> {
    type Value = Option<&'static str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Self::Value, E> {
        self.visit_bytes(key.as_bytes())
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<Self::Value, E> {
        Ok(self.0.iter().copied().find(|name| name.as_bytes() == key))
    }

    fn visit_u64<E: Error>(self, position: u64) -> Result<Self::Value, E> {
        Ok(usize::try_from(position).ok().and_then(|position| self.0.get(position)).copied())
    }
}
