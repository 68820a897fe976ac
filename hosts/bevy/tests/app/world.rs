use std::collections::HashSet;

use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{Ecs, Purchases, StateMachine, Transitioned};

use crate::game::Game;

#[derive(Resource)]
struct Keys(u32);

machine! {
    struct Door;
    host Ecs;

    st = "locked" {
        step { when=(cx.host.resource::<Keys>().0 > 0) do=(cx.host.resource_mut::<Keys>().0 -= 1) go="open" }
        step { if=0 go="open" }
        if   { buy="master key" }
    }
    st = "open" {}
}

machine! {
    struct Egg;
    host Ecs;

    st = "whole" {
        wait { t=100 do=(cx.host.this_mut().despawn(); cx.host.spawn(StateMachine::new(Chick));) go="hatched" }
    }
    st = "hatched" { draw { res="shell" } move { dx=5 t=10 } }
}

machine! {
    struct Chick;

    st = "dozing" { wait { t=1s dt=1s go="awake" } }
    st = "awake" {}
}

machine! {
    struct Caterpillar;
    host Ecs;

    st = "old" {
        wait { t=100 do=(cx.host.this_mut().insert(StateMachine::new(Caterpillar));) go="replaced" }
    }
    st = "replaced" {}
}

#[test]
fn two_doors_share_one_key() {
    let mut game = Game::new();
    game.insert_resource(Keys(1));
    let doors = [(); 2].map(|()| game.spawn(StateMachine::new(Door)).id());
    game.frame(10);
    assert_eq!(doors.map(|door| game.machine::<Door>(door).state()), [DoorState::Open, DoorState::Locked]);
    assert_eq!(game.resource::<Keys>().0, 0);

    game.resource_mut::<Purchases>().0.insert("master key".into());
    game.frame(10);
    assert_eq!(game.machine::<Door>(doors[1]).state(), DoorState::Open);
}

#[test]
fn a_machine_can_despawn_its_entity_and_spawn_another_type() {
    let mut game = Game::new();
    let egg = game.spawn(StateMachine::new(Egg)).id();
    game.frame(200);
    assert!(game.get_entity(egg).is_err());
    game.frame(2000);
    assert_eq!(game.query::<&StateMachine<Chick>>().single(&game).unwrap().state(), ChickState::Awake);
}

#[test]
fn a_machine_that_replaces_itself_is_not_put_back() {
    let mut game = Game::new();
    let entity = game.spawn(StateMachine::new(Caterpillar)).id();
    game.frame(100);
    assert_eq!(game.machine::<Caterpillar>(entity).state(), CaterpillarState::Old);
}

#[test]
fn each_entity_has_its_own_random_numbers() {
    let mut game = Game::new();
    game.spawn_batch([(); 5].map(|()| StateMachine::new(Chick)));
    game.frame(2000);
    let woken = game.messages::<Transitioned>().into_iter().filter(|message| message.to == "awake");
    assert_eq!(woken.map(|message| message.at).collect::<HashSet<_>>().len(), 5);
}

#[test]
fn a_seeded_snapshot_that_is_assigned_before_the_first_tick_keeps_its_seed() {
    let mut game = Game::new();
    let seeded = kareta::Actor::new(Chick).with_seed(7);
    game.spawn(StateMachine::from(seeded.clone()));
    let entity = game.spawn(StateMachine::new(Chick)).id();
    *game.machine::<Chick>(entity).actor_mut() = seeded;
    game.frame(2000);
    let woken = game.messages::<Transitioned>().into_iter().filter(|message| message.to == "awake");
    assert_eq!(woken.map(|message| message.at).collect::<HashSet<_>>().len(), 1);
}
