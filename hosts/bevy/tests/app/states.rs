use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{KaretaSystems, MachineView, MarkStates, StateMachine, any_in};

use crate::game::Game;

machine! {
    struct Guard { rank: u8 = 2 }

    st = "calm" { var { name="fear" val=3 } wait { t=100 go="chasing" } }
    st = "alert" {
        st = "chasing" { wait { t=100 go="searching" } }
        st = "searching" { wait { t=100 go="calm" } }
    }
}

#[derive(Component, Default)]
struct Alert;

#[derive(Resource, Default)]
struct Sirens(u32);

#[test]
fn a_marker_and_a_run_condition_follow_an_outer_state() {
    let mut game = Game::new();
    let sound = (|mut sirens: ResMut<Sirens>| sirens.0 += 1).run_if(any_in::<Guard>(GuardState::Alert));
    game.app.mark_state::<Guard, Alert>(GuardState::Alert).init_resource::<Sirens>();
    game.app.add_systems(Update, sound.after(KaretaSystems));
    let guard = game.spawn(StateMachine::<Guard>::default()).id();
    let marked = [0, 100, 100, 100, 100].map(|millis| {
        game.frame(millis);
        game.entity(guard).contains::<Alert>()
    });
    assert_eq!((marked, game.resource::<Sirens>().0), ([false, true, true, false, true], 3));
    let machine = game.entity_mut(guard).take::<StateMachine<Guard>>().unwrap();
    assert!(!game.entity(guard).contains::<Alert>());
    game.entity_mut(guard).insert(machine);
    game.frame(0);
    assert!(game.entity(guard).contains::<Alert>());
}

#[test]
fn reflection_finds_the_machine_and_its_view() {
    let mut game = Game::new();
    game.app.register_type::<StateMachine<Guard>>();
    let guard = game.spawn(StateMachine::<Guard>::default()).id();
    game.frame(10);
    game.machine::<Guard>(guard).actor_mut().data_mut().rank += 1;
    game.entity_mut(guard).insert(MachineView::default());
    game.frame(10);
    let view = game.get_reflect(guard, std::any::TypeId::of::<MachineView>()).unwrap();
    assert_eq!(view.path::<String>("state").unwrap(), "calm");
    assert_eq!(view.path::<f32>("vars[0].1").unwrap(), &3.0);
    assert_eq!(view.path::<String>("data").unwrap(), "Guard { rank: 3 }");
    let machine = game.get_reflect(guard, std::any::TypeId::of::<StateMachine<Guard>>()).unwrap();
    assert!(format!("{machine:?}").contains("Calm"));
}
