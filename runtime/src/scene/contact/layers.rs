//! Finds the objects whose swept boxes meet. Finding too many changes no result.

use super::Other;
use crate::scene::space::Grid;
use crate::scene::{NameId, ObjectIndex, Shape};
use crate::slab::NIL;
use crate::sort::sort_by;
use alloc::vec::Vec;
use glam::Vec2;

/// What a world knows of one index of the tree.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// Of the upright box that the object stays in while this window lasts or, if it is still, for good.
    pub centre: Vec2,
    pub reach: Vec2,
    /// How much further its sensors reach.
    pub margin: f32,
    /// It changes with the object's motion, which makes what was foreseen for it stale.
    pub stamp: u32,
    /// The object that had this index when it was last filed.
    pub object: Option<Other>,
    /// In `World::senses`.
    pub senses: u32,
    /// The name that it is filed under as a target.
    pub name: NameId,
    pub is_seeker: bool,
    pub is_moving: bool,
    /// Its place in `World::movers`, or `NIL`.
    pub listing: u32,
    /// It is among the objects whose pairs are being solved again.
    pub is_stirred: bool,
}

impl Record {
    pub const NEW: Self = Self {
        centre: Vec2::ZERO,
        reach: Vec2::ZERO,
        margin: 0.0,
        stamp: 0,
        object: None,
        senses: NIL,
        name: NameId::NONE,
        is_seeker: false,
        is_moving: false,
        listing: NIL,
        is_stirred: false,
    };

    pub fn is_filed(&self) -> bool {
        self.is_seeker || !self.name.is_none()
    }

    pub fn area(&self, as_seeker: bool) -> Shape {
        Shape::upright(self.centre, self.reach + if as_seeker { self.margin } else { 0.0 })
    }

    #[inline]
    pub fn meets(&self, as_seeker: bool, area: &Shape) -> bool {
        (self.centre - area.centre).abs().cmple(self.area(as_seeker).reach() + area.reach()).all()
    }
}

/// The still or the moving objects on one side of a layer. It may list some twice, and some that have left.
#[derive(Debug, Default)]
pub struct Shelf {
    members: Vec<ObjectIndex>,
    /// How many there were when those were last taken out.
    tidied: usize,
    grid: Grid,
    /// The grid has every member. It is built when it is first searched.
    is_built: bool,
}

impl Clone for Shelf {
    fn clone(&self) -> Self {
        Self { members: self.members.clone(), tidied: self.tidied, ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.members.clone_from(&source.members);
        (self.tidied, self.is_built) = (source.tidied, false);
    }
}

/// Says which objects belong on a shelf.
#[derive(Clone, Copy)]
pub struct Label {
    pub name: NameId,
    pub seekers: bool,
    pub moving: bool,
}

impl Label {
    #[inline]
    fn fits(self, record: &Record) -> bool {
        record.is_moving == self.moving
            && if self.seekers { record.is_seeker } else { record.name == self.name }
    }
}

impl Shelf {
    pub fn clear(&mut self) {
        self.members.clear();
        self.is_built = false;
    }

    fn tidy(&mut self, label: Label, records: &[Record]) {
        self.members.retain(|index| label.fits(&records[index.get()]));
        sort_by(&mut self.members, |a, b| a.cmp(&b));
        self.members.dedup();
        (self.tidied, self.is_built) = (self.members.len(), false);
    }

    #[inline]
    fn add(&mut self, label: Label, records: &[Record], index: ObjectIndex) {
        self.members.push(index);
        if self.is_built {
            self.grid.add(index, &records[index.get()].area(label.seekers));
        }
        if self.members.len() > 2 * self.tidied + 16 {
            self.tidy(label, records);
        }
    }

    #[inline]
    fn search(&mut self, label: Label, records: &[Record], area: &Shape, found: &mut Vec<ObjectIndex>) {
        if self.members.is_empty() {
            return;
        }
        if !core::mem::replace(&mut self.is_built, true) {
            self.grid
                .build(self.members.iter().map(|&index| (index, records[index.get()].area(label.seekers))));
        }
        self.grid.search(area, 0.0, |index| {
            let record = &records[index.get()];
            if label.fits(record) && record.meets(label.seekers, area) {
                found.push(index);
            }
        });
    }
}

/// The objects of one name, and those that seek them.
#[derive(Debug, Default)]
pub struct Layer {
    /// `NONE` while it is vacant. The layer holds no reference to it, and serves whatever text has that id.
    pub name: NameId,
    pub sensors: usize,
    /// The windows that it has had no sensor for.
    pub idle: u32,
    /// Still targets, moving targets, still seekers and moving seekers.
    pub shelves: [Shelf; 4],
}

clone_reusing_memory!(Layer { name, sensors, idle, shelves });

#[derive(Debug, Default)]
pub struct Layers {
    pub all: Vec<Layer>,
    /// By `NameId`, a place in `all`.
    places: Vec<u32>,
}

clone_reusing_memory!(Layers { all, places });

impl Layers {
    #[inline]
    pub fn get(&mut self, name: NameId) -> Option<&mut Layer> {
        self.all.get_mut(*self.places.get(name.get())? as usize)
    }

    /// Counts a sensor of this name. Returns whether its layer is new.
    pub fn watch(&mut self, name: NameId) -> bool {
        if let Some(layer) = self.get(name) {
            (layer.sensors, layer.idle) = (layer.sensors + 1, 0);
            return false;
        }
        let place = self.all.iter().position(|layer| layer.name.is_none()).unwrap_or(self.all.len());
        self.all.resize_with(self.all.len().max(place + 1), Layer::default);
        self.places.resize(self.places.len().max(name.get() + 1), NIL);
        self.places[name.get()] = place as u32;
        let layer = &mut self.all[place];
        (layer.name, layer.sensors, layer.idle) = (name, 1, 0);
        true
    }

    /// Vacates a layer, whose targets are then filed no longer.
    pub fn close(&mut self, place: usize, records: &mut [Record]) {
        let layer = &mut self.all[place];
        let name = core::mem::take(&mut layer.name);
        self.places[name.get()] = NIL;
        for shelf in &mut layer.shelves {
            for index in &shelf.members {
                let record = &mut records[index.get()];
                record.name = if record.name == name { NameId::NONE } else { record.name };
            }
            shelf.clear();
        }
    }

    #[inline]
    fn shelf(&mut self, label: Label) -> Option<&mut Shelf> {
        Some(&mut self.get(label.name)?.shelves[2 * usize::from(label.seekers) + usize::from(label.moving)])
    }

    #[inline]
    pub fn add(&mut self, label: Label, records: &[Record], index: ObjectIndex) {
        self.shelf(label).into_iter().for_each(|shelf| shelf.add(label, records, index));
    }

    /// Adds to `found`, perhaps more than once, each object on a shelf that may meet an area.
    #[inline]
    pub fn search(&mut self, label: Label, records: &[Record], area: &Shape, found: &mut Vec<ObjectIndex>) {
        self.shelf(label).into_iter().for_each(|shelf| shelf.search(label, records, area, found));
    }
}
