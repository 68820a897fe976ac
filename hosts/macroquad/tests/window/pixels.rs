//! Draws new texts, and pixel art at whole-number zooms, and checks the screen. `.ci/gallery` gives it a window.

use kareta::{Stage, Vec2, machine, vec2};
use kareta_macroquad::{Macroquad, Sheet};
use macroquad::prelude::{
    BLACK, FilterMode, Image, Rect, clear_background, get_screen_data, next_frame, set_default_filter_mode,
};

/// A frame's side. It is odd, so a sprite that is centred on a whole position has its edges between pixels.
const SIDE: usize = 7;
const STAGE: f32 = 16.0;

machine! {
    struct Tile { frame: usize, mirror: f32 }
    st = "shown" { draw { res="art" c=(self.frame) } init { sx=(self.mirror) sy=(self.mirror) } }
}

machine! {
    struct Caption { words: &'static str, size: f32 }
    st = "shown" { draw { text=(self.words) size=(self.size) } }
}

/// A texel of a sheet of 3 by 3 frames. Red and green tell its place, and blue its frame.
fn texel(frame: usize, x: usize, y: usize) -> [u8; 4] {
    [x as u8 * 40, y as u8 * 40, frame as u8 * 25 + 25, 255]
}

fn art() -> Image {
    let side = 3 * SIDE;
    let pixel = |x: usize, y: usize| texel(y / SIDE * 3 + x / SIDE, x % SIDE, y % SIDE);
    let bytes = (0..side * side).flat_map(|at| pixel(at % side, at / side)).collect();
    Image { bytes, width: side as u16, height: side as u16 }
}

/// The pixels that one tile covers, in rows from the top.
async fn drawn(host: &mut Macroquad, tile: Tile, at: Vec2, zoom: usize) -> Vec<[u8; 4]> {
    let room = STAGE * zoom as f32;
    host.fit_in([STAGE; 2], Rect::new(0.0, 0.0, room, room));
    let mut stage = Stage::new();
    stage.spawn(tile).at(at.x, at.y);
    clear_background(BLACK);
    host.frame(&mut stage).unwrap();
    let screen = get_screen_data();
    next_frame().await;
    let rows = screen.get_image_data().chunks(screen.width()).rev().take(room as usize);
    rows.flat_map(|row| &row[..room as usize]).copied().filter(|pixel| pixel[..3] != [0; 3]).collect()
}

/// The large letters outgrow the font's texture, after the small ones have been drawn from it.
async fn new_letters_spoil_no_text() {
    let (mut stage, mut host) = (Stage::new(), Macroquad::new());
    stage.spawn(Caption { words: "Small", size: 32.0 }).at(400.0, 40.0);
    for size in [64.0, 96.0, 128.0] {
        let words = "ABCDEFGHIJKLM\nNOPQRSTUVWXYZ\nabcdefghijklm\nnopqrstuvwxyz\n0123456789#&@";
        stage.spawn(Caption { words, size }).at(400.0, 340.0);
    }
    let mut screens = Vec::new();
    for _ in 0..2 {
        clear_background(BLACK);
        host.frame(&mut stage).unwrap();
        screens.push(get_screen_data().bytes);
        next_frame().await;
    }
    assert!(screens[1].chunks(4).any(|pixel| pixel[0] > 0), "no text is drawn");
    assert!(screens[0] == screens[1], "texts differ in the frame that first draws their letters");
}

#[macroquad::main("Pixels")]
async fn main() {
    new_letters_spoil_no_text().await;
    let mut host = Macroquad::new();
    for filter in [FilterMode::Nearest, FilterMode::Linear] {
        set_default_filter_mode(filter);
        host.add_image("art", art(), Sheet::grid(3, 3)).unwrap();
        for (zoom, frame) in [(1, 4), (2, 0), (3, 4), (4, 8), (5, 5), (8, 4)] {
            for at in [vec2(8.5, 8.5), vec2(8.0, 8.0), vec2(8.25, 7.75), vec2(8.001, 7.999), vec2(7.3, 8.9)] {
                for mirror in [1.0, -1.0] {
                    let case = format!("{filter:?}, zoom {zoom}, at {at}, scale {mirror}");
                    let pixels = drawn(&mut host, Tile { frame, mirror }, at, zoom).await;
                    let side = SIDE * zoom;
                    let mut expected: Vec<_> =
                        (0..side * side).map(|at| texel(frame, at % side / zoom, at / side / zoom)).collect();
                    if mirror < 0.0 {
                        expected.reverse();
                    }
                    let blues = |pixels: &[[u8; 4]]| pixels.iter().map(|pixel| pixel[2]).collect::<Vec<_>>();
                    assert!(blues(&pixels) == blues(&expected), "{case}: not this frame alone, at its size");
                    assert!(filter == FilterMode::Linear || pixels == expected, "{case}: uneven texels");
                }
            }
        }
    }
    println!("every texel is in its place");
}
