//! Literal numbers: their spellings, units and ranges.

use crate::table::{Range, Unit};
use crate::{limits, parse};
use proc_macro2::TokenTree;

/// An opacity above this was written on another scale, such as 0 to 255.
const MOST_OPACITY: f64 = 2.0;
const RUST_SUFFIXES: [&str; 14] =
    ["f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

pub struct Literal {
    value: f64,
    suffix: String,
}

impl Literal {
    /// Reads `-1.5`, `.5`, `"300"`, `1.5s` and `200 ms`.
    pub fn read(tokens: &[TokenTree]) -> Option<Literal> {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
                    // After a point, leading zeros count, and `syn` drops them.
                    syn::Lit::Int(int) if !text.ends_with('.') => {
                        text.extend([int.base10_digits(), int.suffix()])
                    }
                    _ => text += &parse::name(token)?.text,
                },
                TokenTree::Punct(punct) => text.push(punct.as_char()),
                // A unit is one word, so `5 as f32` is Rust.
                TokenTree::Ident(unit) if index > 0 && !matches!(tokens[index - 1], TokenTree::Ident(_)) => {
                    text += &unit.to_string()
                }
                _ => return None,
            }
        }
        let text = text.trim().replace('_', "").replace('−', "-");
        let end = text.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(text.len());
        let suffix = text[end..].trim().to_lowercase();
        let is_unit = suffix.starts_with(char::is_alphabetic) && suffix.chars().all(char::is_alphanumeric);
        (is_unit || ["", "%", "°"].contains(&suffix.as_str())).then_some(())?;
        Some(Literal { value: text[..end].parse().ok()?, suffix })
    }

    /// The value in the parameter's unit, or what is wrong with it.
    pub fn checked(&self, key: &str, unit: Unit, range: Range) -> Result<f64, String> {
        let value = self.converted(key, unit, range)?;
        if value.abs() > limits::MAGNITUDE {
            return Err(format!("`{key}` is too large; a number is at most {:e}", limits::MAGNITUDE));
        }
        let whole = |least: f64| value.fract() == 0.0 && (least..=limits::COUNT).contains(&value);
        let share = |scale: f64| (value / scale * 1000.0).round() / 1000.0;
        let most = limits::COUNT;
        Err(match range {
            Range::NotNegative if value < 0.0 => format!("`{key}` cannot be negative; write 0 or more"),
            Range::Fraction if value > 1.0 && value <= 100.0 && value.fract() == 0.0 => {
                format!("`{key}` runs from 0 to 1; for {value}%, write `{key}={}`", share(100.0))
            }
            Range::Fraction if !(0.0..=1.0).contains(&value) => {
                format!("`{key}` runs from 0 to 1, not to {value}")
            }
            Range::Opacity if value > MOST_OPACITY => {
                let scale = if value <= 100.0 { 100.0 } else { value.max(255.0) };
                format!(
                    "opacity runs from 0 to 1; for {value} out of {scale}, write `{key}={}`",
                    share(scale)
                )
            }
            Range::Rate if !(0.0..=limits::FASTEST_RATE).contains(&value) => {
                format!("`{key}` runs from 0 to {}, not to {value}", limits::FASTEST_RATE)
            }
            Range::Colour if value > MOST_OPACITY => {
                format!("`{key}` runs from 0 to 1; for {value} out of 255, write `{key}={}`", share(255.0))
            }
            Range::Rebound if !(0.0..=2.0).contains(&value) => {
                format!("`{key}` runs from 0 to 2; 0 stops the object, and 1 turns it back at the same speed")
            }
            Range::Frame if !whole(0.0) => {
                format!("`{key}` is a frame number: a whole number from 0 to {most}")
            }
            Range::Repeats if !whole(-1.0) => {
                format!("`{key}` counts repeats: a whole number from 0 to {most}, or -1 for ever")
            }
            _ => return Ok(value),
        })
    }

    fn converted(&self, key: &str, unit: Unit, range: Range) -> Result<f64, String> {
        let Literal { value, suffix } = self;
        let takes = match (unit, suffix.as_str()) {
            (Unit::Milliseconds, "s") => return Ok(value * 1000.0),
            (Unit::Milliseconds, "ms")
            | (Unit::Pixels | Unit::Any, "px")
            | (Unit::Degrees | Unit::Any, "deg" | "°")
            | (_, "") => return Ok(*value),
            (_, suffix) if RUST_SUFFIXES.contains(&suffix) => return Ok(*value),
            (_, "%") if matches!(range, Range::Fraction | Range::Opacity | Range::Colour) => {
                return Err(format!(
                    "`{key}` runs from 0 to 1; for {value}%, write `{key}={}`",
                    value / 100.0
                ));
            }
            (Unit::Milliseconds, _) => "is a time, in `ms` (the default) or `s`",
            (Unit::Pixels, _) => "is in pixels, `px`",
            (Unit::Degrees, _) => "is in degrees, `deg`",
            (Unit::None | Unit::Any, _) => "is a plain number",
        };
        Err(format!("`{suffix}` is the wrong unit: `{key}` {takes}"))
    }
}
