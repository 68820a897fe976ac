//! A game with no art: click the box. Name a PNG file on the command line, and it takes the box's place.

use kareta::{Stage, machine};
use kareta_macroquad::Macroquad;
use macroquad::prelude::next_frame;
use std::{error::Error, process::exit};

machine! {
    struct Crate;

    st = "still" {
        draw  { res="crate" }
        click { go="spinning" }
    }
    st = "spinning" {
        rot { da=360 t=600 ease=back_out go="still" }
    }
}

async fn run() -> Result<(), Box<dyn Error>> {
    let mut host = Macroquad::new();
    host.fit([320.0, 240.0]);
    if let Some(path) = std::env::args().nth(1) {
        host.load_picture("crate", &path).await?;
    }
    let mut stage = Stage::new();
    stage.spawn(Crate).at(160.0, 120.0);
    loop {
        host.frame(&mut stage)?;
        next_frame().await;
    }
}

#[macroquad::main("Prototype")]
async fn main() {
    if let Err(error) = run().await {
        eprintln!("{error}");
        exit(1);
    }
}
