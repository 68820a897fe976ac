//! What a report and its traces say.

use crate::{Switch, explore, explore_with, is, prop, put};
use kareta::{Stage, machine, vec2};
use kareta_explore::{Explorer, Report};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

machine! {
    struct Drawer;
    st = "shut" { click { go="open" } }
    st = "open" {}
    st = "jammed" {}
}

machine! {
    struct Key;
    st = "held" {
        drag { if=0 }
        if   { obj="drawer" st="open" }
        drop { obj="well" go="lost" }
        drop { obj="door" go="turning" }
    }
    st = "lost" {}
    st = "turning" { rot { da=90 t=500 } wait { t=1.5s go="used" } }
    st = "used" { set { obj="door" st="open" } call { do=(cx.despawn(cx.id())) } }
}

fn yard() -> Stage {
    let mut stage = Stage::new();
    put!(stage, Drawer, "drawer", 0.0);
    prop(&mut stage, "well", 200.0, 20.0);
    prop(&mut stage, "door", 300.0, 20.0);
    put!(stage, Key, "key", 100.0);
    stage
}

#[test]
fn a_report_reads_as_steps() {
    // The drawer is shut; or it is open, and the key is at home, aside, lost, turning, turned or used.
    let expected = r#"The search is complete: 7 situations.

The goal is reached after 2 moves:
  1. click "drawer"          drawer: shut -> open
  2. drag "key" onto "door"  key: held -> turning
     wait 1.5 s              key: turning -> used
                             door: -> open
                             key is gone

The goal can no longer be reached after 2 moves:
  1. click "drawer"          drawer: shut -> open
  2. drag "key" onto "well"  key: held -> lost

States that no play entered:
  Drawer: jammed

Not tried:
  other timings than at once, and just after a command finishes or fires
  other ways and places to drag to than onto each target, and onto nothing
  holding the button down while time passes"#;
    assert_eq!(explore(&yard(), is("door", "open")).to_string(), expected);
}

#[test]
fn a_playback_shows_the_pointer_carry_the_key() {
    let mut stage = yard();
    let mut playback = explore(&stage, is("door", "open")).dead_end().unwrap().playback();
    let (key, mut captions, mut places) = (stage.find("key").next().unwrap(), Vec::new(), Vec::new());
    while !playback.is_over() {
        playback.advance(Duration::from_millis(50), &mut stage, &mut ()).unwrap();
        captions.push(playback.caption().to_owned());
        if playback.is_pressed() && playback.caption().starts_with("drag") {
            assert_eq!(playback.pointer(), Some(stage.body(key).unwrap().position));
            places.extend(playback.pointer());
        }
    }
    captions.dedup();
    places.dedup();
    assert_eq!(captions, ["click \"drawer\"", "drag \"key\" onto \"well\""]);
    assert!(places.len() > 10 && places.is_sorted_by_key(|place| place.x));
    assert_eq!((places[0], places[places.len() - 1]), (vec2(100.0, 0.0), vec2(200.0, 0.0)));
}

machine! {
    struct Bell;
    st = "quiet" { click { go="rung" } }
    st = "rung" { click { set=1 } set { break } set { obj="butler" st="coming" } }
}

machine! {
    struct Sling;
    st = "ready" { throw { go="ready" } }
}

#[test]
fn a_fault_is_found_though_it_changes_nothing() {
    let mut stage = Stage::new();
    put!(stage, Bell, "bell", 0.0);
    let report = explore(&stage, |_| false);
    let fault = report.fault().unwrap();
    assert!(fault.len() == 2 && fault.to_string().ends_with("no object named \"butler\""), "{fault}");
}

#[test]
fn only_what_the_scene_has_is_said_to_be_untried() {
    let mut stage = Stage::new();
    put!(stage, Switch, "switch", 0.0);
    assert!(!explore(&stage, is("switch", "on")).to_string().contains("Not tried"));
    put!(stage, Sling, "sling", 50.0);
    assert!(explore(&stage, is("switch", "on")).to_string().ends_with("Not tried:\n  `throw`"));
}

#[test]
fn a_stage_that_is_under_way_keeps_its_current_states_reached() {
    let mut stage = Stage::new();
    let drawer = put!(stage, Drawer, "drawer", 0.0);
    stage.send(drawer, DrawerEvent::Click);
    stage.tick(Duration::from_secs(5), &mut ()).unwrap();
    assert_eq!(explore(&stage, |_| true).unreached(), [("Drawer", "shut"), ("Drawer", "jammed")]);
}

#[test]
fn assert_ok_panics_with_the_report_at_each_kind_of_failure() {
    let fails = |report: Report| {
        let panic = catch_unwind(AssertUnwindSafe(|| report.assert_ok())).err();
        panic.inspect(|panic| assert_eq!(panic.downcast_ref(), Some(&report.to_string()))).is_some()
    };
    let mut stage = Stage::new();
    put!(stage, Switch, "switch", 0.0);
    put!(stage, Switch, "other", 50.0);
    let goal = |stage: &Stage, (): &()| is("switch", "on")(stage);
    assert!(!fails(explore_with(&stage, &(), &goal, |explorer| explorer)));
    assert!(fails(explore_with(&stage, &(), &goal, |explorer| explorer.limit(2))));
    assert!(fails(
        explore_with(&stage, &(), &goal, |it| it.never("on", |stage, ()| is("other", "on")(stage)))
    ));
    assert!(fails(Explorer::new(stage.clone(), ()).run()));
    assert!(fails(explore(&yard(), is("door", "open"))));
    put!(stage, Bell, "bell", 100.0);
    assert!(fails(explore_with(&stage, &(), &goal, |explorer| explorer)));
}
