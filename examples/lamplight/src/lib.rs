//! Lamplight's rules. They need no window: the whole game is one [`Stage`], under any host.

pub mod art;
pub mod content;
pub mod flow;
mod setup;
pub mod ui;
pub mod world;

pub use setup::new_game;

use content::Content;
use flow::{Flow, FlowEvent};
use kareta::{Fault, Handle, Host, Save, Stage, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::error::Error;

/// What the camera shows, in pixels.
pub const VIEW: Vec2 = vec2(640.0, 360.0);

/// Each file under `assets/`, with its text.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Every machine that a save may hold.
pub type Machines = (Flow, ui::Machines, world::Machines, kareta_live::Script);

/// What the keyboard, the mouse and the fingers come down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Action,
    Bag,
    Menu,
}

/// The machine that takes the player's keys.
///
/// # Panics
/// If the stage is not a game's.
#[must_use]
pub fn flow<H>(stage: &Stage<H>) -> Handle<Flow> {
    stage.iter::<Flow>().next().expect("a game has a flow").0
}

/// Presses a key, or lets it go.
pub fn set_key<H>(stage: &mut Stage<H>, key: Key, is_down: bool) {
    stage.send(flow(stage), if is_down { FlowEvent::Down(key) } else { FlowEvent::Up(key) });
}

/// Each object, state or event that a script names and that is not on the stage.
#[must_use]
pub fn slips<H>(stage: &Stage<H>) -> Vec<Fault> {
    // Compiled machines also name what comes and goes, and the compiler has checked them.
    stage.check().err().into_iter().flatten().filter(|fault| fault.file.contains(".kareta")).collect()
}

/// The whole game at this moment, as JSON.
///
/// # Errors
/// If a machine is missing from [`Machines`].
pub fn save<H>(stage: &Stage<H>) -> Result<String, Box<dyn Error>> {
    Ok(serde_json::to_string(&stage.save::<Machines>()?)?)
}

/// Goes on from a save, with today's scripts in place of those that it holds.
///
/// # Errors
/// If the text is no save of this game.
pub fn load<H: Host>(content: &Content, text: &str) -> Result<Stage<H>, Box<dyn Error>> {
    let mut stage = Stage::load(serde_json::from_str::<Save<Machines>>(text)?)?;
    stage.iter::<Flow>().next().ok_or("it holds no game")?;
    content.scripts.values().try_for_each(|script| script.reload(&mut stage))?;
    Ok(stage)
}
