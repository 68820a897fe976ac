//! `visible` and `block`.

use crate::{hindrance, reloaded};
use kareta::{Actor, Handle, ObjectId, machine};
use kareta_tests::{Game, Rig, note, stamp};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    struct Button;
    host Game;
    st = "idle" {
        init      { w=20 h=20 }
        draw      { res="tile" }
        press     { do=(note(cx, "press")) }
        release   { do=(stamp(cx, "release")) }
        click     { do=(note(cx, "click")) }
        touch_in  { do=(note(cx, "in")) }
        touch_out { do=(note(cx, "out")) }
    }
    st = "bin" {
        init { w=20 h=20 }
        drop { do=(note(cx, "drop")) }
    }
    st = "knob" {
        init    { w=20 h=20 }
        drag    {}
        drop    { do=(note(cx, "drop")) }
        release { do=(stamp(cx, "release")) }
    }
    st = "mine" {
        init  { w=20 h=20 }
        apply { obj="foe" do=(note(cx, "hit")) }
        wait  { t=100 do=(stamp(cx, "tick")) }
    }
    st = "hider" {
        wait { t=30 go="hiding" }
    }
    st = "hiding" {
        set { obj="panel" par="visible" val=false }
    }
    st = "modal" {
        init { w=100 h=100 block=true visible=true }
    }
}

fn on_panel(state: ButtonState) -> (Rig, ObjectId, Handle<Button>) {
    let mut rig = Rig::new();
    let panel = rig.spawn_prop("panel").id();
    let shelf = rig.spawn_prop("shelf").parent(panel).id();
    let button = rig.spawn(Button).parent(shelf).state(state).id();
    rig.run(0);
    (rig, panel, button)
}

fn cover(rig: &mut Rig) -> ObjectId {
    rig.spawn_prop("cover").size(10.0, 100.0).with_param("block", 1.0).id()
}

#[test]
fn a_hidden_family_is_not_drawn_picked_or_pressed() {
    let (mut rig, panel, button) = on_panel(ButtonState::Idle);
    let other = rig.spawn_prop("other").picture("tile").at(200.0, 0.0).id();
    rig.set_param(panel, "visible", 0.0);
    rig.click(0.0, 0.0);
    for rig in [&mut reloaded::<Button>(&rig), &mut rig] {
        assert_eq!(rig.drawn().iter().map(|drawn| drawn.object).collect::<Vec<_>>(), [other]);
        assert!(rig.sprite(button).is_none() && rig.pick([0.0, 0.0]).is_none());
        assert_eq!((rig.notes(), rig.get(button, "visible")), (String::new(), 1.0));
        assert_eq!([hindrance(rig, panel), hindrance(rig, button)], ["hidden", "hidden with \"panel\" #0v0"]);
        rig.set_param(panel, "visible", -2.0);
        assert_eq!(rig.click(0.0, 0.0).notes(), "press in click release@0");
        assert_eq!(rig.drawn().len(), 2);
    }
}

#[test]
fn hiding_ends_a_press_at_that_instant_and_the_hover_too() {
    let (mut rig, ..) = on_panel(ButtonState::Idle);
    rig.spawn(Button).state(ButtonState::Hider);
    assert_eq!(rig.down(0.0, 0.0).run(100).up(0.0, 0.0).notes(), "press in release@30 out");

    let (mut rig, _, knob) = on_panel(ButtonState::Knob);
    rig.spawn(Button).state(ButtonState::Hider);
    rig.down(0.0, 0.0).hover(50.0, 0.0).run(100).hover(90.0, 0.0).up(90.0, 0.0);
    assert_eq!((rig.notes().as_str(), rig.xy(knob)), ("release@30", [50.0, 0.0]));
}

#[test]
fn a_hidden_object_neither_hits_nor_is_hit_but_its_clock_runs() {
    for hides_foe in [false, true] {
        let (mut rig, panel, _) = on_panel(ButtonState::Mine);
        let foe = rig.spawn_prop("foe").size(5.0, 5.0).id();
        let hidden = if hides_foe { foe } else { panel };
        rig.set_param(hidden, "visible", 0.0);
        assert_eq!(rig.run(150).notes(), "tick@100");
        rig.set_param(hidden, "visible", 1.0);
        assert_eq!(rig.run(1).notes(), "hit");
    }
}

