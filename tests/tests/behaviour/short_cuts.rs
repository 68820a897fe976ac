//! The scheduler's fast paths give, bit for bit, what the long ways give.

use kareta::{Body, Stage, machine};
use std::time::Duration;

macro_rules! rover {
    ($name:ident, $($extra:tt)*) => {
        machine! {
            struct $name;
            st = "roving" {
                move { dx=0.1 ty=-7.3 t=70 $($extra)* }
                move { dy=33.3 t=0.5 $($extra)* }
                move { t=20 $($extra)* }
                move { tx=-0.0 t=130 $($extra)* }
                move { dx=5 t=40 ease=quad_out loop=-1 $($extra)* }
                rot  { da=-97.1 t=110 $($extra)* }
                rot  { ta=12.5 t=150.5 loop=-1 $($extra)* }
                wait { t=300 $($extra)* }
                wait { t=481.5 go="roving" }
            }
        }
    };
}

rover!(Silent,);
// A `do` makes each hand-over take a whole turn.
rover!(Loud, do=());

fn bits(body: Body) -> [u32; 3] {
    [body.position.x, body.position.y, body.angle].map(f32::to_bits)
}

#[test]
fn silent_hand_overs_and_the_loop_over_bodies_change_no_bit() {
    // The second start is just before the loop over bodies changes its way of converting time.
    for start in [0, (1 << 52) - 5_000_000_000] {
        let (mut stage, mut rng) = (Stage::new(), fastrand::Rng::with_seed(start));
        stage.tick(Duration::from_nanos(start), &mut ()).unwrap();
        let mut pairs = Vec::new();
        for round in 0..400 {
            if round < 30 {
                let x = rng.f32() * 100.0;
                pairs.push((stage.spawn(Silent).at(x, 1.0).id(), stage.spawn(Loud).at(x, 1.0).id()));
            }
            let ((silent, loud), x) = (pairs[rng.usize(..pairs.len())], rng.f32());
            stage.set_param(silent, "x", x);
            stage.set_param(loud, "x", x);
            stage.tick(Duration::from_nanos(rng.u64(..90_000_000)), &mut ()).unwrap();

            for &(silent, loud) in &pairs {
                assert_eq!(stage.body(silent).map(bits), stage.body(loud).map(bits), "round {round}");
            }
            for (id, body) in stage.bodies() {
                assert_eq!(stage.body(id).map(bits), Some(bits(body)), "round {round}");
            }
        }
        assert_eq!(stage.bodies().count(), 60);
    }
}

#[test]
fn a_chain_after_the_sixty_fourth_keeps_its_time() {
    macro_rules! organ {
        ($($pipe:ident)*) => {
            machine! {
                struct Organ;
                st = "playing" {
                    $(var { name=$pipe } tween { par=$pipe to=1 t=5s })*
                    st = "quiet" { wait { t=10 } wait { t=100 go="loud" } }
                    st = "loud" {}
                }
            }
        };
    }
    organ!(
        a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7 d0 d1 d2 d3 d4 d5 d6 d7
        e0 e1 e2 e3 e4 e5 e6 e7 f0 f1 f2 f3 f4 f5 f6 f7 g0 g1 g2 g3 g4 g5 g6 g7 h0 h1 h2 h3 h4 h5 h6 h7
    );

    let mut stage = Stage::new();
    let organ = stage.spawn(Organ).id();
    for (millis, state) in [(109, OrganState::Quiet), (1, OrganState::Loud)] {
        stage.tick(Duration::from_millis(millis), &mut ()).unwrap();
        assert_eq!(stage.state(organ), Some(state));
    }
}
