//! A game, and short ways to play and question it.

use kareta::{ObjectId, Pointer, Stage, Vec2};
use lamplight::{FILES, Key, art::Headless, content::Content, ui::Bag, ui::Speech};
use std::{sync::LazyLock, time::Duration};

/// The real rooms.
pub static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::read(FILES).unwrap());

/// 1,280 by 384 pixels, with the floor at 320. The hero starts at x = 176.
pub fn yard_map(marks: &[(usize, usize, &str)]) -> String {
    let mut rows: Vec<String> = (0..12).map(|row| if row < 10 { "." } else { "#" }.repeat(40)).collect();
    for &(column, row, marks) in marks {
        rows[row].replace_range(column..column + marks.len(), marks);
    }
    rows.join("\n")
}

pub const YARD: &str = "start yard 5 9
    overlay overlays/curtain.kareta
    credits overlays/credits.kareta
    room yard sky_sea sand shanty drop The Yard";

#[derive(Clone)]
pub struct Play(pub Stage<Headless>);

impl Play {
    /// At the title.
    pub fn of(content: &Content, has_save: bool) -> Self {
        let mut play = Self(lamplight::new_game(content, has_save));
        play.run(0);
        play
    }

    /// Begun, in a yard with these marks on its map, these lines in its main file, and these other files.
    pub fn yard(marks: &[(usize, usize, &str)], lines: &str, files: &[(&str, &str)]) -> Self {
        Self::begun(&format!("{YARD}\n{lines}"), &yard_map(marks), files)
    }

    pub fn begun(main: &str, map: &str, files: &[(&str, &str)]) -> Self {
        let files = [&[("main.txt", main), ("yard/map.txt", map)], files, FILES].concat();
        let mut play = Self::of(&Content::read(&files).unwrap(), false);
        play.tap(Key::Action).run(1000);
        play
    }

    #[track_caller]
    pub fn run(&mut self, milliseconds: u64) -> &mut Self {
        self.0.tick(Duration::from_millis(milliseconds), &mut Headless).unwrap();
        self
    }

    pub fn hold(&mut self, key: Key, milliseconds: u64) -> &mut Self {
        lamplight::set_key(&mut self.0, key, true);
        self.run(milliseconds);
        lamplight::set_key(&mut self.0, key, false);
        self.run(0)
    }

    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.hold(key, 0)
    }

    /// Holds the mouse's button at a point of the stage.
    pub fn press(&mut self, at: Vec2, milliseconds: u64) -> &mut Self {
        self.0.pointer(Pointer::Down(at));
        self.run(milliseconds).0.pointer(Pointer::Up(at));
        self.run(0)
    }

    #[track_caller]
    pub fn id(&self, name: &str) -> ObjectId {
        self.0.find(name).next().unwrap_or_else(|| panic!("nothing is named {name}"))
    }

    /// On the stage.
    pub fn at(&self, name: &str) -> Vec2 {
        self.nth_at(name, 0)
    }

    pub fn nth_at(&self, name: &str, number: usize) -> Vec2 {
        self.0.to_stage(self.0.find(name).nth(number).unwrap(), Vec2::ZERO).unwrap()
    }

    pub fn get(&self, name: &str, param: &str) -> f32 {
        self.0.param(self.id(name), param).unwrap()
    }

    /// A copy, so that play can go on while it is held.
    pub fn state(&self, name: &str) -> &'static str {
        self.0.state_name(self.id(name)).unwrap().to_owned().leak()
    }

    pub fn items(&self) -> Vec<String> {
        self.0.iter::<Bag>().next().unwrap().1.items.clone()
    }

    /// Each page that is still to be read.
    pub fn said(&self) -> Vec<String> {
        let pages = &self.0.iter::<Speech>().next().unwrap().1.pages;
        pages.iter().map(|(speaker, words)| format!("{speaker}: {words}")).collect()
    }
}

#[track_caller]
pub fn near(actual: f32, expected: f32, slack: f32) {
    assert!((actual - expected).abs() <= slack, "{actual} is not within {slack} of {expected}");
}
