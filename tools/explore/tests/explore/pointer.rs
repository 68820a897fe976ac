//! Which moves the player has.

use crate::{Switch, explore, explore_with, is, lengths, prop, put};
use kareta::{Stage, machine};

machine! {
    struct Lid { is_live: bool }
    st = "shut" { click { when=(self.is_live) } }
}

fn can_be_switched(cover: impl FnOnce(&mut Stage)) -> bool {
    let mut stage = Stage::new();
    put!(stage, Switch, "switch", 0.0, 0.0, 100.0);
    cover(&mut stage);
    explore(&stage, is("switch", "on")).solution().is_some()
}

#[test]
fn a_click_finds_any_part_that_is_not_covered() {
    let lid =
        |stage: &mut Stage, is_live: bool, x: f32| _ = put!(stage, Lid { is_live }, "lid", x, 0.0, 100.0);
    assert!(!can_be_switched(|stage| lid(stage, true, 0.0)));
    assert!(!can_be_switched(|stage| [-50.0, 50.0].into_iter().for_each(|x| lid(stage, true, x))));
    assert!(can_be_switched(|stage| lid(stage, true, 0.5)), "a sliver at its side");
    assert!(can_be_switched(|stage| [-43.0, 57.5].into_iter().for_each(|x| lid(stage, true, x))), "a slit");
    assert!(can_be_switched(|stage| lid(stage, false, 0.0)), "the lid's guard lets it through");
    assert!(can_be_switched(|stage| [(true, 20.0), (false, -70.0)]
        .into_iter()
        .for_each(|it| lid(stage, it.0, it.1))));
    assert!(can_be_switched(|stage| _ = prop(stage, "glass", 0.0, 200.0)), "a prop lets it through");
    let turned = |stage: &mut Stage| {
        let lid = put!(stage, Lid { is_live: true }, "lid", 0.0, 0.0, 100.0);
        stage.set_param(lid, "ang", 45.0);
    };
    assert!(can_be_switched(turned), "its corners");
}

#[test]
fn what_is_paused_or_not_solid_or_has_no_size_cannot_be_clicked() {
    assert!(!can_be_switched(|stage| stage.pause("switch")));
    for param in ["solid", "w", "sx"] {
        let clear =
            |stage: &mut Stage| stage.set_param(stage.bodies().map(|it| it.0).min().unwrap(), param, 0.0);
        assert!(!can_be_switched(clear), "{param}");
    }
}

machine! {
    struct Key { reach: f32 }
    st = "loose" {
        drag { x2=(self.reach) }
        drop { obj="well" go="lost" }
        drop { obj="lock" go="used" }
    }
    st = "lost" {}
    st = "used" {}
}

fn key_scene(reach: f32, well: f32, lock: f32) -> Stage {
    let mut stage = Stage::new();
    prop(&mut stage, "well", well, 40.0);
    prop(&mut stage, "lock", lock, 40.0);
    put!(stage, Key { reach }, "key", 0.0);
    stage
}

#[test]
fn a_key_is_dragged_onto_each_target_and_onto_nothing() {
    let report = explore(&key_scene(1000.0, 100.0, 200.0), is("key", "used"));
    // At home, put aside, lost and used.
    assert_eq!((lengths(&report), report.situations()), ((Some(1), Some(1)), 4));
}

#[test]
fn a_drag_keeps_to_its_limits() {
    let report = explore(&key_scene(150.0, 100.0, 200.0), is("key", "used"));
    assert_eq!((report.solution().is_none(), report.unreached()), (true, &[("Key", "used")][..]));
}

#[test]
fn a_target_is_reached_beside_one_that_an_earlier_drop_names() {
    assert_eq!(lengths(&explore(&key_scene(1000.0, 180.0, 200.0), is("key", "used"))), (Some(1), Some(1)));
}

machine! {
    struct Rug;
    st = "lying" { drag {} }
}

machine! {
    struct Chest;
    st = "shut" { drop { obj="rug" go="covered" } }
    st = "covered" {}
}

#[test]
fn what_is_put_on_nothing_uncovers_what_was_beneath() {
    let mut stage = Stage::new();
    put!(stage, Switch, "switch", 0.0);
    (0..2).for_each(|_| _ = put!(stage, Rug, "rug", 0.0, 0.0, 50.0));
    let report = explore(&stage, is("switch", "on"));
    assert_eq!((report.is_complete(), lengths(&report)), (true, (Some(3), None)));
}

#[test]
fn a_drop_may_be_the_receivers() {
    let mut stage = Stage::new();
    put!(stage, Chest, "chest", 200.0);
    put!(stage, Rug, "rug", 0.0);
    let report = explore(&stage, is("chest", "covered"));
    assert!(report.solution().unwrap().to_string().contains("1. drag \"rug\" onto \"chest\""), "{report}");
}

machine! {
    struct Card { slot: &'static str }
    st = "dealt" { press { go="held" } }
    st = "held" { drag {} drop { obj=(self.slot) go="played" } release { go="dealt" } }
    st = "played" {}
}

#[test]
fn a_press_may_lead_to_the_drag_and_rust_may_name_the_target() {
    let mut stage = Stage::new();
    prop(&mut stage, "pile", 200.0, 30.0);
    put!(stage, Card { slot: "pile" }, "card", 0.0);
    assert_eq!(lengths(&explore(&stage, is("card", "played"))), (Some(1), None));
}

machine! {
    struct Moth;
    st = "asleep" { over { go="awake" } }
    st = "awake" { touch_out { go="calm" } }
    st = "calm" { touch_in { go="flown" } }
    st = "flown" {}
}

#[test]
fn the_pointer_comes_and_goes_where_a_machine_listens() {
    for period in [None, Some(std::time::Duration::from_millis(20))] {
        let mut stage = Stage::new();
        stage.set_sampling(period);
        put!(stage, Moth, "moth", 0.0);
        assert_eq!(lengths(&explore(&stage, is("moth", "flown"))), (Some(3), None));
    }
}

machine! {
    struct Guard { shouts: u32 = 0 }
    event Shout;
    st = "asleep" { on { ev=Shout when=(self.shouts < 2) do=(self.shouts += 1) } on { ev=Shout go="awake" } }
    st = "awake" {}
}

#[test]
fn an_action_is_a_move_and_may_change_anything() {
    let mut stage = Stage::new();
    let guard = stage.spawn(Guard::default()).name("guard").id();
    let goal = |stage: &Stage, (): &()| is("guard", "awake")(stage);
    let shouting =
        explore_with(&stage, &(), &goal, |it| it.action("shout", |stage, ()| stage.signal("guard", "Shout")));
    assert_eq!(lengths(&shouting), (Some(3), None));
    let cheating = explore_with(&stage, &(), &goal, |explorer| {
        let explorer = explorer.action("cheat", move |stage, ()| stage.data_mut(guard).unwrap().shouts = 2);
        explorer.action("shout", |stage, ()| stage.signal("guard", "Shout"))
    });
    assert_eq!(lengths(&cheating), (Some(2), None));
}
