//! Hiding, modals, clocks, parents and fingers.

mod fingers;
mod flicks;
mod hiding;
mod names;
mod parents;
mod rates;

kareta_tests::also_interpreted!();

use kareta::{MachinesOn, Save, Stage};
use kareta_tests::{Game, Rig};
use serde::{Serialize, de::DeserializeOwned};

/// The same rig, with its stage saved as JSON and loaded again.
fn reloaded<L: MachinesOn<Game>>(rig: &Rig) -> Rig
where
    Save<L>: Serialize + DeserializeOwned,
{
    let json = serde_json::to_string(&rig.save::<L>().unwrap()).unwrap();
    let stage = Stage::load::<L>(serde_json::from_str(&json).unwrap()).unwrap();
    assert_eq!(serde_json::to_string(&stage.save::<L>().unwrap()).unwrap(), json);
    Rig { stage, game: rig.game.clone() }
}

/// The first line of an object's inspection, from its first comma on.
fn hindrance(rig: &Rig, object: impl Into<kareta::ObjectId>) -> String {
    let report = rig.inspect(object).unwrap().to_string();
    report.lines().next().unwrap().split_once(", ").unwrap_or_default().1.into()
}
