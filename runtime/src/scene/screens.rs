//! The screens that the game has shown.

use super::index::NameId;
use super::names::Names;
use alloc::vec::Vec;

#[derive(Debug, Default)]
pub struct Screens {
    /// Both are among `shown`.
    current: Option<NameId>,
    previous: Option<NameId>,
    /// Sorted. It holds one reference to each name.
    shown: Vec<NameId>,
}

clone_reusing_memory!(Screens { current, previous, shown });

impl Screens {
    /// Takes over a reference to the name.
    pub fn show(&mut self, screen: NameId, names: &mut Names) {
        match self.shown.binary_search(&screen) {
            Ok(_) => names.release(screen),
            Err(place) => self.shown.insert(place, screen),
        }
        if self.current != Some(screen) {
            self.previous = self.current.replace(screen);
        }
    }

    pub fn current(&self) -> Option<NameId> {
        self.current
    }

    pub fn previous(&self) -> Option<NameId> {
        self.previous
    }

    pub fn has_shown(&self, screen: NameId) -> bool {
        self.shown.binary_search(&screen).is_ok()
    }

    #[cfg(feature = "serde")]
    pub fn shown(&self) -> &[NameId] {
        &self.shown
    }

    /// Takes over a reference to each of `shown`, which are distinct and include the other two.
    #[cfg(feature = "serde")]
    pub fn restored(mut shown: Vec<NameId>, current: Option<NameId>, previous: Option<NameId>) -> Self {
        shown.sort_unstable();
        Self { current, previous, shown }
    }
}

#[cfg(test)]
mod tests {
    use super::{Names, Screens};

    #[test]
    fn showing_the_current_screen_again_changes_nothing() {
        let (mut screens, mut names) = (Screens::default(), Names::default());
        for screen in ["title", "menu", "game", "game"] {
            screens.show(names.intern(screen), &mut names);
        }
        let [title, menu, game] = ["title", "menu", "game"].map(|screen| names.find(screen));
        assert_eq!((screens.previous(), screens.current()), (Some(menu), Some(game)));
        assert!(screens.has_shown(title) && !screens.has_shown(names.intern("credits")));
        names.release(game);
        assert!(names.find("game").is_none(), "it held more than one reference");
    }
}
