//! Numbers and ids that come back bit for bit.
//!
//! Text formats get them as strings: JSON has no infinity, its parsers may round a float's last bit, and
//! JavaScript rounds whole numbers above 2^53.
//!
//! Under `tag`, `untagged` and `flatten` serde reads from a buffer, which calls itself human-readable whatever
//! filled it. So a reader that is told so takes the binary form too.

use super::error::{Checked, require};
use crate::value::LARGEST;
use crate::{Handle, ObjectId};
use alloc::string::ToString;
use core::fmt::{self, Debug};
use core::{marker::PhantomData, ops::RangeInclusive, str::FromStr};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exact<T>(pub T);

impl<T: Copy + Debug + PartialOrd> Exact<T> {
    /// NaN is in no range.
    pub fn within(self, range: RangeInclusive<T>, what: &str) -> Checked<T> {
        let (value, low, high) = (self.0, range.start(), range.end());
        require(range.contains(&value), format_args!("{what} is {value:?}, outside {low:?} to {high:?}"))?;
        Ok(value)
    }
}

impl Exact<f32> {
    /// A value of a body or a var. Rounding can take a moving one a little past `LARGEST`.
    pub fn value(self, what: &str) -> Checked<f32> {
        self.within(-2.0 * LARGEST..=2.0 * LARGEST, what)
    }
}

/// Checks both axes.
pub fn both<A: Copy, B>([x, y]: [A; 2], check: impl Fn(A) -> Checked<B>) -> Checked<[B; 2]> {
    Ok([check(x)?, check(y)?])
}

pub fn point(point: [Exact<f32>; 2], what: &str) -> Checked<[f32; 2]> {
    both(point, |axis| axis.value(what))
}

impl<T: Debug + Serialize> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            // `Debug` writes the fewest digits that read back the same, with an exponent where that is shorter.
            serializer.collect_str(&format_args!("{:?}", self.0))
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de, T: FromStr + Deserialize<'de>> Deserialize<'de> for Exact<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Digits(PhantomData)).map(Self)
        } else {
            T::deserialize(deserializer).map(Self)
        }
    }
}

/// Takes a bare number too, which is what a person who edits a save will type.
struct Digits<T>(PhantomData<T>);

impl<T: FromStr> Visitor<'_> for Digits<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a number that fits `{}`", core::any::type_name::<T>())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// In a text format it is a string such as `"3v0"`, so it can be the key of a map.
impl Serialize for ObjectId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{}v{}", self.index, self.generation))
        } else {
            (self.index, self.generation).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for ObjectId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(IdReader)
        } else {
            deserializer.deserialize_tuple(2, IdReader)
        }
    }
}

struct IdReader;

impl<'de> Visitor<'de> for IdReader {
    type Value = ObjectId;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object's id, like \"3v0\"")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<ObjectId, E> {
        let parts = text.split_once('v').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        let (index, generation) = parts.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))?;
        Ok(ObjectId { index, generation })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<ObjectId, A::Error> {
        let (index, generation) = Deserialize::deserialize(SeqAccessDeserializer::new(parts))?;
        Ok(ObjectId { index, generation })
    }
}

impl<M> Serialize for Handle<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id().serialize(serializer)
    }
}

impl<'de, M> Deserialize<'de> for Handle<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ObjectId::deserialize(deserializer).map(Self::new)
    }
}
