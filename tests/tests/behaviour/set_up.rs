//! Entering and leaving states; `init`, `var`, `call`, `exit`; conditions and guards.

use kareta::{Cause, machine};
use kareta_tests::{Game, Rig, ms, note};

machine! {
    #[allow(deprecated, reason = "some cases show that a command is not reached")]
    struct Entry { flag: bool = false }
    host Game;
    st = "first" { init { x=3 } call { do=(note(cx, "first")) } }
    st = "all_of_the_body" {
        init { x=1 y=2 w=3 h=4 px=5 py=6 sx=7 sy=8 ang=900 al=0.5 v=11 vr=12 vx=13 vy=14 ax=15 ay=16 solid=0 z=18 }
    }
    st = "across_kinds" {
        call { do=(note(cx, cx.body().position.x)) }
        init { x=1 do=(note(cx, cx.body().position.x)) }
        var  { name="seen" par="x" do=(note(cx, seen)) }
        init { x=2 break }
        call { do=(note(cx, cx.body().position.x)) }
        init { x=3 }
        call { do=(note(cx, cx.body().position.x)) }
    }
    st = "skipped" { init { x=1 when=(self.flag) break do=(note(cx, "skipped")) } init { y=1 } }
    st = "called" {
        init { call=1 }
        call { do=(note(cx, "a")) }
        call { do=(note(cx, "b")) break }
        call { do=(note(cx, "c")) }
    }
    st = "branch" {
        call { when=(self.flag) go="yes" }
        call { go="no" }
        call { do=(note(cx, "after")) }
        init { x=9 }
    }
    st = "yes" {}
    st = "no" {}
    st = "started_go" { call { break } call { go="yes" } click { call=1 do=(note(cx, "do")) init=1 } init { break } init { x=4 } }
    st = "leaving" {
        move { dx=100 t=100 }
        wait { t=50 go="first" }
        exit { do=(note(cx, format!("exit:{}", cx.body().position.x))) call=1 }
        exit { when=(self.flag) do=(note(cx, "guarded")) }
        exit { do=(note(cx, "last")) }
        step { do=(note(cx, "step")) when=(cx.now() >= ms(50)) go="no" move=0 }
        call { break }
        call { do=(note(cx, "called")) move=0 go="yes" }
    }
    st = "vars" {
        init { x=40 }
        var  { name="home" par="x" }
        var  { name="twice" val=(home * 2.0) }
        var  { name="copy" par="twice" }
        move { tx=0 t=100 go="homing" }
    }
    st = "homing" { move { tx=home dy=-copy t=100 } }
    st = "late_value" { var { name="far" val=10 } wait { t=50 var=1 } var { name="far" val=20 when=(cx.now() > ms(0)) }
        move { dx=far t=100 } move { dx=far t=100 } }
    st = "clamped" { init { al=(7.0) } }
}

use EntryState::*;

fn solo(case: EntryState) -> (Rig, kareta::Handle<Entry>) {
    Rig::solo(Entry::default(), case)
}

#[test]
fn the_first_states_set_up_runs_in_the_first_tick() {
    let mut rig = Rig::new();
    let object = rig.spawn(Entry::default()).id();
    assert_eq!((rig.state(object), rig.get(object, "x"), rig.notes()), (Some(First), 0.0, String::new()));
    assert_eq!((rig.run(0).get(object, "x"), rig.run(10).notes()), (3.0, "first".into()));
}

#[test]
fn init_sets_what_it_names_and_the_rest_lasts_across_states() {
    let (mut rig, object) = solo(AllOfTheBody);
    rig.run(100).set_state(object, First);
    rig.run(100);
    let names = "x y w h px py sx sy ang al v vr vx vy ax ay solid z".split(' ');
    let expected = [3., 2., 3., 4., 5., 6., 7., 8., 900., 0.5, 11., 12., 13., 14., 15., 16., 0., 18.];
    assert_eq!(names.map(|name| rig.get(object, name)).collect::<Vec<_>>(), expected);
}

