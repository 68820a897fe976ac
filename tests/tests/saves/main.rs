//! Saves, snapshots and checksums.

mod actors;
mod damaged;
mod fixture;
mod patches;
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
}

const FORMATS: [Format; 2] = [Format::Json, Format::Postcard];

impl Format {
    fn write(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(value).unwrap(),
            Self::Postcard => postcard::to_allocvec(value).unwrap(),
        }
    }

    fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Self::Json => serde_json::from_slice(bytes).map_err(|error| error.to_string()),
            Self::Postcard => postcard::from_bytes(bytes).map_err(|error| error.to_string()),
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
