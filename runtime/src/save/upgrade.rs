//! Turns the parts of an older save into today's.

use super::exact::Exact;
use super::format::{Maybe, Text};
use crate::ObjectId;
use alloc::{collections::BTreeMap, vec::Vec};

/// Like `Into`, which cannot be implemented for containers here.
pub trait Upgrade<New> {
    fn upgrade(self) -> New;
}

macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Upgrade<Self> for $type {
            fn upgrade(self) -> Self {
                self
            }
        }
    )*};
}

unchanged!(bool, u16, u32, Exact<u64>, Exact<f32>, Exact<f64>, Text, ObjectId);

impl<Old: Upgrade<New>, New> Upgrade<Option<New>> for Option<Old> {
    fn upgrade(self) -> Option<New> {
        self.map(Old::upgrade)
    }
}

impl<Old: Upgrade<New>, New> Upgrade<Maybe<New>> for Option<Old> {
    fn upgrade(self) -> Maybe<New> {
        self.map(Old::upgrade).into()
    }
}

impl<Old: Upgrade<New>, New> Upgrade<[New; 2]> for [Old; 2] {
    fn upgrade(self) -> [New; 2] {
        self.map(Old::upgrade)
    }
}

impl<Old: Upgrade<New>, New> Upgrade<Vec<New>> for Vec<Old> {
    fn upgrade(self) -> Vec<New> {
        self.into_iter().map(Old::upgrade).collect()
    }
}

impl<Old: Upgrade<New>, New> Upgrade<BTreeMap<Text, New>> for BTreeMap<Text, Old> {
    fn upgrade(self) -> BTreeMap<Text, New> {
        self.into_iter().map(|(name, value)| (name, value.upgrade())).collect()
    }
}

impl<A: Upgrade<NewA>, B: Upgrade<NewB>, NewA, NewB> Upgrade<(NewA, NewB)> for (A, B) {
    fn upgrade(self) -> (NewA, NewB) {
        (self.0.upgrade(), self.1.upgrade())
    }
}
