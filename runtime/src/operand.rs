//! What a command's parameters hold when the runtime gets them.

use crate::words::{Key, Param};

/// A command's parameters, in the order that they were computed.
pub type Operands<'a> = [(Key, Value<'a>)];

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Number(f64),
    Flag,
    Colour([f32; 3]),
    Compare(Op),
    /// A literal name, as an index into `Graph::names`.
    Listed(u16),
    /// The same, for an `obj` that was written with `./`.
    Inner(u16),
    /// A name from a Rust constant, which counts as a literal.
    Constant(&'a str),
    Computed(&'a str),
    Of(Par),
    Event(Parcel),
    #[cfg(feature = "live")]
    Signal(&'a crate::payload::Signal),
    /// From Rust that could not run. The parameter counts as left out.
    Nothing,
}

/// An event that waits in its machine's pool to be copied for each receiver: the pool, and its place there.
/// `None` if the stage has never had that machine.
pub type Parcel = Option<(u16, u32)>;

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Eq,
    Ne,
    Lt,
    Gt,
    Le,
    Ge,
}

impl Op {
    pub(crate) fn holds(self, left: f32, right: f32) -> bool {
        match self {
            Self::Eq => left == right,
            Self::Ne => left != right,
            Self::Lt => left < right,
            Self::Gt => left > right,
            Self::Le => left <= right,
            Self::Ge => left >= right,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Name<'a> {
    /// An index into `Graph::names`.
    Listed(u16),
    Computed(&'a str),
}

/// An `obj=`.
#[derive(Clone, Copy, Debug)]
pub struct Obj<'a> {
    pub name: Name<'a>,
    /// It was written with `./`.
    pub inner: bool,
    /// It has an `obj` line, so a `set` may find nobody.
    pub declared: bool,
}

impl<'a> Obj<'a> {
    pub(crate) fn computed(text: &'a str) -> Self {
        let inner = text.strip_prefix("./");
        Self { name: Name::Computed(inner.unwrap_or(text)), inner: inner.is_some(), declared: false }
    }
}

/// A `par=`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Par {
    Body(Param),
    /// An index into the object's own vars.
    Var(u16),
    /// Another object's var, as an index into `Graph::names`.
    Foreign(u16),
}

/// Finds parameters by key. One that was left out is `None`.
pub trait Lookup<'a> {
    fn value(&self, key: Key) -> Option<Value<'a>>;

    #[inline]
    fn number(&self, key: Key) -> Option<f64> {
        if let Value::Number(number) = self.value(key)? { Some(number) } else { None }
    }

    #[inline]
    fn flag(&self, key: Key) -> bool {
        self.value(key).is_some()
    }

    fn name(&self, key: Key) -> Option<Name<'a>> {
        match self.value(key)? {
            Value::Listed(index) => Some(Name::Listed(index)),
            Value::Constant(text) | Value::Computed(text) => Some(Name::Computed(text)),
            _ => None,
        }
    }

    fn par(&self, key: Key) -> Option<Par> {
        if let Value::Of(par) = self.value(key)? { Some(par) } else { None }
    }
}

impl<'a> Lookup<'a> for Operands<'a> {
    #[inline]
    fn value(&self, key: Key) -> Option<Value<'a>> {
        self.iter().find(|operand| operand.0 == key).map(|operand| operand.1)
    }
}
