//! The data that goes with a signal.

use alloc::{string::String, vec::Vec};
use core::any::Any;

/// What `signal_with` can send: a number, a `bool`, a text, or a tuple of up to four of those.
#[diagnostic::on_unimplemented(note = "pass a number, a `bool`, a text, or a tuple of them")]
pub trait Payload: Data {}

impl<T: Data> Payload for T {}

/// Not exported, which seals [`Payload`].
pub trait Data {
    fn data(self) -> Vec<Datum>;
}

/// One field of a payload.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Number(f64),
    Text(String),
}

/// An event by its name, as a script sends it.
#[cfg(feature = "live")]
#[derive(Clone, Debug)]
pub struct Signal {
    pub name: &'static str,
    pub data: Vec<Datum>,
}

impl Datum {
    /// As a field of this type, if it fits one.
    #[inline]
    #[must_use]
    pub fn get<T: 'static>(&self) -> Option<T> {
        let mut field = None;
        self.fill(&mut field);
        field
    }

    /// Takes an `Option` of any type, so that a machine may name its payloads' types in any way.
    fn fill(&self, field: &mut dyn Any) {
        fn offer<T: 'static>(field: &mut dyn Any, value: impl FnOnce() -> Option<T>) {
            if let Some(field) = field.downcast_mut::<Option<T>>() {
                *field = value();
            }
        }
        let number = match *self {
            Self::Text(ref text) => return offer(field, || Some(text.clone())),
            Self::Number(number) if number.abs() <= 1e18 => number,
            Self::Number(_) => return,
        };
        let whole = Some(number as i64).filter(|&whole| whole as f64 == number);
        macro_rules! integers {
            ($($integer:ty)*) => { $(offer(field, || <$integer>::try_from(whole?).ok());)* };
        }
        integers!(u8 u16 u32 u64 usize i8 i16 i32 isize);
        offer(field, || whole);
        offer(field, || Some(number));
        offer(field, || Some(number as f32));
        offer(field, || whole.filter(|whole| matches!(whole, 0 | 1)).map(|whole| whole == 1));
    }
}

pub trait Field {
    fn datum(self) -> Datum;
}

macro_rules! fields {
    ($($($ty:ty),* => |$it:ident| $datum:expr;)*) => {$($(
        impl Field for $ty {
            fn datum(self) -> Datum {
                let $it = self;
                $datum
            }
        }
    )*)*};
}

fields! {
    u8, u16, u32, i8, i16, i32, f32, bool => |it| Datum::Number(it.into());
    u64, usize, i64, isize => |it| Datum::Number(it as f64);
    f64 => |it| Datum::Number(it);
    &str, &String => |it| Datum::Text(it.into());
    String => |it| Datum::Text(it);
}

impl<T: Field> Data for T {
    fn data(self) -> Vec<Datum> {
        alloc::vec![self.datum()]
    }
}

macro_rules! tuples {
    ($(($($field:ident $place:tt)*))*) => {$(
        impl<$($field: Field),*> Data for ($($field,)*) {
            fn data(self) -> Vec<Datum> {
                alloc::vec![$(self.$place.datum()),*]
            }
        }
    )*};
}

tuples!((A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3));
