use super::track::Easing;
use super::{Aim, Body, BodyMut, Channel, DetailStore, End, Lane, Leg, Param, Pose, WholeBody};
use crate::ease;
use crate::slab::NIL;
use crate::time::Time;

/// A power of two, so that progress is exact.
pub const T: Time = 1 << 30;

const QUAD: Option<Easing> = Some(ease::quad_in);

fn start(body: &mut BodyMut<'_>, lane: Lane, to: [f32; 2], ease: Option<Easing>) {
    body.glide(lane, body.resting(lane), to, T, ease);
}

pub fn read(body: &WholeBody, now: Time, param: Param) -> f32 {
    body.view(now, None).param(param)
}

#[test]
fn every_lane_glides_is_written_and_is_cut_alike() {
    let lanes = [
        (Lane::Position, Param::X),
        (Lane::Angle, Param::Ang),
        (Lane::Alpha, Param::Al),
        (Lane::Scale, Param::Sx),
    ];
    for (lane, param) in lanes {
        for (ease, half, three_quarters) in [(None, 0.5, 0.75), (QUAD, 0.25, 0.5625)] {
            let mut body = WholeBody::NEW;
            body.edit(0).write(&[(param, 0.0)]);
            start(&mut body.edit(0), lane, [0.5, 0.0], ease);
            assert_eq!([T / 2, T].map(|now| read(&body, now, param)), [0.5 * half, 0.5]);

            body.edit(T / 2).write(&[(param, 0.5)]);
            assert_eq!(read(&body, T, param), 0.5 + 0.5 * (1.0 - half));
            body.edit(T / 4 * 3).cut(lane);
            assert_eq!(read(&body, T, param), 0.5 + 0.5 * (three_quarters - half));
            assert!(!body.view(T, None).is_changing());
        }
    }
}

#[test]
fn a_glide_lands_exactly_and_a_pause_delays_it() {
    let mut body = WholeBody::NEW;
    start(&mut body.edit(0), Lane::Scale, [0.1, 3.0], Some(ease::elastic_out));
    let before = body.view(T / 3, None).body();
    body.edit(T).delay(T);
    assert_eq!(body.view(T + T / 3, None).body(), before);
    body.edit(2 * T).land(Lane::Scale);
    assert_eq!(body.view(3 * T, None).body().scale.to_array(), [0.1, 3.0]);
}

#[test]
fn a_curve_that_is_not_finite_counts_as_linear() {
    let mut body = WholeBody::NEW;
    start(&mut body.edit(0), Lane::Position, [8.0, 0.0], Some(|_| f32::NAN));
    assert_eq!(read(&body, T / 4, Param::X), 2.0);
}

#[test]
fn a_flight_adds_to_a_glide() {
    let mut body = WholeBody::NEW;
    let mut edit = body.edit(0);
    edit.glide(Lane::Position, [0.0; 2], [100.0, 0.0], 2_000_000_000, None);
    edit.write(&[(Param::Vx, 10.0), (Param::Ay, 4.0)]);
    edit.fly(Aim::default(), None);
    let after_a_second = body.view(1_000_000_000, None).body();
    assert_eq!((after_a_second.position.into(), after_a_second.velocity.into()), ([60.0, 2.0], [10.0, 4.0]));
}

#[test]
fn a_stored_body_takes_room_only_when_it_needs_it_and_turns_plain_again() {
    let (mut store, mut pose, mut slot) = (DetailStore::default(), Pose::NEW, NIL);
    let mut body = store.edit(&mut pose, &mut slot, 0);
    body.write(&[(Param::X, 1.0), (Param::Ang, 360_001.0)]);
    start(&mut body, Lane::Position, [5.0, 5.0], None);
    body.land(Lane::Position);
    assert_eq!(slot, NIL);

    start(&mut store.edit(&mut pose, &mut slot, 0), Lane::Position, [0.0; 2], QUAD);
    store.edit(&mut pose, &mut slot, T / 2).write(&[(Param::X, 9.0)]);
    assert!(!DetailStore::is_quick(&pose));
    store.edit(&mut pose, &mut slot, T).land(Lane::Position);
    assert!(!pose.is(Pose::LOOK | Pose::DETAILED));
    assert_eq!(store.view(&pose, slot, T, None).param(Param::Ang), 360_001.0);
}

