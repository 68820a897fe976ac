//! Tells the game which of its keys go down and up.

use kareta::Stage;
use lamplight::{Key, set_key};
use macroquad::prelude::{KeyCode, is_key_down, is_key_pressed};

const KEYS: [(Key, &[KeyCode]); 8] = [
    (Key::Left, &[KeyCode::Left, KeyCode::A]),
    (Key::Right, &[KeyCode::Right, KeyCode::D]),
    (Key::Up, &[KeyCode::Up, KeyCode::W]),
    (Key::Down, &[KeyCode::Down, KeyCode::S]),
    (Key::Jump, &[KeyCode::Space]),
    (Key::Action, &[KeyCode::E, KeyCode::Enter]),
    (Key::Bag, &[KeyCode::I, KeyCode::Tab]),
    (Key::Menu, &[KeyCode::Escape, KeyCode::P]),
];

/// Which keys the game takes to be down. At first that is all, since a save may have been made with any held.
pub struct Keyboard([bool; KEYS.len()]);

impl Default for Keyboard {
    fn default() -> Self {
        Self([true; KEYS.len()])
    }
}

impl Keyboard {
    pub fn feed<H>(&mut self, stage: &mut Stage<H>) {
        for ((key, codes), is_down) in KEYS.into_iter().zip(&mut self.0) {
            // A tap may begin and end within one frame.
            if codes.iter().copied().any(is_key_pressed) {
                *is_down = true;
                set_key(stage, key, true);
            }
            if *is_down && !codes.iter().copied().any(is_key_down) {
                *is_down = false;
                set_key(stage, key, false);
            }
        }
    }
}
