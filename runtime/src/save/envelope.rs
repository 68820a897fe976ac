//! A save's three fields: the version, the stage, and the user's structs by machine.

use super::error::Checked;
use super::format::{self, Call, Message, Role, VERSION};
use super::machines::Roster;
use super::{Machines, Save, SaveError};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::{fmt, marker::PhantomData};
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const FIELDS: [&str; 3] = ["version", "stage", "data"];

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    Version,
    Stage,
    Data,
    #[serde(other)]
    Other,
}

impl<L: Machines> Serialize for Save<L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stage, casts) = self.contents.as_ref().map_err(serde::ser::Error::custom)?;
        let mut fields = serializer.serialize_struct("Save", FIELDS.len())?;
        fields.serialize_field(FIELDS[0], &VERSION)?;
        fields.serialize_field(FIELDS[1], stage)?;
        fields.serialize_field(FIELDS[2], &Data::<L>(casts))?;
        fields.end()
    }
}

struct Data<'a, L: Machines>(&'a L::Casts);

impl<L: Machines> Serialize for Data<'_, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut names = Vec::new();
        L::present(self.0, &mut names);
        // So that the checksum ignores the order of the list.
        names.sort_unstable();
        let mut map = serializer.serialize_map(Some(names.len()))?;
        names.iter().try_for_each(|name| L::write(self.0, name, &mut map))?;
        map.end()
    }
}

impl<'de, L: Machines> Deserialize<'de> for Save<L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Save", &FIELDS, SaveReader(PhantomData))
    }
}

struct SaveReader<L>(PhantomData<L>);

impl<'de, L: Machines> Visitor<'de> for SaveReader<L> {
    type Value = Save<L>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved stage")
    }

    /// Such a format cannot skip what it has no type for, so reading stops short of it.
    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Save<L>, A::Error> {
        let version = fields.next_element()?.ok_or_else(|| Error::missing_field(FIELDS[0]))?;
        if version != VERSION {
            return Ok(Save { contents: Err(SaveError::Version(version)) });
        }
        let stage = fields.next_element()?.ok_or_else(|| Error::missing_field(FIELDS[1]))?;
        if let Err(error) = call_roll::<L>(&stage) {
            return Ok(Save { contents: Err(error) });
        }
        let casts = fields.next_element_seed(DataReader::<L>(PhantomData))?;
        Ok(Save { contents: Ok((stage, casts.ok_or_else(|| Error::missing_field(FIELDS[2]))?)) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Save<L>, A::Error> {
        let (mut version, mut stage, mut casts) = (None, None, None);
        while let Some(field) = fields.next_key()? {
            match (field, version) {
                (Field::Version, _) => version = Some(fields.next_value()?),
                (Field::Stage, None | Some(VERSION)) => stage = Some(fields.next_value()?),
                (Field::Data, None | Some(VERSION)) => {
                    casts = Some(fields.next_value_seed(DataReader::<L>(PhantomData))?);
                }
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        let contents = match version.ok_or_else(|| Error::missing_field(FIELDS[0]))? {
            VERSION => {
                let stage = stage.ok_or_else(|| Error::missing_field(FIELDS[1]))?;
                let casts = casts.ok_or_else(|| Error::missing_field(FIELDS[2]))?;
                call_roll::<L>(&stage).map(|()| (stage, casts))
            }
            other => Err(SaveError::Version(other)),
        };
        Ok(Save { contents })
    }
}

/// Checks that the game has a type for each struct and event.
fn call_roll<L: Machines>(stage: &format::Stage) -> Checked {
    let (roster, mut graphs) = (Roster::of::<L>()?, BTreeMap::new());
    for object in &stage.objects {
        if let Role::Machine(format::Machine { name, .. }) = &object.role {
            let listed =
                roster.named(name).ok_or_else(|| SaveError::UnlistedMachine(name.as_ref().into()))?;
            graphs.insert(object.id, listed.graph);
        }
    }
    let held = stage.objects.iter().flat_map(|object| {
        object.pause.iter().flat_map(|pause| &pause.held).map(|delivery| (object.id, delivery))
    });
    let queued = stage.calls.iter().filter_map(|call| match call {
        Call::To(target, delivery) => Some((*target, delivery)),
        _ => None,
    });
    held.chain(queued).try_for_each(|(target, delivery)| match (&delivery.message, graphs.get(&target)) {
        (Message::Event(name), Some(graph)) if !graph.events.contains(&&**name) => {
            Err(SaveError::missing(graph, "event", name))
        }
        _ => Ok(()),
    })
}

struct DataReader<L>(PhantomData<L>);

impl<'de, L: Machines> DeserializeSeed<'de> for DataReader<L> {
    type Value = L::Casts;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<L::Casts, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, L: Machines> Visitor<'de> for DataReader<L> {
    type Value = L::Casts;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the structs of each machine, by its name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<L::Casts, A::Error> {
        let mut casts = L::Casts::default();
        while let Some(name) = map.next_key::<String>()? {
            if !L::read(&mut casts, &name, &mut map)? {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(casts)
    }
}
