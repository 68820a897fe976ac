//! What a game or an engine supplies: pictures, purchases, sound and a place to draw.

use crate::ObjectId;
use core::time::Duration;
use glam::{Affine2, Vec2};

/// The game, as its machines see it. Every method has a default, and `()` is a host.
///
/// ```
/// use kareta::{Host, Picture, Transition};
///
/// struct Game {
///     log: Vec<String>,
/// }
///
/// impl Host for Game {
///     fn picture(&self, res: &str) -> Option<Picture> {
///         (res == "coin").then(|| Picture::new([16.0, 16.0], 8))
///     }
///
///     fn transitioned(&mut self, transition: &Transition<'_>) {
///         self.log.push(format!("{} is {}", transition.machine, transition.to));
///     }
/// }
/// ```
pub trait Host {
    /// The size and frames of a picture. While this is `None`, it is asked again each tick.
    fn picture(&self, res: &str) -> Option<Picture> {
        let _ = res;
        None
    }

    /// Answers `if { buy=… }`.
    fn purchased(&self, product: &str) -> bool {
        let _ = product;
        false
    }

    /// Where `play` commands go.
    fn audio(&mut self) -> Option<&mut dyn Audio> {
        None
    }

    /// Called for each transition, after the old state's `exit` and before the new state's set-up.
    #[inline]
    fn transitioned(&mut self, transition: &Transition<'_>) {
        let _ = transition;
    }

    /// The driver's entity has been despawned, so its tick ends with the turn that did it.
    #[doc(hidden)]
    #[inline]
    fn __is_gone(&self) -> bool {
        false
    }

    /// An actor's tick is to break off after this turn, so that the engine can write to its body at this moment.
    #[doc(hidden)]
    #[inline]
    fn __has_news(&self) -> bool {
        false
    }

    /// The engine has hidden this object, so the pointer misses it.
    #[doc(hidden)]
    #[inline]
    fn __hides(&self, _: ObjectId) -> bool {
        false
    }
}

impl Host for () {}

/// What a host knows of a picture or a sprite sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The size of one frame, in pixels.
    pub size: Vec2,
    /// How many frames it has.
    pub frames: u32,
}

impl Picture {
    /// A picture with at least one frame of that size. A side that is negative or NaN counts as 0.
    #[must_use]
    pub fn new(size: impl Into<[f32; 2]>, frames: u32) -> Self {
        let side = |side: f32| if side > 0.0 { side.min(crate::value::LARGEST) } else { 0.0 };
        Self { size: size.into().map(side).into(), frames: frames.max(1) }
    }

    /// The fields are public, so a host may have changed them.
    pub(crate) fn ask(host: &dyn Host, res: &str) -> Option<Self> {
        host.picture(res).map(|picture| Self::new(picture.size, picture.frames))
    }
}

/// A change of state, as [`Host::transitioned`] hears of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition<'a> {
    /// The object that changed.
    pub object: ObjectId,
    /// The name of its struct.
    pub machine: &'a str,
    /// The innermost state that it left, or `None` at its start.
    pub from: Option<&'a str>,
    /// The innermost state that it is in now.
    pub to: &'a str,
    /// The exact moment, which may be inside a tick.
    pub at: Duration,
    /// Why it changed.
    pub cause: Cause,
}

/// Why a [`Transition`] happened. It displays as a few words, such as `wait 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The object entered its first state.
    Start,
    /// One of its own commands took a `go`.
    #[non_exhaustive]
    Command {
        /// The command's keyword, such as `"wait"`.
        kind: &'static str,
        /// Its number among that kind in its state.
        number: usize,
        /// Its source line.
        line: u32,
    },
    /// A `set`, an `apply` or a `set_state` forced it.
    #[non_exhaustive]
    Set {
        /// The object that did it, or `None` for the game.
        by: Option<ObjectId>,
    },
    /// The game took a declared edge with `go`.
    Go,
}

impl core::fmt::Display for Cause {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Start => f.pad("start"),
            Self::Command { kind, number, .. } => f.pad(&alloc::format!("{kind} {number}")),
            Self::Set { .. } => f.pad("set"),
            Self::Go => f.pad("go"),
        }
    }
}

/// Receives sprites from `draw`, back to front.
pub trait Canvas {
    /// Draws one sprite over all the earlier ones.
    fn draw(&mut self, sprite: &Sprite<'_>);

    /// Draws one text over all the earlier sprites and texts. By default, texts are left out.
    fn text_sprite(&mut self, text: &TextSprite<'_>) {
        let _ = text;
    }
}

/// One object's picture, placed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite<'a> {
    /// The object that shows it.
    pub object: ObjectId,
    /// The picture's name.
    pub res: &'a str,
    /// The frame to show, from 0.
    pub frame: u32,
    /// Takes the box, from its top left corner at (0, 0) to `size`, onto the stage. Pivot, scale, angle
    /// and parents are all in it.
    pub transform: Affine2,
    /// The box that the frame fills.
    pub size: Vec2,
    /// Opacity, multiplied by that of the parents.
    pub alpha: f32,
    /// Red, green and blue, from 0 to 1 and multiplied by those of the parents. Multiply the picture by them.
    pub tint: [f32; 3],
    /// The object's own layer. Sprites arrive in order already.
    pub z: f32,
}

/// Which point of a text is at its object's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextAlign {
    /// Its left end.
    Left,
    /// Its middle.
    #[default]
    Center,
    /// Its right end.
    Right,
}

impl TextAlign {
    pub(crate) const ALL: [Self; 3] = [Self::Left, Self::Center, Self::Right];
}

/// One object's text, placed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextSprite<'a> {
    /// The object that shows it.
    pub object: ObjectId,
    /// The text, with its values filled in.
    pub text: &'a str,
    /// The font's name; `None` for the host's own.
    pub font: Option<&'a str>,
    /// The height of a line, before `transform`.
    pub size: f32,
    /// Which point of the text, halfway up, is at (0, 0).
    pub align: TextAlign,
    /// Takes (0, 0) to the object's position on the stage. Scale, angle and parents are all in it.
    pub transform: Affine2,
    /// Opacity, multiplied by that of the parents.
    pub alpha: f32,
    /// Red, green and blue, multiplied by those of the parents.
    pub tint: [f32; 3],
    /// The object's own layer. Texts and sprites arrive in order already.
    pub z: f32,
}

/// Plays what `play` commands ask for.
pub trait Audio {
    /// Starts a sound. Music replaces the music that is playing.
    fn play(&mut self, sound: &Sound<'_>);

    /// Loads a sound without playing it.
    fn preload(&mut self, name: &str) {
        let _ = name;
    }

    /// Stops the music, whoever started it.
    fn stop_music(&mut self) {}

    /// Stops the effects and voices that this object started.
    fn stop_sounds(&mut self, object: ObjectId) {
        let _ = object;
    }

    /// Changes the volume, 0 to 1, of all that this object has playing.
    fn set_volume(&mut self, object: ObjectId, volume: f32) {
        let _ = (object, volume);
    }
}

/// A sound to play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound<'a> {
    /// The object that plays it.
    pub object: ObjectId,
    /// The sound's name.
    pub name: &'a str,
    /// Which parameter named it.
    pub kind: SoundKind,
    /// Whether it repeats until it is stopped.
    pub looped: bool,
    /// The object's volume, 0 to 1.
    pub volume: f32,
}

/// The channel that a [`Sound`] belongs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoundKind {
    /// `snd`
    Effect,
    /// `voice`: it never loops, and the host gives it a volume of its own.
    Voice,
    /// `mus`: one at a time.
    Music,
}
