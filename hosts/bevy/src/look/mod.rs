//! Works out what has changed in a body's picture, text, colour and switches. [`Change`] writes that to an entity.

mod change;
mod colour;
#[cfg(feature = "text")]
mod text;

use std::mem;

use bevy::prelude::*;
use bevy::sprite::Anchor;
use kareta::__private::embedding::Param;
use kareta::Host;

use crate::Ecs;
use crate::catalogue::SheetId;
use crate::outbox::Job;
pub use change::{Change, NotSolid};
#[cfg(feature = "text")]
pub use colour::read_colours;
pub use colour::{colour_of, touch_colour};

/// What was last written to an entity. Only changes are written, so the game keeps the rest.
#[derive(Clone, Debug)]
pub struct Look {
    drawn: Drawn,
    size: Option<Vec2>,
    anchor: Anchor,
    pub alpha: f32,
    pub tint: [f32; 3],
    /// What was drawn is hidden by an opacity of 0, whatever the body's is.
    is_blank: bool,
    is_visible: bool,
    is_solid: bool,
}

#[derive(Clone, Debug)]
enum Drawn {
    Never,
    Picture {
        name: String,
        assets: Option<SheetId>,
        frame: usize,
    },
    #[cfg(feature = "text")]
    Text(text::Caption),
}

impl Default for Look {
    fn default() -> Self {
        Self {
            drawn: Drawn::Never,
            size: None,
            anchor: Anchor::CENTER,
            alpha: 1.0,
            tint: [1.0; 3],
            is_blank: false,
            is_visible: true,
            is_solid: true,
        }
    }
}

impl Look {
    /// For a machine that takes another's place. What that one drew is now the game's own.
    pub fn start_over(&mut self) {
        *self = Self { is_visible: self.is_visible, is_solid: self.is_solid, ..default() };
    }

    /// Follows a change of nothing but the tint or the opacity. A sprite takes it at once.
    #[inline]
    pub fn fade(
        &mut self,
        tint: Option<[f32; 3]>,
        alpha: Option<f32>,
        entity: Entity,
        sprite: Option<&mut Mut<'_, Sprite>>,
        ecs: &mut Ecs,
    ) {
        let tint = tint.filter(|&tint| update(&mut self.tint, tint));
        let alpha = alpha.filter(|&alpha| !self.is_blank && update(&mut self.alpha, alpha));
        match sprite {
            _ if tint.is_none() && alpha.is_none() => {}
            Some(sprite) => colour::shade(&mut sprite.color, tint, alpha),
            None => ecs.outbox.push(entity, Job::Look(Change::Shade { tint, alpha })),
        }
    }
}

/// One entity's look while it is brought up to date. `param` reads the body.
pub struct Painter<'a, F> {
    pub look: &'a mut Look,
    pub ecs: &'a mut Ecs,
    pub entity: Entity,
    pub param: F,
}

impl<F: Fn(Param) -> f32> Painter<'_, F> {
    fn change(&mut self, change: Change) {
        self.ecs.outbox.push(self.entity, Job::Look(change));
    }

    pub fn picture(&mut self, drawn: &kareta::Sprite<'_>) {
        let natural = self.ecs.picture(drawn.res);
        let new_assets = self.ecs.catalogue.pictures.get(drawn.res).map(|entry| entry.assets);
        let new_frame = natural.map_or(0, |picture| drawn.frame.min(picture.frames - 1)) as usize;
        match &mut self.look.drawn {
            Drawn::Picture { name, assets, frame } if name == drawn.res && *assets == new_assets => {
                if update(frame, new_frame) {
                    self.change(Change::Frame(new_frame));
                }
            }
            other => {
                let name = drawn.res.to_owned();
                let new = Drawn::Picture { name: name.clone(), assets: new_assets, frame: new_frame };
                #[cfg_attr(not(feature = "text"), expect(unused_variables))]
                let old = mem::replace(other, new);
                #[cfg(feature = "text")]
                if matches!(old, Drawn::Text(_)) {
                    self.start_afresh(Change::RemoveText);
                }
                self.change(Change::Picture {
                    name,
                    frame: new_frame,
                    colour: colour(drawn.tint, drawn.alpha),
                });
            }
        }
        let size = Vec2::from(drawn.size.to_array());
        let custom_size = natural.is_some_and(|picture| picture.size != drawn.size).then_some(size);
        if update(&mut self.look.size, custom_size) {
            self.change(Change::Size(custom_size));
        }
        if size.min_element() > 0.0 {
            let pivot = Vec2::from([Param::Px, Param::Py].map(&self.param));
            self.anchor(Anchor((pivot / size - 0.5) * Vec2::new(1.0, -1.0)));
        }
        self.shade(drawn.tint, drawn.alpha);
    }

    /// With nothing drawn, the colour goes to the game's own sprite, text or node, and one that was drawn is hidden.
    pub fn nothing(&mut self) {
        // `Visibility` would hide the entity's children too, and stop its picking.
        let is_blank = !matches!(self.look.drawn, Drawn::Never);
        let alpha = if is_blank { 0.0 } else { (self.param)(Param::Al) };
        self.shade([Param::Red, Param::Green, Param::Blue].map(&self.param), alpha);
        self.look.is_blank = is_blank;
    }

    pub fn switches(&mut self) {
        let [is_visible, is_solid] = [Param::Visible, Param::Solid].map(|param| (self.param)(param) != 0.0);
        if update(&mut self.look.is_visible, is_visible) {
            self.change(Change::Visible(is_visible));
        }
        if update(&mut self.look.is_solid, is_solid) {
            self.change(Change::Solid(is_solid));
        }
    }

    fn anchor(&mut self, anchor: Anchor) {
        if update(&mut self.look.anchor, anchor) {
            self.change(Change::Anchor(anchor));
        }
    }

    fn shade(&mut self, tint: [f32; 3], alpha: f32) {
        self.look.is_blank = false;
        let tint = update(&mut self.look.tint, tint).then_some(tint);
        let alpha = update(&mut self.look.alpha, alpha).then_some(alpha);
        if tint.is_some() || alpha.is_some() {
            self.change(Change::Shade { tint, alpha });
        }
    }
}

fn colour([red, green, blue]: [f32; 3], alpha: f32) -> Color {
    if [red, green, blue] == [1.0; 3] {
        Color::WHITE.with_alpha(alpha)
    } else {
        Color::srgba(red, green, blue, alpha)
    }
}

/// Stores a value, and says whether it was new.
fn update<T: PartialEq + Copy>(kept: &mut T, value: T) -> bool {
    mem::replace(kept, value) != value
}
