//! Writes an SVG of each machine in the gallery, and one of each exhibit's machines together.
//!
//! `cargo run --example diagrams [FOLDER]`. It needs Graphviz, and the default folder is `target/diagrams`.

use kareta::Graph;
use kareta_examples::exhibit::Media;
use kareta_examples::games::{breakout, flow, meadow, orb, platform, scripts, walker};
use kareta_examples::scenes::{
    ball, button, cart, curves, key, lamp, laps, patrol, pumpkin, reward, switch, traffic, well,
};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, error::Error, fs};

macro_rules! machines {
    ($($module:ident: $($machine:ident)+,)*) => {
        &[$($((stringify!($module), $module::$machine::GRAPH),)+)*]
    };
}

const MACHINES: &[(&str, &Graph)] = machines! {
    ball: Ball,
    button: Button,
    cart: Cart Wheel Puff,
    curves: Racer Slider Beetle,
    key: Key Chest,
    lamp: Lamp,
    laps: Star,
    patrol: Beetle,
    pumpkin: Shell Pumpkin,
    reward: Choice Score,
    switch: Switch Pendant,
    traffic: Controller Light Car,
    well: Key Chest,

    breakout: Breakout Brick Ball,
    flow: Flow Page Spark,
    meadow: Rock Camera Menu Flock Bat Hero World Button,
    orb: Orb,
    platform: Hero Beetle Spider Drip Bat Arrow Action Pickup Hazard Torch,
    scripts: Script Rule Keeper Cat Lantern,
    walker: Walker,
};

fn main() -> ExitCode {
    let folder = env::args_os().nth(1).map_or_else(|| "target/diagrams".into(), PathBuf::from);
    match draw_all(&folder) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cannot write diagrams to {}: {error}", folder.display());
            ExitCode::FAILURE
        }
    }
}

fn draw_all(folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(folder)?;
    for (module, graph) in MACHINES {
        draw(&graph.to_dot(), &folder.join(format!("{module}-{}.svg", graph.name())))?;
    }
    for entry in kareta_examples::entries() {
        if let Some(stage) = (entry.open)(Media::headless(entry.art)).stage() {
            draw(&stage.diagram().to_dot(), &folder.join(format!("{}.svg", entry.name)))?;
        }
    }
    Ok(())
}

fn draw(source: &str, path: &Path) -> Result<(), Box<dyn Error>> {
    let dot = Command::new("dot").arg("-Tsvg").arg("-o").arg(path).stdin(Stdio::piped()).spawn();
    let mut dot = dot.map_err(|error| format!("Graphviz's `dot` did not start; is it installed? {error}"))?;
    dot.stdin.take().ok_or("`dot` takes no input")?.write_all(source.as_bytes())?;
    if !dot.wait()?.success() {
        return Err(format!("`dot` failed on {}", path.display()).into());
    }
    println!("{}", path.display());
    Ok(())
}

#[test]
fn the_list_has_every_machine_in_the_sources() {
    let (mut paths, mut written) = (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")], Vec::new());
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        for block in fs::read_to_string(path).unwrap().split("machine! {").skip(1) {
            let mut code = block.lines().filter(|line| !line.trim_start().starts_with("//"));
            let (_, header) = code.find_map(|line| line.split_once("struct ")).unwrap();
            written.push(header.split([' ', ';', '(']).next().unwrap().to_owned());
        }
    }
    let mut listed: Vec<&str> = MACHINES.iter().map(|(_, graph)| graph.name()).collect();
    listed.sort_unstable();
    written.sort_unstable();
    assert_eq!(listed, written, "add new machines to `MACHINES` in {}", file!());
}
