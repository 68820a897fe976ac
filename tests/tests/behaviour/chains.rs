//! How commands finish: guards, starts, `loop`, `break`, `go` and `p`; and that no time is lost between them.

use ChainState::*;
use kareta::{Handle, machine};
use kareta_tests::{Game, Rig, near_xy, note, stamp};

machine! {
    #[allow(deprecated, reason = "some cases show that a command is not reached")]
    struct Chain { open: bool = false }
    host Game;
    st = "end" {}
    st = "ping" { wait { t=70 } wait { t=30 go="pong" } }
    st = "pong" { move { dx=100 t=100 go="ping" } }
    st = "laps" { move { dx=10 t=100 } move { dy=5 t=50 loop=2 go="end" do=(stamp(cx, "lap")) } rot { da=360 t=150 loop=-1 } }
    st = "nested_loops" { wait { t=10 loop=1 do=(note(cx, "a")) } wait { t=10 loop=2 do=(note(cx, "b")) go="end" } }
    st = "loop_reset" { wait { t=100 loop=2 go="end" } click { wait=0 } press { go="loop_reset" } }
    st = "loop_then_break" { wait { t=10 loop=1 break do=(stamp(cx, "a")) } wait { t=10 go="end" } }
    st = "instant_a" { move { dx=5 rot=1 } move { dx=5 go="instant_b" } rot { break } rot { da=90 } }
    st = "instant_b" { call { go="instant_c" } }
    st = "instant_c" { draw { res="tile" go="end" } }
    st = "back_and_forth" {
        move { dx=100 t=100 rot=1 break }
        move { dx=-100 t=100 rot=2 break }
        rot  { break }
        rot  { id=turn da=180 t=50 move=1 break }
        rot  { da=180 t=50 go="end" }
    }
    st = "jump" { wait { t=10 wait=2 break } wait { t=1000 } wait { t=10 go="end" } }
    st = "last_jump_wins" {
        call { break } call { wait=2 }
        wait { t=10 wait=1 call=1 } wait { t=1000 go="end" } wait { t=10 go="end" }
    }
    st = "go_beats_jump" { wait { t=10 wait=1 go="end" } wait { do=(note(cx, "jumped")) } }
    st = "start_cuts" { move { dx=100 t=1000 go="end" } move { dy=10 t=100 } wait { t=300 move=1 } }
    st = "order" {
        call { break } call { do=(note(cx, "second")) break } call { do=(note(cx, "third")) }
        init { break } init { call=1 }
        wait { t=10 do=(note(cx, "first")) init=1 call=2 go="end" }
        exit { do=(note(cx, "exit")) }
    }
    st = "tie" {
        rot   { da=1 t=100 do=(note(cx, "rot")) }
        wait  { t=50 }
        move  { dx=1 t=100 do=(note(cx, "move")) }
        wait  { t=50 do=(note(cx, "wait")) go="end" }
        alpha { ta=0 t=100 do=(note(cx, "alpha")) }
    }
    st = "earliest_first" {
        wait { t=100 do=(note(cx, "w0")) }
        wait { do=(note(cx, "w1")) }
        rot  { t=100 do=(note(cx, "r0")) }
        wait { do=(note(cx, "w2")) }
    }
    st = "started_by_set_up" { call { move=1 } move { dx=100 t=100 break } move { dy=100 t=100 } }
    st = "held" { move { dx=10 t=100 when=(self.open) } move { dx=10 t=100 go="end" } }
    st = "endless" { rot { vr=100 when=(self.open) go="end" } }
    st = "endless_until" { phys { vx=100 if=0 } phys { vx=0 vy=100 } if { par="x" op=">=" val=25 } }
    st = "coin" { wait { t=1 p=0.25 go="heads" } wait { go="coin" } }
    st = "heads" { call { go="coin" } }
    st = "certain" { wait { t=10 p=0 go="heads" } wait { t=10 p=1 go="end" } }
    st = "unlucky_click" { click { p=0 go="end" do=(note(cx, "first")) } click { do=(note(cx, "second")) } }
    st = "busy" { wait { t=1 loop=-1 } move { dx=1 t=1 loop=-1 } }
}

fn solo(case: ChainState) -> (Rig, Handle<Chain>) {
    Rig::solo(Chain::default(), case)
}

#[test]
fn time_left_over_is_carried_into_the_next_command_and_state() {
    let (mut rig, object) = solo(Ping);
    for _ in 0..10 {
        rig.run(33);
    }
    assert_eq!(rig.trace(object), "ping@0 pong@100 ping@200 pong@300");
    near_xy(rig.xy(object), [130.0, 0.0]);
}

#[test]
fn the_end_of_a_tick_is_inside_it() {
    let (mut rig, object) = solo(Ping);
    assert_eq!([99, 1].map(|dt| rig.run(dt).state(object)), [Some(Ping), Some(Pong)]);
}

#[test]
fn laps_accumulate_and_go_fires_once_after_the_last() {
    let (mut rig, object) = solo(Laps);
    near_xy(rig.run(175).xy(object), [12.5, 5.0]);
    assert_eq!(rig.get(object, "ang"), 420.0);
    assert_eq!(rig.run(1000).notes(), "lap@150 lap@300 lap@450");
    assert_eq!(rig.trace(object), "laps@0 end@450");
    assert_eq!((rig.xy(object), rig.get(object, "ang")), ([30.0, 15.0], 1080.0));
}

