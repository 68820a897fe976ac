//! `draw { text=… }`.

use SignState::*;
use kareta::{Actor, Canvas, FaultCause, Sprite, TextAlign, TextSprite, machine};
use kareta_tests::{Rig, ms, near_xy};

machine! {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Sign;
    st = "score" { var { name="n" } draw { text="{n} {{{n:.2}}} {x}" } move { dx=100 t=100 } }
    st = "styled" { draw { text="hi" res="serif" size=24 align=right } init { x=5 y=6 al=0.5 } wait { t=10 go="kept" } }
    st = "kept" { wait { t=10 draw { res="tile" } } wait { t=10 draw { text="" } } wait { t=10 draw {} } }
    st = "plain" { draw { text=("{n} }}") } }
    st = "faulty" { draw { text="no" size=(f32::NAN) } }
    st = "busy" { seq { draw { text="a {x}" } move { dx=1 t=5 } draw { text="b" } wait { t=5 } loop=-1 } }
}

struct Each<F>(F);

impl<F: FnMut(Result<&TextSprite<'_>, &str>)> Canvas for Each<F> {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        self.0(Err(sprite.res));
    }

    fn text_sprite(&mut self, text: &TextSprite<'_>) {
        self.0(Ok(text));
    }
}

fn each(visit: impl FnMut(Result<&TextSprite<'_>, &str>)) -> impl Canvas {
    Each(visit)
}

fn shown(rig: &Rig) -> Vec<String> {
    let mut all = Vec::new();
    rig.draw(&mut each(|it| all.push(it.map_or_else(|res| format!("<{res}>"), |it| it.text.into()))));
    all
}

#[test]
fn values_are_read_when_drawn_and_halves_round_away_from_zero() {
    let (mut rig, sign) = Rig::solo(Sign, Score);
    for (n, text) in
        [(2.5, "3 {2.50} 10"), (-2.5, "-3 {-2.50} 20"), (-0.001, "0 {0.00} 30"), (0.125, "0 {0.13} 40")]
    {
        rig.set_param(sign, "n", n);
        assert_eq!(shown(rig.run(10)), [text]);
    }
    assert_eq!(shown(Rig::solo(Sign, Plain).0.run(0)), ["{n} }}"]);
}

#[test]
fn a_text_takes_the_place_of_a_picture_among_the_sprites() {
    let (mut rig, sign) = Rig::solo(Sign, Styled);
    rig.spawn_prop("back").picture("sheet").with_param("z", -1.0);
    rig.run(0).draw(&mut each(|it| {
        let Ok(text) = it else { return };
        assert_eq!(
            (text.font, text.size, text.align, text.alpha),
            (Some("serif"), 24.0, TextAlign::Right, 0.5)
        );
        near_xy(text.transform.translation, [5.0, 6.0]);
    }));
    assert!(rig.sprite(sign).is_none());
    for own in [&["hi"][..], &["<tile>"], &[""], &[]] {
        assert_eq!(shown(rig.run(10)), [&["<sheet>"], own].concat());
    }
}

#[test]
fn a_faulty_size_changes_nothing() {
    let mut rig = Rig::solo(Sign, Faulty).0;
    assert!(matches!(rig.causes(0)[..], [FaultCause::BadValue { name: "size", .. }]));
    assert!(shown(&rig).is_empty());
}

#[test]
fn a_text_is_saved() {
    let mut actor = Actor::new(Sign).with_state(Score);
    actor.tick(ms(30), &mut ()).unwrap();
    let loaded: Actor<Sign> = serde_json::from_str(&serde_json::to_string(&actor).unwrap()).unwrap();
    let mut texts = Vec::new();
    loaded.draw(&mut each(|it| texts.push(it.unwrap().text.to_owned())));
    assert_eq!(texts, ["0 {0.00} 30"]);
}

#[test]
fn a_steady_tick_and_draw_allocate_nothing() {
    let (mut stage, mut actor, mut drawn) = (kareta::Stage::new(), Actor::new(Sign).with_state(Busy), 0);
    stage.spawn(Sign).state(Busy).with_param("z", 1.0);
    stage.spawn(Sign).state(Score);
    let mut frames = || {
        for _ in 0..200 {
            stage.tick(ms(3), &mut ()).and(actor.tick(ms(3), &mut ())).unwrap();
            stage.draw(&mut each(|_| drawn += 1));
            actor.draw(&mut each(|_| drawn += 1));
        }
    };
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
    assert_eq!(drawn, 1200);
}
