//! Faults, runaways and `Stage::check`.

use FaultCause::*;
use SloppyState::*;
use kareta::{Actor, FaultCause, Handle, Pointer, machine, vec2};
use kareta_tests::{Game, Rig, ms, note};
use std::time::Duration;

const FIRST_LINE: u32 = line!();
machine! {
    struct Sloppy { value: f64 = 0.0, left: u32 }
    host Game;
    st = "idle" { click { do=(note(cx, "clicked")) } }
    st = "late" { wait { t=30 set=1 } wait { t=30 go="idle" } set { break } set { obj="nobody" st="on" } }
    st = "set_state" { set { obj="t" st="on" } }
    st = "set_param" { set { obj="t" par="heat" val=1 } }
    st = "set_width" { set { obj="t" par="w" val=(self.value) } }
    st = "read" { var { name="k" val=5 } var { name="k" obj="t" par="heat" } }
    st = "runaway" {
        click { go="idle" }
        move { dx=1000 t=1000 }
        wait { t=(self.value) loop=-1 }
    }
    st = "ping" { call { do=(note(cx, "+")) go="pong" } exit { do=(note(cx, "-")) } click { go="idle" } }
    st = "pong" { call { do=(note(cx, "+")) when=(true) go="ping" } exit { do=(note(cx, "-")) } click { go="idle" } }
    st = "echo" { set { obj="t" st="echo" } }
    st = "counting" { wait { when=(true) do=(self.left -= 1) loop=(self.value) } }
    st = "breeding" { call { do=(cx.spawn(Sloppy::default()).state(Breeding)) } }
    st = "doubling" { call { do=(for _ in 0..2 { cx.spawn(Sloppy::default()).state(Doubling); }) } }
    st = "phoenix" { call { do=(cx.spawn(Sloppy::default()).state(Phoenix); cx.despawn(cx.id())) } }
    st = "stepping" { step { do=(cx.spawn(Sloppy::default()).state(Stepping)) } }
    st = "crowd" { call { do=(for _ in 0..20_000 { cx.spawn_prop("extra"); }) } }
    st = "signalling" { click { do=(cx.signal(cx.id(), "Click")) } }
}

machine! {
    struct Vault;
    sealed;
    st = "off" { click { go="on" } }
    st = "on" {}
}

fn solo(case: SloppyState) -> (Rig, Handle<Sloppy>) {
    Rig::solo(Sloppy::default(), case)
}

