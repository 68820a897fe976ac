//! A type for each kind of index, so that one cannot be used as another.

/// `NONE` stands in for an `Option`, which would double the size of each link in a node.
macro_rules! index_types {
    ($($(#[$doc:meta])* $name:ident($raw:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name($raw);

        #[allow(dead_code, reason = "not every kind of index needs every method")]
        impl $name {
            pub const NONE: Self = Self(<$raw>::MAX);

            #[inline]
            pub const fn new(raw: $raw) -> Self {
                Self(raw)
            }

            #[inline]
            pub const fn raw(self) -> $raw {
                self.0
            }

            /// For indexing. `NONE` is beyond the end of any list.
            #[inline]
            pub const fn get(self) -> usize {
                self.0 as usize
            }

            #[inline]
            pub const fn is_none(self) -> bool {
                self.0 == <$raw>::MAX
            }

            /// Itself, unless it is `NONE`.
            #[inline]
            pub const fn some(self) -> Option<Self> {
                if self.is_none() { None } else { Some(self) }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::NONE
            }
        }
    )*};
}

index_types! {
    /// Where an object is in the tree. Unlike an `ObjectId`, it may pass to a newer object after a despawn.
    ObjectIndex(u32);
    /// A text in `Names`.
    NameId(u32);
    /// The pool that holds the objects of one machine type.
    PoolId(u16);
    /// Where an object is in its pool. It changes when the pool closes its gaps.
    PoolSlot(u32);
    /// The newest of the links that one owner has in some `Lists`.
    OwnLinks(u32);
}
