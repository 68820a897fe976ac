//! What a piece of the user's Rust gives.

use crate::operand::{Parcel, Value};
use alloc::string::String;

#[derive(Debug)]
pub enum Answer {
    Nothing,
    Holds(bool),
    Number(f64),
    Colour([f32; 3]),
    /// A copy, since a name may borrow from the machine or the host.
    Text(String),
    /// A text that never changes.
    Constant(String),
    Event(Parcel),
    #[cfg(feature = "live")]
    Signal(alloc::boxed::Box<crate::payload::Signal>),
}

impl Answer {
    #[inline]
    #[must_use]
    pub fn holds(&self) -> bool {
        matches!(self, Self::Holds(true))
    }

    #[inline]
    #[must_use]
    pub fn value(&self) -> Value<'_> {
        match self {
            Self::Nothing | Self::Holds(_) => Value::Nothing,
            Self::Number(number) => Value::Number(*number),
            Self::Colour(colour) => Value::Colour(*colour),
            Self::Text(text) => Value::Computed(text),
            Self::Constant(text) => Value::Constant(text),
            Self::Event(parcel) => Value::Event(*parcel),
            #[cfg(feature = "live")]
            Self::Signal(signal) => Value::Signal(signal),
        }
    }
}
