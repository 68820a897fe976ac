//! Every style at once, under random writes, pauses and drags: ticks, saves and rollbacks change nothing.

use kareta::{Handle, Pointer, Save, Stage, machine, vec2};
use kareta_tests::{Game, Rig, Sheet, seeded};
use proptest::{collection::vec, prelude::*, sample::select};
use serde::{Deserialize, Serialize};
use std::time::Duration;

machine! {
    #[derive(Serialize, Deserialize)]
    struct Dancer;
    host Game;

    st = "dancing" {
        init  { w=90 }
        draw  { res="tile" }
        var   { name="score" }
        drag  {}
        tween { par=score by=(cx.random() * 50.0) t=310 ease=spring(0.5) }
        tween { par=score to=3 v=70 delay=90 loop=-1 }
        tween { par=x by=25 t=270 yoyo repeat=-1 ease=sine_in_out }
        tween { par=h by=-30 t=400 from delay=35 loop=-1 }
        tween { par=ang by=500 t=900 ease=steps(7) loop=-1 }
        tween { par=blue to=0.1 t=330 yoyo loop=-1 }
        tween { par=z by=2 t=150 repeat=3 }
        tween { par=al by=-0.4 t=220 yoyo loop=-1 }

        st = "circling" {
            move  { path=[(40, 0), (40, score), (0, 0)] relative smooth orient t=600 repeat=1 }
            move  { obj="goal" arc=30 v=400 orient delay=40 go="springing" }
            tint  { color="#f80" t=170 yoyo repeat=2 }
            scale { ds=0.4 t=130 from ease=bezier(0.3, -0.6, 0.6, 1.5) loop=-1 }
            click { go="springing" }
        }
        st = "springing" {
            move  { tx=(cx.random_range(-60.0..60.0)) ty=10 t=500 ease=spring }
            rot   { ta=(cx.random() * 720.0) short t=200 ease=spring(0) }
            rot   { obj="goal" vr=900 }
            alpha { ta=0.3 t=120 from delay=60 }
            wait  { t=140 dt=100 loop=3 move=0 go="falling" }
            click { go="springing" }
        }
        st = "falling" {
            phys { vy=-100 ay=500 t=300 delay=(cx.random() * 100.0) }
            seq  { tint { color=([cx.random(), 0.5, 1.0]) t=90 } tween { par=y by=9 t=50 with } move { dx=5 t=300 delay=70 } go="circling" }
        }
    }
}

const NAMES: [&str; 11] = ["score", "x", "y", "h", "sx", "ang", "al", "z", "red", "green", "blue"];

#[derive(Clone, Debug)]
enum Act {
    Click,
    Write(&'static str, f32),
    Pause(bool),
    /// Presses on the object, moves, or lets go.
    Point(u8),
}

fn act() -> impl Strategy<Value = Act> {
    prop_oneof![
        Just(Act::Click),
        (select(&NAMES[..]), 0f32..2.0).prop_map(|(name, value)| Act::Write(name, value)),
        proptest::bool::weighted(0.3).prop_map(Act::Pause),
        (0..3u8).prop_map(Act::Point),
    ]
}

fn apply(rig: &mut Rig, it: Handle<Dancer>, act: &Act) {
    let at = rig.body(it).unwrap().position;
    match *act {
        Act::Click => rig.send(it, DancerEvent::Click),
        Act::Write(name, value) => rig.set_param(it, name, value),
        Act::Pause(true) => rig.pause(it),
        Act::Pause(false) => rig.resume(it),
        Act::Point(kind) => rig.pointer(
            [Pointer::Down(at), Pointer::Move(at + vec2(3.0, 1.0)), Pointer::Up(at)][usize::from(kind)],
        ),
    }
}

fn tick(rig: &mut Rig, nanos: u64) {
    rig.stage.tick(Duration::from_nanos(nanos), &mut rig.game).unwrap();
}

fn seen(rig: &Rig, it: Handle<Dancer>) -> (Vec<u32>, String, Sheet) {
    // Zeros of either sign are the same to a game.
    (NAMES.map(|name| (rig.get(it, name) + 0.0).to_bits()).into(), rig.trace(it), Sheet(rig.drawn()))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn ticks_saves_and_rollbacks_change_nothing(
        seed: u64,
        steps in vec((act(), vec(0..150_000_000u64, 1..4), any::<bool>()), 40),
    ) {
        let mut whole = Rig::with_seed(seed);
        let it = whole.spawn(Dancer).id();
        whole.spawn_prop("goal").at(70.0, -20.0);
        let (mut cut, mut snapshot) = (whole.clone(), Stage::new());
        for (act, pieces, is_binary) in steps {
            apply(&mut whole, it, &act);
            apply(&mut cut, it, &act);
            tick(&mut whole, pieces.iter().sum());
            for nanos in pieces {
                snapshot.clone_from(&cut.stage);
                cut.stage.tick(Duration::from_millis(333), &mut Game::default()).unwrap();
                cut.stage.clone_from(&snapshot);
                tick(&mut cut, nanos);
                let save = cut.save::<(Dancer,)>()?;
                let save: Save<(Dancer,)> = if is_binary {
                    postcard::from_bytes(&postcard::to_allocvec(&save)?)?
                } else {
                    toml::from_str(&toml::to_string(&save)?)?
                };
                cut.stage = Stage::load(save)?;
            }
            prop_assert_eq!(seen(&cut, it), seen(&whole, it));
        }
        prop_assert_eq!(cut.checksum::<(Dancer,)>()?, whole.checksum::<(Dancer,)>()?);
    }
}
