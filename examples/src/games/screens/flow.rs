use super::{Arrows, SaveSlot, top_bar};
use crate::exhibit::palette::{CREAM, GOLD, MIST, faded};
use crate::exhibit::{Align, AnyStage, Entry, Exhibit, Key, Media, Painter, Status};
use crate::games::flow::{Flow, FlowEvent, FlowState, LEVELS, Machines, Page, Spark};
use crate::games::walker::{Walker, WalkerEvent};
use kareta::{Faults, Handle, Save, Stage, Vec2, vec2};
use std::time::Duration;

pub static ENTRY: Entry = Entry {
    name: "flow",
    title: "Game flow",
    hint: "Catch sparks with the arrow keys. Space opens the inventory. P pauses, and returns to where you were.",
    source: include_str!("../flow.rs"),
    art: include_str!("../../../art/flow.svg"),
    open: |media| {
        let mut stage = Stage::new();
        let flow = stage.spawn(Flow::default()).name("flow").id();
        Box::new(Screen { stage, flow, media, arrows: Arrows::default(), slot: SaveSlot::default() })
    },
};

struct Screen {
    stage: Stage<Media>,
    flow: Handle<Flow>,
    media: Media,
    arrows: Arrows,
    slot: SaveSlot,
}

impl Exhibit for Screen {
    crate::reloads!(stage);

    fn key(&mut self, key: Key, down: bool) {
        match (key, down) {
            (Key::Char('s'), true) => {
                self.slot.save(|| Ok(serde_json::to_string(&self.stage.save::<Machines>()?)?));
            }
            (Key::Char('l'), true) => self.slot.load(|json| {
                self.stage = Stage::load(serde_json::from_str::<Save<Machines>>(json)?)?;
                Ok(())
            }),
            (_, true) => self.stage.send(self.flow, FlowEvent::Key(key)),
            (_, false) => {}
        }
        self.arrows.note(key, down);
        let moth = self.stage.iter::<Walker>().next().map(|(moth, _)| moth);
        if let Some(moth) = moth {
            self.stage.send(moth, WalkerEvent::Steer(self.arrows.way()));
        }
    }

    fn tick(&mut self, dt: Duration) -> Result<(), Faults> {
        self.slot.tick(dt);
        self.stage.tick(dt, &mut self.media)
    }

    fn draw(&self, painter: &mut dyn Painter) {
        painter.picture("flow_meadow", 0, Vec2::ZERO);
        self.stage.draw(painter);
        top_bar(painter);
        self.slot.draw(painter);
        let (Some(flow), Some(state)) = (self.stage.data(self.flow), self.stage.state(self.flow)) else {
            return;
        };
        if self.stage.is_in(self.flow, FlowState::Game) {
            let status = format!("Level {} of {LEVELS}     Score {}", flow.level, flow.score);
            painter.text(&status, vec2(14.0, 18.0), 16.0, Align::Left, CREAM);
        }
        if let Some(page) = self.stage.find("page").find_map(|page| self.stage.body(page)) {
            let styles = [(-58.0, 34.0, GOLD), (-6.0, 17.0, CREAM), (22.0, 17.0, CREAM), (66.0, 14.0, MIST)];
            for (line, (y, size, colour)) in page_text(state, flow).iter().zip(styles) {
                painter.text(
                    line,
                    page.position + vec2(0.0, y),
                    size,
                    Align::Centre,
                    faded(colour, page.alpha),
                );
            }
        }
    }

    fn states(&self) -> Vec<Status> {
        let stage = &self.stage;
        [Status::all::<Flow, _>(stage), Status::all::<Page, _>(stage), Status::all::<Spark, _>(stage)]
            .concat()
    }

    fn stage(&self) -> Option<&dyn AnyStage> {
        Some(&self.stage)
    }
}

fn page_text(state: FlowState, flow: &Flow) -> [String; 4] {
    let [playing, resting, browsing] = [flow.playing, flow.resting, flow.browsing].map(|time| time.as_secs());
    let (score, sparks) = (format!("Score {}", flow.score), format!("Sparks in the jar: {}", flow.sparks));
    let times = format!("{playing} s playing, {resting} s resting, {browsing} s in menus");
    let lines: [&str; 4] = match state {
        FlowState::Intro => {
            ["Moth", "The lamps are out, and the meadow", "is full of sparks.", "Any key skips"]
        }
        FlowState::Menu => ["Menu", "Enter: new game", "Space: credits", "The arrow keys fly"],
        FlowState::Inventory => {
            ["Inventory", &sparks, "Enter: trade 3 for 50 points", "Space closes, P pauses"]
        }
        FlowState::Pause => [
            "Paused",
            "P or Space: resume",
            "Enter: quit to the menu",
            "The world is frozen; this page is not",
        ],
        _ => ["Thanks for playing", &score, &times, "Enter: menu"],
    };
    lines.map(String::from)
}
