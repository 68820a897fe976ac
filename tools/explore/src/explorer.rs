//! What to search, and for what.

use crate::step::{Action, World};
use crate::{Report, search};
use kareta::{Host, Stage};
use std::{fmt, fmt::Debug, rc::Rc, time::Duration};

type Test<'a, H> = Box<dyn Fn(&Stage<H>, &H) -> bool + 'a>;

/// A search of a scene, to set up and then [`run`](Self::run).
///
/// The host is cloned with the stage and compared by its `Debug` text, so its clones must not share anything that
/// play changes.
#[must_use = "call `run` to search"]
pub struct Explorer<'a, H = ()> {
    pub(crate) start: World<H>,
    pub(crate) goal: Option<Test<'a, H>>,
    pub(crate) nevers: Vec<(String, Test<'a, H>)>,
    pub(crate) actions: Vec<Action<H>>,
    pub(crate) ignored: Vec<String>,
    pub(crate) limit: usize,
    pub(crate) patience: Duration,
    /// Roughly the bytes that copies of the stage may take.
    pub(crate) budget: usize,
}

/// What the user's tests say of a situation.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub is_goal: bool,
    /// The first `never` that it breaks.
    pub broken: Option<usize>,
}

impl<'a, H: Host + Clone + Debug> Explorer<'a, H> {
    /// Starts from this stage, whether or not it has been ticked.
    pub fn new(stage: Stage<H>, host: H) -> Self {
        Self {
            start: World { stage, host },
            goal: None,
            nevers: Vec::new(),
            actions: Vec::new(),
            ignored: Vec::new(),
            limit: 1_000_000,
            patience: Duration::from_secs(60),
            budget: 64 << 20,
        }
    }

    /// Says when the scene is solved, in place of any earlier goal. Play ends there.
    pub fn goal(mut self, is_reached: impl Fn(&Stage<H>, &H) -> bool + 'a) -> Self {
        self.goal = Some(Box::new(is_reached));
        self
    }

    /// Names something that no situation may have.
    pub fn never(mut self, what: impl Into<String>, is_so: impl Fn(&Stage<H>, &H) -> bool + 'a) -> Self {
        self.nevers.push((what.into(), Box::new(is_so)));
        self
    }

    /// Adds a move that the player can always make, such as a key. A tick of no length follows it.
    pub fn action(mut self, name: impl Into<String>, act: impl Fn(&mut Stage<H>, &mut H) + 'static) -> Self {
        self.actions.push(Action { name: name.into(), act: Rc::new(act) });
        self
    }

    /// Leaves the objects of this name, and their descendants, out of what tells situations apart. They still run
    /// and take input, but the player does not wait for their commands, and their chances are not steered.
    pub fn ignore(mut self, name: impl Into<String>) -> Self {
        self.ignored.push(name.into());
        self
    }

    /// Stops at so many situations; at first, a million.
    pub fn limit(mut self, situations: usize) -> Self {
        self.limit = situations;
        self
    }

    /// How long the player waits for something to fire when no command is going to end; at first, a minute.
    pub fn patience(mut self, longest: Duration) -> Self {
        self.patience = longest;
        self
    }

    /// Searches. One that takes more than a few seconds shows its progress on standard error.
    #[must_use = "the report says what was found; `assert_ok` makes a test of it"]
    pub fn run(self) -> Report<H> {
        search::run(&self)
    }

    pub(crate) fn judge(&self, World { stage, host }: &World<H>) -> Verdict {
        Verdict {
            is_goal: self.goal.as_ref().is_some_and(|is_reached| is_reached(stage, host)),
            broken: self.nevers.iter().position(|(_, is_so)| is_so(stage, host)),
        }
    }
}

impl<H> Debug for Explorer<'_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Explorer");
        fields.field("stage", &self.start.stage).field("limit", &self.limit).finish_non_exhaustive()
    }
}
