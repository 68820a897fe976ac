//! The host: named pictures and sounds, the pointer, and where the stage is in the window.

use crate::error::{LoadError, cause, read};
use crate::fonts::Fonts;
use crate::inspector::Inspector;
use crate::pictures::Pictures;
use crate::pointer::Pointers;
use crate::sheet::Sheet;
use crate::sound::Mixer;
use crate::view::View;
use kareta::{Affine2, Audio, Canvas, Faults, Host, Picture, Pointer, SoundKind, Sprite, Stage};
use kareta::{ObjectId, Transition, inspect::Inspection};
use macroquad::prelude::{Color, Image, Rect, WHITE, get_frame_time, next_frame};
use std::{fmt, time::Duration};

/// A [`Host`] and a [`Canvas`] for a macroquad window.
///
/// Load a picture before the first tick that shows it: an object keeps the size that it was first told, and
/// an unknown picture is a placeholder 64 pixels square. Loading a name again replaces it.
pub struct Macroquad {
    pictures: Pictures,
    fonts: Fonts,
    mixer: Mixer,
    pub(crate) pointers: Pointers,
    pub(crate) view: View,
    /// Takes the camera's own space, whose origin is the middle of the view, onto the stage. It has an inverse.
    pub(crate) camera: Option<Affine2>,
    /// The object that `frame` takes the camera from.
    eye: Option<ObjectId>,
    longest_frame: Duration,
    inspector: Option<Inspector>,
    /// `None` in a release build.
    #[cfg(feature = "live")]
    pub(crate) watcher: Option<kareta_live::Watcher>,
}

impl Default for Macroquad {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Macroquad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Macroquad").field("view", &self.view).finish_non_exhaustive()
    }
}

/// Running.
impl Macroquad {
    /// A host with no pictures or sounds, whose stage pixels are the window's.
    #[must_use]
    pub fn new() -> Self {
        Self {
            pictures: Pictures::default(),
            fonts: Fonts::default(),
            mixer: Mixer::default(),
            pointers: Pointers::default(),
            view: View::Window,
            camera: None,
            eye: None,
            longest_frame: Duration::from_millis(250),
            inspector: cfg!(debug_assertions).then(Inspector::default),
            #[cfg(feature = "live")]
            watcher: cfg!(debug_assertions).then(kareta_live::Watcher::new),
        }
    }

    /// [`frame`](crate::frame()), for a game with no host type of its own.
    ///
    /// # Errors
    /// The faults of the tick. The frame was still drawn.
    pub fn frame(&mut self, stage: &mut Stage<Self>) -> Result<(), Faults> {
        crate::frame(stage, self)
    }

    /// Shows a stage of this size as large as the window allows, centred, and cut off at its edges.
    pub fn fit(&mut self, size: impl Into<[f32; 2]>) {
        self.view = View::Fitted { size: size.into().into(), area: None };
    }

    /// Like [`fit`](Self::fit), in one part of the window.
    pub fn fit_in(&mut self, size: impl Into<[f32; 2]>, area: Rect) {
        self.view = View::Fitted { size: size.into().into(), area: Some(area) };
    }

    /// Has [`frame`](Self::frame) centre the view on an object, turn and scale it with the object, and map the
    /// pointer back. So the object's children stay in place on the screen, and a scale of 2 shows twice as much.
    ///
    /// While the object is gone or scaled to nothing, the view stays where it was.
    pub fn look_through(&mut self, id: impl Into<ObjectId>) {
        self.eye = Some(id.into());
    }

    /// Ends [`look_through`](Self::look_through), and puts the camera at a [`Stage::transform`], as a loop of your
    /// own does in each frame. `None` is the plain view.
    pub fn set_camera(&mut self, camera: Option<Affine2>) {
        self.eye = None;
        if camera.is_none_or(has_inverse) {
            self.camera = camera;
        }
    }

    pub(crate) fn follow_camera<H>(&mut self, stage: &Stage<H>) {
        let moved = self.eye.and_then(|eye| stage.transform(eye)).filter(|&camera| has_inverse(camera));
        self.camera = moved.or(self.camera);
    }

    /// Sets whether each finger has a press of its own, through [`Stage::touch`]. At first all fingers act as the
    /// one mouse.
    pub fn allow_fingers(&mut self, allowed: bool) {
        self.pointers.allow_fingers(allowed);
    }

    /// Sets the most time that one frame passes, at first 250 ms, so that the game does not run on unseen
    /// through a stall.
    pub fn set_longest_frame(&mut self, longest: Duration) {
        self.longest_frame = longest;
    }

