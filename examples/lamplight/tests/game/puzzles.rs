//! Explores the chain of puzzles, with the real scripts, director, doors and bag.
//!
//! A move is a whole errand: go to a thing by the doors that are open, use it, and offer an item. The walking is left
//! to the replay, so the hero and the speech box are stand-ins that take no time.

use crate::play::{CONTENT, Play};
use kareta::{ObjectId, Stage};
use kareta_explore::{Explorer, Report};
use kareta_live::Script;
use lamplight::world::{Door, Pickup, Room, RoomState, Spot};
use lamplight::{FILES, art::Headless, content::Content, ui::Bag};
use std::time::Duration;

type Game = Stage<Headless>;

const ITEMS: [&str; 10] =
    ["close", "biscuit", "feather", "bucket", "water", "pearl", "key", "jar", "glim", "parsnip"];

fn settle(game: &mut Game) {
    game.tick(Duration::ZERO, &mut Headless).unwrap();
    for _ in 0..30 {
        if ["free", "choosing"].contains(&state(game, "director")) || state(game, "lamp") == "lit" {
            return;
        }
        game.tick(Duration::from_secs(1), &mut Headless).unwrap();
    }
    panic!("a script never ends");
}

fn state<'a>(game: &'a Game, name: &str) -> &'a str {
    game.find(name).next().and_then(|object| game.state_name(object)).unwrap_or_default()
}

fn room_of(game: &Game, object: ObjectId) -> String {
    let room = game.handle::<Room>(object).and_then(|room| game.data(room));
    room.map_or_else(|| room_of(game, game.parent(object).unwrap()), |room| room.name.clone())
}

fn here(game: &Game) -> String {
    game.iter::<Room>().find(|room| game.is_in(room.0, RoomState::Here)).unwrap().1.name.clone()
}

fn spot_of(game: &Game, thing: &str) -> ObjectId {
    game.iter::<Spot>().find(|(_, spot)| spot.script == thing).unwrap().0.id()
}

fn pass(game: &mut Game, goal: &str) {
    let leads_there = |(door, to): &(kareta::Handle<Door>, &Door)| to.room == goal && !game.is_paused(*door);
    let tower_door = || spot_of(game, "tower_door");
    let door = game.iter::<Door>().find(leads_there).map_or_else(tower_door, |door| door.0.id());
    game.signal(door, "Use");
    settle(game);
}

/// Goes from the harbour to a spot, does something there, and returns; or does nothing, if it is out of reach.
fn errand(game: &mut Game, spot: ObjectId, deed: impl Fn(&mut Game)) {
    let (room, thing) = (room_of(game, spot), game.parent(spot).and_then(|thing| game.name(thing)));
    let is_open = match &*room {
        "garden" => thing != Some("magpie") || state(game, "bean") == "grown",
        "tower" => state(game, "tower_door") == "open",
        "lantern" => state(game, "bow") == "spent",
        _ => true,
    };
    if !is_open || game.param(spot, "solid") != Some(1.0) {
        return;
    }
    let way = match &*room {
        "harbour" => vec![],
        "lantern" => vec!["tower", "lantern"],
        other => vec![other],
    };
    way.into_iter().for_each(|room| pass(game, room));
    assert_eq!(here(game), room);
    deed(game);
    if here(game) != "harbour" && state(game, "lamp") != "lit" {
        pass(game, "harbour");
    }
    game.tick(Duration::from_secs(1), &mut Headless).unwrap();
}

fn offer(game: &mut Game, thing: &str, item: &str) {
    if item == "close" || game.iter::<Bag>().any(|(_, bag)| bag.items.iter().any(|own| own == item)) {
        let spot = spot_of(game, thing);
        errand(game, spot, |game| {
            game.signal(spot, "Use");
            settle(game);
            game.signal_with("bag", "Chosen", item);
            settle(game);
        });
    }
}

fn take_each(game: &mut Game, name: &str) {
    let lying: Vec<_> = game.iter::<Pickup>().filter(|it| it.1.name == name).map(|it| it.0).collect();
    lying.into_iter().for_each(|pickup| game.signal(pickup, "Use"));
    game.tick(Duration::from_secs(1), &mut Headless).unwrap();
}

