//! `attach`, and the spaces of parents.

use crate::reloaded;
use kareta::{FaultCause, ObjectId, Vec2, machine, vec2};
use kareta_tests::{Game, Rig, near_xy, note, seeded, stamp};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    struct Item;
    host Game;
    event Take;
    event List;
    st = "any" {
        on { ev=List do=(let found: Vec<_> = cx.find("gem").map(|gem| cx.param(gem, "z").unwrap()).collect(); note(cx, format!("{found:?}"))) }

        st = "idle" { on { ev=Take go="homing" } }
        st = "homing" {
            attach { obj="hero" }
            move   { tx=0 ty=0 t=300 go="carried" }
        }
        st = "carried" {
            attach { break obj="hero" }
            attach { id=let_go }
            exit   { attach=let_go do=(note(cx, "exit")) }
        }
        st = "walking" { move { dx=1000 t=1000 } }
        st = "falling" { phys { vx=10 ay=100 } }
        st = "waiting" {
            wait { if=0 do=(stamp(cx, "lit")) }
            if   { obj="lamp" st="on" }
        }
        st = "held" { init { w=10 h=10 } drag {} }
        st = "asking" {
            call { do=(let parent = cx.parent_of(cx.id()).unwrap(); let far = cx.to_stage(parent, [1.0, 0.0]).unwrap(); let near = cx.to_local(parent, far).unwrap(); note(cx, format!("{far} {near}")); cx.detach(cx.id())) }
        }
    }
}

/// At (100, 50), turned a quarter and twice as large.
fn turned(rig: &mut Rig, name: &str) -> ObjectId {
    let prop = rig.spawn_prop(name).at(100.0, 50.0).with_param("ang", 90.0);
    prop.with_param("sx", 2.0).with_param("sy", 2.0).id()
}

fn values<const N: usize>(rig: &Rig, object: impl Into<ObjectId> + Copy, names: [&str; N]) -> [f32; N] {
    names.map(|name| rig.get(object, name))
}

#[test]
fn an_item_homes_in_on_a_moving_and_younger_parent_and_lands_exactly() {
    let mut rig = Rig::new();
    let item = rig.spawn(Item).at(70.0, 30.0).id();
    let hero = rig.spawn(Item).name("hero").state(ItemState::Walking).id();
    rig.run(10).send(item, ItemEvent::Take);
    assert_eq!((rig.run(0).parent(item), rig.xy(item)), (Some(hero.id()), [60.0, 30.0]));
    let mut rig = reloaded::<Item>(rig.run(150));
    assert_eq!(rig.run(340).to_stage(item, Vec2::ZERO), Some(vec2(500.0, 0.0)));
    rig.set_state(item, ItemState::Idle);
    assert_eq!((rig.run(100).parent(item), rig.xy(item)), (None, [500.0, 0.0]));
}

#[test]
fn position_angle_scale_velocity_and_acceleration_are_rewritten_and_the_rest_is_not() {
    let mut rig = Rig::new();
    let item = rig.spawn(Item).state(ItemState::Falling).at(100.0, 70.0).with_param("al", 0.5).id();
    let parent = turned(&mut rig, "arm");
    rig.set_param(parent, "al", 0.5);
    rig.attach(item, parent);
    let names = ["x", "y", "ang", "sx", "sy", "vx", "vy", "ax", "ay", "al"];
    assert_eq!(values(rig.run(0), item, names), [10.0, 0.0, -90.0, 0.5, 0.5, 0.0, -5.0, 50.0, 0.0, 0.5]);
    near_xy(rig.run(1000).to_stage(item, Vec2::ZERO).unwrap(), [110.0, 120.0]);
    assert_eq!(rig.to_local(parent, [100.0, 52.0]), Some(vec2(1.0, 0.0)));
}

#[test]
fn a_mirrored_parent_flips_a_scale_and_a_running_move_adds_what_remains() {
    let mut rig = Rig::new();
    let item = rig.spawn(Item).state(ItemState::Walking).id();
    let parent = rig.spawn_prop("mirror").with_param("sx", -1.0).id();
    rig.run(250).attach(item, parent);
    assert_eq!(values(rig.run(0), item, ["x", "ang", "sx", "sy"]), [-250.0, 0.0, -1.0, 1.0]);
    assert_eq!(rig.run(750).xy(item), [500.0, 0.0]);
}

#[test]
fn a_machines_rust_converts_points_and_detaches() {
    let mut rig = Rig::new();
    let parent = turned(&mut rig, "arm");
    let item = rig.spawn(Item).parent(parent).state(ItemState::Asking).id();
    assert_eq!(rig.run(0).notes(), "[100, 52] [1, 0]");
    assert_eq!((rig.parent(item), rig.xy(item)), (None, [100.0, 50.0]));
}

#[test]
fn each_impossible_parent_is_a_fault_that_changes_nothing() {
    let mut rig = Rig::new();
    let item = rig.spawn(Item).at(3.0, 4.0).id();
    let child = rig.spawn_prop("child").parent(item).id();
    let flat = rig.spawn_prop("flat").with_param("sy", 0.0).id();
    let [gone, root] = ["gone", "link"].map(|name| rig.spawn_prop(name).id());
    let (mut chain, mut last) = (Vec::new(), root);
    for _ in 0..254 {
        last = rig.spawn_prop("link").parent(last).id();
        chain.push(last);
    }
    rig.despawn(gone);
    for parent in [item.id(), child, flat, gone, chain[253]] {
        rig.attach(item, parent);
    }
    rig.send(item, ItemEvent::Take);
    use FaultCause::{FlatParent, NoObject, NoParent, OwnDescendant, TooDeep};
    assert_eq!(
        rig.causes(0),
        [OwnDescendant, OwnDescendant, FlatParent, NoParent, TooDeep, NoObject("hero".into())]
    );
    assert_eq!((rig.parent(item), rig.xy(item), rig.to_local(flat, [0.0; 2])), (None, [3.0, 4.0], None));
    rig.attach(item, chain[252]);
    assert_eq!(reloaded::<Item>(rig.run(0)).parent(item), Some(chain[252]));
}

