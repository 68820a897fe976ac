//! The menu and the toolbar, which are machines too.

use crate::{PAGE, assets, pen, pen::Pen};
use kareta::{Body, Spawn, Stage, Vec2, machine, vec2};
use kareta_examples::entries;
use kareta_examples::exhibit::palette::{CREAM, GOLD, HAZE, MIST, NIGHT, PANEL, faded};
use kareta_examples::exhibit::{Align, Entry, Exhibit, Media, SIZE};
use kareta_macroquad::{Macroquad, frame, impl_host};
use macroquad::prelude::screen_dpi_scale;
use std::{collections::HashMap, error::Error};

machine! {
    /// A card or a button. Frame 1 of its picture is its look under the pointer.
    struct Tile { choice: usize, delay: usize }
    host Desk;

    st = "up" {
        press { go="pressed" }

        st = "hidden" {
            init      { al=0 sx=0.8 sy=0.8 }
            wait      { t=(self.delay) go="idle" }
        }
        st = "idle" {
            draw      { c=0 }
            alpha     { ta=1 t=250 }
            scale     { ts=1 t=350 ease=back_out }
            over      { go="hover" }
        }
        st = "hover" {
            draw      { c=1 }
            alpha     { ta=1 t=100 }
            scale     { ts=1.06 t=250 ease=back_out }
            touch_out { go="idle" }
        }
    }
    st = "pressed" {
        scale   { ts=1.02 t=80 }
        click   { do=(cx.host.chosen = Some(self.choice)) play { snd="click" } }
        release { go="idle" }
    }
}

machine! {
    struct Logo;
    st = "rolling" {
        rot { da=120 t=1400 ease=back_in_out }
        rot { t=1200 loop=-1 }
    }
}

const COLUMNS: usize = 7;
/// Of the board that holds the cards.
const BOARD_ZOOM: f32 = 5.0 / 7.0;
/// From one card's centre to the next one's.
const PITCH: Vec2 = vec2(244.0, 224.0);
const PREVIEW_ZOOM: f32 = 0.3375;

/// What a tile leads to.
#[derive(Clone, Copy)]
pub enum Choice {
    Menu,
    Open(&'static Entry),
}

#[derive(Default)]
struct Desk {
    window: Macroquad,
    chosen: Option<usize>,
}

impl_host!(Desk, window);

pub struct Menu {
    stage: Stage<Desk>,
    desk: Desk,
    choices: Vec<Choice>,
    /// The exhibit that plays on each card. There are none while the toolbar shows.
    previews: Vec<(&'static Entry, Box<dyn Exhibit>)>,
    /// Small copies of the pictures, by their sheet.
    miniatures: HashMap<&'static str, Macroquad>,
}

impl Menu {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let mut desk = Desk::default();
        desk.window.fit(PAGE);
        desk.window.allow_inspector(false);
        assets::add_pictures(&mut desk.window, include_str!("../../art/gallery.svg"), 2.0)?;
        assets::add_sounds(&mut desk.window)?;
        let mut miniatures = HashMap::new();
        for Entry { art, .. } in entries() {
            if !miniatures.contains_key(art) {
                assets::add_pictures(miniatures.entry(*art).or_default(), art, 0.5 * screen_dpi_scale())?;
            }
        }
        Ok(Self { stage: Stage::new(), desk, choices: Vec::new(), previews: Vec::new(), miniatures })
    }

    pub fn show_cards(&mut self) {
        self.clear();
        let board =
            self.stage.spawn_prop("board").with_param("sx", BOARD_ZOOM).with_param("sy", BOARD_ZOOM).id();
        for (index, entry) in entries().into_iter().enumerate() {
            let (column, row) = (index % COLUMNS, index / COLUMNS);
            let at = vec2(158.0, 252.0) + vec2(column as f32, row as f32) * PITCH;
            self.add_tile(Choice::Open(entry), "card", at, 45 * (column + row)).parent(board);
            self.previews.push((entry, (entry.open)(Media::headless(entry.art))));
        }
        self.stage.spawn(Logo).picture("logo").at(64.0, 60.0);
    }

    pub fn show_toolbar(&mut self, entry: &'static Entry) {
        self.clear();
        self.add_tile(Choice::Menu, "back", vec2(52.0, 48.0), 0);
        self.add_tile(Choice::Open(entry), "restart", vec2(652.0, 48.0), 0);
    }

    fn clear(&mut self) {
        (self.stage, self.choices, self.previews) = Default::default();
    }

    fn add_tile(&mut self, choice: Choice, picture: &str, at: Vec2, delay: usize) -> Spawn<'_, Tile> {
        self.choices.push(choice);
        self.stage.spawn(Tile { choice: self.choices.len() - 1, delay }).picture(picture).at(at.x, at.y)
    }

    /// Runs and draws one frame, and returns what was clicked in it.
    pub fn frame(&mut self, pen: &Pen) -> Result<Option<Choice>, Box<dyn Error>> {
        frame(&mut self.stage, &mut self.desk)?;
        if !self.previews.is_empty() {
            self.fill_cards(pen)?;
        }
        Ok(self.desk.chosen.take().map(|index| self.choices[index]))
    }

    fn fill_cards(&mut self, pen: &Pen) -> Result<(), Box<dyn Error>> {
        let mut cards: Vec<_> =
            self.stage.iter::<Tile>().filter_map(|(tile, _)| self.stage.body(tile)).collect();
        for card in &mut cards {
            (card.position, card.scale) = (card.position * BOARD_ZOOM, card.scale * BOARD_ZOOM);
        }
        for ((entry, preview), card) in self.previews.iter_mut().zip(&cards) {
            preview.tick(self.desk.window.frame_time())?;
            let host = self.miniatures.entry(entry.art).or_default();
            pen.exhibit(preview.as_ref(), host, preview_corner(card), PREVIEW_ZOOM * card.scale.x);
        }
        self.desk.window.in_view(|_| {
            pen.text("Kareta", vec2(100.0, 60.0), 38.0, Align::Left, CREAM);
            pen.text("State machines with time and motion", vec2(246.0, 66.0), 18.0, Align::Left, MIST);
            pen.text("Pick a card. They are machines too.", vec2(1240.0, 66.0), 16.0, Align::Right, HAZE);
            for ((entry, _), card) in self.previews.iter().zip(&cards) {
                let (corner, size) = (preview_corner(card), SIZE * PREVIEW_ZOOM * card.scale);
                pen::round_off(corner, size, 9.0 * BOARD_ZOOM, PANEL);
                pen::rect(corner - 1.0, size + 2.0, 0.0, faded(NIGHT, 1.0 - card.alpha));
                let ink = faded(if card.scale.x > 1.03 * BOARD_ZOOM { GOLD } else { CREAM }, card.alpha);
                pen.text(entry.title, card.position + vec2(0.0, 70.0) * card.scale, 15.0, Align::Centre, ink);
            }
        });
        Ok(())
    }
}

fn preview_corner(card: &Body) -> Vec2 {
    card.position - vec2(108.0, 84.0) * card.scale
}