#[test]
fn a_freed_slot_keeps_nothing_for_its_next_body() {
    let (mut store, mut pose, mut slot) = (DetailStore::default(), Pose::NEW, NIL);
    store.edit(&mut pose, &mut slot, 0).write(&[(Param::Sx, 2.0), (Param::Z, 3.0)]);
    store.free(slot);
    let (mut pose, mut reused) = (Pose::NEW, NIL);
    store.edit(&mut pose, &mut reused, 0).write(&[(Param::Al, 0.5)]);
    let view = store.view(&pose, reused, 0, None);
    assert_eq!((reused, view.param(Param::Sx), view.param(Param::Z)), (slot, 1.0, 0.0));
}

fn bits(Body { position, angle, scale, alpha, velocity }: Body) -> [u32; 8] {
    [position.x, position.y, angle, scale.x, scale.y, alpha, velocity.x, velocity.y].map(f32::to_bits)
}

#[test]
fn stored_whole_and_quickly_read_bodies_agree_in_every_bit() {
    let eases: [Option<Easing>; 6] = [
        None,
        None,
        Some(ease::back_in_out),
        Some(ease::cubic_out),
        Some(ease::quint_in_out),
        Some(|t| 1e30 / (t - 0.5).max(0.0)),
    ];
    let (mut rng, mut quick_reads) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..300 {
        let (mut store, mut pose, mut slot, mut whole) =
            (DetailStore::default(), Pose::NEW, NIL, WholeBody::NEW);
        let mut now = 0;
        for _ in 0..20 {
            let (lane, ease) = (Lane::ALL[rng.usize(..4)], eases[rng.usize(..6)]);
            let param = [Param::Y, Param::Ang, Param::Al, Param::Sx][rng.usize(..4)];
            let (action, size) = (rng.u8(..6), [1.0, -300.0, 1e6][rng.usize(..3)]);
            let to = [rng.f32() * size, rng.f32() * size];
            for mut body in [store.edit(&mut pose, &mut slot, now), whole.edit(now)] {
                match action {
                    0 => body.write(&[(param, to[0])]),
                    1 => body.land(lane),
                    _ => {
                        body.cut(lane);
                        start(&mut body, lane, to, ease);
                    }
                }
            }
            now += rng.u64(..T / 20);
            let due = bits(whole.view(now, None).body());
            assert_eq!(bits(store.view(&pose, slot, now, None).body()), due);
            if DetailStore::is_quick(&pose) {
                quick_reads += 1;
                assert_eq!(bits(store.looks().quick_body(&pose, now)), due);
            }
        }
    }
    assert!(quick_reads > 3000, "{quick_reads}");
}

#[test]
fn a_leg_goes_on_as_a_landing_and_a_glide_do() {
    let (mut rng, mut legs) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..300 {
        let (mut quick, mut slow) = (WholeBody::NEW, WholeBody::NEW);
        for now in (0..20).map(|n| n * T) {
            let (lane, ease) = (Lane::ALL[rng.usize(..4)], [None, QUAD][rng.usize(..2)]);
            let ends = [(); 2].map(|()| {
                let value = (rng.f32() - 0.4) * [0.0, 1.0, 300.0, 1e5, 1e18][rng.usize(..5)];
                [End::Stay, End::To(value), End::By(value)][rng.usize(..3)]
            });
            let land_and_glide = |body: &mut BodyMut<'_>| {
                body.land(lane);
                let from = body.resting(lane);
                let to = [0, 1].map(|n| match ends[n] {
                    End::Stay => from[n],
                    End::To(target) => Channel::Lane(lane).bound(target),
                    End::By(change) => Channel::Lane(lane).bound((from[n] + change).clamp(-1e18, 1e18)),
                });
                body.glide(lane, from, to, T, ease);
            };
            land_and_glide(&mut slow.edit(now));
            if quick.edit(now).go_on(&Leg::new(lane, ends, T, ease)) {
                legs += 1;
            } else {
                land_and_glide(&mut quick.edit(now));
            }
            for at in [now, now + T / 3, now + T] {
                assert_eq!(bits(quick.view(at, None).body()), bits(slow.view(at, None).body()));
            }
        }
    }
    assert!(legs > 4000, "{legs}");
}

#[test]
fn quarter_turns_are_split_off_as_remquof_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let edges =
        (-1456..=1456_i16).map(|n| f32::from(n) * 45.0).flat_map(|at| [at.next_down(), at, at.next_up()]);
    for degrees in edges.chain((0..20_000).map(|_| (rng.f32() - 0.5) * 131_000.0)) {
        let ((rest, quarters), expected) =
            (super::view::split_quarters(degrees), libm::remquof(degrees, 90.0));
        assert_eq!((rest.to_bits(), quarters & 3), (expected.0.to_bits(), expected.1 & 3), "{degrees}");
    }
}
