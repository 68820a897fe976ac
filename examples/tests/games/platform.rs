use crate::{ANY_RATE, FRAME, frames, ms, same_at};
use kareta::{Canvas, Handle, Machine, Sprite, Stage, Vec2, vec2};
use kareta_examples::exhibit::Media;
use kareta_examples::games::platform::*;
use std::time::Duration;

struct Game {
    stage: Stage<World>,
    world: World,
    frame: Duration,
}

impl Game {
    /// Outside a map all is solid, so a small one needs no walls.
    fn new(level: &[&str], frame: Duration) -> Self {
        let world = World::new(level, Media::headless(include_str!("../../art/platform.svg")));
        Self { stage: build(&world), world, frame }
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        frames(ms(milliseconds), self.frame).for_each(|dt| self.stage.tick(dt, &mut self.world).unwrap());
        self
    }

    fn the<M: Machine>(&self) -> Handle<M> {
        self.stage.iter::<M>().next().unwrap().0
    }

    fn send<M: Machine>(&mut self, event: M::Event) -> &mut Self {
        self.stage.send(self.the::<M>(), event);
        self.wait(0)
    }

    fn run(&mut self, way: f32, milliseconds: u64) -> &mut Self {
        self.send::<Hero>(HeroEvent::Run(way)).wait(milliseconds).send::<Hero>(HeroEvent::Run(0.0))
    }

    fn position<M: Machine>(&self) -> Vec2 {
        self.stage.body(self.the::<M>()).unwrap().position
    }

    fn state<M: Machine>(&self) -> M::State {
        self.stage.state(self.the::<M>()).unwrap()
    }

    fn drawn(&self) -> Vec<(String, u32)> {
        struct List(Vec<(String, u32)>);
        impl Canvas for List {
            fn draw(&mut self, sprite: &Sprite<'_>) {
                self.0.push((sprite.res.to_owned(), sprite.frame));
            }
        }
        let mut list = List(Vec::new());
        self.stage.draw(&mut list);
        list.0
    }
}

#[test]
fn the_beetle_turns_at_solid_tiles() {
    let mut game = Game::new(&["#.p..#."], FRAME);
    assert_eq!(
        [1000, 250, 1500, 250, 500].map(|time| game.wait(time).position::<Beetle>().x),
        [144.0, 144.0, 48.0, 48.0, 80.0]
    );
}

#[test]
fn the_spider_drops_at_twice_the_speed_that_it_climbs() {
    let mut game = Game::new(&["s", ".", ".", ".", ".", "#", "."], FRAME);
    assert_eq!(
        [500, 500, 1000, 1000].map(|time| game.wait(time).position::<Spider>().y),
        [80.0, 144.0, 80.0, 16.0]
    );
}

#[test]
fn the_drip_forms_again_under_the_ceiling_above_it() {
    let mut game = Game::new(&[".", "#", ".", "d", ".", "#"], FRAME);
    // At 800 px/s², a fall of 64 px takes 400 ms.
    let moments = [1199, 401, 200].map(|time| (game.wait(time).state::<Drip>(), game.position::<Drip>().y));
    assert_eq!(
        moments,
        [(DripState::Forming, 80.0), (DripState::Splashing, 144.0), (DripState::Forming, 80.0)]
    );
}

#[test]
fn the_bat_changes_picture_with_its_direction() {
    let mut game = Game::new(&["b..#"], FRAME);
    let moments =
        [400, 1000, 1000].map(|time| (game.wait(time).drawn().remove(0).0, game.position::<Bat>().x));
    assert_eq!(moments, ["bat_right", "bat_left", "bat_right"].map(|picture| (picture.to_owned(), 48.0)));
}

#[test]
fn a_mover_with_no_room_stays_put_without_a_fault() {
    let mut game = Game::new(&["p#s#d#b"], FRAME);
    game.wait(5000);
    assert_eq!([game.position::<Beetle>(), game.position::<Bat>()], [vec2(16.0, 16.0), vec2(208.0, 16.0)]);
}

#[test]
fn the_lever_looses_the_arrow_which_stops_switches_off_and_opens_the_gate() {
    let mut game = Game::new(&[">.............#", "L@G............"], FRAME);
    let gate = vec2(80.0, 48.0);
    assert_eq!(game.wait(500).state::<Arrow>(), ArrowState::Nocked);
    game.send::<Hero>(HeroEvent::Use).wait(999);
    assert!(game.world.is_solid(gate));
    assert_eq!((game.wait(1).state::<Arrow>(), game.position::<Arrow>().x), (ArrowState::Stuck, 432.0));
    assert!(!game.world.is_solid(gate));

    game.run(1.0, 2600).send::<Hero>(HeroEvent::Jump).wait(1000);
    assert_eq!(game.world.lives, 3, "a stuck arrow is harmless");
}

