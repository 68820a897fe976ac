//! What a scene or a game implements so that the gallery can run it.

mod art;
mod media;
pub mod palette;

pub use art::{Drawing, drawings};
pub use media::Media;

use kareta::{Actor, Affine2, Canvas, Faults, Graph, Machine, Pointer, Stage, Vec2, vec2};
use kareta::{graph::Diagram, inspect::Inspection};
use std::time::Duration;

/// The size of every exhibit, in its own pixels. What it draws outside is cut off.
pub const SIZE: Vec2 = vec2(640.0, 400.0);

/// One card of the gallery's menu.
pub struct Entry {
    /// One word, for the command line.
    pub name: &'static str,
    /// What the card says.
    pub title: &'static str,
    /// One or two sentences: what to do, and what to look for.
    pub hint: &'static str,
    /// Rust source. The gallery shows the `machine!` blocks in it.
    pub source: &'static str,
    /// An SVG sheet of its pictures, as [`drawings`] reads it.
    pub art: &'static str,
    /// Starts it afresh.
    pub open: fn(Media) -> Box<dyn Exhibit>,
}

/// A running scene or game.
pub trait Exhibit {
    /// A key went down or came up. Holding a key does not repeat it.
    fn key(&mut self, _key: Key, _down: bool) {}

    /// The pointer did something, in the exhibit's pixels.
    fn pointer(&mut self, _input: Pointer) {}

    /// Lets time pass.
    fn tick(&mut self, dt: Duration) -> Result<(), Faults>;

    /// Draws it, back to front.
    fn draw(&self, painter: &mut dyn Painter);

    /// The transform of the object that it is seen through. The pointer and the painter are then on its stage.
    fn camera(&self) -> Option<Affine2> {
        None
    }

    /// The states worth showing. The gallery lists them and lights them in the source.
    fn states(&self) -> Vec<Status>;

    /// Takes up the edits of its machines that have been saved.
    #[cfg(feature = "live")]
    fn reload(&mut self, watcher: &mut kareta_live::Watcher) -> Vec<kareta_live::Outcome>;

    /// Its stage, for the inspector.
    fn stage(&self) -> Option<&dyn AnyStage> {
        None
    }

    /// What the inspector can pick from. An exhibit with actors lists them here.
    fn inspections(&self) -> Vec<Inspection<'_>> {
        self.stage().map(AnyStage::inspections).unwrap_or_default()
    }
}

/// The keys that the gallery passes on. It keeps Escape and the function keys for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Space,
    Enter,
    /// A lower-case letter or a digit.
    Char(char),
}

/// Where a text's position is on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A [`Canvas`] that also draws what is not a machine. Colours are `0xRRGGBBAA`, as in [`palette`].
pub trait Painter: Canvas {
    /// One frame of a picture at its own size, such as a tile.
    fn picture(&mut self, res: &str, frame: u32, top_left: Vec2);

    /// A filled rectangle with corners of that radius.
    fn rect(&mut self, top_left: Vec2, size: Vec2, radius: f32, colour: u32);

    /// A straight line.
    fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: u32);

    /// One line of text, whose middle is at the height `at.y`.
    fn text(&mut self, text: &str, at: Vec2, size: f32, align: Align, colour: u32);
}

/// The state that one machine is in.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    /// The machine.
    pub graph: &'static Graph,
    /// Its innermost state.
    pub state: &'static str,
}

impl Status {
    /// An actor's state.
    #[must_use]
    pub fn of<M: Machine>(actor: &Actor<M>) -> Self {
        Self::named(M::GRAPH, &actor.state().to_string()).expect("an actor is in one of its own states")
    }

    /// The state of every `M` on a stage. The gallery folds equal ones into one, with a count.
    #[must_use]
    pub fn all<M: Machine, H>(stage: &Stage<H>) -> Vec<Self> {
        stage.iter::<M>().filter_map(|(handle, _)| Self::named(M::GRAPH, stage.state_name(handle)?)).collect()
    }

    pub(crate) fn named(graph: &'static Graph, name: &str) -> Option<Self> {
        let state = graph.states().iter().map(|state| state.name()).find(|state| *state == name)?;
        Some(Self { graph, state })
    }
}

/// A [`Stage`], whatever its host type.
pub trait AnyStage {
    /// Every object, inspected.
    fn inspections(&self) -> Vec<Inspection<'_>>;

    /// Its machines in one picture.
    fn diagram(&self) -> Diagram;
}

impl<H> AnyStage for Stage<H> {
    fn inspections(&self) -> Vec<Inspection<'_>> {
        self.inspect_all().collect()
    }

    fn diagram(&self) -> Diagram {
        self.diagram()
    }
}

/// [`Exhibit`]'s `reload`, for the stage or the actor in this field.
#[macro_export]
macro_rules! reloads {
    ($($field:ident).+) => {
        #[cfg(feature = "live")]
        fn reload(&mut self, watcher: &mut kareta_live::Watcher) -> Vec<kareta_live::Outcome> {
            watcher.poll(&mut self.$($field).+)
        }
    };
}
