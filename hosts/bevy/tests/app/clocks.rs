use std::time::Duration;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use kareta::machine;
use kareta_bevy::{FixedClock, KaretaPlugin, KaretaSystems, MachineStage, RealClock, StateMachine};

use crate::game::{DOWN, Game, UP};

machine! {
    struct Ticker { clicks: u32 = 0, releases: u32 = 0 }

    st = "going" {
        init    { w=20 h=20 }
        move    { dx=1000 t=1s }
        click   { do=(self.clicks += 1) }
        release { do=(self.releases += 1) }
    }
}

machine! {
    struct Alarm;

    st = "set" { wait { t=1s go="ringing" } }
    st = "ringing" { move { dx=1000 t=1s } }
}

#[test]
fn three_clocks_run_in_one_app() {
    let mut game = Game::new();
    game.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(100)));
    let plain = game.spawn(StateMachine::<Ticker>::default()).id();
    let real = game.spawn((StateMachine::<Ticker>::default(), RealClock)).id();
    let fixed = game.spawn((StateMachine::<Ticker>::default(), FixedClock)).id();
    let stage = game.spawn((MachineStage::default(), FixedClock)).id();
    game.frame(250);
    game.resource_mut::<Time<Virtual>>().pause();
    game.frame(250);
    assert_eq!([plain, real, fixed].map(|entity| game.place(entity).x.round()), [250.0, 500.0, 200.0]);
    assert_eq!(game.the::<MachineStage>(stage).now(), Duration::from_millis(200));
}

#[test]
fn the_game_chooses_the_schedule() {
    let mut game = Game::with(KaretaPlugin::in_schedules(PreUpdate, FixedPreUpdate));
    game.app.add_systems(
        Update,
        (|ticker: Single<&Transform>| ticker.translation.x).pipe(|In(x): In<f32>, mut commands: Commands| {
            _ = commands.spawn(Name::new(x.round().to_string()))
        }),
    );
    game.spawn(StateMachine::<Ticker>::default());
    game.frame(250);
    assert!(game.query::<&Name>().iter(&game).any(|name| name.as_str() == "250"));
}

#[test]
fn a_type_that_is_first_spawned_in_its_own_schedule_loses_no_frame_and_gains_none() {
    let mut game = Game::new();
    let spawn = |mut commands: Commands| _ = commands.spawn(StateMachine::<Ticker>::default());
    game.app.add_systems(Update, spawn.run_if(run_once).before(KaretaSystems));
    for x in [100.0, 200.0, 300.0] {
        game.frame(100);
        assert_eq!(game.query::<&Transform>().single(&game).unwrap().translation.x.round(), x);
    }
}

#[cfg(not(feature = "live"))]
#[test]
fn machines_without_a_host_line_add_no_exclusive_system() {
    let mut game = Game::new();
    let exclusive = |game: &mut Game| {
        game.frame(0);
        let systems = game.app.get_schedule(Update).unwrap().systems().unwrap();
        systems.filter(|(_, system)| system.is_exclusive()).count()
    };
    game.spawn(StateMachine::<Ticker>::default());
    assert_eq!(exclusive(&mut game), 0);
    game.spawn(MachineStage::default());
    assert!(exclusive(&mut game) > 0);
}

#[test]
fn a_machine_at_rest_keeps_exact_time_whenever_it_is_read() {
    for read_at in [0, 1, 50, 99] {
        let mut game = Game::new();
        let alarm = game.spawn(StateMachine::new(Alarm)).id();
        for frame in 0..150 {
            game.frame(7);
            if frame == read_at || frame == read_at + 2 {
                let now = game.the::<StateMachine<Alarm>>(alarm).actor().now();
                assert_eq!(now, Duration::from_millis(7 * (frame + 1)));
            }
        }
        assert_eq!(game.place(alarm).x.round(), 50.0);
    }
}

#[test]
fn a_machine_at_rest_notices_a_write_and_follows_its_rate() {
    let mut game = Game::new();
    let alarm = game.spawn(StateMachine::from(kareta::Actor::new(Alarm).with_param("rate", 0.5))).id();
    (0..3).for_each(|_| game.frame(100));
    game.get_mut::<Transform>(alarm).unwrap().translation.x = 5.0;
    game.frame(100);
    assert_eq!(game.machine::<Alarm>(alarm).param("x"), Some(5.0));
    (0..17).for_each(|_| game.frame(100));
    assert_eq!(game.place(alarm).x.round(), 55.0);
}

#[derive(Resource)]
struct Halted;

#[test]
fn clicks_are_dropped_while_the_systems_are_held_back_but_a_press_still_ends() {
    let mut game = Game::new();
    game.app.configure_sets(Update, KaretaSystems.run_if(not(resource_exists::<Halted>)));
    game.add_camera();
    let ticker = game.spawn(StateMachine::<Ticker>::default()).id();
    let mut stage = MachineStage::default();
    let staged = stage.spawn(Ticker::default()).id();
    let root = game.spawn(stage).id();
    game.frame(0);
    for under_mouse in [Some(ticker), None] {
        game.under_mouse = under_mouse;
        game.mouse(DOWN, 400.0, 300.0);
        game.insert_resource(Halted);
        game.mouse(UP, 400.0, 300.0);
        game.click(400.0, 300.0);
        game.remove_resource::<Halted>();
        game.frame(0);
    }
    let own = game.machine::<Ticker>(ticker).actor().data().clone();
    for heard in [&own, game.the::<MachineStage>(root).data(staged).unwrap()] {
        assert_eq!((heard.clicks, heard.releases), (0, 1));
    }
}

#[test]
fn a_click_waits_for_the_next_fixed_step_unless_the_game_is_paused() {
    let mut game = Game::new();
    let ticker = game.spawn((StateMachine::<Ticker>::default(), FixedClock)).id();
    game.under_mouse = Some(ticker);
    game.click(0.0, 0.0);
    game.frame(100);
    game.resource_mut::<Time<Virtual>>().pause();
    game.click(0.0, 0.0);
    game.resource_mut::<Time<Virtual>>().unpause();
    game.frame(100);
    assert_eq!(game.machine::<Ticker>(ticker).actor().data().clicks, 1);
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Session;

#[test]
fn a_click_does_not_wait_long_for_a_schedule_that_has_stopped() {
    for is_fixed in [false, true] {
        let (frame, fixed) = if is_fixed {
            (Update.intern(), Session.intern())
        } else {
            (Session.intern(), FixedUpdate.intern())
        };
        let mut game = Game::with(KaretaPlugin::in_schedules(frame, fixed));
        let ticker = game.spawn(StateMachine::<Ticker>::default()).id();
        if is_fixed {
            game.entity_mut(ticker).insert(FixedClock);
        }
        game.under_mouse = Some(ticker);
        let clicks = [100, 1000, 100].map(|gap| {
            game.click(0.0, 0.0);
            game.frame(gap);
            game.run_schedule(Session);
            game.machine::<Ticker>(ticker).actor().data().clicks
        });
        assert_eq!(clicks, [1, 1, 2]);
    }
}
