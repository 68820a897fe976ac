//! A text that an object shows in place of a picture.
//!
//! It is packed into the name of the object's picture, so an object without one keeps nothing for it.

use crate::{Canvas, ObjectId, TextAlign, TextSprite};
use alloc::string::String;
use core::fmt::Write;
use glam::Affine2;

/// No picture's name begins with this.
const MARK: &str = "\0text ";

#[derive(Clone, Copy)]
pub struct Caption<'a> {
    pub text: &'a str,
    /// The text is shown as it is. If not, it may name values in braces.
    pub is_plain: bool,
    pub font: Option<&'a str>,
    pub size: f32,
    pub align: TextAlign,
}

/// Where and how an object is drawn.
#[derive(Clone, Copy)]
pub struct Placing {
    pub object: ObjectId,
    pub transform: Affine2,
    pub alpha: f32,
    pub tint: [f32; 3],
    pub z: f32,
}

impl<'a> Caption<'a> {
    #[inline]
    pub fn is_packed_in(name: &str) -> bool {
        name.starts_with(MARK)
    }

    pub fn pack_into(&self, name: &mut String) {
        let (font, has_font) = (self.font.unwrap_or_default(), usize::from(self.font.is_some()));
        let numbers =
            [self.size.to_bits() as usize, self.align as usize, self.is_plain.into(), has_font, font.len()];
        name.replace_range(.., MARK);
        for number in numbers {
            let _ = write!(name, "{number} ");
        }
        name.extend([font, self.text]);
    }

    pub fn unpack(name: &'a str) -> Option<Self> {
        let mut parts = name.strip_prefix(MARK)?.splitn(6, ' ');
        let mut number = || parts.next()?.parse::<u32>().ok();
        let (size, align) = (f32::from_bits(number()?), *TextAlign::ALL.get(number()? as usize)?);
        let (is_plain, has_font, font_length) = (number()? != 0, number()? != 0, number()? as usize);
        let (font, text) = parts.next()?.split_at_checked(font_length)?;
        Some(Self { text, is_plain, font: has_font.then_some(font), size, align })
    }

    /// `value` reads a var or a body parameter by name.
    pub fn draw(
        &self,
        placing: Placing,
        value: &dyn Fn(&str) -> Option<f32>,
        canvas: &mut (impl Canvas + ?Sized),
    ) {
        let (Placing { object, transform, alpha, tint, z }, Self { font, size, align, .. }) =
            (placing, *self);
        let mut line = Line { bytes: [0; Line::ROOM], length: 0, spilled: String::new() };
        let text = if self.is_plain || !self.text.contains(['{', '}']) {
            self.text
        } else {
            line.fill(self.text, value)
        };
        canvas.text_sprite(&TextSprite { object, text, font, size, align, transform, alpha, tint, z });
    }
}

/// A text with its values filled in. It allocates only past its room.
struct Line {
    bytes: [u8; Self::ROOM],
    length: usize,
    spilled: String,
}

impl Line {
    const ROOM: usize = 1024;

    fn text(&self) -> &str {
        if self.spilled.is_empty() {
            str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
        } else {
            &self.spilled
        }
    }

    fn push(&mut self, text: &str) {
        if !self.spilled.is_empty() {
            self.spilled.push_str(text);
        } else if let Some(room) = self.bytes.get_mut(self.length..self.length + text.len()) {
            room.copy_from_slice(text.as_bytes());
            self.length += text.len();
        } else {
            self.spilled = [self.text(), text].concat();
        }
    }

    /// A var that a patch has removed reads as 0.
    fn fill(&mut self, mut template: &str, value: &dyn Fn(&str) -> Option<f32>) -> &str {
        while let Some(at) = template.find(['{', '}']) {
            let (brace, after) = template[at..].split_at(1);
            self.push(&template[..at]);
            template = match (after.strip_prefix(brace), after.split_once('}')) {
                (None, Some((field, rest))) if brace == "{" => {
                    let (name, format) = field.split_once(':').unwrap_or((field, ""));
                    let decimals = format.trim().chars().last().and_then(|digit| digit.to_digit(10));
                    self.push_number(value(name.trim()).unwrap_or(0.0), decimals.unwrap_or(0));
                    rest
                }
                (rest, _) => {
                    self.push(brace);
                    rest.unwrap_or(after)
                }
            };
        }
        self.push(template);
        self.text()
    }

    /// Halves go away from zero. An `f32` times 10⁹ is exact in an `f64`.
    fn push_number(&mut self, value: f32, decimals: u32) {
        let unit = 10_u32.pow(decimals);
        let count = libm::round(f64::from(value.abs()) * f64::from(unit)) as u128;
        let sign = if value < 0.0 && count > 0 { "-" } else { "" };
        let _ = write!(self, "{sign}{}", count / u128::from(unit));
        if decimals > 0 {
            let _ = write!(self, ".{:01$}", count % u128::from(unit), decimals as usize);
        }
    }
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.push(text);
        Ok(())
    }
}