#[test]
fn each_loop_has_a_counter_that_resets_when_it_runs_out() {
    assert_eq!(solo(NestedLoops).0.run(1000).notes(), "a a b a a b a a b");
}

#[test]
fn a_start_or_an_entry_resets_the_counters() {
    for event in [ChainEvent::Click, ChainEvent::Press] {
        let (mut rig, object) = solo(LoopReset);
        rig.run(250).send(object, event);
        assert!(rig.run(1000).trace(object).ends_with("end@550"));
    }
}

#[test]
fn break_stops_the_chain_after_the_last_lap() {
    let (mut rig, object) = solo(LoopThenBreak);
    assert_eq!(rig.run(1000).notes(), "a@10 a@20");
    assert_eq!(rig.state(object), Some(LoopThenBreak));
}

#[test]
fn commands_that_take_no_time_fire_and_cost_no_frame() {
    let (mut rig, object) = solo(InstantA);
    assert_eq!(rig.run(0).trace(object), "instant_a@0 instant_b@0 instant_c@0 end@0");
    assert_eq!((rig.get(object, "x"), rig.get(object, "ang")), (10.0, 90.0));
}

#[test]
fn chains_hand_over_to_each_other_with_starts() {
    let (mut rig, object) = solo(BackAndForth);
    let poses = [100, 50, 100, 50].map(|dt| (rig.run(dt).get(object, "x"), rig.get(object, "ang")));
    assert_eq!(poses, [(100.0, 0.0), (100.0, 180.0), (0.0, 180.0), (0.0, 360.0)]);
    assert_eq!(rig.trace(object), "back_and_forth@0 end@300");
}

#[test]
fn a_start_of_its_own_chain_is_a_jump_and_the_last_wins() {
    for case in [Jump, LastJumpWins] {
        let (mut rig, object) = solo(case);
        assert_eq!(rig.run(5000).trace(object), format!("{case}@0 end@20"));
    }
}

#[test]
fn go_comes_before_a_jump() {
    let (mut rig, object) = solo(GoBeatsJump);
    assert_eq!((rig.run(100).notes().as_str(), rig.state(object)), ("", Some(End)));
}

#[test]
fn a_start_cuts_the_running_command_without_finishing_it() {
    let (mut rig, object) = solo(StartCuts);
    near_xy(rig.run(5000).xy(object), [30.0, 10.0]);
    assert_eq!(rig.state(object), Some(StartCuts));
}

#[test]
fn a_command_runs_its_do_then_its_starts_then_its_go() {
    assert_eq!(solo(Order).0.run(10).notes(), "first second third exit");
}

#[test]
fn of_commands_due_together_the_earliest_written_finishes_first() {
    let (mut rig, object) = solo(Tie);
    assert_eq!(rig.run(100).notes(), "rot move wait");
    assert_eq!(rig.get(object, "al"), 0.0);
    assert_eq!(solo(EarliestFirst).0.run(100).notes(), "w0 w1 r0 w2");
}

#[test]
fn a_chain_that_set_up_started_does_not_start_again() {
    let (mut rig, object) = solo(StartedBySetUp);
    assert_eq!(rig.run(1000).xy(object), [0.0, 100.0]);
}

#[test]
fn a_guarded_command_waits_at_its_end_until_a_tick_ends_with_the_guard_true() {
    let (mut rig, object) = solo(Held);
    assert_eq!(rig.run(500).xy(object), [10.0, 0.0]);
    rig.data_mut(object).unwrap().open = true;
    assert_eq!(rig.run(20).run(500).trace(object), "held@0 end@620");
}

#[test]
fn a_guard_is_tried_when_the_time_is_up() {
    let (mut rig, object) = Rig::solo(Chain { open: true }, Held);
    assert_eq!(rig.run(500).trace(object), "held@0 end@200");
}

#[test]
fn an_endless_command_moves_until_its_guard_holds() {
    let (mut rig, object) = solo(Endless);
    rig.run(1000).data_mut(object).unwrap().open = true;
    assert_eq!(rig.run(500).run(500).get(object, "ang"), 150.0);

    let (mut rig, object) = solo(EndlessUntil);
    near_xy(rig.run(100).run(100).run(100).run(100).xy(object), [30.0, 10.0]);

    let (mut rig, object) = Rig::solo(Chain { open: true }, Endless);
    assert_eq!(rig.run(500).trace(object), "endless@0 end@0");
}

#[test]
fn p_is_the_chance_of_go_and_a_miss_runs_the_next_command() {
    let (mut rig, _) = solo(Coin);
    let heads = rig.run(8000).game.changes.iter().filter(|change| change.to == "heads").count();
    assert!((1850..2150).contains(&heads), "{heads}");

    let (mut rig, object) = solo(Certain);
    assert_eq!(rig.run(100).trace(object), "certain@0 end@20");
}

#[test]
fn an_input_that_loses_its_chance_has_still_fired() {
    let (mut rig, object) = solo(UnluckyClick);
    rig.send(object, ChainEvent::Click);
    assert_eq!((rig.run(0).notes().as_str(), rig.state(object)), ("first", Some(UnluckyClick)));
}

#[test]
fn a_long_catch_up_is_not_a_runaway() {
    let (mut rig, object) = solo(Busy);
    assert_eq!(rig.run(30_000).get(object, "x"), 30_000.0);
}
