//! The games as the gallery runs them: keys in, pictures out.

use crate::ms;
use kareta::{Canvas, Pointer, Sprite, Vec2, vec2};
use kareta_examples::exhibit::{Align, Entry, Exhibit, Key, Media, Painter, drawings};
use kareta_examples::games::ENTRIES;

#[derive(Debug, Default, PartialEq)]
struct Sheet {
    pictures: Vec<(String, u32, Vec2)>,
    texts: Vec<String>,
}

impl Canvas for Sheet {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        self.picture(sprite.res, sprite.frame, sprite.transform.translation);
    }
}

impl Painter for Sheet {
    fn picture(&mut self, res: &str, frame: u32, top_left: Vec2) {
        self.pictures.push((res.to_owned(), frame, top_left));
    }

    fn rect(&mut self, _: Vec2, _: Vec2, _: f32, _: u32) {}

    fn line(&mut self, _: Vec2, _: Vec2, _: f32, _: u32) {}

    fn text(&mut self, text: &str, _: Vec2, _: f32, _: Align, _: u32) {
        self.texts.push(text.to_owned());
    }
}

fn open(entry: &Entry) -> Box<dyn Exhibit> {
    (entry.open)(Media::headless(entry.art))
}

/// Holds a key for a time, and returns what is shown at the end.
fn hold(game: &mut dyn Exhibit, key: Key, milliseconds: u64) -> Sheet {
    game.key(key, true);
    game.tick(ms(milliseconds)).unwrap();
    game.key(key, false);
    let mut sheet = Sheet::default();
    game.draw(&mut sheet);
    sheet
}

#[test]
fn mashing_keys_causes_no_fault_and_draws_only_what_the_art_has() {
    let letters = "pslm0129".chars().map(Key::Char);
    let keys: Vec<_> =
        letters.chain([Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::Enter]).collect();
    for entry in ENTRIES {
        let (mut game, art, mut dice) = (open(entry), drawings(entry.art), fastrand::Rng::with_seed(1));
        for _ in 0..600 {
            game.pointer(Pointer::Down(vec2(dice.f32() * 640.0, dice.f32() * 400.0)));
            for (res, frame, _) in hold(&mut *game, keys[dice.usize(..keys.len())], dice.u64(..400)).pictures
            {
                let exists = art.iter().any(|drawing| drawing.name == res && frame < drawing.picture.frames);
                assert!(exists, "{} has no frame {frame} of {res}", entry.name);
            }
        }
    }
}

#[test]
fn s_saves_and_l_goes_back_to_that_moment() {
    let openings =
        [("flow", [(Key::Enter, 0), (Key::Enter, 700)]), ("orb", [(Key::Up, 700), (Key::Enter, 1300)])];
    for (name, opening) in openings {
        let game = &mut *open(ENTRIES.iter().find(|entry| entry.name == name).unwrap());
        assert!(hold(game, Key::Char('l'), 0).texts.iter().any(|text| text.starts_with("Nothing is saved")));
        for (key, time) in opening {
            hold(game, key, time);
        }
        let saved = hold(game, Key::Char('s'), 0).pictures;
        let later = hold(game, Key::Right, 1600);
        assert_ne!(later.pictures, saved);
        assert_eq!(hold(game, Key::Char('l'), 0).pictures, saved);
        assert_eq!(hold(game, Key::Right, 1600), later);
    }
}
