//! Shows a body's picture and opacity on its entity's [`Sprite`].

use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::pictures::{Pictures, Sheet};

/// What was last written to a sprite. Only changes are written, so the game keeps the rest.
#[derive(Debug)]
pub struct Look {
    sheet: Option<Sheet>,
    frame: usize,
    size: Option<Vec2>,
    anchor: Anchor,
    alpha: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self { sheet: None, frame: 0, size: None, anchor: Anchor::CENTER, alpha: 1.0 }
    }
}

impl Look {
    /// The sprite's opacity, if the game has changed it.
    pub fn read_alpha(&mut self, world: &World, entity: Entity) -> Option<f32> {
        let alpha = world.get::<Sprite>(entity)?.color.alpha();
        update(&mut self.alpha, alpha).then_some(alpha)
    }

    /// Shows what `draw` chose. `pivot` is from the box's top left.
    pub fn draw(&mut self, world: &mut World, entity: Entity, drawn: &kareta::Sprite<'_>, pivot: Vec2) {
        Pictures::load_if_new(drawn.res, world);
        let pictures = world.resource::<Pictures>();
        let natural = pictures.measure(drawn.res, world);
        let new_sheet = pictures.get(drawn.res).filter(|&sheet| self.sheet.as_ref() != Some(sheet)).cloned();
        let frame = natural.map_or(0, |picture| drawn.frame.min(picture.frames - 1)) as usize;
        let size = Vec2::from(drawn.size.to_array());
        let custom_size = natural.is_some_and(|picture| picture.size != drawn.size).then_some(size);

        let Ok(mut entity) = world.get_entity_mut(entity) else { return };
        let mut sprite = entity.entry::<Sprite>().or_default().into_mut();
        if let Some(sheet) = new_sheet {
            sprite.image = sheet.image.clone();
            sprite.texture_atlas = sheet.layout.clone().map(|layout| TextureAtlas { layout, index: frame });
            self.sheet = Some(sheet);
        }
        if update(&mut self.frame, frame)
            && let Some(atlas) = &mut sprite.texture_atlas
        {
            atlas.index = frame;
        }
        if update(&mut self.size, custom_size) {
            sprite.custom_size = custom_size;
        }
        if update(&mut self.alpha, drawn.alpha) {
            sprite.color.set_alpha(drawn.alpha);
        }
        if size.min_element() > 0.0
            && update(&mut self.anchor, Anchor((pivot / size - 0.5) * Vec2::new(1.0, -1.0)))
        {
            entity.insert(self.anchor);
        }
    }

    /// With no picture drawn, the opacity goes to the game's own sprite, and one that was drawn is hidden.
    pub fn draw_nothing(&mut self, world: &mut World, entity: Entity, alpha: f32) {
        // `Visibility` would hide the entity's children too, and stop its picking.
        let alpha = if self.sheet.is_some() { 0.0 } else { alpha };
        if self.alpha != alpha
            && let Some(mut sprite) = world.get_mut::<Sprite>(entity)
        {
            sprite.color.set_alpha(alpha);
            self.alpha = alpha;
        }
    }
}

/// Stores a value, and says whether it was new.
fn update<T: PartialEq + Copy>(kept: &mut T, value: T) -> bool {
    std::mem::replace(kept, value) != value
}

pub fn pivot(param: impl Fn(&str) -> Option<f32>) -> Vec2 {
    ["px", "py"].map(|name| param(name).unwrap_or_default()).into()
}
