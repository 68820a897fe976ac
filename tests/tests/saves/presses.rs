//! Saves that were made in the middle of a press.

use kareta::{Handle, Pointer, Stage, machine, vec2};
use kareta_tests::{Rig, near_xy};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    struct Pear { releases: u32 = 0 }
    st = "falling" { drag {} release { do=(self.releases += 1) } phys { ay=100 t=2s } }
}

fn pear() -> (Rig, Handle<Pear>) {
    let mut rig = Rig::new();
    let pear = rig.spawn(Pear::default()).size(20.0, 20.0).id();
    (rig, pear)
}

fn reloaded(rig: &Rig) -> Rig {
    Rig { stage: Stage::load(rig.save::<Pear>().unwrap()).unwrap(), ..Rig::new() }
}

fn checksum(rig: &Rig) -> impl PartialEq + std::fmt::Debug + use<> {
    rig.checksum::<Pear>().unwrap()
}

#[test]
fn a_hold_on_a_falling_object_goes_on_after_a_load() {
    let (mut rig, pear) = pear();
    let mut loaded = reloaded(rig.down(0.0, 0.0).hover(30.0, 10.0).run(333));
    assert_eq!(loaded.xy(pear), [30.0, 10.0]);
    for rig in [&mut rig, &mut loaded] {
        near_xy(rig.run(667).up(40.0, 10.0).run(1000).xy(pear), [40.0, 10.0 + 50.0 * (4.0 - 1.0)]);
    }
    assert_eq!(checksum(&loaded), checksum(&rig));
}

#[test]
fn a_loaded_press_can_be_ended_even_if_it_was_still_queued() {
    for is_queued in [false, true] {
        let (mut rig, pear) = pear();
        rig.pointer(Pointer::Down(vec2(0.0, 0.0)));
        let mut loaded = reloaded(if is_queued { &rig } else { rig.run(0) });
        loaded.end_loaded_press();
        assert_eq!(loaded.hover(50.0, 0.0).xy(pear), [0.0, 0.0]);
        assert_eq!(loaded.data(pear).unwrap().releases, 1);
    }
}

#[test]
fn ending_a_loaded_press_changes_nothing_else() {
    let (mut rig, _) = pear();
    let hovering = reloaded(rig.hover(1.0, 1.0));
    let mut pressed_anew = hovering.clone();
    pressed_anew.down(0.0, 0.0);
    let snapshot = rig.down(0.0, 0.0).clone();
    rig.pointer(Pointer::Up(vec2(0.0, 0.0)));
    for mut rig in [hovering, pressed_anew, snapshot, reloaded(&rig)] {
        let before = checksum(&rig);
        rig.end_loaded_press();
        assert_eq!(checksum(&rig), before);
    }
}
