//! Draws the stage, with what has no object of its own: the sky, and each tile.

use kareta::{Canvas, ObjectId, Sprite, Stage, TextSprite, Vec2, vec2};
use kareta_macroquad::Macroquad;
use lamplight::VIEW;
use lamplight::world::{Room, RoomState, TILE};

/// How much of the camera's way the far layer seems to go.
const PARALLAX: f32 = 0.25;
const WAVE_MS: u128 = 450;

pub fn draw<H>(stage: &Stage<H>, camera: ObjectId, host: &mut Macroquad) {
    let here = stage.iter::<Room>().find(|&(room, _)| stage.is_in(room, RoomState::Here));
    let Some(((_, room), camera)) = here.zip(stage.body(camera)) else { return stage.draw(host) };
    let mut scenery = Scenery { stage, host, room, centre: camera.position };
    scenery.draw_sky();
    stage.draw(&mut scenery);
}

/// A canvas that draws a room's tiles in place of its object "tiles", so that they have a layer among the rest.
struct Scenery<'a, H> {
    stage: &'a Stage<H>,
    host: &'a mut Macroquad,
    room: &'a Room,
    centre: Vec2,
}

impl<H> Canvas for Scenery<'_, H> {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        match self.stage.name(sprite.object) {
            Some("tiles") => self.draw_tiles(sprite.res),
            _ => self.host.draw(sprite),
        }
    }

    fn text_sprite(&mut self, text: &TextSprite<'_>) {
        self.host.text_sprite(text);
    }
}

impl<H> Scenery<'_, H> {
    fn draw_sky(&mut self) {
        let corner = self.centre - VIEW / 2.0;
        self.host.draw_picture(&self.room.sky, 0, corner);
        let drift = (corner.x * PARALLAX).rem_euclid(VIEW.x);
        for x in [-drift, VIEW.x - drift] {
            self.host.draw_picture(&format!("{}_far", self.room.sky), 0, corner + vec2(x, 0.0));
        }
    }

    fn draw_tiles(&mut self, stone: &str) {
        let is_seen =
            |cell: Vec2| ((cell * TILE - self.centre).abs() - VIEW / 2.0).max_element() < 2.0 * TILE;
        let wave = (self.stage.now().as_millis() / WAVE_MS % 2) as u32;
        // One picture at a time, so that macroquad can draw its tiles together.
        for (mark, picture) in [('~', "water_tile"), ('#', stone), ('=', "plank_tile"), ('^', "thorns_tile")]
        {
            for (cell, _) in self.room.cells().filter(|&(cell, own)| own == mark && is_seen(cell)) {
                let is_covered = self.room.mark(cell - Vec2::Y).is_none_or(|above| above == mark);
                let frame = match mark {
                    '#' => is_covered.into(),
                    '~' if is_covered => 2,
                    '~' => wave,
                    _ => 0,
                };
                self.host.draw_picture(picture, frame, cell * TILE);
            }
        }
    }
}
