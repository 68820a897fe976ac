//! Generation-checked references to objects.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// Any object on a [`Stage`](crate::Stage). Once the object is despawned, look-ups with it give `None`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl ObjectId {
    /// What every [`Actor`](crate::Actor) is called: the id of a stage's first object.
    pub(crate) const ACTOR: Self = Self { index: 0, generation: 0 };
    /// What a refused spawn gives.
    pub(crate) const NOBODY: Self = Self { index: u32::MAX, generation: u32::MAX };
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}v{}", self.index, self.generation)
    }
}

/// An object that runs the machine `M`. It converts into an [`ObjectId`].
pub struct Handle<M> {
    id: ObjectId,
    machine: PhantomData<fn() -> M>,
}

impl<M> Handle<M> {
    pub(crate) fn new(id: ObjectId) -> Self {
        Self { id, machine: PhantomData }
    }

    /// The same object, without its type.
    #[must_use]
    pub fn id(self) -> ObjectId {
        self.id
    }
}

impl<M> From<Handle<M>> for ObjectId {
    fn from(handle: Handle<M>) -> Self {
        handle.id
    }
}

impl<M> Clone for Handle<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for Handle<M> {}

impl<M> PartialEq for Handle<M> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<M> Eq for Handle<M> {}

impl<M> Hash for Handle<M> {
    fn hash<S: Hasher>(&self, state: &mut S) {
        self.id.hash(state);
    }
}

impl<M> fmt::Debug for Handle<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
