use super::tests::{T, read};
use super::{
    Aim, Channel, DetailStore, Ease, End, Glide, Lane, Param, PathFlags, Pose, Stop, Style, Tweened, Way,
    WholeBody,
};
use crate::slab::NIL;
use crate::time::{NEVER, SECOND, Time};

const MOVE: Channel = Channel::Lane(Lane::Position);
const TWEEN_X: Channel = tween(Param::X);
const ONCE: Style = Style::once(T, Ease::Linear);

const fn tween(param: Param) -> Channel {
    Channel::Tween(Tweened::Param(param))
}

fn started(channel: Channel, glide: &Glide) -> WholeBody {
    let mut body = WholeBody::NEW;
    body.edit(0).start(channel, glide, &mut []);
    body
}

/// At so many quarters of `T`.
fn at<const N: usize>(body: &WholeBody, param: Param, quarters: [Time; N]) -> [f32; N] {
    quarters.map(|quarters| read(body, quarters * (T / 4), param))
}

#[track_caller]
fn near(actual: impl Into<f64>, expected: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() < 1e-3, "{actual} is not {expected}");
}

#[test]
fn yoyo_retraces_repeat_starts_again_and_a_cut_yoyo_does_not_creep() {
    for channel in [MOVE, TWEEN_X] {
        let quad = Style { repeats: Some(1), ..Style::once(T, Ease::Function(crate::ease::quad_in)) };
        let repeated = started(channel, &Glide::new([End::By(16.0)], quad));
        assert_eq!(at(&repeated, Param::X, [1, 3, 4, 5, 8, 9]), [1.0, 9.0, 0.0, 1.0, 16.0, 16.0]);

        let mut yoyo = started(channel, &Glide::new([End::By(16.0)], Style { yoyo: true, ..quad }));
        assert_eq!(at(&yoyo, Param::X, [1, 4, 5, 7, 9, 16]), [1.0, 16.0, 9.0, 1.0, 1.0, 0.0]);
        yoyo.edit(T / 2).write(&[(Param::X, 104.0)]);
        assert_eq!(at(&yoyo, Param::X, [2, 4]), [104.0, 116.0]);
        yoyo.edit(T).stop(channel, Stop::Cut, &mut []);
        assert_eq!(at(&yoyo, Param::X, [4, 6]), [100.0; 2]);
    }
}

#[test]
fn an_endless_repeat_is_as_precise_after_years() {
    let endless = Style { repeats: None, ..ONCE };
    let body = started(MOVE, &Glide::new([End::By(8.0)], endless));
    assert_eq!((endless.whole_length(), at(&body, Param::X, [(1 << 32) + 1])), (NEVER, [2.0]));
}

#[test]
fn from_jumps_before_its_delay_and_ends_where_it_was() {
    for (channel, param) in [(Channel::Lane(Lane::Alpha), Param::Al), (tween(Param::Al), Param::Al)] {
        let glide = Glide { delay: T, ..Glide::new([End::To(-3.0)], Style { from: true, ..ONCE }) };
        let mut body = started(channel, &glide);
        assert_eq!(at(&body, param, [0, 4, 5, 8]), [0.0, 0.0, 0.25, 1.0]);
        body.edit(T).delay(T);
        assert_eq!(at(&body, param, [8, 9]), [0.0, 0.25]);
        body.edit(2 * T).stop(channel, Stop::Cut, &mut []);
        assert_eq!(at(&body, param, [8]), [1.0]);
    }
}

#[test]
fn a_spring_that_cuts_a_spring_leaves_no_kink() {
    let spring = |target| Glide::new([End::To(target)], Style::once(T, Ease::Spring(0.3)));
    let (mut body, now, moment) = (started(MOVE, &spring(100.0)), T / 8, 200_000);
    let slope = |body: &WholeBody, from| {
        f64::from(read(body, from + moment, Param::X) - read(body, from, Param::X)) * SECOND / moment as f64
    };
    let (before, velocity) = (slope(&body, now - moment), body.view(now, None).spring_velocity(MOVE));
    body.edit(now).cut(Lane::Position);
    body.edit(now).start(MOVE, &Glide { velocity, ..spring(-50.0) }, &mut []);
    for found in [before, slope(&body, now)] {
        assert!(velocity[0] > 100.0 && (found / velocity[0] - 1.0).abs() < 0.01, "{found} {velocity:?}");
    }
    assert_eq!(read(&body, now + T, Param::X), -50.0);

    let yoyo = started(MOVE, &Glide::new([End::To(1.0)], Style { yoyo: true, ..spring(0.0).style }));
    assert_eq!(yoyo.view(now, None).spring_velocity(MOVE), [0.0; 3]);
}

