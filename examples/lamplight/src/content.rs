//! Reads `assets/main.txt`, whose head describes its lines, and the maps and scripts that it lists.

use crate::art;
use crate::world::{Room, feet};
use kareta::{Vec2, vec2};
use kareta_live::Script;
use std::{collections::BTreeMap, fs, path::Path};

/// All that a new game is made from.
#[derive(Debug, Default)]
pub struct Content {
    /// The first room, and the hero's cell in it.
    pub home: (String, Vec2),
    /// By file.
    pub scripts: BTreeMap<String, Script>,
    /// The files of the scripts that belong to the interface.
    pub overlays: Vec<String>,
    /// The file of the script that rolls them.
    pub credits: Option<String>,
    /// Each with what it holds.
    pub rooms: Vec<(Room, Vec<Entry>)>,
}

/// One line about a room. `at` is where the object's feet are, in pixels.
#[derive(Debug)]
pub enum Entry {
    Script { file: String, at: Vec2, role: Role, arrow: Option<(String, Vec2)> },
    Decor { picture: String, at: Vec2 },
    Door { picture: String, at: Vec2, room: String, cell: Vec2 },
    Item { name: String, at: Vec2 },
    Creature { picture: String, at: Vec2, speed: Vec2, is_ferry: bool },
    Drip { at: Vec2, speed: Vec2 },
    Orb { at: Vec2 },
}

/// What the hero can do with a script's object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Nothing,
    Use,
    Ride,
}

/// Gives a file's text by its name, or says why it cannot.
type Files<'a> = &'a dyn Fn(&str) -> Result<String, String>;

/// The rest of a line.
struct Words<'a>(std::str::SplitWhitespace<'a>);

impl Words<'_> {
    fn word(&mut self, what: &str) -> Result<String, String> {
        self.0.next().map(str::to_owned).ok_or(format!("{what} is missing"))
    }

    fn number(&mut self) -> Result<f32, String> {
        let word = self.word("a number")?;
        word.parse().ok().filter(|it: &f32| it.is_finite()).ok_or(format!("`{word}` is not a number"))
    }

    fn pair(&mut self) -> Result<Vec2, String> {
        Ok(vec2(self.number()?, self.number()?))
    }

    fn feet(&mut self) -> Result<Vec2, String> {
        self.pair().map(feet)
    }

    fn picture(&mut self) -> Result<String, String> {
        let name = self.word("a picture")?;
        art::size(&name).map(|_| name.clone()).ok_or(format!("no picture is named `{name}`"))
    }
}

impl Content {
    /// Takes each file's name and text, such as [`FILES`](crate::FILES).
    ///
    /// # Errors
    /// The first mistake, with its file and line.
    pub fn read(files: &[(&str, &str)]) -> Result<Self, String> {
        Self::read_with(&|name| {
            let found = files.iter().find(|file| file.0 == name);
            found.map(|file| file.1.into()).ok_or(format!("there is no file {name}"))
        })
    }

