//! The images behind `draw`'s names.

use std::collections::HashMap;

use bevy::asset::AssetPath;
use bevy::prelude::*;
use kareta::Picture;

/// The images and sprite sheets that `draw { res=… }` names.
///
/// A name that is not here when it is first drawn is loaded as an asset path.
#[derive(Resource, Clone, Debug, Default)]
pub struct Pictures {
    pub(crate) sheets: HashMap<String, Sheet>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sheet {
    pub image: Handle<Image>,
    pub layout: Option<Handle<TextureAtlasLayout>>,
}

impl Pictures {
    /// Names a picture of one frame.
    pub fn insert(&mut self, name: impl Into<String>, image: Handle<Image>) {
        self.sheets.insert(name.into(), Sheet { image, layout: None });
    }

    /// Names a sprite sheet. Its frames are the layout's textures, and its size is that of the first.
    pub fn insert_sheet(
        &mut self,
        name: impl Into<String>,
        image: Handle<Image>,
        layout: Handle<TextureAtlasLayout>,
    ) {
        self.sheets.insert(name.into(), Sheet { image, layout: Some(layout) });
    }

    /// A name that the game has not given is loaded. Bevy logs a missing file, once.
    pub(crate) fn get_or_load(name: &str, world: &mut World) -> Sheet {
        if let Some(sheet) = world.resource::<Self>().sheets.get(name) {
            return sheet.clone();
        }
        let sheet = Sheet { image: load(name, world), layout: None };
        world.resource_mut::<Self>().sheets.insert(name.to_owned(), sheet.clone());
        sheet
    }
}

impl Sheet {
    /// `None` until the asset has loaded.
    pub fn measure(
        &self,
        images: Option<&Assets<Image>>,
        layouts: Option<&Assets<TextureAtlasLayout>>,
    ) -> Option<Picture> {
        let (size, frames) = match &self.layout {
            Some(layout) => {
                let frames = &layouts?.get(layout)?.textures;
                (frames.first()?.size(), frames.len() as u32)
            }
            None => (images?.get(&self.image)?.size(), 1),
        };
        Some(Picture::new(size.as_vec2(), frames))
    }
}

/// The default handle, if the name is no path or the app has no such assets, as on a server.
pub(crate) fn load<A: Asset>(name: &str, world: &World) -> Handle<A> {
    let server = world.get_resource::<AssetServer>().filter(|_| world.contains_resource::<Assets<A>>());
    match (AssetPath::try_parse(name), server) {
        (Ok(path), Some(server)) => server.load(path.into_owned()),
        (Ok(_), None) => Handle::default(),
        (Err(error), _) => {
            error!("no {} has the name {name:?}, and it is no asset path: {error}", A::short_type_path());
            Handle::default()
        }
    }
}
