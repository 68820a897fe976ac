//! An entity's one colour: that of its sprite, or else its node's image, its text, or its node's background.

use bevy::prelude::*;

#[cfg(feature = "text")]
use crate::{machine::Driven, pace::Pace, pointer::Inputs};

pub fn colour_of(entity: EntityRef<'_>) -> Option<Srgba> {
    let colour = entity.get::<Sprite>().map(|sprite| sprite.color);
    #[cfg(feature = "ui")]
    let colour = colour.or_else(|| entity.get::<ImageNode>().map(|image| image.color));
    #[cfg(feature = "text")]
    let colour = colour.or_else(|| entity.get::<TextColor>().map(|text| text.0));
    #[cfg(feature = "ui")]
    let colour = colour.or_else(|| entity.get::<BackgroundColor>().and_then(background));
    colour.map(Srgba::from)
}

/// Has the next tick read whichever colour it has.
pub fn touch_colour(entity: &mut EntityMut<'_>) {
    entity.get_mut::<Sprite>().iter_mut().for_each(Mut::set_changed);
    #[cfg(feature = "text")]
    entity.get_mut::<TextColor>().iter_mut().for_each(Mut::set_changed);
    #[cfg(feature = "ui")]
    {
        entity.get_mut::<ImageNode>().iter_mut().for_each(Mut::set_changed);
        entity.get_mut::<BackgroundColor>().iter_mut().for_each(Mut::set_changed);
    }
}

#[inline]
pub fn shade(colour: &mut Color, tint: Option<[f32; 3]>, alpha: Option<f32>) {
    let alpha = alpha.unwrap_or(colour.alpha());
    *colour = tint.map_or(colour.with_alpha(alpha), |[r, g, b]| Color::srgba(r, g, b, alpha));
}

/// The colour that [`colour_of`] reads.
pub fn colour_mut<'a>(entity: &'a mut EntityWorldMut<'_>) -> Option<&'a mut Color> {
    #[cfg(feature = "text")]
    if !entity.contains::<Sprite>() {
        #[cfg(feature = "ui")]
        if entity.contains::<ImageNode>() {
            return Some(&mut entity.get_mut::<ImageNode>()?.into_inner().color);
        } else if !entity.contains::<TextColor>() {
            let node =
                entity.get_mut::<BackgroundColor>().filter(|node| background(node).is_some())?.into_inner();
            // In sRGB, black that has faded away still differs from `Color::NONE`.
            node.0 = node.0.to_srgba().into();
            return Some(&mut node.0);
        }
        return Some(&mut entity.get_mut::<TextColor>()?.into_inner().0);
    }
    Some(&mut entity.get_mut::<Sprite>()?.into_inner().color)
}

/// Every node has a background, which is `Color::NONE` unless the game has given one.
#[cfg(feature = "ui")]
fn background(node: &BackgroundColor) -> Option<Color> {
    Some(node.0).filter(|&colour| colour != Color::NONE)
}

#[cfg(feature = "text")]
type Written<'w, 's, C, P, Unless> =
    Query<'w, 's, (Entity, &'static C), (Changed<C>, With<Driven>, <P as Pace>::Filter, Unless)>;

#[cfg(feature = "ui")]
type NoPicture = (Without<Sprite>, Without<ImageNode>);
#[cfg(all(feature = "text", not(feature = "ui")))]
type NoPicture = Without<Sprite>;

/// Lists the colours that anyone has written since the last tick. That tick looks at sprites itself.
#[cfg(feature = "text")]
pub fn read_colours<P: Pace>(
    mut inputs: ResMut<Inputs>,
    #[cfg(feature = "ui")] images: Written<ImageNode, P, Without<Sprite>>,
    texts: Written<TextColor, P, NoPicture>,
    #[cfg(feature = "ui")] nodes: Written<BackgroundColor, P, (NoPicture, Without<TextColor>)>,
) {
    let colours = &mut inputs.0[P::INDEX].colours;
    colours.clear();
    #[cfg(feature = "ui")]
    colours.extend(images.iter().map(|(entity, image)| (entity, image.color.into())));
    colours.extend(texts.iter().map(|(entity, text)| (entity, text.0.into())));
    #[cfg(feature = "ui")]
    colours.extend(nodes.iter().filter_map(|(entity, node)| Some((entity, background(node)?.into()))));
}
