//! An angle stays true however long it has turned.

use kareta::{Actor, Canvas, Handle, Sprite, Stage, machine};
use kareta_tests::ms;
use std::time::Duration;

const MONTH: Duration = Duration::from_secs(30 * 24 * 3600);

// In each state it has turned by 360 degrees a second, and a fraction where one is written.
machine! {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Fan;
    st = "endless"   { rot { vr=360 } }
    st = "timed"     { rot { vr=360 t=4194304s } }
    st = "silent"    { rot { da=360000 t=1000s loop=-1 } }
    st = "loud"      { rot { da=360000 t=1000s do=() loop=-1 } }
    st = "restarted" { rot { vr=360 } wait { t=777.7s go="restarted" } }
    st = "fractions" { rot { da=90.125 t=0 } rot { da=-90.125 t=0 } rot { da=360000 t=1000s loop=-1 } }
    st = "nudged"    { rot { da=0.25 t=100 ease=quad_out } }
    st = "homing"    { rot { t=1 } rot { ta=0.1 t=99 } }
    st = "returning" { rot { ta=933119872 vr=128 go="still" } }
    st = "still" {}
}

struct DrawnAngle(f64);

impl Canvas for DrawnAngle {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        let axis = sprite.transform.matrix2.x_axis;
        self.0 = f64::from(axis.y).atan2(axis.x.into()).to_degrees();
    }
}

#[track_caller]
fn assert_points(angle: impl Into<f64>, due: f64, within: f64) {
    let angle = angle.into();
    assert!(((angle - due + 180.0).rem_euclid(360.0) - 180.0).abs() < within, "{angle} is not {due}");
}

fn after_a_month(state: FanState) -> (Stage, Handle<Fan>) {
    let mut stage = Stage::new();
    let fan = stage.spawn(Fan).state(state).picture("fan").size(100.0, 0.5).id();
    stage.tick(MONTH, &mut ()).unwrap();
    (stage, fan)
}

const TURNING: [FanState; 6] = {
    use FanState::*;
    [Endless, Timed, Silent, Loud, Restarted, Fractions]
};

#[test]
fn every_way_of_turning_is_drawn_hit_and_read_truly_after_a_month() {
    for state in TURNING {
        let ((mut stage, fan), mut actor) = (after_a_month(state), Actor::new(Fan).with_state(state));
        actor.tick(MONTH, &mut ()).unwrap();
        for frame in 1..=100 {
            stage.tick(ms(10), &mut ()).unwrap();
            actor.tick(ms(10), &mut ()).unwrap();
            let (due, mut drawn) = (3.6 * f64::from(frame), DrawnAngle(f64::NAN));
            stage.draw(&mut drawn);
            assert_points(drawn.0, due, 0.05);
            assert_points(stage.heading(fan).unwrap(), due, 0.05);
            assert_eq!(stage.heading(fan), Some(actor.heading()), "{state}");
            let (sin, cos) = (due as f32).to_radians().sin_cos();
            assert_eq!(stage.pick([45.0 * cos, 45.0 * sin]), Some(fan.id()), "{state}");

            let angle = stage.body(fan).unwrap().angle;
            assert!(
                (f64::from(angle) - 360.0 * MONTH.as_secs_f64() - due).abs() <= 128.0,
                "{state}: {angle}"
            );
            assert_eq!(stage.bodies().next().unwrap().1.angle, angle);
            assert_eq!(stage.param(fan, "ang"), Some(angle));
        }
    }
}

#[test]
fn a_small_turn_after_many_is_not_lost() {
    let (mut stage, fan) = after_a_month(FanState::Endless);
    stage.tick(ms(125), &mut ()).unwrap();
    stage.set_state(fan, FanState::Nudged);
    stage.tick(ms(50), &mut ()).unwrap();
    assert_points(stage.heading(fan).unwrap(), 45.0 + 0.25 * 0.75, 1e-4);
    stage.tick(ms(50), &mut ()).unwrap();
    assert_points(stage.heading(fan).unwrap(), 45.25, 1e-4);
}

#[test]
fn targets_and_writes_count_the_whole_turns() {
    let (mut stage, fan) = after_a_month(FanState::Silent);
    let mut homing = stage.clone();
    homing.set_state(fan, FanState::Homing);
    homing.tick(ms(100), &mut ()).unwrap();
    assert_eq!((homing.body(fan).unwrap().angle, homing.heading(fan)), (0.1, Some(0.1)));

    // The target is 128 degrees back.
    stage.set_state(fan, FanState::Returning);
    stage.tick(ms(999), &mut ()).unwrap();
    assert_points(stage.heading(fan).unwrap(), -0.999 * 128.0, 1e-3);
    stage.tick(ms(1), &mut ()).unwrap();
    assert_eq!((stage.state(fan), stage.body(fan).unwrap().angle), (Some(FanState::Still), 933_119_872.0));

    for angle in [720_000.06, -7.5, 1e17] {
        stage.set_param(fan, "ang", angle);
        stage.tick(ms(1), &mut ()).unwrap();
        assert_eq!((stage.param(fan, "ang"), stage.heading(fan)), (Some(angle), Some(angle % 360.0)));
    }
}

#[test]
fn a_save_keeps_the_whole_turns() {
    for state in TURNING {
        let (mut stage, fan) = after_a_month(state);
        stage.tick(ms(500_123), &mut ()).unwrap();
        let mut loaded: Stage = Stage::load(stage.save::<Fan>().unwrap()).unwrap();
        for stage in [&mut stage, &mut loaded] {
            stage.tick(ms(1_234_567), &mut ()).unwrap();
        }
        assert_eq!((loaded.body(fan), loaded.heading(fan)), (stage.body(fan), stage.heading(fan)), "{state}");
    }
}
