//! A room: its tiles, and whether the hero is in it.

use crate::ui::Camera;
use kareta::{Vec2, machine, vec2};
use serde::{Deserialize, Serialize};

machine! {
    /// All rooms lie at the origin. Those that the hero has left are hidden and paused, so they cost nothing.
    #[derive(Serialize, Deserialize)]
    pub struct Room {
        pub name: String = String::new(),
        pub title: String,
        pub sky: String,
        pub stone: String,
        pub music: String,
        /// While a script runs, a request for another waits its turn. If not, it is dropped.
        pub queues: bool,
        rows: Vec<String>,
    }
    obj "camera": Camera;

    st = "away" { init { visible=false } call { do=(cx.pause(cx.id())) } }
    st = "here" {
        init { visible=true }
        set  { obj="camera" ev=Enter(self.size()) }
        play { mus=(self.music) loop }
    }
}

/// The side of a cell, in pixels.
pub const TILE: f32 = 32.0;

/// Each material's mark on a map, its name, and the part of a cell's height that it fills.
pub const MATERIALS: [(char, &str, [f32; 2]); 4] = [
    ('#', "stone", [0.0, 32.0]),
    ('=', "plank", [0.0, 10.0]),
    ('~', "water", [20.0, 32.0]),
    ('^', "thorns", [18.0, 32.0]),
];

/// The middle of a cell's lower edge.
#[must_use]
pub fn feet(cell: Vec2) -> Vec2 {
    (cell + vec2(0.5, 1.0)) * TILE
}

impl Room {
    /// A room with the tiles of a map.
    ///
    /// # Errors
    /// If the map is not a rectangle of known marks.
    pub fn new(name: &str, map: &str) -> Result<Self, String> {
        let rows: Vec<String> =
            map.trim_start_matches('\u{feff}').split_whitespace().map(Into::into).collect();
        let is_known = |mark| ".o+".contains(mark) || MATERIALS.iter().any(|material| material.0 == mark);
        match rows.iter().position(|row| row.len() != rows[0].len() || !row.chars().all(is_known)) {
            Some(row) => {
                Err(format!("{name}/map.txt:{}: rows are equally long, and made of .o+#=~^", row + 1))
            }
            None if rows.is_empty() => Err(format!("{name}/map.txt is empty")),
            None => Ok(Self { name: name.into(), rows, ..Self::default() }),
        }
    }

    /// In pixels.
    #[must_use]
    pub fn size(&self) -> Vec2 {
        vec2(self.rows.first().map_or(0, String::len) as f32, self.rows.len() as f32) * TILE
    }

    /// Each cell's column and row, and its mark.
    pub fn cells(&self) -> impl Iterator<Item = (Vec2, char)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.char_indices().map(move |(x, mark)| (vec2(x as f32, y as f32), mark)))
    }

    /// `None` outside the map.
    #[must_use]
    pub fn mark(&self, cell: Vec2) -> Option<char> {
        let row = self.rows.get(cell.y as usize).filter(|_| cell.min_element() >= 0.0)?;
        row.as_bytes().get(cell.x as usize).map(|&mark| mark.into())
    }

    /// The tiles, joined into few boxes: each with its material and two corners.
    #[must_use]
    pub fn boxes(&self) -> Vec<(&'static str, [Vec2; 2])> {
        let tiles = self.cells().filter_map(|(cell, mark)| {
            let &(_, material, [top, bottom]) = MATERIALS.iter().find(|material| material.0 == mark)?;
            Some((material, [cell * TILE + vec2(0.0, top), cell * TILE + vec2(TILE, bottom)]))
        });
        joined(joined(tiles.collect(), Vec2::X), Vec2::Y)
    }
}

/// Joins each box to one of its material that it continues along an axis.
fn joined(boxes: Vec<(&'static str, [Vec2; 2])>, axis: Vec2) -> Vec<(&'static str, [Vec2; 2])> {
    let (mut all, across): (Vec<(&str, [Vec2; 2])>, _) = (Vec::new(), Vec2::ONE - axis);
    for (material, [from, to]) in boxes {
        let leads_on =
            |[start, end]: [Vec2; 2]| start * across + end * axis == from && end * across == to * across;
        match all.iter_mut().find(|other| other.0 == material && leads_on(other.1)) {
            Some(other) => other.1[1] = to,
            None => all.push((material, [from, to])),
        }
    }
    all
}
