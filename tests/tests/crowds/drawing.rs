use crate::{Log, play};
use kareta::{Canvas, ObjectId, Sprite, Stage, machine};

machine! {
    struct Figure;
    host Log;
    st = "plain" { draw { res="figure" } }
    st = "framed" { draw { res="tall figure" c=2 } init { w=5 py=1 } }
    st = "walking" { draw { res="figure" ft=20 loop=-1 } move { dx=9 t=70 ease=back_out } move { dx=-9 t=70 loop=-1 } }
    st = "spinning" { rot { vr=900000 } scale { tx=2 ty=-1 t=300 ease=sine_in } alpha { ta=0.3 t=200 } }
    st = "rising" { tween { par=z to=3 t=400 } }
    st = "blushing" { tint { color="#f83" t=100 } }
    st = "thrown" { phys { vx=5 ay=9 t=200 } }
    st = "blank" { draw {} }
}

/// Each sprite, with every bit of its numbers.
#[derive(Debug, Default, PartialEq)]
struct Exact(Vec<String>);

impl Canvas for Exact {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        self.0.push(format!("{sprite:?}"));
    }
}

fn drawn(stage: &Stage<Log>) -> Exact {
    let mut canvas = Exact::default();
    stage.draw(&mut canvas);
    canvas
}

#[test]
fn a_stage_that_has_been_drawn_all_along_draws_what_a_new_copy_does() {
    use FigureState::{Blank, Blushing, Framed, Plain, Rising, Spinning, Thrown, Walking};
    let (mut stage, mut log, mut rng) = (Stage::new(), Log::default(), fastrand::Rng::with_seed(1));
    let (mut earlier, mut sprites) = (stage.clone(), 0);
    for round in 0..600 {
        let all: Vec<_> = stage.iter::<Figure>().map(|(figure, _)| figure).collect();
        for _ in 0..if all.len() < 40 { 3 } else { 0 } {
            let figure = stage.spawn(Figure).at(rng.i8(..).into(), 0.0).with_param("z", rng.i8(-1..2).into());
            let figure = figure.picture("new").with_param("visible", f32::from(rng.u8(..8) != 0));
            if let Some(&parent) = rng.choice(&all).filter(|_| rng.bool()) {
                figure.parent(parent);
            }
        }
        assert_eq!(drawn(&stage), drawn(&stage.clone()), "before tick {round}");
        for _ in 0..all.len().min(4) {
            let (figure, other) = (all[rng.usize(..all.len())], ObjectId::from(all[rng.usize(..all.len())]));
            match rng.u8(..16) {
                0..6 => stage.set_state(
                    figure,
                    [Plain, Framed, Walking, Spinning, Rising, Blushing, Thrown, Blank][rng.usize(..8)],
                ),
                6..8 => stage.set_param(figure, "z", rng.i8(-2..3).into()),
                8..10 => stage.set_param(figure, "visible", f32::from(rng.u8(..4) != 0)),
                10 => stage.set_param(figure, "rate", rng.f32() * 2.0),
                11 => stage.despawn(figure),
                12 => stage.detach(figure),
                13 => stage.attach(figure, other),
                14 if rng.u8(..4) == 0 => stage.pause(figure),
                _ => stage.resume(figure),
            }
        }
        log.has_loaded = round > 20;
        // Some of the attachments are refused.
        let _ = stage.tick(std::time::Duration::from_millis(16), &mut log);
        let canvas = drawn(&stage);
        assert_eq!(canvas, drawn(&stage.clone()), "after tick {round}");
        sprites += canvas.0.len();
        match round % 50 {
            10 => earlier.clone_from(&stage),
            20 => stage.clone_from(&earlier),
            _ => {}
        }
    }
    play(&mut stage, &mut log, 0);
    assert!(sprites > 6000);
}