    /// Sets the volume, 0 to 1, of effects, voices or music. It multiplies each object's own.
    pub fn set_volume(&mut self, kind: SoundKind, volume: f32) {
        self.mixer.set_level(kind, volume);
    }

    /// Sets whether F1 opens the inspector's overlay, and closes it. At first it does in a debug build only.
    ///
    /// While it is open, F2 pauses, F3 steps, and F4 or a right click picks an object.
    pub fn allow_inspector(&mut self, allowed: bool) {
        self.inspector = allowed.then(Inspector::default);
    }
}

/// The steps of a frame, for actors and for loops of your own.
impl Macroquad {
    /// What the left button or a finger did since the last call, in order and in stage pixels. After the
    /// first call, make one every frame: macroquad keeps the events until then.
    pub fn pointer_inputs(&mut self) -> Vec<Pointer> {
        self.pointers.read(self.view.placement(), self.camera);
        self.pointers.take_mouse_inputs()
    }

    /// The same for each finger, for [`Stage::touch`], once [`allow_fingers`](Self::allow_fingers) has taken them
    /// out of [`pointer_inputs`](Self::pointer_inputs). Then call both every frame.
    pub fn finger_inputs(&mut self) -> Vec<(u64, Pointer)> {
        self.pointers.read(self.view.placement(), self.camera);
        self.pointers.take_finger_inputs()
    }

    /// The length of the last frame, up to the longest allowed.
    #[must_use]
    pub fn frame_time(&self) -> Duration {
        clamped(get_frame_time(), self.longest_frame)
    }

    /// [`frame_time`](Self::frame_time) as the inspector has it: `None` while that has paused the game, and
    /// 1/60 s for a single step. This reads the inspector's keys, so call it once a frame.
    pub fn tick_time(&mut self) -> Option<Duration> {
        self.mixer.start_decoded();
        let dt = self.frame_time();
        self.inspector.as_mut().map_or(Some(dt), |inspector| inspector.pace(dt))
    }

    /// Draws the inspector's overlay if it is open, and only then goes through `objects`. Give it
    /// `stage.inspect_all()`, or actors' `inspect()` in the same order each frame.
    pub fn draw_inspector<'a>(&mut self, objects: impl IntoIterator<Item = Inspection<'a>>) {
        if let Some(inspector) = &mut self.inspector {
            inspector.draw(objects, self.view.to_window(self.camera));
        }
        #[cfg(feature = "live")]
        self.draw_rejections();
    }

    /// Runs `draw` with macroquad's camera on the stage, so that its own drawing functions take stage
    /// pixels too. Without [`fit`](Self::fit) or [`look_through`](Self::look_through) the camera is left alone;
    /// with one, the default camera follows.
    pub fn in_view<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let (view, camera) = (self.view, self.camera);
        view.through_camera(camera, || draw(self))
    }

    /// How many of the screen's pixels span one of the stage's.
    fn zoom(&self) -> f32 {
        self.view.placement().scale / self.camera.map_or(1.0, |camera| camera.x_axis.length())
    }

    /// Draws one frame of a picture at its own size, with no object behind it: a tile, say.
    pub fn draw_picture(&mut self, res: &str, frame: u32, top_left: impl Into<[f32; 2]>) {
        let transform = Affine2::from_translation(top_left.into().into());
        let (size, zoom) = (self.pictures.describe(res).size, self.zoom());
        self.pictures.draw(res, frame, transform, size, WHITE, zoom);
    }
}

/// Loading. Pictures are PNG or TGA, and sounds WAV or Ogg Vorbis.
impl Macroquad {
    /// Loads a file as the picture that `res=name` shows.
    ///
    /// # Errors
    /// If the file is missing or corrupt.
    pub async fn load_picture(&mut self, name: &str, path: &str) -> Result<(), LoadError> {
        self.load_sheet(name, path, Sheet::SINGLE).await
    }

    /// Loads a file of animation frames.
    ///
    /// # Errors
    /// If the file is missing or corrupt, or does not divide into the sheet's frames.
    pub async fn load_sheet(&mut self, name: &str, path: &str, sheet: Sheet) -> Result<(), LoadError> {
        self.decode(name, &read(path).await?, sheet).map_err(|reason| LoadError::new(path, reason))
    }

