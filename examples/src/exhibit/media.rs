//! The host that an exhibit is given, with or without a window.

use super::{Drawing, drawings};
use kareta::{Audio, Host, ObjectId, Picture, Sound, Transition};
use std::{cell::RefCell, fmt, rc::Rc};

/// Pictures and sound, shared with whoever runs the exhibit: the gallery, the tour or a test.
///
/// It is a [`Host`]. A game with a host type of its own keeps one in a field, and writes
/// `impl Host for Game { host_through!(media); }`.
#[derive(Clone)]
pub struct Media(Rc<RefCell<dyn Host>>);

impl Media {
    /// Passes everything on to this host.
    pub fn new(host: Rc<RefCell<impl Host + 'static>>) -> Self {
        Self(host)
    }

    /// Knows the sizes of a sheet's pictures, and is silent.
    #[must_use]
    pub fn headless(art: &str) -> Self {
        Self::new(Rc::new(RefCell::new(Sizes(drawings(art)))))
    }

    fn with_audio(&self, call: impl FnOnce(&mut dyn Audio)) {
        if let Some(audio) = self.0.borrow_mut().audio() {
            call(audio);
        }
    }
}

/// The methods of [`Host`] that pass pictures, sound and transitions on to the [`Media`] in this field.
#[macro_export]
macro_rules! host_through {
    ($field:ident) => {
        fn picture(&self, res: &str) -> Option<kareta::Picture> {
            kareta::Host::picture(&self.$field, res)
        }

        fn audio(&mut self) -> Option<&mut dyn kareta::Audio> {
            Some(&mut self.$field)
        }

        fn transitioned(&mut self, transition: &kareta::Transition<'_>) {
            kareta::Host::transitioned(&mut self.$field, transition);
        }
    };
}

impl fmt::Debug for Media {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Media")
    }
}

impl Host for Media {
    fn picture(&self, res: &str) -> Option<Picture> {
        self.0.borrow().picture(res)
    }

    fn audio(&mut self) -> Option<&mut dyn Audio> {
        Some(self)
    }

    fn transitioned(&mut self, transition: &Transition<'_>) {
        self.0.borrow_mut().transitioned(transition);
    }
}

impl Audio for Media {
    fn play(&mut self, sound: &Sound<'_>) {
        self.with_audio(|audio| audio.play(sound));
    }

    fn preload(&mut self, name: &str) {
        self.with_audio(|audio| audio.preload(name));
    }

    fn stop_music(&mut self) {
        self.with_audio(|audio| audio.stop_music());
    }

    fn stop_sounds(&mut self, object: ObjectId) {
        self.with_audio(|audio| audio.stop_sounds(object));
    }

    fn set_volume(&mut self, object: ObjectId, volume: f32) {
        self.with_audio(|audio| audio.set_volume(object, volume));
    }
}

struct Sizes(Vec<Drawing>);

impl Host for Sizes {
    fn picture(&self, res: &str) -> Option<Picture> {
        self.0.iter().find(|drawing| drawing.name == res).map(|drawing| drawing.picture)
    }
}
