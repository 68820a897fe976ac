use std::time::Duration;

use bevy::prelude::*;
use kareta::{FaultCause, SoundKind, machine};
use kareta_bevy::{Faulted, SoundAction, SoundRequest, StateMachine, Transitioned};

use crate::game::Game;

machine! {
    struct Bell { millis: f32 = 300.0 }
    event Strike;

    st = "quiet" { on { ev=Strike go="ringing" } }
    st = "ringing" {
        play { snd="ding" }
        wait { t=(self.millis) go="quiet" }
    }
}

machine! {
    struct Other;

    st = "ringing" {}
}

fn struck(bell: Bell) -> (Game, Entity) {
    let mut game = Game::new();
    let entity = game.spawn(StateMachine::new(bell)).id();
    game.machine::<Bell>(entity).send(BellEvent::Strike);
    (game, entity)
}

#[test]
fn every_transition_of_a_frame_is_a_message_with_its_moment() {
    use BellState::{Quiet, Ringing};
    let (mut game, entity) = struck(Bell::default());
    game.frame(1000);
    let messages = game.messages::<Transitioned>();
    let seen: Vec<_> =
        messages.iter().map(|m| (m.left::<Bell>(), m.entered::<Bell>().unwrap(), m.at)).collect();
    let at = Duration::from_millis;
    assert_eq!(seen, [(None, Quiet, at(0)), (Some(Quiet), Ringing, at(0)), (Some(Ringing), Quiet, at(300))]);
    assert!(
        messages.iter().all(|m| m.entity == entity && m.object.is_none() && m.entered::<Other>().is_none())
    );
}

#[test]
fn an_observer_can_read_the_machine_and_despawn_its_entity() {
    let (mut game, entity) = struck(Bell::default());
    game.entity_mut(entity).observe(
        |change: On<Transitioned>, bells: Query<&StateMachine<Bell>>, mut commands: Commands| {
            if change.left::<Bell>() == Some(BellState::Ringing) {
                assert_eq!(bells.get(change.entity).unwrap().actor().state(), BellState::Quiet);
                commands.entity(change.entity).despawn();
            }
        },
    );
    game.frame(299);
    assert!(game.get_entity(entity).is_ok());
    game.frame(1);
    assert!(game.get_entity(entity).is_err());
}

#[test]
fn a_declared_edge_is_taken_only_from_its_own_state() {
    let (mut game, entity) = struck(Bell::default());
    game.machine::<Bell>(entity).go(bell::Quiet::go_ringing);
    game.machine::<Bell>(entity).go(bell::Ringing::go_quiet);
    game.frame(0);
    let entered: Vec<_> = game.messages::<Transitioned>().into_iter().map(|message| message.to).collect();
    assert_eq!(entered, ["quiet", "ringing", "quiet"]);
}

#[test]
fn a_fault_is_a_message_that_names_the_entity_and_command() {
    let (mut game, entity) = struck(Bell { millis: f32::NAN });
    game.frame(10);
    let [Faulted { entity: culprit, fault, .. }] = &game.messages()[..] else { panic!("expected one fault") };
    assert_eq!((*culprit, fault.state, fault.command), (entity, "ringing", "wait"));
    assert!(matches!(fault.cause, FaultCause::BadValue { name: "t", .. }));
}

#[test]
fn a_sound_is_a_request() {
    let (mut game, entity) = struck(Bell::default());
    game.frame(10);
    let [request] = &game.messages::<SoundRequest>()[..] else { panic!("expected one sound") };
    assert_eq!(request.entity, entity);
    assert!(
        matches!(&request.action, SoundAction::Play { name, kind: SoundKind::Effect, .. } if name == "ding")
    );
}
