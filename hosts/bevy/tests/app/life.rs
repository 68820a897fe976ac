use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{Ecs, MachineStage, StateMachine};

use crate::game::{Game, assert_near};

#[derive(Resource, Default)]
struct Diary(Vec<&'static str>);

fn note(world: &mut World, entry: &'static str) {
    world.get_resource_or_init::<Diary>().0.push(entry);
}

machine! {
    struct Fuse { length: u32 = 250 }
    host Ecs;

    st = "lit" {
        wait { t=100 do=(note(cx.host, "spark")) loop=-1 }
        move { dx=50 t=(self.length) do=(cx.host.this_mut().despawn()) }
        exit { do=(note(cx.host, "out"); cx.host.this_mut().remove::<Name>();) }
    }
}

#[test]
fn a_machine_or_stage_ends_with_its_entity_at_any_frame_rate() {
    for (frame, is_staged) in [(10, false), (1000, false), (10, true), (1000, true)] {
        let mut game = Game::new();
        if is_staged {
            let mut stage = MachineStage::default();
            stage.spawn(Fuse::default());
            game.spawn(stage);
        } else {
            game.spawn(StateMachine::<Fuse>::default());
        }
        (0..1000 / frame).for_each(|_| game.frame(frame));
        assert_eq!(game.resource::<Diary>().0, ["spark", "spark", "out"], "{frame} ms, staged: {is_staged}");
    }
}

#[test]
fn exit_runs_on_a_despawn_or_a_removal_but_not_on_a_replacement() {
    let mut game = Game::new();
    game.init_resource::<Diary>();
    let [despawned, removed, replaced] = [(); 3].map(|()| game.spawn(StateMachine::<Fuse>::default()).id());
    game.frame(10);
    game.entity_mut(replaced).insert(StateMachine::<Fuse>::default());
    game.despawn(replaced);
    assert_eq!(game.resource::<Diary>().0, [""; 0]);
    game.despawn(despawned);
    game.entity_mut(removed).remove::<StateMachine<Fuse>>();
    assert_eq!(game.resource::<Diary>().0, ["out"; 2]);
}

#[test]
fn an_observer_can_read_a_machine_that_despawns_itself() {
    let mut game = Game::new();
    game.add_observer(
        |_: On<Remove, StateMachine<Fuse>>, fuse: Single<&StateMachine<Fuse>>, mut commands: Commands| {
            commands.spawn(Name::new(fuse.actor().data().length.to_string()));
        },
    );
    game.spawn(StateMachine::new(Fuse { length: 40 }));
    game.frame(50);
    assert!(game.query::<&Name>().iter(&game).any(|name| name.as_str() == "40"));
}

machine! {
    struct Runner;
    host Ecs;

    st = "running" {
        move { dx=100 t=1s do=(cx.host.this_mut().remove::<StateMachine<Runner>>();) }
        wait { t=300 do=(cx.host.this_mut().get_mut::<Transform>().unwrap().translation.x = -500.0) }
    }
}

#[test]
fn a_write_during_the_tick_counts_from_its_own_moment() {
    for frame in [10, 250, 2000] {
        let mut game = Game::new();
        let runner = game.spawn(StateMachine::new(Runner)).id();
        (0..2000 / frame).for_each(|_| game.frame(frame));
        assert_near(game.place(runner), [-430.0, 0.0, 0.0]);
    }
}

machine! {
    struct Drifter { steps: u32 = 0 }
    host Ecs;

    st = "drifting" {
        step { do=(self.steps += 1; cx.host.this_mut().get_mut::<Transform>().unwrap().translation.y += 1.0;) }
    }
}

#[test]
fn a_step_that_writes_its_transform_runs_once_a_frame() {
    let mut game = Game::new();
    let drifter = game.spawn(StateMachine::<Drifter>::default()).id();
    (0..3).for_each(|_| game.frame(10));
    let machine = game.machine::<Drifter>(drifter);
    assert_eq!((machine.actor().data().steps, machine.param("y")), (3, Some(-3.0)));
}

#[derive(Event)]
struct Rang;

machine! {
    struct Bell;
    host Ecs;

    st = "still" { wait { t=100 go="ringing" } }
    st = "ringing" { call { do=(cx.host.trigger(Rang)) } }
}

#[test]
fn an_observer_that_a_stages_rust_sets_off_reads_the_stage_as_the_tick_began() {
    let mut game = Game::new();
    game.add_observer(|_: On<Rang>, stage: Single<&MachineStage>, mut commands: Commands| {
        let states = Vec::from_iter(stage.iter::<Bell>().filter_map(|(bell, _)| stage.state_name(bell)));
        commands.spawn(Name::new(format!("{states:?} at {:?}, {}", stage.now(), stage.is_ticking())));
    });
    let mut stage = MachineStage::default();
    stage.spawn(Bell);
    game.spawn(stage);
    (0..2).for_each(|_| game.frame(60));
    assert!(game.query::<&Name>().iter(&game).any(|name| name.as_str() == r#"["still"] at 60ms, true"#));
}
