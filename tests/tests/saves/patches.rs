//! Saves that are loaded by a later build of the game.

use crate::FORMATS;
use kareta::{Actor, Handle, Host, MachinesOn, Picture, SaveError, Stage};
use kareta_tests::{Game, ms, near, near_xy};

/// One build of the machine `Boss`.
macro_rules! build {
    ($name:ident: $($block:tt)*) => {
        mod $name {
            #[allow(unused_imports)]
            use kareta_tests::{Game, note};

            kareta::machine! {
                #[derive(serde::Serialize, serde::Deserialize)]
                pub struct Boss;
                host Game;
                $($block)*
            }
        }
    };
}

build! { first:
    event Hit(f32);
    event Taunt(String);
    st = "fight" {
        call { do=(note(cx, "fight")) }
        var  { name="rage" val=3 }
        move { dx=100 t=1000 }
        on   { ev=Hit(n) do=(note(cx, n)) }
        on   { ev=Taunt(words) do=(note(cx, words)) }
        st = "leap" { call { do=(note(cx, "leap")) } phys { vx=10 vy=20 } rot { da=90 t=1000 ease=quad_in } }
    }
}

build! { rearranged:
    event Flee;
    event Taunt(String);
    event Hit(f32);
    start "fight";
    st = "intro" { var { name="mood" val=1 } on { ev=Flee go="fight" } }
    /// Comments, layout, units and the order of parameters are no change.
    st = "fight" {
        call { do=( note( cx, "fight" ) ) };
        var  { val=3.0, name=rage };
        move { t=1s, dx=100px };
        on   { ev=Hit(n) do=(note(cx, n)) }
        on   { ev=Taunt(words) do=(note(cx, words)) }
        st = "crouch" {}
        st = "leap" { call { do=(note(cx, "leap")) } phys { vy=20 vx=10 } rot { ease=quad_in da=90deg t=1000 } }
    }
}

build! { calmer_leap:
    event Hit(f32);
    event Taunt(String);
    st = "fight" {
        call { do=(note(cx, "fight")) }
        var  { name="rage" val=3 }
        move { dx=100 t=1000 }
        on   { ev=Hit(n) do=(note(cx, n)) }
        on   { ev=Taunt(words) do=(note(cx, words)) }
        st = "leap" { call { do=(note(cx, "new leap")) } rot { da=10 t=1000 } exit { do=(note(cx, "left")) } }
    }
}

build! { plain:
    st = "leap" { call { do=(note(cx, "leap")) } move { dx=100 t=1000 } }
}

build! { with_parent:
    st = "fight" {
        call { do=(note(cx, "fight")) }
        st = "crouch" {}
        st = "leap" { call { do=(note(cx, "leap")) } move { dx=100 t=1000 } }
    }
}

build! { with_child:
    st = "leap" {
        call { do=(note(cx, "leap")) }
        move { dx=100 t=1000 }
        st = "rise" { call { do=(note(cx, "rise")) } }
    }
}

build! { grounded:
    st = "fight" {}
}

fn half_a_second_of<M>(boss: M) -> (Stage<Game>, Handle<M>)
where
    M: kareta::RunsOn<Game, Event: Send + Sync> + Send + Sync,
{
    let mut stage = Stage::new();
    let boss = stage.spawn(boss).id();
    stage.tick(ms(500), &mut Game::default()).unwrap();
    (stage, boss)
}

/// The patched stage in each format, a quarter of a second later, with its notes.
fn patched<Old: MachinesOn<Game>, New: MachinesOn<Game>>(
    stage: &Stage<Game>,
) -> [(Stage<Game>, String); FORMATS.len()] {
    FORMATS.map(|format| {
        let (loaded, mut game) = (format.carry::<Old, New>(stage).unwrap(), Game::default());
        assert_eq!(Vec::from_iter(loaded.bodies()), Vec::from_iter(stage.bodies()));
        // A restart that is still to come can itself be saved.
        let mut loaded = format.carry::<New, New>(&loaded).unwrap();
        loaded.tick(ms(250), &mut game).unwrap();
        (loaded, game.notes.join(", "))
    })
}

#[test]
fn states_vars_and_events_can_be_added_and_reordered() {
    let (mut stage, boss) = half_a_second_of(first::Boss);
    stage.send(boss, first::BossEvent::Taunt("ha".into()));
    stage.send(boss, first::BossEvent::Hit(2.5));
    for (stage, notes) in patched::<first::Boss, rearranged::Boss>(&stage) {
        assert_eq!((&*notes, stage.state_name(boss)), ("ha, 2.5", Some("leap")));
        assert_eq!((stage.param(boss, "rage"), stage.param(boss, "mood")), (Some(3.0), Some(0.0)));
        near_xy(stage.body(boss).unwrap().position, [110.0 * 0.75, 20.0 * 0.75]);
        near(stage.body(boss).unwrap().angle, 90.0 * 0.75 * 0.75);
    }
}

#[test]
fn a_changed_state_restarts_from_where_it_was_while_its_parent_goes_on() {
    let (stage, boss) = half_a_second_of(first::Boss);
    for (stage, notes) in patched::<first::Boss, calmer_leap::Boss>(&stage) {
        assert_eq!(notes, "new leap");
        near_xy(stage.body(boss).unwrap().position, [100.0 * 0.75 + 10.0 * 0.5, 20.0 * 0.5]);
        near(stage.body(boss).unwrap().angle, 90.0 * 0.5 * 0.5 + 10.0 * 0.25);
    }
}