#[test]
fn an_arc_lifts_the_way_and_orient_follows_it_without_a_jump() {
    let leftwards = Glide::new([End::By(-100.0)], Style { way: Way::Arc(25.0), ..ONCE });
    let body = started(MOVE, &Glide { orient: true, ..leftwards });
    assert_eq!(at(&body, Param::Y, [0, 1, 2, 4]), [0.0, -18.75, -25.0, 0.0]);
    assert_eq!(at(&body, Param::Ang, [0, 2, 4]), [-135.0, -180.0, -225.0]);

    let mut still = WholeBody::NEW;
    still.edit(0).write(&[(Param::Ang, 30.0)]);
    still.edit(0).start(MOVE, &Glide { orient: true, ..Glide::new([], ONCE) }, &mut []);
    assert_eq!(at(&still, Param::Ang, [2]), [30.0]);
}

#[test]
fn laps_of_a_path_go_on_turning_and_from_takes_it_backwards() {
    let square = [[8.0, 0.0], [8.0, 8.0], [0.0, 8.0], [0.0, 0.0]];
    let mut body = WholeBody::NEW;
    assert_eq!(body.edit(0).lay_path(&mut square.into_iter(), PathFlags::default()).ok(), Some(32.0));
    let laps = Glide::new([], Style { way: Way::Path, repeats: None, ..ONCE });
    body.edit(0).start(MOVE, &Glide { orient: true, ..laps }, &mut []);
    assert_eq!(at(&body, Param::X, [1, 2, 3, 5]), [8.0, 8.0, 0.0, 8.0]);
    assert_eq!(at(&body, Param::Ang, [0, 1, 3, 4, 5]), [0.0, 90.0, 270.0, 360.0, 450.0]);
    near(body.view(10_000_000 * T + T / 4, None).heading(), 90.0);

    let mut body = WholeBody::NEW;
    let backwards = PathFlags { backwards: true, ..PathFlags::default() };
    body.edit(0).lay_path(&mut square[..2].iter().copied(), backwards).unwrap();
    body.edit(0).start(MOVE, &Glide::new([], Style { way: Way::Path, from: true, ..ONCE }), &mut []);
    assert_eq!(
        [Param::X, Param::Y].map(|param| at(&body, param, [0, 1, 3, 4])),
        [[8.0, 8.0, 4.0, 0.0], [8.0, 4.0, 0.0, 0.0]]
    );
}

#[test]
fn a_tween_adds_up_with_a_move_that_starts_and_ends_meanwhile() {
    let mut body = started(TWEEN_X, &Glide::new([End::By(8.0)], Style::once(2 * T, Ease::Linear)));
    body.edit(T / 2).start(MOVE, &Glide::new([End::To(102.0)], ONCE), &mut []);
    assert_eq!(at(&body, Param::X, [2, 4]), [2.0, 54.0]);
    body.edit(T).write(&[(Param::Y, 1.0)]);
    body.edit(T / 2 * 3).land(Lane::Position);
    assert_eq!(at(&body, Param::X, [6]), [106.0]);
    body.edit(2 * T).stop(TWEEN_X, Stop::Land, &mut []);
    assert_eq!(at(&body, Param::X, [8, 12]), [108.0; 2]);
}

#[test]
fn a_tween_adds_up_with_a_flight_that_has_a_target() {
    for tween_first in [true, false] {
        let (mut body, glide) = (WholeBody::NEW, Glide::new([End::By(8.0)], ONCE));
        for is_tween in [tween_first, !tween_first] {
            if is_tween {
                body.edit(0).start(TWEEN_X, &glide, &mut []);
            } else {
                body.edit(0).fly(Aim { position: [Some(40.0), None], ..Aim::default() }, Some(T));
            }
        }
        body.edit(T / 2).write(&[(Param::Y, 1.0)]);
        body.edit(T).stop_flight();
        body.edit(T).stop(TWEEN_X, Stop::Land, &mut []);
        near(read(&body, T, Param::X), 48.0);
    }
}

