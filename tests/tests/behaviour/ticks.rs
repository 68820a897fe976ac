//! The way that time is cut into ticks changes nothing, and both drivers agree.

use kareta::{Actor, Body, Stage, machine};
use kareta_tests::{Game, Rig, Sheet, note, seeded, stamp};
use proptest::prelude::*;
use std::time::Duration;

machine! {
    struct Juggler { pace: f32 }
    host Game;
    st = "show" {
        history;
        alpha { ta=0.2 t=(self.pace) ease=sine_in_out }
        alpha { da=0.7 va=0.0031 loop=-1 }
        click { go="rest" }
        st = "walk" {
            draw { res="sheet" ft=(self.pace / 3.0) loop=2 do=(stamp(cx, "drawn")) }
            move { dx=33.3 dy=-7.7 v=(self.pace) ease=elastic_out }
            move { tx=(cx.random_range(-9.0..9.0)) t=41.7 loop=1 p=0.6 go="fly" }
            move { ty=0 t=13 go="walk" }
            rot  { vr=123.4 }
            wait { t=50 dt=45 loop=-1 do=(cx.set("y", cx.body().position.y / 2.0)) }
        }
        st = "fly" {
            phys  { vx=17 vy=(-self.pace) ay=981 ty=(cx.body().position.y + 3.0) scale=1 }
            phys  { tvy=0 ay=-3000 go="walk" }
            move  { dx=-5 t=(self.pace) }
            scale { break }
            scale { tx=(cx.random() + 0.5) ty=1 vs=3.3 ease=back_in }
            wait  { t=60 dt=60 do=(cx.set("vx", -cx.body().velocity.x)) }
        }
    }
    st = "rest" { rot { ta=0 t=(self.pace * 2.0) } wait { t=200 dt=199 go="show" } }
}

machine! {
    struct Usher;
    host Game;
    st = "watch" { if { obj="juggler" st="fly" } wait { t=30 dt=20 if=0 go="act" } }
    st = "act" {
        var  { name="seen" obj="juggler" par="x" do=(note(cx, seen)) }
        set  { obj="juggler" par="ang" val=seen }
        call { do=(cx.spawn(Usher).state(UsherState::Brief).at(seen, 0.0)) }
        wait { t=20 do=(let first = cx.find("juggler").next().unwrap(); cx.pause(first)) }
        wait { t=20 dt=19 do=(let first = cx.find("juggler").next().unwrap(); cx.resume(first)) }
        wait { p=0.3 go="halt" }
        wait { go="watch" }
    }
    st = "halt" { set { obj="juggler" st="rest" } call { go="watch" } }
    st = "brief" { move { dy=9 t=(cx.random_range(1.0..900.0)) do=(stamp(cx, "gone"); cx.despawn(cx.id())) } }
}

fn bits(body: Body) -> [u32; 8] {
    let Body { position, angle, scale, alpha, velocity, .. } = body;
    [position.x, position.y, angle, scale.x, scale.y, alpha, velocity.x, velocity.y].map(f32::to_bits)
}

/// Spans of time, each with a click after it, and each cut into ticks of whole nanoseconds.
fn spans() -> impl Strategy<Value = Vec<Vec<Duration>>> {
    let tick =
        prop_oneof![0..3u64, 0..40_000_000u64, Just(16_666_667), (0..400u64).prop_map(|ms| ms * 1_000_000)];
    prop::collection::vec(prop::collection::vec(tick.prop_map(Duration::from_nanos), 1..60), 1..4)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn one_huge_tick_equals_many_small_ones(seed: u64, paces in prop::collection::vec(40f32..400.0, 1..4), spans in spans()) {
        let mut whole = Rig::with_seed(seed);
        let jugglers: Vec<_> = paces.iter().map(|&pace| whole.spawn(Juggler { pace }).name("juggler").id()).collect();
        whole.spawn(Usher);
        let mut cut = whole.clone();
        for ticks in spans {
            whole.stage.tick(ticks.iter().sum(), &mut whole.game)?;
            for tick in ticks {
                cut.stage.tick(tick, &mut cut.game)?;
            }
            let [a, b] = [&mut whole, &mut cut].map(|rig| {
                rig.send(jugglers[0], JugglerEvent::Click);
                let bodies: Vec<_> = rig.bodies().map(|(id, body)| (id, bits(body))).collect();
                (bodies, rig.drawn(), rig.notes(), rig.game.changes.clone())
            });
            prop_assert_eq!(a, b);
        }
    }

    #[test]
    fn an_actor_and_a_stage_agree(seed: u64, pace in 40f32..400.0, spans in spans()) {
        let mut rig = Rig::with_seed(seed);
        let object = rig.spawn(Juggler { pace }).at(1.0, 2.0).id();
        let (mut actor, mut game) = (Actor::new(Juggler { pace }).with_seed(seed).at(1.0, 2.0), Game::default());
        for ticks in spans {
            rig.stage.tick(ticks.iter().sum(), &mut rig.game)?;
            for tick in ticks {
                actor.tick(tick, &mut game)?;
            }
            let mut sheet = Sheet::default();
            actor.draw(&mut sheet);
            prop_assert_eq!((bits(actor.body()), sheet.0), (bits(rig.body(object).unwrap()), rig.drawn()));
            prop_assert_eq!((&game.changes, &game.notes), (&rig.game.changes, &rig.game.notes));
            rig.set_param(object, "vy", pace);
            actor.set_param("vy", pace);
            rig.send(object, JugglerEvent::Click);
            actor.send(JugglerEvent::Click, &mut game)?;
        }
    }
}

machine! {
    struct Clock { period: Duration, rang: Vec<Duration> }
    st = "running" { wait { t=(self.period) loop=2 do=(self.rang.push(cx.now())) } }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn waits_from_microseconds_to_years_end_on_time(
        periods in prop::collection::vec((0..45u32, 1..16u64), 1..40),
        ticks in prop::collection::vec((0..52u32, 1..16u64), 1..40),
    ) {
        let mut stage = Stage::new();
        for (shift, digits) in periods {
            stage.spawn(Clock { period: Duration::from_micros(digits << shift), rang: vec![] });
        }
        for (shift, digits) in ticks {
            stage.tick(Duration::from_nanos(digits << shift), &mut ())?;
            for (_, clock) in stage.iter::<Clock>() {
                let due: Vec<_> = (1..=3).map(|n| clock.period * n).filter(|&at| at <= stage.now()).collect();
                prop_assert_eq!(&clock.rang, &due);
            }
        }
    }
}

#[test]
fn the_frame_rate_does_not_make_a_loop_drift() {
    machine! {
        struct Square;
        st = "walk" {
            move { dx=0.1 t=1000 } move { dy=77.7 t=1000 } move { tx=0 t=1000 } move { ty=0 t=1000 loop=-1 }
        }
    }
    let mut actor = Actor::new(Square);
    actor.tick(Duration::from_secs(24 * 3600), &mut ()).unwrap();
    for _ in 0..150 {
        actor.tick(Duration::from_millis(10), &mut ()).unwrap();
    }
    assert_eq!(actor.body().position, kareta::vec2(0.1, 77.7 / 2.0));
}
