//! The platform game's host: the tile map, and what the player owns.

use crate::exhibit::Media;
use crate::host_through;
use kareta::{Host, Vec2, vec2};

/// The side of a tile, in pixels.
pub const TILE: f32 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Apple,
    Key,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    Item(Item),
    Coin,
    Life,
}

impl Prize {
    #[must_use]
    pub fn picture(self) -> &'static str {
        match self {
            Self::Item(Item::Apple) => "apple",
            Self::Item(Item::Key) => "cave_key",
            Self::Coin => "cave_coin",
            Self::Life => "heart",
        }
    }
}

#[derive(Clone, Debug)]
pub struct World {
    /// Rows of the level's symbols. `#` is rock and `G` a gate; all others are open.
    tiles: Vec<Vec<char>>,
    pub inventory: Vec<Item>,
    pub coins: u32,
    pub lives: u32,
    pub message: &'static str,
    media: Media,
}

impl Host for World {
    host_through!(media);
}

impl World {
    #[must_use]
    pub fn new(level: &[&str], media: Media) -> Self {
        let tiles = level.iter().map(|row| row.chars().collect()).collect();
        Self { tiles, inventory: Vec::new(), coins: 0, lives: 3, message: "", media }
    }

    /// The centre and symbol of every tile.
    pub fn tiles(&self) -> impl Iterator<Item = (Vec2, char)> {
        self.tiles.iter().enumerate().flat_map(|(y, row)| {
            row.iter().enumerate().map(move |(x, &tile)| ((vec2(x as f32, y as f32) + 0.5) * TILE, tile))
        })
    }

    fn tile(&self, point: Vec2) -> Option<char> {
        let cell = point / TILE;
        let tile = self.tiles.get(cell.y as usize)?.get(cell.x as usize);
        tile.copied().filter(|_| point.min_element() >= 0.0)
    }

    #[must_use]
    pub fn contains(&self, point: Vec2) -> bool {
        self.tile(point).is_some()
    }

    /// Everything outside the map is solid too.
    #[must_use]
    pub fn is_solid(&self, point: Vec2) -> bool {
        matches!(self.tile(point), None | Some('#' | 'G'))
    }

    /// How far something can go from the centre of a tile before the next tile is solid.
    #[must_use]
    pub fn room(&self, from: Vec2, way: Vec2) -> f32 {
        let open = (1..u16::MAX).take_while(|&tiles| !self.is_solid(from + way * TILE * f32::from(tiles)));
        open.count() as f32 * TILE
    }

    pub fn open_gates(&mut self) {
        self.tiles.iter_mut().flatten().filter(|tile| **tile == 'G').for_each(|tile| *tile = '.');
    }

    pub fn award(&mut self, prize: Prize) {
        match prize {
            Prize::Item(item) => self.inventory.push(item),
            Prize::Coin => self.coins += 1,
            Prize::Life => self.lives += 1,
        }
    }

    pub fn give_up(&mut self, item: Item) {
        self.inventory.retain(|&carried| carried != item);
    }
}
