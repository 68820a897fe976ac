//! What both drivers say of an object.

use kareta::inspect::{Inspection, Status};
use kareta::{Actor, Stage, machine, vec2};
use std::time::Duration;

const FIRST_LINE: u32 = line!();
machine! {
    struct Crane { ready: bool = false }
    event Stop;

    st = "work" {
        rot { vr=10 }
        on  { ev=Stop go="parked" }
        st = "lift" {
            var   { name="load" val=7 }
            wait  { t=100 when=(self.ready) p=0.5 go="parked" }
            move  { dx=10 t=200 }
            move  { dy=-40 t=400 }
            click { when=(self.ready) do=(self.ready = false) }
        }
    }
    st = "parked" { alpha { ta=0 t=10 } }
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn running(status: Status) -> (f32, Duration) {
    let Status::Running { progress, remaining, .. } = status else { panic!("{status:?}") };
    (progress, remaining)
}

fn assert_crane_at_300_ms(crane: &Inspection<'_>) {
    assert_eq!(crane.states, ["work", "lift"]);
    assert_eq!(crane.vars, [("load", 7.0)]);
    let [spin, wait, lift] = crane.chains[..] else { panic!("{crane}") };
    assert_eq!((spin.command.state, spin.command.kind, spin.status), ("work", "rot", Status::Endless));
    assert!(matches!(wait.status, Status::Waiting { guard: "self.ready", .. }));
    assert_eq!((lift.command.kind, lift.command.number), ("move", 1));
    assert_eq!((lift.command.file, lift.command.line), (file!(), FIRST_LINE + 12));
    assert_eq!(running(lift.status), (0.25, ms(300)));
    let inputs: Vec<_> =
        crane.inputs.iter().map(|input| (input.kind, input.event, input.guard, input.go)).collect();
    assert_eq!(
        inputs,
        [("click", None, Some("self.ready"), None), ("on", Some("Stop"), None, Some("parked"))]
    );
}

#[test]
fn both_drivers_report_states_chains_guards_vars_and_lines() {
    let mut actor = Actor::new(Crane::default());
    actor.tick(ms(300), &mut ()).unwrap();
    assert_crane_at_300_ms(&actor.inspect());

    let mut stage = Stage::new();
    let crane = stage.spawn(Crane::default()).id();
    stage.tick(ms(300), &mut ()).unwrap();
    assert_crane_at_300_ms(&stage.inspect(crane).unwrap());
}

#[test]
fn the_report_reads_as_lines() {
    let mut stage = Stage::new();
    let crane = stage.spawn(Crane::default()).name("big").id();
    stage.tick(ms(300), &mut ()).unwrap();
    let at = |offset| format!("({}:{})", file!(), FIRST_LINE + offset);
    let expected = [
        r#"Crane "big" #0v0 in "work" > "lift""#.into(),
        format!("  rot 0: endless {}", at(6)),
        format!(r#"  wait 0 -> "parked": waits until self.ready {}"#, at(10)),
        format!("  move 1: 25%, 300 ms left {}", at(12)),
        format!("  click 0 [self.ready] {}", at(13)),
        format!(r#"  on Stop -> "parked" {}"#, at(7)),
        "  load = 7".into(),
        "  Crane { ready: false }".into(),
    ];
    assert_eq!(stage.inspect(crane).unwrap().to_string(), expected.join("\n"));
}

#[test]
fn a_paused_objects_progress_stands_still() {
    let mut stage = Stage::new();
    let crane = stage.spawn(Crane::default()).id();
    stage.tick(ms(300), &mut ()).unwrap();
    stage.pause(crane);
    stage.tick(ms(5000), &mut ()).unwrap();
    assert!(stage.inspect(crane).unwrap().paused);
    assert_crane_at_300_ms(&stage.inspect(crane).unwrap());
    stage.resume(crane);
    stage.tick(ms(100), &mut ()).unwrap();
    assert_eq!(running(stage.inspect(crane).unwrap().chains[2].status), (0.5, ms(200)));
}

#[test]
fn before_the_start_at_a_dead_end_and_after_a_despawn() {
    let mut stage = Stage::new();
    let crane = stage.spawn(Crane::default()).id();
    let fresh = stage.inspect(crane).unwrap();
    assert!(fresh.states.is_empty() && fresh.chains.is_empty() && fresh.inputs.is_empty());
    assert!(Actor::new(Crane::default()).inspect().states.is_empty());

    stage.send(crane, CraneEvent::Stop);
    stage.tick(ms(10), &mut ()).unwrap();
    assert!(stage.inspect(crane).unwrap().to_string().contains("no chain runs and no input is handled"));

    stage.despawn(crane);
    stage.tick(ms(0), &mut ()).unwrap();
    assert!(stage.inspect(crane).is_none());
}

#[test]
fn a_props_box_and_pivot_are_on_the_stage() {
    let mut stage: Stage = Stage::new();
    let arm = stage.spawn_prop("arm").at(100.0, 50.0).with_param("ang", 90.0).id();
    let hook = stage.spawn_prop("hook").parent(arm).at(10.0, 0.0).size(4.0, 2.0).with_param("px", 0.0).id();
    let hook = stage.inspect(hook).unwrap();
    assert!(hook.graph.is_none() && hook.data.is_none());
    assert_eq!((hook.name, hook.pivot), (Some("hook"), vec2(100.0, 60.0)));
    assert_eq!(hook.corners, [vec2(101.0, 60.0), vec2(101.0, 64.0), vec2(99.0, 64.0), vec2(99.0, 60.0)]);
}

#[test]
fn progress_follows_a_flight_that_is_aimed_again() {
    machine! {
        struct Shell;
        st = "fly" { phys { vx=100 tx=100 } }
    }
    let mut shell = Actor::new(Shell);
    shell.tick(ms(500), &mut ()).unwrap();
    // The other 50 px now take 2 s, so the whole flight takes 2.5 s.
    shell.set_param("vx", 25.0);
    shell.tick(ms(500), &mut ()).unwrap();
    let (progress, remaining) = running(shell.inspect().chains[0].status);
    assert_eq!(remaining, ms(1500));
    assert!((progress - 0.4).abs() < 1e-6, "{progress}");
}

#[test]
fn an_endless_command_waits_for_its_guard_on_another_object() {
    machine! {
        struct Mill;
        st = "turn" { rot { vr=90 if=0 go="rest" } if { obj="brake" st="on" } }
        st = "rest" {}
    }
    let mut stage = Stage::new();
    let mill = stage.spawn(Mill).id();
    stage.tick(ms(50), &mut ()).unwrap();
    assert!(matches!(
        stage.inspect(mill).unwrap().chains[0].status,
        Status::Waiting { guard: "brake is on", .. }
    ));
}
