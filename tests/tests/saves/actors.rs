//! An actor is its own save.

use crate::showcase::{self, Counter};
use crate::{FORMATS, Format};
use kareta::{Actor, machine};
use kareta_tests::{Game, ms, seeded};
use proptest::{collection::vec, prelude::*, sample::select};
use serde::{Deserialize, Serialize};
use std::time::Duration;

machine! {
    #[derive(Serialize, Deserialize)]
    struct Frog { nanos: u64 = 0 }
    event Startle;

    st = "pond" {
        history;
        on    { ev=Startle go="hiding" }
        alpha { ta=0.3 t=450 ease=back_out }
        alpha { ta=1 t=450 loop=-1 }
        st = "sitting" {
            draw { res="sheet" ft=90 }
            wait { t=300 dt=200 loop=(cx.random_below(3)) }
            wait { if=0 go="hopping" }
            if   { par="x" op="<" val=40 }
        }
        st = "hopping" {
            var  { name="lily" par="y" }
            phys { vx=15 vy=-80 ay=300 ty=lily go="sitting" }
            move { dx=-9 t=200 ease=circ_in }
            rot  { vr=100 }
            step { do=(self.nanos += cx.dt().as_nanos() as u64) }
        }
    }
    st = "hiding" { draw {} scale { tx=0.1 t=250 p=0.7 go="pond" } click { go="pond" } }
}

#[derive(Clone, Debug)]
enum Act {
    Tick(Duration),
    Send(FrogEvent),
    Write(&'static str, f32),
}

fn act() -> impl Strategy<Value = Act> {
    let value = prop_oneof![6 => -90f32..90.0, 1 => select(vec![-0.0, f32::NAN, 1e18])];
    prop_oneof![
        5 => (0..300_000_000u64).prop_map(|nanos| Act::Tick(Duration::from_nanos(nanos))),
        1 => select(vec![FrogEvent::Startle, FrogEvent::Click]).prop_map(Act::Send),
        3 => (select(vec!["x", "y", "vy", "ay", "ang", "al", "sx", "lily"]), value).prop_map(|(n, v)| Act::Write(n, v)),
    ]
}

fn play(frog: &mut Actor<Frog>, act: &Act) -> String {
    let mut game = Game::default();
    let outcome = match *act {
        Act::Tick(dt) => frog.tick(dt, &mut game).map(|()| true),
        Act::Send(event) => frog.send(event, &mut game),
        Act::Write(name, value) => {
            frog.set_param(name, value);
            Ok(true)
        }
    };
    format!("{:?}", (outcome, game, frog.state(), frog.body(), frog.sprite(), frog.data(), frog.is_idle()))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_loaded_actor_has_the_same_future(seed: u64, acts in vec((act(), 0..2 * FORMATS.len()), 60)) {
        let mut original = Actor::new(Frog::default()).with_seed(seed);
        let mut loaded = original.clone();
        for (act, format) in acts {
            if let Some(format) = FORMATS.get(format) {
                loaded = format.read(&format.write(&loaded)).unwrap();
            }
            prop_assert_eq!(play(&mut loaded, &act), play(&mut original, &act));
            prop_assert_eq!(serde_json::to_string(&loaded)?, serde_json::to_string(&original)?);
        }
        prop_assert_eq!(loaded.checksum()?, original.checksum()?);
    }
}

#[test]
fn an_actor_with_no_timer_and_a_chosen_start_loads() {
    machine! {
        #[derive(Serialize, Deserialize)]
        struct Switch;
        st = "off" { click { go="on" } }
        st = "on" { click { go="off" } }
    }
    let mut switch = Actor::new(Switch).with_state(SwitchState::On);
    for expected in [SwitchState::Off, SwitchState::On] {
        switch = Format::Postcard.read(&Format::Postcard.write(&switch)).unwrap();
        switch.tick(ms(1), &mut ()).unwrap();
        switch.send(SwitchEvent::Click, &mut ()).unwrap();
        assert_eq!(switch.state(), expected);
    }
}

#[test]
fn another_machine_s_save_is_refused() {
    let mut save = serde_json::to_value(showcase::actor()).unwrap();
    save["data"] = serde_json::to_value(Counter::default()).unwrap();
    let error = serde_json::from_value::<Actor<Counter>>(save).unwrap_err();
    assert_eq!(
        error.to_string(),
        "an object in the save runs `Walker`, which is not among the listed machines; list it or, if it was renamed, add `was \"Walker\";` to its block"
    );
}
