use crate::exhibit::{AnyStage, Entry, Exhibit, Media, Painter, Status};
use crate::games::meadow::{Bat, Camera, Flock, Hero, Menu, Rock, build};
use kareta::{Affine2, Faults, ObjectId, Pointer, Stage};
use std::time::Duration;

pub static ENTRY: Entry = Entry {
    name: "meadow",
    title: "Camera and menu",
    hint: "Click to walk. Click the rock to fetch it, then flick it at a bat. The buttons slow the bats and pause.",
    source: include_str!("../meadow.rs"),
    art: include_str!("../../../art/meadow.svg"),
    open: |media| {
        let mut stage = Stage::new();
        Box::new(Screen { camera: build(&mut stage), stage, media })
    },
};

struct Screen {
    stage: Stage<Media>,
    camera: ObjectId,
    media: Media,
}

impl Exhibit for Screen {
    crate::reloads!(stage);

    fn pointer(&mut self, input: Pointer) {
        self.stage.pointer(input);
    }

    fn tick(&mut self, dt: Duration) -> Result<(), Faults> {
        self.stage.tick(dt, &mut self.media)
    }

    fn draw(&self, painter: &mut dyn Painter) {
        self.stage.draw(painter);
    }

    fn camera(&self) -> Option<Affine2> {
        self.stage.transform(self.camera)
    }

    fn states(&self) -> Vec<Status> {
        let lists = [
            Status::all::<Rock, _>,
            Status::all::<Camera, _>,
            Status::all::<Menu, _>,
            Status::all::<Flock, _>,
            Status::all::<Bat, _>,
            Status::all::<Hero, _>,
        ];
        lists.iter().flat_map(|list| list(&self.stage)).collect()
    }

    fn stage(&self) -> Option<&dyn AnyStage> {
        Some(&self.stage)
    }
}
