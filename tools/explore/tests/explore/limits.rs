//! Searches that cannot end.

use crate::identity::Clock;
use crate::{Switch, explore_with, is, lengths, put};
use kareta::{Host, Stage, Transition, machine};
use kareta_explore::Explorer;

#[test]
fn a_counter_that_grows_for_ever_ends_at_the_limit_and_is_named() {
    let mut stage = Stage::new();
    stage.spawn(Clock::default()).name("clock");
    let switches = [0.0, 50.0, 100.0].map(|x| put!(stage, Switch, "switch", x));
    let goal = |stage: &Stage, (): &()| switches.iter().all(|&it| stage.state_name(it) == Some("on"));
    let report = explore_with(&stage, &(), &goal, |explorer| explorer.limit(500));
    assert_eq!((report.is_complete(), report.situations(), lengths(&report)), (false, 500, (Some(3), None)));
    assert!(
        report.to_string().contains("What kept growing:\n  the field `ticks` of \"clock\"\n\n"),
        "{report}"
    );
}

machine! {
    struct Tally;
    st = "counting" { var { name="total" val=(total + 1.0) } click { go="counting" } }
}

machine! {
    struct Walker;
    st = "walking" { move { dx=10 t=100 go="walking" } }
}

machine! {
    struct Hen;
    st = "laying" { wait { t=1s do=(cx.spawn_prop("egg");) loop=-1 } }
}

#[derive(Clone, Debug, Default)]
struct Diary {
    pages: String,
}

impl Host for Diary {
    fn transitioned(&mut self, _: &Transition<'_>) {
        self.pages.push('.');
    }
}

#[test]
fn vars_bodies_and_objects_are_named_too() {
    let growth = |set_up: fn(&mut Stage)| {
        let mut stage = Stage::new();
        set_up(&mut stage);
        Explorer::new(stage, ()).limit(60).run().to_string()
    };
    assert!(growth(|stage| _ = put!(stage, Tally, "tally", 0.0)).contains("the var `total` of \"tally\""));
    assert!(growth(|stage| _ = stage.spawn(Walker).id()).contains("`x` of Walker"));
    assert!(growth(|stage| _ = stage.spawn(Hen).id()).contains("the number of objects like \"egg\""));
}

#[test]
fn situations_that_keep_getting_larger_end_the_search_early() {
    let mut stage = Stage::new();
    put!(stage, Switch, "switch", 0.0);
    let report = Explorer::new(stage, Diary::default()).run();
    assert!(!report.is_complete() && report.situations() < 10_000);
    assert!(report.to_string().contains("the field `pages` of the host"), "{report}");
}

#[test]
fn a_limit_that_is_just_enough_is_complete() {
    let mut stage = Stage::new();
    (0..5_u8).for_each(|n| _ = put!(stage, Switch, "switch", f32::from(n) * 50.0));
    for limit in [0, 1, 31, 32] {
        let report = Explorer::new(stage.clone(), ()).goal(|_, ()| false).limit(limit).run();
        assert_eq!((report.situations(), report.is_complete()), (limit, limit == 32));
        assert_eq!(report.dead_end().is_some(), limit == 32);
        assert_eq!(report.to_string().contains("No one value kept growing"), limit < 32);
    }
}

machine! {
    struct Fork { steps: u32 = 0 }
    st = "choosing" { wait { t=1s go="climbing" } click { go="fallen" } }
    st = "climbing" { wait { t=1s do=(self.steps += 1) loop=-1 } }
    st = "fallen" {}
}

#[test]
fn an_incomplete_search_has_only_the_dead_ends_that_it_saw_to_their_end() {
    let mut stage = Stage::new();
    put!(stage, Fork::default(), "fork", 0.0);
    let report = explore_with(&stage, &(), &|stage, ()| is("fork", "summit")(stage), |it| it.limit(50));
    assert_eq!((report.is_complete(), lengths(&report)), (false, (None, Some(1))));
}
