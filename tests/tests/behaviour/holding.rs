//! A dragged object that has motions of its own, and what it is dropped on.

use FruitState::*;
use kareta::{Cx, Handle, ObjectId, Pointer, machine, vec2};
use kareta_tests::{Game, Rig, near_xy, note};

machine! {
    struct Fruit { slot: Option<ObjectId> = None }
    host Game;
    st = "still"    { drag {} }
    st = "falling"  { drag {} phys { ay=100 t=2s } }
    st = "sliding"  { drag {} move { dx=200 t=2s } }
    st = "easing"   { drag {} move { dx=400 t=2s ease=quad_in } }
    st = "pacing"   { drag {} move { dx=70 t=350 } move { dy=35 t=350 } move { tx=230 t=600 } }
    st = "steered"  { drag {} phys { vx=10 t=2s } wait { t=500 do=(cx.set("vx", 50.0); cx.set("y", 99.0)) } }
    st = "escaping" { drag {} move { dx=100 t=1s } wait { t=500 go="fleeing" } }
    st = "fleeing"  { move { dy=50 t=1s } }
    st = "homing"   { drag {} phys { vx=100 } wait { t=500 go="home" } }
    st = "home"     { init { x=-7 } }
    st = "telling"  { drag {} phys { vx=100 } wait { t=333 do=(note(cx, cx.body().position)) } }
    st = "watching" { wait { t=333 var=1 } var { break } var { name="seen" obj="fruit" par="x" } }
    st = "snapping" { drag {} step { do=(cx.set("x", 32.0)) } }
    st = "choosy" {
        drag {}
        drop { obj="slot" when=(is_free(cx)) do=(self.slot = cx.hit()) }
        drop { do=(note(cx, cx.hit().is_some())) }
    }
}

fn is_free(cx: &Cx<Game>) -> bool {
    cx.hit().is_some_and(|slot| cx.state_name(slot) == Some("free"))
}

const TICKS: [u64; 5] = [1, 8, 40, 250, 1000];

fn add(rig: &mut Rig, state: FruitState) -> Handle<Fruit> {
    rig.spawn(Fruit::default()).name("fruit").state(state).size(20.0, 20.0).picture("tile").id()
}

/// Drags what is at the origin to (30, 10), and holds it there for a second.
fn hold(rig: &mut Rig, tick: u64) -> &mut Rig {
    rig.down(0.0, 0.0).hover(30.0, 10.0);
    (0..1000 / tick).for_each(|_| _ = rig.run(tick));
    rig
}

#[test]
fn after_a_hold_motions_add_what_remains_at_any_tick_length() {
    let cases = [
        (Falling, [30.0, 10.0 + 50.0 * (4.0 - 1.0)]),
        (Sliding, [30.0 + 100.0, 10.0]),
        (Easing, [30.0 + 400.0 * 0.75, 10.0]),
        (Pacing, [30.0 + 200.0 / 2.0, 10.0]),
        (Steered, [30.0 + 50.0, 10.0]),
        (Escaping, [30.0, 10.0 + 50.0]),
        (Homing, [-7.0, 10.0]),
    ];
    for (case, expected) in cases {
        let ends = TICKS.map(|tick| {
            let mut rig = Rig::new();
            let fruit = add(&mut rig, case);
            hold(&mut rig, tick).up(30.0, 10.0).run(1000).xy(fruit)
        });
        assert_eq!(ends, [ends[0]; 5], "{case}");
        near_xy(ends[0], expected);
    }
}

#[test]
fn every_reader_sees_a_held_object_under_the_pointer() {
    for (case, notes) in [(Telling, "[30, 10]"), (Sliding, "")] {
        for tick in TICKS {
            let mut rig = Rig::new();
            let fruit = add(&mut rig, case);
            let watcher = rig.spawn(Fruit::default()).state(Watching).id();
            assert_eq!(hold(&mut rig, tick).notes(), notes);
            assert_eq!((rig.get(watcher, "seen"), rig.xy(fruit)), (30.0, [30.0, 10.0]));
            assert_eq!(rig.bodies().next().unwrap().1.position, vec2(30.0, 10.0));
            assert_eq!(rig.drawn()[0].corners[0], vec2(20.0, 0.0));
            assert_eq!(rig.pick([21.0, 10.0]), Some(fruit.id()));
            assert_eq!(rig.point(Pointer::Cancel).xy(fruit), [30.0, 10.0]);
        }
    }
}

#[test]
fn a_held_child_stays_under_the_pointer_while_its_parent_moves() {
    for tick in TICKS {
        let mut rig = Rig::new();
        let belt = rig.spawn(Fruit::default()).state(Sliding).id();
        let fruit = rig.spawn(Fruit::default()).name("fruit").parent(belt).size(20.0, 20.0).id();
        let watcher = rig.spawn(Fruit::default()).state(Watching).id();
        near_xy(hold(&mut rig, tick).xy(fruit), [30.0 - 100.0, 10.0]);
        kareta_tests::near(rig.get(watcher, "seen"), 30.0 - 33.3);
    }
}

#[test]
fn a_step_can_snap_a_held_object_to_a_grid() {
    let mut rig = Rig::new();
    let fruit = add(&mut rig, Snapping);
    rig.run(0).down(32.0, 0.0).hover(35.0, 10.0);
    assert_eq!(rig.run(16).xy(fruit), [32.0, 10.0]);
}

/// Drops a fruit at the origin, over slots of its size with a state, an `x` and an angle.
fn taker(slots: &[(&str, f32, f32)]) -> Option<usize> {
    let mut rig = Rig::new();
    let slots = Vec::from_iter(slots.iter().map(|&(state, x, angle)| {
        rig.spawn_prop("slot").state(state).at(x, 0.0).size(20.0, 20.0).with_param("ang", angle).id()
    }));
    let fruit = add(&mut rig, Choosy);
    let dropped = rig.click(0.0, 0.0).data_mut(fruit).unwrap().slot.take();
    assert_eq!(rig.notes(), if dropped.is_some() { "" } else { "false" });
    rig.send(fruit, FruitEvent::Drop);
    assert_eq!(rig.run(0).data(fruit).unwrap().slot, dropped);
    slots.iter().position(|&slot| Some(slot) == dropped)
}

#[test]
fn a_drop_takes_the_most_covered_object_that_passes_its_guards() {
    assert_eq!(taker(&[("free", -19.0, 0.0), ("free", 1.0, 0.0)]), Some(1));
    assert_eq!(taker(&[("free", -19.0, 0.0), ("full", 0.0, 0.0), ("free", 12.0, 0.0)]), Some(2));
    assert_eq!(taker(&[("free", 10.0, 0.0), ("free", -10.0, 0.0)]), Some(0));
    assert_eq!(taker(&[("full", 0.0, 0.0), ("free", 20.0, 0.0)]), None);
}

#[test]
fn a_turned_object_is_covered_by_its_true_outline() {
    // Turned by 45 degrees it shares an octagon of 800 (sqrt 2 - 1), which is 20 by 16.57.
    assert_eq!(taker(&[("free", 0.0, 45.0), ("free", 3.3, 0.0)]), Some(1));
    assert_eq!(taker(&[("free", 3.5, 0.0), ("free", 0.0, 45.0)]), Some(1));
}
