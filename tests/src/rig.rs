//! A stage and its host, with short ways to run and question them.

use crate::{Drawn, Game, Sheet, millis};
use kareta::{Fault, FaultCause, Handle, ObjectId, Pointer, RunsOn, Stage, Unsealed, Vec2, vec2};
use std::ops::{Deref, DerefMut};
use std::time::Duration;

pub fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Derefs to its [`Stage`].
#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub stage: Stage<Game>,
    pub game: Game,
}

impl Rig {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_seed(seed: u64) -> Self {
        Self { stage: Stage::with_seed(seed), game: Game::default() }
    }

    /// One object that will start in `state`. Tests keep a case in each state, as machines are slow to compile.
    pub fn solo<M>(machine: M, state: M::State) -> (Self, Handle<M>)
    where
        M: RunsOn<Game, Event: Send + Sync> + Unsealed + Send + Sync,
    {
        let mut rig = Self::new();
        let object = rig.spawn(machine).state(state).id();
        (rig, object)
    }

    /// One tick, which must have no faults.
    #[track_caller]
    pub fn run(&mut self, milliseconds: u64) -> &mut Self {
        self.stage.tick(ms(milliseconds), &mut self.game).expect("the tick has no faults");
        self
    }

    /// One tick, and its faults.
    pub fn faults(&mut self, milliseconds: u64) -> Vec<Fault> {
        self.stage.tick(ms(milliseconds), &mut self.game).err().into_iter().flatten().collect()
    }

    /// One tick, and the causes of its faults.
    pub fn causes(&mut self, milliseconds: u64) -> Vec<FaultCause> {
        self.faults(milliseconds).into_iter().map(|fault| fault.cause).collect()
    }

    /// Takes the notes so far, with spaces between.
    pub fn notes(&mut self) -> String {
        std::mem::take(&mut self.game.notes).join(" ")
    }

    /// Takes the calls to `Audio` so far.
    pub fn sounds(&mut self) -> Vec<String> {
        std::mem::take(&mut self.game.sounds)
    }

    /// Every state that an object has entered, as `state@milliseconds`.
    pub fn trace(&self, object: impl Into<ObjectId>) -> String {
        let object = object.into();
        let own = self.game.changes.iter().filter(|change| change.object == object);
        own.map(|change| format!("{}@{}", change.to, millis(change.at))).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn get(&self, object: impl Into<ObjectId>, name: &str) -> f32 {
        self.param(object, name).expect("the object has that parameter")
    }

    #[track_caller]
    pub fn xy(&self, object: impl Into<ObjectId>) -> [f32; 2] {
        self.body(object).expect("the object exists").position.into()
    }

    pub fn drawn(&self) -> Vec<Drawn> {
        let mut sheet = Sheet::default();
        self.draw(&mut sheet);
        sheet.0
    }

    /// Presses the pointer, in a tick that takes no time.
    #[track_caller]
    pub fn down(&mut self, x: f32, y: f32) -> &mut Self {
        self.point(Pointer::Down(vec2(x, y)))
    }

    #[track_caller]
    pub fn hover(&mut self, x: f32, y: f32) -> &mut Self {
        self.point(Pointer::Move(vec2(x, y)))
    }

    #[track_caller]
    pub fn up(&mut self, x: f32, y: f32) -> &mut Self {
        self.point(Pointer::Up(vec2(x, y)))
    }

    #[track_caller]
    pub fn click(&mut self, x: f32, y: f32) -> &mut Self {
        self.down(x, y).up(x, y)
    }

    #[track_caller]
    pub fn point(&mut self, input: Pointer) -> &mut Self {
        self.pointer(input);
        self.run(0)
    }
}

impl Deref for Rig {
    type Target = Stage<Game>;

    fn deref(&self) -> &Stage<Game> {
        &self.stage
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Stage<Game> {
        &mut self.stage
    }
}

/// Asserts that a value is within a thousandth of what arithmetic gives.
#[track_caller]
pub fn near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= 1e-3, "{actual} is not near {expected}");
}

#[track_caller]
pub fn near_xy(actual: impl Into<Vec2>, expected: [f32; 2]) {
    let actual = actual.into();
    assert!(actual.abs_diff_eq(expected.into(), 1e-3), "{actual} is not near {expected:?}");
}

/// Settings for a property test that draws the same cases in every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0x6b61_7265_7461);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
