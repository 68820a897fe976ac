//! Commands inside commands.

use HeldState::*;
use kareta::{Handle, machine};
use kareta_tests::{Game, Rig, near, near_xy, note, stamp};

machine! {
    #[allow(deprecated, reason = "one case shows that a command is not reached")]
    struct Held { open: bool = false }
    host Game;
    obj "twin": Held;
    event Hit(f32);
    st = "end" { on { ev=Hit(n) do=(note(cx, n)) } }
    st = "order" {
        call { break } call { do=(note(cx, "start")) }
        click { call=1 call { do=(note(cx, "a")) call { do=(note(cx, "b")) } } do=(note(cx, "do")) init { do=(note(cx, "c")) } }
    }
    st = "hidden" { move { dx=10 t=100 } click { move { dy=10 t=100 } rot { da=90 t=100 } move { dy=5 t=100 } } press { move { dx=-1 t=1 } } }
    st = "looping" { wait { t=1000 } click { wait { t=10 do=(stamp(cx, "a")) } wait { t=20 loop=1 go="end" } } }
    st = "jumping" { move { dx=10 t=100 move { dy=10 t=100 } } move { dx=1000 t=100 } }
    st = "branching" { if { id=open when=(self.open) } click { call { if=open go="end" } call { go="order" } } }
    st = "bound" {
        on { ev=Hit(n) init { x=(n) when=(n > 0.0) var { name="last" val=(n * 2.0) } } set { obj="twin" ev=Hit(n + 1.0) } }
    }
    st = "leaving" { click { go="end" } exit { init { x=7 } } }
    st = "released" {
        if { id=with when=(self.open) } if { id=always }
        click { if=always, with go="end" }
    }
}

fn click(rig: &mut Rig, object: Handle<Held>) -> &mut Rig {
    rig.send(object, HeldEvent::Click);
    rig
}

#[test]
fn they_run_after_do_and_before_starts_in_written_order() {
    let (mut rig, object) = Rig::solo(Held::default(), Order);
    assert_eq!(rig.run(100).notes(), "");
    assert_eq!(click(&mut rig, object).run(0).notes(), "do a b c start");
}

#[test]
fn nothing_runs_on_into_them_or_out_of_them() {
    let (mut rig, object) = Rig::solo(Held::default(), Hidden);
    near_xy(rig.run(1000).xy(object), [10.0, 0.0]);
    near_xy(click(&mut rig, object).run(1000).xy(object), [10.0, 15.0]);
    near(rig.get(object, "ang"), 90.0);
}

#[test]
fn they_cut_what_ran_on_their_chain() {
    let (mut rig, object) = Rig::solo(Held::default(), Hidden);
    near_xy(click(rig.run(50), object).run(150).xy(object), [5.0, 12.5]);
}

#[test]
fn a_loop_goes_back_to_the_first_of_them() {
    let (mut rig, object) = Rig::solo(Held::default(), Looping);
    assert_eq!(click(&mut rig, object).run(100).notes(), "a@10 a@40");
    assert_eq!(rig.trace(object), "looping@0 end@60");
}

#[test]
fn one_on_its_holders_chain_is_a_jump() {
    let (mut rig, object) = Rig::solo(Held::default(), Jumping);
    near_xy(rig.run(1000).xy(object), [10.0, 10.0]);
}

#[test]
fn calls_with_go_are_if_and_else() {
    for (open, trace) in [(true, "branching@0 end@0"), (false, "branching@0 order@0")] {
        let (mut rig, object) = Rig::solo(Held { open }, Branching);
        assert_eq!(click(&mut rig, object).run(0).trace(object), trace);
    }
}

#[test]
fn set_up_commands_use_the_bindings_of_their_on() {
    let (mut rig, object) = Rig::solo(Held::default(), Bound);
    rig.spawn(Held::default()).name("twin");
    rig.send(object, HeldEvent::Hit(3.0));
    rig.send(object, HeldEvent::Hit(-5.0));
    assert_eq!(rig.run(0).notes(), "4 -4");
    assert_eq!([rig.get(object, "x"), rig.get(object, "last")], [3.0, 6.0]);
}

#[test]
fn exit_holds_set_up_commands() {
    let (mut rig, object) = Rig::solo(Held::default(), Leaving);
    near_xy(click(&mut rig, object).run(0).xy(object), [7.0, 0.0]);
}

#[test]
fn an_id_after_a_comma_wins_over_a_new_flag() {
    for (open, state) in [(true, End), (false, Released)] {
        let (mut rig, object) = Rig::solo(Held { open }, Released);
        assert_eq!(click(&mut rig, object).run(0).state(object), Some(state));
    }
}

#[test]
fn diagrams_and_the_inspector_name_the_holder() {
    assert!(Held::GRAPH.to_dot().contains("click > call [open]"), "{}", Held::GRAPH.to_dot());
    let (mut rig, object) = Rig::solo(Held::default(), Hidden);
    let report = click(&mut rig, object).run(25).inspect(object).unwrap().to_string();
    assert!(report.contains("move in click 0: 25%, 75 ms left"), "{report}");
}