#[test]
fn a_fault_says_where_and_why_and_the_tick_completes() {
    let (mut rig, object) = solo(Late);
    let faults = rig.stage.tick(ms(100), &mut rig.game).unwrap_err();
    let [fault] = &faults[..] else { panic!("{faults}") };
    assert_eq!((fault.object, fault.machine, fault.state), (Some(object.id()), "Sloppy", "late"));
    assert_eq!((fault.command, fault.number, fault.at), ("set", 1, ms(30)));
    assert_eq!((fault.file, fault.line), (file!(), FIRST_LINE + 5));
    let error: Box<dyn std::error::Error> = faults.into();
    let place = format!("{}:{}", file!(), FIRST_LINE + 5);
    assert_eq!(error.to_string(), place + r#": `Sloppy`, state "late", `set` 1: no object named "nobody""#);
    assert_eq!((rig.now(), rig.run(0).trace(object)), (ms(100), "late@0 idle@60".into()));
}

#[test]
fn a_missing_object_state_or_parameter_is_a_fault() {
    for (case, cause) in
        [(SetState, NoState("on".into())), (SetParam, NoParam("heat".into())), (Read, NoParam("heat".into()))]
    {
        let (mut rig, object) = solo(case);
        assert_eq!(rig.causes(0), [NoObject("t".into())]);
        let target = rig.spawn(Sloppy::default()).name("t").id();
        rig.set_state(object, case);
        assert_eq!((rig.causes(0), rig.trace(target)), (vec![cause], "idle@0".into()));
        assert_eq!(rig.get(object, "k"), if case == Read { 5.0 } else { 0.0 });
    }
}

#[test]
fn a_computed_size_cannot_be_negative() {
    let (mut rig, _) = Rig::solo(Sloppy { value: -1.0, left: 0 }, SetWidth);
    let prop = rig.spawn_prop("t").size(3.0, 3.0).id();
    assert!(matches!(rig.causes(0)[..], [BadValue { name: "w", .. }]));
    assert_eq!(rig.get(prop, "w"), 3.0);
}

#[test]
fn a_sealed_machine_cannot_be_set() {
    let (mut rig, _) = solo(SetState);
    let vault = rig.spawn(Vault).name("t").id();
    assert_eq!((rig.causes(0), rig.state(vault)), (vec![Sealed("Vault")], Some(VaultState::Off)));
}

#[test]
fn a_faulty_set_on_a_group_changes_none_of_it() {
    let (mut rig, _) = solo(SetState);
    let prop = rig.spawn_prop("t").id();
    rig.spawn(Sloppy::default()).name("t");
    assert_eq!((rig.causes(0), rig.state_name(prop)), (vec![NoState("on".into())], None));
}

machine! {
    struct Wild { value: f64 }
    st = "end" {}
    st = "wait_t" { wait { t=(self.value) go="end" } }
    st = "wait_dt" { wait { t=10 dt=(self.value) go="end" } }
    st = "move_dx" { move { dy=5 dx=(self.value) t=10 go="end" } }
    st = "move_v" { move { dx=5 v=(self.value) go="end" } }
    st = "rot_vr" { rot { da=5 vr=(self.value) go="end" } }
    st = "alpha_va" { alpha { ta=0 va=(self.value) go="end" } }
    st = "scale_vs" { scale { tx=5 vs=(self.value) go="end" } }
    st = "phys_ay" { phys { vx=5 ay=(self.value) t=10 go="end" } }
    st = "init_w" { init { x=5 w=(self.value) } call { go="end" } }
    st = "var_val" { var { name="k" val=(self.value) } call { go="end" } }
    st = "draw_c" { draw { res="sheet" c=(self.value) go="end" } }
    st = "draw_ft" { draw { res="sheet" ft=(self.value) go="end" } }
    st = "play_volume" { play { snd="pop" volume=(self.value) } call { go="end" } }
    st = "cx_position" { call { do=(cx.set_position([5.0, self.value as f32])) go="end" } }
    st = "chance" { wait { p=(self.value) go="chance" } wait { go="end" } }
    st = "racing" { wait { t=(self.value) loop=-1 } click { go="end" } }
    st = "repeats" { wait { loop=(self.value) go="end" } }
}

#[test]
fn a_bad_value_changes_nothing_and_takes_no_time() {
    use WildState::*;
    let cases = [
        (WaitT, "t", -1.0),
        (WaitDt, "dt", 11.0),
        (MoveDx, "dx", 1e19),
        (MoveV, "v", 0.0),
        (RotVr, "vr", 0.0),
        (AlphaVa, "va", 0.0),
        (ScaleVs, "vs", 0.0),
        (PhysAy, "ay", -1e300),
        (InitW, "w", -1.0),
        (VarVal, "val", 1e19),
        (DrawC, "c", -1.0),
        (DrawFt, "ft", -1.0),
        (PlayVolume, "volume", 1.5),
        (CxPosition, "y", 1e19),
        (Chance, "p", 2.0),
        (Repeats, "loop", -2.0),
    ];
    let untouched = Actor::new(Wild { value: 0.0 }).body();
    for (case, parameter, out_of_range) in cases {
        for value in [out_of_range, f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let (mut rig, object) = Rig::solo(Wild { value }, case);
            let causes = rig.causes(100);
            assert!(
                matches!(causes[..], [BadValue { name, .. }] if name == parameter),
                "{case} {value}: {causes:?}"
            );
            assert_eq!(rig.trace(object), format!("{case}@0 end@0"));
            assert_eq!((rig.body(object), rig.get(object, "k")), (Some(untouched), 0.0), "{case}");
            assert!(rig.drawn().is_empty() && rig.sounds().is_empty(), "{case}");
        }
    }
}

#[test]
fn bad_calls_from_the_game_are_faults_of_the_next_tick() {
    let mut rig = Rig::new();
    let gone = rig.spawn_prop("gone").id();
    rig.despawn(gone);
    let prop = rig.run(0).spawn_prop("p").parent(gone).at(f32::NAN, 1.0).with_param("heat", 1.0).id();
    rig.set_speed(-1.0);
    rig.pointer(Pointer::Down(vec2(f32::INFINITY, 0.0)));
    rig.set_param(prop, "ang", f32::NAN);
    let causes = rig.causes(10);
    assert!(
        matches!(
            causes[..],
            [NoParent, BadValue { .. }, NoParam(_), BadValue { .. }, BadValue { .. }, BadValue { .. }]
        ),
        "{causes:?}"
    );
    assert_eq!((rig.get(prop, "x"), rig.get(prop, "ang"), rig.now()), (0.0, 0.0, ms(10)));

    rig.set_param(prop, "w", -1.0);
    rig.spawn_prop("flat").size(1.0, -1.0);
    assert!(matches!(rig.causes(0)[..], [BadValue { name: "w", .. }, BadValue { name: "h", .. }]));

    let mut actor = Actor::new(Wild { value: 0.0 }).with_param("heat", 1.0);
    assert_eq!(actor.tick(ms(1), &mut ()).unwrap_err()[0].cause, NoParam("heat".into()));
}

#[test]
fn a_tick_past_the_end_of_the_clock_is_refused() {
    let (mut rig, _) = solo(Idle);
    assert_eq!(rig.stage.tick(Duration::MAX, &mut rig.game).unwrap_err()[0].cause, ClockFull);
    assert_eq!(rig.run(5).now(), ms(5));
    let mut actor = Actor::new(Wild { value: 1e15 }).with_state(WildState::WaitT);
    assert_eq!(actor.tick(Duration::MAX, &mut ()).unwrap_err().last().unwrap().cause, ClockFull);
}

#[test]
fn a_runaway_is_cut_reported_once_and_still_takes_input() {
    let (mut rig, object) = solo(SloppyState::Runaway);
    let bystander = rig.spawn(Sloppy::default()).id();
    rig.send(bystander, SloppyEvent::Click);
    assert_eq!((rig.causes(100), rig.notes()), (vec![FaultCause::Runaway], "clicked".into()));
    assert_eq!(rig.run(100).get(object, "x"), 0.0);
    rig.send(object, SloppyEvent::Click);
    assert_eq!(rig.run(0).state(object), Some(Idle));

    let mut actor = Actor::new(Wild { value: 0.0 }).with_state(WildState::Racing);
    assert_eq!(actor.tick(ms(100), &mut rig.game).unwrap_err().len(), 1);
    assert_eq!(actor.send(WildEvent::Click, &mut rig.game), Ok(true));
}

#[test]
fn a_runaway_is_never_stopped_inside_a_transition() {
    let (mut rig, object) = solo(Ping);
    assert_eq!(rig.causes(10), [FaultCause::Runaway]);
    assert_eq!(rig.game.notes.len(), 2 * rig.game.changes.len() - 1);
    rig.send(object, SloppyEvent::Click);
    assert_eq!(rig.run(0).state(object), Some(Idle));
}

#[test]
fn objects_that_set_or_signal_without_end_are_runaways() {
    let mut rig = Rig::new();
    rig.spawn(Sloppy::default()).name("t").state(Echo);
    rig.spawn(Sloppy::default()).name("t");
    assert_eq!(rig.causes(10), [FaultCause::Runaway, FaultCause::Runaway]);
    rig.run(10);

    let (mut rig, object) = solo(Signalling);
    rig.send(object, SloppyEvent::Click);
    assert_eq!(rig.causes(10), [FaultCause::Runaway]);
}

#[test]
fn the_limit_is_ten_thousand_commands_in_one_instant() {
    let counting = |repeats| Rig::solo(Sloppy { value: repeats, left: 20_000 }, Counting);
    let (mut rig, object) = counting(9_900.0);
    assert_eq!(rig.run(0).data(object).unwrap().left, 20_000 - 9_901);
    assert_eq!(counting(10_100.0).0.causes(0), [FaultCause::Runaway]);
}

#[test]
fn many_inputs_in_one_tick_are_no_runaway() {
    let (mut rig, object) = solo(Idle);
    (0..12_000).for_each(|_| rig.send(object, SloppyEvent::Click));
    assert_eq!(rig.run(0).game.notes.len(), 12_000);
}

#[test]
fn objects_that_spawn_each_other_without_end_are_stopped() {
    for case in [Breeding, Phoenix, Doubling] {
        let (mut rig, _) = solo(case);
        let causes = rig.causes(10);
        assert!(!causes.is_empty() && causes.iter().all(|cause| *cause == EndlessSpawning), "{case}");
        rig.run(10);
    }
}

#[test]
fn spawning_many_at_once_or_some_each_tick_is_no_fault() {
    assert_eq!(solo(Crowd).0.run(0).find("extra").count(), 20_000);
    assert_eq!(solo(Stepping).0.run(1).run(1).run(1).iter::<Sloppy>().count(), 8);
}

#[test]
fn an_object_has_at_most_255_ancestors() {
    let mut rig = Rig::new();
    let root = rig.spawn_prop("root").id();
    let leaf = (0..255).fold(root, |parent, _| rig.spawn_prop("link").parent(parent).id());
    let orphan = rig.run(0).spawn_prop("orphan").parent(leaf).id();
    assert_eq!((rig.causes(0), rig.parent(orphan)), (vec![TooDeep], None));
}

machine! {
    struct Keeper;
    obj "vault": Vault;
    st = "quiet" { if { obj="door" st="on" } click { if=0 go="loud" } }
    st = "loud" {
        set { obj="lamp" st="on" }
        var { name="k" obj="lamp" par="heat" }
        set { obj="vault" ev=Click }
    }
}

#[test]
fn check_lists_the_names_that_do_not_resolve_in_any_state() {
    let mut rig = Rig::new();
    rig.spawn(Keeper);
    let check = |rig: &Rig| -> Vec<_> {
        rig.check().err().into_iter().flatten().map(|f| (f.command, f.cause)).collect()
    };
    let lamp = || NoObject("lamp".into());
    assert_eq!(
        check(&rig),
        [
            ("if", NoObject("door".into())),
            ("set", lamp()),
            ("var", lamp()),
            ("set", NoObject("vault".into()))
        ]
    );
    let wrong = ["door", "vault"].map(|name| rig.spawn(Wild { value: 0.0 }).name(name).id());
    let sealed = rig.spawn(Vault).name("lamp").id();
    let expected = [
        ("if", NoState("on".into())),
        ("set", Sealed("Vault")),
        ("var", NoParam("heat".into())),
        ("set", WrongMachine("vault".into())),
    ];
    assert_eq!(check(&rig), expected);
    wrong.into_iter().for_each(|object| rig.despawn(object));
    rig.despawn(sealed);
    rig.run(0).spawn(Vault).name("door");
    rig.spawn(Heater).name("lamp");
    rig.spawn(Vault).name("vault");
    assert_eq!(check(&rig), []);
}

#[test]
fn check_judges_each_object_by_its_own_scope() {
    let mut rig = Rig::new();
    rig.spawn(Vault).name("door");
    rig.spawn(Vault).name("vault");
    let [first, second, third] = [(); 3].map(|()| rig.spawn(Keeper).id());
    rig.spawn(Heater).name("lamp").parent(first);
    rig.spawn_prop("lamp").parent(second);
    rig.spawn(Heater).name("lamp").parent(third);
    let faults: Vec<_> = rig.check().unwrap_err().into_iter().map(|f| (f.object, f.cause)).collect();
    assert_eq!(faults, [(Some(second.id()), NoParam("heat".into()))]);
}

machine! {
    struct Heater;
    st = "on" { var { name="heat" } }
}