#[test]
fn opacity_is_always_read_as_zero_to_one() {
    let (mut rig, object) = solo(Clamped);
    assert_eq!(rig.run(0).get(object, "al"), 1.0);
    rig.set_param(object, "al", -2.0);
    assert_eq!(rig.run(0).body(object).unwrap().alpha, 0.0);
}

#[test]
fn set_up_runs_in_written_order_and_break_stops_one_kind() {
    assert_eq!(solo(AcrossKinds).0.run(0).notes(), "0 1 1 2 2");
}

#[test]
fn a_failed_guard_skips_the_whole_command() {
    let (mut rig, object) = solo(Skipped);
    assert_eq!((rig.run(0).xy(object), rig.notes()), ([0.0, 1.0], String::new()));
    let (mut rig, object) = Rig::solo(Entry { flag: true }, Skipped);
    assert_eq!(rig.run(0).xy(object), [1.0, 0.0]);
}

#[test]
fn starting_a_set_up_list_is_a_call_that_leaves_the_entrys_pass_alone() {
    assert_eq!(solo(Called).0.run(0).notes(), "b a b");
}

#[test]
fn call_with_go_breaks_and_goes_once_the_entry_is_over() {
    for (flag, state) in [(true, Yes), (false, No)] {
        let (mut rig, object) = Rig::solo(Entry { flag }, Branch);
        rig.run(0);
        assert_eq!((rig.state(object), rig.get(object, "x"), rig.notes()), (Some(state), 9.0, String::new()));
    }
}

#[test]
fn a_transition_waits_for_the_starts_of_the_command_that_caused_it() {
    let (mut rig, object) = solo(StartedGo);
    rig.send(object, EntryEvent::Click);
    assert_eq!((rig.run(0).state(object), rig.get(object, "x")), (Some(Yes), 4.0));
}

#[test]
fn leaving_cuts_steps_and_exits_then_tells_the_host_then_enters() {
    let (mut rig, object) = solo(Leaving);
    rig.game.notes_changes = true;
    assert_eq!(rig.run(500).notes(), ">leaving step exit:50 called last >first first");
    assert_eq!((rig.state(object), rig.get(object, "x")), (Some(First), 3.0));
}

#[test]
fn exit_runs_when_a_state_is_forced_and_on_despawning() {
    let (mut rig, object) = solo(Leaving);
    rig.run(10).set_state(object, Leaving);
    assert_eq!(rig.run(10).notes(), "exit:10 called last");
    rig.despawn(object);
    assert_eq!(rig.run(0).notes(), "exit:20 called last");
}

#[test]
fn the_host_hears_who_changed_when_and_why() {
    let (mut rig, object) = solo(Leaving);
    rig.run(70).set_state(object, No);
    let [start, wait, forced] = &rig.run(0).game.changes[..] else { panic!("three changes") };
    assert_eq!(
        (start.object, &*start.machine, &start.from, start.cause),
        (object.id(), "Entry", &None, Cause::Start)
    );
    assert_eq!((wait.from.as_deref(), &*wait.to, wait.at), (Some("leaving"), "first", ms(50)));
    assert!(matches!(wait.cause, Cause::Command { kind: "wait", number: 0, .. }));
    assert!(matches!(forced.cause, Cause::Set { by: None, .. }) && forced.at == ms(70));
}

#[test]
fn vars_start_at_zero_and_last_across_states() {
    let (mut rig, object) = solo(Vars);
    assert_eq!(rig.get(object, "home"), 0.0);
    assert_eq!(rig.run(1000).xy(object), [40.0, -80.0]);
    assert_eq!((rig.param(object, "twice"), rig.param(object, "thrice")), (Some(80.0), None));
}

#[test]
fn values_are_computed_when_their_command_starts() {
    let (mut rig, object) = solo(LateValue);
    assert_eq!([100, 100].map(|dt| rig.run(dt).get(object, "x")), [10.0, 30.0]);
}

