//! An event with its name, so that it is found again in a format that numbers variants.

use crate::Machine;
use alloc::string::String;
use core::{fmt, marker::PhantomData};
use serde::de::value::U32Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, EnumAccess, Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// `None` for an event that the machine no longer has.
#[derive(Clone, Debug)]
pub struct Named<M: Machine>(pub Option<M::Event>);

impl<M: Machine<Event: Serialize>> Serialize for Named<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let event = self.0.as_ref().ok_or_else(|| serde::ser::Error::custom("the event is unknown"))?;
        (M::GRAPH.events[usize::from(M::__input(event).event)], event).serialize(serializer)
    }
}

impl<'de, M: Machine<Event: DeserializeOwned>> Deserialize<'de> for Named<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, Self(None))
    }
}

impl<'de, M: Machine<Event: DeserializeOwned>> Visitor<'de> for Named<M> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an event's name, then the event")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self, A::Error> {
        let name: String = parts.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        let event = match M::GRAPH.events.iter().position(|&event| event == name) {
            Some(variant) => parts.next_element_seed(AsVariant(PhantomData, variant as u32))?.map(Some),
            None => parts.next_element::<IgnoredAny>()?.map(|_| None),
        };
        event.map(Self).ok_or_else(|| Error::invalid_length(1, &self))
    }
}

/// Wraps each party to the reading of an enum in turn, to give it this variant whatever the data says.
struct AsVariant<T>(T, u32);

impl<'de, E: Deserialize<'de>> DeserializeSeed<'de> for AsVariant<PhantomData<E>> {
    type Value = E;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<E, D::Error> {
        E::deserialize(AsVariant(deserializer, self.1))
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AsVariant<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_enum(name, variants, AsVariant(visitor, self.1))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for AsVariant<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<V::Value, A::Error> {
        self.0.visit_enum(AsVariant(data, self.1))
    }
}

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Tag {
    #[serde(other)]
    Any,
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for AsVariant<A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, A::Variant), A::Error> {
        let (Tag::Any, payload) = self.0.variant()?;
        Ok((seed.deserialize(U32Deserializer::<A::Error>::new(self.1))?, payload))
    }
}
