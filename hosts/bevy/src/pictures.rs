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
    sheets: HashMap<String, Sheet>,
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

    pub(crate) fn get(&self, name: &str) -> Option<&Sheet> {
        self.sheets.get(name)
    }

    /// `None` until the asset has loaded.
    pub(crate) fn measure(&self, name: &str, world: &World) -> Option<Picture> {
        let sheet = self.get(name)?;
        let (size, frames) = match &sheet.layout {
            Some(layout) => {
                let frames = &world.get_resource::<Assets<TextureAtlasLayout>>()?.get(layout)?.textures;
                (frames.first()?.size(), frames.len() as u32)
            }
            None => (world.get_resource::<Assets<Image>>()?.get(&sheet.image)?.size(), 1),
        };
        Some(Picture::new(size.as_vec2(), frames))
    }

    /// Loads a name that the game has not given. Bevy logs a missing file, once.
    pub(crate) fn load_if_new(name: &str, world: &mut World) {
        if world.resource::<Self>().get(name).is_some() {
            return;
        }
        // A server that draws nothing has no images.
        let server =
            world.get_resource::<AssetServer>().filter(|_| world.contains_resource::<Assets<Image>>());
        let image = match (AssetPath::try_parse(name), server) {
            (Ok(path), Some(server)) => server.load(path.into_owned()),
            (Ok(_), None) => Handle::default(),
            (Err(error), _) => {
                error!("the picture {name:?} is not in `Pictures`, and is no asset path: {error}");
                Handle::default()
            }
        };
        world.resource_mut::<Self>().insert(name, image);
    }
}
