//! Saves, snapshots and checksums.

mod actors;
mod damaged;
mod embedded;
mod fixture;
mod fixture_2;
mod formats;
mod fresh_process;
mod kinds;
mod pageant;
mod patches;
mod presses;
mod showcase;
mod stages;
mod stress;
mod zoo;

use kareta::{MachinesOn, Save, SaveError, Stage};
use kareta_tests::Game;
use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    Postcard,
    Bincode,
    Toml,
    Cbor,
    MessagePack,
    /// With structs as arrays.
    CompactMessagePack,
}

/// The first two are those of the fixtures.
const FORMATS: [Format; 7] = [
    Format::Json,
    Format::Postcard,
    Format::Bincode,
    Format::Toml,
    Format::Cbor,
    Format::MessagePack,
    Format::CompactMessagePack,
];

impl Format {
    fn write(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).unwrap(),
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
            Self::Bincode => bincode::serialize(value).unwrap(),
            Self::Toml => toml::to_string(value).unwrap().into_bytes(),
            Self::Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes).unwrap();
                bytes
            }
            Self::MessagePack => rmp_serde::to_vec_named(value).unwrap(),
            Self::CompactMessagePack => rmp_serde::to_vec(value).unwrap(),
        }
    }

    fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Self::Json => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            Self::Postcard => postcard::from_bytes(bytes).map_err(|error| error.to_string()),
            Self::Bincode => bincode::deserialize(bytes).map_err(|error| error.to_string()),
            Self::Toml => toml::from_slice(bytes).map_err(|error| error.to_string()),
            Self::Cbor => ciborium::from_reader(bytes).map_err(|error| error.to_string()),
            Self::MessagePack | Self::CompactMessagePack => {
                rmp_serde::from_slice(bytes).map_err(|error| error.to_string())
            }
        }
    }

    /// Saves with the machines `Old`, and loads with `New`.
    fn carry<Old, New>(self, stage: &Stage<Game>) -> Result<Stage<Game>, SaveError>
    where
        Old: MachinesOn<Game>,
        New: MachinesOn<Game>,
    {
        Stage::load(self.read::<Save<New>>(&self.write(&stage.save::<Old>()?)).unwrap())
    }
}
