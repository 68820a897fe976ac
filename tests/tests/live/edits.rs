//! What only a live reload can do.

use crate::edited;
use kareta::{Actor, Handle, Stage, machine};
use kareta_live::reload;
use kareta_tests::{Game, Rig, ms, near, note};
use serde::{Deserialize, Serialize};

const SOURCE: &str = include_str!("edits.rs");

machine! {
    #[derive(Serialize, Deserialize)]
    struct Hero { speed: f32 = 10.0, is_big: bool }
    host Game;
    event Hit(f32);
    event Rest;

    st = "walk" {
        init { x=1 y=2 do=(note(cx, "placed")) }
        init { when=(self.is_big) sx=2 }
        draw { res="tile" }
        var  { name="first" val=1 }
        var  { name="second" val=2 }
        move { dx=(self.speed) t=1000 }
        on   { ev=Hit(n) do=(note(cx, n + second)) }
        on   { ev=Rest go="sit" }
    }
    st = "sit" { wait { t=100 go="sleep" } }
    st = "sleep" {}
}

fn walking() -> (Rig, Handle<Hero>) {
    let mut rig = Rig::new();
    let hero = rig.spawn(Hero::default()).id();
    rig.run(500).notes();
    (rig, hero)
}

#[track_caller]
fn edit(rig: &mut Rig, edits: &[(&str, &str)]) {
    assert_eq!(reload(&mut rig.stage, &edited(SOURCE, edits)).unwrap().machines(), ["Hero"]);
}

#[test]
fn an_edited_init_parameter_or_draw_applies_at_once_where_it_ran() {
    for more in ["st = \"sleep\" {}", "st = \"sleep\" {} st = \"new\" {}"] {
        let mut rig = Rig::new();
        let [small, big, sitting, paused] =
            [false, true, true, true].map(|is_big| rig.spawn(Hero { speed: 10.0, is_big }).id());
        rig.send(sitting, HeroEvent::Rest);
        rig.pause(paused);
        rig.run(50).notes();
        edit(
            &mut rig,
            &[
                ("y=2", "y=20"),
                ("sx=2", "sx=3"),
                ("res=\"tile\"", "res=\"sheet\""),
                ("st = \"sleep\" {}", more),
            ],
        );
        let seen =
            |rig: &Rig, id| (rig.get(id, "y"), rig.get(id, "sx"), rig.sprite(id).unwrap().res.to_owned());
        assert_eq!(seen(&rig, small), (20.0, 1.0, "sheet".into()));
        assert_eq!(seen(&rig, big), (20.0, 3.0, "sheet".into()));
        assert_eq!(seen(&rig, sitting), (2.0, 2.0, "tile".into()));
        rig.resume(paused);
        assert_eq!(seen(rig.run(50), paused), (20.0, 3.0, "sheet".into()));
        near(rig.get(small, "x"), 1.0 + 1.0);
        assert_eq!((rig.notes(), rig.get(small, "w")), (String::new(), 16.0));
    }
}

#[test]
fn rust_can_be_copied_to_another_parameter_and_still_finds_its_vars() {
    let (mut rig, hero) = walking();
    let click = "click { rot=0 } on   { ev=Rest";
    edit(
        &mut rig,
        &[("y=2", "y=(self.speed)"), ("\"first\"", "\"second\""), ("\"second\" val=2", "\"third\" val=2")],
    );
    rig.send(hero, HeroEvent::Hit(0.5));
    assert_eq!(
        (rig.run(0).notes(), rig.get(hero, "y"), rig.param(hero, "first")),
        ("2.5".into(), 10.0, None)
    );
    let turn = "rot { da=(self.speed) t=100 } move { dx";
    edit(&mut rig, &[("on   { ev=Rest", click), ("move { dx", turn)]);
    assert_eq!(rig.run(100).click(1.0, 2.0).run(100).get(hero, "ang"), 20.0);
    rig.send(hero, HeroEvent::Rest);
    assert_eq!(rig.run(0).state(hero), Some(HeroState::Sit));
}

#[test]
fn a_new_state_has_a_name_and_the_variant_of_the_last_known_one() {
    let edits = [
        ("st = \"walk\"", "start walk; st = \"doze\" { wait { t=50 go=sleep } } st = \"walk\""),
        ("go=\"sleep\"", "go=doze"),
    ];
    let ((mut rig, hero), mut actor) = (walking(), Actor::new(Hero::default()));
    edit(&mut rig, &edits);
    rig.set_state(hero, HeroState::Sit);
    assert_eq!((rig.run(120).state(hero), rig.state_name(hero)), (Some(HeroState::Sit), Some("doze")));
    edit(&mut rig, &[edits[0], edits[1], ("st = \"sleep\" {}", "st = \"sleep\" {} st = more {}")]);
    assert_eq!((rig.state(hero), rig.is_in(hero, HeroState::Sit)), (Some(HeroState::Sit), false));
    assert_eq!(rig.run(30).state(hero), Some(HeroState::Sleep));

    reload(&mut actor, &edited(SOURCE, &edits)).unwrap();
    actor.send(HeroEvent::Rest, &mut rig.game).unwrap();
    actor.tick(ms(120), &mut rig.game).unwrap();
    assert_eq!((actor.state(), actor.state_name()), (HeroState::Sit, "doze"));
}

#[test]
fn an_object_whose_state_is_gone_goes_to_the_start_state() {
    let (mut rig, hero) = walking();
    rig.send(hero, HeroEvent::Rest);
    rig.run(200).set_state(hero, HeroState::Sleep);
    edit(&mut rig, &[("st = \"sleep\" {}", ""), ("go=\"sleep\"", "")]);
    assert_eq!((rig.run(0).state(hero), rig.notes()), (Some(HeroState::Walk), "placed".into()));
    rig.set_state(hero, HeroState::Sleep);
    assert_eq!(rig.run(0).state(hero), Some(HeroState::Walk));
}

#[test]
fn new_objects_clones_and_saves_follow_a_reload_and_earlier_clones_do_not() {
    let (mut rig, hero) = walking();
    let mut before = rig.clone();
    rig.data_mut(hero).unwrap().speed = 7.0;
    edit(&mut rig, &[("t=100 ", "t=300 ")]);
    let mut after = rig.clone();
    for (rig, at) in [(&mut rig, 800), (&mut after, 800), (&mut before, 600)] {
        let sitter = rig.spawn(Hero::default()).state(HeroState::Sit).id();
        assert_eq!(rig.run(1000).trace(sitter), format!("sit@500 sleep@{at}"));
    }
    let loaded = Stage::<Game>::load(rig.save::<Hero>().unwrap()).unwrap();
    assert_eq!((loaded.data(hero).unwrap().speed, loaded.restarts().count()), (7.0, 0));
}
