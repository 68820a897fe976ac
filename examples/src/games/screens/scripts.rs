use super::top_bar;
use crate::exhibit::palette::{CREAM, GOLD, HAZE, MIST, NIGHT, SLATE, faded};
use crate::exhibit::{Align, AnyStage, Entry, Exhibit, Key, Media, Painter, SIZE, Status};
use crate::games::scripts::{Lantern, Rule, Script, ScriptState, VERBS, yard};
use kareta::{Faults, Pointer, Stage, Vec2, vec2};
use std::time::Duration;

pub static ENTRY: Entry = Entry {
    name: "scripts",
    title: "Scripts",
    hint: "Choose a verb, then click on things. Space goes on; M switches between one script at a time and several.",
    source: include_str!("../scripts.rs"),
    art: include_str!("../../../art/scripts.svg"),
    open: |media| Box::new(Screen { stage: yard(), media, verb: VERBS[0] }),
};

const BUTTON: Vec2 = vec2(84.0, 30.0);

struct Screen {
    stage: Stage<Media>,
    media: Media,
    verb: &'static str,
}

/// Each verb, with the centre of its button.
fn buttons() -> impl Iterator<Item = (&'static str, Vec2)> {
    VERBS.into_iter().zip([226.0, 320.0, 414.0].map(|x| vec2(x, 374.0)))
}

impl Exhibit for Screen {
    crate::reloads!(stage);

    fn key(&mut self, key: Key, down: bool) {
        match (key, down) {
            (Key::Space | Key::Enter, true) => self.stage.signal("script", "Key"),
            (Key::Char('m'), true) => self.stage.signal("rule", "Switch"),
            _ => {}
        }
    }

    fn pointer(&mut self, input: Pointer) {
        let Pointer::Down(at) = input else { return };
        if let Some((verb, _)) = buttons().find(|&(_, centre)| (at - centre).abs().cmple(BUTTON / 2.0).all())
        {
            self.verb = verb;
        } else if let Some(object) = self.stage.pick(at) {
            self.stage.signal(object, self.verb);
        }
    }

    fn tick(&mut self, dt: Duration) -> Result<(), Faults> {
        self.stage.tick(dt, &mut self.media)
    }

    fn draw(&self, painter: &mut dyn Painter) {
        painter.picture("yard", 0, Vec2::ZERO);
        self.stage.draw(painter);
        for (handle, script) in self.stage.iter::<Script>() {
            let (Some(body), Some(speaker)) = (self.stage.body(handle), self.stage.sprite(script.speaker))
            else {
                continue;
            };
            let head = speaker.transform.transform_point2(vec2(speaker.size.x / 2.0, 0.0));
            match (self.stage.state(handle), script.lines.first()) {
                (Some(ScriptState::Queued), _) => bubble(painter, "...", head, MIST),
                (Some(ScriptState::AwaitingKey), Some(line)) => {
                    bubble(painter, &format!("{}  [Space]", line.text), head, faded(CREAM, body.alpha));
                }
                (_, Some(line)) => bubble(painter, line.text, head, faded(CREAM, body.alpha)),
                (_, None) => {}
            }
        }
        for (verb, centre) in buttons() {
            let (face, ink) = if verb == self.verb { (GOLD, NIGHT) } else { (SLATE, CREAM) };
            painter.rect(centre - BUTTON / 2.0, BUTTON, 8.0, face);
            painter.text(verb, centre, 16.0, Align::Centre, ink);
        }
        top_bar(painter);
        let rule = self.stage.find("rule").find_map(|rule| self.stage.state_name(rule)).unwrap_or_default();
        painter.text(
            &format!("Scripts run {}", rule.replace('_', " ")),
            vec2(14.0, 18.0),
            16.0,
            Align::Left,
            CREAM,
        );
        painter.text("M switches", vec2(SIZE.x - 14.0, 18.0), 14.0, Align::Right, MIST);
    }

    fn states(&self) -> Vec<Status> {
        let lists = [Status::all::<Script, _>, Status::all::<Rule, _>, Status::all::<Lantern, _>];
        lists.iter().flat_map(|list| list(&self.stage)).collect()
    }

    fn stage(&self) -> Option<&dyn AnyStage> {
        Some(&self.stage)
    }
}

fn bubble(painter: &mut dyn Painter, text: &str, head: Vec2, colour: u32) {
    let (size, centre) = (vec2(text.len() as f32 * 7.0 + 22.0, 28.0), head - vec2(0.0, 26.0));
    painter.line(head, centre, 2.0, HAZE);
    painter.rect(centre - size / 2.0, size, 10.0, colour);
    painter.text(text, centre, 14.0, Align::Centre, NIGHT);
}
