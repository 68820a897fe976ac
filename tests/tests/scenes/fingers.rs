//! Several pointers at once.

use crate::reloaded;
use kareta::Pointer::{Cancel, Down, Move, Up};
use kareta::{Cx, Handle, Pointer, Vec2, machine, vec2};
use kareta_tests::{Game, Rig, note};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    struct Slider;
    host Game;
    st = "knob" {
        drag    { y1=0 y2=0 }
        press   { do=(tell(cx, "press")) }
        release { do=(tell(cx, "release")) }
    }
    st = "pad" {
        touch_in  { do=(tell(cx, "in")) }
        touch_out { do=(tell(cx, "out")) }
    }
    st = "bin" { drop { do=(tell(cx, "drop")) } }
}

/// Notes `what@x`, with the pointer's x.
fn tell(cx: &mut Cx<Game>, what: &str) {
    let at = cx.pointer().map_or("none".into(), |at| at.x.to_string());
    note(cx, format_args!("{what}@{at}"));
}

fn x(x: f32) -> Vec2 {
    vec2(x, 0.0)
}

fn add(rig: &mut Rig, state: SliderState, at: f32) -> Handle<Slider> {
    rig.spawn(Slider).state(state).at(at, 0.0).size(20.0, 20.0).id()
}

/// One tick for all of them, and its notes.
fn touch(rig: &mut Rig, inputs: &[(u64, Pointer)]) -> String {
    inputs.iter().for_each(|&(finger, input)| rig.touch(finger, input));
    rig.run(10).notes()
}

#[test]
fn two_fingers_and_the_mouse_each_drag_their_own_slider_across_a_save() {
    let mut rig = Rig::new();
    let knobs = [0.0, 100.0, 200.0].map(|at| add(&mut rig, SliderState::Knob, at));
    rig.down(200.0, 0.0);
    assert_eq!(touch(&mut rig, &[(5, Down(x(1.0))), (0, Down(x(102.0)))]), "press@200 press@1 press@102");
    rig.touch(5, Move(x(31.0)));
    let mut rig = reloaded::<Slider>(&rig);
    rig.hover(260.0, 9.0);
    assert_eq!(touch(&mut rig, &[(0, Up(x(152.0))), (5, Move(x(41.0)))]), "release@152");
    assert_eq!(knobs.map(|knob| rig.xy(knob)[0]), [40.0, 150.0, 260.0]);
    assert_eq!(touch(&mut rig, &[(5, Cancel), (0, Move(x(0.0))), (5, Up(x(0.0)))]), "release@none");
    assert_eq!(knobs.map(|knob| rig.xy(knob)[0]), [40.0, 150.0, 260.0]);
}

#[test]
fn a_second_finger_on_a_pressed_object_is_swallowed() {
    let mut rig = Rig::new();
    let [behind, front] = [(); 2].map(|()| add(&mut rig, SliderState::Knob, 0.0));
    add(&mut rig, SliderState::Bin, 300.0);
    assert_eq!(touch(&mut rig, &[(1, Down(x(0.0))), (2, Down(x(5.0)))]), "press@0");
    let mut rig = reloaded::<Slider>(rig.down(3.0, 0.0));
    assert_eq!(touch(rig.up(300.0, 0.0), &[(2, Up(x(300.0))), (1, Up(x(50.0)))]), "release@50");
    assert_eq!([rig.xy(behind)[0], rig.xy(front)[0]], [0.0, 50.0]);
    assert_eq!(touch(&mut rig, &[(2, Down(x(200.0))), (2, Up(x(300.0)))]), "drop@300");
}

#[test]
fn the_first_pointer_in_and_the_last_out_fire_and_a_lifted_finger_is_out() {
    let mut rig = Rig::new();
    add(&mut rig, SliderState::Pad, 0.0);
    assert_eq!(touch(&mut rig, &[(1, Move(x(0.0)))]), "");
    assert_eq!(touch(&mut rig, &[(1, Down(x(1.0))), (3, Down(x(500.0)))]), "in@1");
    assert_eq!(touch(&mut rig, &[(2, Down(x(2.0))), (1, Up(x(1.0)))]), "");
    let mut rig = reloaded::<Slider>(&rig);
    assert_eq!(touch(&mut rig, &[(2, Move(x(40.0))), (3, Move(x(600.0)))]), "out@40");
    assert_eq!(touch(&mut rig, &[(2, Move(x(4.0)))]), "in@4");
    assert_eq!(touch(&mut rig, &[(2, Up(x(5.0)))]), "out@5");
}

#[test]
fn a_finger_past_the_thirty_second_is_ignored_until_it_comes_down_again() {
    let mut rig = Rig::new();
    let knob = add(&mut rig, SliderState::Knob, 0.0);
    (0..32).for_each(|finger| rig.touch(finger, Down(x(500.0))));
    assert_eq!(touch(&mut rig, &[(32, Down(x(0.0))), (0, Cancel), (32, Up(x(9.0)))]), "");
    assert_eq!(touch(&mut rig, &[(32, Down(x(0.0))), (32, Up(x(9.0)))]), "press@0 release@9");
    assert_eq!(rig.xy(knob), [9.0, 0.0]);
}

#[test]
fn pausing_or_hiding_ends_each_press_in_the_family() {
    for hides in [false, true] {
        let mut rig = Rig::new();
        let panel = rig.spawn_prop("panel").id();
        let knobs = [0.0, 100.0, 200.0].map(|at| add(&mut rig, SliderState::Knob, at));
        knobs[..2].iter().for_each(|&knob| rig.attach(knob, panel));
        touch(&mut rig, &[(1, Down(x(0.0))), (2, Down(x(100.0))), (3, Down(x(200.0)))]);
        if hides {
            rig.set_param(panel, "visible", 0.0)
        } else {
            rig.pause(panel)
        }
        assert_eq!(rig.run(0).notes(), "release@0 release@100");
    }
}

#[test]
fn a_loaded_finger_is_ended_and_a_later_one_is_not() {
    let mut rig = Rig::new();
    let knobs = [0.0, 100.0, 200.0].map(|at| add(&mut rig, SliderState::Knob, at));
    touch(&mut rig, &[(1, Down(x(0.0)))]);
    rig.touch(2, Down(x(100.0)));
    let mut rig = reloaded::<Slider>(&rig);
    rig.touch(3, Down(x(200.0)));
    rig.end_loaded_press();
    let notes = touch(&mut rig, &[1, 2, 3].map(|finger| (finger, Move(x(300.0)))));
    assert_eq!(notes, "press@100 press@200 release@none release@none");
    assert_eq!(knobs.map(|knob| rig.xy(knob)[0]), [0.0, 100.0, 300.0]);
}
