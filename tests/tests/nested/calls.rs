//! Signals with data, and a `wait` for another object.

use kareta::{FaultCause, Save, Stage, machine};
use kareta_tests::{Game, Rig};
use serde::{Deserialize, Serialize};

type Count = u8;

machine! {
    #[derive(Serialize, Deserialize)]
    struct Bell { heard: Vec<String> = Vec::new() }
    event Ring(f32);
    event Note(String, Count, bool);
    event Pat;
    event Crack;
    sealed;

    st = "still" {
        on { ev=Ring(_) go="ringing" }
        on { ev=Note(text, count, is_loud) do=(self.heard.push(format!("{text} {count} {is_loud}"))) }
        on { ev=Crack go="cracked" }
    }
    st = "ringing" { wait { t=100 go="still" } }
    st = "cracked" { wait { t=30 despawn {} } }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Ringer;
    obj "bell": Bell;

    st = "done" {}
    st = "twice" {
        wait { obj="bell" ev=Ring(1.0) until="still" }
        wait { obj="bell" ev=Ring(2.0) until="still" go="done" }
    }
    st = "apart" { seq { set { obj="bell" ev=Ring(1.0) } wait { obj="bell" until="still" } call { go="done" } } }
    st = "ignored" { wait { obj="bell" ev=Pat until="still" go="done" } }
    st = "breaking" { wait { obj="bell" ev=Crack until="still" go="done" } }
    st = "at_least" { wait { t=150 obj="bell" ev=Ring(1.0) until="still" go="done" } }
    st = "computed" { wait { set { obj="bell" ev=Ring(1.0) } } wait { obj=("BELL".to_lowercase()) until="still" go="done" } }
    st = "misspelt" { wait { obj="bell" until=(String::from("stil")) go="done" } }
    st = "lifting" { call { do=(cx.set_param("bell", "y", -5.0); cx.set_param("bell", "pitch", 1.0)) } }
    st = "by_name" { call { do=(cx.signal_with("bell", "Note", ("hello", 3, true))) } }
}

fn ringer(state: RingerState) -> (Rig, kareta::Handle<Ringer>, kareta::Handle<Bell>) {
    let (mut rig, ringer) = Rig::solo(Ringer, state);
    let bell = rig.spawn(Bell::default()).name("bell").id();
    (rig, ringer, bell)
}

#[test]
fn a_wait_goes_on_at_the_moment_that_the_other_is_done() {
    use RingerState::{Apart, AtLeast, Breaking, Computed, Ignored, Twice};
    for (state, end) in
        [(Twice, 200), (Apart, 100), (Computed, 100), (Ignored, 0), (Breaking, 30), (AtLeast, 150)]
    {
        for step in [7, 1000] {
            let (mut rig, ringer, _) = ringer(state);
            (0..1000 / step).for_each(|_| _ = rig.run(step));
            assert_eq!(rig.trace(ringer), format!("{}@0 done@{end}", state.name()));
        }
    }
}

#[test]
fn it_waits_for_a_paused_object_to_get_its_event() {
    for (state, end) in [(RingerState::Ignored, 500), (RingerState::Apart, 600)] {
        let (mut rig, ringer, bell) = ringer(RingerState::Done);
        rig.pause(bell);
        rig.set_state(ringer, state);
        rig.run(500).resume(bell);
        assert_eq!(rig.run(500).trace(ringer), format!("done@0 {}@0 done@{end}", state.name()));
    }
}

#[test]
fn a_save_keeps_the_wait_and_does_not_send_again() {
    let (mut rig, ringer, bell) = ringer(RingerState::Twice);
    let json = serde_json::to_string(&rig.run(150).save::<(Ringer, Bell)>().unwrap()).unwrap();
    rig.stage = Stage::<Game>::load(serde_json::from_str::<Save<(Ringer, Bell)>>(&json).unwrap()).unwrap();
    assert_eq!(rig.run(500).trace(ringer), "twice@0 done@200");
    assert_eq!(rig.trace(bell), "still@0 ringing@0 still@100 ringing@100 still@200");
}

#[test]
fn a_state_that_the_other_lacks_is_a_fault() {
    let (mut rig, ringer, _) = ringer(RingerState::Misspelt);
    assert_eq!(rig.causes(1), [FaultCause::NoState("stil".into())]);
    assert_eq!(rig.state(ringer), Some(RingerState::Done));
}

#[test]
fn the_views_say_what_it_waits_for() {
    let (mut rig, ringer, _) = ringer(RingerState::Twice);
    assert_eq!(rig.run(1).check(), Ok(()));
    let shown = rig.inspect(ringer).unwrap().to_string();
    assert!(shown.contains("bell is still"), "{shown}");
    let diagram = Ringer::GRAPH.to_dot();
    assert!(diagram.contains("wait ev=Ring") && diagram.contains("bell is still"), "{diagram}");
}

#[test]
fn data_becomes_a_payload_and_an_unknown_event_is_ignored() {
    let (mut rig, ringer, bell) = ringer(RingerState::ByName);
    rig.signal_with(&String::from("bell"), "Note", (String::from("again"), 255.0, 0));
    rig.signal_with(bell, "Sing", 1);
    rig.signal_with(ringer, "Note", "nothing");
    assert_eq!(rig.run(1).data(bell).unwrap().heard, ["hello 3 true", "again 255 false"]);
}

#[test]
fn a_write_by_name_reaches_each_object_of_that_name() {
    let (mut rig, ringer, first) = ringer(RingerState::Lifting);
    let second = rig.spawn_prop("bell").id();
    rig.set_param("bell", "x", 7.0);
    rig.set_param("nobody", "x", 9.0);
    assert_eq!(rig.causes(1), [FaultCause::NoParam("pitch".into())]);
    let places = [first.id(), second, ringer.id()].map(|id| (rig.get(id, "x"), rig.get(id, "y")));
    assert_eq!(places, [(7.0, -5.0), (7.0, -5.0), (0.0, 0.0)]);
}

#[test]
fn data_that_does_not_fit_is_a_fault_that_a_save_keeps() {
    let (mut rig, _, bell) = ringer(RingerState::Done);
    for count in [256.0, -1.0, 0.5] {
        rig.signal_with(bell, "Note", ("", count, true));
    }
    rig.signal_with(bell, "Note", ("", 1, 2));
    rig.signal_with(bell, "Ring", "loudly");
    rig.signal_with(bell, "Ring", f32::NAN);
    rig.signal_with(bell, "Ring", (1, 2));
    rig.signal_with(bell, "Pat", 1);
    rig.stage = Stage::load(rig.save::<(Ringer, Bell)>().unwrap()).unwrap();
    let names = ["Note", "Note", "Note", "Note", "Ring", "Ring", "Ring", "Pat"];
    assert_eq!(rig.causes(1), names.map(|name| FaultCause::WrongPayload(name.into())));
    assert_eq!((rig.trace(bell).as_str(), rig.data(bell).unwrap().heard.len()), ("still@0", 0));
}
