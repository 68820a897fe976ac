//! A save opens in a program that has not yet run any of what it holds. The runtime notes, for the whole process,
//! which features have been used, so only a process of its own can show a load that forgets to.

use kareta::{Actor, Save, Stage, machine};
use serde::{Deserialize, Serialize};
use std::{env, process::Command, time::Duration};

const SAVE: &str = "KARETA_TEST_SAVE";

machine! {
    #[derive(Serialize, Deserialize)]
    struct Runner { laps: u32 = 0 }

    st = "running" {
        phys { vx=100 }
        hit  { x2=100 go="home" }
        seq {
            alpha { ta=0.5 t=400 yoyo }
            call  { do=(self.laps += 1) }
        }
    }
    st = "home" {}
}

/// In the test's own process this gives the save to another and returns `None`; in that one it returns the save.
fn handed_over(test: &str, save: impl FnOnce() -> String) -> Option<String> {
    env::var(SAVE).ok().or_else(|| {
        let mut other = Command::new(env::current_exe().unwrap());
        let output =
            other.args(["--exact", &format!("fresh_process::{test}")]).env(SAVE, save()).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("1 passed"), "{report}");
        None
    })
}

#[test]
fn an_actor_goes_on() {
    let Some(save) = handed_over("an_actor_goes_on", || {
        let mut runner = Actor::new(Runner::default());
        runner.tick(Duration::from_millis(100), &mut ()).unwrap();
        serde_json::to_string(&runner).unwrap()
    }) else {
        return;
    };
    let mut runner: Actor<Runner> = serde_json::from_str(&save).unwrap();
    runner.tick(Duration::from_secs(2), &mut ()).unwrap();
    assert_eq!((runner.state(), runner.data().laps), (RunnerState::Home, 1));
    assert!((runner.body().position.x - 100.0).abs() < 0.001);
}

#[test]
fn a_stage_goes_on() {
    let Some(save) = handed_over("a_stage_goes_on", || {
        let mut stage = Stage::new();
        stage.spawn(Runner::default());
        stage.tick(Duration::from_millis(100), &mut ()).unwrap();
        serde_json::to_string(&stage.save::<Runner>().unwrap()).unwrap()
    }) else {
        return;
    };
    let mut stage = Stage::load(serde_json::from_str::<Save<Runner>>(&save).unwrap()).unwrap();
    stage.tick(Duration::from_secs(2), &mut ()).unwrap();
    let (runner, data) = stage.iter::<Runner>().next().unwrap();
    assert_eq!((stage.state(runner), data.laps), (Some(RunnerState::Home), 1));
    assert!((stage.body(runner).unwrap().position.x - 100.0).abs() < 0.001);
}
