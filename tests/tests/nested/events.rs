//! `despawn`, events to oneself, and `on` with several events.

use EchoState::*;
use kareta::{Actor, FaultCause, machine};
use kareta_tests::{Game, Rig, ms, note};

machine! {
    struct Echo;
    host Game;
    event Left; event Right; event Hit(u8); event Heal(u8);
    st = "end" {}
    st = "relay" {
        on    { ev=Left set { ev=Hit(1) } set { ev=Click } call { do=(note(cx, "sent")) } }
        on    { ev=Hit(n @ ..3) do=(note(cx, n); assert_eq!(cx.sender(), Some(cx.id()));) set { ev=Hit(n + 1) } }
        click { do=(note(cx, "click")) }
    }
    st = "eager" { set { ev=Left } wait { do=(note(cx, "due")) } on { ev=Left do=(note(cx, "event")) } }
    st = "endless" { on { ev=Left set { ev=Left } set { ev=Left } } on { ev=Right go="end" } }
    st = "several" {
        on { ev=Left | Right do=(note(cx, "side")) }
        on { ev=Hit(n @ 1..) | Heal(n @ 5..) do=(note(cx, n)) }
        on { ev=_ do=(note(cx, "any")) }
    }
}

machine! {
    struct Bomb;
    st = "lit" { wait { t=10 despawn { obj="smoke" } despawn { obj="nobody" } } wait { t=10 despawn {} } }
    st = "kept" { despawn { break } despawn { id=gone } wait { t=10 despawn=gone } }
}

/// The notes and the faults of both drivers, which must agree.
fn outcome(state: EchoState, events: &[EchoEvent]) -> (String, Vec<FaultCause>) {
    let ((mut rig, object), mut game) = (Rig::solo(Echo, state), Game::default());
    let mut actor = Actor::new(Echo).with_state(state);
    actor.tick(ms(0), &mut game).unwrap();
    rig.run(0);
    let mut causes = Vec::new();
    for &event in events {
        rig.send(object, event);
        let own = actor.send(event, &mut game).err().into_iter().flatten().map(|fault| fault.cause);
        let own: Vec<FaultCause> = own.collect();
        assert_eq!(rig.causes(0), own);
        causes.extend(own);
    }
    assert_eq!((rig.state(object), &rig.game.notes), (Some(actor.state()), &game.notes));
    (rig.notes(), causes)
}

#[test]
fn events_to_oneself_are_queued_in_order() {
    assert_eq!(outcome(Relay, &[EchoEvent::Left]), ("sent 1 click 2".into(), vec![]));
    assert_eq!(outcome(Eager, &[]), ("event due".into(), vec![]));
}

#[test]
fn events_that_cause_themselves_are_a_runaway() {
    assert_eq!(outcome(Endless, &[EchoEvent::Left, EchoEvent::Right]).1, [FaultCause::Runaway]);
}

#[test]
fn on_takes_any_of_its_events() {
    use EchoEvent::{Click, Heal, Hit, Left, Right};
    assert_eq!(outcome(Several, &[Left, Right, Hit(2), Heal(2), Heal(7), Click]).0, "side side 2 any 7");
}

#[test]
fn despawn_removes_a_group_or_the_object() {
    let (mut rig, bomb) = Rig::solo(Bomb, BombState::Lit);
    rig.spawn_prop("smoke");
    rig.spawn_prop("smoke");
    assert_eq!(rig.run(9).find("smoke").count(), 2);
    assert_eq!(rig.run(1).find("smoke").count(), 0);
    assert!(rig.run(9).state(bomb).is_some());
    assert!(rig.run(1).state(bomb).is_none());
}

#[test]
fn a_bare_despawn_with_break_only_keeps_its_list() {
    let (mut rig, bomb) = Rig::solo(Bomb, BombState::Kept);
    assert!(rig.run(9).state(bomb).is_some());
    assert!(rig.run(1).state(bomb).is_none());
}
