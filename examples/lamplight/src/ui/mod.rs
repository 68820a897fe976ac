//! The camera, and the interface that rides on it.

mod bag;
mod camera;
mod chooser;
mod labels;
mod pads;
mod speech;

pub use bag::{Bag, CLOSE};
pub use camera::{Camera, CameraEvent};
pub use chooser::{Choice, Chooser};
pub use labels::{Counter, Label};
pub use pads::{Pad, Touchpad};
pub use speech::Speech;

use crate::{Key, content::Content, setup::stem, world::LIVES};
use kareta::{Host, ObjectId, Stage};

/// For saves.
pub type Machines = (Bag, Camera, Choice, Chooser, Counter, Label, Pad, Touchpad, Speech);

/// Adds them from back to front.
pub(crate) fn add_hud<H: Host>(stage: &mut Stage<H>, camera: ObjectId, content: &Content) {
    let hud = stage.spawn_prop("hud").parent(camera).id();
    stage.spawn(Touchpad::default()).parent(hud);
    stage.spawn_prop("bar").parent(hud).picture("bar").at(-218.0, -160.0);
    for (name, x, total) in [("lives", -282.0, LIVES), ("coins", -232.0, 0.0), ("score", -182.0, 0.0)] {
        stage.spawn(Counter).name(name).parent(hud).at(x, -160.0).with_param("total", total);
    }
    // The window shows these once a finger has touched it.
    let thumbs = stage.spawn_prop("thumbs").parent(hud).with_param("visible", 0.0).id();
    for (key, x) in [(Key::Left, -276.0), (Key::Right, -204.0), (Key::Action, 204.0), (Key::Jump, 276.0)] {
        stage.spawn(Pad::new(key)).parent(thumbs).at(x, 138.0).size(64.0, 64.0);
    }
    Bag::add(stage, hud);
    Speech::add(stage, hud);
    for (key, x) in [(Key::Bag, 262.0), (Key::Menu, 298.0)] {
        stage.spawn(Pad::new(key)).parent(hud).at(x, -160.0).size(32.0, 32.0);
    }
    for file in &content.overlays {
        content.scripts[file].spawn(stage).name(stem(file)).parent(hud);
    }
}
