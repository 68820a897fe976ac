//! The page of one exhibit: its stage, hint, current states and source.

use crate::{PAGE, assets, pen, pen::Pen, source::SourcePanel};
use kareta::{Audio, Host, ObjectId, Picture, Sound, Transition, Vec2, vec2};
use kareta_examples::exhibit::palette::{CREAM, DUSK, GOLD, HAZE, MIST, NIGHT};
use kareta_examples::exhibit::{Align, Entry, Exhibit, Key, Media, SIZE, Status};
use kareta_macroquad::Macroquad;
use macroquad::prelude::{KeyCode, get_keys_pressed, get_keys_released, is_key_down};
use std::{cell::RefCell, error::Error, iter::once_with, rc::Rc};

const CORNER: Vec2 = vec2(32.0, 88.0);
const KEYS: &str = "Esc  menu      F5  restart      F1  inspector      Wheel  scroll the source";

/// The window as an exhibit sees it.
struct Window {
    host: Macroquad,
    trace: bool,
}

struct Open {
    entry: &'static Entry,
    exhibit: Box<dyn Exhibit>,
    source: SourcePanel,
}

pub struct Player {
    window: Rc<RefCell<Window>>,
    /// The sheet whose pictures the window has.
    art: &'static str,
    open: Option<Open>,
}

impl Player {
    pub fn new(trace: bool) -> Result<Self, Box<dyn Error>> {
        let mut host = Macroquad::new();
        assets::add_sounds(&mut host)?;
        Ok(Self { window: Rc::new(RefCell::new(Window { host, trace })), art: "", open: None })
    }

    pub fn open(&mut self, entry: &'static Entry) -> Result<(), Box<dyn Error>> {
        if self.art != entry.art {
            assets::add_pictures(&mut self.window.borrow_mut().host, entry.art, 2.0)?;
            self.art = entry.art;
        }
        // This also closes it, and forgets the last exhibit's objects.
        self.window.borrow_mut().host.allow_inspector(true);
        let exhibit = (entry.open)(Media::new(self.window.clone()));
        self.open = Some(Open { entry, exhibit, source: SourcePanel::new(entry.source) });
        Ok(())
    }

    pub fn close(&mut self) {
        self.open = None;
    }

    pub fn entry(&self) -> Option<&'static Entry> {
        self.open.as_ref().map(|open| open.entry)
    }

    pub fn frame(&mut self, pen: &Pen) {
        let (inputs, dt) = {
            let host = &mut self.window.borrow_mut().host;
            host.fit_in(SIZE, pen.in_window(CORNER, SIZE));
            (host.pointer_inputs(), host.tick_time())
        };
        let Some(Open { entry, exhibit, source }) = &mut self.open else { return };
        #[cfg(feature = "live")]
        self.window.borrow_mut().host.reload_with(|watcher| {
            let outcomes = exhibit.reload(watcher);
            source.follow(
                exhibit
                    .states()
                    .iter()
                    .filter_map(|status| Some((status.graph, watcher.source(status.graph)?))),
            );
            outcomes
        });
        inputs.into_iter().for_each(|input| exhibit.pointer(input));
        pass_keys(exhibit.as_mut());
        if let Some(Err(faults)) = dt.map(|dt| exhibit.tick(dt)) {
            eprintln!("{faults}");
        }

        let host = &mut self.window.borrow_mut().host;
        pen.exhibit(exhibit.as_ref(), host, CORNER, 1.0);
        let states = exhibit.states();
        host.fit(PAGE);
        host.set_camera(None);
        host.in_view(|host| {
            pen::round_off(CORNER, SIZE, 15.0, NIGHT);
            pen.text(entry.title, vec2(88.0, 48.0), 28.0, Align::Left, CREAM);
            pen.paragraph(entry.hint, vec2(CORNER.x, 518.0), SIZE.x, 18.0, CREAM);
            draw_states(pen, &states);
            pen.text(KEYS, vec2(CORNER.x, 690.0), 14.0, Align::Left, HAZE);
            source.frame(pen, &states, host.frame_time());
        });
        host.fit_in(SIZE, pen.in_window(CORNER, SIZE));
        host.set_camera(exhibit.camera());
        host.draw_inspector(once_with(|| exhibit.inspections()).flatten());
    }
}

/// A key may go down and up, or up and down, within one frame.
fn pass_keys(exhibit: &mut dyn Exhibit) {
    let (pressed, released) = (get_keys_pressed(), get_keys_released());
    for &code in pressed.union(&released) {
        let Some(key) = key(code) else { continue };
        let is_down = is_key_down(code);
        if pressed.contains(&code) && released.contains(&code) {
            exhibit.key(key, !is_down);
        }
        exhibit.key(key, is_down);
    }
}

fn key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Space => Key::Space,
        KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
        // The codes of letters and digits are their ASCII capitals.
        _ => Key::Char(
            u8::try_from(code as u16).ok().filter(u8::is_ascii_alphanumeric)?.to_ascii_lowercase().into(),
        ),
    })
}

/// One chip for each machine and state, with a count where several objects share them.
fn draw_states(pen: &Pen, states: &[Status]) {
    let names: Vec<_> = states.iter().map(|status| (status.graph.name(), status.state)).collect();
    let mut at = vec2(CORNER.x, 570.0);
    for (index, name @ &(machine, state)) in names.iter().enumerate() {
        if names[..index].contains(name) {
            continue;
        }
        let count = names.iter().filter(|other| *other == name).count();
        let machine = if count > 1 { format!("{count} × {machine}") } else { machine.to_owned() };
        let split = pen.width(&machine, 15.0) + 20.0;
        let width = split + pen.width(state, 15.0) + 13.0;
        if at.x + width > CORNER.x + SIZE.x {
            at = vec2(CORNER.x, at.y + 34.0);
        }
        if at.y > 640.0 {
            return;
        }
        pen::rect(at, vec2(width, 28.0), 14.0, DUSK);
        pen.text(&machine, at + vec2(13.0, 14.0), 15.0, Align::Left, MIST);
        pen.text(state, at + vec2(split, 14.0), 15.0, Align::Left, GOLD);
        at.x += width + 6.0;
    }
}

impl Host for Window {
    fn picture(&self, res: &str) -> Option<Picture> {
        self.host.picture(res)
    }

    fn audio(&mut self) -> Option<&mut dyn Audio> {
        Some(self)
    }

    fn transitioned(&mut self, transition: &Transition<'_>) {
        if self.trace {
            println!("{}: {} -> {}", transition.machine, transition.from.unwrap_or("start"), transition.to);
        }
        self.host.transitioned(transition);
    }
}

/// The gallery's sounds are all short effects, so there is no music or volume to pass on.
impl Audio for Window {
    fn play(&mut self, sound: &Sound<'_>) {
        if self.trace {
            println!("sound: {}", sound.name);
        }
        self.host.audio().into_iter().for_each(|audio| audio.play(sound));
    }

    fn stop_sounds(&mut self, object: ObjectId) {
        self.host.audio().into_iter().for_each(|audio| audio.stop_sounds(object));
    }
}
