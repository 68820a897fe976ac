//! The steps of a play, as the inputs and ticks that a stage is given.

use crate::log::Log;
use kareta::explore::{self, Cast};
use kareta::{Faults, Host, ObjectId, Pointer, Stage, Vec2, vec2};
use std::{rc::Rc, time::Duration};

/// The length of a tick, on a stage with no period of its own.
pub const FRAME: Duration = Duration::from_millis(16);

/// Well beyond the way that a click may stray, in pixels.
const DETOUR: f32 = 16.0;

pub struct World<H> {
    pub stage: Stage<H>,
    pub host: H,
}

impl<H: Clone> Clone for World<H> {
    fn clone(&self) -> Self {
        Self { stage: self.stage.clone(), host: self.host.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.stage.clone_from(&source.stage);
        self.host.clone_from(&source.host);
    }
}

type Act<H> = Rc<dyn Fn(&mut Stage<H>, &mut H)>;

pub struct Action<H> {
    pub name: String,
    pub act: Act<H>,
}

impl<H> Clone for Action<H> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), act: self.act.clone() }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// The first tick, which has no length.
    Start,
    /// It begins with so many ticks of a `FRAME`, and has the rest in one.
    Wait {
        frames: u32,
        length: Duration,
    },
    Click {
        object: ObjectId,
        at: Vec2,
    },
    Drag {
        object: ObjectId,
        from: Vec2,
        to: Vec2,
        onto: Option<ObjectId>,
    },
    Hover {
        object: ObjectId,
        at: Vec2,
    },
    /// The pointer goes off everything.
    Leave,
    Action(usize),
}

/// One tick, with what comes before it.
#[derive(Clone, Copy, Debug)]
pub enum Beat {
    Time(Duration),
    Pointer(Pointer),
    Action(usize),
}

impl Step {
    pub fn is_move(self) -> bool {
        !matches!(self, Self::Start | Self::Wait { .. })
    }

    pub fn beats(self) -> impl Iterator<Item = Beat> {
        let (frames, length) =
            if let Self::Wait { frames, length } = self { (frames, length) } else { <_>::default() };
        let times = (0..=frames).filter_map(move |frame| {
            let left = length.checked_sub(FRAME * frame).filter(|left| !left.is_zero())?;
            Some(Beat::Time(if frame < frames { left.min(FRAME) } else { left }))
        });
        let only = |beat: Beat| [Some(beat), None, None, None, None];
        let press = |from: Vec2, ways: [Option<Vec2>; 2], to: Vec2| {
            let [via, onto] = ways.map(|way| way.map(Pointer::Move));
            [Some(Pointer::Move(from)), Some(Pointer::Down(from)), via, onto, Some(Pointer::Up(to))]
                .map(|input| input.map(Beat::Pointer))
        };
        let inputs = match self {
            Self::Start => only(Beat::Time(Duration::ZERO)),
            Self::Wait { .. } => [None; 5],
            Self::Click { at, .. } => press(at, [None; 2], at),
            Self::Drag { from, to, .. } => {
                let via = (from.distance(to) < DETOUR).then(|| from - vec2(0.0, DETOUR));
                press(from, [via, Some(to)], to)
            }
            Self::Hover { at, .. } => only(Beat::Pointer(Pointer::Move(at))),
            Self::Leave => only(Beat::Pointer(Pointer::Cancel)),
            Self::Action(action) => only(Beat::Action(action)),
        };
        inputs.into_iter().flatten().chain(times)
    }
}

/// A step, with the way that each of its rolls went.
#[derive(Clone, Debug)]
pub struct Play {
    pub step: Step,
    pub luck: Box<[bool]>,
}

/// All that it takes to make a play again.
pub struct Hands<H> {
    pub actions: Vec<Action<H>>,
    pub ignored: Vec<String>,
}

impl<H: Host> Hands<H> {
    /// Readies a log for a play that is about to be made.
    pub fn begin(&self, play: &Play, stage: &Stage<H>, log: &mut Log) {
        let cast = if self.ignored.is_empty() { Cast::default() } else { Cast::of(stage, &self.ignored) };
        log.begin(&play.luck, cast.ignored());
    }

    /// Gives the stage a whole play, and the first faults that it had.
    pub fn make(&self, play: &Play, stage: &mut Stage<H>, host: &mut H, log: &mut Log) -> Result<(), Faults> {
        self.begin(play, stage, log);
        self.take(play.step, stage, host, log)
    }

    pub fn take(&self, step: Step, stage: &mut Stage<H>, host: &mut H, log: &mut Log) -> Result<(), Faults> {
        step.beats().map(|beat| self.beat(beat, stage, host, log)).fold(Ok(()), Result::and)
    }

    pub fn beat(&self, beat: Beat, stage: &mut Stage<H>, host: &mut H, log: &mut Log) -> Result<(), Faults> {
        let mut length = Duration::ZERO;
        match beat {
            Beat::Time(time) => length = time,
            Beat::Pointer(input) => stage.pointer(input),
            Beat::Action(action) => (self.actions[action].act)(stage, host),
        }
        log.watch(stage, |stage| explore::advance(stage, length, true, host))
    }
}
