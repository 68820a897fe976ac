//! What machines may ask of their host, copied out of the world so that they can run in parallel.

use std::collections::HashSet;
use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use kareta::Picture;

use crate::pictures::Sheet;
use crate::{Pictures, Purchases};

#[derive(Default)]
pub struct Catalogue {
    pub pictures: HashMap<String, Entry>,
    pub purchases: HashSet<String>,
    /// Grows when a picture has changed, which machines at rest must hear of.
    pub edition: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Entry {
    pub assets: SheetId,
    pub picture: Option<Picture>,
}

pub type SheetId = (AssetId<Image>, Option<AssetId<TextureAtlasLayout>>);

#[derive(Resource, Default)]
pub struct Latest(pub Arc<Catalogue>);

pub fn refresh(
    mut latest: ResMut<Latest>,
    pictures: Res<Pictures>,
    purchases: Res<Purchases>,
    images: Option<Res<Assets<Image>>>,
    layouts: Option<Res<Assets<TextureAtlasLayout>>>,
) {
    let entry = |sheet: &Sheet| Entry {
        assets: (sheet.image.id(), sheet.layout.as_ref().map(Handle::id)),
        picture: sheet.measure(images.as_deref(), layouts.as_deref()),
    };
    let old = &latest.0;
    let is_same = pictures.sheets.len() == old.pictures.len()
        && pictures.sheets.iter().all(|(name, sheet)| old.pictures.get(name) == Some(&entry(sheet)));
    if !is_same || (purchases.is_changed() && purchases.0 != old.purchases) {
        latest.0 = Arc::new(Catalogue {
            pictures: pictures.sheets.iter().map(|(name, sheet)| (name.clone(), entry(sheet))).collect(),
            purchases: purchases.0.clone(),
            edition: old.edition + u64::from(!is_same),
        });
    }
}
