//! Scripts that take data, send it, and call one another.

use kareta::{FaultCause, ObjectId, Save, Stage, machine};
use kareta_live::Script;
use kareta_tests::{Game, Rig};

const TILL: &str = r#"
    event Pay(String, f32);
    event Tip(f32);
    st = "open" {
        var { name="last" }
        on  { ev=Pay("gold" | "silver", -1.5) go="robbed" }
        on  { ev=Pay("gold", sum) | Tip(sum) var { name="last" val=(sum) } }
        on  { ev=Pay(coin, _) set { obj="clerk" ev=Refuse(coin, last) } }
    }
    st = "robbed" {}
"#;

machine! {
    struct Clerk { refused: Vec<(String, u32)> = Vec::new() }
    event Refuse(String, u32);
    st = "idle" { on { ev=Refuse(coin, sum) do=(self.refused.push((coin, sum))) } }
}

fn spawn(rig: &mut Rig, name: &str, text: &str) -> ObjectId {
    Script::parse(name, text).unwrap().spawn(&mut rig.stage).name(name).id()
}

#[test]
fn patterns_choose_a_handler_and_bind_its_data() {
    let mut rig = Rig::new();
    let (till, clerk) = (spawn(&mut rig, "till", TILL), rig.spawn(Clerk::default()).name("clerk").id());
    rig.signal_with(till, "Pay", ("gold", 5));
    assert_eq!(rig.run(1).get(till, "last"), 5.0);
    rig.signal_with(till, "Tip", 7);
    rig.signal_with(till, "Pay", ("tin", -1.5));
    rig.signal(till, "Tip");
    assert_eq!(rig.run(1).data(clerk).unwrap().refused, [("tin".into(), 7)]);
    rig.signal_with(till, "Pay", ("silver", -1.5));
    rig.signal_with(till, "Tip", "much");
    assert_eq!(rig.causes(1), [FaultCause::WrongPayload("Tip".into())]);
    assert_eq!(rig.state_name(till), Some("robbed"));
}

#[test]
fn a_script_calls_another_and_goes_on_when_that_has_ended() {
    let mut rig = Rig::new();
    let caller = r#"
        st = a { wait { obj=lift ev=Rise(40) until=parked } wait { obj=lift ev=Sing until=parked go=b } }
        st = b {}"#;
    let caller = spawn(&mut rig, "caller", caller);
    let lift = r#"
        event Rise(f32);
        st = parked { on { ev=Rise(way) var { name=way val=(way) } go=rising } }
        st = rising { move { dy=-way v=100 go=parked } }"#;
    let lift = spawn(&mut rig, "lift", lift);
    assert_eq!((rig.run(1000).trace(caller).as_str(), rig.get(lift, "y")), ("a@0 b@400", -40.0));
}

#[test]
fn an_event_for_nobody_or_with_the_wrong_data_is_a_fault_and_reaches_none() {
    let mut rig = Rig::new();
    let text = "st = a { set { obj=till ev=Tip(3) } set { obj=tlil ev=Tip(3) } }";
    spawn(&mut rig, "guest", text);
    let till = spawn(&mut rig, "till", TILL);
    spawn(&mut rig, "till", "event Tip; st = a {}");
    assert_eq!(rig.causes(1), [FaultCause::WrongPayload("Tip".into()), FaultCause::NoObject("tlil".into())]);
    assert_eq!(rig.get(till, "last"), 0.0);
}

#[test]
fn a_check_finds_an_event_that_no_receiver_has() {
    let mut rig = Rig::new();
    let text = "st = a { set { obj=till ev=Tip(3) } set { obj=till ev=Tpi(3) } wait { obj=clerk ev=Go until=idle } }";
    spawn(&mut rig, "guest", text);
    spawn(&mut rig, "till", "st = a {}");
    spawn(&mut rig, "till", TILL);
    rig.spawn(Clerk::default()).name("clerk");
    let causes: Vec<_> = rig.check().unwrap_err().into_iter().map(|fault| fault.cause).collect();
    assert_eq!(causes, ["Tpi", "Go"].map(|name| FaultCause::NoEvent(name.into())));
}

#[test]
fn a_hit_sends_its_event_to_what_it_meets() {
    let mut rig = Rig::new();
    let till = spawn(&mut rig, "till", TILL);
    [("x", 50.0), ("w", 10.0), ("h", 10.0)].into_iter().for_each(|(name, to)| rig.set_param(till, name, to));
    rig.run(1);
    spawn(&mut rig, "coin", "st = a { init { w=2 h=2 } phys { vx=100 } hit { obj=till ev=Tip(2) } }");
    assert_eq!([rig.run(400).get(till, "last"), rig.run(100).get(till, "last")], [0.0, 2.0]);
}

#[test]
fn data_on_its_way_is_saved() {
    let mut rig = Rig::new();
    let till = spawn(&mut rig, "till", TILL);
    rig.pause(till);
    rig.signal_with(till, "Pay", ("gold", 0.1));
    rig.run(1).signal_with(till, "Pay", ("silver", -1.5));
    let save = rig.save::<Script>().unwrap();
    let json = serde_json::to_string(&save).unwrap();
    let binary = postcard::from_bytes::<Save<Script>>(&postcard::to_allocvec(&save).unwrap()).unwrap();
    for save in [serde_json::from_str(&json).unwrap(), binary] {
        let mut rig = Rig { stage: Stage::load(save).unwrap(), ..Rig::new() };
        rig.resume(till);
        assert_eq!((rig.run(1).get(till, "last"), rig.state_name(till)), (0.1, Some("robbed")));
    }
    let damaged: Save<Script> = serde_json::from_str(&json.replace("\"-1.5\"", "\"NaN\"")).unwrap();
    assert!(Stage::<Game>::load(damaged).is_err());
}

#[test]
fn mistakes_in_data_are_named() {
    for (command, message) in [
        ("on { ev=Pay(1, 2) }", "this is a number, not a text"),
        ("on { ev=Pay(coin) }", "this pattern's fields number 1, and its event's 2"),
        ("on { ev=Tip(1..2) }", "a script's pattern has"),
        ("on { ev=Pay(coin, _) init { x=(coin) } }", "this is a text, not a number"),
        ("on { ev=Pay(_, _) | Tip(sum) init { x=(sum) } }", "each event of the pattern must bind `sum`"),
        ("set { obj=till ev=Pay(gold, 1) }", "no var or binding `gold`; a text goes in quotes"),
        ("set { obj=till ev=Tip(1 + 1) }", "this needs Rust"),
        ("on { ev=Tip(sum) when=(sum) }", "this needs Rust"),
        ("wait { obj=till }", "`obj` needs `until`"),
        ("wait { obj=till st=open }", "to wait for that state, write `until=open`"),
        ("wait { ev=Tip }", "`ev` needs `obj`"),
    ] {
        let text = format!("event Pay(String, f32); event Tip(f32); st = a {{ {command} }}");
        let rejected = Script::parse("s", &text).unwrap_err();
        assert!(matches!(rejected.mistakes(), [only] if only.message.contains(message)), "{rejected}");
    }
}
