//! `throw { flick }` and `drop { moved }`.

use crate::reloaded;
use kareta::{Actor, Handle, machine, vec2};
use kareta_tests::{Game, Rig, near_xy, note};
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    #[deny(deprecated)]
    struct Card;
    host Game;
    st = "puck" { throw { flick force=2 } }
    st = "card" {
        drag  {}
        drop  { moved go="played" }
        click { do=(note(cx, "click")) }
    }
    st = "played" {
        drop { moved do=(note(cx, "moved")) }
        drop { do=(note(cx, "over")) }
    }
    st = "released" {
        if   { id=a when=(true) }
        if   { id=moved when=(true) }
        drop { if=a, moved do=(note(cx, "both")) }
    }
}

fn on_table(state: CardState) -> (Rig, Handle<Card>) {
    let mut rig = Rig::new();
    let table = rig.spawn_prop("table").with_param("sy", 2.0).id();
    let card = rig.spawn(Card).state(state).parent(table).size(20.0, 20.0).id();
    (rig, card)
}

#[test]
fn a_flick_is_the_way_since_the_last_position_a_tenth_of_a_second_before() {
    let (mut rig, puck) = on_table(CardState::Puck);
    rig.down(0.0, 0.0)
        .run(500)
        .hover(-70.0, 0.0)
        .run(20)
        .hover(-60.0, 0.0)
        .hover(-50.0, 0.0)
        .run(1)
        .hover(5.0, 5.0);
    let mut rig = reloaded::<Card>(rig.run(60).hover(7.0, 7.0));
    // 80 by 40 on the stage is 80 by 20 on the table.
    near_xy(rig.run(39).up(30.0, 40.0).body(puck).unwrap().velocity, [1600.0, 400.0]);
}

#[test]
fn a_pointer_that_has_stopped_flicks_nothing() {
    let (mut rig, puck) = on_table(CardState::Puck);
    rig.set_param(puck, "vx", 5.0);
    rig.down(0.0, 0.0).run(30).hover(90.0, 0.0).run(100).up(90.0, 0.0);
    assert_eq!(rig.get(puck, "vx"), 0.0);
}

#[test]
fn a_short_press_is_measured_from_its_start_over_at_least_sixteen_milliseconds() {
    for (time, speed) in [(50, 320.0), (16, 1000.0), (0, 1000.0)] {
        let (mut rig, puck) = on_table(CardState::Puck);
        rig.run(700).down(0.0, 0.0).hover(3.0, 0.0).run(time).up(8.0, 0.0);
        near_xy(rig.body(puck).unwrap().velocity, [speed, 0.0]);
    }
}

#[test]
fn a_tap_reaches_click_and_a_drag_is_a_drop_even_if_it_comes_back() {
    let (mut rig, card) = on_table(CardState::Card);
    assert_eq!(rig.down(0.0, 0.0).up(4.0, 0.0).notes(), "click");
    assert_eq!(rig.inspect(card).unwrap().inputs[1].to_string(), "drop 0 [moved] -> \"played\"");
    rig.down(0.0, 0.0).hover(5.0, 0.0).up(0.0, 0.0);
    assert_eq!(rig.state(card), Some(CardState::Played));
    assert_eq!(rig.down(90.0, 0.0).up(0.0, 0.0).notes(), "over");
    rig.send(card, CardEvent::Drop);
    assert_eq!(rig.run(0).notes(), "moved");
}

#[test]
fn after_a_comma_the_id_of_an_if_is_not_the_flag() {
    assert_eq!(on_table(CardState::Released).0.click(0.0, 0.0).notes(), "both");
}

#[test]
fn a_sent_throw_gives_the_velocity() {
    machine! {
        struct Puck;
        st = "idle" { throw { force=2 flick } drop { moved go="gone" } }
        st = "gone" {}
    }
    let mut puck = Actor::new(Puck);
    puck.send(PuckEvent::Throw(vec2(3.0, 4.0)), &mut ()).unwrap();
    assert_eq!(puck.body().velocity, vec2(6.0, 8.0));
    assert_eq!(puck.send(PuckEvent::Drop, &mut ()), Ok(true));
}
