use super::{Arrows, banner, top_bar};
use crate::exhibit::palette::{CORAL, CREAM, GOLD, MINT, MIST};
use crate::exhibit::{Align, AnyStage, Entry, Exhibit, Key, Media, Painter, Status};
use crate::games::breakout::{Ball, Breakout, BreakoutEvent, BreakoutState, Brick};
use crate::games::walker::{Walker, WalkerEvent};
use kareta::{Faults, Handle, Stage, Vec2, vec2};
use std::time::Duration;

pub static ENTRY: Entry = Entry {
    name: "breakout",
    title: "Breakout",
    hint: "Space starts and serves; Left and Right move the paddle. Its ends send the ball off at an angle.",
    source: include_str!("../breakout.rs"),
    art: include_str!("../../../art/breakout.svg"),
    open: |media| {
        let mut stage = Stage::new();
        let game = stage.spawn(Breakout::default()).name("game").id();
        Box::new(Screen { stage, game, media, arrows: Arrows::default() })
    },
};

struct Screen {
    stage: Stage<Media>,
    game: Handle<Breakout>,
    media: Media,
    arrows: Arrows,
}

impl Exhibit for Screen {
    crate::reloads!(stage);

    fn key(&mut self, key: Key, down: bool) {
        if down && matches!(key, Key::Space | Key::Enter) {
            self.stage.send(self.game, BreakoutEvent::Launch);
        }
        self.arrows.note(key, down);
        let paddle = self.stage.iter::<Walker>().next().map(|(paddle, _)| paddle);
        if let Some(paddle) = paddle {
            self.stage.send(paddle, WalkerEvent::Steer(self.arrows.way()));
        }
    }

    fn tick(&mut self, dt: Duration) -> Result<(), Faults> {
        self.stage.tick(dt, &mut self.media)
    }

    fn draw(&self, painter: &mut dyn Painter) {
        painter.picture("court", 0, Vec2::ZERO);
        self.stage.draw(painter);
        top_bar(painter);
        let Some(game) = self.stage.data(self.game) else { return };
        painter.text(&format!("Score {}", game.score), vec2(14.0, 18.0), 16.0, Align::Left, CREAM);
        for life in 0..game.lives {
            painter.picture("ball", 0, vec2(608.0 - 22.0 * life as f32, 8.0));
        }
        let (heading, colour, help) = match self.stage.state(self.game) {
            Some(BreakoutState::Title) => ("Breakout", GOLD, "Space starts"),
            Some(BreakoutState::Won) => ("You win!", MINT, "Space plays again"),
            Some(BreakoutState::Lost) => ("Game over", CORAL, "Space plays again"),
            Some(BreakoutState::Serving) => {
                return painter.text("Space serves", vec2(320.0, 270.0), 16.0, Align::Centre, MIST);
            }
            _ => return,
        };
        for (n, frame) in (0..7u8).zip((0..5).cycle()) {
            for y in [104.0, 276.0] {
                painter.picture("brick", frame, vec2(124.0 + 56.0 * f32::from(n), y));
            }
        }
        banner(painter, heading, colour, help);
    }

    fn states(&self) -> Vec<Status> {
        let lists = [Status::all::<Breakout, _>, Status::all::<Brick, _>, Status::all::<Ball, _>];
        lists.iter().flat_map(|list| list(&self.stage)).collect()
    }

    fn stage(&self) -> Option<&dyn AnyStage> {
        Some(&self.stage)
    }
}
