//! Writes one change of a body's look to Bevy's components.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::colour::{colour_mut, shade};
use crate::Pictures;
use crate::pictures::Sheet;

pub enum Change {
    /// `colour` is for a sprite that is new.
    Picture {
        name: String,
        frame: usize,
        colour: Color,
    },
    Frame(usize),
    Size(Option<Vec2>),
    Anchor(Anchor),
    Shade {
        tint: Option<[f32; 3]>,
        alpha: Option<f32>,
    },
    Visible(bool),
    Solid(bool),
    #[cfg(feature = "text")]
    Text {
        caption: super::text::Caption,
        is_restyled: bool,
        colour: Color,
    },
    #[cfg(feature = "text")]
    RemoveText,
    #[cfg(feature = "text")]
    RemovePicture,
}

/// `solid=0` keeps this entity from blocking the pointer. It holds what the entity had before.
#[derive(Component, Clone)]
pub struct NotSolid(Option<Pickable>);

impl Change {
    pub fn apply(self, world: &mut World, entity: Entity) {
        let Ok(mut entity) = world.get_entity_mut(entity) else { return };
        match self {
            Self::Picture { name, frame, colour } => {
                let sheet = entity.world_scope(|world| Pictures::get_or_load(&name, world));
                show_picture(&mut entity, sheet, frame, colour);
            }
            Self::Frame(frame) => {
                let set =
                    |atlas: &mut Option<TextureAtlas>| atlas.iter_mut().for_each(|atlas| atlas.index = frame);
                edit(&mut entity, |sprite: &mut Sprite| set(&mut sprite.texture_atlas));
                #[cfg(feature = "ui")]
                edit(&mut entity, |image: &mut ImageNode| set(&mut image.texture_atlas));
            }
            Self::Size(size) => edit(&mut entity, |sprite: &mut Sprite| sprite.custom_size = size),
            Self::Anchor(anchor) => edit(&mut entity, |old: &mut Anchor| *old = anchor),
            Self::Shade { tint, alpha } => {
                if let Some(colour) = colour_mut(&mut entity) {
                    shade(colour, tint, alpha);
                }
            }
            Self::Visible(true) => _ = entity.insert(Visibility::Inherited),
            Self::Visible(false) => _ = entity.insert(Visibility::Hidden),
            Self::Solid(true) => match entity.take() {
                Some(NotSolid(Some(pickable))) => _ = entity.insert(pickable),
                Some(NotSolid(None)) => _ = entity.remove::<Pickable>(),
                None => {}
            },
            Self::Solid(false) => {
                // It stays hoverable, so that a touch that has begun ends only when the pointer leaves.
                let before = entity.get::<Pickable>().copied();
                let is_hoverable = before.is_some_and(|before| before.is_hoverable);
                entity
                    .insert_if_new(NotSolid(before))
                    .insert(Pickable { should_block_lower: false, is_hoverable });
            }
            #[cfg(feature = "text")]
            Self::Text { caption, is_restyled, colour } => caption.apply(&mut entity, is_restyled, colour),
            #[cfg(feature = "text")]
            Self::RemoveText => {
                #[cfg(feature = "ui")]
                entity.remove::<Text>();
                entity.remove::<(Text2d, TextColor)>();
            }
            #[cfg(feature = "text")]
            Self::RemovePicture => {
                #[cfg(feature = "ui")]
                entity.remove::<ImageNode>();
                entity.remove::<Sprite>();
            }
        }
    }
}

fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    entity: &mut EntityWorldMut<'_>,
    change: impl FnOnce(&mut C),
) {
    if let Some(mut component) = entity.get_mut::<C>() {
        change(&mut component);
    }
}

fn show_picture(entity: &mut EntityWorldMut<'_>, Sheet { image, layout }: Sheet, frame: usize, color: Color) {
    let texture_atlas = layout.map(|layout| TextureAtlas { layout, index: frame });
    #[cfg(feature = "ui")]
    if entity.contains::<Node>() {
        match entity.get_mut::<ImageNode>() {
            Some(node) if node.image == image && node.texture_atlas == texture_atlas => {}
            Some(mut node) => (node.image, node.texture_atlas) = (image, texture_atlas),
            None => _ = entity.insert(ImageNode { image, texture_atlas, color, ..default() }),
        }
        return;
    }
    match entity.get_mut::<Sprite>() {
        Some(sprite) if sprite.image == image && sprite.texture_atlas == texture_atlas => {}
        Some(mut sprite) => (sprite.image, sprite.texture_atlas) = (image, texture_atlas),
        None => _ = entity.insert(Sprite { image, texture_atlas, color, ..default() }),
    }
}
