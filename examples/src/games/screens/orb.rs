use super::{Arrows, SaveSlot, banner, top_bar};
use crate::exhibit::palette::{CORAL, CREAM, GOLD, MINT, SLATE, faded};
use crate::exhibit::{Align, Entry, Exhibit, Key, Media, Painter, Status};
use crate::games::orb::{Duel, OrbState, PILLARS};
use kareta::{Faults, Vec2, inspect::Inspection, vec2};
use std::time::Duration;

pub static ENTRY: Entry = Entry {
    name: "orb",
    title: "Laser orb",
    hint: "Walk with the arrow keys: dodge, or hide behind a pillar. Save with S in mid-attack, and load with L.",
    source: include_str!("../orb.rs"),
    art: include_str!("../../../art/orb.svg"),
    open: |media| {
        Box::new(Screen {
            duel: Duel::new(START),
            media,
            arrows: Arrows::default(),
            slot: SaveSlot::default(),
        })
    },
};

/// Behind a pillar.
const START: Vec2 = vec2(110.0, 200.0);

struct Screen {
    duel: Duel,
    media: Media,
    arrows: Arrows,
    slot: SaveSlot,
}

impl Exhibit for Screen {
    crate::reloads!(duel.orb);

    fn key(&mut self, key: Key, down: bool) {
        match (key, down) {
            (Key::Char('s'), true) => self.slot.save(|| Ok(serde_json::to_string(&self.duel)?)),
            (Key::Char('l'), true) => self.slot.load(|json| {
                self.duel = serde_json::from_str(json)?;
                Ok(())
            }),
            (Key::Enter, true) if self.duel.player.health == 0 => self.duel = Duel::new(START),
            _ => {}
        }
        self.arrows.note(key, down);
        self.duel.steer(self.arrows.way());
    }

    fn tick(&mut self, dt: Duration) -> Result<(), Faults> {
        self.slot.tick(dt);
        self.duel.tick(dt, &self.media)
    }

    fn draw(&self, painter: &mut dyn Painter) {
        let Duel { orb, player } = &self.duel;
        painter.picture("orb_hall", 0, Vec2::ZERO);
        for pillar in PILLARS {
            painter.picture("pillar", 0, pillar - 36.0);
        }
        if player.health > 0 {
            painter.picture("intruder", 0, self.duel.player_position() - 18.0);
        }
        let (eye, target) = (orb.body().position, orb.data().target);
        match orb.state() {
            OrbState::Idle | OrbState::Cooling => {}
            OrbState::Aiming => {
                painter.line(eye, target, 1.5, faded(GOLD, 0.7));
                painter.picture("orb_mark", 0, target - 28.0);
            }
            OrbState::Firing => {
                for (width, colour) in [(16.0, faded(CORAL, 0.25)), (8.0, CORAL), (3.0, CREAM)] {
                    painter.line(eye, target, width, colour);
                }
                painter.picture("orb_mark", 1, target - 28.0);
            }
        }
        orb.draw(painter);

        top_bar(painter);
        painter.rect(vec2(14.0, 12.0), vec2(150.0, 12.0), 3.0, SLATE);
        if player.health == 0 {
            banner(painter, "Toasted", CORAL, "Enter tries again");
        } else {
            let colour = if player.health > 30 { MINT } else { CORAL };
            painter.rect(vec2(14.0, 12.0), vec2(1.5 * player.health as f32, 12.0), 3.0, colour);
        }
        painter.text(&format!("Health {}", player.health), vec2(174.0, 18.0), 16.0, Align::Left, CREAM);
        self.slot.draw(painter);
    }

    fn states(&self) -> Vec<Status> {
        vec![Status::of(&self.duel.orb)]
    }

    fn inspections(&self) -> Vec<Inspection<'_>> {
        vec![self.duel.orb.inspect()]
    }
}
