//! `cargo run --example tour` plays seven scenes with no window, and prints a timeline of each.
//! Their machines are in `examples/src/scenes/`.

use kareta_examples::tour::STOPS;
use std::{error::Error, io::Write, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    let mut text = String::new();
    for (number, stop) in (1..).zip(&STOPS) {
        text += &format!("{number}. {}  (examples/src/scenes/{}.rs)\n", stop.entry.title, stop.entry.name);
        text += &format!("   {}\n\n", stop.summary);
        for line in stop.timeline(Duration::from_secs(1) / 60)? {
            text += &format!("{line}\n");
        }
        text += "\n";
    }
    text += "To play these and more in a window: cargo run --example gallery\n";
    // One write, so that a pipe into `head` is no error.
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}
