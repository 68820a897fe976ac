//! Pointer inputs on a stage, and hit tests.

use PadState::*;
use kareta::{Handle, Pointer, machine, vec2};
use kareta_tests::{Game, Rig, near_xy, note};

machine! {
    struct Pad { tag: &'static str = "", on: bool = true }
    host Game;
    st = "inert" {}
    st = "button" {
        press   { when=(self.on) do=(note(cx, format!("{}press", self.tag))) }
        click   { when=(self.on) do=(note(cx, format!("{}click", self.tag))) }
        release { when=(self.on) do=(note(cx, format!("{}release", self.tag))) }
    }
    st = "hover" {
        touch_in  { do=(note(cx, format!("{}in", self.tag))) }
        touch_out { do=(note(cx, format!("{}out", self.tag))) }
    }
    st = "sliding" {
        move { dx=100 t=100 }
        touch_in  { do=(note(cx, "in")) }
        touch_out { do=(note(cx, "out")) }
    }
    st = "sensor" { over { do=(note(cx, "over")) } }
    st = "key" {
        drag    { when=(self.on) do=(note(cx, "drag")) }
        drop    { obj="chest" do=(note(cx, format!("into:{}", cx.param(cx.hit().unwrap(), "x").unwrap()))) }
        click   { do=(note(cx, "click")) }
        release { do=(note(cx, "release")) }
    }
    st = "slider" { drag { x1=0 x2=50 y1=-5 y2=5 } drop { do=(note(cx, "drop")) } }
    st = "tray" { drop { do=(note(cx, "tray")) } }
    st = "bin" { release { do=(note(cx, "release")) } drop { do=(note(cx, "drop")) } }
    st = "sling" {
        throw { force=2 do=(note(cx, cx.body().velocity)) go="thrown" }
        click { do=(note(cx, "click")) }
    }
    st = "thrown" { phys {} release { do=(note(cx, "late release")) } }
    st = "both" { drag {} drop { obj="chest" do=(note(cx, "drop")) } throw { do=(note(cx, cx.body().velocity)) } }
    st = "up" { press { go="down" } }
    st = "down" { click { do=(note(cx, cx.pointer().unwrap())) go="up" } }
}

/// A 20 by 20 box around the origin.
fn add(rig: &mut Rig, tag: &'static str, state: PadState) -> Handle<Pad> {
    rig.spawn(Pad { tag, on: true }).state(state).size(20.0, 20.0).id()
}

fn pad(state: PadState) -> (Rig, Handle<Pad>) {
    let mut rig = Rig::new();
    let pad = add(&mut rig, "", state);
    rig.run(0);
    (rig, pad)
}

#[test]
fn a_click_is_a_press_and_a_release_both_on_the_object() {
    let (mut rig, _) = pad(Button);
    assert_eq!(rig.down(-9.0, 0.0).up(9.0, 9.0).notes(), "press click release");
    assert_eq!(rig.down(0.0, 0.0).up(50.0, 0.0).notes(), "press release");
    assert_eq!(rig.down(50.0, 0.0).up(0.0, 0.0).notes(), "");
    assert_eq!(rig.down(0.0, 0.0).hover(50.0, 0.0).up(0.0, 0.0).notes(), "press click release");
    assert_eq!(rig.up(0.0, 0.0).notes(), "");
}

#[test]
fn inputs_within_one_tick_are_all_handled_in_order() {
    let mut rig = Rig::new();
    let pad = add(&mut rig, "", Up);
    for x in [1.0, 2.0] {
        rig.pointer(Pointer::Down(vec2(0.0, 0.0)));
        rig.pointer(Pointer::Up(vec2(x, 0.0)));
    }
    assert_eq!(rig.run(16).notes(), "[1, 0] [2, 0]");
    assert_eq!(rig.trace(pad), "up@0 down@0 up@0 down@0 up@0");
}

#[test]
fn a_press_goes_to_the_front_most_object_that_wants_it() {
    let mut rig = Rig::new();
    add(&mut rig, "a:", Button);
    let b = add(&mut rig, "b:", Button);
    add(&mut rig, "c:", Hover);
    rig.spawn_prop("veil").size(99.0, 99.0);
    assert_eq!(rig.click(0.0, 0.0).notes(), "b:press c:in b:click b:release");
    rig.data_mut(b).unwrap().on = false;
    assert_eq!(rig.click(0.0, 0.0).notes(), "a:press a:click a:release");
}

#[test]
fn the_front_is_decided_by_z_then_spawn_order_with_children_over_their_parent() {
    let mut rig = Rig::new();
    let [a, b] = ["a", "b"].map(|name| rig.spawn_prop(name).size(20.0, 20.0).id());
    let child = rig.spawn_prop("child").parent(a).size(10.0, 10.0).with_param("z", 9.0).id();
    assert_eq!(rig.run(0).pick([0.0, 0.0]), Some(b));
    rig.set_param(a, "z", 1.0);
    rig.set_param(child, "z", -9.0);
    assert_eq!([0.0, 8.0, 11.0].map(|x| rig.run(0).pick([x, 0.0])), [Some(child), Some(a), None]);
    rig.set_param(a, "solid", 0.0);
    assert_eq!([0.0, 8.0].map(|x| rig.run(0).pick([x, 0.0])), [Some(child), Some(b)]);
}

#[test]
fn the_pointer_ignores_what_is_not_solid() {
    for state in [Button, Hover, Sensor, Tray] {
        let (mut rig, pad) = pad(state);
        rig.set_param(pad, "solid", 0.0);
        assert_eq!(rig.click(0.0, 0.0).notes(), "");
    }
}

#[test]
fn boxes_follow_pivot_scale_rotation_and_parents() {
    let mut rig = Rig::new();
    let arm = rig.spawn_prop("arm").at(100.0, 100.0).with_param("ang", 90.0).with_param("sx", 2.0).id();
    let hand = rig.spawn(Pad::default()).state(Button).parent(arm).at(10.0, 0.0).size(30.0, 10.0);
    let hand = hand.with_param("px", 0.0).with_param("py", 0.0).with_param("sy", -1.0).id();
    rig.run(0);
    // In the arm the box is x 10..40, y -10..0; doubled and turned clockwise, x 100..110, y 120..180.
    for (x, y) in [(101.0, 121.0), (109.0, 179.0)] {
        assert_eq!(rig.pick([x, y]), Some(hand.id()));
        assert_eq!(rig.click(x, y).notes(), "press click release");
    }
    for (x, y) in [(99.0, 150.0), (111.0, 150.0), (105.0, 119.0), (105.0, 181.0)] {
        assert_eq!((rig.pick([x, y]), rig.click(x, y).notes()), (None, String::new()));
    }
}

#[test]
fn a_turned_box_is_not_its_bounding_box_and_a_flat_one_is_nothing() {
    let (mut rig, pad) = pad(Button);
    rig.set_param(pad, "ang", 45.0);
    assert_eq!([[13.0, 0.0], [9.0, 9.0]].map(|point| rig.run(0).pick(point)), [Some(pad.id()), None]);
    rig.set_param(pad, "sx", 0.0);
    assert_eq!(rig.run(0).pick([0.0, 0.0]), None);
}

#[test]
fn the_box_is_the_pictures_until_it_is_set() {
    let mut rig = Rig::new();
    let tile = rig.spawn_prop("tile").picture("tile").id();
    assert_eq!([[19.0, 9.0], [19.0, 11.0]].map(|point| rig.run(0).pick(point)), [Some(tile), None]);
    rig.set_param(tile, "h", 100.0);
    assert_eq!(rig.run(0).pick([19.0, 49.0]), Some(tile));
}

#[test]
fn touches_fire_on_crossing_whichever_of_them_moved() {
    let (mut rig, _) = pad(Hover);
    assert_eq!(
        rig.hover(50.0, 0.0).hover(0.0, 0.0).hover(1.0, 0.0).run(10).hover(50.0, 0.0).notes(),
        "in out"
    );
    let (mut rig, _) = pad(Sliding);
    rig.hover(50.0, 0.0);
    assert_eq!([25; 4].map(|dt| rig.run(dt).notes()), ["", "in", "out", ""]);
}

#[test]
fn touches_reach_covered_objects_too() {
    let (mut rig, _) = pad(Hover);
    add(&mut rig, "b:", Hover);
    assert_eq!(rig.hover(0.0, 0.0).point(Pointer::Cancel).notes(), "in b:in out b:out");
}

#[test]
fn entering_a_state_under_the_pointer_is_over_but_no_touch() {
    let (mut rig, pad) = pad(Inert);
    rig.hover(0.0, 0.0).set_state(pad, Hover);
    assert_eq!(rig.run(10).notes(), "");
    rig.set_state(pad, Sensor);
    assert_eq!(rig.run(10).hover(1.0, 1.0).run(10).notes(), "over");
    assert_eq!(rig.hover(50.0, 0.0).hover(0.0, 0.0).notes(), "over");
    rig.set_state(pad, Sensor);
    assert_eq!(rig.run(10).notes(), "over");
    rig.set_state(pad, Hover);
    assert_eq!(rig.run(10).hover(50.0, 0.0).notes(), "out");
}

#[test]
fn drag_keeps_the_grab_offset_and_ends_on_release() {
    let (mut rig, key) = pad(Key);
    assert_eq!(rig.down(5.0, -5.0).hover(105.0, 45.0).xy(key), [100.0, 50.0]);
    assert_eq!(rig.up(205.0, 45.0).hover(0.0, 0.0).xy(key), [200.0, 50.0]);
    assert_eq!(rig.notes(), "drag release");
}

#[test]
fn a_drag_of_more_than_four_pixels_is_no_click_even_if_it_comes_back() {
    let (mut rig, _) = pad(Key);
    assert_eq!(rig.down(0.0, 0.0).hover(4.0, 0.0).up(0.0, 0.0).notes(), "drag click release");
    assert_eq!(rig.down(0.0, 0.0).hover(5.0, 0.0).up(0.0, 0.0).notes(), "drag release");
}

#[test]
fn drag_is_held_within_its_limits_and_drops_wherever_the_pointer_is() {
    let (mut rig, slider) = pad(Slider);
    assert_eq!(rig.down(0.0, 0.0).hover(-30.0, 30.0).xy(slider), [0.0, 5.0]);
    assert_eq!(rig.hover(20.0, 1.0).xy(slider), [20.0, 1.0]);
    assert_eq!(rig.up(300.0, -30.0).xy(slider), [50.0, -5.0]);
    assert_eq!(rig.notes(), "drop");
}

#[test]
fn a_child_is_dragged_in_its_parents_space() {
    let mut rig = Rig::new();
    let arm = rig.spawn_prop("arm").at(100.0, 0.0).with_param("ang", 90.0).with_param("sx", 2.0).id();
    let key = rig.spawn(Pad::default()).state(Key).parent(arm).size(20.0, 20.0).id();
    near_xy(rig.down(101.0, 1.0).hover(91.0, 41.0).xy(key), [20.0, 10.0]);
}

#[test]
fn drop_with_obj_needs_an_overlap_with_a_solid_one() {
    let (mut rig, key) = pad(Key);
    let chests = [100.0, 200.0].map(|x| rig.spawn_prop("chest").at(x, 0.0).size(20.0, 20.0).id());
    assert_eq!(rig.down(0.0, 0.0).up(150.0, 0.0).notes(), "drag release");
    assert_eq!(rig.down(150.0, 0.0).up(185.0, 0.0).notes(), "drag into:200 release");
    rig.set_param(chests[0], "solid", 0.0);
    assert_eq!(rig.down(185.0, 0.0).up(100.0, 0.0).notes(), "drag release");
    assert_eq!(rig.xy(key), [100.0, 0.0]);
}

#[test]
fn an_object_with_no_drag_gets_drop_from_any_release_over_it() {
    let (mut rig, _) = pad(Tray);
    assert_eq!(rig.down(99.0, 0.0).up(0.0, 0.0).notes(), "tray");
    assert_eq!(rig.down(0.0, 0.0).up(99.0, 0.0).notes(), "");
    let (mut rig, _) = pad(Slider);
    assert_eq!(rig.down(99.0, 0.0).up(0.0, 0.0).notes(), "");
}

#[test]
fn a_press_that_ends_off_an_object_with_no_drag_is_no_drop() {
    let (mut rig, _) = pad(Bin);
    assert_eq!(rig.down(0.0, 0.0).up(99.0, 0.0).notes(), "release");
    assert_eq!(rig.down(0.0, 0.0).up(1.0, 0.0).notes(), "drop release");
}

#[test]
fn throw_sets_the_velocity_first_and_release_comes_in_the_new_state() {
    let (mut rig, shell) = pad(Sling);
    assert_eq!(rig.down(0.0, 0.0).up(4.0, 0.0).notes(), "click");
    assert_eq!(rig.down(1.0, 1.0).up(4.0, -3.0).notes(), "[6, -8] late release");
    assert_eq!(rig.run(500).xy(shell), [3.0, -4.0]);
}

#[test]
fn a_release_is_offered_to_drop_before_throw() {
    let (mut rig, _) = pad(Both);
    rig.spawn_prop("chest").at(100.0, 0.0).size(20.0, 20.0);
    assert_eq!(rig.down(0.0, 0.0).up(100.0, 0.0).notes(), "drop");
    assert_eq!(rig.down(100.0, 0.0).up(0.0, 50.0).notes(), "[-100, 50]");
}

#[test]
fn a_cancelled_press_only_releases() {
    let (mut rig, key) = pad(Key);
    rig.spawn_prop("chest").size(99.0, 99.0);
    assert_eq!(rig.down(0.0, 0.0).hover(2.0, 0.0).point(Pointer::Cancel).notes(), "drag release");
    assert_eq!((rig.hover(9.0, 0.0).up(9.0, 0.0).notes(), rig.xy(key)), (String::new(), [2.0, 0.0]));
    let (mut rig, _) = pad(Button);
    assert_eq!(rig.down(0.0, 0.0).down(1.0, 0.0).notes(), "press release press");
}

#[test]
fn a_hold_lasts_through_states_that_drag_and_ends_in_one_that_does_not() {
    let (mut rig, key) = pad(Key);
    rig.down(0.0, 0.0).set_state(key, Slider);
    assert_eq!(rig.hover(99.0, 0.0).xy(key), [50.0, 0.0]);
    rig.set_state(key, Inert);
    rig.set_state(key, Slider);
    assert_eq!(rig.hover(10.0, 0.0).up(10.0, 0.0).xy(key), [50.0, 0.0]);
    assert_eq!(rig.notes(), "drag");
}

#[test]
fn a_hold_ends_when_the_drags_guard_fails() {
    let (mut rig, key) = pad(Key);
    rig.down(0.0, 0.0).hover(10.0, 0.0).data_mut(key).unwrap().on = false;
    rig.hover(20.0, 0.0).data_mut(key).unwrap().on = true;
    assert_eq!(rig.hover(30.0, 0.0).xy(key), [10.0, 0.0]);
}

#[test]
fn a_press_does_not_pass_to_the_object_that_replaces_a_despawned_one() {
    let (mut rig, key) = pad(Key);
    rig.down(0.0, 0.0).despawn(key);
    rig.run(0).notes();
    let heir = add(&mut rig, "", Key);
    assert_eq!((rig.hover(3.0, 0.0).up(3.0, 0.0).notes(), rig.xy(heir)), (String::new(), [0.0, 0.0]));
}

#[test]
fn a_paused_object_ignores_the_pointer_and_lets_it_through() {
    let (mut rig, _) = pad(Button);
    let [front, hover] = [Key, Hover].map(|state| add(&mut rig, "", state));
    rig.pause(front);
    rig.pause(hover);
    assert_eq!(rig.click(0.0, 0.0).notes(), "press click release");
}

#[test]
fn pausing_a_held_object_cancels_the_press() {
    let (mut rig, key) = pad(Key);
    rig.down(0.0, 0.0).pause(key);
    assert_eq!(rig.hover(3.0, 0.0).notes(), "drag release");
    rig.resume(key);
    assert_eq!((rig.up(2.0, 0.0).notes(), rig.xy(key)), (String::new(), [0.0, 0.0]));
}
