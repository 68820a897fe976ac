//! Converts and checks the values that Rust gives.

use crate::fault::FaultCause;
use crate::limits::MOST_POINTS;
use crate::operand::{Par, Value};
use crate::time::Clock;
use crate::words::Param;
use alloc::{string::String, vec::Vec};
use core::time::Duration;

/// The largest magnitude of a value. No motion that it allows overflows an `f32` before the clock ends.
pub const LARGEST: f32 = 1e18;

/// Narrows a value for the parameter `name`, which must be finite and not too large.
#[inline]
pub fn checked(name: &'static str, value: f64) -> Result<f32, FaultCause> {
    if (value as f32).abs() <= LARGEST { Ok(value as f32) } else { Err(FaultCause::bad(name, value)) }
}

#[inline]
pub fn checked_option(name: &'static str, value: Option<f64>) -> Result<Option<f32>, FaultCause> {
    value.map(|value| checked(name, value)).transpose()
}

/// Narrows a computed result, holding it at the largest magnitude.
#[inline]
pub fn saturate(value: f64) -> f32 {
    (value as f32).clamp(-LARGEST, LARGEST)
}

#[diagnostic::on_unimplemented(
    message = "this parameter takes a number, not `{Self}`",
    label = "give an `f32` or any other primitive number"
)]
pub trait Number {
    fn to_f64(self) -> f64;
}

#[diagnostic::on_unimplemented(
    message = "this parameter takes a time, not `{Self}`",
    label = "give a number of milliseconds or a `Duration`"
)]
pub trait Millis {
    fn to_f64(self) -> f64;
}

#[diagnostic::on_unimplemented(
    message = "this parameter is on or off, so it does not take `{Self}`",
    label = "give a `bool` or a number"
)]
pub trait Switch {
    fn to_f64(self) -> f64;
}

macro_rules! numbers {
    ($name:ident: $($number:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl $name for $number {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
    ($($name:ident)*) => {$(
        numbers!($name: f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

        #[diagnostic::do_not_recommend]
        impl<T: $name + Copy> $name for &T {
            #[inline]
            fn to_f64(self) -> f64 {
                T::to_f64(*self)
            }
        }
    )*};
}

numbers!(Number Millis Switch);

#[diagnostic::do_not_recommend]
impl Switch for bool {
    #[inline]
    fn to_f64(self) -> f64 {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl Millis for Duration {
    #[inline]
    fn to_f64(self) -> f64 {
        self.as_nanos() as f64 / 1e6
    }
}

#[diagnostic::on_unimplemented(
    message = "this parameter takes a name, not `{Self}`",
    label = "give a `&str` or a `String`"
)]
pub trait Text {
    fn as_text(&self) -> &str;
}

#[diagnostic::do_not_recommend]
impl<T: AsRef<str> + ?Sized> Text for T {
    fn as_text(&self) -> &str {
        self.as_ref()
    }
}

/// Copies a computed name, which may borrow from the machine or the host.
pub fn text(value: &(impl Text + ?Sized)) -> String {
    value.as_text().into()
}

#[diagnostic::on_unimplemented(
    message = "this parameter takes a colour, not `{Self}`",
    label = "give red, green and blue as an `[f32; 3]`"
)]
pub trait Colour {
    fn to_rgb(self) -> [f32; 3];
}

#[diagnostic::do_not_recommend]
impl<T: Into<[f32; 3]>> Colour for T {
    #[inline]
    fn to_rgb(self) -> [f32; 3] {
        self.into()
    }
}

/// What a `color` holds. A literal comes as the number `0xRRGGBB`.
pub fn colour(value: Value<'_>) -> Result<Option<[f32; 3]>, FaultCause> {
    Ok(match value {
        Value::Number(packed) => {
            Some([16, 8, 0].map(|shift| f32::from((packed as u32 >> shift) as u8) / 255.0))
        }
        Value::Colour(parts) => {
            parts.iter().try_for_each(|&part| checked("color", part.into()).map(drop))?;
            Some(parts)
        }
        _ => None,
    })
}

/// A point of a path: `T`, or a reference to it, so that a slice can be given as it is.
#[diagnostic::on_unimplemented(
    message = "a path is made of points, not of `{Self}`",
    label = "give anything that iterates over `[f32; 2]`, `(f32, f32)` or `Vec2`"
)]
pub trait Point<Form> {
    fn to_xy(self) -> [f32; 2];
}

#[diagnostic::do_not_recommend]
impl<T: Into<[f32; 2]>> Point<()> for T {
    fn to_xy(self) -> [f32; 2] {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Into<[f32; 2]> + Clone> Point<&'static ()> for &T {
    fn to_xy(self) -> [f32; 2] {
        self.clone().into()
    }
}

/// The points that Rust gives for a path. Its memory serves one path after another.
#[derive(Debug, Default)]
pub struct Points(pub(crate) Vec<[f32; 2]>);

impl Points {
    /// It takes one point too many at most, so an endless iterator is a fault like any long path.
    #[must_use]
    pub fn filled<Form>(mut self, points: impl IntoIterator<Item: Point<Form>>) -> Self {
        self.0.clear();
        self.0.extend(points.into_iter().take(MOST_POINTS + 1).map(Point::to_xy));
        self
    }
}

impl Par {
    /// What `name` means for an object with these vars.
    pub(crate) fn named(name: &str, vars: &[&str]) -> Option<Self> {
        let var = || vars.iter().position(|&var| var == name).map(|var| Self::Var(var as u16));
        match Param::named(name) {
            Some(param) if !param.yields() => Some(Self::Body(param)),
            param => var().or(param.map(Self::Body)),
        }
    }

    /// Checks a write by name from Rust.
    pub(crate) fn assignment(name: &str, vars: &[&'static str], value: f32) -> Result<Self, FaultCause> {
        let par = Self::named(name, vars).ok_or_else(|| FaultCause::NoParam(name.into()))?;
        let name = match par {
            Self::Body(param) => param.name(),
            Self::Var(var) | Self::Foreign(var) => vars[usize::from(var)],
        };
        par.checked(name, value.into()).map(|_| par)
    }

    /// A value to write to this parameter, which a fault calls `name`. Sizes and rates have ranges.
    #[inline]
    pub(crate) fn checked(self, name: &'static str, value: f64) -> Result<f32, FaultCause> {
        match self {
            Self::Body(side @ (Param::W | Param::H)) if value < 0.0 => {
                Err(FaultCause::bad(side.name(), value))
            }
            Self::Body(Param::Rate) if !(0.0..=Clock::FASTEST).contains(&value) => {
                Err(FaultCause::bad(Param::Rate.name(), value))
            }
            _ => checked(name, value),
        }
    }
}