#[test]
fn every_parameter_that_can_be_tweened_is_read_on_the_way_and_lands_exactly() {
    use Param::{Al, Ang, H, Px, Py, Sx, Sy, W, X, Y, Z};
    for param in [X, Y, W, H, Px, Py, Sx, Sy, Ang, Al, Z] {
        let mut body = WholeBody::NEW;
        body.edit(0).write(&[(param, 0.9)]);
        body.edit(0).start(tween(param), &Glide::new([End::To(0.1)], ONCE), &mut []);
        near(read(&body, T / 4, param), 0.7);
        assert!(body.view(0, None).is_changing());
        body.edit(T).stop(tween(param), Stop::Land, &mut []);
        assert_eq!((read(&body, T, param), body.view(T, None).is_changing()), (0.1, false), "{param:?}");
    }
    let shrunk = started(tween(W), &Glide::new([End::To(-8.0)], ONCE));
    assert_eq!(at(&shrunk, W, [2]), [0.0]);
}

#[test]
fn a_tween_of_an_angle_is_not_lost_after_many_turns() {
    let mut body = WholeBody::NEW;
    body.edit(0).write(&[(Param::Ang, 360.0 * 4_194_304.0)]);
    for pass in 0..3 {
        body.edit(pass * T).start(tween(Param::Ang), &Glide::new([End::By(0.5)], ONCE), &mut []);
        near(body.view(pass * T + T / 2, None).heading(), 0.5 * pass as f64 + 0.25);
        body.edit(pass * T + T).stop(tween(Param::Ang), Stop::Land, &mut []);
    }
}

#[test]
fn a_var_is_tweened_written_and_cut() {
    let (mut body, mut vars, channel) = (WholeBody::NEW, [0.0, 10.0], Channel::Tween(Tweened::Var(1)));
    body.edit(0).start(channel, &Glide::new([End::To(50.0)], ONCE), &mut vars);
    assert_eq!([0, 1].map(|var| body.view(T / 4, None).var(var, &vars)), [0.0, 20.0]);
    body.edit(T / 4).write_var(1, 0.0, &mut vars);
    body.edit(T / 2).stop(channel, Stop::Cut, &mut vars);
    assert_eq!(vars, [0.0, 10.0]);
}

#[test]
fn a_tint_moves_all_three_and_adds_up_with_a_tween() {
    let mut body = started(Channel::Tint, &Glide::new([0.0, 0.5, 1.0].map(End::To), ONCE));
    let blue = Channel::Tween(Tweened::Colour(2));
    body.edit(0).start(blue, &Glide::new([End::By(-0.5)], ONCE), &mut []);
    assert_eq!(body.view(T / 2, None).colour(), [0.5, 0.75, 0.75]);
    body.edit(T / 2).write_colour(0, 1.0);
    for channel in [Channel::Tint, blue] {
        body.edit(T).stop(channel, Stop::Land, &mut []);
    }
    assert_eq!(body.view(2 * T, None).colour(), [0.5, 0.5, 0.5]);
}

#[test]
fn a_glide_of_no_time_makes_its_change_at_once() {
    for channel in [MOVE, TWEEN_X] {
        let body = started(channel, &Glide::new([End::To(3.0)], Style::once(0, Ease::Steps(2))));
        assert_eq!((read(&body, 0, Param::X), body.view(0, None).is_changing()), (3.0, false));
    }
}

#[test]
fn a_stored_body_turns_plain_again_and_leaves_no_effect_in_its_slot() {
    let (mut store, mut pose, mut slot) = (DetailStore::default(), Pose::NEW, NIL);
    store.edit(&mut pose, &mut slot, 0).start(MOVE, &Glide::new([End::To(3.0)], ONCE), &mut []);
    assert_eq!(slot, NIL);
    let yoyo = Glide::new([End::By(4.0)], Style { yoyo: true, ..ONCE });
    store.edit(&mut pose, &mut slot, 0).start(TWEEN_X, &yoyo, &mut []);
    store.edit(&mut pose, &mut slot, T).stop(TWEEN_X, Stop::Cut, &mut []);
    assert!(!pose.is(Pose::LOOK | Pose::DETAILED));

    store.edit(&mut pose, &mut slot, T).start(TWEEN_X, &yoyo, &mut []);
    store.free(slot);
    let (mut pose, mut slot) = (Pose::NEW, NIL);
    store.edit(&mut pose, &mut slot, T).start(tween(Param::Y), &yoyo, &mut []);
    assert_eq!(store.view(&pose, slot, 2 * T, None).position(), [0.0, 4.0]);
}
