//! One version of a machine, ready for the runtime to run.

use crate::analysis::Excerpt;
use crate::graph::{self, Origin};
use crate::outcome::Mistake;
use crate::pieces::{Links, first_own_signal};
use crate::plain::Plain;
use crate::routine::{self, Call, Routine};
use crate::set_ups::SetUps;
use kareta::__private::embedding::{Kind, has_any};
use kareta::__private::live::{self, Operands, Revision};
use kareta::__private::terms::{C, Digest, Digests, Graph, Hook, S, Turn};
use kareta::__private::{Answer, Datum};
use kareta_notation::model::Rust;
use kareta_notation::plan::{self, Plan};
use std::fmt;
use std::sync::{Arc, OnceLock};

const NEEDS_MAIL: &str = "an `Actor` needs a rebuild to send itself this event";
const NEEDS_STAGE: &str = "this command needs a `Stage`, and the machine runs as an `Actor`";

#[derive(Default)]
struct State {
    enter: Routine,
    /// By event.
    receive: Vec<(u16, Routine)>,
}

#[derive(Default)]
struct Command {
    guard: Routine,
    probe: Routine,
    job: Routine,
    fire: Routine,
    handover: Option<Call>,
}

pub struct Program {
    graph: &'static Graph,
    described: OnceLock<&'static Graph>,
    /// For `described`, by command.
    texts: Vec<[String; 3]>,
    fingerprints: Vec<u64>,
    digests: Vec<Digest>,
    states: Vec<State>,
    commands: Vec<Command>,
    pub set_ups: SetUps,
    plain: Arc<Plain>,
    text: String,
    /// The line on which that text begins.
    pub line: usize,
    /// What an `Actor` could not run, if there is anything.
    pub needs_stage: Option<Mistake>,
    /// Where each command stands.
    pub places: Vec<(usize, usize)>,
}

impl Program {
    /// The graph of the machine as it was compiled.
    pub fn built(&self) -> &'static Graph {
        self.graph.built()
    }

    pub fn new(plan: &Plan<'_>, links: &Links, excerpt: &Excerpt<'_>, origin: Origin<'_>) -> Self {
        let graph = graph::of(plan, links, excerpt, origin);
        let handovers =
            plan.commands.iter().map(|command| command.handover.as_ref().map(|it| links.call(it)));
        let mut commands: Vec<Command> =
            handovers.map(|handover| Command { handover, ..Command::default() }).collect();
        let mut states: Vec<State> = plan.states.iter().map(|_| State::default()).collect();
        for (state, planned) in states.iter_mut().zip(&plan.states) {
            for plan::Routine { hook, steps } in &planned.routines {
                let routine = links.routine(steps);
                match *hook {
                    plan::Hook::Enter => state.enter = routine,
                    plan::Hook::Receive(event) => {
                        state
                            .receive
                            .push(((event + graph.inputs.len() - plan.inputs.len()) as u16, routine));
                    }
                    plan::Hook::Guard(command) => commands[command].guard = routine,
                    plan::Hook::Probe(command) => commands[command].probe = routine,
                    plan::Hook::Job(command) => commands[command].job = routine,
                    plan::Hook::Fire(command) => commands[command].fire = routine,
                }
            }
        }
        // An actor that was built with a `drag` is an engine's entity.
        let has_pointer = origin.built().is_some_and(|built| has_any(built, &[Kind::Drag]));
        let digests = plan.states.iter().flat_map(|state| &state.digests);
        Self {
            graph,
            described: OnceLock::new(),
            texts: texts(plan),
            fingerprints: plan.states.iter().map(|state| state.fingerprint).collect(),
            digests: digests.map(|it| Digest { values: it.values, velocity: it.velocity }).collect(),
            states,
            commands,
            set_ups: SetUps::of(plan, links),
            plain: links.plain.clone(),
            text: excerpt.text.into(),
            line: excerpt.line,
            needs_stage: plan
                .needs_stage
                .filter(|_| !(plan.embeddable && has_pointer))
                .map(|command| excerpt.mistake(plan.commands[command].span, NEEDS_STAGE))
                .or_else(|| Some(excerpt.mistake(first_own_signal(plan, links)?, NEEDS_MAIL))),
            places: plan.commands.iter().map(|command| excerpt.place(command.span)).collect(),
        }
    }
}

/// The plan's words for each command. Outside the compiler its Rust has a space between all tokens, so that is
/// put back as it was written.
fn texts(plan: &Plan<'_>) -> Vec<[String; 3]> {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<&str>>().join(" ");
    let spellings = |rust: &Rust| {
        let tokens: Vec<_> = rust.tokens.clone().into_iter().collect();
        let written = tokens.first()?.span().join(tokens.last()?.span())?.source_text()?;
        Some((one_line(&rust.tokens.to_string()), one_line(&written)))
            .filter(|(spaced, written)| spaced != written)
    };
    let mut texts = Vec::new();
    for (state, written) in plan.states.iter().zip(&plan.machine.states) {
        let patterns =
            written.commands.iter().flat_map(|it| it.alternatives()).filter_map(|it| it.fields.as_ref());
        let all = written.commands.iter().flat_map(|command| command.rust()).chain(patterns);
        let mut spellings: Vec<(String, String)> = all.filter_map(spellings).collect();
        spellings.sort_by_key(|(spaced, _)| std::cmp::Reverse(spaced.len()));
        let respell = |text: &String| spellings.iter().fold(text.clone(), |text, (a, b)| text.replace(a, b));
        let commands = plan.commands[state.commands.clone()].iter();
        texts.extend(commands.map(|it| [&it.event_text, &it.guard_text, &it.awaited_text].map(respell)));
    }
    texts
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Program").field(&self.graph.name).finish()
    }
}

impl Revision for Program {
    fn graph(&self) -> &'static Graph {
        self.graph
    }

    fn described(&self) -> &'static Graph {
        self.described.get_or_init(|| graph::described(self.graph, &self.texts))
    }

    fn digests(&self) -> Digests<'_> {
        Digests { states: &self.fingerprints, commands: &self.digests }
    }

    fn handover(&self, command: C) -> Option<(C, &Operands<'static>)> {
        self.commands[usize::from(command.0)].handover.as_ref().map(|next| (next.command, &*next.operands))
    }

    fn text(&self) -> &str {
        &self.text
    }
}

impl live::Interpreted for Program {
    fn run(&self, turn: &mut Turn<'_>, state: S, hook: Hook) -> bool {
        let (state, of) =
            (&self.states[usize::from(state.0)], |command: C| &self.commands[usize::from(command.0)]);
        let steps = match hook {
            Hook::Enter => &state.enter,
            Hook::Receive(event) => match state.receive.iter().find(|offer| offer.0 == event) {
                Some((_, steps)) => steps,
                None => return true,
            },
            Hook::Guard(command) => &of(command).guard,
            Hook::Probe(command) => &of(command).probe,
            Hook::Job(command) => &of(command).job,
            Hook::Fire(command) => &of(command).fire,
        };
        routine::run(steps, turn).unwrap_or(true)
    }

    fn set_up_again(&self, turn: &mut Turn<'_>, command: C, parts: u32) {
        self.set_ups.run(turn, command, parts);
    }

    fn takes(&self, event: u16, data: &[Datum]) -> bool {
        self.plain.takes(event, data)
    }

    fn evaluate(&self, piece: u32, event: Option<(u16, &[Datum])>, var: &dyn Fn(u16) -> f32) -> Answer {
        self.plain.evaluate(piece, event, var)
    }
}
