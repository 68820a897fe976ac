//! The forms that a value may take, run for real. The macro crate's own tests compare more spellings.

use kareta::{Actor, Stage, machine};
use std::time::Duration;

const FADE_MS: u16 = 400;

mod tuning {
    pub const SPEED: f64 = 50.0;
    pub const PAUSE: std::time::Duration = std::time::Duration::from_millis(250);
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[test]
fn a_block_typed_loosely_runs_as_meant() {
    machine! {
        struct Loose
        start: second,
        st: first { },
        ST "second" {
            Move { DX: "40", T: .5s, };
            move { dy=-8px t="0.25 s" break=false go:first }
            rot: { da=90deg; t=1_000ms }
        };
    }

    let mut loose = Actor::new(Loose);
    loose.tick(ms(625), &mut ()).unwrap();
    assert_eq!((loose.body().position.to_array(), loose.body().angle), ([40.0, -4.0], 56.25));
    loose.tick(ms(125), &mut ()).unwrap();
    assert_eq!(loose.state(), LooseState::First);
}

#[test]
fn vars_constants_and_expressions_are_numbers() {
    machine! {
        struct Walker { stride: u8 = 5 }
        st = "walking" {
            var { name="far" val=100 }
            var { name="NEAR" val=3 }
            init { y=-NEAR ang=-FADE_DEGREES }
            move { tx=far v=tuning::SPEED }
            move { dx=-(f32::from(self.stride) * 2.0) t=tuning::PAUSE }
            move { dx=-far t=FADE_MS go="done" }
        }
        st = "done" {}
    }
    const FADE_DEGREES: i8 = 7;

    let mut walker = Actor::new(Walker::default());
    walker.tick(ms(2000 + 250 + 399), &mut ()).unwrap();
    assert_eq!(walker.state(), WalkerState::Walking);
    walker.tick(ms(1), &mut ()).unwrap();
    assert_eq!(walker.state(), WalkerState::Done);
    assert_eq!((walker.body().position.to_array(), walker.body().angle), ([-10.0, -3.0], -7.0));
}

#[test]
fn every_comparison_works_bare() {
    macro_rules! outcomes {
        ($($op:tt)*) => {{
            machine! {
                struct Judge;
                st = "asking" { call { if=0 go="yes" } if { par=x op=$($op)* val=2 } }
                st = "yes" {}
            }
            [1.0, 2.0, 3.0].map(|x| {
                let mut judge = Actor::new(Judge).at(x, 0.0);
                judge.tick(ms(1), &mut ()).unwrap();
                judge.state() == JudgeState::Yes
            })
        }};
    }
    assert_eq!(outcomes!(=), [false, true, false]);
    assert_eq!(outcomes!(==), [false, true, false]);
    assert_eq!(outcomes!(!=), [true, false, true]);
    assert_eq!(outcomes!(<>), [true, false, true]);
    assert_eq!(outcomes!(<), [true, false, false]);
    assert_eq!(outcomes!(>), [false, false, true]);
    assert_eq!(outcomes!(<=), [true, true, false]);
    assert_eq!(outcomes!(>=), [false, true, true]);
}

#[test]
fn ids_stand_for_numbers() {
    machine! {
        struct Cannon;
        st = "aiming" {
            click { if=armed&!busy move=recoil }
            if { id=busy obj="loader" }
            if { id=armed obj="shell" }
            move { break }
            move { id=recoil dx=-5 t=0 }
        }
    }

    let recoil = |props: &[&'static str]| {
        let mut stage = Stage::new();
        let cannon = stage.spawn(Cannon).id();
        for &name in props {
            stage.spawn_prop(name).id();
        }
        stage.send(cannon, CannonEvent::Click);
        stage.tick(ms(1), &mut ()).unwrap();
        stage.param(cannon, "x").unwrap()
    };
    assert_eq!([recoil(&[]), recoil(&["shell"]), recoil(&["shell", "loader"])], [0.0, -5.0, 0.0]);
}

#[test]
fn every_kind_of_fragment_can_be_forwarded() {
    macro_rules! mover {
        (
            $(#[$meta:meta])* $vis:vis $name:ident, $field:ident: $ty:ty = $default:expr, $state:literal,
            $back:literal, $sum:expr, $time:path, $repeats:expr, $guard:expr, $pattern:pat, $action:block,
            $($command:tt)*
        ) => {
            machine! {
                $(#[$meta])* $vis struct $name { $field: $ty = $default }
                event Go($ty);
                start $state;
                st = "arrived" {}
                st = $state {
                    init { y=$back ang=-$sum }
                    move { dx=$sum t=$time loop=$repeats }
                    on { ev=Go($pattern) if=$guard do=$action go="arrived" }
                    if { par="x" op=">" val=$back }
                    if { par="y" val=0 }
                    $($command)*
                }
            }
        };
    }
    mover!(
        #[derive(PartialEq)] pub(crate) Mover, gear: Option<u8> = Some(1), "moving",
        -4, 1 + 2, tuning::PAUSE, -1, 0 & !1, Some(1..), { let _ = FADE_MS; },
        alpha { ta=0 t=2s }
    );

    let mut mover = Actor::new(Mover::default());
    mover.tick(ms(1000), &mut ()).unwrap();
    let body = mover.body();
    assert_eq!((body.position.to_array(), body.angle, body.alpha), ([12.0, -4.0], -3.0, 0.5));
    assert!(!mover.send(MoverEvent::Go(Some(0)), &mut ()).unwrap());
    assert!(mover.send(MoverEvent::Go(Some(2)), &mut ()).unwrap());
    assert!(mover.state() == MoverState::Arrived && *mover.data() == Mover { gear: Some(1) });
}

#[test]
fn a_forwarded_expression_stays_whole_inside_rust() {
    macro_rules! doubler {
        ($sum:expr, $ty:ty, $either:expr, $binding:stmt, $name:ident) => {
            machine! {
                struct Doubler { twice: i32 = 2 * $sum, log: $ty = <$ty>::new() }
                st = "only" {
                    init { x=(2 * $sum) y=(i32::abs(10 - $sum)) }
                    call { when=(!$either) do=(self.log.push(0)) }
                    call { do=($binding self.log.push($name)) }
                }
            }
        };
    }
    doubler!(1 + 2, Vec<u8>, FADE_MS == 0 || FADE_MS == 400, let nine = 4 + 5, nine);

    let mut doubler = Actor::new(Doubler::default());
    doubler.tick(ms(1), &mut ()).unwrap();
    assert_eq!((doubler.data().twice, doubler.body().position.to_array()), (6, [6.0, 7.0]));
    assert_eq!(doubler.data().log, [9]);
}

#[test]
fn a_macro_can_forward_rust_that_uses_self() {
    macro_rules! counter {
        ($($commands:tt)*) => {
            machine! { struct Counter { count: u32 = 0 } st = "counting" { var { name="by" val=2 } $($commands)* } }
        };
    }
    counter!(click { when=(cx.now().is_zero()) do=(self.count += 3) });

    let mut counter = Actor::new(Counter::default());
    counter.send(CounterEvent::Click, &mut ()).unwrap();
    assert_eq!(counter.data().count, 3);
}

#[test]
fn field_types_and_defaults_may_hold_commas() {
    use std::collections::BTreeMap;
    machine! {
        struct Fields {
            map: BTreeMap<u8, Vec<u8>> = BTreeMap::<u8, Vec<u8>>::from([(1, vec![2, 3])]),
            less: bool = FADE_MS < 2,
            add: fn(u8, u8) -> u8 = |a, b| a + b,
            plain: Option<Vec<u8>>
        }
        st = "idle" {}
    }

    let fields = Fields::default();
    assert_eq!(
        (&fields.map[&1][..], fields.less, (fields.add)(2, 3), fields.plain),
        (&[2, 3][..], false, 5, None)
    );
}
