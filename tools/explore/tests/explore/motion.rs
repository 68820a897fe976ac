//! Tweens, styled glides, nested commands and sequences.

use crate::identity::count;
use crate::{explore, is, lengths, put, replay};
use kareta::{Stage, machine};
use kareta_explore::Explorer;
use std::time::Duration;

machine! {
    struct Talk;
    st = "talking" {
        seq {
            go="over"
            alpha { ta=0.5 t=200 }
            move  { dy=40 t=400 with }
            click {}
            wait  { t=1s dt=500 }
            click {}
        }
    }
    st = "over" {}
}

#[test]
fn a_sequence_takes_each_click_only_when_it_is_at_it() {
    let mut stage = Stage::new();
    put!(stage, Talk, "talk", 0.0);
    let report = explore(&stage, is("talk", "over"));
    // Both glides, one glide, the first click, the wait at either length, the second click, and the end.
    assert_eq!((lengths(&report), report.situations()), ((Some(2), None), 7));
}

machine! {
    struct Dial;
    st = "winding" {
        var   { name="charge" val=0 }
        tween { par=charge to=10 t=1s delay=500 }
        move  { dx=30 t=300 yoyo repeat=1 ease=spring }
        wait  { t=2s go="winding" }
        click { if=0 go="fired" }
        if    { par=charge val=10 }
    }
    st = "fired" {}
}

#[test]
fn tweens_and_styled_glides_are_counted_from_now() {
    let mut stage = Stage::new();
    put!(stage, Dial, "dial", 0.0);
    let report = explore(&stage, is("dial", "fired"));
    // At 0, 500, 1200 and 1500 ms of each round, and fired.
    assert_eq!((lengths(&report), report.situations()), ((Some(1), None), 5));
    assert_eq!(replay(report.solution().unwrap(), &stage, &()).0.now(), Duration::from_millis(1500));
}

machine! {
    struct Metronome;
    st = "beating" { wait { t=1s go="beating" } }
}

machine! {
    struct Bunting;
    st = "fluttering" {
        var   { name="shine" }
        tween { par=shine by=1 t=70 loop=-1 }
        tween { par=w by=3 t=130 yoyo repeat=-1 }
        tint  { color="#f80" t=90 yoyo repeat=-1 }
        seq {
            loop=-1
            move { dx=5 t=110 }
            rot  { da=7 t=30 with }
            wait { t=50 dt=20 }
            move { dy=1 t=170 delay=10 }
        }
    }
}

#[test]
fn endless_tweens_tints_and_sequences_only_decorate() {
    let mut stage = Stage::new();
    stage.spawn(Metronome);
    put!(stage, Bunting, "bunting", 0.0);
    assert_eq!(count(&stage), 1);
    let report = Explorer::new(stage, ()).run().to_string();
    let listed = ["tween", "tint", "seq", "move"].map(|kind| report.matches(&format!("`{kind}` in")).count());
    assert_eq!(listed, [2, 1, 1, 0], "{report}");
}

machine! {
    struct Meter;
    st = "reading" { click { if=0 } if { obj="bunting" par=shine op=">" val=90 } }
}

machine! {
    struct Well;
    st = "filling" {
        var   { name="depth" }
        tween { par=depth by=1 t=70 loop=-1 }
        click { move { dx=depth } }
    }
}

machine! {
    struct Bell;
    st = "swinging" { rot { da=1 t=100 loop=-1 set { obj="metronome" st="beating" } } }
}

machine! {
    struct Usurper;
    event Go;
    st = "pacing" {
        seq { loop=-1 move { dx=1 t=100 } wait { t=100 } }
        on  { ev=Go move { dy=1 t=1s go="pacing" } }
    }
}

#[test]
fn they_do_not_if_anything_depends_on_them() {
    let is_endless = |add: fn(&mut Stage)| {
        let mut stage = Stage::new();
        stage.spawn(Metronome).name("metronome");
        add(&mut stage);
        !Explorer::new(stage, ()).limit(50).run().is_complete()
    };
    assert!(is_endless(|stage| _ = (stage.spawn(Bunting).name("bunting").id(), stage.spawn(Meter).id())));
    assert!(is_endless(|stage| _ = stage.spawn(Well).id()), "its var is a value");
    assert!(is_endless(|stage| _ = stage.spawn(Bell).id()), "it holds a command");
    assert!(is_endless(|stage| _ = stage.spawn(Usurper).id()), "a member may cut a command that fires");
}
