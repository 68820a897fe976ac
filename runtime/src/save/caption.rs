//! An object's text, which a save holds field by field.

use super::error::{Checked, damaged};
use super::exact::Exact;
use super::format::{self, Text, Trait, owned};
use crate::caption::Caption;
use crate::host::TextAlign;
use crate::value::LARGEST;
use alloc::string::String;

pub fn capture(res: &str) -> Option<Trait> {
    let Caption { text, is_plain, font, size, align } = Caption::unpack(res)?;
    let (text, font) = (owned(text), font.map(owned));
    Some(Trait::Caption(format::Caption {
        text,
        plain: is_plain,
        font,
        size: Exact(size),
        align: align as u8,
    }))
}

/// The name of a body's picture, or its packed text.
pub fn shown(body: &format::Body) -> Checked<Option<Text>> {
    let Some(saved) =
        body.traits.iter().find_map(|it| if let Trait::Caption(it) = it { Some(it) } else { None })
    else {
        return Ok(body.res.clone());
    };
    let align = *TextAlign::ALL
        .get(usize::from(saved.align))
        .ok_or_else(|| damaged("a text has no such alignment"))?;
    let (size, mut packed) = (saved.size.within(0.0..=LARGEST, "a text's size")?, String::new());
    Caption { text: &saved.text, is_plain: saved.plain, font: saved.font.as_deref(), size, align }
        .pack_into(&mut packed);
    Ok(Some(packed.into()))
}
