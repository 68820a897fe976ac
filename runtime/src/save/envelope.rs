//! A save's fields: the version, the stage, and the user's structs by machine.

use super::error::Checked;
use super::fields::{Fields, next};
use super::format::{self, Call, Message, Role, VERSION};
use super::machines::Roster;
use super::{Machines, Save, SaveError, marks, scripts, version_1};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::{fmt, marker::PhantomData};
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const FIELDS: Fields = Fields {
    all: &["version", "save_begins", "stage_v2", "data", "save_ends", "stage"],
    old: "stage",
    new: "stage_v2",
};
/// How many fields are written, with and without the marks.
const MARKED: usize = 5;
const UNMARKED: usize = 3;

impl<L: Machines> Serialize for Save<L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (stage, casts) = self.contents.as_ref().map_err(serde::ser::Error::custom)?;
        let is_marked = !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Save", if is_marked { MARKED } else { UNMARKED })?;
        fields.serialize_field("version", &VERSION)?;
        if is_marked {
            fields.serialize_field("save_begins", &marks::BEGIN)?;
        }
        fields.serialize_field(FIELDS.new, stage)?;
        fields.serialize_field("data", &Data::<L>(casts))?;
        if is_marked {
            fields.serialize_field("save_ends", &marks::END)?;
        }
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
        let reader = SaveReader { is_binary: !deserializer.is_human_readable(), machines: PhantomData };
        deserializer.deserialize_struct("Save", FIELDS.all, reader)
    }
}

struct SaveReader<L> {
    /// False for serde's buffer, whatever filled it.
    is_binary: bool,
    machines: PhantomData<L>,
}

impl<'de, L: Machines> Visitor<'de> for SaveReader<L> {
    type Value = Save<L>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved stage")
    }

    /// The game's own fields may follow, so it reads to the save's very end or fails.
    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Save<L>, A::Error> {
        let has_room_for_marks = self.is_binary || fields.size_hint() == Some(MARKED);
        let version: u32 = next(&mut fields, "version")?;
        let is_marked = has_room_for_marks && version != version_1::VERSION;
        if is_marked && fields.next_element()? != Some(marks::BEGIN) {
            return Err(Error::custom("the data is not a saved stage"));
        }
        let stage = FIELDS.next_contents::<version_1::Stage, _, _>(&mut fields, version)?;
        let stage = match stage.and_then(|stage| call_roll::<L>(&stage).map(|()| stage)) {
            Ok(stage) => stage,
            Err(error) if marks::skip_rest(&mut fields, is_marked) => {
                return Ok(Save { contents: Err(error) });
            }
            Err(error) => return Err(Error::custom(error)),
        };
        let casts = fields.next_element_seed(DataReader::<L>(PhantomData))?;
        let casts = casts.ok_or_else(|| Error::missing_field("data"))?;
        if is_marked && fields.next_element()? != Some(marks::END) {
            return Err(Error::custom("the save is damaged, or a machine's struct has changed since"));
        }
        Ok(Save { contents: Ok((stage, casts)) })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Save<L>, A::Error> {
        let read = FIELDS.read_map::<version_1::Stage, _, _, _>(fields, || DataReader::<L>(PhantomData))?;
        Ok(Save { contents: read.and_then(|(stage, casts)| call_roll::<L>(&stage).map(|()| (stage, casts))) })
    }
}

/// Checks that the game has a type for each struct and event.
fn call_roll<L: Machines>(stage: &format::Stage) -> Checked {
    let (roster, mut graphs) = (Roster::of::<L>()?, BTreeMap::new());
    for object in &stage.objects {
        if let Role::Machine(format::Machine { name, .. }) = &object.role {
            if scripts::is_script(name) {
                if !roster.has_scripts {
                    return Err(SaveError::UnlistedMachine(scripts::LISTED_AS.into()));
                }
                continue;
            }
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
