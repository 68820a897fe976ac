//! Each scene, played with no window.

mod explored;
mod pointer;
mod sequences;
mod tour;

use kareta::{Audio, Body, Host, ObjectId, Picture, Pointer, Sound, Stage};
use kareta_examples::exhibit::Media;
use kareta_examples::scenes::{ART, SetUp};
use std::{cell::RefCell, rc::Rc, time::Duration};

struct Ear {
    pictures: Media,
    sounds: Vec<String>,
}

impl Host for Ear {
    fn picture(&self, res: &str) -> Option<Picture> {
        Some(self.pictures.picture(res).unwrap_or_else(|| panic!("the sheet has no \"{res}\"")))
    }

    fn audio(&mut self) -> Option<&mut dyn Audio> {
        Some(self)
    }
}

impl Audio for Ear {
    fn play(&mut self, sound: &Sound<'_>) {
        self.sounds.push(sound.name.to_owned());
    }
}

struct Play {
    stage: Stage<Media>,
    ear: Rc<RefCell<Ear>>,
}

impl Play {
    fn new(set_up: SetUp) -> Self {
        let ear = Rc::new(RefCell::new(Ear { pictures: Media::headless(ART), sounds: Vec::new() }));
        let mut play = Self { stage: Stage::new(), ear };
        set_up(&mut play.stage);
        play.tick(0);
        play.stage.check().unwrap();
        play
    }

    fn tick(&mut self, millis: u64) {
        self.stage.tick(Duration::from_millis(millis), &mut Media::new(self.ear.clone())).unwrap();
    }

    /// Passes time in ticks of 10 ms.
    fn run(&mut self, millis: u64) {
        (0..millis / 10).for_each(|_| self.tick(10));
        self.tick(millis % 10);
    }

    fn pointer(&mut self, input: Pointer) {
        self.stage.pointer(input);
        self.tick(0);
    }

    fn click(&mut self, name: &str) {
        kareta_examples::tour::click(&mut self.stage, name);
        self.tick(0);
    }

    fn id(&self, name: &str) -> ObjectId {
        self.stage.find(name).next().unwrap()
    }

    fn state(&self, name: &str) -> &str {
        self.stage.state_name(self.id(name)).unwrap()
    }

    fn body(&self, name: &str) -> Body {
        self.stage.body(self.id(name)).unwrap()
    }

    fn at(&self, name: &str) -> [f32; 2] {
        self.body(name).position.into()
    }

    fn frame(&self, name: &str) -> u32 {
        self.stage.sprite(self.id(name)).unwrap().frame
    }

    fn sounds(&self) -> Vec<String> {
        self.ear.borrow().sounds.clone()
    }
}