#[test]
fn a_changed_parent_restarts_with_the_child_that_it_was_in() {
    let (stage, boss) = half_a_second_of(first::Boss);
    for (stage, notes) in patched::<first::Boss, with_parent::Boss>(&stage) {
        assert_eq!((&*notes, stage.param(boss, "rage")), ("fight, leap", None));
        near(stage.param(boss, "x").unwrap(), 55.0 + 25.0);
    }
}

#[test]
fn a_new_parent_is_entered() {
    let (stage, boss) = half_a_second_of(plain::Boss);
    for (stage, notes) in patched::<plain::Boss, with_parent::Boss>(&stage) {
        assert_eq!((&*notes, stage.state_name(boss)), ("fight, leap", Some("leap")));
    }
}

#[test]
fn a_new_child_is_entered_alone() {
    let (stage, boss) = half_a_second_of(plain::Boss);
    for (mut stage, notes) in patched::<plain::Boss, with_child::Boss>(&stage) {
        assert_eq!((&*notes, stage.state_name(boss)), ("rise", Some("rise")));
        stage.tick(ms(5000), &mut Game::default()).unwrap();
        assert_eq!(stage.param(boss, "x"), Some(100.0));
    }
}

#[test]
fn a_paused_object_restarts_when_it_resumes_and_before_what_waited() {
    let (mut stage, boss) = half_a_second_of(first::Boss);
    stage.pause(boss);
    stage.send(boss, first::BossEvent::Hit(1.0));
    stage.tick(ms(100), &mut Game::default()).unwrap();
    for (mut stage, notes) in patched::<first::Boss, calmer_leap::Boss>(&stage) {
        let mut game = Game::default();
        stage.resume(boss);
        stage.tick(ms(250), &mut game).unwrap();
        assert_eq!((&*notes, &*game.notes.join(", ")), ("", "new leap, 1"));
        near(stage.param(boss, "x").unwrap(), 100.0 * 0.75 + 10.0 * 0.5);
    }
}

#[test]
fn an_actor_restarts_in_the_same_way() {
    let mut actor = Actor::new(first::Boss);
    actor.tick(ms(500), &mut Game::default()).unwrap();
    for format in FORMATS {
        let mut game = Game::default();
        let mut actor: Actor<calmer_leap::Boss> = format.read(&format.write(&actor)).unwrap();
        assert_eq!(actor.state(), calmer_leap::BossState::Leap);
        actor.tick(ms(250), &mut game).unwrap();
        assert_eq!(game.notes, ["new leap"]);
        near_xy(actor.body().position, [100.0 * 0.75 + 10.0 * 0.5, 20.0 * 0.5]);
    }
}

#[test]
fn what_the_game_has_lost_is_named_in_every_format() {
    let (mut stage, boss) = half_a_second_of(first::Boss);
    for format in FORMATS {
        let error = format.carry::<first::Boss, grounded::Boss>(&stage).unwrap_err();
        assert_eq!(
            error.to_string(),
            "`Boss` has no state \"leap\", which the save needs; if it was renamed, add `was \"leap\";` to the state in its place"
        );
        assert_eq!(
            format.carry::<first::Boss, ()>(&stage).unwrap_err(),
            SaveError::UnlistedMachine("Boss".into())
        );
    }
    stage.send(boss, first::BossEvent::Hit(1.0));
    for format in FORMATS {
        let error = format.carry::<first::Boss, plain::Boss>(&stage).unwrap_err();
        assert_eq!(error.to_string(), "`Boss` has no event \"Hit\", which the save needs");
    }
}

#[test]
fn machines_of_one_name_are_not_confused() {
    let (stage, _) = half_a_second_of(first::Boss);
    assert_eq!(stage.save::<(first::Boss, plain::Boss)>().unwrap_err(), SaveError::DuplicateMachine("Boss"));
    assert_eq!(stage.save::<plain::Boss>().unwrap_err(), SaveError::UnlistedMachine("Boss".into()));
}

#[test]
fn a_picture_keeps_its_saved_size_until_the_host_gives_a_new_one() {
    struct Art(Option<f32>);
    impl Host for Art {
        fn picture(&self, _: &str) -> Option<Picture> {
            self.0.map(|side| Picture::new([side; 2], 1))
        }
    }
    kareta::machine! {
        #[derive(serde::Serialize, serde::Deserialize)]
        struct Sign;
        st = "up" { draw { res="sign" } }
    }
    let (mut stage, mut actor) = (Stage::new(), Actor::new(Sign));
    let sign = stage.spawn(Sign).id();
    for (side, expected) in [(Some(8.0), 8.0), (None, 8.0), (Some(32.0), 32.0)] {
        stage = Stage::load(stage.save::<Sign>().unwrap()).unwrap();
        actor = FORMATS[1].read(&FORMATS[1].write(&actor)).unwrap();
        stage.tick(ms(1), &mut Art(side)).unwrap();
        actor.tick(ms(1), &mut Art(side)).unwrap();
        assert_eq!([stage.param(sign, "w"), actor.param("w")], [Some(expected); 2]);
    }
}
