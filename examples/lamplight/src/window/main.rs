//! Lamplight in a window, or in a browser.

mod keyboard;
mod options;
mod pictures;
mod scenery;
mod sounds;
mod storage;

use kareta::{Cause, Host, Stage, Transition};
use kareta_live::Outcome;
use kareta_macroquad::{Macroquad, frame_with, impl_host};
use keyboard::Keyboard;
use lamplight::flow::{FlowState, Wish};
use lamplight::{FILES, VIEW, art::Headless, content::Content, world::TILE};
use macroquad::prelude::{
    BLACK, Conf, KeyCode, clear_background, error, is_key_pressed, next_frame, touches,
};
use options::Options;
use std::{error::Error, fmt::Display};

struct Window {
    macroquad: Macroquad,
    options: Options,
}

impl_host!(Window, macroquad, {
    fn transitioned(&mut self, transition: &Transition<'_>) {
        if self.options.traces && transition.cause != Cause::Start {
            println!("{}: {}", transition.machine, transition.to);
        }
        self.macroquad.transitioned(transition);
    }
});

/// Where the built-in files came from, for a debug build to watch.
const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

async fn play(content: Content, options: Options) -> Result<(), Box<dyn Error>> {
    let mut window = Window { macroquad: Macroquad::new(), options };
    window.macroquad.fit(VIEW);
    window.macroquad.allow_fingers(true);
    window.macroquad.watch_scripts(window.options.assets.as_deref().unwrap_or(ASSETS.as_ref()));
    window.macroquad.add_font("prose", notosans::BOLD_TTF)?;
    pictures::add_all(&mut window.macroquad)?;
    sounds::add_all(&mut window.macroquad)?;

    let title =
        |window: &Window| lamplight::new_game(&content, storage::read(&window.options.save).is_some());
    let mut stage = title(&window);
    let mut keyboard = Keyboard::default();
    loop {
        keyboard.feed(&mut stage);
        if !touches().is_empty() {
            stage.set_param("thumbs", "visible", 1.0);
        }
        take_edits(&mut stage, &mut window);
        draw_frame(&mut stage, &mut window);

        let flow = lamplight::flow(&stage);
        let wish = stage.data_mut(flow).and_then(|flow| flow.wish.take());
        let has_begun = stage.is_in(flow, FlowState::Playing) || stage.is_in(flow, FlowState::Paused);
        match wish.or((has_begun && is_key_pressed(KeyCode::F5)).then_some(Wish::Save)) {
            Some(Wish::Save) => _ = save(&mut stage, &window),
            Some(Wish::SaveAndLeave) if save(&mut stage, &window) => stage.signal(flow, "Credits"),
            Some(Wish::Continue) => match load(&content, &mut window) {
                Ok(loaded) => (stage, keyboard) = (loaded, Keyboard::default()),
                Err(reason) => complain(&mut stage, "The saved game cannot be read", &*reason),
            },
            // A page cannot close itself.
            Some(Wish::Quit) if cfg!(target_arch = "wasm32") => stage = title(&window),
            Some(Wish::Quit) => return Ok(()),
            Some(Wish::SaveAndLeave) | None => {}
        }
        next_frame().await;
    }
}

/// `frame_with` would reload the scripts by itself. This also checks the names in them.
fn take_edits(stage: &mut Stage<Window>, window: &mut Window) {
    let mut is_edited = false;
    window.macroquad.reload_with(|watcher| {
        let outcomes = watcher.poll(stage);
        is_edited = outcomes.iter().any(|outcome| matches!(outcome, Outcome::Reloaded(_)));
        outcomes
    });
    if is_edited {
        for slip in lamplight::slips(stage) {
            error!("{}", slip);
            stage.signal_with("toast", "Show", format!("{}:{}: {}", slip.file, slip.line, slip.cause));
        }
    }
}

fn draw_frame(stage: &mut Stage<Window>, window: &mut Window) {
    let Some(camera) = stage.find("camera").next() else { return };
    window.macroquad.look_through(camera);
    clear_background(BLACK);
    let outcome =
        frame_with(stage, window, |stage, window| scenery::draw(stage, camera, &mut window.macroquad));
    // A script that is being edited may have a slip in it, and the game should outlive that.
    if let Err(faults) = outcome {
        error!("{}", faults);
    }
}

/// Returns whether it could.
fn save(stage: &mut Stage<Window>, window: &Window) -> bool {
    let outcome = lamplight::save(stage).and_then(|text| storage::write(&window.options.save, &text));
    match &outcome {
        Ok(()) => stage.signal_with("toast", "Show", "Saved"),
        Err(reason) => complain(stage, "The game could not be saved", &**reason),
    }
    outcome.is_ok()
}

fn load(content: &Content, window: &mut Window) -> Result<Stage<Window>, Box<dyn Error>> {
    let stage = lamplight::load(content, &storage::read(&window.options.save).ok_or("it is gone")?)?;
    if let Some(audio) = window.audio() {
        stage.playing().for_each(|sound| audio.play(&sound));
    }
    Ok(stage)
}

fn complain(stage: &mut Stage<Window>, what: &str, reason: &dyn Error) {
    error!("{}: {}", what, reason);
    stage.signal_with("toast", "Show", what);
}

/// The rooms and scripts, if there is no mistake in them.
fn read_content(options: &Options) -> Result<Content, String> {
    let content = options.assets.as_deref().map_or_else(|| Content::read(FILES), Content::read_folder)?;
    let slips = lamplight::slips(&lamplight::new_game::<Headless>(&content, false));
    let lines: Vec<String> = slips.iter().map(ToString::to_string).collect();
    if lines.is_empty() { Ok(content) } else { Err(lines.join("\n")) }
}

fn give_up(reason: &dyn Display) -> ! {
    error!("{}", reason);
    std::process::exit(1);
}

fn main() {
    let options = Options::read();
    let content = read_content(&options).unwrap_or_else(|mistake| give_up(&mistake));
    if options.only_checks {
        for (room, entries) in &content.rooms {
            let cells = room.size() / TILE;
            println!("{}: {} by {} cells, {} entries", room.title, cells.x, cells.y, entries.len());
        }
        return;
    }
    let (window_width, window_height) = (2 * VIEW.x as i32, 2 * VIEW.y as i32);
    let conf = Conf {
        window_title: "Lamplight".into(),
        window_width,
        window_height,
        high_dpi: true,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async {
        play(content, options).await.unwrap_or_else(|reason| give_up(&reason));
    });
}
