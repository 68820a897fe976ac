//! Keeps the code of a feature out of a program that never uses it.
//!
//! Whatever sets a feature's work going notes it, and that work is done only behind `is_noted`. If a program has
//! no call that notes it, link-time optimisation sees a flag that is never set, and drops all that is behind it.
//! No result depends on a flag, since until it is set the work has nothing to do.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Use(AtomicBool);

impl Use {
    /// Whatever hands a stage to another thread also makes this visible there.
    #[inline]
    pub fn note(&self) {
        // Threads that only read it keep it in their caches.
        if !self.is_noted() {
            self.0.store(true, Relaxed);
        }
    }

    #[inline]
    pub fn is_noted(&self) -> bool {
        self.0.load(Relaxed)
    }
}

macro_rules! uses {
    ($($name:ident)*) => {
        // Unit tests reach the parts without the calls that note them.
        $(pub static $name: Use = Use(AtomicBool::new(cfg!(test)));)*

        /// A save may hold work of any feature.
        #[cfg(feature = "serde")]
        pub fn note_all() {
            $($name.note();)*
        }
    };
}

uses! {
    APPLY ATTACH AWAITS CONTACTS DESPAWN DRAWING FLIGHTS GUARDS MESSAGES PAUSE PAYLOADS POINTER SEQUENCES SOUNDS
    STYLES TEXTS WRITES
}
