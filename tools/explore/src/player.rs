//! Takes every step that one situation allows, with every luck.

use crate::aim::Floor;
use crate::caveats::Caveats;
use crate::explorer::{Explorer, Verdict};
use crate::identity::{Part, Portrait, Print, Printer};
use crate::log::{Event, Log};
use crate::moves::{self, Move};
use crate::step::{Beat, Hands, Play, Step, World};
use kareta::explore::{self, Decor};
use kareta::{Graph, Host, Pointer, Stage};
use std::{fmt::Debug, ops::ControlFlow, rc::Rc};

/// How many ways the rolls of one step may go.
pub const MOST_LUCKS: usize = 100_000;

/// Why a search ends before it has seen everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Limit,
    /// Situations have become larger again and again.
    Swelling,
    TooManyLucks,
    /// The same play has led to two situations.
    Unrepeatable,
    /// A machine has turned up that looks at what may have been taken for decoration.
    NewInterest,
    /// Whoever was shown the outcomes has found what it wanted.
    Found,
}

pub type Flow = ControlFlow<Halt>;

/// Where one play has led.
pub struct Outcome<'a, H> {
    pub step: Step,
    luck: &'a [bool],
    pub world: &'a World<H>,
    pub decor: &'a Decor,
    pub print: Print,
    pub parts: &'a [Part],
    pub verdict: Verdict,
    pub has_fault: bool,
}

impl<H> Outcome<'_, H> {
    pub fn play(&self) -> Play {
        Play { step: self.step, luck: self.luck.into() }
    }
}

pub type Visit<'v, H> = &'v mut dyn FnMut(&Outcome<'_, H>) -> Flow;

/// A situation that is being played from.
pub struct Origin<'a, H> {
    pub world: &'a World<H>,
    pub portrait: Portrait,
    pub hash: u128,
}

/// A step that has been taken in the player's world.
pub struct Taken {
    pub step: Step,
    pub has_fault: bool,
}

pub struct Player<'a, H> {
    pub rules: &'a Explorer<'a, H>,
    pub hands: Rc<Hands<H>>,
    pub decor: Decor,
    /// Each machine that has been met, with whether each of its states has been entered.
    pub machines: Vec<(&'static Graph, Vec<bool>)>,
    pub caveats: Caveats,
    /// Every step hashes every object.
    pub is_thorough: bool,
    floor: Floor,
    printer: Printer,
    pub(crate) log: Log,
    /// Where steps are tried.
    pub(crate) world: World<H>,
}

impl<'a, H: Host + Clone + Debug> Player<'a, H> {
    pub fn new(rules: &'a Explorer<'a, H>) -> Self {
        let mut player = Self {
            rules,
            hands: Rc::new(Hands { actions: rules.actions.clone(), ignored: rules.ignored.clone() }),
            decor: Decor::default(),
            machines: Vec::new(),
            caveats: Caveats::default(),
            is_thorough: false,
            floor: Floor::default(),
            printer: Printer::default(),
            log: Log::default(),
            world: rules.start.clone(),
        };
        let _ = player.meet_machines();
        player.note_current_states(&rules.start.stage);
        // Its faults are met again in the search.
        let _ =
            player.hands.take(Step::Start, &mut player.world.stage, &mut player.world.host, &mut player.log);
        player.floor = Floor::of(&player.world.stage);
        player
    }

    fn note_current_states(&mut self, stage: &Stage<H>) {
        for object in stage.inspect_all() {
            let Some(graph) = object.graph else { continue };
            let states = graph.states().iter().map(|state| object.states.contains(&state.name()));
            self.entered(graph).iter_mut().zip(states).for_each(|(entered, is_in)| *entered |= is_in);
        }
    }

    fn entered(&mut self, graph: &Graph) -> &mut [bool] {
        let known = self.machines.iter_mut().find(|known| std::ptr::eq(known.0, graph));
        known.map_or(&mut [], |known| &mut known.1)
    }

    fn meet_machines(&mut self) -> Flow {
        let (known, mut is_new) = (self.machines.len(), false);
        for (pool, graph) in explore::graphs(&self.world.stage).enumerate() {
            let is_it = |known: &(&Graph, _)| std::ptr::eq(known.0, graph);
            if !self.machines.get(pool).is_some_and(is_it) && !self.machines.iter().any(is_it) {
                self.machines.push((graph, vec![false; graph.states().len()]));
                is_new |= self.decor.learn(graph);
            }
        }
        let can_idle = |known: &(&Graph, _)| known.0.commands.iter().any(|command| command.idles.is_some());
        if is_new && self.machines[..known].iter().any(can_idle) {
            return Flow::Break(Halt::NewInterest);
        }
        Flow::Continue(())
    }

