//! Paints the example's pictures, so that it needs no files.

use std::f32::consts::PI;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use kareta_bevy::Pictures;

const GOLD: Color = Color::srgb_u8(250, 204, 72);
const DARK_GOLD: Color = Color::srgb_u8(206, 144, 36);
const RED: Color = Color::srgb_u8(196, 84, 66);
const DARK_RED: Color = Color::srgb_u8(150, 58, 50);
const WOOD: Color = Color::srgb_u8(232, 208, 168);

pub fn paint(
    mut pictures: ResMut<Pictures>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) {
    let coin = sheet(UVec2::splat(56), 8, |at, turn| {
        let width = (turn * PI).cos().abs().max(0.15);
        match Vec2::new(at.x / width, at.y).length() {
            ..19.0 => GOLD,
            ..26.0 => DARK_GOLD,
            _ => Color::NONE,
        }
    });
    let frames = TextureAtlasLayout::from_grid(UVec2::splat(56), 8, 1, None, None);
    pictures.insert_sheet("coin", images.add(coin), layouts.add(frames));

    let cart = sheet(UVec2::new(150, 60), 1, |at, _| match at {
        _ if at.x.abs() > 66.0 - at.y * 0.3 => Color::NONE,
        _ if (at.y + 30.0) % 20.0 < 4.0 => DARK_RED,
        _ => RED,
    });
    pictures.insert("cart", images.add(cart));

    let wheel = sheet(UVec2::splat(50), 1, |at, _| match at.length() {
        24.0.. => Color::NONE,
        19.0.. | ..6.0 => WOOD,
        _ if at.abs().min_element() < 2.0 => WOOD,
        _ => Color::NONE,
    });
    pictures.insert("wheel", images.add(wheel));
}

/// Frames in a row. `color` is given a point from the frame's centre, and the frame's place from 0 to 1.
fn sheet(size: UVec2, frames: u32, color: impl Fn(Vec2, f32) -> Color) -> Image {
    let extent = Extent3d { width: size.x * frames, height: size.y, depth_or_array_layers: 1 };
    let pixels =
        (0..extent.height).flat_map(|y| (0..extent.width).map(move |x| (x, y))).flat_map(|(x, y)| {
            let at = UVec2::new(x % size.x, y).as_vec2() + 0.5 - size.as_vec2() / 2.0;
            color(at, (x / size.x) as f32 / frames as f32).to_srgba().to_u8_array()
        });
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(extent, TextureDimension::D2, pixels.collect(), format, RenderAssetUsages::default())
}
