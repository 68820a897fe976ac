//! Edits that are rejected, and so change nothing.

use crate::edited;
use kareta::{Actor, machine};
use kareta_live::reload;
use kareta_tests::{Rig, ms};
use serde::{Deserialize, Serialize};

const SOURCE: &str = include_str!("refusals.rs");

machine! {
    #[derive(Serialize, Deserialize)]
    struct Lamp { watts: f32 = 1.0 }
    event Dim(f32);
    event Blow;
    st = "off" { var { name="heat" } on { ev=Dim(n) do=(self.watts = n + heat) } on { ev=Blow go="on" } }
    st = "on" { move { dx=(self.watts) t=100 } }
    st = "spare" {}
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Switch;
    obj "lamp": Lamp;
    st = "up" { wait { t=100 } click { go="down" } }
    st = "down" { set { obj="lamp" st="spare" } }
}

mod twin {
    macro_rules! twin {
        () => {
            kareta::machine! { pub struct Switch; st = "only" {} }
        };
    }
    twin!();
}

fn rig() -> Rig {
    let mut rig = Rig::new();
    rig.spawn(Lamp::default()).name("lamp");
    rig.spawn(Switch).size(10.0, 10.0);
    rig.run(50);
    rig
}

#[test]
fn a_rejection_says_why_and_where_and_changes_nothing() {
    let mut rig = rig();
    let sum = rig.checksum::<(Lamp, Switch)>();
    for (old, new, place, words) in [
        ("go=\"down\"", "go=\"dawn\"", "25:43", "no state \"dawn\" in `Switch`; did you mean \"down\"?"),
        ("dx=(self.watts)", "dx=(self.watts * 2.0)", "17:27", "is new or edited, so it needs a rebuild"),
        ("dx=(self.watts)", "when=(self.watts)", "17:29", "compiled as a number, not as a guard"),
        ("var { name=\"heat\" } ", "", "16:36", "reads the var `heat`, which is gone"),
        ("ev=Blow go", "ev=Blow do=(self.watts = n + heat) go", "16:98", "another `on` pattern"),
        ("watts: f32 = 1.0", "watts: f32 = 2.0", "13:19", "this field is new, edited or moved"),
        ("event Blow;", "event Blow; event Fix;", "15:23", "`event` line is new"),
        ("    st = \"spare\" {}", "", "26:19", "no state \"spare\" in `Lamp`"),
        ("st=\"spare\"", "st=\"lit\"", "26:19", "no state \"lit\" in `Lamp`"),
        ("st=\"spare\"", "ev=Dim", "26:39", "names no event of `Lamp` that has no payload"),
        ("click { go=\"down\" } }", "click { go=\"down\" }", "21:10", "this `{` is never closed"),
    ] {
        let source = edited(SOURCE, &[(old, new), ("t=100 } }", "t=101 } }")]);
        let shown = reload(&mut rig.stage, &source).unwrap_err().to_string();
        assert!(
            shown.starts_with(&format!("{}:{place}: ", file!())) && shown.contains(words),
            "{new}: {shown}"
        );
        assert_eq!(rig.checksum::<(Lamp, Switch)>(), sum);
    }
}

#[test]
fn a_state_that_a_machine_outside_the_text_names_cannot_be_removed() {
    let lamp = edited(&SOURCE[..SOURCE.find("\n}\n").unwrap() + 2], &[("st = \"spare\" {}", "")]);
    let shown = reload(&mut rig().stage, &lamp).unwrap_err().to_string();
    assert!(shown.ends_with(&format!("in `Lamp`, but `Switch` needs it at {}:26", file!())), "{shown}");
}

#[test]
fn two_machines_can_change_together_and_an_event_without_payload_needs_no_rust() {
    let mut rig = rig();
    let edits = [("    st = \"spare\" {}", ""), ("st=\"spare\"", "ev=Blow")];
    reload(&mut rig.stage, &edited(SOURCE, &edits)).unwrap();
    let lamp = rig.find("lamp").next().unwrap();
    assert_eq!(rig.click(0.0, 0.0).state_name(lamp), Some("on"));
}

#[test]
fn an_actor_refuses_what_needs_a_stage() {
    let mut lamp = Actor::new(Lamp::default());
    let source = edited(SOURCE, &[("st = \"spare\" {}", "st = \"spare\" { drag {} }")]);
    assert!(
        reload(&mut lamp, &source).unwrap_err().to_string().contains("18:20: this command needs a `Stage`")
    );
}

#[test]
fn a_name_that_fits_two_machines_is_rejected_and_text_can_replace_one_from_a_macro() {
    let mut rig = rig();
    rig.spawn(twin::Switch);
    assert!(
        reload(&mut rig.stage, SOURCE)
            .unwrap_err()
            .to_string()
            .contains("two machines on the stage are named `Switch`")
    );
    let mut twin = Actor::new(twin::Switch);
    reload(&mut twin, "machine! { pub struct Switch; st = only { move { dx=8 t=8 } } }").unwrap();
    twin.tick(ms(2), &mut ()).unwrap();
    assert_eq!(twin.param("x"), Some(2.0));
}
