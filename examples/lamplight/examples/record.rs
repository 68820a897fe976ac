//! Plays the game by a route, and writes the keys that it pressed to `tests/game/recording.txt`.
//!
//! Run it after changing a room: `cargo run -p lamplight --example record`. Given a folder, it also leaves a save
//! there for each `Mark`. It finds the timing of each jump by trying it on clones of the stage.

use Step::{Go, Mark, Offer, Ride, Use};
use kareta::{Stage, Vec2, vec2};
use lamplight::world::feet;
use lamplight::{FILES, Key, art::Headless, content::Content, ui::Bag};
use std::{error::Error, fmt::Write, time::Duration};

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Walk or jump to a column and a row.
    Go(f32, f32),
    /// Get onto a deck at the first column, and stay until the other column and the row.
    Ride(f32, f32, f32),
    Use,
    Offer(&'static str),
    Mark(&'static str),
}

#[rustfmt::skip]
const ROUTE: &[Step] = &[
    // The harbour: the feather, five coins and the bucket.
    Go(3., 9.), Use, Go(9.3, 9.), Mark("harbour"), Use, Go(16., 9.), Go(17., 8.), Use, Go(19., 6.), Use,
    Go(23., 4.), Use, Go(24., 4.), Go(27., 6.), Use, Go(28., 6.), Go(31., 8.), Use, Go(36., 9.), Go(42., 9.), Use,
    // The cave: water, and the pearl.
    Go(5.3, 9.), Offer("bucket"), Go(8., 9.), Go(13., 9.), Ride(15., 20., 9.), Mark("cave"), Ride(20., 24., 9.),
    Go(26., 9.), Go(28.3, 9.), Mark("clam"), Offer("feather"), Go(32., 9.), Go(36., 9.), Go(37., 7.), Go(40., 9.),
    Use, Go(42., 9.), Use,
    // The jar, and the garden: the parsnip and the key.
    Go(35., 9.), Go(32., 9.), Go(31., 8.), Go(28., 6.), Go(24., 8.), Go(22., 9.), Go(19., 9.), Go(17., 8.),
    Go(14.7, 9.), Use, Go(1., 9.), Use,
    Go(30., 14.), Go(26., 14.), Go(23., 14.), Go(20., 13.), Go(15., 14.), Go(12., 13.), Go(5.7, 14.),
    Mark("bean"), Offer("water"), Ride(3., 3., 6.), Go(6., 6.), Go(8., 6.), Go(11., 6.), Go(12., 6.), Go(15., 5.),
    Go(16., 5.), Go(19., 6.), Go(21., 6.), Go(24., 5.), Go(26.3, 5.), Mark("magpie"), Offer("pearl"), Go(28., 5.),
    Go(32., 6.), Use, Go(36., 14.), Go(38., 14.), Use,
    // Back to the cave, for Glim.
    Go(16., 9.), Go(17., 8.), Go(19., 6.), Go(23., 4.), Go(27., 6.), Go(28., 6.), Go(31., 8.), Go(36., 9.),
    Go(42., 9.), Use, Go(8., 9.), Go(13., 9.), Ride(15., 24., 9.), Go(26., 9.), Go(32., 9.), Go(36., 9.),
    Go(38., 7.), Go(41., 5.), Go(44.3, 5.), Offer("jar"), Go(42., 9.), Use,
    // The tower, and the lamp.
    Go(38., 9.), Offer("key"), Use, Go(4.3, 25.), Mark("bow"), Offer("parsnip"), Go(9., 25.), Go(13., 25.), Go(14., 25.),
    Ride(16., 16., 17.), Go(14., 17.), Use, Go(12., 16.), Go(8., 17.), Go(6., 17.), Go(4., 15.), Go(7., 13.),
    Go(8., 13.), Go(12., 12.), Mark("tower"), Go(13., 12.), Go(15., 10.), Go(12., 8.), Go(11., 8.), Go(8., 7.),
    Go(7., 7.), Go(4., 5.), Go(2., 5.), Use, Go(9.3, 9.), Offer("feather"), Mark("lantern"), Offer("glim"),
];

/// Keys change only at a *beat*, a sixth of a second, where frames end at 30, 60 and 144 a second alike.
#[derive(Clone)]
struct Pilot {
    stage: Stage<Headless>,
    beats: Vec<Vec<Key>>,
}

impl Pilot {
    fn beat(&mut self, keys: &[Key]) {
        let held = self.beats.last().cloned().unwrap_or_default();
        held.iter()
            .filter(|it| !keys.contains(it))
            .for_each(|&it| lamplight::set_key(&mut self.stage, it, false));
        keys.iter()
            .filter(|it| !held.contains(it))
            .for_each(|&it| lamplight::set_key(&mut self.stage, it, true));
        self.beats.push(keys.into());
        let end = Duration::from_secs(self.beats.len() as u64) / 6;
        self.stage.tick(end.saturating_sub(self.stage.now()), &mut Headless).expect("the game has no faults");
    }

    fn tap(&mut self, key: Key) {
        self.beat(&[key]);
        self.beat(&[]);
    }

    fn state(&self, name: &str) -> &str {
        self.stage.find(name).next().and_then(|object| self.stage.state_name(object)).unwrap_or_default()
    }

    fn hero(&self, name: &str) -> f32 {
        self.stage.find("hero").next().and_then(|hero| self.stage.param(hero, name)).unwrap_or_default()
    }

    fn way_to(&self, cell: Vec2) -> Vec2 {
        feet(cell) - vec2(self.hero("x"), self.hero("y") + self.hero("h") / 2.0)
    }

    /// Reads all that is said, and offers the item if the bag opens.
    fn attend(&mut self, item: Option<&str>) {
        while self.state("director") != "free" && self.state("flow") != "over" {
            if self.state("bag") == "open" {
                let items = &self.stage.iter::<Bag>().next().expect("there is a bag").1.items;
                let slot = item.map_or(0, |item| 1 + items.iter().position(|it| it == item).expect(item));
                (0..slot).for_each(|_| self.tap(Key::Right));
            }
            match self.state("bag") == "open" || self.state("speech") != "closed" {
                true => self.tap(Key::Action),
                false => self.beat(&[]),
            }
        }
    }

    /// One try, which jumps after so many beats. `None` if it ends elsewhere.
    fn attempt(
        mut self,
        column: f32,
        end: Vec2,
        jump: Option<usize>,
        patience: usize,
        fears: bool,
    ) -> Option<Self> {
        let (was_hurt, to) = (self.hero("shield"), vec2(column, end.y));
        let is_well =
            |pilot: &Self| pilot.state("director") == "free" && (!fears || pilot.hero("shield") <= was_hurt);
        for beat in 0..(self.way_to(to).x.abs() / 25.0) as usize + 6 {
            let way = self.way_to(to).x;
            let is_jumping = jump.is_some_and(|first| (first..first + 2).contains(&beat));
            let keys = [(Key::Left, way < -13.0), (Key::Right, way > 13.0), (Key::Jump, is_jumping)];
            let keys: Vec<Key> =
                keys.into_iter().filter_map(|(key, is_down)| is_down.then_some(key)).collect();
            if keys.is_empty() {
                break;
            }
            self.beat(&keys);
            is_well(&self).then_some(())?;
        }
        for _ in 0..patience {
            if self.state("hero") != "airborne" && self.way_to(end).abs().cmple(vec2(18.0, 10.0)).all() {
                return Some(self);
            }
            self.beat(&[]);
            is_well(&self).then_some(())?;
        }
        None
    }

    /// Waits for as long as it takes to get there unhurt or, failing that, at all.
    fn travel(&self, column: f32, end: Vec2, patience: usize) -> Option<Self> {
        [true, false].into_iter().find_map(|fears| {
            let mut waiting = self.clone();
            (0..90).find_map(|_| {
                let attempt = |jump| waiting.clone().attempt(column, end, jump, patience, fears);
                let found = [None, Some(0), Some(1), Some(2)].into_iter().find_map(attempt);
                waiting.beat(&[]);
                found.filter(|found| !fears || found.lives() >= self.lives())
            })
        })
    }

    fn lives(&self) -> Option<f32> {
        self.stage.param(self.stage.find("lives").next()?, "total")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut pilot = Pilot { stage: lamplight::new_game(&Content::read(FILES)?, false), beats: Vec::new() };
    pilot.beat(&[]);
    pilot.tap(Key::Action);
    for (number, &step) in ROUTE.iter().enumerate() {
        pilot.attend(None);
        let stuck = format!(
            "step {number}, {step:?}, cannot be taken from ({}, {})",
            pilot.hero("x"),
            pilot.hero("y")
        );
        match step {
            Go(column, row) => pilot = pilot.travel(column, vec2(column, row), 7).ok_or(stuck)?,
            Ride(on, column, row) => pilot = pilot.travel(on, vec2(column, row), 45).ok_or(stuck)?,
            Use => pilot.tap(Key::Action),
            Offer(item) => {
                pilot.tap(Key::Action);
                pilot.attend(Some(item));
            }
            Mark(name) => {
                if let Some(folder) = std::env::args().nth(1) {
                    std::fs::write(format!("{folder}/{name}.json"), lamplight::save(&pilot.stage)?)?;
                }
            }
        }
    }
    let mut text = String::from(
        "// Made by examples/record.rs. Each line is so many sixths of a second, and the keys held.\n",
    );
    for run in pilot.beats.chunk_by(|a, b| a == b) {
        let keys = run[0].iter().map(|key| format!(" {key:?}")).collect::<Vec<_>>().concat();
        writeln!(text, "{}{keys}", run.len())?;
    }
    println!("The game ends after {} s, in the state {:?}.", pilot.beats.len() / 6, pilot.state("flow"));
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game/recording.txt"), text)?)
}