    /// Reads a folder like `assets/`.
    ///
    /// # Errors
    /// The first mistake, with its file and line.
    pub fn read_folder(folder: &Path) -> Result<Self, String> {
        Self::read_with(&|name| {
            let path = folder.join(name);
            fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))
        })
    }

    fn read_with(files: Files<'_>) -> Result<Self, String> {
        let mut content = Self::default();
        // A door may lead to a room that is listed later.
        let mut arrivals = Vec::new();
        let on_line = |number| move |mistake| format!("main.txt:{number}: {mistake}");
        for (line, number) in files("main.txt")?.trim_start_matches('\u{feff}').lines().zip(1..) {
            let words = Words(line.split("//").next().unwrap_or_default().split_whitespace());
            let arrival = content.add_line(words, files).map_err(on_line(number))?;
            arrivals.extend(arrival.map(|arrival| (number, arrival)));
        }
        if content.home.0.is_empty() {
            return Err("main.txt: the line `start ROOM PLACE` is missing".into());
        }
        for (number, (room, cell)) in arrivals {
            content.check_arrival(&room, cell).map_err(on_line(number))?;
        }
        Ok(content)
    }

    fn room(&self, name: &str) -> Option<&Room> {
        self.rooms.iter().map(|(room, _)| room).find(|room| room.name == name)
    }

    fn check_arrival(&self, room: &str, cell: Vec2) -> Result<(), String> {
        match self.room(room).ok_or(format!("no room is named `{room}`"))?.mark(cell) {
            None | Some('#') => {
                Err(format!("{} {} is in stone, or outside the map of `{room}`", cell.x, cell.y))
            }
            Some(_) => Ok(()),
        }
    }

    /// Returns the room and the cell, if the line takes the hero to one.
    fn add_line(&mut self, mut words: Words<'_>, files: Files<'_>) -> Result<Option<(String, Vec2)>, String> {
        let Some(keyword) = words.0.next() else { return Ok(None) };
        let mut arrival = None;
        match keyword {
            "start" => {
                self.home = (words.word("a room")?, words.pair()?);
                arrival = Some(self.home.clone());
            }
            "overlay" => {
                let file = self.script(&mut words, files)?;
                self.overlays.push(file);
            }
            "credits" => self.credits = Some(self.script(&mut words, files)?),
            "room" => self.add_room(&mut words, files)?,
            "arrow" => match self.rooms.last_mut().and_then(|(_, entries)| entries.last_mut()) {
                Some(Entry::Script { arrow, .. }) => *arrow = Some((words.picture()?, words.pair()?)),
                _ => return Err("an arrow follows the script that shoots it".into()),
            },
            _ => {
                let entry = self.entry(keyword, &mut words, files)?;
                if let Entry::Door { room, cell, .. } = &entry {
                    arrival = Some((room.clone(), *cell));
                }
                self.rooms.last_mut().ok_or("no `room` line comes before this one")?.1.push(entry);
            }
        }
        words.0.next().map_or(Ok(arrival), |word| Err(format!("`{word}` is one word too many")))
    }

    fn add_room(&mut self, words: &mut Words<'_>, files: Files<'_>) -> Result<(), String> {
        let name = words.word("a name")?;
        if self.room(&name).is_some() {
            return Err(format!("there is already a room `{name}`"));
        }
        let mut room = Room::new(&name, &files(&format!("{name}/map.txt"))?)?;
        (room.sky, room.stone, room.music) = (words.picture()?, words.picture()?, words.word("a tune")?);
        room.queues = match words.0.next() {
            Some("queue") => true,
            Some("drop") => false,
            _ => return Err("write `drop` or `queue` before the title".into()),
        };
        room.title = words.0.by_ref().collect::<Vec<_>>().join(" ");
        self.rooms.push((room, Vec::new()));
        Ok(())
    }

    fn entry(&mut self, keyword: &str, words: &mut Words<'_>, files: Files<'_>) -> Result<Entry, String> {
        let mut script = |words: &mut Words<'_>, role| {
            let file = self.script(words, files)?;
            let at = if keyword == "dialogue" { Vec2::ZERO } else { words.feet()? };
            Ok::<_, String>(Entry::Script { file, at, role, arrow: None })
        };
        Ok(match keyword {
            "thing" => script(words, Role::Use)?,
            "deck" => script(words, Role::Ride)?,
            "script" | "dialogue" => script(words, Role::Nothing)?,
            "decor" => Entry::Decor { picture: words.picture()?, at: words.feet()? },
            "door" => {
                let (picture, at) = (words.picture()?, words.feet()?);
                Entry::Door { picture, at, room: words.word("a room")?, cell: words.pair()? }
            }
            "item" => Entry::Item { name: words.picture()?, at: words.feet()? },
            "creature" | "ferry" => {
                let (picture, at) = (words.picture()?, words.feet()?);
                Entry::Creature { picture, at, speed: words.pair()?, is_ferry: keyword == "ferry" }
            }
            "drip" => Entry::Drip { at: words.feet()?, speed: words.pair()? },
            "orb" => Entry::Orb { at: words.feet()? },
            _ => return Err(format!("no line begins with `{keyword}`")),
        })
    }

    fn script(&mut self, words: &mut Words<'_>, files: Files<'_>) -> Result<String, String> {
        let file = words.word("a file")?;
        if !self.scripts.contains_key(&file) {
            let script = Script::parse(&file, &files(&file)?).map_err(|rejected| rejected.to_string())?;
            self.scripts.insert(file.clone(), script);
        }
        Ok(file)
    }
}
