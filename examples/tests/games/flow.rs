use crate::{FRAME, PLAYABLE_RATES, frames, ms, same_at};
use kareta::{Body, Handle, Save, Stage};
use kareta_examples::exhibit::Key;
use kareta_examples::games::flow::{Flow, FlowEvent, FlowState, Machines, Spark};
use kareta_examples::games::walker::{Walker, WalkerEvent};
use std::time::Duration;

const P: Key = Key::Char('p');

struct Game {
    stage: Stage,
    flow: Handle<Flow>,
    frame: Duration,
}

impl Game {
    fn new(frame: Duration) -> Self {
        let mut stage = Stage::new();
        let flow = stage.spawn(Flow::default()).name("flow").id();
        Self { stage, flow, frame }
    }

    fn playing(frame: Duration) -> Self {
        let mut game = Self::new(frame);
        assert_eq!(game.press(&[Key::Enter, Key::Enter]), FlowState::Play);
        game
    }

    fn wait(&mut self, milliseconds: u64) -> FlowState {
        frames(ms(milliseconds), self.frame).for_each(|dt| self.stage.tick(dt, &mut ()).unwrap());
        self.stage.state(self.flow).unwrap()
    }

    fn press(&mut self, keys: &[Key]) -> FlowState {
        keys.iter().for_each(|&key| self.stage.send(self.flow, FlowEvent::Key(key)));
        self.wait(0)
    }

    fn steer(&mut self, way: [f32; 2]) {
        let (moth, _) = self.stage.iter::<Walker>().next().unwrap();
        self.stage.send(moth, WalkerEvent::Steer(way.into()));
    }

    fn data(&self) -> &Flow {
        self.stage.data(self.flow).unwrap()
    }

    fn bodies(&self, name: &str) -> Vec<Body> {
        self.stage.find(name).filter_map(|id| self.stage.body(id)).collect()
    }

    /// Puts each spark on the moth.
    fn clear_level(&mut self) -> FlowState {
        let moth = self.bodies("moth")[0].position;
        for spark in self.stage.find("spark").collect::<Vec<_>>() {
            self.stage.set_param(spark, "x", moth.x);
            self.stage.set_param(spark, "y", moth.y);
        }
        self.wait(500)
    }
}

#[test]
fn the_intro_ends_by_itself_or_on_any_key() {
    let mut game = Game::new(FRAME);
    assert_eq!([game.wait(2999), game.wait(1)], [FlowState::Intro, FlowState::Menu]);
    assert_eq!(Game::new(FRAME).press(&[P]), FlowState::Menu);
}

#[test]
fn one_key_means_something_else_in_each_state() {
    use FlowState::{Credits, Inventory, Menu, Pause, Play};
    let mut game = Game::new(FRAME);
    let keys =
        [Key::Space, Key::Space, Key::Space, Key::Enter, Key::Enter, Key::Space, Key::Space, P, Key::Enter];
    assert_eq!(
        keys.map(|key| game.press(&[key])),
        [Menu, Credits, Menu, Play, Play, Inventory, Play, Pause, Menu]
    );
}

#[test]
fn each_state_cleans_up_what_it_set_up() {
    let mut game = Game::playing(FRAME);
    let counts = |game: &Game| ["page", "moth", "spark"].map(|name| game.stage.find(name).count());
    assert_eq!(counts(&game), [0, 1, 3]);
    game.press(&[Key::Space, P]);
    assert_eq!(counts(&game), [1, 1, 3]);
    game.press(&[Key::Enter]);
    assert_eq!(counts(&game), [1, 0, 0]);
}

#[test]
fn a_pause_freezes_the_world_while_its_menu_moves() {
    let [mut paused, mut unbroken] = [(); 2].map(|()| Game::playing(FRAME));
    let world = |game: &Game| [game.bodies("moth"), game.bodies("spark")];
    for game in [&mut paused, &mut unbroken] {
        game.steer([-1.0, 0.0]);
        game.wait(300);
    }
    paused.press(&[P]);
    let page = paused.bodies("page");
    paused.wait(700);
    assert_eq!(world(&paused), world(&unbroken));
    assert_ne!(paused.bodies("page"), page);

    paused.press(&[P]);
    paused.wait(200);
    unbroken.wait(200);
    assert_eq!(world(&paused), world(&unbroken));
    assert!((paused.bodies("moth")[0].position.x - (320.0 - 220.0 * 0.5)).abs() < 0.01);
}

#[test]
fn history_resumes_where_the_pause_began_but_a_new_game_starts_in_play() {
    let mut game = Game::playing(FRAME);
    assert_eq!(game.press(&[P, P]), FlowState::Play);
    assert_eq!(game.press(&[Key::Space, P, P]), FlowState::Inventory);
    assert_eq!(game.press(&[P, Key::Enter, Key::Enter]), FlowState::Play);
}

#[test]
fn the_score_passes_from_level_to_level_and_on_to_the_credits() {
    let mut game = Game::playing(FRAME);
    game.clear_level();
    assert_eq!((game.data().level, game.data().score, game.stage.iter::<Spark>().count()), (2, 30, 4));
    // The jar holds three sparks, so only the first trade is made.
    game.press(&[Key::Space, Key::Enter, Key::Enter, Key::Space]);
    game.clear_level();
    assert_eq!(game.clear_level(), FlowState::Credits);
    assert_eq!(game.data().score, (3 + 4 + 5) * 10 + 50);
    game.press(&[Key::Enter, Key::Enter]);
    assert_eq!((game.data().level, game.data().score), (1, 0));
}

#[test]
fn the_moth_slides_along_an_edge_into_the_corner() {
    let mut game = Game::playing(FRAME);
    game.steer([1.0, -1.0]);
    game.wait(3000);
    assert!(game.bodies("moth")[0].position.distance([616.0, 60.0].into()) < 0.02);
}

#[test]
fn the_frame_rate_changes_neither_the_score_nor_the_time_in_each_state() {
    let (score, times, _) = same_at(PLAYABLE_RATES, |frame| {
        let mut game = Game::new(frame);
        game.wait(3500);
        game.press(&[Key::Enter]);
        game.clear_level();
        game.steer([-1.0, 0.0]);
        game.press(&[P]);
        game.wait(1234);
        game.press(&[P]);
        game.wait(400);
        let flow = game.data();
        (flow.score, [flow.browsing, flow.playing, flow.resting], game.bodies("moth"))
    });
    assert_eq!((score, times), (30, [3500, 900, 1234].map(ms)));
}

#[test]
fn a_save_made_during_a_pause_has_the_same_future() {
    let mut original = Game::playing(FRAME);
    original.clear_level();
    original.steer([-1.0, -1.0]);
    original.wait(150);
    original.press(&[Key::Space, P]);
    original.wait(130);

    let json = serde_json::to_string(&original.stage.save::<Machines>().unwrap()).unwrap();
    let stage = Stage::load(serde_json::from_str::<Save<Machines>>(&json).unwrap()).unwrap();
    let mut loaded = Game { stage, ..original };
    let [expected, found] = [&mut original, &mut loaded].map(|game| {
        game.wait(100);
        let page = game.bodies("page");
        assert_eq!([game.press(&[P]), game.press(&[Key::Space])], [FlowState::Inventory, FlowState::Play]);
        game.clear_level();
        assert_eq!((game.data().level, game.data().score), (3, 70));
        (page, game.bodies("moth"), game.bodies("spark"), game.data().resting)
    });
    assert_eq!(found, expected);
}
