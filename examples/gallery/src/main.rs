//! `cargo run --example gallery` shows every scene and game in a window, beside its source.

mod assets;
mod listing;
mod menu;
mod pen;
mod player;
mod source;

use kareta::{Vec2, vec2};
use kareta_examples::{entries, exhibit::Entry, exhibit::palette::NIGHT};
use macroquad::prelude::{Conf, KeyCode, clear_background, is_key_pressed, next_frame};
use menu::{Choice, Menu};
use player::Player;
use std::{error::Error, panic, process::exit};

/// The layout's size. It is scaled to fit the window.
const PAGE: Vec2 = vec2(1280.0, 720.0);

#[derive(Default)]
struct Options {
    first: Option<&'static Entry>,
    trace: bool,
}

fn options() -> Options {
    let names: Vec<_> = entries().iter().map(|entry| entry.name).collect();
    let usage = format!(
        "usage: cargo run --example gallery [--features sound,live] [-- [NAME] [--trace]]\n\n  \
         NAME     opens one of: {}\n  --trace  prints each transition and sound of the open scene",
        names.join(", ")
    );
    let mut options = Options::default();
    for word in std::env::args().skip(1) {
        match (word.as_str(), entries().into_iter().find(|entry| entry.name.eq_ignore_ascii_case(&word))) {
            (_, Some(entry)) => options.first = Some(entry),
            ("--trace", _) => options.trace = true,
            ("--help" | "-h", _) => {
                println!("{usage}");
                exit(0);
            }
            _ => {
                eprintln!("There is no scene or option \"{word}\".\n\n{usage}");
                exit(2);
            }
        }
    }
    options
}

async fn run(options: Options) -> Result<(), Box<dyn Error>> {
    let mut pen = pen::Pen::new()?;
    let mut menu = Menu::new()?;
    let mut player = Player::new(options.trace)?;
    let mut choice = options.first.map_or(Choice::Menu, Choice::Open);
    loop {
        match choice {
            Choice::Menu => {
                player.close();
                menu.show_cards();
            }
            Choice::Open(entry) => {
                player.open(entry)?;
                menu.show_toolbar(entry);
            }
        }
        choice = loop {
            clear_background(pen::colour(NIGHT));
            pen.fit_window();
            let chosen = menu.frame(&pen)?;
            player.frame(&pen);
            let escaped = is_key_pressed(KeyCode::Escape).then_some(Choice::Menu);
            let restarted = player.entry().filter(|_| is_key_pressed(KeyCode::F5)).map(Choice::Open);
            next_frame().await;
            if let Some(choice) = chosen.or(escaped).or(restarted) {
                break choice;
            }
        };
    }
}

fn main() {
    let options = options();
    // macroquad panics when it cannot open a window.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        let cause = panic.payload_as_str().unwrap_or("no reason given");
        eprintln!("The gallery needs a display, and could not open one: {cause}");
        eprintln!("The tour plays its scenes as text: cargo run --example tour");
        exit(1);
    }));
    let window = Conf {
        window_title: "Kareta gallery".to_owned(),
        window_width: PAGE.x as i32,
        window_height: PAGE.y as i32,
        high_dpi: true,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, async {
        panic::set_hook(usual_hook);
        if let Err(error) = run(options).await {
            eprintln!("{error}");
            exit(1);
        }
    });
}
