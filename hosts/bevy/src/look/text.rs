//! Shows `draw { text=… }` on a [`Text2d`], or on a node's `Text`.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use kareta::__private::embedding::Param;
use kareta::{TextAlign, TextSprite};

use super::{Change, Drawn, Painter, colour};
use crate::pictures::load;

#[derive(Clone, Debug)]
pub struct Caption {
    text: String,
    font: Option<String>,
    size: f32,
    align: TextAlign,
}

impl<F: Fn(Param) -> f32> Painter<'_, F> {
    pub fn text(&mut self, drawn: &TextSprite<'_>) {
        let &TextSprite { text, font, size, align, tint, alpha, .. } = drawn;
        let (is_same_text, is_same_style) = match &self.look.drawn {
            Drawn::Text(old) => {
                (old.text == text, (old.font.as_deref(), old.size, old.align) == (font, size, align))
            }
            Drawn::Never => (false, false),
            Drawn::Picture { .. } => {
                self.start_afresh(Change::RemovePicture);
                (false, false)
            }
        };
        if !is_same_text || !is_same_style {
            let caption = Caption { text: text.to_owned(), font: font.map(str::to_owned), size, align };
            self.look.drawn = Drawn::Text(caption.clone());
            self.change(Change::Text { caption, is_restyled: !is_same_style, colour: colour(tint, alpha) });
        }
        self.anchor(match align {
            TextAlign::Left => Anchor::CENTER_LEFT,
            TextAlign::Center => Anchor::CENTER,
            TextAlign::Right => Anchor::CENTER_RIGHT,
        });
        self.shade(tint, alpha);
    }

    /// Goes from a picture to a text, or back.
    pub(super) fn start_afresh(&mut self, removal: Change) {
        self.look.size = None;
        self.change(removal);
    }
}

impl Caption {
    /// `colour` is for a text that is new.
    pub(super) fn apply(self, entity: &mut EntityWorldMut<'_>, is_restyled: bool, colour: Color) {
        entity.insert_if_new(TextColor(colour));
        if is_restyled {
            let mut font = entity.get::<TextFont>().cloned().unwrap_or_default().with_font_size(self.size);
            if let Some(name) = &self.font {
                font.font = load::<Font>(name, entity.world()).into();
            }
            let justify = match self.align {
                TextAlign::Left => Justify::Left,
                TextAlign::Center => Justify::Center,
                TextAlign::Right => Justify::Right,
            };
            let layout = entity.get::<TextLayout>().copied().unwrap_or_default().with_justify(justify);
            entity.insert((font, layout));
        }
        #[cfg(feature = "ui")]
        if entity.contains::<Node>() {
            entity.insert(Text(self.text));
            return;
        }
        entity.insert(Text2d(self.text));
    }
}
