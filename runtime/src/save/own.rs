//! A machine's own struct. In text formats a unit struct is written as an empty map, since TOML has no unit.

use alloc::string::String;
use core::fmt::{self, Display, Write};
use postcard::ser_flavors::Size;
use serde::de::value::UnitDeserializer;
use serde::de::{self, IgnoredAny};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug)]
pub struct Own<M>(pub M);

pub struct Lent<'a, M>(pub &'a M);

impl<M: Serialize> Lent<'_, M> {
    /// A formatter takes only plain values, and of those only a unit struct takes no bytes in postcard.
    fn is_unit(&self) -> bool {
        size_of::<M>() == 0
            && postcard::serialize_with_flavor(self.0, Size::default()) == Ok(0)
            && write!(String::new(), "{self}").is_ok()
    }
}

impl<M: Serialize> Display for Lent<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.serialize(f)
    }
}

impl<M: Serialize> Serialize for Lent<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() && self.is_unit() {
            serializer.serialize_map(Some(0))?.end()
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<M: Serialize> Serialize for Own<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Lent(&self.0).serialize(serializer)
    }
}

impl<'de, M: Deserialize<'de>> Deserialize<'de> for Own<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if size_of::<M>() == 0
            && deserializer.is_human_readable()
            && let Ok(unit) = M::deserialize(UnitDeserializer::<de::value::Error>::new())
        {
            // Version 1 has a unit here, and so has a binary format behind serde's buffer.
            return IgnoredAny::deserialize(deserializer).map(|_| Self(unit));
        }
        M::deserialize(deserializer).map(Self)
    }
}
