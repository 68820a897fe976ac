//! A var wins over a later body parameter of its name.

use kareta::{Actor, FaultCause, machine};
use kareta_tests::{Game, Rig, ms, note};

machine! {
    struct Pump;
    st = "idle" {
        var  { name="rate" val=7 }
        var  { name="copy" par="rate" }
        wait { t=100 if=0 go="done" }
        if   { par="rate" val=7 }
    }
    st = "done" { init { rate=0.5 } }
}

machine! {
    struct Dial;
    host Game;
    obj "pump": Pump;
    st = "set" { set { obj="group" par="rate" val=2000 } }
    st = "halve" { set { obj="group" par="rate" val=0.5 } }
    st = "read" { var { name="seen" obj="group" par="rate" } }
    st = "test" {
        call { if=0 do=(note(cx, "one")) }
        if   { obj="group" par="rate" val=1 }
    }
    st = "own" { var { name="seen" par="visible" } set { obj="pump" par="visible" val=0 } }
}

#[test]
fn a_var_wins_by_name_and_init_means_the_body() {
    let (mut rig, pump) = Rig::solo(Pump, PumpState::Idle);
    rig.run(100);
    assert_eq!((rig.trace(pump).as_str(), rig.get(pump, "copy")), ("idle@0 done@100", 7.0));
    rig.set_param(pump, "rate", -3.0);
    assert_eq!((rig.run(0).get(pump, "rate"), rig.inspect(pump).unwrap().rate), (-3.0, 0.5));
    assert_eq!(rig.param(pump, "Visible"), None);

    let mut actor = Actor::new(Pump).with_param("rate", 0.0);
    actor.tick(ms(100), &mut ()).unwrap();
    assert_eq!((actor.state(), actor.param("rate")), (PumpState::Done, Some(7.0)));
}

#[test]
fn another_object_resolves_the_name_for_itself() {
    let mut rig = Rig::new();
    let pump = rig.spawn(Pump).name("group").id();
    rig.spawn(Dial).state(DialState::Set);
    assert_eq!((rig.run(0).get(pump, "rate"), rig.inspect(pump).unwrap().rate), (2000.0, 1.0));

    let mut rig = Rig::new();
    rig.spawn(Pump).name("pump");
    let prop = rig.spawn_prop("group").id();
    let dial = rig.spawn(Dial).state(DialState::Halve).id();
    assert_eq!((rig.run(0).get(prop, "rate"), rig.check()), (0.5, Ok(())));
    rig.set_state(dial, DialState::Read);
    assert_eq!(rig.run(0).get(dial, "seen"), 0.5);
    rig.set_state(dial, DialState::Set);
    assert!(matches!(rig.causes(0)[..], [FaultCause::BadValue { name: "rate", .. }]));
    rig.set_state(dial, DialState::Own);
    assert_eq!(rig.run(0).get(dial, "seen"), 1.0);
    assert_eq!(rig.get(rig.find("pump").next().unwrap(), "visible"), 0.0);
}

#[test]
fn where_one_of_a_group_has_the_var_the_others_lack_it() {
    let mut rig = Rig::new();
    let prop = rig.spawn_prop("group").id();
    let dial = rig.spawn(Dial).state(DialState::Test).id();
    assert_eq!(rig.run(0).notes(), "one");
    rig.spawn(Pump).name("group");
    rig.set_state(dial, DialState::Test);
    assert_eq!(rig.run(0).notes(), "");
    for state in [DialState::Halve, DialState::Read] {
        rig.set_state(dial, state);
        assert_eq!(rig.causes(0), [FaultCause::NoParam("rate".into())]);
    }
    assert_eq!(rig.get(prop, "rate"), 1.0);
    assert!(rig.check().unwrap_err().iter().any(|fault| fault.cause == FaultCause::NoParam("rate".into())));
}
