//! What a turn needs from its driver: the object that it runs, and the user's types.

use super::{Answer, InActor, Moment, OnStage};
use crate::body::{BodyMut, BodyView};
use crate::caption::Caption;
use crate::fault::FaultCause;
use crate::graph::{CommandId, Graph, StateId};
use crate::host::Host;
use crate::id::ObjectId;
use crate::operand::{Name, Obj, Operands, Par};
use crate::random::Stream;
use crate::scene::{Message, Question};
use crate::time::Time;
use crate::words::Param;

/// An object, in an actor or on a stage.
///
/// What every turn may ask of a stage has a method here that does nothing on an actor, so that a game with only
/// actors links none of the scene.
pub trait Object {
    fn home(&mut self) -> Home<'_>;

    fn id(&self) -> ObjectId;

    /// `None` for a prop.
    fn graph(&self) -> Option<&'static Graph>;

    fn view(&self) -> BodyView<'_>;

    fn body_mut(&mut self) -> BodyMut<'_>;

    fn body_and_vars(&mut self) -> (BodyMut<'_>, &mut [f32]);

    fn stream(&mut self) -> &mut Stream;

    /// Lets a witness decide a roll: whether a `p` succeeds, or a `wait` with `dt` is at its shortest.
    fn steer(&mut self, _: CommandId, _is_for_length: bool) -> Option<bool> {
        None
    }

    fn read(&self, par: Par) -> f32;

    /// Writes checked values to the body, all at once.
    fn write_body(&mut self, values: &[(Param, f32)]);

    fn write_var(&mut self, var: u16, value: f32);

    fn set_state(&mut self, state: StateId);

    /// Whether it is making the entry that an edit of its machine has caused.
    fn is_restarting(&self) -> bool;

    fn end_restart(&mut self);

    /// Gives it a picture.
    fn show(&mut self, res: Name<'_>, host: &dyn Host);

    /// Gives it a text in place of its picture.
    fn show_text(&mut self, caption: &Caption<'_>);

    /// `command` is `None` for a call by the game.
    fn report(&mut self, command: Option<CommandId>, cause: FaultCause);

    /// Forgets the objects that its guards have not asked to wait for since the last call.
    fn keep_renewed_watches(&mut self) {}

    /// If it is held, has its motions go on from that place.
    fn anchor(&mut self) {}

    fn is_held(&self) -> bool {
        false
    }

    fn let_go(&mut self) {}

    /// Forgets what the commands of a state that it leaves were touching.
    fn forget_contacts(&mut self, _state: StateId) {}

    /// Queues a message for each object named `obj` or, without one, for `hit`.
    fn tell(
        &mut self,
        _obj: Option<Obj<'_>>,
        _hit: Option<ObjectId>,
        _: Message<'_>,
    ) -> Result<(), FaultCause> {
        Ok(())
    }

    /// Follows a `play` whose values have been checked.
    fn note_sounds(&mut self, _play: &Operands<'_>) {}

    /// Writes a checked value to one of its own parameters.
    fn write(&mut self, par: Par, value: f32) {
        match par {
            Par::Body(param) => self.write_body(&[(param, value)]),
            Par::Var(var) | Par::Foreign(var) => self.write_var(var, value),
        }
    }

    /// Writes by name, for the user's Rust.
    fn assign(&mut self, name: &str, value: f32) -> Result<(), FaultCause>
    where
        Self: Sized,
    {
        Par::assignment(name, self.graph().map_or(&[], Graph::vars), value).map(|par| self.write(par, value))
    }
}

/// Where an object lives. `Cx` holds this and not a trait object, which would make its lifetime invariant.
pub enum Home<'a> {
    Actor(InActor<'a>),
    Stage(OnStage<'a>),
}

impl<'a> Home<'a> {
    /// Tells a witness what the user's Rust asks.
    #[inline]
    pub fn overhear(&self, question: Question) {
        if let Self::Stage(own) = self {
            own.scene.witness.hear(question);
        }
    }

    #[inline]
    pub fn stage(self) -> Option<OnStage<'a>> {
        match self {
            Self::Actor(_) => None,
            Self::Stage(on_stage) => Some(on_stage),
        }
    }
}

/// All that a `Cx` holds but the user's types.
pub struct Setting<'a> {
    pub home: Home<'a>,
    pub command: CommandId,
    /// When the command's state was entered.
    pub entered: Option<Time>,
    pub moment: Moment,
}

/// The user's types: the host, the machine's struct, and the event that is being handled.
pub trait Game {
    fn host(&mut self) -> &mut dyn Host;

    fn rust(&mut self, piece: u32, setting: Setting<'_>) -> Answer;
}