#[test]
fn the_chest_asks_for_an_item_and_takes_only_the_key() {
    let mut game = Game::new(&["@akC"], FRAME);
    assert_eq!(game.send::<Hero>(HeroEvent::Use).state::<Action>(), ActionState::Ready, "it is out of reach");
    game.run(1.0, 1000).send::<Hero>(HeroEvent::Use);
    assert_eq!(
        (game.state::<Action>(), &game.world.inventory[..]),
        (ActionState::Asking, &[Item::Apple, Item::Key][..])
    );
    game.send::<Action>(ActionEvent::Offer(Item::Apple));
    assert_eq!((game.state::<Action>(), game.world.message), (ActionState::Ready, "That does not fit."));
    game.send::<Hero>(HeroEvent::Use).send::<Action>(ActionEvent::Offer(Item::Key));
    game.send::<Hero>(HeroEvent::Use);
    assert_eq!((game.state::<Action>(), game.world.coins), (ActionState::Used, 50));
    assert_eq!(game.world.inventory, [Item::Apple]);
}

#[test]
fn coins_and_lives_count_once_at_any_frame_rate() {
    let outcome = same_at(ANY_RATE, |frame| {
        let mut game = Game::new(&["@oho."], frame);
        game.run(1.0, 1000).run(-1.0, 1000);
        (game.world.coins, game.world.lives, game.stage.iter::<Pickup>().count())
    });
    assert_eq!(outcome, (2, 4, 0));
}

#[test]
fn a_hazard_takes_one_life_for_each_contact_until_none_is_left() {
    let outcomes = same_at(ANY_RATE, |frame| {
        let mut game = Game::new(&["@.^."], frame);
        [(); 4].map(|()| (game.run(1.0, 500).wait(1000).world.lives, game.state::<Hero>()))
    });
    let (back, out) = (HeroState::Exploring, HeroState::Hurt);
    assert_eq!(outcomes, [(2, back), (1, back), (0, out), (0, out)]);
}

#[test]
fn torches_loop_from_their_own_start_frames() {
    let mut game = Game::new(&["ttt"], FRAME);
    let shown =
        [0, 240, 240].map(|time| game.wait(time).drawn().iter().map(|torch| torch.1).collect::<Vec<_>>());
    assert_eq!(shown, [[0, 1, 2], [2, 3, 0], [0, 1, 2]]);
}

#[test]
fn layers_decide_the_order_of_drawing() {
    let drawn = Game::new(&["v@.ot"], FRAME).wait(0).drawn();
    assert!(drawn.iter().map(|sprite| &sprite.0).eq(["torch", "cave_coin", "hero", "vine"]));
}

#[test]
fn the_hero_jumps_two_tiles_but_not_three() {
    for (level, height) in [(["..", "..", "..", ".#", "@#"], 2.0), (["..", "..", ".#", ".#", "@#"], 0.0)] {
        let mut game = Game::new(&level, FRAME);
        let floor = game.wait(500).position::<Hero>().y;
        game.send::<Hero>(HeroEvent::Jump).run(1.0, 1500);
        assert!((floor - game.position::<Hero>().y - height * TILE).abs() < 0.1);
    }
}

#[test]
fn every_body_in_the_level_is_the_same_at_any_frame_rate() {
    same_at(ANY_RATE, |frame| {
        let mut game = Game::new(&LEVEL, frame);
        game.stage.signal("arrow", "Loose");
        game.wait(300).send::<Hero>(HeroEvent::Jump).run(1.0, 130).wait(20_000);
        game.stage.bodies().collect::<Vec<_>>()
    });
}

#[test]
fn the_level_can_be_finished_unhurt() {
    // Each step lasts 200 ms: `<` and `>` run, `[` and `]` jump that way, and `E` uses.
    let route = ">>]>>>>>>>>>>]>>>><<<<<<[<.<<[.<]>[<<<<<<<<E>>>>>>>]>>>>].>>>>E";
    let (lives, message) = same_at(ANY_RATE, |frame| {
        let mut game = Game::new(&LEVEL, frame);
        for step in route.chars() {
            if "[]".contains(step) {
                game.send::<Hero>(HeroEvent::Jump);
            }
            match step {
                '<' | '[' => game.run(-1.0, 200),
                '>' | ']' => game.run(1.0, 200),
                'E' => game.send::<Hero>(HeroEvent::Use),
                _ => game.wait(200),
            };
        }
        let (chest, _) = game.stage.iter::<Action>().last().unwrap();
        game.stage.send(chest, ActionEvent::Offer(game.world.inventory[1]));
        (game.wait(0).world.lives, game.world.message)
    });
    assert_eq!((lives, message), (4, "The key turns. Fifty coins!"));
}