    pub fn origin<'w>(&mut self, world: &'w World<H>) -> Origin<'w, H> {
        let portrait = self.printer.portrait(world, &self.rules.ignored, &self.decor);
        let print = self.printer.print(world, &portrait, self.rules.judge(world));
        Origin { world, portrait, hash: print.hash }
    }

    /// Shows where the first tick can lead.
    pub fn start(&mut self, visit: Visit<'_, H>) -> Flow {
        let origin = self.origin(&self.rules.start);
        self.each_luck(&origin, visit, |player| Some(player.take(Step::Start)))?;
        Flow::Continue(())
    }

    /// Shows where waiting can lead, and then each move.
    pub fn play_on(&mut self, origin: &Origin<'_, H>, visit: Visit<'_, H>) -> Flow {
        let stage = &origin.world.stage;
        self.caveats.look_at(stage, &origin.portrait.cast, &self.decor, &self.rules.ignored);
        let outlook = origin.portrait.cast.outlook(stage, &self.decor);
        if stage.speed() > 0.0
            && (outlook.next.is_some() || outlook.has_ignored_deadline || outlook.is_sampled)
        {
            self.each_luck(origin, visit, |player| player.wait(origin, outlook))?;
        }
        for intent in moves::all(stage, &self.floor, self.hands.actions.len()) {
            for &way in &intent.ways {
                if self.each_luck(origin, visit, |player| player.attempt(&intent, way))? {
                    break;
                }
            }
        }
        Flow::Continue(())
    }

    pub(crate) fn take(&mut self, step: Step) -> Taken {
        let World { stage, host } = &mut self.world;
        Taken { step, has_fault: self.hands.take(step, stage, host, &mut self.log).is_err() }
    }

    /// `None` if this way does not make the move.
    fn attempt(&mut self, intent: &Move, step: Step) -> Option<Taken> {
        let (World { stage, host }, mut has_fault) = (&mut self.world, false);
        for beat in step.beats() {
            match beat {
                Beat::Pointer(Pointer::Down(_)) => self.log.prompted.clear(),
                Beat::Pointer(Pointer::Up(_))
                    if !has_fault && !intent.is_on_course(step, stage, &self.log) =>
                {
                    return None;
                }
                _ => {}
            }
            has_fault |= self.hands.beat(beat, stage, host, &mut self.log).is_err();
        }
        Some(Taken { step, has_fault })
    }

    pub(crate) fn go_back(&mut self, origin: &Origin<'_, H>, luck: &[bool]) {
        self.world.clone_from(origin.world);
        self.log.begin(luck, origin.portrait.cast.ignored());
    }

    /// Takes a step with each luck that it can have. Returns whether it could be taken.
    fn each_luck(
        &mut self,
        origin: &Origin<'_, H>,
        visit: Visit<'_, H>,
        take: impl Fn(&mut Self) -> Option<Taken>,
    ) -> ControlFlow<Halt, bool> {
        let (mut luck, mut is_possible) = (Vec::new(), false);
        for _ in 0..MOST_LUCKS {
            self.go_back(origin, &luck);
            let taken = take(self);
            self.caveats.hear(&mut self.log);
            if let Some(Taken { step, has_fault }) = taken {
                is_possible = true;
                self.meet_machines()?;
                self.note_entries();
                let (print, verdict) = self.print(origin, step);
                self.caveats.note_step(step, print.hash != origin.hash);
                let (luck, world, decor) = (self.log.luck(), &self.world, &self.decor);
                visit(&Outcome {
                    step,
                    luck,
                    world,
                    decor,
                    print,
                    parts: &self.printer.parts,
                    verdict,
                    has_fault,
                })?;
            }
            if !self.log.next_luck(&mut luck) {
                return ControlFlow::Continue(is_possible);
            }
        }
        ControlFlow::Break(Halt::TooManyLucks)
    }

    fn note_entries(&mut self) {
        let events = std::mem::take(&mut self.log.events);
        for event in &events {
            match *event {
                Event::Entry { graph, to, .. } => {
                    let entered = self.entered(graph);
                    explore::outwards(graph, to).for_each(|state| entered[state] = true);
                }
                Event::Roll(roll, _) => self.caveats.has_spread |= roll.is_for_length,
            }
        }
        self.log.events = events;
    }

    /// Of the player's world, after this step.
    pub(crate) fn print(&mut self, origin: &Origin<'_, H>, step: Step) -> (Print, Verdict) {
        let Self { printer, world, decor, log, .. } = self;
        let (verdict, change) = (self.rules.judge(world), (&origin.portrait, step, &*log));
        let quick = if self.is_thorough { None } else { printer.print_after(world, change, decor, verdict) };
        let print = quick.unwrap_or_else(|| {
            let portrait = printer.portrait(world, &self.rules.ignored, decor);
            printer.print(world, &portrait, verdict)
        });
        (print, verdict)
    }
}