    /// Adds a picture or a sheet from a file's bytes, such as `include_bytes!` gives.
    ///
    /// # Errors
    /// If they are corrupt, or do not divide into the sheet's frames.
    pub fn add_picture(&mut self, name: &str, bytes: &[u8], sheet: Sheet) -> Result<(), LoadError> {
        self.decode(name, bytes, sheet).map_err(|reason| LoadError::new(name, reason))
    }

    /// Adds a picture or a sheet from pixels.
    ///
    /// # Errors
    /// If they do not divide into the sheet's frames.
    pub fn add_image(&mut self, name: &str, image: Image, sheet: Sheet) -> Result<(), LoadError> {
        self.pictures.add(name, &image, sheet).map_err(|reason| LoadError::new(name, reason))
    }

    /// Loads a TrueType file as the font that `draw { text=… res=name }` uses. It needs the window to be open.
    ///
    /// # Errors
    /// If the file is missing or corrupt.
    pub async fn load_font(&mut self, name: &str, path: &str) -> Result<(), LoadError> {
        self.fonts.add(name, &read(path).await?).map_err(|reason| LoadError::new(path, reason))
    }

    /// Adds a font from a TrueType file's bytes. It needs the window to be open.
    ///
    /// # Errors
    /// If they are corrupt.
    pub fn add_font(&mut self, name: &str, bytes: &[u8]) -> Result<(), LoadError> {
        self.fonts.add(name, bytes).map_err(|reason| LoadError::new(name, reason))
    }

    /// Loads a file as the sound that `snd`, `voice` or `mus` names. On the web this waits, for as many frames
    /// as it takes, until the browser has decoded it.
    ///
    /// # Errors
    /// If the file is missing or, with the `sound` feature, corrupt.
    pub async fn load_sound(&mut self, name: &str, path: &str) -> Result<(), LoadError> {
        let refused = |reason| LoadError::new(path, reason);
        let clip = self.mixer.load(&read(path).await?).map_err(refused)?;
        while self.mixer.is_decoding(&clip).map_err(refused)? {
            next_frame().await;
        }
        self.mixer.insert(name, clip);
        Ok(())
    }

    /// Adds a sound from a file's bytes. On the web the browser decodes it in the background; if it is played
    /// before that, it starts in the first frame after.
    ///
    /// # Errors
    /// With the `sound` feature, if they are corrupt.
    pub fn add_sound(&mut self, name: &str, bytes: &[u8]) -> Result<(), LoadError> {
        self.mixer.add(name, bytes).map_err(|reason| LoadError::new(name, reason))
    }

    fn decode(&mut self, name: &str, bytes: &[u8], sheet: Sheet) -> Result<(), String> {
        self.pictures.add(name, &Image::from_file_with_format(bytes, None).map_err(cause)?, sheet)
    }
}

impl Host for Macroquad {
    fn picture(&self, res: &str) -> Option<Picture> {
        Some(self.pictures.describe(res))
    }

    fn audio(&mut self) -> Option<&mut dyn Audio> {
        Some(&mut self.mixer)
    }

    fn transitioned(&mut self, transition: &Transition<'_>) {
        if let Some(inspector) = &mut self.inspector {
            inspector.record(transition);
        }
    }
}

impl Canvas for Macroquad {
    fn text_sprite(&mut self, text: &kareta::TextSprite<'_>) {
        let zoom = self.zoom();
        self.fonts.draw(text, zoom);
    }

    fn draw(&mut self, sprite: &Sprite<'_>) {
        // A game's own loop need not call `tick_time`.
        self.mixer.start_decoded();
        let zoom = self.zoom();
        let [red, green, blue] = sprite.tint;
        let tint = Color::new(red, green, blue, sprite.alpha);
        self.pictures.draw(sprite.res, sprite.frame, sprite.transform, sprite.size, tint, zoom);
    }
}

fn has_inverse(camera: Affine2) -> bool {
    camera.matrix2.determinant() != 0.0 && camera.inverse().is_finite()
}

/// macroquad times frames by the wall clock, which can jump backwards.
fn clamped(seconds: f32, longest: Duration) -> Duration {
    Duration::try_from_secs_f32(seconds.max(0.0)).map_or(longest, |time| time.min(longest))
}

#[test]
fn a_frame_lasts_from_nothing_to_the_longest_allowed() {
    let longest = Duration::from_millis(250);
    let frames = [0.125, 30.0, f32::INFINITY, -3600.0, f32::NAN].map(|seconds| clamped(seconds, longest));
    assert_eq!(frames, [125, 250, 250, 0, 0].map(Duration::from_millis));
}
