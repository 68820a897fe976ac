use super::{Arrows, banner};
use crate::exhibit::palette::{CORAL, CREAM, GOLD, MIST, NIGHT, faded};
use crate::exhibit::{Align, AnyStage, Entry, Exhibit, Key, Media, Painter, Status};
use crate::games::platform::{Action, ActionEvent, ActionState, Arrow, Bat, Drip, Hero, HeroEvent};
use crate::games::platform::{LEVEL, Prize, Spider, TILE, World, build};
use kareta::{Faults, Handle, Stage, Vec2, vec2};
use std::time::Duration;

pub static ENTRY: Entry = Entry {
    name: "platform",
    title: "Platform objects",
    hint: "Left and Right run, Up or Space jumps, Enter uses. Pull the lever, and bring the key to the chest.",
    source: include_str!("../platform/mod.rs"),
    art: include_str!("../../../art/platform.svg"),
    open: |media| Box::new(Screen::new(media)),
};

struct Screen {
    stage: Stage<World>,
    world: World,
    hero: Handle<Hero>,
    media: Media,
    arrows: Arrows,
}

impl Screen {
    fn new(media: Media) -> Self {
        let world = World::new(&LEVEL, media.clone());
        let stage = build(&world);
        let (hero, _) = stage.iter::<Hero>().next().expect("the level has a hero");
        Self { stage, world, hero, media, arrows: Arrows::default() }
    }

    fn asker(&self) -> Option<Handle<Action>> {
        let mut actions = self.stage.iter::<Action>().map(|(action, _)| action);
        actions.find(|&action| self.stage.is_in(action, ActionState::Asking))
    }

    fn offer(&mut self, digit: char) {
        let item =
            digit.to_digit(10).and_then(|slot| self.world.inventory.get(slot.checked_sub(1)? as usize));
        if let (Some(asker), Some(&item)) = (self.asker(), item) {
            self.stage.send(asker, ActionEvent::Offer(item));
        }
    }

    fn draw_belongings(&self, painter: &mut dyn Painter) {
        painter.rect(vec2(0.0, 352.0), vec2(640.0, 48.0), 0.0, NIGHT);
        for (picture, count, x) in [("heart", self.world.lives, 8.0), ("cave_coin", self.world.coins, 68.0)] {
            painter.picture(picture, 0, vec2(x, 360.0));
            painter.text(&count.to_string(), vec2(x + 32.0, 376.0), 17.0, Align::Left, CREAM);
        }
        let colour = if self.asker().is_some() { GOLD } else { MIST };
        for (slot, &item) in self.world.inventory.iter().enumerate() {
            let x = 146.0 + 56.0 * slot as f32;
            painter.rect(vec2(x, 360.0), vec2(50.0, 32.0), 6.0, faded(colour, 0.2));
            painter.text(&(slot + 1).to_string(), vec2(x + 6.0, 376.0), 14.0, Align::Left, colour);
            painter.picture(Prize::Item(item).picture(), 0, vec2(x + 16.0, 360.0));
        }
        painter.text(self.world.message, vec2(628.0, 376.0), 15.0, Align::Right, GOLD);
    }
}

impl Exhibit for Screen {
    crate::reloads!(stage);

    fn key(&mut self, key: Key, down: bool) {
        match (key, down) {
            (Key::Enter, true) if self.world.lives == 0 => *self = Self::new(self.media.clone()),
            (Key::Enter, true) => self.stage.send(self.hero, HeroEvent::Use),
            (Key::Up | Key::Space, true) => self.stage.send(self.hero, HeroEvent::Jump),
            (Key::Char(digit), true) => self.offer(digit),
            _ => {}
        }
        self.arrows.note(key, down);
        self.stage.send(self.hero, HeroEvent::Run(self.arrows.way().x));
    }

    fn tick(&mut self, dt: Duration) -> Result<(), Faults> {
        self.stage.tick(dt, &mut self.world)
    }

    fn draw(&self, painter: &mut dyn Painter) {
        painter.picture("cave", 0, Vec2::ZERO);
        for (centre, tile) in self.world.tiles() {
            let is_mossy = !self.world.is_solid(centre - vec2(0.0, TILE));
            match tile {
                '#' => painter.picture("rock", is_mossy.into(), centre - TILE / 2.0),
                'G' => painter.picture("gate", 0, centre - TILE / 2.0),
                _ => {}
            }
        }
        for spider in self.stage.iter::<Spider>().filter_map(|(spider, _)| self.stage.body(spider)) {
            painter.line(vec2(spider.position.x, TILE), spider.position, 1.0, faded(MIST, 0.6));
        }
        self.stage.draw(painter);
        self.draw_belongings(painter);
        if self.world.lives == 0 {
            banner(painter, "Game over", CORAL, "Enter tries again");
        }
    }

    fn states(&self) -> Vec<Status> {
        let lists = [
            Status::all::<Drip, _>,
            Status::all::<Bat, _>,
            Status::all::<Arrow, _>,
            Status::all::<Action, _>,
        ];
        lists.iter().flat_map(|list| list(&self.stage)).collect()
    }

    fn stage(&self) -> Option<&dyn AnyStage> {
        Some(&self.stage)
    }
}