#[test]
fn a_switch_takes_a_bool_from_rust() {
    machine! {
        struct Gauge { fuel: u32 }
        st = "idle" {
            init { visible=(self.fuel > 0) block=(self.fuel) }
            set  { obj="warning" par="visible" val=(self.fuel == 0) }
        }
    }
    for (fuel, expected) in [(0, [0.0, 0.0, 1.0]), (3, [1.0, 3.0, 0.0])] {
        let (mut rig, gauge) = Rig::solo(Gauge { fuel }, GaugeState::Idle);
        let warning = rig.spawn_prop("warning").id();
        rig.run(0);
        assert_eq!(
            [rig.get(gauge, "visible"), rig.get(gauge, "block"), rig.get(warning, "visible")],
            expected
        );
    }
}

#[test]
fn a_hidden_actor_shows_nothing() {
    machine! {
        struct Ghost;
        st = "idle" { draw { res="tile" } click { go="gone" } }
        st = "gone" { init { visible=false } }
    }
    let mut ghost = Actor::new(Ghost);
    ghost.tick(kareta_tests::ms(1), &mut ()).unwrap();
    assert!(ghost.sprite().is_some());
    ghost.send(GhostEvent::Click, &mut ()).unwrap();
    assert!(ghost.sprite().is_none() && ghost.inspect().hidden_by.is_some());
}

#[test]
fn a_blocker_keeps_the_pointer_from_what_is_behind_its_box() {
    let (mut rig, _, button) = on_panel(ButtonState::Idle);
    assert_eq!(rig.hover(0.0, 0.0).notes(), "in");
    let cover = cover(&mut rig);
    for rig in [&mut reloaded::<Button>(&rig), &mut rig] {
        assert_eq!(rig.click(0.0, 0.0).notes(), "out");
        assert_eq!(hindrance(rig, button), "blocked by \"cover\" #3v0");
        assert_eq!([0.0, 8.0].map(|x| rig.pick([x, 0.0])), [Some(cover), Some(button.id())]);
        assert_eq!(rig.click(8.0, 0.0).notes(), "press in click release@0");
    }
}

#[test]
fn a_blocker_must_be_visible_solid_alive_and_in_front() {
    let undo: [fn(&mut Rig, ObjectId); 5] = [
        |rig, cover| rig.set_param(cover, "visible", 0.0),
        |rig, cover| rig.set_param(cover, "solid", 0.0),
        |rig, cover| rig.set_param(cover, "block", 0.0),
        |rig, cover| rig.set_param(cover, "z", -1.0),
        |rig, cover| rig.despawn(cover),
    ];
    for undo in undo {
        let (mut rig, ..) = on_panel(ButtonState::Idle);
        let cover = cover(&mut rig);
        undo(&mut rig, cover);
        rig.run(0).spawn_prop("heir").size(50.0, 50.0);
        assert_eq!(rig.click(0.0, 0.0).notes(), "press in click release@0");
    }
}

#[test]
fn a_modal_lets_the_pointer_reach_its_children_and_no_release_gets_through() {
    let (mut rig, ..) = on_panel(ButtonState::Bin);
    assert_eq!(rig.click(0.0, 0.0).notes(), "drop");
    let modal = rig.spawn(Button).state(ButtonState::Modal).id();
    assert_eq!(rig.click(0.0, 0.0).notes(), "");
    rig.spawn(Button).parent(modal);
    assert_eq!(rig.click(0.0, 0.0).notes(), "press in click release@0");
}

#[test]
fn a_press_that_began_earlier_goes_on_behind_a_blocker() {
    let (mut rig, _, knob) = on_panel(ButtonState::Knob);
    rig.down(0.0, 0.0);
    cover(&mut rig);
    assert_eq!(rig.hover(0.0, 30.0).up(0.0, 40.0).notes(), "drop release@0");
    assert_eq!(rig.xy(knob), [0.0, 40.0]);
}