/// What only moves, hurts or shows, and what is replaced by a stand-in.
const NEEDLESS: &str = "tiles plank water thorns decor creature drip orb archer prompt hero flow hud \
    harbour_story cave_story garden_story tower_story";

fn is_needless(game: &Game, object: ObjectId) -> bool {
    let pickup = game.handle::<Pickup>(object).and_then(|pickup| game.data(pickup));
    match game.name(object) {
        // The harbour's coins are enough for the jar, and more could only help.
        _ if pickup.is_some() => room_of(game, object) != "harbour",
        // The parsnip needs the tower's far wall.
        Some("stone") => room_of(game, object) != "tower" || game.param(object, "x") < Some(600.0),
        name => NEEDLESS.split_whitespace().any(|needless| name == Some(needless)),
    }
}

/// A game with only what the puzzles need.
fn puzzles(content: &Content) -> Game {
    let Play(mut game) = Play::of(content, false);
    for name in ["bag", "coins", "score"] {
        game.detach(name);
    }
    let objects = game.bodies().map(|(object, _)| object);
    for object in objects.filter(|&object| is_needless(&game, object)).collect::<Vec<_>>() {
        game.despawn(object);
    }
    game.set_param("camera", "rate", 0.0);
    game.set_sampling(None);
    let stand_in = Script::parse("stand-in", "st = closed {} st = shut {}").unwrap();
    for (name, state) in [("speech", "closed"), ("curtain", "shut")] {
        stand_in.spawn(&mut game).name(name).state(state);
    }
    // A room's things begin at her first visit. Begun now, they do not tell the explorer where she has been.
    let rooms = game.iter::<Room>().map(|room| room.0);
    let away: Vec<_> = rooms.filter(|&room| game.is_in(room, RoomState::Away)).collect();
    away.iter().for_each(|&room| game.resume(room));
    game.tick(Duration::from_secs(1), &mut Headless).unwrap();
    away.iter().for_each(|&room| game.pause(room));
    game.tick(Duration::ZERO, &mut Headless).unwrap();
    game
}

fn explore(game: Game) -> Report<Headless> {
    let things: Vec<String> = game.iter::<Spot>().map(|(_, spot)| spot.script.clone()).collect();
    let mut explorer = Explorer::new(game, Headless).goal(|game, _| state(game, "lamp") == "lit");
    // Where these are on their way makes no difference to a puzzle.
    explorer = explorer.ignore("camera").ignore("deck").ignore("arrow").limit(100);
    for name in ["coin", "bucket"] {
        explorer = explorer.action(format!("take each {name}"), move |game, _| take_each(game, name));
    }
    for (thing, item) in things.iter().flat_map(|thing| ITEMS.map(|item| (thing.clone(), item))) {
        explorer = explorer.action(format!("use {thing}: {item}"), move |game, _| offer(game, &thing, item));
    }
    explorer.run()
}

#[test]
fn it_can_be_won_and_has_no_dead_end() {
    let report = explore(puzzles(&CONTENT));
    println!("{report}");
    report.assert_ok();
    // Two to take things, and one for each of Orla, the jar, the spring, the clam, Glim, the bean, Magpie, the door and
    // the bow, and two for the lamp.
    assert_eq!(report.solution().unwrap().len(), 13);
}

#[test]
fn a_shopkeeper_who_kept_the_pearl_would_be_a_dead_end() {
    let pinch = FILES.iter().find(|file| file.0 == "harbour/pinch.kareta").unwrap();
    let greedy = pinch.1.replace("go=\"refusing\"", "set { obj=bag ev=Remove(\"pearl\") } go=\"refusing\"");
    let mut game = puzzles(&Content::read(&[&[(pinch.0, &*greedy)], FILES].concat()).unwrap());
    // From halfway, to keep the search short.
    ["coin", "bucket"].into_iter().for_each(|name| take_each(&mut game, name));
    for errand in "orla:close pinch:close spring:bucket glim:jar bean:water clam:feather".split(' ') {
        let (thing, item) = errand.split_once(':').unwrap();
        offer(&mut game, thing, item);
    }
    let report = explore(game);
    let dead_end = report.dead_end().unwrap_or_else(|| panic!("{report}"));
    assert!(dead_end.len() == 1 && dead_end.to_string().contains("use pinch: pearl"), "{report}");
    assert_eq!(report.solution().unwrap().len(), 5);
}
