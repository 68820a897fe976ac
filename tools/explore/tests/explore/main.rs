//! The explorer, through its public calls. Every trace that a test gets is replayed.

mod chance;
mod contact;
mod identity;
mod limits;
mod motion;
mod plain;
mod pointer;
mod puzzles;
mod report;
mod scenes;
mod time;

use kareta::{Host, Stage};
use kareta_explore::{Explorer, Report, Trace};
use std::{fmt::Debug, time::Duration};

/// Searches for a goal, and checks each trace of the report by playing it.
fn explore_with<'a, H: Host + Clone + Debug>(
    stage: &Stage<H>,
    host: &H,
    goal: &'a dyn Fn(&Stage<H>, &H) -> bool,
    set_up: impl Fn(Explorer<'a, H>) -> Explorer<'a, H>,
) -> Report<H> {
    let search = |stage, host| set_up(Explorer::new(stage, host).goal(goal)).run();
    let report = search(stage.clone(), host.clone());
    if let Some(solution) = report.solution() {
        let (stage, host, _) = replay(solution, stage, host);
        assert!(goal(&stage, &host), "{solution}");
    }
    if let Some(dead_end) = report.dead_end() {
        let (stage, host, _) = replay(dead_end, stage, host);
        let onward = search(stage, host);
        assert!(onward.is_complete() && onward.solution().is_none(), "{dead_end}\n{onward}");
    }
    if let Some(violation) = report.violation() {
        let (stage, host, _) = replay(violation, stage, host);
        assert_eq!(search(stage, host).violation().map(Trace::len), Some(0), "{violation}");
    }
    if let Some(fault) = report.fault() {
        assert!(replay(fault, stage, host).2, "{fault}");
    }
    report
}

fn explore(stage: &Stage, goal: impl Fn(&Stage) -> bool) -> Report {
    explore_with(stage, &(), &|stage, ()| goal(stage), |explorer| explorer)
}

/// Where a trace ends, at once and when it is watched alike; and whether it had a fault.
fn replay<H: Host + Clone + Debug>(trace: &Trace<H>, stage: &Stage<H>, host: &H) -> (Stage<H>, H, bool) {
    let (mut watched, mut watched_host, mut playback) = (stage.clone(), host.clone(), trace.playback());
    let mut has_fault = false;
    while !playback.is_over() {
        has_fault |= playback.advance(Duration::from_millis(137), &mut watched, &mut watched_host).is_err();
    }
    let (mut stage, mut host) = (stage.clone(), host.clone());
    assert_eq!(trace.replay(&mut stage, &mut host).is_err(), has_fault);
    assert_eq!(
        format!("{:?} {stage:?} {host:?}", stage.now()),
        format!("{:?} {watched:?} {watched_host:?}", watched.now())
    );
    (stage, host, has_fault)
}

/// The goal that some object of this name is in this state.
fn is(name: &'static str, state: &'static str) -> impl Fn(&Stage) -> bool {
    move |stage| stage.find(name).any(|id| stage.state_name(id) == Some(state))
}

/// The moves of the solution, and of the dead end.
fn lengths<H>(report: &Report<H>) -> (Option<usize>, Option<usize>) {
    (report.solution().map(Trace::len), report.dead_end().map(Trace::len))
}

/// Adds a named machine with a square box.
macro_rules! put {
    ($stage:ident, $machine:expr, $name:expr, $x:expr, $y:expr, $side:expr) => {
        $stage.spawn($machine).name($name).at($x, $y).with_param("w", $side).with_param("h", $side).id()
    };
    ($stage:ident, $machine:expr, $name:expr, $x:expr) => {
        put!($stage, $machine, $name, $x, 0.0, 20.0)
    };
}
use put;

fn prop<H>(stage: &mut Stage<H>, name: &str, x: f32, side: f32) -> kareta::ObjectId {
    stage.spawn_prop(name).at(x, 0.0).with_param("w", side).with_param("h", side).id()
}

kareta::machine! {
    struct Switch;
    st = "off" { click { go="on" } }
    st = "on" { click { go="off" } }
}