machine! {
    struct Judge;
    host Game;
    st = "ops" {
        var { name="k" val=5 }
        if { par="x" val=5 }        call { if=0 do=(note(cx, "default")) }
        if { par="x" op="==" val=k } call { if=1 do=(note(cx, "==")) }
        if { par="x" op="!=" val=5 } call { if=2 do=(note(cx, "!=")) }
        if { par="x" op="<>" val=5 } call { if=3 do=(note(cx, "<>")) }
        if { par="x" op="<" val=5 }  call { if=4 do=(note(cx, "<")) }
        if { par="x" op="<=" val=5 } call { if=5 do=(note(cx, "<=")) }
        if { par="x" op=">" val=5 }  call { if=6 do=(note(cx, ">")) }
        if { par="x" op=">=" val=5 } call { if=7 do=(note(cx, ">=")) }
    }
    st = "logic" {
        if { id=a par="x" val=1 }
        if { id=b par="y" val=1 }
        if { id=c when=(cx.get("z") == Some(1.0)) }
        call { if=0,1 do=(note(cx, 0)) }
        call { if=a|b&c do=(note(cx, 1)) }
        call { if=(0|1)&!2 do=(note(cx, 2)) }
        call { if="!0&1|2" do=(note(cx, 3)) }
        call { if=!(a,c) when=(cx.get("y") == Some(1.0)) do=(note(cx, 4)) }
    }
    st = "outside" {
        if { curScr="menu" }  click { if=0 do=(note(cx, "current")) }
        if { prScr="menu" }   click { if=1 do=(note(cx, "previous")) }
        if { wasScr="menu" }  click { if=2 do=(note(cx, "shown")) }
        if { buy="hat" par="x" val=0 } click { if=3 do=(note(cx, "bought")) }
        press { do=(cx.set_screen("menu"); note(cx, cx.screen().unwrap().to_owned())) }
    }
}

#[test]
fn every_op_compares() {
    for (x, held) in [(4.0, "!= <> < <="), (5.0, "default == <= >="), (6.0, "!= <> > >=")] {
        let mut rig = Rig::new();
        rig.spawn(Judge).at(x, 0.0);
        assert_eq!(rig.run(0).notes(), held);
    }
}

#[test]
fn not_binds_tightest_then_and_then_or() {
    for bits in 0..8u8 {
        let [a, b, c] = [1, 2, 4].map(|bit| bits & bit != 0);
        let mut rig = Rig::new();
        rig.spawn(Judge).state(JudgeState::Logic).at(a.into(), b.into()).with_param("z", c.into());
        let truths = [a && b, a || (b && c), (a || b) && !c, (!a && b) || c, !(a && c) && b];
        let held: Vec<_> = (0..5).filter(|&n| truths[n]).map(|n| n.to_string()).collect();
        assert_eq!(rig.run(0).game.notes, held, "{a} {b} {c}");
    }
}

#[test]
fn screens_and_purchases_are_conditions_and_the_first_input_that_holds_fires() {
    let (mut rig, judge) = Rig::solo(Judge, JudgeState::Outside);
    let ask = |rig: &mut Rig| {
        rig.send(judge, JudgeEvent::Click);
        rig.run(0).notes()
    };
    assert_eq!(ask(&mut rig), "");
    rig.game.purchases.push("hat");
    assert_eq!(ask(&mut rig), "bought");
    rig.set_param(judge, "x", 1.0);
    assert_eq!(ask(&mut rig), "");
    for (screen, answer) in [("menu", "current"), ("game", "previous"), ("credits", "shown")] {
        rig.set_screen(screen);
        assert_eq!((ask(&mut rig).as_str(), rig.screen()), (answer, Some(screen)));
    }
    rig.send(judge, JudgeEvent::Press);
    assert_eq!(ask(&mut rig), "menu current");
}
