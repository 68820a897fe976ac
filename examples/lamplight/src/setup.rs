//! Puts a new game on a stage.
//!
//! ```text
//! world    director, hero, prompt, and each room with all that it holds
//! camera   hud (counters, pads, bag, speech, overlays), curtain, flow (menus and credits)
//! ```

use crate::art;
use crate::content::{Content, Entry, Role};
use crate::flow::Flow;
use crate::ui::{self, Camera};
use crate::world::{self, Arrow, Beam, Creature, Director, Door, Drip, Hero, Orb, Pickup, Prompt, Room};
use crate::world::{RoomState, Spot, TILE};
use kareta::{Host, ObjectId, Stage, Vec2};
use std::time::Duration;

/// How often the hero's stride and each `when=` are looked at, whatever the frame rate.
const SAMPLING: Duration = Duration::from_millis(20);

/// A game that shows its title.
#[must_use]
pub fn new_game<H: Host>(content: &Content, has_save: bool) -> Stage<H> {
    let mut stage = Stage::new();
    stage.set_sampling(Some(SAMPLING));
    let world = stage.spawn_prop("world").id();
    stage.spawn(Director::new(content.home.clone())).name("director").parent(world);
    for (room, entries) in &content.rooms {
        let state = if room.name == content.home.0 { RoomState::Here } else { RoomState::Away };
        let id = stage.spawn(room.clone()).state(state).parent(world).id().id();
        add_tiles(&mut stage, id, room);
        entries.iter().for_each(|entry| add_entry(&mut stage, id, room.size(), entry, content));
    }
    let start = world::feet(content.home.1);
    stage.spawn(Hero::default()).name("hero").parent(world).at(start.x, start.y - TILE);
    stage.spawn(Prompt).name("prompt").parent(world);

    let camera = stage.spawn(Camera::default()).name("camera").id().id();
    ui::add_hud(&mut stage, camera, content);
    Flow::add(&mut stage, camera, content, has_save);
    stage
}

fn add_tiles<H: Host>(stage: &mut Stage<H>, id: ObjectId, room: &Room) {
    // In front of the decor, and behind all else.
    stage.spawn_prop("tiles").parent(id).picture(&room.stone).with_param("z", -0.5);
    for (material, [from, to]) in room.boxes() {
        let (centre, size) = ((from + to) / 2.0, to - from);
        stage.spawn_prop(material).parent(id).at(centre.x, centre.y).size(size.x, size.y);
    }
    // Unseen walls keep the hero in.
    for x in [-TILE / 2.0, room.size().x + TILE / 2.0] {
        stage.spawn_prop("stone").parent(id).at(x, 0.0).size(TILE, 2.0 * room.size().y);
    }
    for (cell, mark) in room.cells() {
        let pickup = match mark {
            'o' => Pickup::new("coin"),
            '+' => Pickup::new("heart"),
            _ => continue,
        };
        let at = (cell + 0.5) * TILE;
        stage.spawn(pickup).name("spot").parent(id).at(at.x, at.y).with_param("z", 1.0);
    }
}

fn add_entry<H: Host>(stage: &mut Stage<H>, room: ObjectId, size: Vec2, entry: &Entry, content: &Content) {
    let height = |picture: &str| art::size(picture).unwrap_or_default().y;
    match entry {
        Entry::Script { file, at, role, arrow } => {
            let name = if *role == Role::Ride { "deck" } else { stem(file) };
            let id = content.scripts[file].spawn(stage).name(name).parent(room).at(at.x, at.y).id();
            if *role == Role::Use {
                stage.spawn(Spot::new(name)).name("spot").parent(id).at(0.0, -TILE / 2.0);
            }
            if let Some((picture, speed)) = arrow {
                stage.spawn(Arrow::new(*speed)).name("arrow").parent(id).picture(picture);
            }
        }
        Entry::Decor { picture, at } => {
            let decor = stage.spawn_prop("decor").parent(room).picture(picture);
            decor.at(at.x, at.y - height(picture) / 2.0).with_param("z", -1.0);
        }
        Entry::Door { picture, at, room: goal, cell } => {
            let door = stage.spawn(Door::new(goal, *cell)).name("spot").parent(room).picture(picture);
            door.at(at.x, at.y - TILE / 2.0).with_param("py", height(picture) - TILE / 2.0);
        }
        Entry::Item { name, at } => {
            stage.spawn(Pickup::new(name)).name("spot").parent(room).at(at.x, at.y - TILE / 2.0);
        }
        Entry::Creature { picture, at, speed, is_ferry } => {
            let creature = stage.spawn(Creature::new(*speed, size, !is_ferry)).parent(room).picture(picture);
            // Just clear of the floor, or it would turn at that.
            let creature = creature.at(at.x, at.y - height(picture) / 2.0 - 1.0).with_param("z", 2.0);
            creature.name(if *is_ferry { "deck" } else { "creature" });
        }
        Entry::Drip { at, speed } => {
            stage.spawn(Drip::new(*speed)).name("drip").parent(room).at(at.x, at.y - TILE / 2.0);
        }
        Entry::Orb { at } => {
            let orb = stage.spawn(Orb).name("orb").parent(room).at(at.x, at.y - TILE / 2.0).id();
            stage.spawn(Beam).name("beam").parent(orb);
        }
    }
}

/// A script's object is named after its file: `cave/clam.kareta` is `"clam"`.
pub(crate) fn stem(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file).trim_end_matches(".kareta")
}
