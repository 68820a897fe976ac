//! A program of someone else's, which `.ci/packages` builds outside the checkout.

use kareta::{Stage, machine};
use kareta_live::Script;
use std::{error::Error, time::Duration};

machine! {
    struct Door;
    st = "shut" { click { go="opening" } }
    st = "opening" { move { dy=-64 t=400 } }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut stage = Stage::new();
    let door = stage.spawn(Door).name("door").id();
    Script::parse("porter", r#"st = "working" { set { obj="door" st="opening" } }"#)?.spawn(&mut stage);
    stage.tick(Duration::from_millis(100), &mut ())?;
    assert_eq!((stage.state(door), stage.param(door, "y")), (Some(DoorState::Opening), Some(-16.0)));
    println!("{stage:?}");
    Ok(())
}
