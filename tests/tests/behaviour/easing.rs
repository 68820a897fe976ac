//! The `ease` curves, against Penner's formulas.

use kareta::{ease, machine};
use kareta_tests::{Rig, near, near_xy};
use std::f64::consts::PI;

fn bounce_out(t: f64) -> f64 {
    let (centre, floor) = match t * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    7.5625 * (t - centre / 2.75).powi(2) + floor
}

/// Penner widens the overshoot of `back` and the period of `elastic` in their `_in_out` forms.
fn penner_in(family: &str, t: f64, half: bool) -> f64 {
    let overshoot = if half { 1.70158 * 1.525 } else { 1.70158 };
    let period = if half { 0.45 } else { 0.3 };
    match family {
        _ if t == 0.0 || t == 1.0 => t,
        "sine" => 1.0 - (t * PI / 2.0).cos(),
        "quad" => t.powi(2),
        "cubic" => t.powi(3),
        "quart" => t.powi(4),
        "quint" => t.powi(5),
        "expo" => (10.0 * (t - 1.0)).exp2(),
        "circ" => 1.0 - (1.0 - t * t).sqrt(),
        "back" => t * t * ((overshoot + 1.0) * t - overshoot),
        "elastic" => -(10.0 * (t - 1.0)).exp2() * ((t - 1.0 - period / 4.0) * 2.0 * PI / period).sin(),
        "bounce" => 1.0 - bounce_out(1.0 - t),
        _ => panic!("no family {family}"),
    }
}

fn penner(name: &str, t: f64) -> f64 {
    match name.split_once('_') {
        None => t,
        Some((family, "in")) => penner_in(family, t, false),
        Some((family, "out")) => 1.0 - penner_in(family, 1.0 - t, false),
        Some((family, _)) if t < 0.5 => penner_in(family, 2.0 * t, true) / 2.0,
        Some((family, _)) => 1.0 - penner_in(family, 2.0 - 2.0 * t, true) / 2.0,
    }
}

macro_rules! curves {
    ($($name:ident)*) => {
        machine! {
            struct Curves;
            st = "all" { $(move { tx=100 t=640 ease=$name } move { tx=0 t=0 })* }
        }
        const CURVES: [(&str, fn(f32) -> f32); 31] = [$((stringify!($name), ease::$name)),*];
    };
}

curves! {
    linear sine_in sine_out sine_in_out quad_in quad_out quad_in_out cubic_in cubic_out cubic_in_out
    quart_in quart_out quart_in_out quint_in quint_out quint_in_out expo_in expo_out expo_in_out
    circ_in circ_out circ_in_out back_in back_out back_in_out elastic_in elastic_out elastic_in_out
    bounce_in bounce_out bounce_in_out
}

#[test]
fn every_curve_moves_a_body_by_penners_formula() {
    let (mut rig, object) = Rig::solo(Curves, CurvesState::All);
    for (name, _) in CURVES {
        for step in 1..64 {
            let (x, expected) = (rig.run(10).get(object, "x"), 100.0 * penner(name, f64::from(step) / 64.0));
            assert!((f64::from(x) - expected).abs() < 1e-3, "{name} at {step}/64: {x}, not {expected}");
        }
        rig.run(10);
    }
}

#[test]
fn every_curve_starts_at_zero_and_ends_at_one() {
    for (name, curve) in CURVES {
        assert_eq!([curve(0.0), curve(1.0)], [0.0, 1.0], "{name}");
    }
}

fn stairs(t: f32) -> f32 {
    (t * 4.0).floor() / 4.0
}

machine! {
    struct Eased;
    st = "all" {
        rot   { da=100 t=1000 ease=quad_in }
        alpha { ta=0 t=1000 ease=quad_out }
        scale { tx=9 ty=17 t=1000 ease=cubic_in }
    }
    st = "custom" { move { dx=100 t=1000 ease=(stairs) } }
    st = "short" { move { dx=100 t=1000 ease=(|t| t / 2.0) } }
    st = "broken" { move { dx=100 t=1000 ease=(|_| f32::NAN) } }
    st = "overshoot" { init { al=0 } alpha { ta=1 t=1000 ease=back_out } }
    st = "written" {
        move { dx=100 t=1000 ease=quad_in }
        wait { t=500 do=(cx.set("x", 0.0)) }
    }
    st = "cut" {
        move { dx=100 t=1000 ease=quad_in break }
        move { dx=100 t=1000 }
        wait { t=500 move=1 }
    }
}

#[test]
fn rot_alpha_and_scale_take_curves() {
    let (mut rig, object) = Rig::solo(Eased, EasedState::All);
    let body = rig.run(500).body(object).unwrap();
    assert_eq!((body.angle, body.alpha), (25.0, 0.25));
    near_xy(body.scale, [2.0, 3.0]);
}

#[test]
fn a_custom_curve_shapes_the_motion() {
    let (mut rig, object) = Rig::solo(Eased, EasedState::Custom);
    assert_eq!([200, 100, 300, 400].map(|dt| rig.run(dt).get(object, "x")), [0.0, 25.0, 50.0, 100.0]);
}

#[test]
fn a_curve_that_falls_short_still_ends_on_the_target() {
    let (mut rig, object) = Rig::solo(Eased, EasedState::Short);
    assert_eq!([500, 500].map(|dt| rig.run(dt).get(object, "x")), [25.0, 100.0]);
}

#[test]
fn a_curve_cannot_put_nan_in_a_body() {
    let (mut rig, object) = Rig::solo(Eased, EasedState::Broken);
    assert!(rig.run(500).get(object, "x").is_finite());
    assert_eq!(rig.run(500).get(object, "x"), 100.0);
}

#[test]
fn opacity_reads_as_one_while_a_curve_overshoots() {
    let (mut rig, object) = Rig::solo(Eased, EasedState::Overshoot);
    assert_eq!(rig.run(600).get(object, "al"), 1.0);
}

#[test]
fn after_a_write_a_curve_adds_what_remains() {
    let (mut rig, object) = Rig::solo(Eased, EasedState::Written);
    near(rig.run(750).get(object, "x"), 56.25 - 25.0);
    near(rig.run(250).get(object, "x"), 75.0);
}

#[test]
fn a_cut_curve_does_not_bend_the_next_command() {
    let (mut rig, object) = Rig::solo(Eased, EasedState::Cut);
    near(rig.run(1000).get(object, "x"), 25.0 + 50.0);
}