#[test]
fn a_waiting_guard_follows_either_objects_new_place() {
    for moves_lamp in [false, true] {
        let mut rig = Rig::new();
        let [dark, bright] = ["dark", "bright"].map(|name| rig.spawn_prop(name).id());
        rig.spawn_prop("lamp").parent(dark).state("off");
        let lamp = rig.spawn_prop("lamp").parent(bright).state("on").id();
        let bag = rig.spawn_prop("bag").parent(dark).id();
        rig.spawn(Item).parent(bag).state(ItemState::Waiting);
        let (child, parent) = if moves_lamp { (lamp, bag) } else { (bag, bright) };
        rig.run(40).attach(child, parent);
        assert_eq!(rig.run(40).notes(), "lit@40");
    }
}

#[test]
fn pausing_rates_drawing_and_despawning_follow_the_new_parent() {
    let mut rig = Rig::new();
    let item = rig.spawn(Item).state(ItemState::Walking).picture("tile").id();
    let parent = rig.spawn_prop("sled").picture("sheet").with_param("rate", 0.5).id();
    rig.pause(parent);
    rig.attach(item, parent);
    assert!(rig.run(100).is_paused(item));
    rig.detach(item);
    assert_eq!(rig.run(0).parent(item), Some(parent), "it waits for the pause to end");
    rig.resume(parent);
    rig.attach(item, parent);
    assert_eq!(rig.run(500).xy(item), [250.0, 0.0]);
    assert_eq!(rig.drawn().iter().map(|drawn| &*drawn.res).collect::<Vec<_>>(), ["sheet", "tile"]);
    rig.despawn(parent);
    assert_eq!(rig.run(0).bodies().count(), 0);
}

#[test]
fn an_exit_that_detaches_does_not_save_its_object_from_a_despawn() {
    let mut rig = Rig::new();
    rig.spawn(Item).state(ItemState::Carried);
    rig.spawn_prop("hero");
    rig.run(0).despawn("hero");
    assert_eq!((rig.run(0).notes().as_str(), rig.bodies().count()), ("exit", 0));
}

#[test]
fn a_hold_goes_on_under_the_new_parent() {
    let (mut rig, item) = Rig::solo(Item, ItemState::Held);
    let parent = turned(&mut rig, "arm");
    rig.down(2.0, 2.0).hover(12.0, 2.0).attach(item, parent);
    near_xy(rig.run(10).to_stage(item, Vec2::ZERO).unwrap(), [10.0, 0.0]);
    near_xy(rig.hover(42.0, 22.0).to_stage(item, Vec2::ZERO).unwrap(), [40.0, 20.0]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn nothing_moves_on_the_stage(poses in prop::array::uniform3((-99.0f32..99.0, -720.0f32..720.0, 0.5f32..2.0, any::<bool>()))) {
        let mut rig = Rig::new();
        let [old, new, item] = poses.map(|(at, angle, scale, is_mirrored)| {
            let prop = rig.spawn_prop("prop").at(at, -at).size(8.0, 4.0).with_param("ang", angle).with_param("sy", scale);
            prop.with_param("sx", if is_mirrored { -scale } else { scale }).id()
        });
        let before = rig.inspect(item).unwrap().corners;
        for parent in [old, new] {
            rig.attach(item, parent);
            rig.run(0).inspect(item).unwrap().corners.into_iter().zip(before).for_each(|(now, then)| near_xy(now, then.into()));
        }
    }

    /// Each gem's `z` is its place in spawn order.
    #[test]
    fn a_name_means_the_nearest_scope_in_spawn_order_after_any_moves(moves in prop::collection::vec((0..9usize, 0..9usize), 1..25)) {
        let mut rig = Rig::new();
        let asker = rig.spawn(Item).id();
        let mut all = vec![asker.id()];
        all.extend((1..9u8).map(|n| rig.spawn_prop(if n % 4 == 0 { "box" } else { "gem" }).with_param("z", n.into()).id()));
        for (child, parent) in moves {
            rig.attach(all[child], all[parent]);
            rig.faults(0);
            let lineage = |id| std::iter::successors(Some(id), |&id| rig.parent(id)).collect::<Vec<_>>();
            let gems_in = |scope: Option<ObjectId>| -> Vec<f32> {
                let inside = rig.find("gem").filter(|&gem| scope.is_none_or(|scope| lineage(gem).contains(&scope)));
                inside.map(|gem| rig.get(gem, "z")).collect()
            };
            let mut scopes = lineage(asker.id()).into_iter().map(Some).chain([None]).map(gems_in);
            let expected = format!("{:?}", scopes.find(|gems| !gems.is_empty()).unwrap());
            for rig in [&mut reloaded::<Item>(&rig), &mut rig] {
                rig.send(asker, ItemEvent::List);
                prop_assert_eq!(&rig.run(0).notes(), &expected);
            }
        }
    }
}
