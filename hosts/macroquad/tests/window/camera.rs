//! Looks through a turned and scaled camera, with a canvas of its own. `.ci/gallery` looks at the window and clicks.

use kareta::{Canvas, Faults, Sprite, Stage, machine};
use kareta_macroquad::{Macroquad, frame_with};
use macroquad::prelude::{BLACK, Color, clear_background, draw_rectangle, next_frame};

machine! {
    struct Target;
    st = "up" {
        draw  { res="target" }
        click { do=(println!("clicked at {}", cx.pointer().unwrap_or_default().round())) }
    }
}

struct Squares;

impl Canvas for Squares {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        let corner = sprite.transform.translation;
        draw_rectangle(corner.x, corner.y, sprite.size.x, sprite.size.y, Color::from_hex(0x005f_dba7));
    }
}

#[macroquad::main("Camera")]
async fn main() -> Result<(), Faults> {
    let (mut stage, mut host) = (Stage::new(), Macroquad::new());
    let camera = stage.spawn_prop("camera").at(5000.0, 7000.0).with_param("ang", 90.0);
    host.look_through(camera.with_param("sx", 2.0).with_param("sy", 2.0).id());
    // The camera's x axis points down the stage, so this is 100 pixels right of the window's middle, and 20 wide.
    stage.spawn(Target).at(5000.0, 7200.0).size(40.0, 40.0);
    loop {
        clear_background(BLACK);
        frame_with(&mut stage, &mut host, |stage, _| stage.draw(&mut Squares))?;
        next_frame().await;
    }
}
