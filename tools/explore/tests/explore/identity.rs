//! What makes two situations the same.

use crate::{Switch, explore, explore_with, is, lengths, put};
use kareta::{Handle, Host, Picture, Stage, machine};
use kareta_explore::Explorer;
use std::{cell::Cell, rc::Rc};

/// How many situations there are in all.
pub fn count(stage: &Stage) -> usize {
    let report = Explorer::new(stage.clone(), ()).limit(2000).run();
    assert!(report.is_complete() && report.fault().is_none(), "{report}");
    report.situations()
}

machine! {
    struct Spark;
    st = "glowing" { move { dx=10 t=1s do=(cx.despawn(cx.id())) } }
}

machine! {
    struct Flint { spark: Option<Handle<Spark>> = None }
    st = "ready" { call { do=(self.spark = None) } click { go="struck" } }
    st = "struck" {
        call { do=(let id = cx.id(); self.spark = Some(cx.spawn(Spark).parent(id).id()); cx.random();) }
        wait { t=2s go="ready" }
    }
}

#[test]
fn ids_streams_and_the_time_of_day_do_not_count() {
    let mut stage = Stage::new();
    put!(stage, Flint::default(), "flint", 0.0);
    // Ready, struck with a spark, and struck without.
    assert_eq!(count(&stage), 3);
}

machine! {
    struct Lamp;
    st = "off" { draw { res="off" } click { go="on" } }
    st = "on" { draw { res="on" ft=50 } play { snd="click" } click { go="off" } step {} }
}

#[derive(Clone, Debug)]
struct Art;

impl Host for Art {
    fn picture(&self, _: &str) -> Option<Picture> {
        Some(Picture::new([10.0, 10.0], 4))
    }
}

#[test]
fn what_has_been_shown_or_played_before_does_not_count() {
    let mut stage = Stage::new();
    stage.spawn(Lamp);
    assert_eq!(Explorer::new(stage, Art).run().situations(), 2);
}

machine! {
    struct Memory { data: bool = false }
    event Tell(u8);
    st = "top" {
        history;
        var { name="n" par=n }
        on  { ev=Tell(0) do=(self.data = true) }
        on  { ev=Tell(1) do=(cx.set("n", 1.0)) }
        on  { ev=Tell(2) do=(cx.set("z", 1.0)) }
        on  { ev=Tell(3) go="away" }
        st = "first" { on { ev=Tell(4) go="second" } }
        st = "second" {}
    }
    st = "away" {}
}

#[test]
fn data_vars_bodies_history_and_screens_each_count() {
    let mut stage = Stage::new();
    let memory = stage.spawn(Memory::default()).id();
    let explorer = (0..5).fold(Explorer::new(stage, ()), |explorer, n| {
        explorer.action(n.to_string(), move |stage, ()| stage.send(memory, MemoryEvent::Tell(n)))
    });
    let explorer = explorer.action("screen", |stage, ()| {
        if stage.screen().is_none() {
            stage.set_screen("map");
        }
    });
    assert_eq!(explorer.run().situations(), 1 << 6);
}

#[test]
fn the_history_of_a_current_state_does_not_count() {
    let mut stage = Stage::new();
    let memory = stage.spawn(Memory::default()).id();
    let explorer = Explorer::new(stage, ())
        .action("on", move |stage, ()| stage.send(memory, MemoryEvent::Tell(4)))
        .action("out and back", move |stage, ()| {
            stage.set_state(memory, MemoryState::Away);
            stage.set_state(memory, MemoryState::Top);
        });
    assert_eq!(explorer.run().situations(), 2);
}

#[test]
fn waiting_for_an_objects_state_does_not_make_its_decoration_count() {
    machine! {
        struct Mill;
        st = "turning" { rot { da=360 t=700 loop=-1 } }
        st = "stopped" {}
    }
    machine! {
        struct Miller;
        st = "watching" {
            wait { obj="mill" until="stopped" }
            wait { obj=("MILL".to_lowercase()) until="turning" }
        }
    }

    let mut stage = Stage::new();
    stage.spawn(Mill).name("mill");
    stage.spawn(Miller);
    let dawdle =
        |stage: &mut Stage, (): &mut ()| stage.tick(std::time::Duration::from_millis(100), &mut ()).unwrap();
    assert_eq!(Explorer::new(stage, ()).action("dawdle", dawdle).limit(20).run().situations(), 1);
}

#[test]
fn the_payloads_that_wait_for_a_paused_object_count() {
    #[derive(Clone, Debug)]
    struct HasSent(bool);
    impl Host for HasSent {}

    let mut stage = Stage::new();
    let memory = stage.spawn(Memory::default()).id();
    stage.pause(memory);
    let explorer = (0..3).fold(Explorer::new(stage, HasSent(false)), |explorer, n| {
        explorer.action("send", move |stage, host| {
            if !std::mem::replace(&mut host.0, true) {
                stage.send(memory, MemoryEvent::Tell(n));
            }
        })
    });
    assert_eq!(explorer.run().situations(), 1 + 3);
}

machine! {
    pub struct Clock { pub ticks: u64 = 0 }
    st = "ticking" { wait { t=100 do=(self.ticks += 1) loop=-1 } }
}

machine! {
    struct Alarm;
    st = "set" { wait { t=100 loop=29 go="rung" } }
    st = "rung" { set { obj="switch" st="on" } }
}

#[test]
fn an_ignored_object_tells_no_situations_apart() {
    let mut stage = Stage::new();
    put!(stage, Switch, "switch", 0.0);
    let shelf = stage.spawn_prop("shelf").id();
    stage.spawn(Clock::default()).parent(shelf);
    let goal = |stage: &Stage, (): &()| is("switch", "on")(stage);
    let report = explore_with(&stage, &(), &goal, |explorer| explorer.ignore("shelf").ignore("shlef"));
    assert_eq!((report.is_complete(), report.situations()), (true, 2));
    assert!(report.to_string().contains("Ignored:\n  \"shelf\"\n  \"shlef\", but no object has that name"));
}

#[test]
fn what_an_ignored_object_does_to_others_is_waited_for() {
    let mut stage = Stage::new();
    stage.spawn(Switch).name("switch");
    stage.spawn(Alarm).name("alarm");
    let report = explore_with(&stage, &(), &|stage, ()| is("switch", "on")(stage), |it| it.ignore("alarm"));
    assert!(report.solution().unwrap().to_string().contains("wait 3 s"), "{report}");
    assert_eq!(lengths(&explore(&stage, is("switch", "on"))), (Some(0), None));
}

#[test]
fn a_host_whose_clones_share_what_changes_is_named() {
    #[derive(Clone, Debug, Default)]
    struct Shared(Rc<Cell<u32>>);
    impl Host for Shared {}

    let explorer = Explorer::new(Stage::new(), Shared::default());
    let explorer = explorer.action("a", |_, host| host.0.set(host.0.get() + 1));
    let report = explorer.action("b", |_, host| host.0.set(host.0.get() + 1)).run();
    assert!(!report.is_complete() && report.to_string().contains("must share nothing"), "{report}");
}

machine! {
    struct Puck;
    st = "still" { phys { vx=0 } apply { x2=100 go="still" } }
}

#[test]
fn a_body_that_rests_under_phys_is_not_waited_for() {
    let mut stage = Stage::new();
    stage.spawn(Puck);
    assert_eq!(Explorer::new(stage.clone(), ()).run().to_string().matches("Not tried").count(), 0);
    stage.spawn(Switch).name("switch");
    stage.spawn(Alarm);
    // The alarm's 30 waits, and its ringing.
    assert_eq!(count(&stage), 31);
}
