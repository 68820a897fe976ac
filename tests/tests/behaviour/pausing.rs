//! `pause`, `resume` and `set_speed`.

use WalkerState::*;
use kareta::{Handle, machine};
use kareta_tests::{Game, Rig, ms, note, stamp};

machine! {
    struct Walker;
    host Game;
    event Count(u32);
    st = "walking" {
        draw  { res="sheet" ft=250 do=(stamp(cx, "animated")) }
        move  { dx=100 t=1000 }
        rot   { vr=100 }
        alpha { ta=0 t=1000 ease=quad_in }
        phys  { ay=200 }
        wait  { t=1000 do=(stamp(cx, cx.time_in_state().as_millis())) }
        on    { ev=Count(n) do=(stamp(cx, n)) }
        exit  { do=(stamp(cx, "left")) }
    }
    st = "stepping" { step { do=(note(cx, cx.dt().as_millis())) } }
    st = "watching" { if { obj="lamp" } wait { if=0 do=(stamp(cx, "seen")) } }
}

fn walker() -> (Rig, Handle<Walker>) {
    Rig::solo(Walker, Walking)
}

#[test]
fn a_paused_object_is_drawn_as_it_was_and_goes_on_from_there() {
    let ((mut rig, object), (mut unpaused, twin)) = (walker(), walker());
    rig.run(300).pause(object);
    unpaused.run(300);
    assert_eq!((rig.run(5000).body(object), rig.drawn()), (unpaused.body(twin), unpaused.drawn()));
    assert_eq!(rig.bodies().collect::<Vec<_>>(), unpaused.bodies().collect::<Vec<_>>());
    rig.resume(object);
    assert_eq!((rig.run(300).body(object), rig.drawn()), (unpaused.run(300).body(twin), unpaused.drawn()));
    assert_eq!(rig.run(1000).notes(), "animated@6000 1000@6000");
}

#[test]
fn deliveries_wait_in_order_until_it_resumes() {
    let (mut rig, object) = walker();
    rig.pause(object);
    rig.send(object, WalkerEvent::Count(1));
    rig.set_param(object, "x", 7.0);
    rig.run(10).send(object, WalkerEvent::Count(2));
    rig.set_state(object, Watching);
    assert_eq!((rig.run(10).notes(), rig.get(object, "x")), (String::new(), 0.0));
    rig.resume(object);
    assert_eq!((rig.run(10).notes(), rig.get(object, "x")), ("1@20 2@20 left@20".into(), 7.0));
}

#[test]
fn a_paused_object_is_not_sampled_and_its_steps_leave_out_the_pause() {
    let (mut rig, object) = Rig::solo(Walker, Stepping);
    rig.run(10).pause(object);
    rig.run(100).resume(object);
    assert_eq!(rig.run(20).notes(), "10 20");
}

#[test]
fn a_guard_that_came_true_during_a_pause_fires_on_resuming() {
    let (mut rig, object) = Rig::solo(Walker, Watching);
    rig.run(10).pause(object);
    rig.run(10).spawn_prop("lamp");
    rig.run(10).resume(object);
    assert_eq!(rig.run(10).notes(), "seen@30");
}

#[test]
fn pauses_reach_descendants_and_do_not_count_up() {
    let (mut rig, parent) = walker();
    let child = rig.spawn(Walker).parent(parent).id();
    let other = rig.spawn(Walker).id();
    rig.resume(parent);
    rig.run(100).pause(parent);
    rig.run(100).pause(parent);
    rig.run(100).resume(parent);
    rig.run(100);
    assert_eq!([parent, child, other].map(|object| rig.get(object, "ang")), [20.0, 20.0, 40.0]);
}

#[test]
fn a_child_spawned_under_a_paused_parent_is_paused_with_it() {
    let (mut rig, parent) = walker();
    rig.pause(parent);
    let child = rig.run(100).spawn(Walker).parent(parent).id();
    assert_eq!((rig.run(100).is_paused(child), rig.get(child, "ang")), (true, 0.0));
    rig.resume(parent);
    assert_eq!(rig.run(100).get(child, "ang"), 10.0);
}

#[test]
fn a_despawn_does_not_wait_for_a_pause_to_end() {
    let (mut rig, object) = walker();
    rig.pause(object);
    rig.send(object, WalkerEvent::Count(1));
    rig.run(10).despawn(object);
    assert_eq!((rig.run(0).notes(), rig.state(object)), ("left@10".into(), None));
    let heir = rig.spawn(Walker).id();
    rig.resume(heir);
    assert_eq!((rig.run(100).notes(), rig.get(heir, "ang")), (String::new(), 10.0));
}

#[test]
fn speed_scales_later_ticks_and_at_zero_inputs_still_act() {
    let (mut rig, object) = walker();
    rig.run(100).set_speed(0.5);
    rig.run(100).set_speed(3.0);
    rig.run(100).set_speed(0.0);
    rig.send(object, WalkerEvent::Count(1));
    assert_eq!((rig.run(100).now(), rig.get(object, "ang"), rig.notes()), (ms(450), 45.0, "1@450".into()));
}

#[test]
fn a_scaled_clock_does_not_depend_on_how_time_is_cut() {
    let [mut whole, mut cut] = [Rig::new(), Rig::new()];
    whole.set_speed(0.3);
    cut.set_speed(0.3);
    whole.run(7);
    for _ in 0..1000 {
        cut.stage.tick(std::time::Duration::from_micros(7), &mut cut.game).unwrap();
    }
    assert_eq!(cut.now(), whole.now());
}
