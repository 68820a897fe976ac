//! Loads in which one state restarts while another, on the same values, goes on.

use crate::passes;
use kareta::{MachinesOn, ObjectId, Save, Stage};
use kareta_tests::{Game, Rig};

macro_rules! build {
    ($name:ident: $($block:tt)*) => {
        mod $name {
            kareta::machine! { #[derive(serde::Serialize, serde::Deserialize)] pub struct Kite; $($block)* }
        }
    };
}

build! { gusty: st = "flying" { move { dx=100 t=100 } st = "air" { tween { par=x by=10 t=100 } } } }
build! { calm: st = "flying" { move { dx=100 t=100 } st = "air" {} } }
build! { pulled: st = "flying" { tween { par=x by=10 t=100 } st = "air" { move { dx=100 t=100 } } } }
build! { slack: st = "flying" { tween { par=x by=10 t=100 } st = "air" {} } }
build! { pulsing: st = "air" { var { name="n" val=2 } tween { par=n by=8 t=100 yoyo } scale { ds=1 t=100 from } } }
build! { still: st = "air" { var { name="n" } } }
build! { eased: st = "air" { tween { par=x to=100 t=100 ease=quad_in } tint { color="000" t=100 delay=100 } } }
build! { edited: st = "air" { tween { par=x to=7 t=900 ease=steps(2) } tint { color="000" t=200 } } }

fn patched<Old: MachinesOn<Game>, New: MachinesOn<Game>>(spawn: fn(&mut Rig) -> ObjectId) -> (Rig, ObjectId) {
    let mut rig = Rig::new();
    let kite = spawn(&mut rig);
    let text = serde_json::to_string(&rig.run(50).save::<Old>().unwrap()).unwrap();
    rig.stage = Stage::load(serde_json::from_str::<Save<New>>(&text).unwrap()).unwrap();
    (rig, kite)
}

#[test]
fn what_goes_on_keeps_what_the_other_had_added() {
    let (mut rig, kite) = patched::<(gusty::Kite,), (calm::Kite,)>(|rig| rig.spawn(gusty::Kite).id().into());
    passes(&mut rig, kite, "x", &[(50, 55.0), (200, 105.0)]);
    let (mut rig, kite) =
        patched::<(pulled::Kite,), (slack::Kite,)>(|rig| rig.spawn(pulled::Kite).id().into());
    passes(&mut rig, kite, "x", &[(50, 55.0), (200, 60.0)]);
}

#[test]
fn a_restart_puts_a_from_or_a_yoyo_where_it_would_have_ended() {
    let (mut rig, kite) =
        patched::<(pulsing::Kite,), (still::Kite,)>(|rig| rig.spawn(pulsing::Kite).id().into());
    assert_eq!(["n", "sx", "sy"].map(|name| rig.run(10).get(kite, name)), [2.0, 1.0, 1.0]);
}

#[test]
fn after_an_edit_a_running_tween_keeps_its_curve_and_a_delayed_tint_takes_its_new_values() {
    let (mut rig, kite) =
        patched::<(eased::Kite,), (edited::Kite,)>(|rig| rig.spawn(eased::Kite).id().into());
    passes(&mut rig, kite, "x", &[(80, 64.0), (100, 100.0)]);
    passes(&mut rig, kite, "red", &[(100, 1.0), (200, 0.5)]);
}
