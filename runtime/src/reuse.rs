//! `Clone` for the containers of a snapshot.

/// Implements `Clone` field by field. The derive would not forward `clone_from`, and so would allocate
/// afresh on every rollback.
macro_rules! clone_reusing_memory {
    ($name:ident $(<$param:ident $(: $bound:path)?>)? { $($(#[$when:meta])* $field:ident),* $(,)? }) => {
        impl$(<$param $(: $bound)?>)? Clone for $name$(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($(#[$when])* $field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $($(#[$when])* self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
