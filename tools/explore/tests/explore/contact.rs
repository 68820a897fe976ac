//! `hit` and `part`.

use crate::identity::count;
use crate::{explore, is, lengths, prop, put, replay};
use kareta::{Stage, machine};

machine! {
    struct Dart;
    st = "held" { click { go="flying" } }
    st = "flying" { phys { vx=1000 } hit { obj="ring" go="inside" } hit { x2=500 go="lost" } }
    st = "inside" { phys {} part { obj="ring" go="beyond" } click { go="caught" } }
    st = "beyond" { phys {} hit { x2=500 go="lost" } }
    st = "caught" {}
    st = "lost" {}
}

#[test]
fn the_player_may_act_just_after_a_contact_however_brief() {
    let mut stage = Stage::new();
    put!(stage, Dart, "dart", 0.0, 0.0, 2.0);
    prop(&mut stage, "ring", 101.0, 2.0);
    let report = explore(&stage, is("dart", "caught"));
    assert_eq!((lengths(&report), report.situations()), ((Some(2), Some(1)), 6));
    // They overlap from 99 ms to 103 ms, between two frames. A contact is 2 µs late at most.
    for (trace, micros) in [(report.solution(), 99_000), (report.dead_end(), 103_000)] {
        let now = replay(trace.unwrap(), &stage, &()).0.now().as_micros();
        assert!((micros..=micros + 2).contains(&now), "{now}");
    }
}

machine! {
    struct Ball;
    st = "falling" { phys { ay=1000 } hit { y2=100 bounce=0 } }
}

machine! {
    struct Metronome;
    st = "beating" { wait { t=1s go="beating" } }
}

#[test]
fn a_ball_that_has_come_to_rest_is_one_situation() {
    let mut stage = Stage::new();
    put!(stage, Ball, "ball", 0.0);
    stage.spawn(Metronome);
    // At the start, on landing, and at each later beat.
    assert_eq!(count(&stage), 3);
}
