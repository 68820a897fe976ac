//! One level of the platform game: its map, its scripts, and what each symbol spawns.

use super::{
    Action, Arrow, Bat, Beetle, Drip, Hazard, Hero, Item, Pickup, Prize, Spider, TILE, Torch, World,
};
use kareta::{Cx, ObjectId, Spawn, Stage, Vec2};

#[rustfmt::skip]
pub const LEVEL: [&str; 11] = [
    "####################",
    "#>...........s.#...#",
    "#..t....t..t...#.t.#",
    "#L...o.o....o..G..C#",
    "#########..##.######",
    "#.v..v.........v..v#",
    "#........##b...d...#",
    "#..t..o.....t....oh#",
    "#.....##.......#####",
    "#@.a^.##.p.k...#####",
    "####################",
];

// Layers, from back to front.
const WALL: f32 = 0.0;
const THINGS: f32 = 1.0;
const CREATURES: f32 = 2.0;
const FOREGROUND: f32 = 3.0;

fn loose_arrow(cx: &mut Cx<World>) {
    cx.signal("arrow", "Loose");
}

fn open_gate(cx: &mut Cx<World>) {
    cx.host.open_gates();
    cx.despawn("gate");
    cx.host.message = "The arrow strikes home, and the gate opens.";
}

fn find_treasure(cx: &mut Cx<World>) {
    cx.host.coins += 50;
    cx.host.message = "The key turns. Fifty coins!";
}

/// Spawns an object for each symbol of the world's map.
#[must_use]
pub fn build(world: &World) -> Stage<World> {
    let mut stage = Stage::new();
    for (at, symbol) in world.tiles() {
        // All is rock outside the map, too.
        let outside = Vec2::AXES.into_iter().flat_map(|way| [at - way * TILE, at + way * TILE]);
        for rock in outside.filter(|&beside| !world.contains(beside)).chain((symbol == '#').then_some(at)) {
            stage.spawn_prop("rock").at(rock.x, rock.y).size(TILE, TILE);
        }
        spawn_harmless(&mut stage, symbol, at);
        if let Some(parent) = spawn_harmful(&mut stage, symbol, at) {
            stage.spawn(Hazard).parent(parent).size(12.0, 12.0);
        }
    }
    stage
}

fn put<M>(object: Spawn<'_, M>, at: Vec2, layer: f32) -> Spawn<'_, M> {
    object.at(at.x, at.y).with_param("z", layer)
}

fn spawn_harmless(stage: &mut Stage<World>, symbol: char, at: Vec2) {
    let mut pickup = |prize| _ = put(stage.spawn(Pickup { prize }), at, THINGS).name("pickup");
    let lever = Action { wants: None, script: loose_arrow };
    let chest = Action { wants: Some(Item::Key), script: find_treasure };
    match symbol {
        'a' => pickup(Prize::Item(Item::Apple)),
        'k' => pickup(Prize::Item(Item::Key)),
        'o' => pickup(Prize::Coin),
        'h' => pickup(Prize::Life),
        'L' => _ = put(stage.spawn(lever), at, THINGS).name("action").picture("lever"),
        'C' => _ = put(stage.spawn(chest), at, THINGS).name("action").picture("cave_chest"),
        '>' => _ = put(stage.spawn(Arrow { script: open_gate }), at, THINGS).name("arrow"),
        '@' => _ = put(stage.spawn(Hero::living_at(at)), at, CREATURES).name("hero"),
        'G' => _ = put(stage.spawn_prop("gate"), at, WALL).size(TILE, TILE),
        'v' => _ = put(stage.spawn_prop("vine"), at, FOREGROUND).picture("vine"),
        't' => {
            let first_frame = stage.iter::<Torch>().count() as u32 % 4;
            put(stage.spawn(Torch { first_frame }), at, WALL);
        }
        _ => {}
    }
}

fn spawn_harmful(stage: &mut Stage<World>, symbol: char, at: Vec2) -> Option<ObjectId> {
    Some(match symbol {
        'p' => put(stage.spawn(Beetle), at, CREATURES).id().into(),
        's' => put(stage.spawn(Spider::default()), at, CREATURES).id().into(),
        'd' => put(stage.spawn(Drip), at, CREATURES).id().into(),
        'b' => put(stage.spawn(Bat), at, CREATURES).id().into(),
        '^' => put(stage.spawn_prop("spikes"), at, THINGS).picture("spikes").id(),
        _ => return None,
    })
}
