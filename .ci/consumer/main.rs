//! A program of someone else's, which `.ci/packages` builds outside the checkout.

use kareta::{Faults, Stage, machine};
use std::time::Duration;

machine! {
    struct Door;
    st = "shut" { click { go="opening" } }
    st = "opening" { move { dy=-64 t=400 } }
}

fn main() -> Result<(), Faults> {
    let mut stage = Stage::new();
    let door = stage.spawn(Door).id();
    stage.send(door, DoorEvent::Click);
    stage.tick(Duration::from_millis(100), &mut ())?;
    assert_eq!((stage.state(door), stage.param(door, "y")), (Some(DoorState::Opening), Some(-16.0)));
    println!("{stage:?}");
    Ok(())
}
