//! Plays scenes from their scripts, with no window, and writes down what happens.

use crate::exhibit::{Entry, Media};
use crate::scenes::{ART, Cue, SetUp, ball, cart, lamp, laps, patrol, switch, traffic};
use kareta::{Faults, Host, ObjectId, Picture, Pointer, Stage, Transition};
use std::{cell::RefCell, fmt, rc::Rc, time::Duration};

/// One scene of the tour.
pub struct Stop {
    pub entry: &'static Entry,
    /// What to look for in its timeline.
    pub summary: &'static str,
    set_up: SetUp,
    script: &'static [(u64, Cue)],
}

macro_rules! stops {
    ($($scene:ident: $summary:literal,)*) => {
        [$(Stop { entry: &$scene::ENTRY, summary: $summary, set_up: $scene::set_up, script: $scene::SCRIPT }),*]
    };
}

pub static STOPS: [Stop; 7] = stops! {
    lamp: "It goes out 3 s after a click. A second click changes nothing.",
    switch: "The switch lights the lamp, which ignores clicks while the switch is off.",
    laps: "A star runs three laps of a square while it spins.",
    patrol: "Move, turn, move back, turn: one state, with `break` and starts.",
    cart: "It drives off to the right and returns from the left, with its wheels and smoke running.",
    ball: "It falls to y = 320, squashes, and rebounds to y = 140.",
    traffic: "A controller runs two lights, and a car waits for green.",
};

/// One line of a timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub at: Duration,
    pub who: String,
    pub what: String,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:7.3} s  {:<11} {}", self.at.as_secs_f64(), self.who, self.what)
    }
}

/// Keeps each transition, since only the stage knows its object's name.
struct Recorder {
    pictures: Media,
    heard: Vec<(Duration, ObjectId, String)>,
}

impl Host for Recorder {
    fn picture(&self, res: &str) -> Option<Picture> {
        self.pictures.picture(res)
    }

    fn transitioned(&mut self, &Transition { at, object, from, to, cause, .. }: &Transition<'_>) {
        let what = match from {
            None => format!("starts in {to}"),
            Some(from) if from == to => return,
            Some(from) => format!("{:<24} ({cause})", format!("{from} -> {to}")),
        };
        self.heard.push((at, object, what));
    }
}

impl Stop {
    /// Plays the scene in ticks of at most this length. Objects without a name are left out.
    pub fn timeline(&self, tick: Duration) -> Result<Vec<Line>, Faults> {
        let recorder = Rc::new(RefCell::new(Recorder { pictures: Media::headless(ART), heard: Vec::new() }));
        let (mut stage, mut media, mut lines) = (Stage::new(), Media::new(recorder.clone()), Vec::new());
        (self.set_up)(&mut stage);
        for &(millis, cue) in self.script {
            let at = Duration::from_millis(millis);
            while stage.now() < at {
                stage.tick(tick.min(at - stage.now()), &mut media)?;
            }
            for (at, id, what) in recorder.borrow_mut().heard.drain(..) {
                lines.extend(stage.name(id).map(|who| Line { at, who: who.to_owned(), what }));
            }
            match cue {
                Cue::Click(name) => {
                    click(&mut stage, name);
                    lines.push(Line { at, who: name.to_owned(), what: "is clicked".to_owned() });
                }
                Cue::Look(name) => {
                    lines.extend(stage.find(name).map(|id| Line {
                        at,
                        who: name.to_owned(),
                        what: look(&stage, id),
                    }));
                }
                Cue::End => break,
            }
        }
        Ok(lines)
    }
}

/// Presses and releases the pointer where an object is.
pub fn click(stage: &mut Stage<Media>, name: &str) {
    let body = stage.find(name).find_map(|id| stage.body(id)).expect("the scene has an object of this name");
    stage.pointer(Pointer::Down(body.position));
    stage.pointer(Pointer::Up(body.position));
}

fn look(stage: &Stage<Media>, id: ObjectId) -> String {
    let body = stage.body(id).expect("the object was just found");
    let state = stage.state_name(id).unwrap_or("a prop");
    let mut text = format!("is {state} at ({:.0}, {:.0})", body.position.x, body.position.y);
    if body.angle != 0.0 {
        text += &format!(", turned {:.0} degrees", body.angle);
    }
    if body.scale != kareta::Vec2::ONE {
        text += &format!(", scaled {:.1} by {:.1}", body.scale.x, body.scale.y);
    }
    text
}
