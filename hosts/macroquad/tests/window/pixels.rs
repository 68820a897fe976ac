//! Draws pixel art at whole-number zooms, and compares the screen with it. `.ci/gallery` gives it a window.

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

#[macroquad::main("Pixels")]
async fn main() {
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
