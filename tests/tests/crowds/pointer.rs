use crate::{Log, play};
use kareta::{Pointer, Stage, machine, vec2};

machine! {
    struct Button;
    host Log;
    st = "still" { draw { res="key" } press { do=(cx.host.objects.push(cx.id())) } }
    st = "sliding" {
        draw { res="key" }
        wait { t=30 } wait { t=500 go="still" }
        move { dx=0 t=40 } move { dx=60 t=100 } move { dy=-40 t=100 }
        press { do=(cx.host.objects.push(cx.id())) }
    }
}

#[test]
fn a_press_finds_what_pick_does_whatever_happens_to_the_buttons() {
    let (mut stage, mut log, mut rng) = (Stage::new(), Log::default(), fastrand::Rng::with_seed(1));
    let panels = [(); 2].map(|()| stage.spawn_prop("panel").id());
    let (mut buttons, mut earlier, mut presses) = (Vec::new(), stage.clone(), 0);
    for round in 0..1500 {
        while buttons.len() < 150 {
            let button = stage.spawn(Button).parent(panels[rng.usize(..2)]);
            buttons.push(button.at(rng.u8(..).into(), rng.u8(..).into()).id());
        }
        let (number, panel) = (rng.usize(..buttons.len()), panels[rng.usize(..2)]);
        match rng.u8(..30) {
            0..4 => stage.set_state(buttons[number], ButtonState::Sliding),
            4..8 => stage.set_param(buttons[number], "x", rng.u8(..).into()),
            8..10 => stage.set_param(buttons[number], "solid", f32::from(rng.bool())),
            10..13 => stage.despawn(buttons.swap_remove(number)),
            13 => stage.set_param(panel, "ang", rng.i8(-20..20).into()),
            14 => stage.set_param(panel, "visible", f32::from(rng.u8(..4) != 0)),
            15 => stage.attach(buttons[number], panel),
            16 => earlier.clone_from(&stage),
            17 if round % 5 == 0 => {
                stage.clone_from(&earlier);
                buttons = stage.iter::<Button>().map(|(button, _)| button).collect();
            }
            _ => {}
        }
        log.has_loaded = round > 5;
        play(&mut stage, &mut log, 16);
        let point = vec2(rng.u8(..).into(), rng.u8(..).into());
        let expected = Vec::from_iter(stage.pick(point));
        stage.pointer(Pointer::Down(point));
        stage.pointer(Pointer::Up(point));
        assert_eq!(play(&mut stage, &mut log, 0), expected, "round {round}");
        presses += expected.len();
    }
    assert!(presses > 300);
}
