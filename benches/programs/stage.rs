use kareta::{Stage, machine};
use std::{hint::black_box, time::Duration};

machine! {
    struct Door;

    st = "shut" { move { ty=0 t=400 } click { go="open" } }
    st = "open" { move { ty=-64 t=400 ease=quad_out } wait { t=3s go="shut" } }
}

fn main() {
    let mut stage = Stage::new();
    let door = stage.spawn(Door).id();
    stage.send(door, DoorEvent::Click);
    black_box(stage.tick(black_box(Duration::from_millis(16)), &mut ()).is_ok());
    black_box(stage.body(door));
}
